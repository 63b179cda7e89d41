//! Bodies, uploads, downloads and compression.

use std::io::Write;

use flate2::write::{GzEncoder, ZlibEncoder};
use lingshu_core::Effect;
use lingshu_gate::FailureKind::{NotApplied, Permanent, Uncertain};
use serde_json::json;

use super::HTTP;
use crate::mock::{Mock, Reply, redirect, reply};
use crate::space::Space;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn names(space: &Space) -> Vec<String> {
    std::fs::read_dir(space.folder.path())
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

#[tokio::test]
async fn a_body_is_sent_in_the_chosen_form() {
    let mock = Mock::start([
        reply(200, "", ""),
        reply(200, "", ""),
        reply(200, "", ""),
        redirect(307, "/b"),
        reply(200, "", ""),
    ])
    .await;
    let space = Space::new();
    space.put("日报.csv", "a,b\n1,2\n");
    let post = |kind, body| json!({"url": mock.url, "method": "POST", "body_type": kind, "body": body});
    space.output(HTTP, post("form", json!({"a": [1, "&"], "b": null}))).await;
    space.output(HTTP, post("json", json!(r#"{"a": 1}"#))).await;
    space.output(HTTP, json!({"url": mock.url, "method": "PUT", "body_type": "file", "file": "日报.csv"})).await;
    let mut upload = post("multipart", json!({"备注": "x\r\ny"}));
    upload["files"] = json!([{"field": "files[]", "path": "日报.csv"}]);
    space.output(HTTP, upload.clone()).await;

    let sent = mock.requests();
    assert!(sent[0].contains("x-www-form-urlencoded") && sent[0].ends_with("\r\n\r\na=1&a=%26"));
    assert!(sent[1].contains("application/json") && sent[1].ends_with(r#"{"a": 1}"#));
    assert!(sent[2].contains("content-type: text/csv") && sent[2].ends_with("\r\n\r\na,b\n1,2\n"));
    // The second is the same form after a redirect.
    for form in &sent[3..5] {
        let (head, body) = form.split_once("\r\n\r\n").unwrap();
        let boundary = head.split_once("multipart/form-data; boundary=").unwrap().1.lines().next().unwrap();
        let start = format!("--{boundary}\r\nContent-Disposition: form-data; name=");
        let file = "filename=\"日报.csv\"\r\nContent-Type: text/csv\r\n\r\na,b\n1,2\n";
        assert_eq!(body, format!("{start}\"备注\"\r\n\r\nx\r\ny\r\n{start}\"files[]\"; {file}\r\n--{boundary}--\r\n"));
    }

    space.fails(HTTP, post("json", json!("{oops")), Permanent, "not JSON").await;
    space.fails(HTTP, post("form", json!([1])), Permanent, "fields with their values").await;
    space.fails(HTTP, post("file", json!("x")), Permanent, "does not fit `body_type`").await;
    for (path, saying) in [("none.csv", "there is no file"), ("../x", "leads outside")] {
        upload["files"][0]["path"] = path.into();
        space.fails(HTTP, upload.clone(), Permanent, saying).await;
    }
    assert_eq!(mock.requests().len(), 5);
}

#[tokio::test]
async fn a_download_is_saved_whole_or_not_at_all() {
    let large = Vec::from_iter((0..=255).cycle().take(40 << 20));
    let cut = |length: u64| Reply::Cut(format!("HTTP/1.1 200 OK\r\ncontent-length: {length}\r\n\r\nhalf").into());
    let mock =
        Mock::start([reply(200, "", &large), cut(9), cut(5 << 30), reply(404, "", "gone"), reply(304, "", "")]).await;
    let (space, args) = (Space::new(), json!({"url": mock.url, "save_as": "a.bin"}));
    let admitted = space.registry.admit(HTTP, args.clone()).unwrap();
    assert_eq!((admitted.effect, admitted.is_repeatable), (Effect::Write, true));
    let output = space.output(HTTP, args.clone()).await;
    assert_eq!((&output["path"], &output["bytes"], output.get("body")), (&json!("a.bin"), &json!(40 << 20), None));

    space.fails(HTTP, args.clone(), Uncertain, "broke").await;
    space.fails(HTTP, args.clone(), Permanent, "download limit of 4 GiB").await;
    space.fails(HTTP, args.clone(), Permanent, "gone").await;
    space.fails(HTTP, args, Permanent, "sent no file").await;
    space.fails(HTTP, json!({"url": mock.url, "save_as": "../a.bin"}), Permanent, "outside").await;
    assert!(std::fs::read(space.folder.path().join("a.bin")).unwrap() == large);
    assert_eq!((names(&space), mock.requests().len()), (vec!["a.bin".to_owned()], 5));
}

#[tokio::test]
async fn a_cancelled_download_leaves_nothing() {
    let mock = Mock::start([Reply::Stall("HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\nhalf".into())]).await;
    let space = Space::new();
    tokio::select! {
        ended = space.call(HTTP, json!({"url": mock.url, "save_as": "new/a.bin"})) => panic!("{ended:?}"),
        () = mock.stalled.notified() => {}
    }
    mock.left.notified().await;
    assert_eq!(names(&space), [""; 0]);
}

#[tokio::test]
async fn compression_that_was_not_asked_for_is_undone_within_the_limit() {
    let mut deflated = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    deflated.write_all(b"[2]").unwrap();
    let (packed, zipped) = (gzip(b"[1]"), |status, bytes: &[u8]| reply(status, "content-encoding: gzip", bytes));
    let mock = Mock::start([
        zipped(200, &packed),
        reply(200, "content-encoding: deflate", deflated.finish().unwrap()),
        zipped(400, &gzip(b"the reason")),
        zipped(200, &packed[..packed.len() - 9]),
        zipped(200, &gzip(&vec![b'x'; 1 << 20]).repeat(33)),
        reply(200, "content-encoding: br", "x"),
        zipped(200, &packed),
        zipped(200, &packed),
    ])
    .await;
    let (space, get) = (Space::new(), json!({"url": mock.url}));
    assert_eq!(space.output(HTTP, get.clone()).await["body"], json!([1]));
    assert_eq!(space.output(HTTP, get.clone()).await["body"], json!([2]));
    for (kind, saying) in
        [(Permanent, "the reason"), (NotApplied, "damaged"), (Permanent, "32 MiB"), (Permanent, "with br")]
    {
        space.fails(HTTP, get.clone(), kind, saying).await;
    }
    for (path, expected) in [("a.json", &b"[1]"[..]), ("a.json.gz", &packed)] {
        space.output(HTTP, json!({"url": mock.url, "save_as": path})).await;
        assert_eq!(std::fs::read(space.folder.path().join(path)).unwrap(), expected);
    }
}
