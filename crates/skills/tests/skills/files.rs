use lingshu_gate::FailureKind::Permanent;
use serde_json::json;

use crate::space::Space;

#[tokio::test]
async fn text_is_written_as_it_is_and_the_rest_as_json() {
    let space = Space::new();
    for (content, expected) in [(json!("你好\r\n"), "你好\r\n"), (json!({"a": 1}), "{\n  \"a\": 1\n}\n")] {
        let written = space.output("file.write", json!({"path": "out/a", "content": content})).await;
        assert_eq!(written, json!({"path": "out/a", "bytes": expected.len()}));
        assert_eq!(space.output("file.read", json!({"path": "out/a"})).await["content"], expected);
    }
}

#[tokio::test]
async fn a_file_is_decoded_or_refused_but_never_garbled() {
    let space = Space::new();
    space.put("gbk", encoding_rs::GBK.encode("一号机组今日运行正常。").0);
    space.put("binary", b"PK\x03\x04\0\0");
    space.put("broken", b"\xef\xbb\xbfgood\nbad \xff");
    assert_eq!(space.output("file.read", json!({"path": "gbk"})).await["content"], "一号机组今日运行正常。");
    space.fails("file.read", json!({"path": "gbk", "encoding": "utf-8"}), Permanent, "line 1").await;
    space.fails("file.read", json!({"path": "gbk", "encoding": "x"}), Permanent, "not a known encoding").await;
    space.fails("file.read", json!({"path": "binary"}), Permanent, "not a text file").await;
    space.fails("file.read", json!({"path": "broken"}), Permanent, "line 2").await;
}
