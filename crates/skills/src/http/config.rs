//! Connections of kind `http`.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use lingshu_core::{Field, Problem};
use lingshu_gate::{Call, Connection, Failure, Label};
use lingshu_net::header::{AUTHORIZATION, HeaderName, HeaderValue};
use lingshu_net::{Method, Outbound, Request, read_authorities};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::oauth;
use crate::connection::{About, Config, check_token, move_password, unescape, web_address};
use crate::form::{Hints, Widget, label};
use crate::{Finding, Verdict};

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HttpConfig {
    /// The address that steps add their paths to. The secret is sent to this server alone.
    #[schemars(transform = label("Base address", "基础地址")
        .help("步骤中的路径会接在它后面。凭据只会发往这台服务器。").example("https://erp.example.com/api"))]
    pub base_url: String,
    /// How the secret is sent.
    #[serde(default)]
    #[schemars(transform = label("Authentication", "认证方式")
        .choices(&[
        ["none", "None", "无需认证"],
        ["bearer", "Token (Bearer)", "令牌（Bearer）"],
        ["basic", "User name and password (Basic)", "用户名和密码（Basic）"],
        ["header", "Key in a header", "请求头中的密钥"],
        ["oauth2", "OAuth2 client credentials", "OAuth2 客户端凭据"],
    ]))]
    pub(super) auth: Auth,
    /// The user name, for basic.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("User name", "用户名").when("auth", "basic"))]
    pub username: Option<String>,
    /// The header that carries the key.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("Header name", "请求头名称").help("用来携带密钥的请求头。").example("X-API-Key")
        .when("auth", "header"))]
    header: Option<String>,
    /// Where tokens are asked for. The client secret is sent there alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("Token address", "令牌地址").help("用来申请令牌的地址。客户端密钥只会发往这里。")
        .example("https://login.example.com/oauth/token").when("auth", "oauth2"))]
    pub(super) token_url: Option<String>,
    /// The client's id, for oauth2.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("Client id", "客户端 ID").when("auth", "oauth2"))]
    pub(super) client_id: Option<String>,
    /// The rights to ask for, separated by spaces, if the service wants them named.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("Scope", "权限范围").help("服务要求时才填写，多项用空格分隔。").when("auth", "oauth2"))]
    pub(super) scope: Option<String>,
    /// In a header unless chosen. Some services want them in the form.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("Send the id and secret", "ID 和密钥的发送方式").help("默认放在请求头中，有些服务要求放在表单中。")
        .choices(&[["header", "In a header (Basic)", "放在请求头中（Basic）"], ["form", "In the form", "放在表单中"]])
        .when("auth", "oauth2").advanced())]
    pub(super) client_auth: Option<ClientAuth>,
    /// For a server whose certificate your organisation issued itself: the issuer's certificate, as PEM text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = authority_field())]
    pub ca: Option<String>,
}

