//! Connections of kind `mcp`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use lingshu_core::{Field, Problem, excerpt};
use lingshu_gate::{Call, Connection, Failure, Label, off_thread};
use lingshu_mcp::{Endpoint, Remote, Session};
use lingshu_net::header::{HeaderMap, HeaderName, HeaderValue};
use lingshu_sandbox::Resident;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

use super::secrets::{IN_QUERY, by_name, conceal, holds_login, keep, placeholder, sounds_secret, take_from_arguments};
use crate::connection::{About, Config, check_token, web_address};
use crate::form::{Widget, label};
use crate::http::{authority_field, check_authorities};
use crate::{Finding, Verdict};

#[derive(Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct McpConfig {
    /// How the server is reached.
    #[serde(default)]
    #[schemars(transform = label("Transport", "连接方式").choices(&[
        ["http", "An address (streamable HTTP)", "网址（Streamable HTTP）"],
        ["sse", "An address (the older SSE)", "网址（旧版 SSE）"],
        ["stdio", "A program on this server (admins only)", "本机程序（stdio，仅限管理员）"],
    ]))]
    pub transport: Transport,
    /// Secrets are sent to this server alone. A key in the address is moved to the secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("Address", "地址").help("凭据只会发往这台服务器。地址中的密钥会自动移入凭据。")
        .example("https://tools.example.com/mcp").when("transport", "http").when("transport", "sse"))]
    pub url: Option<String>,
    /// The program's name or whole path, without its arguments. It runs in the sandbox.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("Program", "程序").help("程序的名称或完整路径，不含参数。它在沙箱中运行。").example("npx")
        .when("transport", "stdio"))]
    pub command: Option<String>,
    /// A key or a password in them is moved to the secret, and ${NAME} stands for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(transform = label("Arguments", "参数").help("参数中的密钥或密码会自动移入凭据，并以 ${名称} 代替。").when("transport", "stdio"))]
    pub args: Vec<String>,
    /// Where the program is installed, unless that is under /usr. It may read this folder, but not change it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("Program folder", "程序目录").example("/opt/mcp/weather").when("transport", "stdio")
        .help("程序的安装目录（装在 /usr 下的不必填写）。程序可以读取但不能修改其中的文件。"))]
    folder: Option<String>,
    /// The variable that a program gets the secret in. For an address, the header, if it is not a Bearer token.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("Name of the secret", "凭据的名称").example("API_KEY")
        .help("程序通过这个环境变量获得凭据。对于网址，填写携带凭据的请求头；Bearer 令牌不必填写。"))]
    secret_name: Option<String>,
    /// Those that hold a key or a password are moved to the secret.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(transform = label("Variables", "环境变量").help("含密钥或密码的变量会自动移入凭据。").widget(Widget::Pairs)
        .when("transport", "stdio").advanced())]
    env: BTreeMap<String, String>,
    /// Cuts the program off from the network.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[schemars(transform = label("No network", "禁止联网").when("transport", "stdio").advanced())]
    offline: bool,
    /// Those that hold a key are moved to the secret.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(transform = label("Headers", "请求头").help("含密钥的请求头会自动移入凭据。").widget(Widget::Pairs)
        .when("transport", "http").when("transport", "sse").advanced())]
    headers: BTreeMap<String, String>,
    /// For a server whose certificate your organisation issued itself: the issuer's certificate, as PEM text.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = authority_field().when("transport", "http").when("transport", "sse"))]
    ca: Option<String>,
    /// The tools that you know to change nothing. All others count as writes, whatever the server says.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 1000), transform = label("Read-only tools", "只读工具").advanced()
        .help("你确认不会改动任何数据的工具。其余工具一律按写操作对待，不论服务器如何声明。"))]
    pub read_only: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, JsonSchema, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = McpTransport)]
pub enum Transport {
    #[default]
    Http,
    Sse,
    Stdio,
}

impl Config for McpConfig {
    const KIND: &str = super::KIND;
    const ABOUT: About = About {
        title: Label { en: "MCP server", zh: "MCP 服务器" },
        description: Label {
            en: "Tools for agents and tasks, offered through the Model Context Protocol.",
            zh: "通过 MCP 协议为智能体和任务提供工具。",
        },
        secret: Label { en: "Token or key", zh: "令牌或密钥" },
        secret_help: Label {
            en: r#"Leave it empty if none is needed. Several are written as {"NAME": "value", "OTHER": "value"}."#,
            zh: r#"不需要时留空。有多个时写成 {"名称": "值", "另一个名称": "值"}。"#,
        },
    };

    fn check(&mut self, secret: &mut Option<String>) -> Result<(), Problem> {
        if serde_json::from_str::<BTreeMap<String, String>>(secret.as_deref().unwrap_or_default()).is_err() {
            check_token(secret)?;
        }
        if self.transport == Transport::Stdio { self.check_program(secret) } else { self.check_address(secret) }
    }

    async fn test(connection: &Connection, call: &Call) -> Result<Finding, Failure> {
        let home = off_thread(|| tempfile::tempdir().map_err(Failure::not_applied)).await?;
        let (_session, tools) = Session::open(McpConfig::endpoint(connection, home.path().into(), call)?, call).await?;
        Ok(McpConfig::finding(tools.len()))
    }
}

