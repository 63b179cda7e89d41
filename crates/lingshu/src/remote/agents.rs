use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use reqwest::Method;
use serde_json::{Value, json};

use super::Session;
use super::client::Refusal;
use crate::{BadInput, options, output};

const FILES: [&str; 2] = ["soul.md", "memory.md"];
const VERSION_COLUMNS: [(&str, &str); 6] = [
    ("VERSION", "/number"),
    ("AT", "/at"),
    ("SOURCE", "/source"),
    ("AUTHOR", "/author"),
    ("SAFETY", "/safety"),
    ("SUMMARY", "/summary"),
];

#[derive(clap::Subcommand)]
pub enum Command {
    List,
    /// List an agent's rules, by priority
    Rules {
        agent: String,
        #[arg(long)]
        category: Option<String>,
        #[arg(long, value_name = "WORDS")]
        search: Option<String>,
    },
    /// Write an agent's soul.md and memory.md into a folder
    Export {
        agent: String,
        #[arg(default_value = ".")]
        folder: PathBuf,
        /// Even over files that differ
        #[arg(long)]
        force: bool,
    },
    /// Replace an agent's soul or rules by a file whose name has `soul` or `memory` in it
    Import {
        agent: String,
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// List an agent's versions, the newest first
    Versions {
        agent: String,
    },
    /// Make a new version like an earlier one. Safety rules stay as they are
    Rollback {
        agent: String,
        version: u64,
    },
}

/// Which of an agent's files this is, and its text.
fn read(path: &Path) -> Result<(&'static str, String), BadInput> {
    let bad = |message: &dyn std::fmt::Display| BadInput(format!("{}: {message}", path.display()));
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let [file] = Vec::from_iter(FILES.into_iter().filter(|file| name.contains(file.trim_end_matches(".md"))))[..]
    else {
        return Err(bad(&"call this file soul.md or memory.md"));
    };
    let bytes = std::fs::read(path).map_err(|error| bad(&error))?;
    let (text, false) = lingshu_app::decode(&bytes, None) else { return Err(bad(&"save this file as UTF-8")) };
    Ok((file, text))
}

pub(super) fn path_of(all: &[Value], name: &str) -> Result<String> {
    let found = all.iter().find(|agent| agent["name"] == name || agent["id"] == name);
    Ok(format!("/agents/{}", output::text(&found.with_context(|| format!("there is no agent `{name}`"))?["id"])))
}

impl Session {
    pub(super) async fn agents(&self, command: Command) -> Result<()> {
        let all = self.client.list("/agents", &[], usize::MAX).await?;
        let path_of = |name: &str| path_of(&all, name);
        match command {
            Command::List => self.table(&all, &[("ID", "/id"), ("NAME", "/name"), ("DESCRIPTION", "/description")]),
            Command::Rules { agent, category, search } => {
                let filter = [("category", category.as_deref()), ("search", search.as_deref())];
                let rules = self.client.list(&format!("{}/rules", path_of(&agent)?), &filter, usize::MAX).await?;
                let columns =
                    [("CATEGORY", "/category"), ("STATE", "/state"), ("ENFORCED", "/enforced"), ("TEXT", "/text")];
                self.table(&rules, &columns)
            }
            Command::Export { agent, folder, force } => self.export(&path_of(&agent)?, &folder, force).await,
            Command::Import { agent, files } => self.import(&path_of(&agent)?, &files).await,
            Command::Versions { agent } => {
                let versions = self.client.list(&format!("{}/versions", path_of(&agent)?), &[], usize::MAX).await?;
                self.table(&versions, &VERSION_COLUMNS)
            }
            Command::Rollback { agent, version } => {
                let path = format!("{}/versions/{version}/rollback", path_of(&agent)?);
                let latest = self.client.post(&path, &json!({})).await?;
                for text in latest["kept_safety"].as_array().into_iter().flatten() {
                    eprintln!("kept the safety rule: {}", output::text(text));
                }
                self.table(&[latest], &VERSION_COLUMNS)
            }
        }
    }

    async fn export(&self, agent: &str, folder: &Path, force: bool) -> Result<()> {
        let mut files = Vec::new();
        for file in FILES {
            let text = self.client.get(&format!("{agent}/files/{file}?download=true")).await?["text"].take();
            let (path, text): (_, String) = (folder.join(file), serde_json::from_value(text)?);
            if !force && std::fs::read(&path).is_ok_and(|there| there != text.as_bytes()) {
                bail!("{} is there already, and differs. Add --force to replace it.", path.display());
            }
            files.push((path, text));
        }
        std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        for (path, text) in files {
            std::fs::write(&path, text).with_context(|| path.display().to_string())?;
            eprintln!("wrote {}", path.display());
        }
        Ok(())
    }

    async fn import(&self, agent: &str, paths: &[PathBuf]) -> Result<()> {
        let files = paths.iter().map(|path| read(path)).collect::<Result<Vec<_>, _>>()?;
        for (path, (file, text)) in paths.iter().zip(files) {
            let send = async |password: Value| {
                let body = json!({"text": text, "password": password});
                self.client.call(Method::PUT, &format!("{agent}/files/{file}"), Some(&body)).await
            };
            let mut sent = send(Value::Null).await;
            if let Some(refusal) = sent.as_ref().err().and_then(|error| error.downcast_ref::<Refusal>())
                && refusal.code == "password_needed"
            {
                eprintln!("{}", output::harmless(&refusal.detail));
                sent = send(options::ask_password("Password: ")?.into()).await;
            }
            let saved = sent.inspect_err(|_| eprintln!("{} was not imported", path.display()))?;
            eprintln!("imported {}; the agent is at version {}", path.display(), saved["version"]);
        }
        Ok(())
    }
}
