//! Connections of kind `agent`: another program's agent, behind a JSON API.

use std::sync::Arc;

use lingshu_core::{Field, Problem};
use lingshu_gate::{Call, Connection, Failure, Label};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::Exchange;
use crate::connection::{About, Config, web_address};
use crate::form::{Widget, label};
use crate::http::{self, Client, HttpConfig, authority_field};
use crate::{Finding, Verdict};

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("x-test-sends" = true))]
pub struct OutsideConfig {
    /// The whole address, which takes a POST of JSON.
    #[schemars(transform = label("Address", "接口地址").help("完整地址，以 POST 方式接收 JSON。")
        .example("https://agents.example.com/v1/chat/completions"))]
    url: String,
    /// An OpenAI-compatible one is also sent a conversation's earlier turns.
    #[serde(default)]
    #[schemars(transform = label("Protocol", "协议").help("OpenAI 兼容的接口还会收到对话中之前的内容。")
        .choices(&[["json", "Plain JSON", "普通 JSON"], ["openai", "OpenAI-compatible chat", "OpenAI 兼容的对话接口"]]))]
    protocol: Protocol,
    /// How the key is sent.
    #[serde(default)]
    #[schemars(transform = label("Authentication", "认证方式").choices(&[
        ["none", "None", "无需认证"],
        ["bearer", "Token (Bearer)", "令牌（Bearer）"],
        ["header", "Key in a header", "请求头中的密钥"],
    ]))]
    auth: Auth,
    /// The header that carries the key.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("Header name", "请求头名称").help("用来携带密钥的请求头。").example("X-API-Key")
        .when("auth", "header"))]
    header: Option<String>,
    /// Each request is this, with the message put in.
    #[schemars(transform = label("Example request", "请求示例").help("每次请求都以它为准，只替换其中的消息。")
        .widget(Widget::Json))]
    example: Map<String, Value>,
    /// Where the example holds the message.
    #[serde(default)]
    #[schemars(transform = label("Message field", "消息字段").help("请求示例中存放消息的位置。").example("input.text")
        .when("protocol", "json"))]
    message: String,
    /// Where the reply holds the answer. The whole reply, if this is left out.
    #[serde(default)]
    #[schemars(transform = label("Answer field", "回答字段").help("响应中存放回答的位置。不填则取整个响应。")
        .example("data.answer").when("protocol", "json"))]
    answer: String,
    /// For a server whose certificate your organisation issued itself: the issuer's certificate, as PEM text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = authority_field())]
    ca: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Protocol {
    #[default]
    Json,
    Openai,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Auth {
    #[default]
    None,
    Bearer,
    Header,
}

impl Config for OutsideConfig {
    const KIND: &str = "agent";
    const ABOUT: About = About {
        title: Label { en: "Outside agent", zh: "外部智能体" },
        description: Label {
            en: "Another program's agent, behind a JSON API.",
            zh: "由其他系统通过 JSON 接口提供的智能体。",
        },
        secret: Label { en: "API key", zh: "API 密钥" },
        secret_help: Label { en: "Your own, from its provider.", zh: "由提供方发给你本人的密钥。" },
    };

    fn check(&mut self, secret: &mut Option<String>) -> Result<(), Problem> {
        let url = web_address(&self.url, "config.url", "https://agents.example.com/ask")?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(Field::new("config.url").problem(
                "conflict",
                "the address holds a login",
                "Take the login out.",
            ));
        }
        self.url = url.into();
        if self.protocol == Protocol::Openai {
            (self.message, self.answer) = ("messages.0.content".to_owned(), "choices.0.message.content".to_owned());
        } else if self.request(&[], "").is_none() {
            let (message, remedy) =
                ("the example has no text there", "Name a field of it, such as `query` or `input.text`.");
            return Err(Field::new("config.message").problem("unknown_field", message, remedy));
        }
        self.site().check(secret)
    }

    async fn test(connection: &Connection, call: &Call) -> Result<Finding, Failure> {
        ask(Arc::new(connection.clone()), &[], "Hello", call).await?;
        Ok(Verdict::Connected.because("the agent has answered"))
    }
}

impl OutsideConfig {
    fn site(&self) -> HttpConfig {
        let site = json!({"base_url": self.url, "auth": self.auth, "header": self.header, "ca": self.ca});
        serde_json::from_value(site).expect("each of these is a way to log in over HTTP")
    }

    fn request(&self, history: &[Exchange], message: &str) -> Option<Value> {
        let mut body = Value::Object(self.example.clone());
        match self.protocol {
            Protocol::Json => *body.pointer_mut(&pointer(&self.message)).filter(|it| it.is_string())? = message.into(),
            Protocol::Openai => {
                let earlier = history.iter().flat_map(|said| [("user", &*said.message), ("assistant", &*said.answer)]);
                let said = earlier.chain([("user", message)]);
                body["messages"] = said.map(|(role, content)| json!({"role": role, "content": content})).collect();
                body["stream"] = false.into();
            }
        }
        Some(body)
    }
}

fn pointer(path: &str) -> String {
    let parts = path.split(['.', '[', ']']).filter(|part| !part.is_empty());
    parts.flat_map(|part| ["/".to_owned(), part.replace('~', "~0").replace('/', "~1")]).collect()
}

pub async fn ask(
    connection: Arc<Connection>,
    history: &[Exchange],
    message: &str,
    call: &Call,
) -> Result<String, Failure> {
    let config = OutsideConfig::of(&connection)?;
    let post = http::Args {
        method: Some(http::Method::Post),
        body: config.request(history, message),
        ..http::Args::default()
    };
    let reply = http::perform(post, &Client::to(call, config.site(), connection)?).await?;
    let answer = match reply["body"].pointer(&pointer(&config.answer)) {
        Some(Value::String(text)) => text.clone(),
        None | Some(Value::Null) => String::new(),
        Some(other) => other.to_string(),
    };
    if answer.trim().is_empty() {
        let mut said = reply["body"].to_string();
        call.redact_message(&mut said);
        let said = lingshu_core::excerpt(&said);
        return Err(Failure::permanent(format!(
            "the outside agent's reply has no answer at `{}`: {said}",
            config.answer
        )));
    }
    Ok(answer)
}
