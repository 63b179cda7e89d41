//! The cookie, and what keeps other sites and other tabs from misusing it.

use reqwest::header::HeaderValue;
use reqwest::{RequestBuilder, Response};
use serde_json::{Value, json};

use crate::support::*;

fn bare(server: &Client, method: &str, path: &str) -> RequestBuilder {
    server.http.request(method.parse().unwrap(), format!("{}/api/v1{path}", server.url))
}

fn from_page(server: &Client, method: &str, path: &str) -> RequestBuilder {
    bare(server, method, path).header("x-requested-with", "lingshu")
}

fn log_in(server: &Client, username: &str) -> RequestBuilder {
    from_page(server, "POST", "/session").json(&json!({"username": username, "password": PASSWORD}))
}

/// The cookie as a browser would send it back, and its attributes.
fn cookie(response: &Response) -> (String, String) {
    let (cookie, attributes) = response.headers()["set-cookie"].to_str().unwrap().split_once("; ").unwrap();
    (cookie.to_owned(), attributes.to_owned())
}

#[tokio::test]
async fn a_browser_logs_in_and_out_with_a_cookie_that_scripts_cannot_read() {
    let server = Server::new().await;
    let response = log_in(&server, "admin").send().await.unwrap();
    let (login, attributes) = cookie(&response);
    assert_eq!(attributes, "Max-Age=43200; HttpOnly; SameSite=Strict");
    assert!(login.starts_with(&format!("lingshu_{}=", server.url.rsplit(':').next().unwrap())), "{login}");
    let user: Value = response.json().await.unwrap();
    assert_eq!(user, server.get("/auth/me").await);

    let cookies = format!("neighbour=邻居; lingshu_1=other; {login}");
    let cookies = HeaderValue::from_bytes(cookies.as_bytes()).unwrap();
    let get = async |path| bare(&server, "GET", path).header("cookie", &cookies).send().await.unwrap();
    let tasks = get("/tasks").await;
    assert_eq!((tasks.status().as_u16(), tasks.headers()["cache-control"].as_bytes()), (200, &b"no-store"[..]));
    let visit: Value = get("/session").await.json().await.unwrap();
    assert_eq!((&visit["user"], &visit["timezone"]), (&user, &json!("Asia/Shanghai")));

    let ended = from_page(&server, "DELETE", "/session").header("cookie", &cookies).send().await.unwrap();
    assert!(cookie(&ended).1.starts_with("Max-Age=0;"));
    assert_eq!(get("/tasks").await.status(), 401);
    assert_eq!(get("/session").await.json::<Value>().await.unwrap().get("user"), Some(&Value::Null));

    let secure = log_in(&server, "admin").header("origin", "https://oa.example").send().await.unwrap();
    assert!(cookie(&secure).1.ends_with("; Secure"));
}

/// Driven by the OpenAPI document, so that a new route is covered without anyone remembering to.
#[tokio::test]
async fn every_route_needs_a_login_and_no_change_rides_on_the_cookie_alone() {
    let server = Server::new().await;
    let (login, _) = cookie(&log_in(&server, "admin").send().await.unwrap());
    let mut changes = 0;
    for (path, operations) in server.get("/openapi.json").await["paths"].as_object().unwrap() {
        let path = path.replace(['{', '}'], "");
        let guarded = operations.as_object().unwrap().iter().filter(|(_, operation)| operation["security"].is_null());
        for method in guarded.map(|(method, _)| method.to_uppercase()).filter(|_| !path.starts_with("/hooks")) {
            assert_eq!(refusal(from_page(&server, &method, &path)).await, "401 unauthenticated", "{method} {path}");
            if method != "GET" {
                let forged = bare(&server, &method, &path).header("cookie", &login);
                assert_eq!(refusal(forged).await, "403 csrf", "{method} {path}");
                changes += 1;
            }
        }
    }
    assert!(changes >= 30, "{changes}");
    let forged_login = bare(&server, "POST", "/session").json(&json!({"username": "admin", "password": PASSWORD}));
    assert_eq!(refusal(forged_login).await, "403 csrf");
    assert_eq!(refusal(bare(&server, "DELETE", "/session").header("cookie", &login)).await, "403 csrf");
    let honest = from_page(&server, "POST", "/api-keys").header("cookie", &login).json(&json!({"name": "k"}));
    assert_eq!(honest.send().await.unwrap().status(), 201);

    server.ok("PATCH", "/settings", json!({"cors_origins": ["*"]})).await;
    let preflight = bare(&server, "OPTIONS", "/tasks").header("origin", "https://other.example");
    let answer = preflight.header("access-control-request-method", "POST").send().await.unwrap();
    assert!(answer.headers().contains_key("access-control-allow-origin"));
    assert!(!answer.headers().contains_key("access-control-allow-credentials"));
}

#[tokio::test]
async fn a_page_never_acts_as_whoever_logged_in_in_another_tab() {
    let server = Server::new().await;
    let member = server.new_member("member").await.get("/auth/me").await;
    let (first, _) = cookie(&log_in(&server, "member").send().await.unwrap());
    let page = |method, path, login: &str| {
        from_page(&server, method, path).header("cookie", login).header("x-lingshu-user", text(&member["id"]))
    };
    assert_eq!(page("GET", "/tasks", &first).send().await.unwrap().status(), 200);
    let (second, _) = cookie(&log_in(&server, "admin").header("cookie", &first).send().await.unwrap());
    assert_eq!(refusal(page("GET", "/tasks", &first)).await, "401 unauthenticated");
    assert_eq!(refusal(page("GET", "/tasks", &second)).await, "401 user_changed");
    assert_eq!(refusal(page("DELETE", "/session", &second)).await, "401 user_changed");
    let visit: Value = page("GET", "/session", &second).send().await.unwrap().json().await.unwrap();
    assert_eq!(visit["user"]["username"], "admin");
}

#[tokio::test]
async fn only_a_trusted_proxy_may_say_where_a_login_comes_from() {
    for (proxies, expected) in [(vec![], "127.0.0.1"), (vec!["127.0.0.0/8".to_owned()], "192.0.2.7")] {
        let server = Server::configured(|config| config.environment.trusted_proxies = proxies).await;
        log_in(&server, "admin").header("x-forwarded-for", "198.51.100.1, 192.0.2.7").send().await.unwrap();
        assert_eq!(server.list("/audit?server=true").await[0]["address"], expected);
    }
}

#[tokio::test]
async fn an_event_stream_ends_when_its_user_is_disabled() {
    let server = Server::new().await;
    let member = server.new_member("member").await;
    let run = member.submit(&member.task(json!({"steps": [sleep("a", "1h")]})).await, json!({})).await;
    let events = member.request("GET", &format!("/runs/{run}/events")).send().await.unwrap();
    assert_eq!(events.status(), 200);
    let path = format!("/users/{}", text(&member.get("/auth/me").await["id"]));
    server.ok("PATCH", &path, json!({"disabled": true})).await;
    let reading = tokio::spawn(events.text());
    eventually("the stream to end", async || reading.is_finished().then_some(())).await;
}
