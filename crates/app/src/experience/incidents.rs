//! Browsing and deleting incidents, and the one kind that a person reports: a correction.

use lingshu_agent::{TurnInput, UNKNOWN};
use lingshu_core::{Id, IncidentKind, RunKind, Time};
use lingshu_store::{Changes, IncidentRow, Page};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::notes::checked_text;
use super::recording::situations;
use crate::progress::PROGRESS_UPDATE;
use crate::{Actor, App, Error, List, Paging, Result};

#[derive(Debug, Serialize, ToSchema)]
pub struct Incident {
    pub id: Id,
    pub kind: IncidentKind,
    pub skill: Option<String>,
    pub agent: Option<Id>,
    /// This and `message` are the latest repeat's.
    pub run: Option<Id>,
    /// The error, or a correction's words.
    pub message: String,
    /// What was asked, or else the task's name: the last five that differ, the latest first.
    pub situations: Vec<String>,
    pub count: i64,
    pub first_at: Time,
    pub last_at: Time,
}

impl From<IncidentRow> for Incident {
    fn from(row: IncidentRow) -> Incident {
        let situations = situations(&row);
        let IncidentRow { id, kind, skill, agent_id: agent, run_id: run, message, count, first_at, last_at, .. } = row;
        Incident { id, kind, skill, agent, run, message, situations, count, first_at, last_at }
    }
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct IncidentFilter {
    pub kind: Option<IncidentKind>,
    pub skill: Option<String>,
    pub agent: Option<Id>,
    /// A part of the skill's name, the message or a situation.
    pub search: Option<String>,
}

impl IncidentFilter {
    pub(super) fn seen_by(self, actor: &Actor) -> lingshu_store::IncidentFilter {
        let IncidentFilter { kind, skill, agent, search } = self;
        let search = search.map(|part| part.trim().to_owned()).filter(|part| !part.is_empty());
        lingshu_store::IncidentFilter { seen_by: Some(actor.user.id), kind, skill, agent, search, ..Default::default() }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Correction {
    /// What the agent should know or do next time, in up to 500 characters.
    pub text: String,
}

impl App {
    /// The one that happened last comes first.
    pub async fn incidents(&self, actor: &Actor, filter: IncidentFilter, paging: Paging) -> Result<List<Incident>> {
        Ok(self.store.incidents(actor.space, filter.seen_by(actor), paging.page()?).await?.into())
    }

    pub async fn delete_incident(&self, actor: &Actor, id: Id) -> Result<()> {
        let filter = lingshu_store::IncidentFilter { ids: Some(vec![id]), ..IncidentFilter::default().seen_by(actor) };
        let found = self.remove_incidents(actor.space, filter, self.audited(actor, "incident.delete", id, "")).await?;
        found.then_some(()).ok_or_else(|| Error::not_found("incident"))
    }

    pub async fn delete_incidents(&self, actor: &Actor, filter: IncidentFilter) -> Result<()> {
        let changes = self.audited(actor, "incident.clear", actor.space, "");
        self.remove_incidents(actor.space, filter.seen_by(actor), changes).await.map(drop)
    }

    /// False, with nothing committed, if there were none.
    pub(super) async fn remove_incidents(
        &self,
        space: Id,
        filter: lingshu_store::IncidentFilter,
        changes: Changes,
    ) -> Result<bool> {
        let _alone = self.experience.incident_locks.of(space).await;
        let rows = self.store.incidents(space, filter, Page::ALL).await?.items;
        if !rows.is_empty() {
            self.discard(&rows, changes).await?;
        }
        Ok(!rows.is_empty())
    }

    /// It is about the last skill that the turn worked with, or else about the agent.
    pub async fn correct(&self, actor: &Actor, id: Id, correction: Correction) -> Result<Incident> {
        let space = actor.space;
        let run = self.run_row(actor, id).await?;
        if run.kind != RunKind::Agent {
            return Err(Error::conflict("not_a_turn", "only an agent's turn can be corrected"));
        }
        let words = checked_text(&correction.text)?;
        let input: TurnInput = serde_json::from_value(self.store.blobs().value(id, run.input).await?)?;
        let steps = self.store.steps(space, id, None, Page::ALL).await?.items;
        let mut calls = steps.into_iter().filter(|step| step.path.starts_with("call_"));
        let report = lingshu_engine::Incident {
            skill: calls
                .rfind(|step| ![UNKNOWN, PROGRESS_UPDATE].contains(&step.skill.as_str()))
                .map(|step| step.skill),
            agent: Some(input.agent.to_string()),
            run: Some(id),
            // A team's tasks recall only what all may see.
            user: (run.personal || !actor.is_in_team()).then_some(actor.user.id),
            situation: input.text,
            ..lingshu_engine::Incident::new(space, IncidentKind::UserCorrection, words)
        };
        let mut rows = self.record(space, vec![report], self.audited(actor, "incident.correct", id, "")).await?;
        rows.pop().map(Incident::from).ok_or_else(|| Error::not_found("agent"))
    }
}
