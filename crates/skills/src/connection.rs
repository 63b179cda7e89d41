//! Checks a connection before it is saved.

use lingshu_core::{Field, Problem, Schema, excerpt, suggest};
use lingshu_gate::{Connection, Failure};
use percent_encoding::percent_decode_str;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use url::Url;

use crate::http::HttpConfig;
use crate::llm::ModelConfig;
use crate::sql::SqlConfig;

/// The `config` of one kind of connection.
pub trait Config: DeserializeOwned + Serialize + JsonSchema {
    const KIND: &str;

    /// Checks what a schema cannot, and moves a password out of the address.
    fn check(&mut self, secret: &mut Option<String>) -> Result<(), Problem>;

    fn of(connection: &Connection) -> Result<Self, Failure> {
        Self::deserialize(&connection.config).map_err(|error| {
            Failure::permanent(format!("connection `{}` is not set up right: {error}", connection.name))
        })
    }
}

/// Everything wrong with a connection. A password in its address is moved to `secret`. A missing
/// secret is no problem, since an edit may keep the old one.
pub fn check_connection(kind: &str, config: &mut Value, secret: &mut Option<String>) -> Vec<Problem> {
    match kind {
        HttpConfig::KIND => check::<HttpConfig>(config, secret),
        SqlConfig::KIND => check::<SqlConfig>(config, secret),
        ModelConfig::KIND => check::<ModelConfig>(config, secret),
        _ => {
            let message = format!("`{}` is not a kind of connection", excerpt(kind));
            vec![Field::new("kind").problem(
                "unknown_choice",
                message,
                suggest(kind, [HttpConfig::KIND, SqlConfig::KIND, ModelConfig::KIND]),
            )]
        }
    }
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
