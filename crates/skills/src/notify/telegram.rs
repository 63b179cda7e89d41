//! Connections of kind `telegram`.

use lingshu_core::{Field, Problem};
use lingshu_delivery::chat::Telegram;
use lingshu_gate::{Call, Connection, Failure, Label};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::finding;
use crate::Finding;
use crate::connection::{About, Config, check_token, web_address};
use crate::form::label;
use crate::http::secret_of;

const SERVER: &str = "https://api.telegram.org";

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("x-needs-secret" = true))]
pub struct TelegramConfig {
    /// Where messages go unless a step names recipients: a person's or a group's id, or @channel.
    #[schemars(length(min = 1))]
    #[schemars(transform = label("Chat id", "会话 ID").help("步骤未指定接收人时发往这里：个人或群组的 ID，或 @频道名。")
        .example("-1001234567890"))]
    chat_id: String,
    /// For a Bot API server or relay of your own.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("API server", "API 服务器").help("使用自建的 Bot API 服务器或中转时填写。").example(SERVER)
        .advanced())]
    url: Option<String>,
}

impl Config for TelegramConfig {
    const KIND: &str = "telegram";
    const ABOUT: About = About {
        title: Label { en: "Telegram", zh: "Telegram" },
        description: Label { en: "A Telegram bot.", zh: "Telegram 机器人。" },
        secret: Label { en: "Bot token", zh: "机器人令牌" },
        secret_help: Label {
            en: "As BotFather gave it to you.", zh: "创建机器人时 BotFather 给出的令牌。"
        },
    };

    fn check(&mut self, secret: &mut Option<String>) -> Result<(), Problem> {
        self.chat_id = self.chat_id.trim().to_owned();
        let url = web_address(self.url.as_deref().unwrap_or(SERVER), "config.url", SERVER)?;
        if url.path().contains(':') || url.authority().contains('@') {
            let remedy = "Give only the server here, and the token as the secret.";
            return Err(Field::new("config.url").problem("bad_url", "the address holds a token or a login", remedy));
        }
        check_token(secret)
    }

    async fn test(connection: &Connection, call: &Call) -> Result<Finding, Failure> {
        finding(bot(connection, call)?.check(call).await, "the bot knows that chat; nothing was sent")
    }
}

pub fn bot(connection: &Connection, call: &Call) -> Result<Telegram, Failure> {
    let (config, token) = (TelegramConfig::of(connection)?, secret_of(connection)?);
    // Before the colon is the bot's public id.
    token.rsplit(':').take(1).for_each(|private| call.conceal(private));
    let server = config.url.as_deref().unwrap_or(SERVER).trim().parse().map_err(Failure::permanent)?;
    Ok(Telegram { server, token: token.to_owned(), chat: config.chat_id })
}
