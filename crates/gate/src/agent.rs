//! An agent as its owner describes it, and on whose behalf a call is made.

use std::collections::BTreeSet;

use lingshu_core::{ApprovalMode, Channel, Id, Period};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub const DEFAULT_ROUNDS: u32 = 20;

/// It is stored as JSON, so a later version must still read it.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
#[schema(as = AgentDocument)]
pub struct Agent {
    pub name: String,
    #[schemars(length(max = 2000))]
    pub description: String,
    /// Who it is and how it works. Every prompt begins with this.
    #[schemars(length(max = 50_000))]
    pub soul: String,
    /// The skills that it may call. `http.*` stands for all that begin so.
    #[schemars(length(max = 2000))]
    pub skills: Vec<String>,
    /// The connections that it may use, by name; all of its space's if this is left out.
    #[schemars(length(max = 500))]
    pub connections: Option<Vec<String>>,
    /// The skill packs that it may use, by name; all of its space's if this is left out.
    #[schemars(length(max = 500))]
    pub packs: Option<Vec<String>>,
    /// The packs whose instructions are in every prompt.
    #[schemars(length(max = 20))]
    pub pinned: Vec<String>,
    /// The knowledge collections that it may use, by name; all of its space's if this is left out.
    #[schemars(length(max = 500))]
    pub collections: Option<Vec<String>>,
    pub model: ModelChoice,
    /// For its turns in tasks, and for conversations that name none.
    pub approval: ApprovalMode,
    /// How often the model may be asked in one turn; 20 unless named.
    #[schemars(range(min = 1, max = 200))]
    pub rounds: Option<u32>,
    pub budget: Budget,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct ModelChoice {
    /// A connection of kind `model`; the server's default unless named.
    pub connection: Option<String>,
    /// Another model on that server.
    pub name: Option<String>,
    #[schemars(range(min = 0, max = 2))]
    pub temperature: Option<f64>,
    /// The most tokens that one reply may take.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub max_tokens: Option<u32>,
    /// Switches reasoning on or off; as the model likes unless named.
    pub thinking: Option<bool>,
    /// The limit on one reply; 5 minutes unless named.
    pub timeout: Option<Period>,
    /// Connections to try in order when the model fails.
    #[schemars(length(max = 5))]
    pub fallbacks: Vec<String>,
}

/// Of a model's calls and tokens. A run shares its budget with the runs that it starts.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Budget {
    pub run_calls: Option<u64>,
    pub run_tokens: Option<u64>,
    pub daily_calls: Option<u64>,
    pub daily_tokens: Option<u64>,
}

impl Agent {
    pub fn permits(&self, skill: &str) -> bool {
        self.skills
            .iter()
            .any(|pattern| pattern.strip_suffix('*').map_or(pattern == skill, |start| skill.starts_with(start)))
    }

    /// Adds the tools of the MCP server whose connection has this name.
    pub fn mount(&mut self, server: String) {
        self.skills.push(format!("mcp.{server}.*"));
        self.connections.iter_mut().for_each(|bound| bound.push(server.clone()));
    }

    /// A pinned one is its to use, listed or not.
    pub fn may_use_pack(&self, pack: &str) -> bool {
        self.packs.as_ref().is_none_or(|listed| listed.iter().chain(&self.pinned).any(|name| name == pack))
    }

    /// Its own models are its to use, listed or not.
    pub fn may_use(&self, connection: &str) -> bool {
        let mut models = self.model.connection.iter().chain(&self.model.fallbacks);
        self.connections.as_ref().is_none_or(|bound| bound.iter().any(|name| name == connection))
            || models.any(|name| name == connection)
    }
}

/// Whose rights a run's call has, and what narrows them.
#[derive(Clone, Default)]
pub struct Principal {
    pub space: Id,
    pub user: Id,
    /// The run at the top, which all below it share their budget with.
    pub root: Id,
    pub timezone: String,
    /// Each of them must permit the call. The last is the one at work.
    pub agents: Vec<(Id, Agent)>,
    /// A model wrote the call, so it has a member's powers at most.
    pub confined: bool,
    /// The guard's denials for each of them hold.
    pub channels: BTreeSet<Channel>,
}

impl Principal {
    pub fn permits(&self, skill: &str) -> bool {
        self.agents.iter().all(|(_, agent)| agent.permits(skill))
    }

    pub fn may_use(&self, connection: &str) -> bool {
        self.agents.iter().all(|(_, agent)| agent.may_use(connection))
    }

    pub fn may_use_pack(&self, pack: &str) -> bool {
        self.agents.iter().all(|(_, agent)| agent.may_use_pack(pack))
    }

    pub fn may_use_collection(&self, collection: &str) -> bool {
        let mut lists = self.agents.iter().filter_map(|(_, agent)| agent.collections.as_ref());
        lists.all(|listed| listed.iter().any(|name| name == collection))
    }
}
