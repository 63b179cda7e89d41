//! Connections whose address is itself the right to send, and so is their secret.

use lingshu_core::{Field, Problem};
use lingshu_delivery::chat::{DingTalk, Feishu, Hook, WeCom, Webhook};
use lingshu_delivery::{Delivery, Message};
use lingshu_gate::{Call, Connection, Failure, Label};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{finding, send};
use crate::connection::{About, Config};
use crate::form::label;
use crate::http::{authority_field, check_authorities, secret_of};
use crate::{Finding, Verdict};

const ADDRESS: Label = Label { en: "Webhook address", zh: "Webhook 地址" };
const ADDRESS_HELP: Label = Label {
    en: "Paste it whole, from the robot's settings in the group. It is stored encrypted.",
    zh: "从群机器人的设置中完整复制。地址将加密保存。",
};

/// Tells forms that the secret is an address, and that testing sends a message.
fn hooked(schema: &mut schemars::Schema) {
    schema.ensure_object().entry("properties").or_insert(json!({}));
    schema.insert("x-needs-secret".to_owned(), true.into());
    schema.insert("x-test-sends".to_owned(), true.into());
}

/// Forms ask for it apart, and put it after the address with a space between.
fn signed(schema: &mut schemars::Schema) {
    let label = Label { en: "Signing secret", zh: "签名密钥" };
    let help = Label {
        en: "Leave it empty if the other side checks no signature.",
        zh: "对方未开启签名校验（加签）时留空。",
    };
    schema.insert("x-second-secret".to_owned(), json!({"label": label, "help": help}));
}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = hooked, transform = signed)]
pub struct FeishuConfig {
    /// If the robot demands a keyword, give one here. It is added to every message that lacks it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 100), transform = keyword())]
    keyword: Option<String>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = hooked, transform = signed)]
pub struct DingTalkConfig {
    /// If the robot demands a keyword, give one here. It is added to every message that lacks it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 100), transform = keyword())]
    keyword: Option<String>,
}

fn keyword() -> crate::form::Hints {
    label("Keyword", "自定义关键词").help("机器人设置了关键词时，填写其中一个。不含它的消息会自动补上。")
}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = hooked)]
pub struct WeComConfig {}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = hooked, transform = signed)]
pub struct WebhookConfig {
    /// For a server whose certificate your organisation issued itself: the issuer's certificate, as PEM text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = authority_field())]
    ca: Option<String>,
}

macro_rules! robots {
    ($($config:ident $kind:literal $title:expr, $description:expr;)*) => {$(
        impl Config for $config {
            const KIND: &str = $kind;
            const ABOUT: About = About { title: $title, description: $description, secret: ADDRESS, secret_help: ADDRESS_HELP };

            fn check(&mut self, secret: &mut Option<String>) -> Result<(), Problem> {
                check_hook(secret)
            }

            async fn test(connection: &Connection, call: &Call) -> Result<Finding, Failure> {
                send_test(connection, call).await
            }
        }
    )*};
}

robots! {
    FeishuConfig "feishu"
        Label { en: "Feishu", zh: "飞书" },
        Label { en: "A custom robot in a Feishu or Lark group.", zh: "飞书群里的自定义机器人。" };
    DingTalkConfig "dingtalk"
        Label { en: "DingTalk", zh: "钉钉" },
        Label { en: "A custom robot in a DingTalk group.", zh: "钉钉群里的自定义机器人。" };
    WeComConfig "wecom"
        Label { en: "WeCom", zh: "企业微信" },
        Label { en: "A robot in a WeCom group.", zh: "企业微信群里的机器人（消息推送）。" };
}

impl Config for WebhookConfig {
    const KIND: &str = "webhook";
    const ABOUT: About = About {
        title: Label { en: "Webhook", zh: "Webhook" },
        description: Label {
            en: "Another system, to which messages are posted as JSON.",
            zh: "以 JSON 接收消息的其他系统。",
        },
        secret: ADDRESS,
        secret_help: Label {
            en: "It may hold a token, so it is stored encrypted.",
            zh: "地址中可能含有令牌，因此将加密保存。",
        },
    };

    fn check(&mut self, secret: &mut Option<String>) -> Result<(), Problem> {
        self.ca.as_deref().map_or(Ok(()), check_authorities).and(check_hook(secret))
    }

    async fn test(connection: &Connection, call: &Call) -> Result<Finding, Failure> {
        send_test(connection, call).await
    }
}

fn check_hook(secret: &Option<String>) -> Result<(), Problem> {
    if secret.as_deref().is_some_and(|secret| !secret.is_empty() && Hook::parse(secret).is_none()) {
        let remedy = "Paste the whole address, from https:// on, with no user name or password in it.";
        return Err(Field::new("secret").problem("bad_url", "this is not a webhook address", remedy));
    }
    Ok(())
}

/// Nothing else proves a robot's address and signature.
async fn send_test(connection: &Connection, call: &Call) -> Result<Finding, Failure> {
    let message = Message { text: "灵枢连接测试 / Lingshu connection test".to_owned(), ..Message::default() };
    match send(connection, message, call).await {
        Ok(Delivery::Later(_)) => Ok(Verdict::Failed.because("its rate limit has been reached. Try again later")),
        sent => finding(sent.map(drop), "a test message was sent"),
    }
}

fn hook(connection: &Connection, call: &Call) -> Result<Hook, Failure> {
    let hook = Hook::parse(secret_of(connection)?).ok_or(Failure::permanent("this is not a webhook address"))?;
    hook.conceal(call);
    Ok(hook)
}

pub fn feishu(connection: &Connection, call: &Call) -> Result<Feishu, Failure> {
    Ok(Feishu { hook: hook(connection, call)?, keyword: FeishuConfig::of(connection)?.keyword.unwrap_or_default() })
}

pub fn dingtalk(connection: &Connection, call: &Call) -> Result<DingTalk, Failure> {
    Ok(DingTalk { hook: hook(connection, call)?, keyword: DingTalkConfig::of(connection)?.keyword.unwrap_or_default() })
}

pub fn wecom(connection: &Connection, call: &Call) -> Result<WeCom, Failure> {
    Ok(WeCom { hook: hook(connection, call)? })
}

pub fn webhook(connection: &Connection, call: &Call) -> Result<Webhook, Failure> {
    let outbound = match WebhookConfig::of(connection)?.ca {
        Some(pem) => call.outbound().trusting(&pem)?,
        None => call.outbound().clone(),
    };
    Ok(Webhook { hook: hook(connection, call)?, outbound })
}
