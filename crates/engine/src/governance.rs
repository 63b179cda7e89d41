//! What narrows a run's rights below its user's. A run passes it on to the runs that it starts, so nothing below an
//! agent can do what the agent may not.

use std::collections::BTreeSet;

use lingshu_agent::TurnInput;
use lingshu_core::{ApprovalMode, Channel, Id, KeyScope, Origin, RunKind, excerpt};
use lingshu_gate::{Agent, DEFAULT_ROUNDS, Failure, Principal};
use lingshu_store::{AgentRow, Result, RunRow};
use lingshu_task::Plan;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{Engine, patiently};

/// It is stored as JSON, so a later version must still read it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Governance {
    /// By name or id, the outermost first. They are read afresh for each step.
    pub agents: Vec<String>,
    pub confined: bool,
    /// The laxest mode that a turn here may have.
    pub approval: Option<ApprovalMode>,
    /// The one at the top. Its mode and mounts are read afresh for each step.
    pub conversation: Option<Id>,
    /// What the turns here are deleted with.
    pub owner: Option<Id>,
    /// The name of the task that they are taken for.
    pub task: Option<String>,
    /// Someone is waiting for the answer.
    pub attended: bool,
    /// A model above may have written the message.
    pub relayed: bool,
    /// That of the run at the top.
    pub channel: Channel,
    /// Where the work was asked for, if it goes on later by itself.
    pub asked_in: BTreeSet<Channel>,
    /// Of the API key that started the run at the top.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<KeyScope>,
}

impl Governance {
    pub fn of(run: &RunRow) -> Result<Governance> {
        Ok(run.governance.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default())
    }

    /// It goes back to what one person said, and not to a task of the space.
    pub fn is_personal(&self) -> bool {
        self.attended || self.conversation.is_some()
    }

    /// Those whose denials hold here.
    pub fn channels(&self) -> BTreeSet<Channel> {
        self.asked_in.iter().copied().chain([self.channel]).collect()
    }

    /// As it is stored for a task that someone starts by hand. Little is written, since such runs are many.
    pub fn by_hand(channel: Channel, scope: Option<&KeyScope>) -> Option<String> {
        let said =
            scope.map_or_else(|| json!({"channel": channel}), |scope| json!({"channel": channel, "scope": scope}));
        Some(said.to_string())
    }

    /// An agent governs the run, or another program's model asked for it.
    pub(crate) fn is_guarded(&self) -> bool {
        !self.agents.is_empty() || self.channel == Channel::Mcp
    }

    /// None where it says nothing.
    pub(crate) fn stored(&self) -> Result<Option<String>> {
        let is_narrowed = self.confined || !self.agents.is_empty() || self.scope.is_some();
        let matters = is_narrowed || self.channels() != [Channel::default()].into();
        Ok(matters.then(|| serde_json::to_string(self)).transpose()?)
    }
}

/// The agents that govern a run.
#[derive(Default)]
pub(crate) struct Agents {
    /// The outermost first, and each once.
    pub all: Vec<Id>,
    /// The one that the run brings in, and with which it needs a seat.
    pub new: Option<Id>,
}

/// An agent whose one skill is to ask an outside agent, through its one connection, only passes messages on.
pub fn relay_of(agent: &Agent) -> Option<&str> {
    match (&agent.skills[..], agent.connections.as_deref()?) {
        ([skill], [connection]) if skill == lingshu_agent::OUTSIDE => Some(connection),
        _ => None,
    }
}

pub struct NewTurn<'a> {
    pub agent: &'a AgentRow,
    /// Its `agent`, `rounds` and `relay` are filled in.
    pub input: TurnInput,
    /// Without the agent itself.
    pub governance: Governance,
    pub user: Id,
    pub origin: Origin,
    pub timezone: &'a str,
}

impl NewTurn<'_> {
    pub async fn row(self, engine: &Engine) -> Result<RunRow> {
        let NewTurn { agent, input, mut governance, user, origin, timezone } = self;
        let document = serde_json::from_str::<Agent>(&agent.document)?;
        let (rounds, relay) = (document.rounds.unwrap_or(DEFAULT_ROUNDS), relay_of(&document).map(str::to_owned));
        let input = serde_json::to_value(TurnInput { agent: agent.id, rounds, relay, ..input })?;
        governance.agents.push(agent.id.to_string());
        governance.confined = true;
        let blank = engine.blank_run(agent.space_id, user, origin, timezone, &input).await?;
        let (name, personal) = (agent.name.clone(), governance.is_personal());
        Ok(RunRow { kind: RunKind::Agent, name, personal, governance: governance.stored()?, ..blank })
    }
}

impl Engine {
    pub(crate) async fn agent(&self, space: Id, name: &str) -> std::result::Result<(AgentRow, Agent), Failure> {
        let row = patiently(|| self.store.agent(space, name)).await.map_err(Failure::not_applied)?;
        let row = row.ok_or_else(|| Failure::permanent(format!("there is no agent `{}`", excerpt(name))))?;
        if row.archived {
            return Err(Failure::permanent(format!("the agent `{}` is archived; bring it back first", row.name)));
        }
        self.store.note_use(space, row.id, self.now());
        Ok((AgentRow::clone(&row), serde_json::from_str(&row.document).map_err(Failure::permanent)?))
    }

    /// With the agent that its task names. One that is missing fails the first step.
    pub(crate) async fn governance_of(&self, run: &RunRow, plan: &Plan) -> Result<(Governance, Agents)> {
        let (mut governance, mut agents) = (Governance::of(run)?, Agents::default());
        governance.agents.extend(plan.agent.clone());
        governance.confined |= plan.confined;
        governance.asked_in.extend(&plan.asked_in);
        for name in &governance.agents {
            let row = Box::pin(patiently(|| self.store.agent(run.space_id, name))).await?;
            agents.new = row.map(|row| row.id).filter(|id| !agents.all.contains(id));
            agents.all.extend(agents.new);
        }
        agents.new = agents.new.filter(|_| run.kind == RunKind::Agent || plan.agent.is_some());
        Ok((governance, agents))
    }

    /// As things stand now, with the approval mode that applies to a model's calls.
    pub(crate) async fn principal(
        &self,
        run: &RunRow,
        governance: &Governance,
    ) -> std::result::Result<(Principal, ApprovalMode), Failure> {
        let (space, mut agents, mut approval) = (run.space_id, Vec::new(), governance.approval);
        for name in &governance.agents {
            let (row, agent) = Box::pin(self.agent(space, name)).await?;
            agents.push((row.id, agent));
        }
        if let (Some(id), Some((_, agent))) = (governance.conversation, agents.first_mut()) {
            let row = Box::pin(patiently(|| self.store.conversation(space, id))).await.map_err(Failure::not_applied)?;
            let row = row.ok_or_else(|| Failure::permanent("the conversation has been deleted"))?;
            for server in serde_json::from_str::<Vec<String>>(&row.mounts).map_err(Failure::permanent)? {
                agent.mount(server);
            }
            approval = approval.max(Some(row.approval));
        }
        let (user, root, timezone, confined) = (run.user_id, run.root_id, run.timezone.clone(), governance.confined);
        Ok((
            Principal {
                space,
                user,
                is_shared: !run.personal,
                scope: governance.scope.clone(),
                root,
                timezone,
                agents,
                confined,
                channels: governance.channels(),
                ..Principal::default()
            },
            approval.unwrap_or_default(),
        ))
    }
}
