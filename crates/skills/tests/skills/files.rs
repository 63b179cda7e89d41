use lingshu_gate::FailureKind::Permanent;
use serde_json::{Value, json};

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

/// The content and the next offset.
async fn piece(space: &Space, offset: &Value, more: Value) -> (String, Value) {
    let mut args = json!({"path": "app.log", "offset": offset});
    args.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let output = space.output("file.read", args).await;
    (output["content"].as_str().unwrap().to_owned(), output["next_offset"].clone())
}

#[tokio::test]
async fn pieces_of_any_length_are_whole_lines_that_add_up_to_the_file() {
    let text = "一号机组运行正常\r\n\n\u{a00}\u{4e0a}\u{100}二号机组温度偏高，请检查\nend";
    let wide = |unit: fn(u16) -> [u8; 2]| Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(unit));
    let gb = encoding_rs::GB18030.encode(text).0.into_owned();
    for (bytes, encoding) in
        [(text.into(), None), (gb, Some("gb18030")), (wide(u16::to_le_bytes), None), (wide(u16::to_be_bytes), None)]
    {
        let space = Space::new();
        space.put("app.log", &bytes);
        for length in [1, 7, 25, 1000] {
            let options = json!({"length": length, "complete": true, "encoding": encoding});
            let (mut by_bookmark, mut by_number, mut offset) = (String::new(), String::new(), Value::Null);
            for start in (0..bytes.len() + length).step_by(length) {
                let (content, next) = piece(&space, &offset, options.clone()).await;
                assert!(content.is_empty() || content.ends_with('\n') || content.ends_with("end"), "{content}");
                (by_bookmark, offset) = (by_bookmark + &content, next);
                by_number += &piece(&space, &json!(start), options.clone()).await.0;
            }
            assert_eq!((&*by_bookmark, &*by_number), (text, text), "{length} {encoding:?}");
        }
    }
}

#[tokio::test]
async fn a_log_is_followed_through_half_lines_and_rotation() {
    let (space, none) = (Space::new(), json!({}));
    space.put("app.log", "one\ntw");
    let (content, offset) = piece(&space, &Value::Null, none.clone()).await;
    assert_eq!(content, "one\n");
    space.put("app.log", "one\ntwo\n");
    let (content, offset) = piece(&space, &offset, none.clone()).await;
    assert_eq!(content, "two\n");
    assert_eq!(piece(&space, &offset, none.clone()).await, (String::new(), offset.clone()));

    // The new log is already longer than the old one was.
    space.put("app.log.1", "one\ntwo\nthree");
    space.put("app.log", "a much longer line\n");
    let (content, offset) = piece(&space, &offset, none.clone()).await;
    assert_eq!(content, "three\na much longer line\n");

    space.put("app.log", "cut\n");
    let output = space.output("file.read", json!({"path": "app.log", "offset": offset})).await;
    assert_eq!(
        (&output["content"], &output["rotated"], &output["more"]),
        (&json!("cut\n"), &json!(true), &json!(false))
    );
    assert!(space.log().contains("read from its start"));
    space.fails("file.read", json!({"path": "app.log", "offset": "soon"}), Permanent, "not an offset").await;
}

#[tokio::test]
async fn appending_and_replacing_keep_a_files_encoding_and_line_breaks() {
    let space = Space::new();
    let gbk = |text| encoding_rs::GBK.encode(text).0.into_owned();
    let on_disk = |name| std::fs::read(space.folder.path().join(name)).unwrap();
    space.put("a.csv", gbk("设备名称,运行状态\r\n一号机组,运行正常\r\n"));
    space.output("file.append", json!({"path": "a.csv", "content": "二号机组,运行正常"})).await;
    let replace = json!({"path": "a.csv", "find": "正常\n", "replacement": "中\n"});
    assert_eq!(space.output("file.replace", replace.clone()).await["count"], 2);
    assert_eq!(on_disk("a.csv"), gbk("设备名称,运行状态\r\n一号机组,运行中\r\n二号机组,运行中\r\n"));
    space.fails("file.replace", replace, Permanent, "is not in").await;
    space.fails("file.append", json!({"path": "a.csv", "content": "🙂"}), Permanent, "GBK").await;

    space.put("b", "\u{feff}no break");
    space.output("file.append", json!({"path": "b", "content": {"a": 1}})).await;
    space.output("file.append", json!({"path": "b", "content": "x", "exact": true})).await;
    space.output("file.replace", json!({"path": "b", "find": "no "})).await;
    assert_eq!(on_disk("b"), "\u{feff}break\n{\"a\":1}\nx".as_bytes());
}

#[tokio::test]
async fn files_are_chosen_by_name_and_age_and_a_missing_filter_chooses_nothing() {
    let space = Space::new();
    for (name, days) in [("old.CSV", 40), ("old.txt", 40), ("new.csv", 1)] {
        space.put(name, name);
        let file = std::fs::File::open(space.folder.path().join(name)).unwrap();
        file.set_modified(std::time::SystemTime::now() - std::time::Duration::from_secs(days * 86_400)).unwrap();
    }
    let recent = space.output("file.list", json!({"changed_since": "3d"})).await;
    assert_eq!((&recent["count"], &recent["rows"][0]["name"]), (&json!(1), &json!("new.csv")));
    let since = space.output("file.list", json!({"changed_since": recent["latest"]})).await;
    assert_eq!((&since["count"], &since["latest"]), (&json!(0), &recent["latest"]));
    assert_eq!(space.output("file.list", json!({"changed_since": "2001-01-01"})).await["count"], 3);

    space.fails("file.delete", json!({"path": "", "pattern": "*", "older_than": null}), Permanent, "older_than").await;
    space.fails("file.delete", json!({"path": "", "recursive": true}), Permanent, "top folder").await;
    space.fails("file.delete", json!({"path": "", "patern": "*.x"}), Permanent, "patern").await;
    assert_eq!(space.output("file.delete", json!({"path": "", "pattern": ""})).await["count"], 0);
    let deleted = space.output("file.delete", json!({"path": "", "pattern": "*.csv", "older_than": "30d"})).await;
    assert_eq!(deleted["paths"], json!(["old.CSV"]));
    assert_eq!(space.output("file.list", json!({})).await["count"], 2);
}

#[tokio::test]
async fn a_short_piece_is_read_in_the_encoding_of_its_file() {
    let (space, start) = (Space::new(), "一号机组今日运行正常，各项指标均在范围之内。\n");
    space.put("app.log", encoding_rs::GBK.encode(start).0);
    let (_, offset) = piece(&space, &Value::Null, json!({})).await;
    space.put("app.log", encoding_rs::GBK.encode(&format!("{start}停\n")).0);
    assert_eq!(piece(&space, &offset, json!({})).await.0, "停\n");
}
