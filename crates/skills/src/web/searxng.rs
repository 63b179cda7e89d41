//! Connections of kind `searxng`, and its search API.

use std::sync::Arc;

use lingshu_core::{Field, Problem};
use lingshu_gate::{Call, Connection, Failure, Label};
use lingshu_net::Method;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::connection::{About, Config};
use crate::form::label;
use crate::http::{Client, Draft, HttpConfig, authority_field, response};
use crate::{Finding, Verdict};

const ANSWER_LIMIT: usize = 4 << 20;

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SearxngConfig {
    /// The address of its home page. Its settings.yml must list json under search.formats.
    #[schemars(transform = label("Address", "服务地址").example("https://search.example.com")
        .help("SearXNG 首页的地址。其 settings.yml 的 search.formats 中须包含 json。"))]
    base_url: String,
    /// Only if a login stands before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("User name", "用户名").help("访问它需要登录时才填写。"))]
    username: Option<String>,
    /// For a server whose certificate your organisation issued itself: the issuer's certificate, as PEM text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = authority_field())]
    ca: Option<String>,
}

#[derive(Deserialize)]
pub struct Results {
    pub results: Vec<Value>,
    /// Each is a name and a reason.
    #[serde(default)]
    unresponsive_engines: Vec<Vec<Value>>,
}

impl Config for SearxngConfig {
    const KIND: &str = "searxng";
    const ABOUT: About = About {
        title: Label { en: "Web search", zh: "网页搜索" },
        description: Label {
            en: "A SearXNG server, which searches the web.", zh: "用于搜索网页的 SearXNG 服务。"
        },
        secret: Label { en: "Password", zh: "密码" },
        secret_help: Label { en: "Leave it empty if there is no login.", zh: "无需登录时留空。" },
    };

    fn check(&mut self, secret: &mut Option<String>) -> Result<(), Problem> {
        let mut site = self.site();
        if self.username.is_none() && secret.as_ref().is_some_and(|secret| !secret.is_empty()) {
            return Err(Field::new("config.username").problem("missing", "basic needs a user name", "Add `username`."));
        }
        site.check(secret)?;
        (self.base_url, self.username) = (site.base_url, site.username);
        Ok(())
    }

    async fn test(connection: &Connection, call: &Call) -> Result<Finding, Failure> {
        let client = client(Arc::new(connection.clone()), call)?;
        let found = ask(&client, vec![("q", "test".to_owned())]).await?;
        found.fail_if_unanswered()?;
        Ok(Verdict::Connected.because(format!("a search gave {} results", found.results.len())))
    }
}

impl SearxngConfig {
    fn site(&self) -> HttpConfig {
        HttpConfig::plain(self.base_url.clone(), self.username.clone(), self.ca.clone())
    }
}

pub fn client(connection: Arc<Connection>, call: &Call) -> Result<Client<'_>, Failure> {
    Client::to(call, SearxngConfig::of(&connection)?.site(), connection)
}

pub async fn ask(client: &Client<'_>, query: Vec<(&str, String)>) -> Result<Results, Failure> {
    let mut url = client.address("/search")?;
    url.query_pairs_mut().extend_pairs(query).append_pair("format", "json");
    let mut answer = client.follow(&mut Draft::get(url)).await?;
    match answer.status().as_u16() {
        403 => Err(Failure::permanent(
            "SearXNG answered 403, as it does while its JSON format is off. Add `json` to `search.formats` in its settings.yml",
        )),
        400.. => Err(response::failure(&Method::GET, answer).await),
        _ => serde_json::from_slice(&response::bytes(&mut answer, ANSWER_LIMIT).await?)
            .map_err(|_| Failure::permanent("the answer is not SearXNG's. Check the connection's address")),
    }
}

impl Results {
    /// The engines that gave no answer, with their reasons.
    pub fn trouble(&self) -> Option<String> {
        let words = |engine: &Vec<Value>| Vec::from_iter(engine.iter().filter_map(Value::as_str)).join(": ");
        Some(Vec::from_iter(self.unresponsive_engines.iter().map(words)).join("; ")).filter(|all| !all.is_empty())
    }

    /// SearXNG reports success even if no engine answered, which must not pass for "nothing was found".
    pub fn fail_if_unanswered(&self) -> Result<(), Failure> {
        match self.trouble().filter(|_| self.results.is_empty()) {
            Some(trouble) => Err(Failure::not_applied(format!(
                "there are no results, and some search engines did not answer: {trouble}"
            ))),
            None => Ok(()),
        }
    }
}
