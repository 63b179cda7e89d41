//! Connections of kind `email`.

use lingshu_core::{Field, Problem, excerpt};
use lingshu_delivery::mail::{self, Server, mailbox};
use lingshu_delivery::{Delivery, Error, Message};
use lingshu_gate::{Call, Connection, Failure, Label};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{finding, recipients};
use crate::Finding;
use crate::connection::{About, Config};
use crate::form::label;
use crate::http::{authority_field, check_authorities};

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EmailConfig {
    /// The SMTP server's name or address.
    #[schemars(transform = label("SMTP server", "SMTP 服务器").example("smtp.example.com"))]
    host: String,
    /// How the way to the server is protected.
    #[serde(default)]
    #[schemars(transform = label("Encryption", "加密方式").choices(&[
        ["tls", "SSL/TLS (port 465)", "SSL/TLS（端口 465）"],
        ["starttls", "STARTTLS (port 587)", "STARTTLS（端口 587）"],
        ["none", "None: mail and password can be read on the way (port 25)", "不加密：邮件和密码以明文传输（端口 25）"],
    ]))]
    security: Security,
    /// An address, or a name with one: Lingshu <lingshu@example.com>.
    #[schemars(transform = label("Sender", "发件人").example("lingshu@example.com"))]
    from: String,
    /// They get the mail when a step or an alert names nobody.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 100))]
    #[schemars(transform = label("Usual recipients", "默认收件人").help("步骤或告警没有指定接收人时，发给他们。"))]
    to: Vec<String>,
    /// If it is not the usual one for that encryption.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1), transform = label("Port", "端口").help("与加密方式的常用端口不同时填写。").advanced())]
    port: Option<u16>,
    /// If it is not the sender's address.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("User name", "用户名").help("与发件人地址不同时填写。").advanced())]
    username: Option<String>,
    /// For a server whose certificate your organisation issued itself: the issuer's certificate, as PEM text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = authority_field())]
    ca: Option<String>,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Security {
    #[default]
    Tls,
    StartTls,
    None,
}

impl Config for EmailConfig {
    const KIND: &str = "email";
    const ABOUT: About = About {
        title: Label { en: "E-mail", zh: "邮件" },
        description: Label { en: "A mailbox that sends through SMTP.", zh: "通过 SMTP 发信的邮箱。" },
        secret: Label { en: "Password or authorisation code", zh: "密码或授权码" },
        secret_help: Label {
            en: "Leave it empty if the server needs no login.",
            zh: "QQ、网易等邮箱请填授权码。服务器无需登录时留空。",
        },
    };

    fn check(&mut self, _: &mut Option<String>) -> Result<(), Problem> {
        self.host = self.host.trim().to_owned();
        if url::Host::parse(&self.host).is_err() {
            let remedy = "Write it like smtp.example.com. The port has a field of its own.";
            return Err(Field::new("config.host").problem("bad_host", "this is not a server's name", remedy));
        }
        self.to = recipients(&self.to);
        for (field, text) in self.to.iter().map(|to| ("config.to", to)).chain([("config.from", &self.from)]) {
            if mailbox(text).is_none() {
                let message = format!("`{}` is not an e-mail address", excerpt(text));
                return Err(Field::new(field).problem("bad_address", message, "Write it like name@example.com."));
            }
        }
        self.ca.as_deref().map_or(Ok(()), check_authorities)
    }

    async fn test(connection: &Connection, call: &Call) -> Result<Finding, Failure> {
        let server = EmailConfig::of(connection)?.server(connection)?;
        let success = match server.login {
            Some(_) => "the mail server accepted the login; nothing was sent",
            None => "the mail server answered; no login was tried, and nothing was sent",
        };
        finding(server.check(call).await, success)
    }
}

impl EmailConfig {
    fn server(self, connection: &Connection) -> Result<Server, Failure> {
        let (security, usual_port) = match self.security {
            Security::Tls => (mail::Security::Tls, 465),
            Security::StartTls => (mail::Security::StartTls, 587),
            Security::None => (mail::Security::None, 25),
        };
        let from = mailbox(&self.from);
        let from = from.ok_or_else(|| Failure::permanent(format!("`{}` is not an e-mail address", self.from)))?;
        let user = self.username.unwrap_or_else(|| from.email.to_string());
        let login = connection.secret.clone().map(|password| (user, password));
        Ok(Server { host: self.host, port: self.port.unwrap_or(usual_port), security, login, authority: self.ca, from })
    }
}

pub async fn send(connection: &Connection, mut message: Message, call: &Call) -> Result<Delivery, Error> {
    let config = EmailConfig::of(connection)?;
    if message.to.is_empty() {
        message.to.clone_from(&config.to);
    }
    config.server(connection)?.deliver(message, call).await
}
