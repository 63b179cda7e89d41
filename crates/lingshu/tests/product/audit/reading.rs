//! Filters, exports, and who sees what.

use serde_json::{Value, json};

use super::{DAY, auditor, entries, export, make_task, verify};
use crate::support::*;

async fn details(client: &Client, query: &str) -> Vec<String> {
    lines(&client.list(&format!("/audit?{query}")).await, "detail")
}

/// The query that names a new team of the admin's, with the task `plan`.
async fn team(server: &Server, team: Value) -> (String, String) {
    let id = text(&server.post("/teams", team).await["id"]).to_owned();
    server.post(&format!("/tasks?space={id}"), json!({"name": "plan", "steps": [set("a", json!(1))]})).await;
    (format!("space={id}"), id)
}

async fn clear(server: &Server, username: &str, level: &str) {
    let user = server.list("/users").await.into_iter().find(|user| user["username"] == username).unwrap();
    server.ok("PATCH", &format!("/users/{}", text(&user["id"])), json!({"clearance": level})).await;
}

#[tokio::test]
async fn filters_narrow_the_log() {
    let server = Server::new().await;
    let first = make_task(&server, "Daily 100%").await;
    server.skip(DAY);
    make_task(&server, "设备日报").await;
    server.ok("DELETE", &format!("/tasks/{first}"), Value::Null).await;
    make_task(&server.new_member("member").await, "theirs").await;
    let auditor = auditor(&server).await;
    for (query, expected) in [
        ("action=task", &["theirs", "Daily 100%", "Daily 100%", "设备日报", "Daily 100%"][..]),
        ("action=task.delete,login&user=Admin", &["Daily 100%", ""]),
        ("action=tas", &[]),
        ("action=task&user=member", &["theirs"]),
        ("action=task&outcome=done&until=2027-01-05T02:00:00Z", &["Daily 100%"]),
        ("action=task.create&since=2027-01-05T10:00:00%2B08:00", &["theirs", "设备日报"]),
        ("since=2028-01-01T00:00:00Z", &[]),
        ("outcome=refused", &[]),
        ("q=日报", &["设备日报"]),
        ("q=Y%20100%25", &["Daily 100%"; 3]),
        ("q=_%00", &[]),
        (&format!("q={first}"), &["Daily 100%"; 3]),
    ] {
        assert_eq!(details(&auditor, query).await, expected, "{query}");
    }
    let spaces = auditor.list("/audit/spaces").await;
    let theirs = spaces.iter().find(|space| space["name"] == "member").unwrap();
    assert_eq!(details(&auditor, &format!("of={}&action=task", text(&theirs["id"]))).await, ["theirs"]);
    assert_eq!(
        server.refusal("GET", &format!("/audit?of={}", text(&theirs["id"])), Value::Null).await,
        "403 forbidden"
    );
    assert_eq!(auditor.refusal("GET", "/audit?since=yesterday", Value::Null).await, "400 bad_query");
    assert_eq!(auditor.refusal("PUT", "/audit/settings", json!({"keep_days": 200})).await, "403 forbidden");
    assert_eq!(verify(&auditor).await["ok"], true);
}

