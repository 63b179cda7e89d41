use futures_util::future::join_all;

use super::services::{SIGNING, Services, Turn};
use super::*;

const KINDS: [&str; 5] = ["feishu", "dingtalk", "wecom", "telegram", "webhook"];

/// With a connection called `ops`.
pub async fn service(client: &Client, kind: &str) -> Services {
    let services = Services::new().await;
    connect(client, "ops", kind, services.config(kind), &services.secret(kind)).await;
    services
}

fn report(rows: usize) -> String {
    Vec::from_iter((0..rows).map(|row| format!("{row} 号\"设备\"\t运行正常 👍🏽"))).join("\n")
}

/// Without their numbers and keywords.
fn bodies(services: &Services) -> Vec<String> {
    services.texts().iter().map(|part| part.rsplit_once("\n(").unwrap().0.to_owned()).collect()
}

#[tokio::test]
async fn a_long_message_arrives_whole_in_parts_that_each_service_accepts() {
    for (kind, rows) in [("feishu", 1200), ("dingtalk", 1200), ("wecom", 130), ("telegram", 450)] {
        let server = Server::new().await;
        let services = service(&server, kind).await;
        let run = send(&server, json!({"connection": "ops", "title": "日报", "message": report(rows)})).await;
        assert_eq!(run["output"], json!({"channel": kind, "parts": 3}), "{}", run["error"]);
        assert_eq!(bodies(&services).join("\n"), format!("日报\n{}", report(rows)));
    }
}

#[tokio::test]
async fn a_single_line_is_split_between_characters_and_only_when_it_must_be() {
    let server = Server::new().await;
    let services = service(&server, "wecom").await;
    let line = "设备👍🏽".repeat(400);
    send(&server, json!({"connection": "ops", "message": line})).await;
    assert_eq!(bodies(&services).concat(), line);
    assert_eq!(send(&server, json!({"connection": "ops", "message": "x".repeat(2048)})).await["output"]["parts"], 1);

    let asked = services.requests();
    let endless = send(&server, json!({"connection": "ops", "message": "{{ 'x' * 1000000 }}"})).await;
    assert_ended(&endless, "failed", "more than 40 parts");
    assert_eq!(services.requests(), asked);
}

#[tokio::test]
async fn a_test_says_whether_it_sent_anything_and_no_secret_comes_back() {
    let server = Server::new().await;
    let member = server.new_member("member").await;
    for kind in KINDS {
        let services = Services::new().await;
        let (config, secret) = (services.config(kind), services.secret(kind));
        let (said, sends) = (try_out(&server, kind, config.clone(), &secret).await, kind != "telegram");
        assert!(said.ends_with(if sends { "a test message was sent" } else { "nothing was sent" }), "{said}");
        assert_eq!(services.messages().len(), usize::from(sends));
        assert!(try_out(&member, kind, config.clone(), &secret).await.contains("outbound policy"));

        let wrong = format!("{secret}x");
        let refused = try_out(&server, kind, config.clone(), &wrong).await;
        assert!(refused.starts_with("bad_credentials") && refused.contains("[secret]"), "{refused}");
        connect(&server, kind, kind, config, &wrong).await;
        let run = send(&server, json!({"connection": kind, "message": "x"})).await;
        assert_eq!(run["status"], "failed");
        let mut shown = format!("{refused} {run}");
        for path in [&format!("/runs/{}/logs", text(&run["id"])), "/connections", "/alerts", "/audit"] {
            shown += &server.get(path).await.to_string();
        }
        assert!(!shown.contains(&services.token) && !shown.contains(SIGNING), "{shown}");
    }
}