impl McpConfig {
    pub fn finding(tools: usize) -> Finding {
        Verdict::Connected.because(format!("the MCP server was reached. Tools: {tools}"))
    }

    /// `call` has the rights of the connection's owner. `home` is where a program keeps what it writes.
    pub fn endpoint(connection: &Connection, home: PathBuf, call: &Call) -> Result<Endpoint, Failure> {
        conceal(connection, call);
        let config = McpConfig::of(connection)?;
        let secrets = config.secrets(connection.secret.as_deref());
        Ok(match config.transport {
            Transport::Http => Endpoint::Http(config.remote(secrets, call)?),
            Transport::Sse => Endpoint::Sse(config.remote(secrets, call)?),
            Transport::Stdio if !call.is_admin() => {
                return Err(Failure::permanent("only an admin's MCP server may be a program on this server"));
            }
            Transport::Stdio => {
                let McpConfig { command, args, mut env, folder, offline, .. } = config;
                let fill = |argument: String| {
                    secrets.iter().fold(argument, |filled, (name, value)| filled.replace(&placeholder(name), value))
                };
                let argv = command.into_iter().chain(args.into_iter().map(fill)).collect();
                env.extend(secrets);
                Endpoint::Stdio(Resident {
                    argv,
                    env,
                    home,
                    installed_in: folder.map(PathBuf::from),
                    network: !offline,
                })
            }
        })
    }

    fn secrets(&self, secret: Option<&str>) -> BTreeMap<String, String> {
        let mut secrets = by_name(secret);
        let lone = secrets.remove("");
        secrets.extend(lone.map(|token| match &self.secret_name {
            Some(name) => (name.clone(), token),
            None => ("Authorization".to_owned(), format!("Bearer {}", token.trim_start_matches("Bearer "))),
        }));
        secrets
    }

    fn remote(self, secrets: BTreeMap<String, String>, call: &Call) -> Result<Remote, Failure> {
        let mut url = Url::parse(&self.url.unwrap_or_default()).map_err(Failure::permanent)?;
        let mut headers = HeaderMap::new();
        for (name, value) in self.headers.iter().chain(&secrets) {
            match name.strip_prefix(IN_QUERY) {
                Some(name) => _ = url.query_pairs_mut().append_pair(name, value),
                None => headers.extend([header(name, value).map_err(Failure::permanent)?]),
            }
        }
        let outbound = self.ca.map_or_else(|| Ok(call.outbound().clone()), |pem| call.outbound().trusting(&pem))?;
        Ok(Remote { url, headers, outbound })
    }

    fn check_address(&mut self, secret: &mut Option<String>) -> Result<(), Problem> {
        (self.command, self.args, self.env) = Default::default();
        let address = self.url.as_deref().unwrap_or_default();
        let mut url = web_address(address, "config.url", "https://tools.example.com/mcp")?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(Field::new("config.url").problem(
                "conflict",
                "the address holds a login",
                "Take the login out.",
            ));
        }
        let (keys, plain): (Vec<_>, Vec<_>) = url.query_pairs().into_owned().partition(|(name, _)| sounds_secret(name));
        let mut moved = Vec::from_iter(keys.into_iter().map(|(name, key)| (format!("{IN_QUERY}{name}"), key)));
        if !moved.is_empty() {
            url.set_query(None);
            plain.iter().for_each(|(name, value)| _ = url.query_pairs_mut().append_pair(name, value));
        }
        moved.extend(self.headers.extract_if(.., |name, _| sounds_secret(name)));
        keep(moved, secret);
        self.url = Some(url.into());
        for (field, headers) in [("config.headers", &self.headers), ("secret", &self.secrets(secret.as_deref()))] {
            for (name, value) in headers.iter().filter(|(name, _)| !name.starts_with(IN_QUERY)) {
                header(name, value)
                    .map_err(|why| Field::new(field).problem("bad_header", why, "Correct the value."))?;
            }
        }
        self.ca.as_deref().map_or(Ok(()), check_authorities)
    }

    fn check_program(&mut self, secret: &mut Option<String>) -> Result<(), Problem> {
        (self.url, self.headers) = Default::default();
        let missing = |key: &str| {
            Field::new("config").key(key).problem("missing", format!("`{key}` is missing"), format!("Add `{key}`."))
        };
        if self.command.as_deref().is_none_or(|command| command.trim().is_empty()) {
            return Err(missing("command"));
        }
        if self.secret_name.is_none() && by_name(secret.as_deref()).contains_key("") {
            return Err(missing("secret_name"));
        }
        if self.folder.as_deref().is_some_and(|folder| !Path::new(folder).is_absolute()) {
            let remedy = "Write it like /opt/mcp/weather.";
            return Err(Field::new("config.folder").problem("bad_path", "this is not a whole path", remedy));
        }
        let mut moved = take_from_arguments(&mut self.args);
        moved.extend(self.env.extract_if(.., |name, value| sounds_secret(name) || holds_login(value)));
        keep(moved, secret);
        Ok(())
    }
}

fn header(name: &str, value: &str) -> Result<(HeaderName, HeaderValue), String> {
    let mut header = name.parse::<HeaderName>().ok().zip(value.parse::<HeaderValue>().ok());
    header.iter_mut().for_each(|(_, value)| value.set_sensitive(true));
    header.ok_or_else(|| format!("`{}` cannot be sent as a header", excerpt(name)))
}
