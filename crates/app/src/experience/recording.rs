//! Takes the engine's reports, and counts each with its earlier repeats.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use lingshu_core::{Effect, Id};
use lingshu_engine::Incident;
use lingshu_store::{Changes, IncidentFilter, IncidentRow, Page};

use super::ExperienceSettings;
use super::recall::passages;
use super::wording::{plain, shortened, topic};
use crate::{App, Result};

/// In characters.
pub(super) const LONGEST_MESSAGE: usize = 500;
const LONGEST_SITUATION: usize = 300;
const MOST_SITUATIONS: usize = 5;
/// Between batches, so that a flood of failures makes few commits.
const PAUSE: Duration = Duration::from_millis(100);

pub(super) fn situations(row: &IncidentRow) -> Vec<String> {
    serde_json::from_str(&row.situations).unwrap_or_default()
}

impl App {
    pub(crate) async fn keep_incidents(self: Arc<App>) {
        loop {
            let mut by_space = BTreeMap::<Id, Vec<Incident>>::new();
            for report in self.engine.take_reports().await {
                by_space.entry(report.space).or_default().push(report);
            }
            for (space, reports) in by_space {
                if let Err(error) = self.record(space, reports, Changes::default()).await {
                    tracing::warn!("incidents could not be logged: {error}");
                }
            }
            tokio::time::sleep(PAUSE).await;
        }
    }

    /// Commits them together with `changes`, and gives their rows.
    pub(super) async fn record(
        &self,
        space: Id,
        reports: Vec<Incident>,
        mut changes: Changes,
    ) -> Result<Vec<IncidentRow>> {
        let settings = self.engine.section::<ExperienceSettings>(space).await?;
        let _alone = self.experience.incident_locks.of(space).await;
        let mut news = Vec::new();
        for report in reports.into_iter().filter(|report| settings.logs(report.kind)) {
            news.extend(self.first_of_its_kind(report).await?);
        }
        if news.is_empty() {
            return Ok(news);
        }

        let key = |row: &IncidentRow| (row.topic, row.agent_id, row.user_id);
        let filter = IncidentFilter { topics: Some(news.iter().map(|row| row.topic).collect()), ..Default::default() };
        let stored = self.store.incidents(space, filter, Page::ALL).await?.items;
        let mut rows = BTreeMap::<_, IncidentRow>::new();
        for new in news {
            let old = rows.get(&key(&new)).or_else(|| stored.iter().find(|old| key(old) == key(&new)));
            let row = if let Some(old) = old { repeated(old, new)? } else { new };
            rows.insert(key(&row), row);
        }
        let rows = Vec::from_iter(rows.into_values());
        // First, so that whatever is listed is also recalled.
        if let Err(error) = self.index_incidents(&rows, passages).await {
            tracing::warn!("incidents could not be indexed: {error}");
        }
        rows.iter().for_each(|row| _ = changes.put(row));
        self.store.commit(changes).await?;
        self.expire_recalls(space);

        let older = self.store.older_incidents(space, settings.keep.into()).await?;
        if !older.is_empty() {
            self.discard(&older, Changes::default()).await?;
        }
        Ok(rows)
    }

    /// None if its agent is gone.
    async fn first_of_its_kind(&self, report: Incident) -> Result<Option<IncidentRow>> {
        let Incident { space, kind, message, skill, effect, agent, run, user, situation } = report;
        let agent_id = match agent {
            Some(named) => match self.store.agent(space, &named).await? {
                Some(agent) => Some(agent.id),
                None => return Ok(None),
            },
            None => None,
        };
        let (id, now, message) = (Id::generate(), self.engine.now(), shortened(&plain(&message), LONGEST_MESSAGE));
        let situation = Some(shortened(&plain(&situation), LONGEST_SITUATION)).filter(|asked| !asked.is_empty());
        Ok(Some(IncidentRow {
            id,
            space_id: space,
            topic: topic(kind, skill.as_deref(), &message),
            kind,
            skill,
            agent_id,
            user_id: user,
            run_id: run,
            message,
            situations: serde_json::to_string(situation.as_slice())?,
            destructive: effect == Some(Effect::Destructive),
            count: 1,
            last_id: id,
            first_at: now,
            last_at: now,
        }))
    }

    /// The caller holds the space's lock.
    pub(super) async fn discard(&self, rows: &[IncidentRow], mut changes: Changes) -> Result<()> {
        self.index_incidents(rows, |_| Vec::new()).await?;
        changes.delete_incidents(rows);
        Ok(self.store.commit(changes).await?)
    }
}

fn repeated(old: &IncidentRow, new: IncidentRow) -> Result<IncidentRow> {
    let (latest, mut asked) = (situations(&new), situations(old));
    asked.retain(|earlier| !latest.contains(earlier));
    let asked = Vec::from_iter(latest.into_iter().chain(asked).take(MOST_SITUATIONS));
    Ok(IncidentRow {
        id: old.id,
        situations: serde_json::to_string(&asked)?,
        destructive: old.destructive || new.destructive,
        count: old.count + 1,
        first_at: old.first_at,
        ..new
    })
}
