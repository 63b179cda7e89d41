//! Tasks as tools for another program's model.

use std::time::Duration;

use lingshu_core::{Channel, Id, Status, Time, WaitingFor};
use lingshu_store::{RunRow, TaskFilter};
use lingshu_task::Document;
use pinyin::ToPinyin;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::{Actor, App, Error, List, Paging, Result};

const TASKS_A_PAGE: u64 = 200;
/// Clients put their own prefix before a name, and models take 64 characters in all.
const LONGEST_STEM: usize = 24;
/// Clients and proxies commonly give up after a minute.
const PATIENCE: Duration = Duration::from_secs(45);
const MOST_OUTPUT_BYTES: usize = 64 << 10;

pub struct TaskTool {
    pub name: String,
    pub title: String,
    pub description: String,
    pub schema: Map<String, Value>,
}

#[derive(Serialize)]
pub struct RunReport {
    pub run: Id,
    pub status: Status,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub degraded: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting_for: Option<WaitingFor>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wake_at: Option<Time>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<Value>,
    /// The start of its JSON, in place of an output that is too large.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_start: Option<String>,
}

/// The task's name in plain letters, and then its id, by which alone a call finds it.
fn tool_name(name: &str, id: Id) -> String {
    let spell = |letter: char| match letter.to_pinyin() {
        Some(sound) => format!(" {} ", sound.with_tone_num_end().replace(char::is_numeric, "").replace('ü', "v")),
        None => letter.to_ascii_lowercase().to_string(),
    };
    let spelt = String::from_iter(name.chars().map(spell));
    let words = spelt.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let lead = (!words.clone().next().is_some_and(|word| word.starts_with(char::is_alphabetic))).then_some("task");
    let mut stem = Vec::from_iter(lead.into_iter().chain(words)).join("_");
    stem.truncate(LONGEST_STEM);
    format!("{}_{id}", stem.trim_end_matches('_'))
}

impl App {
    /// Drafts are left out, since they cannot run.
    pub async fn task_tools(&self, actor: &Actor, cursor: Option<String>) -> Result<List<TaskTool>> {
        let filter = TaskFilter { draft: Some(false), archived: Some(false), ..TaskFilter::default() };
        let page = self.tasks_in_scope(actor, filter, Paging { limit: Some(TASKS_A_PAGE), cursor }.page()?).await?;
        let versions = page.items.iter().map(|task| task.version_id).collect();
        let mut versions = self.store.versions_by_id(actor.space, versions).await?;
        versions.sort_by_key(|version| version.task_id);
        let tools = versions.into_iter().map(|version| {
            let document: Document = serde_json::from_str(&version.document)?;
            let about = format!("{}\n{}", document.name, document.description.as_deref().unwrap_or_default());
            Ok(TaskTool {
                name: tool_name(&document.name, version.task_id),
                description: about.trim_end().to_owned(),
                schema: document.input_schema(),
                title: document.name,
            })
        });
        Ok(List::new(tools.collect::<Result<_>>()?, page.next))
    }

    pub async fn call_task_tool(&self, actor: &Actor, name: &str, input: Map<String, Value>) -> Result<RunReport> {
        let task = name.rsplit_once('_').and_then(|(_, id)| id.parse().ok()).ok_or(Error::not_found("task"))?;
        let run = self.submit_by_hand(actor, Channel::Mcp, task, input).await?.run;
        self.report_run(actor, run.id).await
    }

    /// Waits a while for its end, unless that is plainly far off.
    pub async fn report_run(&self, actor: &Actor, id: Id) -> Result<RunReport> {
        let limit = self.engine.now() + PATIENCE;
        let is_far_off = |run: &RunRow| match run.waiting_for {
            Some(WaitingFor::Approval) => true,
            Some(WaitingFor::Sleep | WaitingFor::Retry) => run.wake_at.is_some_and(|wake| wake > limit),
            _ => false,
        };
        self.wait_for_run(actor, id, PATIENCE, |run| !run.status.is_live() || is_far_off(run)).await?;
        let run = self.run_alone(actor, id).await?;
        let (output, output_start) = match run.data.output.as_deref().map(|output| output.get()) {
            Some(json) if json.len() > MOST_OUTPUT_BYTES => {
                (None, Some(json[..json.floor_char_boundary(MOST_OUTPUT_BYTES)].to_owned()))
            }
            json => (json.map(serde_json::from_str).transpose()?.filter(|output: &Value| !output.is_null()), None),
        };
        let crate::Run { status, degraded, waiting_for, wake_at, error, .. } = run;
        Ok(RunReport { run: id, status, degraded, waiting_for, wake_at, error, output, output_start })
    }
}
