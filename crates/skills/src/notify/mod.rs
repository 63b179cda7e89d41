//! `notify.send`, and the kinds of connection that it sends through.

mod email;
mod robots;
mod telegram;

use std::collections::HashSet;

pub use email::EmailConfig;
use lingshu_core::Effect;
use lingshu_delivery::chat::deliver;
use lingshu_delivery::{Attachment, Delivery, Error, Message};
use lingshu_gate::{Answer, Call, Connection, Failure, Files, Group, Label, Skill, Spec, off_thread};
pub use robots::{DingTalkConfig, FeishuConfig, WeComConfig, WebhookConfig};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
pub use telegram::TelegramConfig;

use crate::connection::Config;
use crate::form::{Widget, label};
use crate::{Finding, Verdict};

pub const CHANNELS: [&str; 6] = [
    EmailConfig::KIND,
    FeishuConfig::KIND,
    DingTalkConfig::KIND,
    WeComConfig::KIND,
    TelegramConfig::KIND,
    WebhookConfig::KIND,
];
const LONGEST_TEXT: usize = 1 << 20;
/// In characters. Every open page keeps fetching the inbox.
const LONGEST_IN_INBOX: usize = 10_000;
const MOST_RECIPIENTS: usize = 100;
const MOST_ATTACHED: usize = 20 << 20;

pub struct Notify;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// A mailbox, a chat robot or a webhook. With none, it goes to your notifications in Lingshu.
    #[schemars(transform = label("Send through", "发送渠道").help("邮箱、群机器人或 Webhook。不选则发到灵枢的通知中心。")
        .connections(&CHANNELS))]
    connection: Option<String>,
    /// An e-mail's subject, or a chat message's first line.
    #[schemars(length(max = 250))]
    #[schemars(transform = label("Title", "标题").help("邮件的主题，或群消息的第一行。"))]
    title: Option<String>,
    /// Sent as plain text. A long one reaches a chat in several parts.
    #[schemars(transform = label("Message", "内容").help("以纯文本发送。内容较长时，群消息会自动分成几条。").widget(Widget::Text))]
    message: Value,
    /// E-mail addresses or Telegram chat ids, in place of the connection's. For a robot, whom to @: mobile
    /// numbers, or open ids in Feishu.
    #[serde(default)]
    #[schemars(transform = label("Recipients", "接收人")
        .help("邮箱地址或 Telegram 会话 ID，不填则用连接中的设置。群机器人填要 @ 的人：手机号，飞书填 open_id。"))]
    to: Vec<String>,
    /// Files in your space, such as reports/today.xlsx. Feishu, DingTalk and notifications in Lingshu take none.
    #[serde(default)]
    #[schemars(length(max = 20))]
    #[schemars(transform = label("Attachments", "附件")
        .help("空间中的文件，如 reports/today.xlsx。飞书、钉钉和通知中心不支持附件。").widget(Widget::File))]
    attachments: Vec<String>,
}

impl Skill for Notify {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "notify.send",
        group: Group::Network,
        title: Label { en: "Send a message", zh: "发送通知" },
        description: Label {
            en: "Sends an e-mail, a message to Feishu, DingTalk, WeCom or Telegram, or a notification here.",
            zh: "发送邮件，发消息到飞书、钉钉、企业微信、Telegram，或发站内通知。",
        },
        effect: Effect::Send,
        outputs: &[["channel", "Kind of channel", "渠道类型"], ["parts", "Number of messages", "消息条数"]],
    };

    fn is_repeatable(&self, args: &Args) -> bool {
        args.connection.is_none()
    }

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let mut message = compose(args.title, args.message, &args.to)?;
        let Some(name) = args.connection else { return notice(message, &args.attachments) };
        let connection = call.connection_among(&name, &CHANNELS).await?;
        if !args.attachments.is_empty() {
            let files = call.files();
            message.attachments = off_thread(move || attach(&files, &args.attachments)).await?;
        }
        // The output holds nothing that the other side said.
        call.leave_output_whole();
        Ok(match send(&connection, message, call).await? {
            Delivery::Done { parts } => Answer::Done(json!({"channel": connection.kind, "parts": parts})),
            Delivery::Later(wait) => Answer::Later(wait),
        })
    }
}

