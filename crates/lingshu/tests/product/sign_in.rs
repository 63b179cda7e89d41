mod codes;
mod directory;
mod idle;
mod passwords;
mod provider;

use serde_json::{Value, json};

use crate::support::*;

const DAY: u64 = 24 * 3600;

fn as_user(username: &str) -> Value {
    json!({"username": username, "password": PASSWORD})
}

fn stranger(server: &Client) -> Client {
    Client::new(&server.url, "")
}

/// The status and code of a login's answer.
async fn attempt(server: &Client, username: &str, more: Value) -> String {
    stranger(server).refusal("POST", "/auth/login", with(as_user(username), more)).await.trim().to_owned()
}

/// With a login's token, not an API key.
async fn log_in(server: &Client, username: &str, more: Value) -> Client {
    Client::new(&server.url, text(&stranger(server).post("/auth/login", with(as_user(username), more)).await["token"]))
}

/// The token in the cookie that this request sets, or else the refusal.
async fn browser_login(server: &Client, path: &str, body: Value) -> Result<Client, String> {
    let request = stranger(server).request("POST", path).header("x-requested-with", "lingshu").json(&body);
    let response = request.send().await.unwrap();
    match response.headers().get("set-cookie") {
        Some(cookie) => Ok(Client::new(&server.url, cookie.to_str().unwrap().split(['=', ';']).nth(1).unwrap())),
        None => Err(text(&response.json::<Value>().await.unwrap()["code"]).to_owned()),
    }
}

async fn works(client: &Client) -> bool {
    client.call("GET", "/auth/me", Value::Null).await.0 == 200
}

async fn path_of(user: &Client) -> String {
    format!("/users/{}", text(&user.get("/auth/me").await["id"]))
}

async fn set_policy(admin: &Client, policy: Value) {
    admin.ok("PUT", "/sign-in/policy", policy).await;
}

/// The server's entries whose actions begin so, oldest first.
async fn audited(admin: &Client, start: &str, keys: &str) -> Vec<String> {
    let entries = admin.list("/audit?server=true").await.into_iter().rev();
    lines(&Vec::from_iter(entries.filter(|entry| text(&entry["action"]).starts_with(start))), keys)
}

/// A team that takes in these groups, and the path at which they are set.
async fn team_taking(owner: &Client, name: &str, groups: Value) -> String {
    let path = format!("/teams/{}/groups", text(&owner.post("/teams", json!({"name": name})).await["id"]));
    owner.ok("PUT", &path, json!({"groups": groups})).await;
    path
}

async fn teams_of(user: &Client) -> Vec<String> {
    let mut teams = user.list("/spaces").await;
    teams.retain(|space| space["kind"] == "team");
    let mut teams = lines(&teams, "name role");
    teams.sort();
    teams
}

async fn add_safety_rule(admin: &Client, password: Value) -> String {
    let agent = admin.post("/agents", json!({"name": format!("a{}", lingshu_core::Id::generate())})).await;
    let rule =
        json!({"category": "safety", "text": "No web", "enforce": {"deny": {"skill": "http.*"}}, "password": password});
    admin.refusal("POST", &format!("/agents/{}/rules", text(&agent["id"])), rule).await.trim().to_owned()
}

#[tokio::test]
async fn settings_are_checked_and_a_secret_is_never_shown_or_sent_elsewhere() {
    let server = Server::new().await;
    let put = async |path: &str, body| server.call("PUT", &format!("/sign-in/{path}"), body).await.1;
    let fields = |answer: Value| lines(answer["problems"].as_array().unwrap(), "field");
    let policy = json!({"password": {"min_length": 4}, "idle_minutes": 721});
    assert_eq!(fields(put("policy", policy).await), ["password.min_length", "idle_minutes"]);
    let config = json!({"url": "dc.corp", "ca": "none", "user_filter": "(uid=li)", "id_attribute": "a)(b"});
    assert_eq!(
        fields(put("ldap", json!({"config": config, "groups": {"admins": [" "]}})).await),
        [
            "config.url",
            "config.ca",
            "config.user_base",
            "config.user_filter",
            "config.id_attribute",
            "groups.admins[0]"
        ]
    );

    let config = json!({"url": "ldap://127.0.0.1:1", "user_base": "dc=corp"});
    let saved = put("ldap", json!({"config": config, "secret": "marker"})).await;
    assert_eq!(put("ldap", saved["ldap"].clone()).await["ldap"]["has_secret"], true);
    for change in [json!({"url": "ldap://127.0.0.1:2"}), json!({"start_tls": false})] {
        let moved = json!({"config": with(config.clone(), change)});
        assert_eq!(server.refusal("PUT", "/sign-in/ldap", moved.clone()).await, "422 secret_needed");
        assert_eq!(server.refusal("POST", "/sign-in/ldap/test", json!({"source": moved})).await, "422 secret_needed");
    }
    assert_eq!(saved["ldap"].get("secret"), None);
    let stored = server.app.engine.store.setting("sign_in").await.unwrap().unwrap();
    assert!(!(stored + &audited(&server, "sign_in", "detail").await.concat()).contains("marker"));

    let member = server.new_member("ann").await;
    assert_eq!(member.refusal("GET", "/sign-in", Value::Null).await, "403 forbidden");
    assert_eq!(member.refusal("PUT", "/sign-in/policy", json!({})).await, "403 forbidden");
}
