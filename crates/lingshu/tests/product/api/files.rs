use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::support::*;

fn upload(client: &Client, query: &str, bytes: impl Into<reqwest::Body>) -> reqwest::RequestBuilder {
    client.request("PUT", &format!("/files/content?path={query}")).body(bytes)
}

async fn put(client: &Client, query: &str, bytes: impl Into<reqwest::Body>) {
    assert_eq!(upload(client, query, bytes).send().await.unwrap().status(), 201, "{query}");
}

async fn content(client: &Client, path: &str) -> String {
    client.request("GET", &format!("/files/content?path={path}")).send().await.unwrap().text().await.unwrap()
}

async fn paths(client: &Client, query: &str) -> Vec<String> {
    client.list(&format!("/files?{query}")).await.iter().map(|file| text(&file["path"]).to_owned()).collect()
}

async fn folder_on_disk(server: &Server) -> std::path::PathBuf {
    server.config.location.data.join("files").join(text(&server.get("/auth/me").await["space"]))
}

#[tokio::test]
async fn an_uploaded_file_is_previewed_downloaded_and_read_by_steps() {
    let server = Server::new().await;
    let table = "设备名称,运行小时\n一号水泵,12\n二号风机,7.5\n";
    let gbk = encoding_rs::GBK.encode(table).0.into_owned();
    put(&server, "报表/设备 1.csv", gbk.clone()).await;
    let rows = json!([{"设备名称": "一号水泵", "运行小时": 12}, {"设备名称": "二号风机", "运行小时": 7.5}]);
    let preview = server.get("/files/preview?path=报表/设备 1.csv").await;
    assert_eq!(
        json!([preview["text"], preview["table"], preview["truncated"]]),
        json!([table, {"columns": ["设备名称", "运行小时"], "rows": rows}, false])
    );
    let read = json!({"steps": [{"id": "a", "skill": "table.read", "with": {"path": "报表/设备 1.csv"}}]});
    assert_eq!(server.run(read).await["output"]["rows"], rows);

    let download = server.request("GET", "/files/content?path=报表/设备 1.csv").send().await.unwrap();
    assert_eq!(
        ["content-disposition", "content-type", "x-content-type-options"].map(|name| &download.headers()[name]),
        [
            "attachment; filename=\"___1.csv\"; filename*=UTF-8''%E8%AE%BE%E5%A4%87%201.csv",
            "application/octet-stream",
            "nosniff"
        ]
    );
    assert_eq!(download.bytes().await.unwrap(), gbk);

    let large = vec![0; 9 << 20];
    put(&server, "large.bin", large.clone()).await;
    assert_eq!(refusal(upload(&server, "large.bin", large.clone())).await, "409 file_exists");
    assert_eq!(content(&server, "large.bin").await.len(), large.len());
    assert_eq!(server.get("/files/preview?path=large.bin").await["text"], Value::Null);
}

#[tokio::test]
async fn a_workbook_is_previewed_with_its_sheets_and_any_row_as_the_header() {
    let server = Server::new().await;
    put(&server, "a.xlsx", include_bytes!("../../../../skills/tests/fixtures/dates.xlsx").to_vec()).await;
    let preview = server.get("/files/preview?path=a.xlsx").await;
    let row = json!({"设备": "一号泵", "检修日期": "2026-07-02", "下次检修": "2026-07-02", "读数": 46205});
    assert_eq!(json!([preview["text"], preview["table"]["rows"][0]]), json!([null, row]));
    let layout = &preview["layout"];
    assert_eq!(json!([layout["sheets"], layout["sheet"], layout["header_row"]]), json!([["台账", "备件"], "台账", 2]));
    assert_eq!(layout["lines"][0], json!({"number": 1, "cells": ["设备检修台账"]}));

    let picked = server.get("/files/preview?path=a.xlsx&sheet=备件&header_row=2").await;
    assert_eq!(picked["table"], json!({"columns": ["名称", "库位"], "rows": [{"名称": "轴承", "库位": "甲"}]}));
    let wrong = server.get("/files/preview?path=a.xlsx&header_row=9").await;
    assert!(wrong["table"].is_null() && wrong["layout"]["problem"].as_str().unwrap().contains("no row begins"));
    assert_eq!(wrong["layout"]["lines"], layout["lines"]);

    put(&server, "a.txt", b"a;b\n1;2".to_vec()).await;
    assert_eq!(server.get("/files/preview?path=a.txt").await["layout"], Value::Null);
    assert_eq!(server.get("/files/preview?path=a.txt&table=true").await["table"]["rows"], json!([{"a": 1, "b": 2}]));
}