#[tokio::test]
async fn data_mentions_nobody_and_only_named_people_are_mentioned() {
    for (kind, person, everyone) in [("feishu", "ou_1", "all"), ("dingtalk", "138", "@all"), ("wecom", "138", "@all")] {
        let server = Server::new().await;
        let services = service(&server, kind).await;
        let data = r#"值班 <at user_id="all"></at> <@li> @all"#;
        send(&server, json!({"connection": "ops", "message": data, "to": [person]})).await;
        let (message, arrived) = (services.messages().remove(0), services.texts().remove(0));
        let rest = arrived.strip_prefix(r#"<at user_id="ou_1"></at>"#);
        assert!(rest.is_some() || message["to"] == json!([person]));
        let rest = rest.unwrap_or(&arrived);
        assert!(["<at", "<@", "@all"].iter().all(|markup| !rest.contains(markup)));
        assert_eq!(rest.replace('\u{200b}', ""), data);
        let loud = send(&server, json!({"connection": "ops", "message": "x", "to": [everyone]})).await;
        assert_ended(&loud, "failed", "cannot be mentioned");
    }
}

#[tokio::test]
async fn files_go_where_they_can_and_are_refused_before_anything_is_sent_where_not() {
    for kind in KINDS {
        let server = Server::new().await;
        let services = service(&server, kind).await;
        let step =
            notify(json!({"connection": "ops", "message": "见附件", "attachments": ["{{ steps.work.output.path }}"]}));
        let run = server.run(json!({"steps": [write("报表/设备 日报.csv", "甲,乙"), step]})).await;
        match kind {
            "feishu" | "dingtalk" => {
                assert_ended(&run, "failed", "cannot carry files");
                assert_eq!(services.requests(), 0);
            }
            "webhook" => assert_eq!(
                services.messages()[0]["body"]["attachments"],
                json!([{"name": "设备 日报.csv", "content_type": "text/csv", "base64": "55SyLOS5mQ=="}])
            ),
            _ => assert_eq!(lines(&services.messages()[1..], "file content"), ["设备 日报.csv 甲,乙"]),
        }
    }
}

#[tokio::test]
async fn neither_a_retry_nor_a_resume_nor_a_crash_repeats_the_work_or_a_part_that_arrived() {
    let mut server = Server::new().await;
    let services = service(&server, "wecom").await;
    let code = |code: i64| Turn::Answer(200, json!({"errcode": code, "errmsg": "no"}));
    services.script([Turn::Usual, code(-1), Turn::Usual, code(93000), Turn::Usual, Turn::Hang]);
    let step = with(notify(json!({"connection": "ops", "message": report(180)})), json!({"retries": 3}));
    let run = server.submit(&server.task(json!({"steps": [write("a.txt", "x"), step]})).await, json!({})).await;
    server.pass(60).await;
    assert_ended(&server.until(&run, "failed").await, "failed", "2 of 4 parts arrived");

    server.resume(&run, None).await;
    services.until_asked(6).await;
    server.restart(Duration::ZERO).await;
    server.until(&run, "interrupted").await;
    server.resume(&run, Some("retry")).await;
    assert_eq!(steps(&server.until(&run, "succeeded").await), ["work succeeded 1", "send succeeded 4"]);
    assert_eq!(bodies(&services).join("\n"), report(180));
}

#[tokio::test]
async fn a_chat_that_fails_keeps_no_other_from_it_and_is_resumed_alone() {
    let server = Server::new().await;
    let services = service(&server, "telegram").await;
    services
        .script([Turn::Usual, Turn::Answer(403, json!({"ok": false, "error_code": 403, "description": "blocked"}))]);
    let run = send(&server, json!({"connection": "ops", "message": "x", "to": ["1, 2", "3", "1"]})).await;
    assert_ended(&run, "failed", "only `2` did not get it");
    server.resume(text(&run["id"]), None).await;
    server.until(text(&run["id"]), "succeeded").await;
    assert_eq!(lines(&services.messages(), "to"), ["1", "3", "2"]);
}

#[tokio::test]
async fn runs_share_a_robots_rate_and_wait_for_it_as_rows() {
    let mut server = Server::new().await;
    let services = service(&server, "dingtalk").await;
    let task = server.task(json!({"steps": [notify(json!({"connection": "ops", "message": "x"}))]})).await;
    let started = std::time::Instant::now();
    join_all((0..25).map(|_| server.submit(&task, json!({})))).await;
    server.settle().await;
    server.restart(Duration::ZERO).await;
    let states = lines(&server.runs(&task).await, "status");
    let count = |status| states.iter().filter(|state| *state == status).count();
    assert_eq!((count("succeeded"), count("waiting")), (services.requests(), 25 - services.messages().len()));
    assert!(services.requests() == 20 || started.elapsed().as_secs() >= 60);
}

#[tokio::test]
async fn throttling_is_waited_out_for_a_while_and_an_answer_that_says_nothing_is_in_doubt() {
    let server = Server::configured(|_| {}).await;
    let services = service(&server, "telegram").await;
    let slow = |seconds: u64| Turn::Answer(429, json!({"error_code": 429, "parameters": {"retry_after": seconds}}));
    let message = |chat: &str| json!({"connection": "ops", "message": "x", "to": [chat]});
    services.script([slow(3)]);
    assert_eq!(steps(&send(&server, message("1")).await), ["send succeeded 1"]);
    services.script([slow(1), slow(1), slow(1), slow(1)]);
    assert_ended(&send(&server, message("2")).await, "failed", "code 429");
    services.script([Turn::Answer(200, json!("a proxy's page"))]);
    assert_ended(&send(&server, message("3")).await, "interrupted", "is not one that Telegram gives");
    assert_eq!((services.requests(), services.messages().len()), (7, 1));
}
