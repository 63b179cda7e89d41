//! Connections of kind `mqtt`, and the trigger for a message.

use std::time::Duration;

use async_trait::async_trait;
use base64::prelude::{BASE64_STANDARD, Engine};
use lingshu_core::{Field, Id, Problem};
use lingshu_gate::{Call, Connection, Failure, Label, Post, Source};
use lingshu_storage::mqtt::{Broker, Client, Message, REFUSED_LOGIN, valid_filter};
use lingshu_task::MqttTrigger;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

use crate::connection::{About, Config, move_password, unescape};
use crate::form::label;
use crate::http::{authority_field, check_authorities};
use crate::{Finding, Verdict, protect_numbers};

/// In one commit.
const MOST_AT_ONCE: usize = 100;
/// How soon a silent subscription notices that its connection was edited, or its user disabled.
const RECHECK: Duration = Duration::from_secs(2);

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MqttConfig {
    /// It begins with mqtt://, or with mqtts:// for TLS.
    #[schemars(transform = label("Address", "服务地址").help("以 mqtt:// 开头；使用 TLS 加密时以 mqtts:// 开头。")
        .example("mqtt://192.168.1.30:1883"))]
    url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("User name", "用户名"))]
    username: Option<String>,
    /// For a server whose certificate your organisation issued itself: the issuer's certificate, as PEM text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = authority_field())]
    ca: Option<String>,
}

impl Config for MqttConfig {
    const KIND: &str = "mqtt";
    const ABOUT: About = About {
        title: Label { en: "MQTT broker", zh: "MQTT 消息服务器" },
        description: Label {
            en: "Messages from devices and systems, which can start tasks.",
            zh: "接收设备和系统发来的消息，用于触发任务。",
        },
        secret: Label { en: "Password", zh: "密码" },
        secret_help: Label { en: "Leave it empty if the broker needs no login.", zh: "无需登录时留空。" },
    };

    fn check(&mut self, secret: &mut Option<String>) -> Result<(), Problem> {
        let url =
            Url::parse(self.url.trim()).ok().filter(|url| matches!(url.scheme(), "mqtt" | "mqtts") && url.has_host());
        let (message, remedy) = ("this is not an mqtt or mqtts address", "Write it like mqtt://192.168.1.30:1883.");
        let mut url = url.ok_or_else(|| Field::new("config.url").problem("bad_url", message, remedy))?;
        move_password(&mut url, secret)?;
        self.username =
            [Some(unescape(url.username())), self.username.take()].into_iter().flatten().find(|it| !it.is_empty());
        let _ = url.set_username("");
        self.url = url.into();
        if self.username.is_none() && secret.as_ref().is_some_and(|secret| !secret.is_empty()) {
            return Err(Field::new("config.username").problem(
                "missing",
                "a password needs a user name",
                "Add `username`.",
            ));
        }
        self.ca.as_deref().map_or(Ok(()), check_authorities)
    }

    async fn test(connection: &Connection, call: &Call) -> Result<Finding, Failure> {
        match connect(connection, call, Id::generate(), true).await {
            Ok(mut client) => client.close().await,
            Err(failure) if failure.message == REFUSED_LOGIN => {
                return Ok(Verdict::BadCredentials.because(REFUSED_LOGIN));
            }
            Err(failure) => return Err(failure),
        }
        Ok(Verdict::Connected.because("the broker accepted the connection"))
    }
}

/// The client's name has the 23 characters that every broker must accept.
async fn connect(connection: &Connection, call: &Call, session: Id, clean: bool) -> Result<Client, Failure> {
    let config = MqttConfig::of(connection)?;
    let url = Url::parse(&config.url).map_err(Failure::permanent)?;
    let tls = url.scheme() == "mqtts";
    let broker = Broker {
        host: url.host_str().unwrap_or_default(),
        port: url.port().unwrap_or(if tls { 8883 } else { 1883 }),
        tls,
        authority: config.ca.as_deref(),
        login: config.username.as_deref().map(|name| (name, connection.secret.as_deref().unwrap_or_default())),
    };
    broker.connect(call.outbound(), &format!("lingshu{session}"), clean).await
}

pub struct Messages;

#[async_trait]
impl Source for Messages {
    fn check(&self, settings: &Value, field: &Field) -> Option<Problem> {
        let trigger = MqttTrigger::deserialize(settings).ok()?;
        if trigger.connection.is_empty() {
            return Some(field.key("connection").problem("missing", "the trigger names no broker", "Choose one."));
        }
        let remedy = "Write it like plant/+/alarm or plant/#.";
        (!valid_filter(&trigger.topic)).then(|| field.key("topic").problem("bad_topic", "this is not a topic", remedy))
    }

    async fn watch(&self, settings: &Value, post: &dyn Post) -> Result<(), Failure> {
        let trigger = MqttTrigger::deserialize(settings).map_err(Failure::permanent)?;
        loop {
            let call = post.call().await?;
            let connection = call.connection(&trigger.connection, MqttConfig::KIND).await?;
            let mut client = connect(&connection, &call, post.id(), false).await?;
            client.subscribe(&trigger.topic).await?;
            loop {
                let heard = client.listen(MOST_AT_ONCE, RECHECK).await?;
                // The flag is set only on old news, which the broker repeats at each subscription.
                let events = Vec::from_iter(heard.messages.iter().filter(|message| !message.retain).map(event));
                post.record(events, Vec::new()).await?;
                client.acknowledge(&heard.messages).await?;
                if heard.is_subscribed {
                    post.is_working().await;
                }
                let current = post.call().await?.connection(&trigger.connection, MqttConfig::KIND).await?;
                if (current.id, current.revision) != (connection.id, connection.revision) {
                    break client.close().await;
                }
            }
        }
    }

    /// A clean session makes the broker forget this one, so that it stops keeping messages for it.
    async fn leave(&self, settings: &Value, post: &dyn Post) {
        if let (Ok(trigger), Ok(call)) = (MqttTrigger::deserialize(settings), post.call().await)
            && let Ok(connection) = call.connection(&trigger.connection, MqttConfig::KIND).await
            && let Ok(mut client) = connect(&connection, &call, post.id(), true).await
        {
            client.close().await;
        }
    }
}

fn event(message: &Message) -> Value {
    let Ok(text) = str::from_utf8(&message.payload) else {
        return json!({"topic": message.topic, "payload": BASE64_STANDARD.encode(&message.payload), "encoding": "base64"});
    };
    let payload = serde_json::from_str(&protect_numbers(text)).unwrap_or_else(|_| Value::from(text));
    json!({"topic": message.topic, "payload": payload})
}
