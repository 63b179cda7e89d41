//! Critical tasks and skills change only by an admin's own hand, and so does all that a critical task names.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use lingshu_core::{Channel, Id, Origin, TeamRole, excerpt};
use lingshu_store::{AgentRow, PackRow, RunRow, SkillSetRow, TaskRow};
use serde_json::Value;

use crate::tasks::{agents_named, entries};
use crate::{Actor, AgentDocument, App, Error, Kind, Result, task_references};

/// Something that a task can depend on. A name is protected even while nothing has it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Task(Id),
    /// By id or name.
    Agent(String),
    /// What every agent is told.
    AllAgents,
    Pack(String),
    Api(String),
}

impl Part {
    pub fn agent(row: &AgentRow) -> [Part; 2] {
        [Part::Agent(row.id.to_string()), Part::Agent(row.name.clone())]
    }

    fn api(skill: &str) -> Option<Part> {
        Some(Part::Api(skill.strip_prefix("api.")?.split('.').next()?.to_owned()))
    }

    fn in_task(document: &Value) -> Vec<Part> {
        let task = |(_, pointer): (_, String)| Some(Part::Task(document.pointer(&pointer)?.as_str()?.parse().ok()?));
        let mut parts = Vec::from_iter(task_references(document).into_iter().filter_map(task));
        parts.extend(agents_named(document).map(Part::Agent));
        for (_, _, step) in entries(document) {
            let skill = step["skill"].as_str().unwrap_or_default();
            let pack = step["with"]["pack"].as_str().filter(|_| skill.starts_with("pack."));
            parts.extend(Part::api(skill).into_iter().chain(pack.map(|name| Part::Pack(name.to_owned()))));
        }
        parts
    }

    fn in_agent(agent: AgentDocument) -> Vec<Part> {
        let packs = agent.packs.into_iter().flatten().chain(agent.pinned).map(Part::Pack);
        packs.chain(agent.skills.iter().filter_map(|skill| Part::api(skill))).chain([Part::AllAgents]).collect()
    }
}

/// A run is not its user's own hand: an editor may have written its steps, or a model chosen them.
fn is_admin_in_person(actor: &Actor) -> bool {
    actor.role == TeamRole::Admin && actor.channel() != Channel::Unattended
}

fn refusal(detail: String) -> Error {
    Error::new(Kind::Forbidden, "critical", detail)
}

impl App {
    /// Refuses a change to something that is marked critical, or that goes by any of these `names` in a critical task.
    pub(crate) async fn guard_critical(&self, actor: &Actor, is_marked: bool, names: &[Part]) -> Result<()> {
        if is_admin_in_person(actor) {
            return Ok(());
        }
        if is_marked {
            return Err(refusal("this is marked critical, so only an admin can change it, in person".to_owned()));
        }
        let protected = Box::pin(self.parts_of_critical_tasks(actor.space)).await?;
        match names.iter().find_map(|name| protected.get(name)) {
            Some(task) => Err(refusal(format!(
                "the critical task `{}` depends on this, so only an admin can change it, in person",
                excerpt(task)
            ))),
            None => Ok(()),
        }
    }

    pub(crate) async fn guard_task(&self, actor: &Actor, task: &TaskRow) -> Result<()> {
        self.guard_critical(actor, task.critical, &[Part::Task(task.id)]).await
    }

    /// A note is read by its agent, or else by all.
    pub(crate) async fn guard_note(&self, actor: &Actor, agent: Option<Id>) -> Result<()> {
        self.guard_critical(actor, false, &[agent.map_or(Part::AllAgents, |id| Part::Agent(id.to_string()))]).await
    }

    pub(crate) async fn guard_pack(&self, actor: &Actor, pack: &PackRow) -> Result<()> {
        self.guard_critical(actor, pack.critical, &[Part::Pack(pack.name.clone())]).await
    }

    pub(crate) async fn guard_api(&self, actor: &Actor, api: &SkillSetRow) -> Result<()> {
        self.guard_critical(actor, api.critical, &[Part::Api(api.name.clone())]).await
    }

    /// Anyone may cancel or resume what they began by hand. It gives the run's task.
    pub(crate) async fn guard_run(&self, actor: &Actor, run: &RunRow) -> Result<Option<Arc<TaskRow>>> {
        let task = match run.own_task() {
            Some(task) => self.store.task(run.space_id, task).await?,
            None => None,
        };
        let root = match run.parent_id {
            Some(_) => self.store.run(run.space_id, run.root_id).await?,
            None => None,
        };
        let top = root.as_ref().unwrap_or(run);
        if let Some(id) = top.own_task().filter(|_| (top.origin, top.user_id) != (Origin::Manual, actor.user.id))
            && self.store.task(top.space_id, id).await?.is_some_and(|task| task.critical)
        {
            self.guard_critical(actor, true, &[]).await?;
        }
        Ok(task)
    }

    /// Each with the name of a critical task that leads to it.
    async fn parts_of_critical_tasks(&self, space: Id) -> Result<HashMap<Part, String>> {
        let mut found = HashMap::new();
        let critical = self.store.critical_tasks(space).await?;
        let versions = self.store.versions_by_id(space, critical.iter().map(|task| task.version_id).collect()).await?;
        let read = HashSet::<Id>::from_iter(critical.iter().map(|task| task.id));
        for version in versions {
            let document: Value = serde_json::from_str(&version.document)?;
            let (name, mut frontier) = (document["name"].as_str().unwrap_or_default(), Part::in_task(&document));
            while let Some(part) = frontier.pop() {
                if !found.contains_key(&part) && !matches!(part, Part::Task(id) if read.contains(&id)) {
                    frontier.extend(self.parts_below(space, &part).await?);
                    found.insert(part, name.to_owned());
                }
            }
        }
        Ok(found)
    }

    async fn parts_below(&self, space: Id, part: &Part) -> Result<Vec<Part>> {
        match part {
            Part::Task(id) => {
                let versions = Vec::from_iter(self.store.task(space, *id).await?.map(|task| task.version_id));
                let Some(version) = self.store.versions_by_id(space, versions).await?.pop() else {
                    return Ok(Vec::new());
                };
                Ok(Part::in_task(&serde_json::from_str(&version.document)?))
            }
            Part::Agent(name) => match self.store.agent(space, name).await? {
                Some(row) => Ok(Part::in_agent(serde_json::from_str(&row.document)?)),
                None => Ok(Vec::new()),
            },
            Part::AllAgents | Part::Pack(_) | Part::Api(_) => Ok(Vec::new()),
        }
    }
}
