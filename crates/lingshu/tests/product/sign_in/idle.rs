use std::time::Duration;

use super::*;

#[tokio::test]
async fn polling_and_streams_do_not_keep_a_page_logged_in_but_a_person_does() {
    let server = Server::new().await;
    set_policy(&server, json!({"idle_minutes": 10})).await;
    let page = async || browser_login(&server, "/session", as_user("admin")).await.unwrap();
    let (attended, polling, program) = (page().await, page().await, log_in(&server, "admin", json!({})).await);
    let run = server.submit(&server.task(json!({"steps": [sleep("a", "1h")]})).await, json!({})).await;
    let stream = polling.request("GET", &format!("/runs/{run}/events")).send().await.unwrap();

    server.skip(599);
    assert_eq!(polling.get("/session").await["idle"], json!({"limit_seconds": 600, "left_seconds": 1}));
    assert!(works(&polling).await && works(&program).await);
    assert_eq!(attended.post("/auth/activity", Value::Null).await["idle"]["left_seconds"], 600);
    server.skip(1);
    assert_eq!(polling.refusal("POST", "/auth/activity", Value::Null).await, "401 unauthenticated");
    assert_eq!([works(&attended).await, works(&polling).await, works(&program).await], [true, false, true]);
    tokio::time::timeout(Duration::from_secs(60), stream.text()).await.expect("the stream ends").unwrap();

    server.skip(600);
    assert_eq!([works(&attended).await, works(&program).await, works(&server).await], [false, false, true]);
}

#[tokio::test]
async fn a_longer_limit_brings_no_idle_login_back() {
    let server = Server::new().await;
    set_policy(&server, json!({"idle_minutes": 10})).await;
    let idle = log_in(&server, "admin", json!({})).await;
    server.skip(590);
    server.get("/session").await;
    server.skip(10);
    set_policy(&server, json!({"idle_minutes": 60})).await;
    assert!(!works(&idle).await);
}

#[tokio::test]
async fn an_idle_login_is_audited_and_stays_ended_through_a_restart() {
    let mut server = Server::new().await;
    set_policy(&server, json!({"idle_minutes": 10})).await;
    let mut idle = log_in(&server, "admin", json!({})).await;
    server.skip(500);
    let mut recent = log_in(&server, "admin", json!({})).await;
    server.skip(160);
    // The other is the login that made the server's API key.
    let ended = async || Some(audited(&server, "logout.idle", "username").await).filter(|names| !names.is_empty());
    assert_eq!(eventually("the idle logins to end", ended).await, ["admin"; 2]);
    server.restart(Duration::ZERO).await;
    (idle.url, recent.url) = (server.url.clone(), server.url.clone());
    assert_eq!([works(&idle).await, works(&recent).await], [false, true]);
}
