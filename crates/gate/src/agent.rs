//! An agent as its owner describes it.

use lingshu_core::{ApprovalMode, Period};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Group, Label};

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
    /// A short name for its card.
    #[schemars(length(max = 50))]
    pub code_name: String,
    /// An emoji.
    #[schemars(length(max = 16))]
    pub icon: String,
    pub role: Option<AgentRole>,
    /// What it is there to do.
    #[schemars(length(max = 10_000))]
    pub duties: String,
    /// What it must leave alone. The model is told this; only skills, categories and rules are enforced.
    #[schemars(length(max = 10_000))]
    pub boundaries: String,
    /// How it speaks.
    #[schemars(length(max = 10_000))]
    pub style: String,
    /// Whatever else it should know of itself, as Markdown. Every prompt begins with these parts.
    #[schemars(length(max = 50_000))]
    pub soul: String,
    /// The skills that it may call. `http.*` stands for all that begin so.
    #[schemars(length(max = 2000))]
    pub skills: Vec<String>,
    /// Of its `skills`, it may call only those in these categories; all if this is left out.
    #[schemars(length(max = 20))]
    pub categories: Option<Vec<Group>>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum AgentRole {
    General,
    TextAnalysis,
    DataAnalysis,
    DataCollection,
    InformationRetrieval,
    SecurityReview,
    ReadOnlyAnalysis,
    Operations,
}

impl AgentRole {
    pub const ALL: [AgentRole; 8] = [
        AgentRole::General,
        AgentRole::TextAnalysis,
        AgentRole::DataAnalysis,
        AgentRole::DataCollection,
        AgentRole::InformationRetrieval,
        AgentRole::SecurityReview,
        AgentRole::ReadOnlyAnalysis,
        AgentRole::Operations,
    ];

    pub fn label(self) -> Label {
        match self {
            AgentRole::General => Label { en: "General", zh: "通用" },
            AgentRole::TextAnalysis => Label { en: "Text analysis", zh: "文本分析" },
            AgentRole::DataAnalysis => Label { en: "Data analysis", zh: "数据分析" },
            AgentRole::DataCollection => Label { en: "Data collection", zh: "数据采集" },
            AgentRole::InformationRetrieval => Label { en: "Information retrieval", zh: "信息检索" },
            AgentRole::SecurityReview => Label { en: "Security review", zh: "安全审查" },
            AgentRole::ReadOnlyAnalysis => Label { en: "Read-only analysis", zh: "只读分析" },
            AgentRole::Operations => Label { en: "Operations", zh: "运维" },
        }
    }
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
        self.categories.as_ref().is_none_or(|groups| groups.contains(&Group::of(skill)))
            && self.skills.iter().any(|entry| Agent::covers(entry, skill))
    }

    /// Whether one entry of `skills` stands for this skill.
    pub fn covers(entry: &str, skill: &str) -> bool {
        entry.strip_suffix('*').map_or(entry == skill, |start| skill.starts_with(start))
    }

    /// The soul as a model is told it. The boundaries come first, since the checker is given only the beginning.
    pub fn persona(&self) -> String {
        let role = self.role.filter(|role| *role != AgentRole::General).map_or("", |role| role.label().en);
        let parts = [
            ("Alias", self.code_name.as_str()),
            ("Role", role),
            ("Boundaries", &self.boundaries),
            ("Duties", &self.duties),
            ("Style", &self.style),
        ];
        let parts = parts.into_iter().map(|(name, text)| (name, text.trim())).filter(|(_, text)| !text.is_empty());
        let parts = parts.map(|(name, text)| [name, if text.contains('\n') { ":\n" } else { ": " }, text].concat());
        match &*Vec::from_iter(parts).join("\n") {
            "" => self.soul.clone(),
            parts => format!("Name: {}\n{parts}\n\n{}", self.name, self.soul).trim_end().to_owned(),
        }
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
