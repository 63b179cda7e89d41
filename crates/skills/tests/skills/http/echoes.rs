//! Secrets in files and binary answers.

use std::io::Write;

use flate2::write::GzEncoder;

use super::*;

const TOKEN: &str = "tok/en-12345";

async fn space_with(secret: &str, replies: impl IntoIterator<Item = Reply>) -> Space {
    let config = json!({"base_url": Mock::start(replies).await.url, "auth": "bearer"});
    Space::new().connect("erp", "http", config, Some(secret))
}

fn download() -> Value {
    json!({"connection": "erp", "url": "/", "save_as": "a.txt"})
}

async fn saved(space: &Space) -> Value {
    space.output("file.read", json!({"path": "a.txt"})).await["content"].take()
}

#[tokio::test]
async fn in_a_text_download_they_are_replaced() {
    // One of them lies across the end of the first mebibyte.
    let gap = " ".repeat((1 << 20) - 17);
    let text = format!("{TOKEN}{gap}{TOKEN} tok%2Fen-12345");
    let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(text.as_bytes()).unwrap();
    let replies = [reply(200, "", &text), reply(200, "content-encoding: gzip", packed.finish().unwrap())];
    let space = space_with(TOKEN, replies).await;
    for _ in 0..2 {
        let expected = format!("[secret]{gap}[secret] [secret]");
        assert_eq!(space.output(HTTP, download()).await["bytes"], expected.len());
        assert!(saved(&space).await == expected);
    }
    assert!(space.log().contains("The file held the connection's secret"));
}

#[tokio::test]
async fn binary_data_that_holds_one_is_refused_and_the_older_file_stays() {
    let wide = Vec::from_iter(TOKEN.encode_utf16().flat_map(u16::to_le_bytes));
    for (header, body) in
        [("", format!("{TOKEN}\0").into_bytes()), ("content-type: image/png", TOKEN.into()), ("", wide)]
    {
        let space = space_with(TOKEN, [reply(200, header, &body), reply(200, header, &body)]).await;
        space.put("a.txt", "older");
        space.fails(HTTP, download(), Permanent, "would damage the file").await;
        space.fails(HTTP, json!({"connection": "erp", "url": "/"}), Permanent, "would damage the file").await;
        assert_eq!(saved(&space).await, "older");
    }
}

#[tokio::test]
async fn an_ordinary_password_changes_and_refuses_no_file() {
    for password in ["a1", "admin", "12345678", "password"] {
        let text = format!("user,{password},1");
        let space = space_with(password, [reply(200, "", &text), reply(200, "", format!("\0{text}"))]).await;
        space.output(HTTP, download()).await;
        assert_eq!(saved(&space).await, text);
        assert_eq!(space.output(HTTP, download()).await["bytes"], text.len() + 1);
    }
}
