//! Connections of kind `http`.

use base64::prelude::{BASE64_STANDARD, Engine};
use lingshu_core::{Field, Problem};
use lingshu_gate::{Call, Connection, Failure, Label};
use lingshu_net::header::{AUTHORIZATION, HeaderName, HeaderValue};
use lingshu_net::{Method, Request};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::connection::{About, Config, check_token, move_password, unescape, web_address};
use crate::form::label;
use crate::{Finding, Verdict};

#[derive(Deserialize, Serialize, JsonSchema)]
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
    ]))]
    auth: Auth,
    /// The user name, for basic.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("User name", "用户名").when("auth", "basic"))]
    username: Option<String>,
    /// The header that carries the key.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("Header name", "请求头名称").help("用来携带密钥的请求头。").example("X-API-Key")
        .when("auth", "header"))]
    header: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Auth {
    #[default]
    None,
    Bearer,
    Basic,
    Header,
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
            en: "Leave it empty if the service needs no authentication.", zh: "服务无需认证时留空。"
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
            Auth::None | Auth::Basic => Ok(()),
        }
    }

    async fn test(connection: &Connection, call: &Call) -> Result<Finding, Failure> {
        let config = HttpConfig::of(connection)?;
        let mut request = Request::new(Method::GET, config.base_url.parse().map_err(Failure::permanent)?);
        request.headers_mut().extend(config.login(connection, call)?);
        let status = call.outbound().send(request).await?.status();
        let (verdict, meaning) = match status.as_u16() {
            200..300 => (Verdict::Connected, ""),
            401 | 403 => (Verdict::BadCredentials, ": the credentials are wrong, missing or not enough"),
            300..500 => (Verdict::Reached, ", so it can be reached, but this address does not prove the credentials"),
            _ => (Verdict::Failed, ""),
        };
        Ok(verdict.because(format!("the server answered {status}{meaning}")))
    }
}

impl HttpConfig {
    /// The header that logs in.
    pub fn login(&self, connection: &Connection, call: &Call) -> Result<Option<(HeaderName, HeaderValue)>, Failure> {
        let unfit =
            |what| Failure::permanent(format!("connection `{}` {what}. Edit it and enter it again", connection.name));
        let (name, value) = match (self.auth, &connection.secret) {
            (Auth::None, _) => return Ok(None),
            (_, None) => return Err(unfit("has no secret")),
            (Auth::Bearer, Some(secret)) => (AUTHORIZATION, format!("Bearer {secret}")),
            (Auth::Header, Some(secret)) => {
                (self.header_name().ok_or_else(|| unfit("has no `header`"))?, secret.clone())
            }
            (Auth::Basic, Some(secret)) => {
                let pair = BASE64_STANDARD.encode(format!("{}:{secret}", self.username.as_deref().unwrap_or_default()));
                call.conceal(pair.trim_end_matches('='));
                (AUTHORIZATION, format!("Basic {pair}"))
            }
        };
        let mut value = HeaderValue::try_from(value).map_err(|_| unfit("has a secret that no header can carry"))?;
        value.set_sensitive(true);
        Ok(Some((name, value)))
    }

    fn header_name(&self) -> Option<HeaderName> {
        self.header.as_ref()?.parse().ok()
    }
}
