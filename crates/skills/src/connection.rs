//! The kinds of connection, and how one is checked before it is saved.

use std::time::Duration;

use futures_util::future::BoxFuture;
use lingshu_core::{Field, Problem, Schema, excerpt, suggest};
use lingshu_gate::{Call, Connection, Failure, Label};
use percent_encoding::percent_decode_str;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use url::Url;

use crate::file::{FolderConfig, S3Config};
use crate::http::HttpConfig;
use crate::llm::ModelConfig;
use crate::mcp::McpConfig;
use crate::mqtt::MqttConfig;
use crate::notify::{DingTalkConfig, EmailConfig, FeishuConfig, TelegramConfig, WeComConfig, WebhookConfig};
use crate::outside::OutsideConfig;
use crate::sql::SqlConfig;
use crate::ssh::SshConfig;
use crate::variable::VariableConfig;
use crate::web::SearxngConfig;
use crate::{Finding, Verdict};

const TEST_LIMIT: Duration = Duration::from_secs(20);

/// The `config` of one kind of connection.
pub trait Config: DeserializeOwned + Serialize + JsonSchema + 'static {
    const KIND: &str;
    const ABOUT: About;
    /// Only an admin can make or change one.
    const IS_GRANTED: bool = false;

    /// Checks what a schema cannot, and moves a password out of the address.
    fn check(&mut self, secret: &mut Option<String>) -> Result<(), Problem>;

    /// Uses the connection for real, in a way that changes nothing, unless its schema has `x-test-sends`.
    fn test(connection: &Connection, call: &Call) -> impl Future<Output = Result<Finding, Failure>> + Send;

    fn of(connection: &Connection) -> Result<Self, Failure> {
        Self::deserialize(&connection.config).map_err(|error| {
            Failure::permanent(format!("connection `{}` is not set up right: {error}", connection.name))
        })
    }
}

/// How a kind of connection is put to people.
pub struct About {
    pub title: Label,
    pub description: Label,
    pub secret: Label,
    pub secret_help: Label,
}

pub struct ConnectionKind {
    pub name: &'static str,
    pub about: About,
    pub is_granted: bool,
    /// Of its `config`.
    pub schema: fn() -> Schema,
    check: fn(&mut Value, &mut Option<String>) -> Vec<Problem>,
    test: for<'a> fn(&'a Connection, &'a Call) -> BoxFuture<'a, Result<Finding, Failure>>,
}

pub static CONNECTION_KINDS: [ConnectionKind; 17] = [
    kind::<SqlConfig>(),
    kind::<HttpConfig>(),
    kind::<ModelConfig>(),
    kind::<OutsideConfig>(),
    kind::<McpConfig>(),
    kind::<SshConfig>(),
    kind::<FolderConfig>(),
    kind::<S3Config>(),
    kind::<MqttConfig>(),
    kind::<SearxngConfig>(),
    kind::<VariableConfig>(),
    kind::<EmailConfig>(),
    kind::<FeishuConfig>(),
    kind::<DingTalkConfig>(),
    kind::<WeComConfig>(),
    kind::<TelegramConfig>(),
    kind::<WebhookConfig>(),
];

const fn kind<C: Config>() -> ConnectionKind {
    ConnectionKind {
        name: C::KIND,
        about: C::ABOUT,
        is_granted: C::IS_GRANTED,
        schema: Schema::of::<C>,
        check: check::<C>,
        test: |connection, call| Box::pin(C::test(connection, call)),
    }
}

fn kind_named(name: &str) -> Result<&'static ConnectionKind, Problem> {
    CONNECTION_KINDS.iter().find(|kind| kind.name == name).ok_or_else(|| {
        let message = format!("`{}` is not a kind of connection", excerpt(name));
        let remedy = suggest(name, CONNECTION_KINDS.iter().map(|kind| kind.name));
        Field::new("kind").problem("unknown_choice", message, remedy)
    })
}

/// Everything wrong with a connection. A password in its address is moved to `secret`. A missing
/// secret is no problem, since an edit may keep the old one.
pub fn check_connection(kind: &str, config: &mut Value, secret: &mut Option<String>) -> Vec<Problem> {
    kind_named(kind).map_or_else(|unknown| vec![unknown], |kind| (kind.check)(config, secret))
}

pub async fn test_connection(connection: &Connection, call: &Call) -> Finding {
    let kind = match kind_named(&connection.kind) {
        Ok(kind) => kind,
        Err(unknown) => return Verdict::Failed.because(unknown),
    };
    connection.secret.iter().for_each(|secret| call.conceal(secret));
    let mut finding = match tokio::time::timeout(TEST_LIMIT, (kind.test)(connection, call)).await {
        Ok(tested) => tested.unwrap_or_else(Finding::from),
        Err(_) => Verdict::TimedOut.because(format!("there was no answer within {} s", TEST_LIMIT.as_secs())),
    };
    call.redact_message(&mut finding.message);
    finding
}

fn check<C: Config>(config: &mut Value, secret: &mut Option<String>) -> Vec<Problem> {
    let field = Field::new("config");
    let problems = Schema::of::<C>().problems(config, &field);
    if !problems.is_empty() {
        return problems;
    }
    let unreadable = |error: serde_json::Error| field.problem("wrong_type", error.to_string(), "Correct the value.");
    let checked = C::deserialize(&*config).map_err(unreadable).and_then(|mut typed| {
        typed.check(secret)?;
        *config = serde_json::to_value(typed).map_err(unreadable)?;
        Ok(())
    });
    checked.err().into_iter().collect()
}

/// The address is not quoted in the problem, since it may hold a password.
pub fn web_address(text: &str, field: &str, example: &str) -> Result<Url, Problem> {
    Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https")).ok_or_else(|| {
        Field::new(field).problem(
            "bad_url",
            "this is not an http or https address",
            format!("Write it like {example}."),
        )
    })
}

pub fn move_password(url: &mut Url, secret: &mut Option<String>) -> Result<(), Problem> {
    if let Some(password) = url.password() {
        keep_password(unescape(password), secret)?;
        let _ = url.set_password(None);
    }
    Ok(())
}

pub fn keep_password(password: String, secret: &mut Option<String>) -> Result<(), Problem> {
    if secret.as_ref().is_some_and(|secret| !secret.is_empty() && *secret != password) {
        let message = "the address holds a password that differs from the secret";
        return Err(Field::new("secret").problem("conflict", message, "Give only one of them."));
    }
    *secret = Some(password);
    Ok(())
}

/// For a secret that is sent in a header. A pasted one often ends in a space or a line break.
pub fn check_token(secret: &mut Option<String>) -> Result<(), Problem> {
    *secret = secret.as_deref().map(|token| token.trim().to_owned());
    if secret.as_ref().is_some_and(|token| token.contains(char::is_control)) {
        return Err(Field::new("secret").problem(
            "bad_secret",
            "the secret holds a line break",
            "Paste it as one line.",
        ));
    }
    Ok(())
}

pub fn unescape(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}
