//! One routine, which every kind of place must pass.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use futures_util::future::join_all;
use lingshu_gate::FailureKind::{NotApplied, Permanent};
use serde_json::{Value, json};

use crate::seaweed::{SECRET_KEY, Seaweed};
use crate::space::Space;
use crate::sshd::Sshd;

/// A name with all that an address or a listing might mangle.
const ODD: &str = "收件/一月 a+b%20&#?.csv";

fn there(mut args: Value) -> Value {
    args["connection"] = json!("there");
    if args.get("to").is_some() && args.get("to_connection").is_none() {
        args["to_connection"] = json!("there");
    }
    args
}

async fn paths(space: &Space, args: Value) -> Vec<Value> {
    space.rows(&space.output("file.list", there(args)).await).iter().map(|row| row["path"].clone()).collect()
}

async fn routine(space: &Space) {
    let call = async |skill, args| space.output(skill, there(args)).await;
    let refused = async |skill, args, saying| drop(space.fails(skill, there(args), Permanent, saying).await);
    for (path, content) in [(ODD, "old"), (ODD, "id\n1\n"), ("收件/deep/b.csv", "b"), ("收件/empty.txt", "")] {
        assert_eq!(call("file.write", json!({"path": path, "content": content})).await["path"], path);
    }
    assert_eq!(call("table.read", json!({"path": ODD})).await["rows"], json!([{"id": 1}]));
    space.output("report.write", json!({"path": "note.docx", "title": "一切正常", "sections": [{"text": "-"}]})).await;
    space.output("file.move", json!({"path": "note.docx", "to_connection": "there", "to": "note.docx"})).await;
    assert!(call("document.read", json!({"path": "note.docx"})).await["text"].as_str().unwrap().contains("一切正常"));
    call("file.delete", json!({"path": "note.docx"})).await;
    assert_eq!(paths(space, json!({"path": "收件", "pattern": "*.csv"})).await, [ODD]);
    assert_eq!(paths(space, json!({"pattern": "*.csv", "recursive": true})).await, ["收件/deep/b.csv", ODD]);
    assert_eq!(call("file.read", json!({"path": "收件/empty.txt", "offset": 0})).await["content"], "");
    refused("file.read", json!({"path": "absent"}), "there is no file").await;
    refused("file.write", json!({"path": "x/../../out", "content": ""}), "leads outside").await;

    join_all((0..6).map(|line| call("file.append", json!({"path": "log/a.log", "content": line})))).await;
    let first = call("file.read", json!({"path": "log/a.log", "length": 4})).await;
    let rest = call("file.read", json!({"path": "log/a.log", "offset": first["next_offset"]})).await;
    assert_eq!([&first, &rest].map(|piece| piece["content"].as_str().unwrap().lines().count()), [2, 4]);
    assert_eq!(call("file.replace", json!({"path": "log/a.log", "find": "\n", "replacement": ","})).await["count"], 6);

    // Large enough to go in several parts.
    let large = Vec::from_iter((0..17_000_000u32).map(|n| (n % 251) as u8));
    space.put("large.bin", &large);
    space.output("file.move", json!({"path": "large.bin", "to_connection": "there", "to": "up/"})).await;
    assert!(!space.folder.path().join("large.bin").exists());
    call("file.move", json!({"path": "up/large.bin", "to_connection": null, "to": "back.bin"})).await;
    assert!(fs::read(space.folder.path().join("back.bin")).unwrap() == large);

    assert_eq!(call("file.copy", json!({"path": "收件", "to": "copy"})).await["count"], 3);
    refused("file.move", json!({"path": "收件", "to": "copy"}), "exists already").await;
    refused("file.move", json!({"path": ODD, "to": "收件/", "overwrite": true}), "the file itself").await;
    assert_eq!(call("file.move", json!({"path": "收件", "to": "copy", "overwrite": true})).await["count"], 3);
    assert_eq!(call("file.archive", json!({"path": "copy", "to": "a.zip", "remove": true})).await["count"], 3);
    call("file.extract", json!({"path": "a.zip", "to": "收件"})).await;
    assert_eq!(call("file.read", json!({"path": ODD})).await["content"], "id\n1\n");

    refused("file.delete", json!({"path": "收件"}), "recursive").await;
    assert_eq!(call("file.delete", json!({"path": "收件", "recursive": true})).await["count"], 3);
    assert_eq!(call("file.delete", json!({"path": ODD, "missing_ok": true})).await["count"], 0);
    assert_eq!(paths(space, json!({"recursive": true})).await, ["a.zip", "log/a.log"]);
}

