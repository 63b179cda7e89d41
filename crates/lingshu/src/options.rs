//! Options that several commands share.

use std::path::PathBuf;

use anyhow::{Context, Result};
use lingshu_app::{DefaultModel, Environment, Location};

#[derive(clap::Args)]
pub struct Storage {
    /// The folder for the database, the key and users' files [default: the platform's data folder]
    #[arg(long, env = "LINGSHU_DATA", value_name = "DIR", global = true)]
    data: Option<PathBuf>,
    /// postgres://… or mysql://… [default: SQLite in the data folder]
    #[arg(long, env = "LINGSHU_DATABASE", value_name = "URL", hide_env_values = true, global = true)]
    database: Option<String>,
    /// The key that secrets are encrypted with [default: secret.key in the data folder]
    #[arg(long, env = "LINGSHU_KEY_FILE", value_name = "FILE", global = true)]
    key_file: Option<PathBuf>,
}

impl Storage {
    pub fn location(self) -> Result<Location> {
        let data = match self.data {
            Some(data) => data,
            None => platform_folders()?.data_dir().into(),
        };
        Ok(Location { data, database: self.database, key_file: self.key_file })
    }
}

pub fn platform_folders() -> Result<directories::ProjectDirs> {
    directories::ProjectDirs::from("", "", "lingshu").context("this user has no home folder")
}

/// A variable that is set but empty, as in a template for a service file, counts as not set.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

pub fn environment() -> Result<Environment> {
    let list = |name| {
        let entries = variable(name).unwrap_or_default();
        entries.split(',').map(str::trim).filter(|entry| !entry.is_empty()).map(str::to_owned).collect()
    };
    let model = |url: String| {
        let by_url = if url.trim_end_matches('/').ends_with("/v1") { "openai" } else { "ollama" };
        anyhow::Ok(DefaultModel {
            provider: variable("LINGSHU_MODEL_PROVIDER").unwrap_or(by_url.to_owned()),
            model: variable("LINGSHU_MODEL").context("LINGSHU_MODEL_URL is set, so LINGSHU_MODEL must name a model")?,
            key: variable("LINGSHU_MODEL_KEY"),
            url,
        })
    };
    Ok(Environment {
        outbound_allow: list("LINGSHU_OUTBOUND_ALLOW"),
        cors_origins: list("LINGSHU_CORS_ORIGINS"),
        trusted_proxies: list("LINGSHU_TRUSTED_PROXIES"),
        model: variable("LINGSHU_MODEL_URL").map(model).transpose()?,
    })
}

/// Typed without echo or, in a script, the first line of standard input.
pub fn ask_password(prompt: &str) -> Result<String> {
    if std::io::IsTerminal::is_terminal(&std::io::stdin()) {
        return Ok(rpassword::prompt_password(prompt)?);
    }
    Ok(std::io::stdin().lines().next().context("give the password on standard input")??)
}
