//! Connections of kind `sql`. We read the address ourselves: a driver would also take sockets, other
//! hosts and local files from it, past the outbound policy and path confinement.

use lingshu_core::{Field, Problem, excerpt};
use lingshu_gate::{Call, Connection, Failure, Label};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Map;
use sqlx::mysql::MySqlSslMode;
use sqlx::postgres::PgSslMode;
use url::{Host, Url};

use super::Databases;
use crate::connection::{About, Config, keep_password, move_password, unescape};
use crate::form::label;
use crate::{Finding, Verdict};

const EXAMPLES: &str =
    "Write it like postgres://user@host:5432/name, mysql://user@host:3306/name or sqlite:data/ops.db.";

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SqlConfig {
    /// postgres://user@host:5432/name, mysql://user@host:3306/name, or sqlite:data/ops.db for one of your files.
    #[schemars(transform = label("Database address", "数据库地址")
        .help("postgres://用户@主机:5432/库名、mysql://用户@主机:3306/库名，或用 sqlite:data/ops.db 指向已上传的文件。")
        .example("postgres://report@db.example.com:5432/ops"))]
    url: String,
    /// Steps that would change its data are refused.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[schemars(transform = label("Read-only", "只读").help("拒绝会修改数据的步骤。"))]
    pub read_only: bool,
}

pub enum Source {
    Sqlite(String),
    Postgres(Address),
    MySql(Address),
}

#[derive(Clone)]
pub struct Address {
    pub host: String,
    pub port: u16,
    pub user: String,
    pub database: Option<String>,
    pub tls: (PgSslMode, MySqlSslMode),
    pub time_zone: Option<String>,
}

impl Config for SqlConfig {
    const KIND: &str = "sql";
    const ABOUT: About = About {
        title: Label { en: "Database", zh: "数据库" },
        description: Label { en: "PostgreSQL, MySQL or SQLite.", zh: "PostgreSQL、MySQL 或 SQLite。" },
        secret: Label { en: "Password", zh: "密码" },
        secret_help: Label {
            en: "The database user's password. SQLite needs none.",
            zh: "数据库用户的密码。SQLite 不需要。",
        },
    };

    fn check(&mut self, secret: &mut Option<String>) -> Result<(), Problem> {
        if let Some(mut url) = Url::parse(self.url.trim()).ok().filter(|url| url.scheme() != "sqlite") {
            move_password(&mut url, secret)?;
            let (passwords, options): (Vec<_>, Vec<_>) =
                url.query_pairs().into_owned().partition(|(key, _)| key == "password");
            for (_, password) in passwords {
                keep_password(password, secret)?;
                url.query_pairs_mut().clear().extend_pairs(&options);
            }
            self.url = url.as_str().trim_end_matches('?').to_owned();
        }
        self.source().map(drop)
    }

    async fn test(connection: &Connection, call: &Call) -> Result<Finding, Failure> {
        // SQLite does not look at a file until it must, and a kept session would not log in again.
        let is_file = matches!(SqlConfig::of(connection)?.source(), Ok(Source::Sqlite(_)));
        let sql = if is_file { "select count(*) from sqlite_master" } else { "select 1" };
        Databases::default().query(connection, call, sql, &Map::new()).await?;
        Ok(Verdict::Connected.because("the database answered a query"))
    }
}

impl SqlConfig {
    pub fn source(&self) -> Result<Source, Problem> {
        let text = self.url.trim();
        match text.split_once(':').unwrap_or_default() {
            ("sqlite", rest) => sqlite_path(rest).map(Source::Sqlite),
            ("postgres" | "postgresql", _) => address(text, 5432, true).map(Source::Postgres),
            ("mysql" | "mariadb", _) => address(text, 3306, false).map(Source::MySql),
            _ => Err(bad_url("this is not the address of a SQLite, PostgreSQL or MySQL database", EXAMPLES)),
        }
    }
}

fn sqlite_path(rest: &str) -> Result<String, Problem> {
    let path = rest.strip_prefix("//").unwrap_or(rest);
    match path.strip_suffix("?mode=ro").unwrap_or(path) {
        "" | ":memory:" => Err(bad_url("the address names no file", EXAMPLES)),
        path if path.contains('?') => Err(bad_url("a SQLite address takes no options", "Remove the part from `?` on.")),
        path => Ok(unescape(path)),
    }
}

fn address(text: &str, usual_port: u16, takes_zone: bool) -> Result<Address, Problem> {
    // A `/`, `?` or `#` in a password ends the host early, and leaves the `@` in a later part.
    let whole = |url: &Url| !url[url::Position::BeforePath..].contains('@') && url.fragment().is_none();
    let url = Url::parse(text)
        .ok()
        .filter(whole)
        .ok_or_else(|| bad_url("the address cannot be read", format!("{EXAMPLES} Give the password as the secret.")))?;
    let host = url.host_str().filter(|host| Host::parse(host).is_ok());
    let mut address = Address {
        host: host.ok_or_else(|| bad_url("the address names no host; sockets cannot be used", EXAMPLES))?.to_owned(),
        port: url.port().unwrap_or(usual_port),
        user: unescape(url.username()),
        database: Some(unescape(url.path().trim_start_matches('/'))).filter(|name| !name.is_empty()),
        tls: Default::default(),
        time_zone: None,
    };
    for (key, value) in url.query_pairs() {
        match &*key {
            "user" => address.user = value.into(),
            "sslmode" | "ssl-mode" => address.tls = tls(&value)?,
            "timezone" if takes_zone => address.time_zone = Some(value.into()),
            // Text always travels as UTF-8, which the server converts.
            "charset" => {}
            other => {
                let remedy = "Remove it. The options are sslmode and, for PostgreSQL, timezone.";
                return Err(bad_url(format!("the option `{}` cannot be used", excerpt(other)), remedy));
            }
        }
    }
    // Without these, a driver would fall back on the account and the settings of our own process.
    if address.user.is_empty() {
        return Err(bad_url("the address names no user", EXAMPLES));
    }
    if [&address.user].into_iter().chain(&address.database).any(|name| name.contains(char::is_control)) {
        return Err(bad_url("the address holds a control character", EXAMPLES));
    }
    Ok(address)
}

/// Takes either database's words.
fn tls(mode: &str) -> Result<(PgSslMode, MySqlSslMode), Problem> {
    Ok(match &*mode.to_lowercase().replace('_', "-") {
        "disable" | "disabled" => (PgSslMode::Disable, MySqlSslMode::Disabled),
        "allow" | "prefer" | "preferred" => (PgSslMode::Prefer, MySqlSslMode::Preferred),
        "require" | "required" => (PgSslMode::Require, MySqlSslMode::Required),
        "verify-ca" => (PgSslMode::VerifyCa, MySqlSslMode::VerifyCa),
        "verify-full" | "verify-identity" => (PgSslMode::VerifyFull, MySqlSslMode::VerifyIdentity),
        _ => return Err(bad_url("this sslmode is unknown", "Use disable, prefer, require, verify-ca or verify-full.")),
    })
}

fn bad_url(message: impl Into<String>, remedy: impl Into<String>) -> Problem {
    Field::new("config.url").problem("bad_url", message, remedy)
}