#[tokio::test]
async fn an_export_is_whole_recorded_and_safe_in_a_spreadsheet() {
    let server = Server::new().await;
    make_task(&server, "=1+1, \"设备\"").await;
    let csv = export(&server, "action=task").await;
    let (headings, line) = csv.split_once("\r\n").unwrap();
    assert!(headings.starts_with("\u{feff}seq,at,space,user,key,address,action,outcome,detail,"));
    let expected =
        r#",2027-01-04T10:00:00.000+08:00,admin,admin,test,127.0.0.1,task.create,done,"'=1+1, ""设备""",false,"#;
    assert!(line.contains(expected) && line.matches("\r\n").count() == 1, "{line}");
    assert_eq!(details(&server, "action=audit.export").await, [r#"csv {"action":"task"}"#]);

    let space = text(&server.list("/audit").await[0]["space"]).parse().unwrap();
    for number in 0..4500 {
        let entry = lingshu_store::AuditRow::new(space, "file.upload", None, &number.to_string(), server.now());
        server.app.engine.store.audit_soon(&entry);
    }
    let exported = export(&server, "action=file&format=jsonl").await;
    let exported = Vec::from_iter(exported.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert_eq!(lines(&exported, "detail"), Vec::from_iter((0..4500).map(|number| number.to_string())));
    assert!(exported.iter().all(|entry| text(&entry["hash"]).len() == 64));
}

#[tokio::test]
async fn a_member_sees_neither_others_addresses_nor_their_conversations_and_the_log_outlives_the_team() {
    let server = Server::new().await;
    let (viewer, (space, id)) = (server.new_member("viewer").await, team(&server, json!({"name": "运维"})).await);
    server.post(&format!("/teams/{id}/members"), json!({"username": "viewer", "role": "viewer"})).await;
    let agent = server.post(&format!("/agents?{space}"), json!({"name": "helper"})).await;
    server.post(&format!("/conversations?{space}"), json!({"agent": agent["id"]})).await;
    assert_eq!(viewer.refusal("POST", &format!("/agents?{space}"), json!({"name": "mine"})).await, "403 forbidden");

    let query = format!("{space}&action=task,conversation,refused");
    let keys = "action address key_name";
    let expected =
        ["refused.request 127.0.0.1 test", "conversation.create 127.0.0.1 test", "task.create 127.0.0.1 test"];
    assert_eq!(lines(&entries(&server, &query, 3).await, keys), expected);
    assert_eq!(lines(&entries(&viewer, &query, 2).await, keys), [expected[0], "task.create null null"]);
    assert!(details(&viewer, &format!("{space}&q=127.0.0.1")).await.is_empty());
    assert!(!export(&viewer, &space).await.contains("conversation"));
    for (method, path) in [("GET", "/audit?server=true"), ("GET", "/audit/settings"), ("POST", "/audit/verify")] {
        assert_eq!(viewer.refusal(method, path, Value::Null).await, "403 forbidden");
    }

    server.ok("DELETE", &format!("/teams/{id}?confirm=运维"), Value::Null).await;
    let kept = auditor(&server).await.list(&format!("/audit?of={id}&action=task.create")).await;
    assert_eq!(lines(&kept, "space_name detail"), ["运维 plan"]);
    assert_eq!(verify(&server).await["ok"], true);
}

#[tokio::test]
async fn details_of_a_space_with_a_level_reach_only_the_cleared_and_leave_only_by_a_release() {
    let server = Server::new().await;
    clear(&server, "admin", "secret").await;
    let (auditor, (space, id)) =
        (auditor(&server).await, team(&server, json!({"name": "机要", "level": "secret"})).await);
    let seen = async || lines(&auditor.list("/audit?action=task.create").await, "detail is_withheld");
    assert_eq!(seen().await, [" true"]);
    assert!(details(&auditor, "q=plan").await.is_empty());
    clear(&server, "auditor", "secret").await;
    assert_eq!(seen().await, ["plan false"]);
    assert!(!export(&auditor, "").await.contains("plan"));

    assert_eq!(server.refusal("GET", &format!("/audit/export?{space}"), Value::Null).await, "409 needs_release");
    let release = server.list(&format!("/releases?{space}")).await.remove(0);
    server.post(&format!("/releases/{}", text(&release["id"])), json!({"decision": "approve"})).await;
    assert!(export(&server, &space).await.contains("plan"));
    assert_eq!(column(&auditor.list("/audit?outcome=override").await, "action"), ["release.approve"]);

    server.ok("DELETE", &format!("/teams/{id}?confirm=机要"), Value::Null).await;
    assert_eq!(seen().await, ["plan false"]);
    clear(&server, "auditor", "internal").await;
    assert_eq!(seen().await, [" true"]);
}
