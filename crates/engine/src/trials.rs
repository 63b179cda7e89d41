//! A trial is a run of one step of an unsaved document. It leaves no mark on any task, and lasts a day.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use lingshu_core::{Channel, Id, KeyScope, Origin, RunKind, Time};
use lingshu_store::{Changes, Error, Page, Result, RunRow, TrialRow};
use lingshu_task::{Plan, Sample, Trial};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Engine, Governance, Signal, Submitted};

const KEPT_FOR: Duration = Duration::from_secs(24 * 3600);
const REMOVED_AT_ONCE: u64 = 50;

#[derive(Serialize, Deserialize)]
pub struct TrialDefinition {
    pub document: Value,
    pub step: String,
    pub samples: BTreeMap<String, Sample>,
}

pub struct NewTrial<'a> {
    pub definition: TrialDefinition,
    pub space: Id,
    pub user: Id,
    pub channel: Channel,
    pub scope: Option<&'a KeyScope>,
    pub task: Option<Id>,
    pub name: String,
    pub timezone: &'a str,
    pub input: &'a Value,
}

impl Engine {
    pub async fn submit_trial(&self, new: NewTrial<'_>) -> Result<Submitted> {
        let blank = self.blank_run(new.space, new.user, Origin::Trial, new.timezone, new.input).await?;
        let governance = Governance::by_hand(new.channel, new.scope);
        let run = RunRow { kind: RunKind::Trial, task_id: new.task, name: new.name, governance, ..blank };
        let definition = self.store.blobs().save(run.id, serde_json::to_string(&new.definition)?).await?;
        let mut changes = Changes::default();
        changes.insert(&TrialRow { definition: Some(definition), ..expiry_of(&run) });
        self.store.commit(changes).await?;
        self.submit(run).await
    }

    pub async fn trial_definition(&self, run: &RunRow) -> Result<TrialDefinition> {
        let stored = self.store.trial(run.space_id, run.id).await?.and_then(|trial| trial.definition);
        let stored = stored.ok_or_else(|| Error::Failed("the trial has been removed".to_owned()))?;
        Ok(serde_json::from_str(&self.store.blobs().load(run.id, stored).await?)?)
    }

    pub(crate) async fn trial_plan(&self, run: &RunRow) -> Result<Arc<Plan>> {
        let TrialDefinition { document, step, samples } = self.trial_definition(run).await?;
        let trial = Trial::compile(&document, &step, &self.skills_as_saved(&document));
        let trial = trial.map_err(|problems| Error::Failed(format!("the step cannot run: {}", problems[0])))?;
        Ok(Arc::new(trial.with_samples(samples)))
    }

    pub(crate) async fn sweep_trials(self) {
        loop {
            match self.remove_old_trials().await {
                Ok(Some(next)) => self.clock.sleep_until(Some(next)).await,
                Ok(None) => tokio::time::sleep(Duration::from_secs(1)).await,
                Err(error) => {
                    tracing::warn!("old trials could not be removed: {error}");
                    tokio::time::sleep(Duration::from_secs(60)).await;
                }
            }
        }
    }

    /// When to look again; nothing if some had to be cancelled first.
    async fn remove_old_trials(&self) -> Result<Option<Time>> {
        let now = self.now();
        let oldest = self.store.oldest_trials(Page::first(REMOVED_AT_ONCE)).await?.items;
        let first = oldest.iter().map(|trial| trial.created_at).min().unwrap_or(now);
        let (mut ended, mut next) = (Vec::new(), Some(first + KEPT_FOR));
        for trial in oldest.into_iter().filter(|trial| trial.created_at + KEPT_FOR <= now) {
            if self.live.is_kept(trial.id) {
                let cancel = Signal::Cancel { reason: "a trial lasts for a day at most".to_owned() };
                self.signal(trial.space_id, trial.id, &cancel, Changes::default()).await?;
                next = None;
            } else {
                ended.push(trial.id);
            }
        }
        if !ended.is_empty() {
            // The files first, since the rows are all that would lead back to them.
            self.store.blobs().remove(&ended).await?;
            let mut changes = Changes::default();
            changes.delete_runs(&ended);
            self.store.commit(changes).await?;
        }
        Ok(next)
    }
}

pub(crate) fn expiry_of(run: &RunRow) -> TrialRow {
    TrialRow { id: run.id, space_id: run.space_id, definition: None, created_at: run.created_at }
}
