//! A real provider, npm's `oidc-provider`, from the folder that `LINGSHU_TEST_OIDC` names; and a browser to visit it.

use std::collections::HashMap;
use std::process::Stdio;

use reqwest::{Url, header, redirect};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

pub const CLIENT_SECRET: &str = "a secret: 100% +/=";
/// Nothing is sent there: the browser stops when it is told to go.
const REDIRECT_URL: &str = "http://lingshu.test/sub/path/";

pub struct Oidc {
    pub issuer: String,
    pub child: Child,
    http: reqwest::Client,
}

impl Oidc {
    pub async fn start(people: Value) -> Oidc {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/product/support/oidc.mjs");
        let mut command = Command::new("node");
        command.args([script, REDIRECT_URL]).stdout(Stdio::piped()).stderr(Stdio::null()).kill_on_drop(true);
        let mut child = command.spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let issuer = loop {
            let line = lines.next_line().await.unwrap().expect("oidc-provider starts; see .ci/install");
            if let Some(issuer) = line.strip_prefix("issuer ") {
                break issuer.to_owned();
            }
        };
        tokio::spawn(async move { while let Ok(Some(_)) = lines.next_line().await {} });
        lingshu_net::install_tls();
        let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).redirect(redirect::Policy::none());
        let oidc = Oidc { issuer, child, http: http.build().unwrap() };
        oidc.put("people", people).await;
        oidc
    }

    pub async fn put(&self, what: &str, body: Value) {
        self.http.put(format!("{}/{what}", self.issuer)).json(&body).send().await.unwrap().error_for_status().unwrap();
    }

    pub fn source(&self) -> Value {
        let config = json!({"issuer": self.issuer, "client_id": "lingshu", "redirect_url": REDIRECT_URL});
        json!({"config": config, "secret": CLIENT_SECRET})
    }

    /// Logs in as `who`, and gives the parameters with which the provider sends the browser back.
    pub async fn visit(&self, url: &str, who: &str) -> HashMap<String, String> {
        let (mut url, mut cookies) = (Url::parse(url).unwrap(), HashMap::<String, String>::new());
        while !url.as_str().starts_with(REDIRECT_URL) {
            let request = match url.path().starts_with("/interaction/") {
                true => self.http.post(url.clone()).body(format!("who={who}")),
                false => self.http.get(url.clone()),
            };
            let cookie = Vec::from_iter(cookies.iter().map(|(name, value)| format!("{name}={value}"))).join("; ");
            let response = request.header(header::COOKIE, cookie).send().await.unwrap();
            for line in response.headers().get_all(header::SET_COOKIE) {
                let (name, value) = line.to_str().unwrap().split(';').next().unwrap().split_once('=').unwrap();
                cookies.insert(name.to_owned(), value.to_owned());
            }
            let Some(next) = response.headers().get(header::LOCATION) else { panic!("{:?}", response.text().await) };
            url = url.join(next.to_str().unwrap()).unwrap();
        }
        url.query_pairs().into_owned().collect()
    }
}
