use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

use super::{PASSWORD, eventually, text, with};

#[derive(Clone)]
pub struct Client {
    pub url: String,
    pub token: String,
    pub space: Option<String>,
    pub http: reqwest::Client,
}

async fn answer(request: RequestBuilder) -> (u16, Value) {
    let response = request.send().await.unwrap();
    (response.status().as_u16(), response.json().await.unwrap_or_default())
}

/// The status and code of a refusal.
pub async fn refusal(request: RequestBuilder) -> String {
    let (status, answer) = answer(request).await;
    let code = answer["problems"][0].get("code").unwrap_or(&answer["code"]);
    format!("{status} {}", code.as_str().unwrap_or_default())
}

impl Client {
    pub fn new(url: &str, token: &str) -> Client {
        lingshu_net::install_tls();
        let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        Client { url: url.to_owned(), token: token.to_owned(), space: None, http }
    }

    /// With an API key, which outlasts any moving of the clock.
    pub async fn logged_in(url: &str, username: &str) -> Client {
        let login = Client::new(url, "").post("/auth/login", json!({"username": username, "password": PASSWORD})).await;
        let key = Client::new(url, text(&login["token"])).post("/api-keys", json!({"name": "test"})).await;
        Client::new(url, text(&key["key"]))
    }

    pub async fn new_member(&self, username: &str) -> Client {
        self.post("/users", json!({"username": username, "password": PASSWORD, "role": "member"})).await;
        Client::logged_in(&self.url, username).await
    }

    pub fn request(&self, method: &str, path: &str) -> RequestBuilder {
        let method = Method::from_bytes(method.as_bytes()).unwrap();
        self.http
            .request(method, format!("{}/api/v1{path}", self.url))
            .query(&[("space", &self.space)])
            .bearer_auth(&self.token)
    }

    fn sending(&self, method: &str, path: &str, body: Value) -> RequestBuilder {
        let request = self.request(method, path);
        if body.is_null() { request } else { request.json(&body) }
    }

    pub async fn call(&self, method: &str, path: &str, body: Value) -> (u16, Value) {
        answer(self.sending(method, path, body)).await
    }

    pub async fn ok(&self, method: &str, path: &str, body: Value) -> Value {
        let (status, answer) = self.call(method, path, body).await;
        assert!(status < 300, "{method} {path}: {status} {answer}");
        answer
    }

    pub async fn refusal(&self, method: &str, path: &str, body: Value) -> String {
        refusal(self.sending(method, path, body)).await
    }

    pub async fn get(&self, path: &str) -> Value {
        self.ok("GET", path, Value::Null).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Value {
        self.ok("POST", path, body).await
    }

    pub async fn list(&self, path: &str) -> Vec<Value> {
        let (mut items, mut cursor) = (Vec::new(), Some(String::new()));
        while let Some(from) = cursor {
            let page =
                self.get(&format!("{path}{}limit=500&cursor={from}", if path.contains('?') { "&" } else { "?" })).await;
            items.extend(page["items"].as_array().unwrap().clone());
            cursor = page["next"].as_str().map(str::to_owned);
        }
        items
    }

    pub async fn has_file(&self, path: &str) -> bool {
        self.request("GET", &format!("/files/content?path={path}")).send().await.unwrap().status() == 200
    }

    pub async fn task(&self, document: Value) -> String {
        text(&self.post("/tasks", with(json!({"name": "test"}), document)).await["id"]).to_owned()
    }

    pub async fn started_task(&self, document: Value) -> String {
        let task = self.task(document).await;
        self.post(&format!("/tasks/{task}/start"), Value::Null).await;
        task
    }

    pub async fn submit(&self, task: &str, input: Value) -> String {
        let (status, run) = self.call("POST", &format!("/tasks/{task}/runs"), json!({"input": input})).await;
        assert_eq!(status, 202, "{run}");
        text(&run["id"]).to_owned()
    }

    /// Saves a task and runs it to its end.
    pub async fn run(&self, document: Value) -> Value {
        let (status, run) =
            self.call("POST", &format!("/tasks/{}/runs?wait=60", self.task(document).await), Value::Null).await;
        assert_eq!(status, 200, "{run}");
        run
    }

    pub async fn until(&self, run: &str, status: &str) -> Value {
        let look = async || {
            let run = self.get(&format!("/runs/{run}")).await;
            assert!(run["status"] == status || run["ended_at"].is_null(), "it ended, but not as {status}: {run}");
            Some(run).filter(|run| run["status"] == status)
        };
        eventually(status, look).await
    }

    pub async fn resume(&self, run: &str, action: Option<&str>) -> Value {
        self.post(&format!("/runs/{run}/resume"), json!({"action": action})).await
    }

    /// Oldest first.
    pub async fn slots(&self, task: &str) -> Vec<Value> {
        self.list(&format!("/tasks/{task}/slots")).await.into_iter().rev().collect()
    }

    /// Oldest first.
    pub async fn runs(&self, task: &str) -> Vec<Value> {
        self.list(&format!("/runs?task={task}")).await.into_iter().rev().collect()
    }
}
