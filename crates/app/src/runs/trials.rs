//! Trying one step of a document that need not be saved, or even whole.

use std::collections::BTreeMap;
use std::time::Duration;

use lingshu_core::{Field, Id, Problem, Status};
use lingshu_engine::{NewTrial, TrialDefinition};
use lingshu_task::{Document, MOST_OUTPUT_BYTES, Sample, Source, Trial, Triggers};
use serde::Deserialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::{Actor, App, Error, Kind, Result, Run};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TrialRequest {
    #[schema(value_type = Document)]
    pub document: Value,
    /// The id of the step to run.
    pub step: String,
    #[schema(value_type = Option<BTreeMap<String, Value>>)]
    pub input: Option<Map<String, Value>>,
    /// For each earlier step that it reads, a run in which a step of that id has ended.
    #[serde(default)]
    #[schema(value_type = BTreeMap<String, String>)]
    pub samples: BTreeMap<String, Id>,
    /// The task that is being edited, for `task.id` in templates.
    pub task: Option<Id>,
}

impl App {
    /// Answers as `start_run` does.
    pub async fn start_trial(&self, actor: &Actor, request: TrialRequest, wait: Option<Duration>) -> Result<Run> {
        let TrialRequest { mut document, step, input, samples, task } = request;
        if let Some(task) = task {
            self.task_row(actor, task).await?;
        }
        self.refuse_if_full(actor.space)?;
        let mut unresolved = self.resolve(actor.space, &mut document).await?;
        let added = self.engine.added_skills(actor.space, &document).await?;
        let trial = Trial::compile(&document, &step, &self.engine.skills(&added)).map_err(Error::invalid)?;
        let place = trial.document.all_steps().find(|(_, written)| written.id == step).map(|(place, _)| place);
        unresolved.retain(|problem| place.as_ref().is_some_and(|place| problem.field.is_within(place)));
        if !unresolved.is_empty() {
            return Err(Error::invalid(unresolved));
        }
        let input = trial.plan.complete_input(input.unwrap_or_default()).map_err(Error::invalid)?;
        let samples = self.samples(actor, &trial.sources, &samples).await?;
        let timezone = self.settings.timezone();
        let (triggers, _) = Triggers::read(&trial.document, &timezone, &Triggers::default(), self.engine.now());
        let submitted = self.engine.submit_trial(NewTrial {
            definition: TrialDefinition { document, step, samples },
            space: actor.space,
            user: actor.user.id,
            channel: actor.channel(),
            scope: actor.scope.as_deref(),
            task,
            name: trial.document.name,
            timezone: &triggers.timezone,
            input: &input,
        });
        self.attend(actor, submitted.await?, wait).await
    }

    async fn samples(
        &self,
        actor: &Actor,
        sources: &[Source],
        runs: &BTreeMap<String, Id>,
    ) -> Result<BTreeMap<String, Sample>> {
        let (mut samples, mut missing, mut bytes) = (BTreeMap::new(), Vec::new(), 0);
        for Source { id, may_fail } in sources {
            let step = match runs.get(id) {
                Some(&run) if self.run_row(actor, run).await.is_ok() => {
                    self.store.step_named(actor.space, run, id).await?
                }
                _ => None,
            };
            let fits =
                |status| matches!(status, Status::Succeeded | Status::Skipped) || (*may_fail && status.is_failure());
            let Some(step) = step.filter(|step| fits(step.status)) else {
                missing.push(no_sample(id));
                continue;
            };
            let has_handles = step.output.as_ref().is_some_and(|output| output.has_handles());
            let json = match step.output {
                Some(output) => self.store.blobs().load(step.run_id, output).await?,
                None => Value::Null.to_string(),
            };
            bytes += json.len();
            if bytes > MOST_OUTPUT_BYTES {
                let detail = format!("a trial's samples are at most {} MiB together", MOST_OUTPUT_BYTES >> 20);
                return Err(Error::new(Kind::TooLarge, "too_large", detail));
            }
            samples.insert(
                id.clone(),
                Sample { status: step.status, output: serde_json::from_str(&json)?, has_handles, error: step.error },
            );
        }
        if missing.is_empty() { Ok(samples) } else { Err(Error { code: "sample_missing", ..Error::invalid(missing) }) }
    }
}

fn no_sample(step: &str) -> Problem {
    let message = format!("this step reads `{step}`, of which there is no sample");
    Field::new("samples").key(step).problem("sample_missing", message, format!("Test `{step}` first."))
}
