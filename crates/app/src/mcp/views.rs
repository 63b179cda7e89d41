use lingshu_core::{Effect, Id, Time};
use lingshu_gate::Definition;
use lingshu_skills::mcp::{McpConfig, Recipe, Transport};
use lingshu_store::{ConnectionRow, SkillRow, SkillSetRow};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::health::Attempt;
use crate::{Result, SkippedOperation};

/// A connection of kind `mcp`, with the tools that its server last listed.
#[derive(Debug, Serialize, ToSchema)]
pub struct McpServer {
    /// The connection's.
    pub id: Id,
    pub name: String,
    pub transport: Transport,
    /// Its address, or its command.
    pub target: String,
    /// What it calls itself, with its version.
    pub product: String,
    pub tools: Vec<McpTool>,
    pub skipped: Vec<SkippedOperation>,
    /// When its tools last changed. Nothing if they were never listed.
    pub listed_at: Option<Time>,
    /// When Lingshu last tried to reach it. Nothing if it has not since it started.
    pub tried_at: Option<Time>,
    /// Why that attempt failed.
    pub error: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct McpTool {
    /// As its server calls it.
    pub name: String,
    pub skill: String,
    pub title: String,
    pub description: String,
    pub read_only: bool,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadOnlyTools {
    /// As their server calls them. All others count as writes.
    pub tools: Vec<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PastedServers {
    /// `{"mcpServers": {…}}` as READMEs give it, as text or as an object.
    pub json: Value,
}

impl McpServer {
    pub(super) fn new(
        ConnectionRow { id, name, config, .. }: ConnectionRow,
        set: Option<&SkillSetRow>,
        skills: Vec<SkillRow>,
        last: Option<Attempt>,
    ) -> Result<McpServer> {
        let McpConfig { transport, url, command, args, .. } = serde_json::from_str(&config)?;
        let command = Vec::from_iter(command.into_iter().chain(args)).join(" ");
        Ok(McpServer {
            id,
            name,
            transport,
            target: url.filter(|_| transport != Transport::Stdio).unwrap_or(command),
            product: set.map(|set| set.version.clone()).unwrap_or_default(),
            tools: skills.into_iter().map(McpTool::new).collect::<Result<_>>()?,
            skipped: set.map(|set| serde_json::from_str(&set.skipped)).transpose()?.unwrap_or_default(),
            listed_at: set.map(|set| set.updated_at),
            tried_at: last.as_ref().map(|last| last.at),
            error: last.and_then(|last| last.error),
        })
    }
}

impl McpTool {
    fn new(row: SkillRow) -> Result<McpTool> {
        let Definition { title, description, effect, recipe, .. } = serde_json::from_str(&row.definition)?;
        let name = Recipe::deserialize(recipe)?.tool;
        Ok(McpTool { name, skill: row.name, title, description, read_only: effect == Effect::Read })
    }
}
