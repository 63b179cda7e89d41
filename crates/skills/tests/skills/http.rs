mod echoes;
mod logins;
mod paging;
mod transfers;

use std::time::Duration;

use lingshu_core::Effect;
use lingshu_gate::FailureKind::{NotApplied, Permanent, Uncertain};
use serde_json::{Value, json};

use crate::mock::{Mock, Reply, closed_port, redirect, reply};
use crate::space::Space;

const HTTP: &str = "http.request";

fn post(url: &str) -> Value {
    json!({"url": url, "method": "POST", "body": {"n": 1}})
}

#[tokio::test]
async fn reads_and_writes_are_sent_as_they_were_described() {
    let mock = Mock::start((0..4).map(|_| reply(200, "x-a: 1\r\nx-a: 2", "ok"))).await;
    let space = Space::new();
    let get = json!({"url": format!("{}/?a=1", mock.url), "query": {"b": ["&", 2], "c": null}, "headers": {"X-N": 5}});
    let headers = json!({"Content-Type": "application/x-www-form-urlencoded", "Idempotency-Key": "mine"});
    let form = json!({"url": mock.url, "method": "PUT", "headers": headers, "body": {"名": "a b"}});
    let effect = |args: &Value| space.registry.admit(HTTP, args.clone()).unwrap().effect;
    assert_eq!((effect(&get), effect(&form)), (Effect::Read, Effect::Write));

    let expected = json!({"status": 200, "headers": {"x-a": "1, 2", "content-length": "2"}, "body": "ok"});
    for args in [get, post(&mock.url), form, json!({"url": mock.url, "method": "POST"})] {
        assert_eq!(space.output(HTTP, args).await, expected);
    }
    let sent = mock.requests();
    assert!(
        sent[0].starts_with("GET /?a=1&b=%26&b=2 ") && sent[0].contains("x-n: 5") && !sent[0].contains("idempotency")
    );
    assert!(sent[1].contains("idempotency-key: 0000000000000001-2") && sent[1].contains("application/json"));
    assert_eq!(mock.body(1), json!({"n": 1}));
    assert!(sent[2].contains("idempotency-key: mine") && sent[2].ends_with("%E5%90%8D=a+b"));
    assert!(sent[3].contains("content-length: 0"));
    space.fails(HTTP, json!({"url": mock.url, "body": "x"}), Permanent, "method: POST").await;
}