/// `root` is that of the connection, and has a folder beside it.
async fn links_lead_nowhere(space: &Space, root: &Path) {
    let beside = root.with_file_name("root-beside");
    fs::create_dir(&beside).unwrap();
    fs::write(beside.join("theirs"), "theirs").unwrap();
    symlink(&beside, root.join("out")).unwrap();
    symlink(beside.join("later"), root.join("dangling")).unwrap();
    symlink("a.zip", root.join("latest")).unwrap();
    for path in ["out/theirs", "out/new/b", "../root-beside/theirs", beside.join("theirs").to_str().unwrap()] {
        for skill in ["file.write", "file.append"] {
            space.fails(skill, there(json!({"path": path, "content": "x"})), Permanent, "leads outside").await;
        }
        for skill in ["file.read", "file.delete", "file.list"] {
            space.fails(skill, there(json!({"path": path})), Permanent, "leads outside").await;
        }
    }
    for path in ["dangling", "dangling/b"] {
        assert!(space.call("file.append", there(json!({"path": path, "content": "x"}))).await.is_err());
    }
    space.fails("file.delete", there(json!({"path": "latest"})), Permanent, "only a link").await;
    assert_eq!(paths(space, json!({"recursive": true})).await, ["a.zip", "log/a.log"]);
    assert_eq!(fs::read_dir(&beside).unwrap().count(), 1);
    assert!(!root.join("收件").exists() && !root.join("copy").exists());
}

#[tokio::test]
async fn a_granted_folder() {
    let home = tempfile::tempdir().unwrap();
    let root = home.path().join("root");
    let space = Space::new().connect("there", "folder", json!({"path": root}), None);
    space.fails("file.write", there(json!({"path": "a", "content": ""})), NotApplied, "there is no folder").await;
    fs::create_dir(&root).unwrap();
    routine(&space).await;
    links_lead_nowhere(&space, &root).await;

    let space = space.connect("look", "folder", json!({"path": root, "read_only": true}), None);
    for (skill, args) in [
        ("file.write", json!({"connection": "look", "path": "b", "content": ""})),
        ("file.append", json!({"connection": "look", "path": "b", "content": ""})),
        ("file.replace", json!({"connection": "look", "path": "log/a.log", "find": ","})),
        ("file.delete", json!({"connection": "look", "path": "a.zip"})),
        ("file.move", json!({"connection": "look", "path": "a.zip", "to_connection": "there", "to": "b"})),
        ("file.archive", json!({"connection": "look", "path": "log", "to": "b", "remove": true})),
        ("file.extract", json!({"connection": "there", "path": "a.zip", "to_connection": "look", "to": "b"})),
    ] {
        space.fails(skill, args, Permanent, "may only be read").await;
    }
    space.output("file.copy", json!({"connection": "look", "path": "a.zip", "to": "mine.zip"})).await;
}

#[tokio::test]
#[ignore = "needs sshd"]
async fn a_folder_on_sshd() {
    let sshd = Sshd::start().await;
    let (root, mut config) = (sshd.folder().join("root"), sshd.config());
    fs::create_dir(&root).unwrap();
    config["root"] = json!(root);
    let space = Space::new().connect("there", "ssh", config, Some(&sshd.key()));
    routine(&space).await;
    links_lead_nowhere(&space, &root).await;
    assert_eq!(paths(&space, json!({"path": root.join("log")})).await, ["log/a.log"]);
}

#[tokio::test]
#[ignore = "needs seaweedfs"]
async fn a_bucket_on_seaweedfs() {
    let store = Seaweed::start(async |config| {
        let space = Space::new().connect("there", "s3", config, Some(SECRET_KEY));
        space.call("file.write", there(json!({"path": "a", "content": "a"}))).await.is_ok()
    })
    .await;
    let space = Space::new().connect("there", "s3", store.config("一组/files"), Some(SECRET_KEY));
    let space = space.connect("all", "s3", store.config(""), Some(SECRET_KEY));
    space.output("file.write", json!({"connection": "all", "path": "一组/files-beside", "content": ""})).await;
    routine(&space).await;
    let onto_itself = json!({"connection": "there", "path": "a.zip", "to_connection": "all", "to": "一组/files/a.zip", "overwrite": true});
    space.fails("file.move", onto_itself, Permanent, "the file itself").await;

    assert!(paths(&space, json!({"path": "many"})).await.is_empty());
    for batch in Vec::from_iter(0..1050).chunks(25) {
        let write = |n| space.output("file.write", there(json!({"path": format!("many/{n}"), "content": ""})));
        join_all(batch.iter().map(write)).await;
    }
    assert_eq!(paths(&space, json!({"path": "many"})).await.len(), 1050);

    let wrong = Space::new().connect("there", "s3", store.config(""), Some("not the secret key"));
    let failure = wrong.fails("file.list", there(json!({})), Permanent, "SignatureDoesNotMatch").await;
    assert!(!failure.message.contains("X-Amz"));
    space.as_member("").fails("file.list", there(json!({})), Permanent, "outbound policy").await;
}