#[tokio::test]
async fn a_preview_takes_the_options_that_settle_a_doubtful_file() {
    let server = Server::new().await;
    put(&server, "a.csv", "名称,日期,到期,数量\n泵,46205,46206,1\n阀,46207,46208,2\n合计,,,9\n").await;
    assert!(server.get("/files/preview?path=a.csv").await["table"].is_null());

    let settled = "totals=skip&date_columns=日期%0A到期&text_columns=数量&skip_first=1";
    let rows = json!([{"名称": "阀", "日期": "2026-07-04", "到期": "2026-07-05", "数量": "2"}]);
    assert_eq!(server.get(&format!("/files/preview?path=a.csv&{settled}")).await["table"]["rows"], rows);
    let kept = server.get("/files/preview?path=a.csv&totals=keep&number_columns=日期%0A到期").await;
    assert_eq!(json!([kept["table"]["rows"][0]["日期"], kept["table"]["rows"][2]["数量"]]), json!([46205, 9]));
}

#[tokio::test]
async fn files_are_listed_moved_and_deleted_and_never_replaced_by_accident() {
    let server = Server::new().await;
    assert!(paths(&server, "").await.is_empty());
    for path in ["a.txt", "z/deep/Report.txt", "z/b.txt"] {
        put(&server, path, path).await;
    }
    server.post("/files/folders", json!({"path": "reports"})).await;
    assert_eq!(paths(&server, "").await, ["reports", "z", "a.txt"]);
    assert_eq!(paths(&server, "folder=z").await, ["z/deep", "z/b.txt"]);
    assert_eq!(paths(&server, "q=REPORT").await, ["reports", "z/deep/Report.txt"]);
    assert_eq!(paths(&server, "q=&recursive=true").await, ["a.txt", "z/b.txt", "z/deep/Report.txt"]);
    let next = server.get("/files?limit=2").await["next"].clone();
    let last = server.get(&format!("/files?limit=2&cursor={}", text(&next))).await;
    assert_eq!(json!([last["items"][0]["name"], last["items"][0]["size"], last["next"]]), json!(["a.txt", 5, null]));

    for (from, to, expected) in [
        ("a.txt", "z/b.txt", "409 file_exists"),
        ("z", "reports", "409 file_exists"),
        ("z", "z/deep/z", "422 bad_path"),
        ("z", "a.txt/z", "422 bad_path"),
        ("a.txt", ".lingshu-1.tmp", "422 bad_path"),
        ("none", "new/none", "404 not_found"),
    ] {
        assert_eq!(server.refusal("POST", "/files/move", json!({"from": from, "to": to})).await, expected, "{to}");
    }
    assert_eq!(server.refusal("POST", "/files/folders", json!({"path": "z"})).await, "409 file_exists");
    assert_eq!(refusal(upload(&server, "z&overwrite=true", "x")).await, "422 bad_path");
    put(&server, "a.txt&overwrite=true", "new").await;
    server.post("/files/move", json!({"from": "a.txt", "to": "reports/c.txt"})).await;
    server.ok("DELETE", "/files?path=z", Value::Null).await;
    assert_eq!(paths(&server, "").await, ["reports"]);
    assert_eq!(content(&server, "reports/c.txt").await, "new");
    let audit = server.list("/audit").await;
    assert_eq!(
        column(&audit[..5], "action"),
        ["file.download", "file.delete", "file.move", "file.upload", "folder.create"]
    );
}

