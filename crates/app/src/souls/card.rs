//! The identity card. It is worked out from the agent and its runs, with no model.

use std::cmp::Reverse;
use std::collections::HashSet;

use lingshu_core::{Id, excerpt};
use lingshu_engine::Governance;
use lingshu_gate::{AgentRole, Group, Label};
use lingshu_store::Page;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::is_han;
use crate::{AgentDocument, App, Bilingual, Result};

const FEWEST_KEYWORDS: usize = 3;
const MOST_KEYWORDS: usize = 5;
const MOST_FROM_DUTIES: usize = 2;
/// What any agent can do, with no skill.
const TALENTS: [Label; FEWEST_KEYWORDS] = [
    Label { en: "Conversation", zh: "对话" },
    Label { en: "Writing", zh: "写作" },
    Label { en: "Translation", zh: "翻译" },
];

#[derive(Debug, Serialize, ToSchema)]
pub struct AgentCard {
    /// Its own, or else its role's.
    pub icon: String,
    /// Its name, if it has none.
    pub code_name: String,
    /// Three to five, from its role, its duties and the skills that it may use.
    pub keywords: Vec<Bilingual>,
    pub summary: String,
    pub state: AgentState,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum AgentState {
    Idle,
    /// A turn of it, or a task that it governs, is under way.
    Working,
    /// One of them awaits a person's approval.
    Waiting,
    NoModel,
}

/// What the cards of one space need, read once for all of them.
pub(crate) struct Cards<'a> {
    app: &'a App,
    /// By id or by name, as runs name them. So is `waiting`.
    working: HashSet<String>,
    waiting: HashSet<String>,
    has_default_model: bool,
    /// The connections' names and ids.
    models: HashSet<String>,
}

impl App {
    pub(crate) async fn cards(&self, space: Id) -> Result<Cards<'_>> {
        let models = self.store.connections_of_kind(space, "model", Page::ALL).await?.items;
        let defaults = [self.engine.own_model(space).await, self.engine.shared_model().await];
        Ok(Cards {
            app: self,
            working: self.agents_of_live_runs(space, false).await?,
            waiting: self.agents_of_live_runs(space, true).await?,
            has_default_model: defaults.iter().any(|model| matches!(model, Ok(Some(_)))),
            models: models.into_iter().flat_map(|row| [row.id.to_string(), row.name]).collect(),
        })
    }

    async fn agents_of_live_runs(&self, space: Id, await_approval: bool) -> Result<HashSet<String>> {
        let (mut agents, mut versions) = (HashSet::new(), HashSet::new());
        for (governance, version) in self.store.governors_of_live_runs(space, await_approval).await? {
            let governance: Option<Governance> = governance.as_deref().map(serde_json::from_str).transpose()?;
            agents.extend(governance.into_iter().flat_map(|governance| governance.agents));
            versions.insert(version);
        }
        for version in self.store.versions_by_id(space, versions.into_iter().collect()).await? {
            agents.extend(serde_json::from_str::<Value>(&version.document)?["agent"].as_str().map(str::to_owned));
        }
        Ok(agents)
    }
}

