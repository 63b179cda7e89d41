use std::io::Read;

use crate::support::*;

#[tokio::test]
async fn the_binary_serves_the_web_app_compressed_and_under_a_content_policy() {
    let process = Process::new().await;
    let client = Client::new(&process.url, "");
    let get = async |path: &str, (name, value): (&str, &str)| {
        client.http.get(format!("{}/{path}", process.url)).header(name, value).send().await.unwrap()
    };
    let page = get("", ("cookie", "neighbour=1")).await;
    let header = |name| page.headers()[name].to_str().unwrap().to_owned();
    assert_eq!(
        ["content-type", "cache-control", "x-content-type-options", "referrer-policy"].map(header),
        ["text/html; charset=utf-8", "no-cache", "nosniff", "no-referrer"]
    );
    assert!(header("content-security-policy").starts_with("default-src 'self';"));
    assert_eq!(get("", ("if-none-match", &header("etag"))).await.status(), 304);

    let html = page.text().await.unwrap();
    let script = html.split('"').find(|word| word.starts_with("./assets/") && word.ends_with(".js")).unwrap();
    let plain = get(script, ("accept-encoding", "gzip;q=0")).await.text().await.unwrap();
    let packed = get(script, ("accept-encoding", "deflate, gzip")).await;
    assert_eq!(
        ["content-type", "content-encoding", "cache-control"].map(|name| &packed.headers()[name]),
        ["text/javascript; charset=utf-8", "gzip", "public, max-age=31536000, immutable"]
    );
    let mut unpacked = String::new();
    flate2::read::GzDecoder::new(&*packed.bytes().await.unwrap()).read_to_string(&mut unpacked).unwrap();
    assert!(unpacked == plain);

    for path in ["tasks", "assets/none.js", &format!("{script}.gz")] {
        assert_eq!(refusal(client.http.get(format!("{}/{path}", process.url))).await, "404 not_found");
    }
}