fn compose(title: Option<String>, content: Value, to: &[String]) -> Result<Message, Failure> {
    let title = title.unwrap_or_default().replace(char::is_control, " ").trim().to_owned();
    let text = match content {
        Value::Null => String::new(),
        Value::String(text) => text,
        other => format!("{other:#}"),
    };
    if title.is_empty() && text.trim().is_empty() {
        return Err(Failure::permanent(
            "the message is empty. To send nothing in that case, give the step a condition",
        ));
    }
    if text.len() > LONGEST_TEXT {
        return Err(Failure::permanent("the message is longer than 1 MiB. Send it as a file instead"));
    }
    let (is_addressed, to) = (!to.is_empty(), recipients(to));
    // What was meant for one person must not go to the connection's usual recipients.
    if is_addressed && to.is_empty() {
        return Err(Failure::permanent("the recipients are blank"));
    }
    if to.len() > MOST_RECIPIENTS {
        return Err(Failure::permanent(format!("a message has at most {MOST_RECIPIENTS} recipients")));
    }
    Ok(Message { title, text, to, attachments: Vec::new() })
}

/// People paste several on one line.
fn recipients(lines: &[String]) -> Vec<String> {
    let (names, mut seen) = (lines.iter().flat_map(|line| line.split([',', ';', '，', '；'])), HashSet::new());
    names.map(str::trim).filter(|name| !name.is_empty() && seen.insert(*name)).map(str::to_owned).collect()
}

fn notice(Message { title, text, to, .. }: Message, attachments: &[String]) -> Result<Answer, Failure> {
    if !to.is_empty() || !attachments.is_empty() {
        return Err(Failure::permanent(
            "a notification in Lingshu has no recipients or attachments. Choose a channel, or remove them",
        ));
    }
    if text.chars().count() > LONGEST_IN_INBOX {
        return Err(Failure::permanent(format!(
            "a notification in Lingshu holds at most {LONGEST_IN_INBOX} characters"
        )));
    }
    Ok(Answer::Notice { title, message: text, output: json!({"channel": "inbox", "parts": 1}) })
}

/// Blocks.
fn attach(files: &Files, paths: &[String]) -> Result<Vec<Attachment>, Failure> {
    let (mut attachments, mut bytes_so_far) = (Vec::new(), 0);
    for path in paths {
        let bytes = files.read(path, MOST_ATTACHED)?;
        bytes_so_far += bytes.len();
        if bytes_so_far > MOST_ATTACHED {
            return Err(Failure::permanent(format!("attachments are at most {} MiB together", MOST_ATTACHED >> 20)));
        }
        attachments.push(Attachment { name: path.rsplit('/').next().unwrap_or(path).to_owned(), bytes });
    }
    Ok(attachments)
}

async fn send(connection: &Connection, message: Message, call: &Call) -> Result<Delivery, Error> {
    match &*connection.kind {
        EmailConfig::KIND => email::send(connection, message, call).await,
        FeishuConfig::KIND => deliver(&robots::feishu(connection, call)?, &message, call).await,
        DingTalkConfig::KIND => deliver(&robots::dingtalk(connection, call)?, &message, call).await,
        WeComConfig::KIND => deliver(&robots::wecom(connection, call)?, &message, call).await,
        TelegramConfig::KIND => deliver(&telegram::bot(connection, call)?, &message, call).await,
        _ => deliver(&robots::webhook(connection, call)?, &message, call).await,
    }
}

/// Why a connection could never carry a message. For an alert, that would show only when it is needed.
pub fn channel_fault(kind: &str, config: &Value, has_recipients: bool) -> Option<&'static str> {
    if !CHANNELS.contains(&kind) {
        return Some("this connection cannot send messages");
    }
    (kind == EmailConfig::KIND && !has_recipients && config["to"].is_null()).then_some("this e-mail has no recipients")
}

fn finding(tried: Result<(), Error>, success: &str) -> Result<Finding, Failure> {
    match tried {
        Ok(()) => Ok(Verdict::Connected.because(success)),
        Err(Error::Credentials(message)) => Ok(Verdict::BadCredentials.because(message)),
        Err(Error::Failed(failure)) => Err(failure),
    }
}
