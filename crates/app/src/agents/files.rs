//! soul.md and memory.md. The database is the authority. The copies on disk lie outside every space's files.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lingshu_core::Id;
use lingshu_engine::RulesOf;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{AgentSetup, Edit, Saved, read_document};
use crate::rules::{Way, file};
use crate::{Actor, App, Error, Kind, Result, SoulParts, souls};

#[derive(Clone, Copy, Debug, Deserialize, ToSchema)]
pub enum AgentFileName {
    #[serde(rename = "soul.md")]
    Soul,
    #[serde(rename = "memory.md")]
    Memory,
}

impl AgentFileName {
    pub(crate) const BOTH: [AgentFileName; 2] = [AgentFileName::Soul, AgentFileName::Memory];

    fn name(self) -> &'static str {
        match self {
            AgentFileName::Soul => "soul.md",
            AgentFileName::Memory => "memory.md",
        }
    }

    pub(crate) fn text(self, setup: &AgentSetup) -> String {
        match self {
            AgentFileName::Soul => souls::write(&SoulParts::of(&setup.document)),
            AgentFileName::Memory => file::write(&setup.rules),
        }
    }

    fn of(self, saved: &Saved) -> AgentFile {
        AgentFile { text: self.text(&saved.setup), version: saved.version }
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct AgentFile {
    pub text: String,
    /// The agent's latest.
    pub version: i64,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AgentFileImport {
    pub text: String,
    /// The version that was edited, which must still be the latest.
    pub version: Option<i64>,
    /// The admin's own, for a file that adds a safety rule.
    pub password: Option<String>,
}

/// With no texts, the folder goes. It blocks.
fn write(folder: &Path, texts: Option<[String; 2]>) -> io::Result<()> {
    let Some(texts) = texts else { return if folder.exists() { std::fs::remove_dir_all(folder) } else { Ok(()) } };
    std::fs::create_dir_all(folder)?;
    for (path, text) in AgentFileName::BOTH.map(|file| folder.join(file.name())).into_iter().zip(texts) {
        if !std::fs::read(&path).is_ok_and(|there| there == text.as_bytes()) {
            let draft = path.with_extension("new");
            std::fs::write(&draft, text)?;
            std::fs::rename(draft, path)?;
        }
    }
    Ok(())
}

/// The folders in `folder` that are named by an id. It blocks.
fn ids_in(folder: &Path) -> impl Iterator<Item = Id> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

impl App {
    pub(crate) fn agents_folder(&self) -> PathBuf {
        self.data.join("agents")
    }

    /// Under the agent's lock. The change is saved already, so a failure is only logged, and mended at the next start.
    pub(super) async fn write_agent_files(&self, of: RulesOf, texts: Option<[String; 2]>) {
        let folder = self.agents_folder().join(of.space.to_string()).join(of.agent.to_string());
        let written = tokio::task::spawn_blocking(move || write(&folder, texts)).await;
        if let Err(error) = written.unwrap_or_else(|crash| Err(io::Error::other(crash))) {
            tracing::warn!("an agent's files could not be written: {error}");
        }
    }

    /// Brings one agent's files in step, or removes them if it is gone.
    pub(crate) async fn mend_agent(&self, space: Id, agent: Id) -> Result<()> {
        let (_alone, texts) = match self.hold(space, agent).await {
            Ok((alone, saved)) => (Some(alone), Some(AgentFileName::BOTH.map(|name| name.text(&saved.setup)))),
            Err(error) if error.kind == Kind::NotFound => (None, None),
            Err(error) => return Err(error),
        };
        self.write_agent_files(RulesOf { space, agent }, texts).await;
        Ok(())
    }

    pub(crate) async fn mend_agent_files(self: Arc<App>) {
        let log = |error: Error| tracing::warn!("an agent's files could not be written: {error}");
        let root = self.agents_folder();
        let on_disk = tokio::task::spawn_blocking(move || {
            let in_space = |space: Id| ids_in(&root.join(space.to_string())).map(move |agent| (space, agent));
            BTreeSet::from_iter(ids_in(&root).flat_map(in_space))
        });
        let mut agents = on_disk.await.unwrap_or_default();
        agents.extend(self.store.all_agents().await.map_err(|error| log(error.into())).unwrap_or_default());
        for (space, agent) in agents {
            self.mend_agent(space, agent).await.unwrap_or_else(log);
        }
    }

    /// It leaves the server, so a stored secret that was pasted into it does not.
    pub async fn agent_file(&self, actor: &Actor, id: Id, name: AgentFileName) -> Result<AgentFile> {
        let file = name.of(&self.hold(actor.space, id).await?.1);
        Ok(AgentFile { text: self.stored_secrets(actor.space).await?.redact(&file.text), ..file })
    }

    /// One release is for both files of that version.
    pub async fn export_agent_file(&self, actor: &Actor, id: Id, name: AgentFileName) -> Result<AgentFile> {
        let file = self.agent_file(actor, id, name).await?;
        let agent = self.hold(actor.space, id).await?.1.setup.document.name;
        let description = format!("Download the soul and rules of the agent `{agent}`");
        self.require_release_of_download(actor, format!("agent:{id}:{}", file.version), description).await?;
        Ok(file)
    }

    /// The file takes the place of the soul, or of all the agent's own rules.
    pub async fn import_agent_file(
        &self,
        actor: &Actor,
        id: Id,
        name: AgentFileName,
        AgentFileImport { text, version, password }: AgentFileImport,
    ) -> Result<AgentFile> {
        let edit = Edit { way: Way::Import, version, password: password.as_deref(), ..Edit::by(actor, "agent.import") };
        let stamp = self.stamp(edit.source);
        let change = |setup: &mut AgentSetup| {
            match name {
                AgentFileName::Memory => setup.rules = file::import(&text, &setup.rules, stamp)?,
                AgentFileName::Soul => {
                    let parts = souls::read_over(&text, &SoulParts::of(&setup.document))?;
                    let document = serde_json::to_value(parts.within(setup.document.clone()))?;
                    setup.document = read_document(document, &self.engine.registry)?;
                }
            }
            Ok(format!("Imported {}", name.name()))
        };
        Ok(name.of(&self.revise(id, edit, change).await?))
    }
}
