//! The API, as the command line uses it.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use eventsource_stream::Eventsource;
use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use lingshu_core::Problem;
use reqwest::{Method, RequestBuilder, Response};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::options::{platform_folders, variable};

const DEFAULT_SERVER: &str = "http://127.0.0.1:8520";

/// What `lingshu login` keeps.
#[derive(Serialize, Deserialize)]
pub struct Saved {
    pub server: String,
    pub token: String,
}

impl Saved {
    pub fn path() -> Result<PathBuf> {
        Ok(platform_folders()?.config_dir().join("login.json"))
    }

    fn read() -> Option<Saved> {
        serde_json::from_slice(&std::fs::read(Saved::path().ok()?).ok()?).ok()
    }

    pub fn write(&self) -> Result<()> {
        let folder = Saved::path()?.with_file_name("");
        std::fs::create_dir_all(&folder)?;
        // A temporary file is readable by its owner alone.
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&serde_json::to_vec(self)?)?;
        file.persist(Saved::path()?)?;
        Ok(())
    }
}

/// The server's problem document.
#[derive(Debug, Deserialize)]
pub struct Refusal {
    pub code: String,
    pub detail: String,
    pub problems: Vec<Problem>,
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self.code.as_str(), self.problems.as_slice()) {
            ("unauthenticated", _) => {
                write!(f, "not logged in; run `lingshu login`, or set LINGSHU_TOKEN to an API key")
            }
            (_, []) => write!(f, "{}", self.detail),
            (_, problems) => write!(f, "{}", Vec::from_iter(problems.iter().map(ToString::to_string)).join("\n")),
        }
    }
}

impl std::error::Error for Refusal {}

pub struct Client {
    pub server: String,
    /// A team's id.
    pub space: Option<String>,
    token: Option<String>,
    http: reqwest::Client,
}

impl Client {
    pub fn new(server: Option<String>) -> Result<Client> {
        let saved = Saved::read();
        let server = server.or(saved.as_ref().map(|saved| saved.server.clone())).unwrap_or(DEFAULT_SERVER.to_owned());
        let server = server.trim_end_matches('/').to_owned();
        // A saved token goes only to the server that gave it.
        let token = variable("LINGSHU_TOKEN").or(saved.filter(|saved| saved.server == server).map(|saved| saved.token));
        let mut http = reqwest::Client::builder().no_proxy().connect_timeout(std::time::Duration::from_secs(10));
        if !server.starts_with("https:") {
            // Loading the system's roots takes longer than the request.
            http = http.tls_certs_only([]);
        }
        Ok(Client { server, space: None, token, http: http.build()? })
    }

    fn request(&self, method: Method, path: &str) -> RequestBuilder {
        let request =
            self.http.request(method, format!("{}/api/v1{path}", self.server)).query(&[("space", &self.space)]);
        self.token.iter().fold(request, RequestBuilder::bearer_auth)
    }

    async fn send(&self, request: RequestBuilder) -> Result<Response> {
        let response = request.send().await.with_context(|| format!("no Lingshu server answers at {}", self.server))?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        Err(response.json::<Refusal>().await.with_context(|| format!("{} answered {status}", self.server))?.into())
    }

    /// Null for an answer without a body.
    pub async fn call(&self, method: Method, path: &str, body: Option<&Value>) -> Result<Value> {
        let request = body.into_iter().fold(self.request(method, path), RequestBuilder::json);
        let bytes = self.send(request).await?.bytes().await?;
        Ok(if bytes.is_empty() { Value::Null } else { serde_json::from_slice(&bytes)? })
    }

    pub async fn get(&self, path: &str) -> Result<Value> {
        self.call(Method::GET, path, None).await
    }

    pub async fn post(&self, path: &str, body: &Value) -> Result<Value> {
        self.call(Method::POST, path, Some(body)).await
    }

    /// For a file, on its way there or back.
    pub async fn bytes(
        &self,
        method: Method,
        path: &str,
        query: &[(&str, Option<String>)],
        body: Vec<u8>,
    ) -> Result<Vec<u8>> {
        Ok(self.send(self.request(method, path).query(query).body(body)).await?.bytes().await?.into())
    }

    pub async fn upload(&self, path: &str, form: reqwest::multipart::Form) -> Result<Value> {
        Ok(self.send(self.request(Method::POST, path).multipart(form)).await?.json().await?)
    }

    /// Up to `most` items, from as many pages as that takes.
    pub async fn list(&self, path: &str, filter: &[(&str, Option<&str>)], most: usize) -> Result<Vec<Value>> {
        #[derive(Deserialize)]
        struct Page {
            items: Vec<Value>,
            next: Option<String>,
        }
        let (mut items, mut cursor) = (Vec::new(), Some(String::new()));
        while let Some(from) = cursor.take().filter(|_| items.len() < most) {
            let paging = [("cursor", from), ("limit", (most - items.len()).min(500).to_string())];
            let page: Page =
                self.send(self.request(Method::GET, path).query(filter).query(&paging)).await?.json().await?;
            items.extend(page.items);
            cursor = page.next;
        }
        Ok(items)
    }

    /// Each by its name, until the run has ended.
    pub async fn events(&self, run: &str, after: i64) -> Result<BoxStream<'static, Result<(String, Value)>>> {
        let response = self.send(self.request(Method::GET, &format!("/runs/{run}/events?after={after}"))).await?;
        let gone = format!("the server went away; `lingshu logs --follow {run}` follows the run again");
        let events = response.bytes_stream().eventsource().map(move |event| -> Result<(String, Value)> {
            let Ok(event) = event else { bail!("{gone}") };
            Ok((event.event, serde_json::from_str(&event.data)?))
        });
        Ok(events.boxed())
    }

    /// Hands over each of the run's events until it has ended.
    pub async fn follow(&self, run: &str, after: i64, mut show: impl FnMut(&str, &Value) -> Result<()>) -> Result<()> {
        let mut events = self.events(run, after).await?;
        while let Some((name, data)) = events.next().await.transpose()? {
            show(&name, &data)?;
        }
        Ok(())
    }
}
