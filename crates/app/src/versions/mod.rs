//! Every change of an agent or of its rules is a version.

mod way_back;

use lingshu_core::{ChangeSource, Id, Time};
use lingshu_store::{AgentVersionRow, Page};
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;
pub(crate) use way_back::WayBack;

use crate::agents::{AgentSetup, Edit, Saved};
use crate::rules::{Way, is_safety};
use crate::{Actor, AgentFileName, App, Error, List, Paging, Result, SoulParts};

const FEWEST_KEPT: u32 = 10;
const READ_AT_ONCE: u64 = 200;

#[derive(Debug, Serialize, ToSchema)]
pub struct AgentVersion {
    pub number: i64,
    pub at: Time,
    pub source: ChangeSource,
    /// The user's name; none for the system.
    pub author: Option<String>,
    pub summary: String,
    /// It added or changed a safety rule.
    pub safety: bool,
}

impl From<AgentVersionRow> for AgentVersion {
    fn from(AgentVersionRow { number, at, source, author, summary, is_safety, .. }: AgentVersionRow) -> AgentVersion {
        AgentVersion { number, at, source, author, summary, safety: is_safety }
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct AgentSnapshot {
    #[serde(flatten)]
    pub version: AgentVersion,
    /// soul.md
    pub soul: String,
    /// memory.md
    pub memory: String,
    /// The rest of the agent's document, as JSON.
    pub settings: String,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Rollback {
    /// The latest now.
    #[serde(flatten)]
    pub version: AgentVersion,
    /// The texts of the safety rules that stay as they are, though the earlier version lacked them or differed.
    pub kept_safety: Vec<String>,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Pruning {
    /// How many of the newest versions stay; at least 10.
    pub keep: u32,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Pruned {
    pub removed: i64,
}

impl AgentSetup {
    /// The document but for what soul.md holds.
    pub(crate) fn settings(&self) -> String {
        let (mut settings, soul) = (json!(self.document), json!(SoulParts::of(&self.document)));
        settings.as_object_mut().into_iter().for_each(|keys| keys.retain(|key, _| soul.get(key).is_none()));
        format!("{settings:#}\n")
    }

    /// Becomes `earlier`, but for the safety rules. Gives the texts of those that this leaves other than they were.
    fn roll_back(&mut self, earlier: AgentSetup) -> Vec<String> {
        let mut safety = std::mem::replace(self, earlier).rules.rules;
        safety.retain(is_safety);
        let rules = &mut self.rules.rules;
        let differing =
            safety.iter().filter(|now| !rules.iter().any(|then| then.id == now.id && then.terms == now.terms));
        let kept = differing.map(|rule| rule.terms.text.clone()).collect();
        rules.retain(|then| safety.iter().all(|now| now.id != then.id));
        rules.splice(..0, safety);
        kept
    }
}

impl App {
    pub async fn agent_versions(&self, actor: &Actor, id: Id, paging: Paging) -> Result<List<AgentVersion>> {
        let (_alone, saved) = self.hold(actor.space, id).await?;
        Ok(self.store.agent_versions(&saved.row, paging.page()?).await?.into())
    }

    pub(crate) async fn latest_version(&self, saved: &Saved) -> Result<AgentVersion> {
        let page = self.store.agent_versions(&saved.row, Page { limit: 1, after: Some(saved.version + 1) }).await?;
        page.items.into_iter().next().map(Into::into).ok_or_else(|| Error::not_found("version"))
    }

    async fn go_back(&self, space: Id, id: Id, number: i64) -> Result<(AgentVersion, AgentSetup)> {
        // Later changes only add versions, so the lock is needed no longer.
        let (_, Saved { row, mut setup, version, oldest }) = self.hold(space, id).await?;
        let mut after = (oldest..=version).contains(&number).then_some(version + 1);
        while after.is_some() {
            let page = self.store.agent_versions(&row, Page { limit: READ_AT_ONCE, after }).await?;
            after = page.next;
            for version in page.items {
                if version.number == number {
                    return Ok((version.into(), setup));
                }
                let Some(way_back) = version.way_back else { break };
                setup = serde_json::from_str::<WayBack>(&way_back)?.follow(setup)?;
            }
        }
        Err(Error::not_found("version"))
    }

    pub async fn agent_snapshot(&self, actor: &Actor, id: Id, number: i64) -> Result<AgentSnapshot> {
        let (version, setup) = self.go_back(actor.space, id, number).await?;
        let [soul, memory] = AgentFileName::BOTH.map(|name| name.text(&setup));
        Ok(AgentSnapshot { version, soul, memory, settings: setup.settings() })
    }

    /// It makes a new version.
    pub async fn roll_agent_back(&self, actor: &Actor, id: Id, number: i64) -> Result<Rollback> {
        let ((_, earlier), mut kept_safety) = (self.go_back(actor.space, id, number).await?, Vec::new());
        let change = |setup: &mut AgentSetup| {
            kept_safety = setup.roll_back(earlier);
            Ok(format!("Rolled back to version {number}"))
        };
        let saved = self.revise(id, Edit { way: Way::Rollback, ..Edit::by(actor, "agent.rollback") }, change).await?;
        Ok(Rollback { version: self.latest_version(&saved).await?, kept_safety })
    }

    pub async fn prune_agent_versions(&self, actor: &Actor, id: Id, Pruning { keep }: Pruning) -> Result<Pruned> {
        let (_alone, Saved { row, version, oldest, .. }) = self.hold(actor.space, id).await?;
        actor.require_keeper()?;
        if keep < FEWEST_KEPT {
            let message = format!("the newest {FEWEST_KEPT} versions always stay");
            return Err(Error::bad_field("keep", "out_of_range", message, "Keep at least that many."));
        }
        let removed = (version - oldest + 1 - i64::from(keep)).max(0);
        if removed > 0 {
            let mut changes = self.audited(actor, "agent.prune", id, &row.name);
            changes.prune_agent_versions(&row, oldest + removed);
            self.store.commit(changes).await?;
        }
        Ok(Pruned { removed })
    }
}