pub fn authority_field() -> Hints {
    let help = "服务器的证书由本单位自行签发时，粘贴签发机构的证书（PEM 文本）。";
    label("Private CA certificate", "私有 CA 证书")
        .help(help)
        .widget(Widget::Text)
        .example("-----BEGIN CERTIFICATE-----")
        .advanced()
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum ClientAuth {
    Header,
    Form,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Auth {
    #[default]
    None,
    Bearer,
    Basic,
    Header,
    OAuth2,
}

impl Config for HttpConfig {
    const KIND: &str = "http";
    const ABOUT: About = About {
        title: Label { en: "Web API", zh: "HTTP 接口" },
        description: Label {
            en: "A business system or service that is called over HTTP.",
            zh: "通过 HTTP 访问的业务系统或服务。",
        },
        secret: Label { en: "Token or password", zh: "令牌或密码" },
        secret_help: Label {
            en: "For OAuth2, the client secret. Leave it empty if the service needs no authentication.",
            zh: "使用 OAuth2 时填写客户端密钥。服务无需认证时留空。",
        },
    };

    fn check(&mut self, secret: &mut Option<String>) -> Result<(), Problem> {
        let mut url = web_address(&self.base_url, "config.base_url", "https://erp.example.com/api")?;
        if !url.username().is_empty() || url.password().is_some() {
            if !matches!(self.auth, Auth::None | Auth::Basic) {
                let message = "the address holds a login, but `auth` is not basic";
                return Err(Field::new("config.base_url").problem("conflict", message, "Take the login out."));
            }
            move_password(&mut url, secret)?;
            (self.auth, self.username) = (Auth::Basic, Some(unescape(url.username())));
            let _ = url.set_username("");
            self.base_url = url.into();
        }
        self.ca.as_deref().map_or(Ok(()), check_authorities)?;
        match self.auth {
            Auth::None if secret.as_ref().is_some_and(|secret| !secret.is_empty()) => {
                let message = "there is a secret, but `auth` does not say how to send it";
                Err(Field::new("config.auth").problem("missing", message, "Choose bearer, basic or header."))
            }
            Auth::Basic if self.username.is_none() => {
                Err(Field::new("config.username").problem("missing", "basic needs a user name", "Add `username`."))
            }
            Auth::Header if self.header_name().is_none() => {
                let message = "header needs the name of a header";
                Err(Field::new("config.header").problem("missing", message, "Add one such as `header: X-API-Key`."))
            }
            Auth::Bearer | Auth::Header => check_token(secret),
            Auth::OAuth2 => self.check_client().and_then(|()| check_token(secret)),
            Auth::None | Auth::Basic => Ok(()),
        }
    }

    async fn test(connection: &Connection, call: &Call) -> Result<Finding, Failure> {
        let config = HttpConfig::of(connection)?;
        let outbound = config.outbound(call)?;
        let mut request = Request::new(Method::GET, config.base_url.parse().map_err(Failure::permanent)?);
        let token = match config.auth {
            Auth::OAuth2 => match oauth::ask(&config, connection, &outbound, call).await {
                Ok(token) => Some(token.text),
                Err(oauth::Refusal::Credentials(failure)) => {
                    return Ok(Verdict::BadCredentials.because(failure.message));
                }
                Err(oauth::Refusal::Other(failure)) => return Err(failure),
            },
            _ => None,
        };
        request.headers_mut().extend(config.login(connection, token.as_deref(), call)?);
        let status = outbound.send(request).await?.status();
        let (verdict, meaning) = match status.as_u16() {
            200..300 => (Verdict::Connected, ""),
            401 | 403 => (Verdict::BadCredentials, ": the credentials are wrong, missing or not enough"),
            300..500 if token.is_some() => {
                return Ok(Verdict::Connected.because("a token was given, and the server can be reached"));
            }
            300..500 => (Verdict::Reached, ", so it can be reached, but this address does not prove the credentials"),
            _ => (Verdict::Failed, ""),
        };
        Ok(verdict.because(format!("the server answered {status}{meaning}")))
    }
}

impl HttpConfig {
    /// For a service that has at most a user name and a password before it.
    pub fn plain(base_url: String, username: Option<String>, ca: Option<String>) -> HttpConfig {
        let auth = if username.is_some() { Auth::Basic } else { Auth::None };
        HttpConfig { base_url, auth, username, ca, ..HttpConfig::default() }
    }

    pub(super) fn outbound<'a>(&self, call: &'a Call) -> Result<Cow<'a, Outbound>, Failure> {
        Ok(match &self.ca {
            Some(pem) => Cow::Owned(call.outbound().trusting(pem)?),
            None => Cow::Borrowed(call.outbound()),
        })
    }

    /// The header that logs in. OAuth2's is made of its `token`.
    pub(super) fn login(
        &self,
        connection: &Connection,
        token: Option<&str>,
        call: &Call,
    ) -> Result<Option<(HeaderName, HeaderValue)>, Failure> {
        let (name, value) = match self.auth {
            Auth::None => return Ok(None),
            Auth::Bearer => (AUTHORIZATION, format!("Bearer {}", secret_of(connection)?)),
            Auth::OAuth2 => (AUTHORIZATION, format!("Bearer {}", token.unwrap_or_default())),
            Auth::Header => {
                let name = self.header_name().ok_or_else(|| unfit(connection, "has no `header`"))?;
                (name, secret_of(connection)?.to_owned())
            }
            Auth::Basic => {
                (AUTHORIZATION, basic(self.username.as_deref().unwrap_or_default(), secret_of(connection)?, call))
            }
        };
        let mut value =
            HeaderValue::try_from(value).map_err(|_| unfit(connection, "has a secret that no header can carry"))?;
        value.set_sensitive(true);
        Ok(Some((name, value)))
    }

    fn header_name(&self) -> Option<HeaderName> {
        self.header.as_ref()?.parse().ok()
    }

    fn check_client(&self) -> Result<(), Problem> {
        let address = self.token_url.as_deref().unwrap_or_default();
        let url = web_address(address, "config.token_url", "https://login.example.com/oauth/token")?;
        if !url.username().is_empty() || url.password().is_some() {
            let message = "the address holds a login, but `auth` is not basic";
            return Err(Field::new("config.token_url").problem("conflict", message, "Take the login out."));
        }
        if self.client_id.as_deref().is_none_or(|id| id.trim().is_empty()) {
            return Err(Field::new("config.client_id").problem(
                "missing",
                "oauth2 needs a client id",
                "Add `client_id`.",
            ));
        }
        Ok(())
    }
}

pub fn check_authorities(pem: &str) -> Result<(), Problem> {
    let field = Field::new("config.ca");
    // Unlike the secret, the configuration is stored and shown in the clear.
    if pem.contains("PRIVATE KEY") {
        return Err(field.problem("bad_certificate", "this holds a private key", "Paste only the certificate."));
    }
    let remedy = "Paste all of it, from -----BEGIN CERTIFICATE----- to -----END CERTIFICATE-----.";
    read_authorities(pem).map(drop).map_err(|error| field.problem("bad_certificate", error.to_string(), remedy))
}

pub fn secret_of(connection: &Connection) -> Result<&str, Failure> {
    connection.secret.as_deref().ok_or_else(|| unfit(connection, "has no secret"))
}

fn unfit(connection: &Connection, what: &str) -> Failure {
    Failure::permanent(format!("connection `{}` {what}. Edit it and enter it again", connection.name))
}

pub(super) fn basic(name: &str, password: &str, call: &Call) -> String {
    let pair = BASE64_STANDARD.encode(format!("{name}:{password}"));
    call.conceal(pair.trim_end_matches('='));
    format!("Basic {pair}")
}