impl Cards<'_> {
    pub fn of(&self, id: Id, agent: &AgentDocument) -> AgentCard {
        let or = |own: &str, other: &str| if own.trim().is_empty() { other } else { own }.trim().to_owned();
        let summary =
            [&agent.description, &agent.duties, &agent.soul].into_iter().find_map(|text| first_sentence(text));
        AgentCard {
            icon: or(&agent.icon, icon(agent.role)),
            code_name: or(&agent.code_name, &agent.name),
            keywords: self.keywords(agent),
            summary: summary.map(excerpt).unwrap_or_default(),
            state: self.state(id, agent),
        }
    }

    fn state(&self, id: Id, agent: &AgentDocument) -> AgentState {
        let is_among = |agents: &HashSet<String>| agents.contains(&id.to_string()) || agents.contains(&agent.name);
        let has_model =
            agent.model.connection.as_ref().map_or(self.has_default_model, |name| self.models.contains(name));
        if is_among(&self.waiting) {
            AgentState::Waiting
        } else if is_among(&self.working) {
            AgentState::Working
        } else if has_model {
            AgentState::Idle
        } else {
            AgentState::NoModel
        }
    }

    fn keywords(&self, agent: &AgentDocument) -> Vec<Bilingual> {
        let role = agent.role.filter(|role| *role != AgentRole::General).map(|role| role.label().into());
        let duties = short_duties(&agent.duties).map(|duty| Bilingual { en: duty.to_owned(), zh: duty.to_owned() });
        let groups = self.groups(agent).into_iter().map(|group| group.label().into());
        let mut keywords: Vec<Bilingual> = Vec::new();
        let own = role.into_iter().chain(duties.take(MOST_FROM_DUTIES)).chain(groups).map(|word| (word, MOST_KEYWORDS));
        for (word, most) in own.chain(TALENTS.map(|talent| (talent.into(), FEWEST_KEYWORDS))) {
            let is_new = keywords.iter().all(|had| had.zh != word.zh && !had.en.eq_ignore_ascii_case(&word.en));
            if is_new && keywords.len() < most {
                keywords.push(word);
            }
        }
        keywords
    }

    /// Those in which it has most skills come first.
    fn groups(&self, agent: &AgentDocument) -> Vec<Group> {
        let built_in = self.app.engine.registry.entries().map(|entry| entry.spec.name);
        let added =
            agent.skills.iter().map(String::as_str).filter(|name| name.starts_with("api.") || name.starts_with("mcp."));
        let skills = Vec::from_iter(built_in.chain(added.take(1)).filter(|name| agent.permits(name)).map(Group::of));
        let mut groups = Vec::from_iter(Group::ALL.into_iter().filter(|group| skills.contains(group)));
        groups.sort_by_key(|group| Reverse(skills.iter().filter(|other| *other == group).count()));
        groups
    }
}

fn icon(role: Option<AgentRole>) -> &'static str {
    match role {
        None | Some(AgentRole::General) => "🤖",
        Some(AgentRole::TextAnalysis) => "📝",
        Some(AgentRole::DataAnalysis) => "📊",
        Some(AgentRole::DataCollection) => "📥",
        Some(AgentRole::InformationRetrieval) => "🔍",
        Some(AgentRole::SecurityReview) => "🛡️",
        Some(AgentRole::ReadOnlyAnalysis) => "📖",
        Some(AgentRole::Operations) => "🛠️",
    }
}

/// Its lines without their bullets and numbers, but for headings.
fn prose(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(str::trim).filter(|line| !line.starts_with('#'));
    let bare = lines.map(|line| {
        let numbered = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let item = numbered.strip_prefix(['.', '、', ')', '）']).filter(|rest| !rest.starts_with(char::is_numeric));
        item.unwrap_or(line).trim_matches(['-', '*', '+', '•', '>', '_', ' '])
    });
    bare.filter(|line| line.contains(char::is_alphanumeric))
}

fn first_sentence(text: &str) -> Option<&str> {
    let line = prose(text).next()?;
    let end = [". ", "。", "！"].into_iter().filter_map(|stop| Some(line.find(stop)? + stop.trim().len())).min();
    Some(&line[..end.unwrap_or(line.len())])
}

/// Those that are a few words each, as in a list.
fn short_duties(duties: &str) -> impl Iterator<Item = &str> {
    let is_short = |duty: &str| match duty.chars().count() {
        letters if duty.contains(is_han) => (2..=8).contains(&letters),
        letters => (2..=24).contains(&letters) && duty.split(' ').count() <= 3,
    };
    let lines = prose(duties).map(|line| line.trim_end_matches(['.', '。', ';', '；']).trim_start_matches("负责"));
    let lists = lines.map(|line| Vec::from_iter(line.split([',', '，', '、', ';', '；']).map(str::trim)));
    lists.filter(move |list| list.iter().all(|duty| is_short(duty) && !duty.ends_with([':', '：']))).flatten()
}