#[tokio::test]
async fn bodies_are_decoded_without_loss() {
    let gbk = |text| encoding_rs::GBK.encode(text).0.into_owned();
    let cases = [
        ("application/json; charset=GBK", gbk(r#"{"名":"泵"}"#), json!({"名": "泵"})),
        ("text/html", gbk("一号机组今日运行正常"), json!("一号机组今日运行正常")),
        ("text/plain", b"[1.5, 9007199254740993]".to_vec(), json!([1.5, "9007199254740993"])),
        ("text/plain", b"007".to_vec(), json!("007")),
        ("application/json", b"{oops".to_vec(), json!("{oops")),
        ("application/octet-stream", b"\xff\0\x01".to_vec(), json!("/wAB")),
    ];
    let space = Space::new();
    for (kind, bytes, expected) in cases {
        let mock = Mock::start([reply(200, &format!("content-type: {kind}"), bytes)]).await;
        assert_eq!(space.output(HTTP, json!({"url": mock.url})).await["body"], expected);
    }
    let mock = Mock::start([Reply::Endless]).await;
    space.fails(HTTP, json!({"url": mock.url}), Permanent, "response size limit of 32 MiB").await;
}

#[tokio::test]
async fn a_failure_says_whether_the_write_may_have_happened() {
    let space = Space::new();
    let (_socket, port) = closed_port();
    let nowhere = format!("http://127.0.0.1:{port}");
    space.fails(HTTP, post(&nowhere), NotApplied, "could not connect").await;
    for (kind, statuses) in
        [(NotApplied, &[408, 425, 429, 500, 503][..]), (Permanent, &[400, 404]), (Uncertain, &[502, 504])]
    {
        for &status in statuses {
            let mock = Mock::start([reply(status, "retry-after: 7", "the reason")]).await;
            let failure = space.fails(HTTP, post(&format!("{}/?token=abc", mock.url)), kind, "the reason").await;
            assert_eq!(failure.retry_after, Some(Duration::from_secs(7)));
            assert!(!failure.message.contains("abc"));
        }
    }
    let cases = [
        (vec![Reply::Cut("HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\nhalf".into())], Uncertain),
        (vec![redirect(303, "/done"), reply(503, "", "")], Uncertain),
        (vec![redirect(307, &nowhere)], Uncertain),
        (vec![redirect(301, "/new")], Permanent),
    ];
    for (replies, kind) in cases {
        space.fails(HTTP, post(&Mock::start(replies).await.url), kind, "may have taken effect").await;
    }
}

#[tokio::test]
async fn a_write_is_not_resent_when_a_kept_connection_drops() {
    let mock = Mock::start([reply(200, "", ""), Reply::Cut(Vec::new()), reply(200, "", "")]).await;
    let space = Space::new();
    space.output(HTTP, json!({"url": mock.url})).await;
    space.fails(HTTP, post(&mock.url), Uncertain, "broke").await;
    assert_eq!(mock.requests().len(), 2);
}

#[tokio::test]
async fn redirects_keep_or_drop_the_body_and_come_to_an_end() {
    let space = Space::new();
    let mock = Mock::start([redirect(307, "/b"), redirect(303, "/c"), reply(200, "", "")]).await;
    space.output(HTTP, post(&mock.url)).await;
    let sent = mock.requests();
    assert!(sent[1].starts_with("POST /b ") && sent[1].ends_with(r#"{"n":1}"#));
    assert!(sent[2].starts_with("GET /c ") && sent[2].ends_with("\r\n\r\n"));

    let mock = Mock::start((0..20).map(|_| redirect(302, "/"))).await;
    space.fails(HTTP, json!({"url": mock.url}), Permanent, "limit of 10 redirects").await;
}

#[tokio::test]
async fn a_member_reaches_only_what_was_allowed_on_every_hop() {
    for host in ["127.0.0.1", "localhost"] {
        let other = Mock::start([reply(200, "", "")]).await;
        let allowed =
            Mock::start([reply(200, "", "hi"), redirect(302, &format!("http://{host}:{}", other.port))]).await;
        let get = json!({"url": format!("http://{host}:{}", allowed.port)});
        Space::new().as_member("").fails(HTTP, get.clone(), Permanent, "An admin can allow it").await;

        let member = Space::new().as_member(&format!("{host}:{}", allowed.port));
        assert_eq!(member.output(HTTP, get.clone()).await["body"], "hi");
        member.fails(HTTP, get, Permanent, "LINGSHU_OUTBOUND_ALLOW").await;
        assert_eq!((allowed.requests().len(), other.requests().len()), (2, 0));
    }
}

#[tokio::test]
async fn a_secret_goes_only_to_its_own_origin() {
    let other = Mock::start([reply(200, "", "")]).await;
    let home = Mock::start([redirect(302, "/next"), redirect(302, &other.url)]).await;
    let config = json!({"base_url": format!("{}/api", home.url), "auth": "header", "header": "X-Key"});
    let space = Space::new().connect("erp", "http", config, Some("key-12345\n"));
    space.output(HTTP, json!({"connection": "erp", "url": "/orders"})).await;
    assert!(home.requests()[0].starts_with("GET /api/orders "));
    assert!(home.requests().iter().all(|sent| sent.contains("x-key: key-12345\r\n")));
    assert!(!other.requests()[0].contains("key-12345"));

    space.fails(HTTP, json!({"connection": "erp", "url": other.url}), Permanent, "another server").await;
    assert_eq!(other.requests().len(), 1);
}

#[tokio::test]
async fn an_echoed_secret_is_replaced_and_the_log_says_so() {
    let echo = r#"{"header": "Basic b3BzOnBhc3Mtd29yZA==", "password": "pass-word"}"#;
    // The second would be cut inside the secret, if errors were cut before they are redacted.
    let mock = Mock::start([reply(200, "", echo), reply(401, "", "pass-word".repeat(300))]).await;
    let config = json!({"base_url": mock.url, "auth": "basic", "username": "ops"});
    let space = Space::new().connect("erp", "http", config, Some("pass-word"));
    let args = json!({"connection": "erp", "url": "/"});

    let output = space.output(HTTP, args.clone()).await;
    assert!(mock.requests()[0].contains("authorization: Basic b3BzOnBhc3Mtd29yZA==\r\n"));
    assert_eq!(output["body"], json!({"header": "Basic [secret]==", "password": "[secret]"}));
    assert!(space.log().contains("replaced with [secret]"));
    let message = space.fails(HTTP, args, Permanent, "[secret]").await.message;
    assert!(message.ends_with('…') && !message.contains("pa"));
}