#[tokio::test]
async fn no_path_leads_to_another_users_files_or_to_the_servers_own() {
    let server = Server::new().await;
    let owner = server.new_member("owner").await;
    put(&owner, "theirs.txt", "private").await;
    put(&server, "mine.txt", "mine").await;
    let (mine, theirs) = (folder_on_disk(&server).await, text(&owner.get("/auth/me").await["space"]).to_owned());
    let key = server.config.location.data.join("secret.key");
    let mut outside =
        vec![format!("../{theirs}/theirs.txt"), "a/../../../secret.key".into(), key.display().to_string()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(mine.with_file_name(&theirs), mine.join("link")).unwrap();
        outside.push("link/theirs.txt".into());
    }
    for path in outside.iter().map(String::as_str).chain([".."]) {
        for (method, route, body) in [
            ("GET", format!("/files?folder={path}"), Value::Null),
            ("GET", format!("/files/content?path={path}"), Value::Null),
            ("GET", format!("/files/preview?path={path}"), Value::Null),
            ("GET", format!("/files/placeholders?path={path}"), Value::Null),
            ("PUT", format!("/files/content?overwrite=true&path={path}"), json!("x")),
            ("DELETE", format!("/files?path={path}"), Value::Null),
            ("POST", "/files/folders".into(), json!({"path": path})),
            ("POST", "/files/move".into(), json!({"from": path, "to": "taken"})),
            ("POST", "/files/move".into(), json!({"from": "mine.txt", "to": path})),
        ] {
            assert_eq!(server.refusal(method, &route, body).await, "422 bad_path", "{method} {route} {path}");
        }
    }
    for top in ["", ".", "a/.."] {
        assert_eq!(server.refusal("DELETE", &format!("/files?path={top}"), Value::Null).await, "422 bad_path");
    }
    for route in ["/files/content?path=theirs.txt".to_owned(), format!("/files?space={theirs}")] {
        assert_eq!(server.refusal("GET", &route, Value::Null).await, "404 not_found");
    }
    assert_eq!(paths(&server, "recursive=true").await, ["mine.txt"]);
    assert_eq!(content(&owner, "theirs.txt").await, "private");
}

#[tokio::test]
async fn an_upload_that_is_too_large_or_breaks_off_leaves_nothing() {
    let server = Server::new().await;
    put(&server, "a.txt", "old").await;
    let begin = async |length: u64| {
        let mut link = TcpStream::connect(server.url.trim_start_matches("http://")).await.unwrap();
        let start = "PUT /api/v1/files/content?path=a.txt&overwrite=true HTTP/1.1\r\nhost: test";
        let request =
            format!("{start}\r\nauthorization: Bearer {}\r\ncontent-length: {length}\r\n\r\nnew", server.token);
        link.write_all(request.as_bytes()).await.map(|()| link).unwrap()
    };
    let status = BufReader::new(begin(2 << 30).await).lines().next_line().await.unwrap().unwrap();
    assert!(status.contains(" 413 "), "{status}");

    let folder = folder_on_disk(&server).await;
    let holds = async |count| (std::fs::read_dir(&folder).unwrap().count() == count).then_some(());
    let link = begin(1000).await;
    eventually("the upload to begin", async || holds(2).await).await;
    assert_eq!(paths(&server, "").await, ["a.txt"]);
    drop(link);
    eventually("the draft to go", async || holds(1).await).await;
    assert_eq!(content(&server, "a.txt").await, "old");
}

#[tokio::test]
async fn a_forms_placeholders_are_listed_once_each() {
    let server = Server::new().await;
    put(&server, "a.csv", "甲,乙\n{{单位}},{{ 明细.名称 }}\n{{单位}} {{日期}},\n").await;
    let write = json!({"path": "a.xlsx", "rows": "{{ steps.read.output.rows }}"});
    let steps = json!([{"id": "read", "skill": "table.read", "with": {"path": "a.csv"}}, {"id": "write", "skill": "table.write", "with": write}]);
    finish(&server, &server.task(json!({"name": "form", "steps": steps})).await, json!({})).await;
    assert_eq!(server.get("/files/placeholders?path=a.xlsx").await["names"], json!(["单位", "明细.名称", "日期"]));
    assert_eq!(server.refusal("GET", "/files/placeholders?path=a.csv", Value::Null).await, "409 unreadable");
    let stranger = server.new_member("stranger").await;
    assert_eq!(stranger.refusal("GET", "/files/placeholders?path=a.xlsx", Value::Null).await, "404 not_found");
}
