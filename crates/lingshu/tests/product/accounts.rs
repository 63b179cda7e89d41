mod browser;

use serde_json::{Value, json};

use crate::support::*;

async fn login(url: &str, username: &str, password: &str) -> (u16, Value) {
    Client::new(url, "").call("POST", "/auth/login", json!({"username": username, "password": password})).await
}

async fn status_of_me(url: &str, token: &Value) -> u16 {
    Client::new(url, text(token)).call("GET", "/auth/me", Value::Null).await.0
}

#[tokio::test]
async fn guessing_is_throttled_and_logins_expire() {
    let server = Server::new().await;
    let mut statuses = Vec::new();
    for password in ["1", "2", "3", "4", "5", PASSWORD] {
        statuses.push(login(&server.url, "Admin", password).await.0);
    }
    assert_eq!(statuses, [401, 401, 401, 401, 401, 429]);
    assert_eq!(login(&server.url, "nobody\0", PASSWORD).await.0, 401);
    server.skip(300);
    let [first, second] =
        [login(&server.url, "admin", PASSWORD).await.1, login(&server.url, "admin", PASSWORD).await.1];
    Client::new(&server.url, text(&first["token"])).post("/auth/logout", Value::Null).await;
    assert_eq!(
        [status_of_me(&server.url, &first["token"]).await, status_of_me(&server.url, &second["token"]).await],
        [401, 200]
    );
    server.skip(12 * 3600);
    assert_eq!(status_of_me(&server.url, &second["token"]).await, 401);
    let audit = server.list("/audit?server=true").await;
    assert_eq!(
        audit.iter().filter(|entry| entry["action"] == "login.failed" && entry["address"] == "127.0.0.1").count(),
        6
    );
}

#[tokio::test]
async fn an_api_key_is_shown_once_and_can_be_disabled_and_deleted() {
    let server = Server::new().await;
    let key = server.post("/api-keys", json!({"name": "script"})).await;
    let path = format!("/api-keys/{}", text(&key["id"]));
    assert!(!json!(server.list("/api-keys").await).to_string().contains(text(&key["key"])));
    for (method, body, expected) in [
        ("PATCH", json!({"disabled": true}), 401),
        ("PATCH", json!({"disabled": false}), 200),
        ("DELETE", Value::Null, 401),
    ] {
        server.ok(method, &path, body).await;
        assert_eq!(status_of_me(&server.url, &key["key"]).await, expected);
    }
}

#[tokio::test]
async fn only_admins_manage_users_and_a_disabled_user_loses_every_right_at_once() {
    let server = Server::new().await;
    let member = server.new_member("member").await;
    let user = |name: &str, password: &str| json!({"username": name, "password": password, "role": "admin"});
    assert_eq!(member.refusal("POST", "/users", user("x", PASSWORD)).await, "403 forbidden");
    for path in
        ["/users", "/settings", "/audit?server=true", "/server/sandbox", "/server/logs", "/server/logs/download"]
    {
        assert_eq!(member.refusal("GET", path, Value::Null).await, "403 forbidden");
    }
    assert_eq!(server.refusal("POST", "/users", user("MEMBER", PASSWORD)).await, "409 name_taken");
    assert_eq!(server.refusal("POST", "/users", user("x", "short")).await, "422 bad_password");
    let path_of = async |client: &Client| format!("/users/{}", text(&client.get("/auth/me").await["id"]));
    assert_eq!(server.refusal("PATCH", &path_of(&server).await, json!({"role": "member"})).await, "409 last_admin");

    let run =
        member.submit(&member.task(json!({"steps": [sleep("a", "1m"), set("b", json!(1))]})).await, json!({})).await;
    member.until(&run, "waiting").await;
    let path = path_of(&member).await;
    server.ok("PATCH", &path, json!({"disabled": true})).await;
    assert_eq!(member.refusal("GET", "/tasks", Value::Null).await, "401 unauthenticated");
    server.skip(60);
    eventually("the run to end", async || server.app.engine.metrics().contains("lingshu_live_runs 0").then_some(()))
        .await;
    server.ok("PATCH", &path, json!({"disabled": false})).await;
    assert!(text(&member.until(&run, "failed").await["error"]).contains("disabled"));

    member.post("/auth/password", json!({"current": PASSWORD, "password": "another password"})).await;
    assert_eq!(
        [login(&server.url, "member", PASSWORD).await.0, login(&server.url, "member", "another password").await.0],
        [401, 200]
    );
}

#[tokio::test]
async fn people_keep_their_own_name_and_job_title_but_not_their_own_role() {
    let server = Server::new().await;
    let user = server.post("/users", json!({"username": "duty", "password": PASSWORD, "name": " 值班员 "})).await;
    let member = Client::logged_in(&server.url, "duty").await;
    let profile = |user: Value| json!([user["name"], user["job_title"]]);
    assert_eq!(profile(member.ok("PATCH", "/auth/me", json!({"job_title": "调度"})).await), json!(["值班员", "调度"]));
    server.ok("PATCH", &format!("/users/{}", text(&user["id"])), json!({"name": ""})).await;
    assert_eq!(profile(member.get("/auth/me").await), json!([null, "调度"]));
    assert_eq!(member.refusal("PATCH", "/auth/me", json!({"name": "a\nb"})).await, "422 bad_name");
    assert_eq!(member.refusal("PATCH", "/auth/me", json!({"role": "admin"})).await, "422 bad_value");
}

/// Driven by the OpenAPI document, so that a new route is covered without anyone remembering to.
#[tokio::test]
async fn there_is_no_default_password_and_the_command_line_can_reset_one() {
    let mut process = Process::prepare().await;
    process.environment.retain(|(name, _)| *name != "LINGSHU_ADMIN_PASSWORD");
    process.start().await;
    let (link, anyone) = (
        process.log.split_whitespace().find(|word| word.contains("/#/setup?token=")).unwrap(),
        Client::new(&process.url, ""),
    );
    assert_eq!(anyone.get("/session").await["needs_setup"], true);
    let setup = |token: &str| json!({"token": token, "password": PASSWORD});
    let token = link.split_once("token=").unwrap().1;
    assert_eq!(anyone.refusal("POST", "/auth/setup", setup("guess")).await, "403 bad_setup_token");
    assert_eq!(anyone.post("/auth/setup", setup(token)).await["role"], "admin");
    assert_eq!(anyone.get("/session").await["needs_setup"], false);
    assert_eq!(anyone.refusal("POST", "/auth/setup", setup(token)).await, "403 bad_setup_token");

    let session = login(&process.url, "admin", PASSWORD).await.1;
    assert_eq!(process.command(&["admin", "reset-password"]).output("a new password\n").await.code, 0);
    assert_eq!(
        [login(&process.url, "admin", PASSWORD).await.0, login(&process.url, "admin", "a new password").await.0],
        [401, 200]
    );
    assert_eq!(status_of_me(&process.url, &session["token"]).await, 401);
}
