//! Reminding an agent of what happened to it when it was asked something similar.

use std::collections::HashMap;

use lingshu_core::{Id, IncidentKind};
use lingshu_gate::Principal;
use lingshu_knowledge::Query;
use lingshu_store::{IncidentFilter, IncidentRow, Page};
use serde_json::json;

use super::ExperienceSettings;
use super::recording::situations;
use super::wording::{id_of, shortened};
use crate::search::{Corpus, Found, Hit};
use crate::{App, Result};

const MOST_RECALLED: usize = 3;
/// An incident has several passages, and some are of skills that the agent has lost.
const CANDIDATES: usize = 30;
/// In characters.
const LONGEST_SITUATION: usize = 60;
const LONGEST_ERROR: usize = 200;
const LONGEST_QUERY: usize = 500;

/// One for an agent's tasks and one for each of its users, so what it may not see is not even ranked.
fn corpus(space: Id, agent: Id, user: Option<Id>) -> Corpus {
    let [space_id, agent, user] = [space, agent, user.unwrap_or_default()].map(|id| id.to_string());
    Corpus { space, id: id_of(&["experience", &space_id, &agent, &user]) }
}

/// An incident is found by what was asked, and a correction also by its words.
pub(super) fn passages(row: &IncidentRow) -> Vec<String> {
    let words = (row.kind == IncidentKind::UserCorrection).then(|| row.message.clone());
    words.into_iter().chain(situations(row).into_iter().rev()).collect()
}

/// Whatever came from outside is quoted.
fn reminder(row: &IncidentRow) -> String {
    let asked = json!(shortened(&situations(row).into_iter().next().unwrap_or_default(), LONGEST_SITUATION));
    let (skill, error) = (row.skill.as_deref().unwrap_or_default(), json!(shortened(&row.message, LONGEST_ERROR)));
    match row.kind {
        IncidentKind::UserCorrection => {
            format!("When asked {asked}, you were corrected by the user: {}", json!(row.message))
        }
        IncidentKind::EmbeddingOutage => format!(
            "The embedding model is down, and its last logged error was {error}. Searches go by keyword alone \
             meanwhile, so they miss what is said in other words or another language."
        ),
        _ if skill.is_empty() => format!("When asked {asked}, you met this error: {error}"),
        _ => format!("When asked {asked}, your call of {} met this error: {error}", skill.replace('.', "_")),
    }
}

impl App {
    /// Gives each incident the passages that `of` names.
    pub(super) async fn index_incidents(
        &self,
        rows: &[IncidentRow],
        of: fn(&IncidentRow) -> Vec<String>,
    ) -> Result<()> {
        let mut by_corpus = HashMap::<_, Vec<_>>::new();
        for row in rows {
            let Some(agent) = row.agent_id else { continue };
            by_corpus.entry(corpus(row.space_id, agent, row.user_id)).or_default().push((row.id, of(row)));
        }
        for (corpus, sources) in by_corpus {
            self.index_all(corpus, sources).await?;
        }
        Ok(())
    }

    /// The most similar first, with why the search was by keyword alone.
    pub(crate) async fn recall_experience(&self, by: &Principal, query: &str) -> Result<(Vec<String>, Option<String>)> {
        let settings = self.engine.section::<ExperienceSettings>(by.space).await?;
        let Some(&(agent, _)) = by.agents.last().filter(|_| settings.recall) else { return Ok(Default::default()) };
        let users = [None].into_iter().chain((!by.is_shared).then_some(Some(by.user)));
        let corpora = Vec::from_iter(users.map(|user| corpus(by.space, agent, user).id));
        let Found { hits, keyword_only } = self.find(by.space, &corpora, query, Some(CANDIDATES)).await?;
        // What makes a situation similar to an outage is another one, whatever is asked.
        let outage = self.outage(by.space).await;
        let mut outages = Vec::new();
        if outage.is_some() {
            let filter = IncidentFilter { kind: Some(IncidentKind::EmbeddingOutage), ..Default::default() };
            outages = self.store.incidents(by.space, filter, Page::first(1)).await?.items;
        }
        let similar = self.similar_incidents(by, query, hits, settings.similarity).await?;
        let reminders = similar.iter().take(MOST_RECALLED).chain(&outages).map(reminder);
        Ok((reminders.collect(), keyword_only.or(outage)))
    }

    async fn similar_incidents(
        &self,
        by: &Principal,
        query: &str,
        mut hits: Vec<Hit>,
        least: f64,
    ) -> Result<Vec<IncidentRow>> {
        if hits.is_empty() {
            return Ok(Vec::new());
        }
        // A score makes light of the words that most passages have, and those are of what goes wrong most often.
        let query = Query::new(&shortened(query, LONGEST_QUERY));
        hits.retain(|hit| f64::from(hit.score.max(query.share_in(&hit.text))) >= least);
        let filter = IncidentFilter { ids: Some(hits.iter().map(|hit| hit.source).collect()), ..Default::default() };
        let mut rows = self.store.incidents(by.space, filter, Page::ALL).await?.items;
        rows.retain(|row| row.kind == IncidentKind::UserCorrection || row.skill.iter().all(|skill| by.permits(skill)));
        rows.sort_by_key(|row| hits.iter().position(|hit| hit.source == row.id));
        Ok(rows)
    }
}
