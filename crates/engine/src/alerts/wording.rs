//! An alert's detail as people read it: steps by their names, in both languages.

use std::sync::LazyLock;

use lingshu_core::NotificationKind;
use lingshu_language::to_chinese;
use lingshu_store::{NotificationRow, Result};
use regex::{Captures, Regex};
use serde_json::Value;

use crate::scheduler::TimedTask;
use crate::{Engine, patiently};

/// Where an error names a step of the run's own, and not a sub-task's.
static STEP: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"((?:^|, but |failed too: )step)\s`([^`]+)`").expect("a valid pattern"));

impl Engine {
    /// In English and in Chinese.
    pub(super) async fn detail(&self, task: &TimedTask, told: &NotificationRow) -> Result<[String; 2]> {
        let zone = lingshu_schedule::zone(task.timezone(0)).unwrap_or(jiff::tz::TimeZone::UTC);
        if told.kind == NotificationKind::ApprovalNeeded {
            // What follows a skill's question is what it asks about, such as a command.
            let (question, subject) = told.message.split_at(told.message.find("\n\n").unwrap_or(told.message.len()));
            return Ok([told.message.clone(), to_chinese(question, &zone) + subject]);
        }
        let document = self.document_of(task, told).await?;
        let named = |is_chinese| {
            STEP.replace_all(&told.message, |found: &Captures| {
                let name = self.step_name(&document, &found[2], is_chinese).unwrap_or(&found[2]);
                format!("{} `{}`", &found[1], name.replace('`', "'"))
            })
        };
        Ok([named(false).into_owned(), to_chinese(&named(true), &zone)])
    }

    /// That of the run which the news is about, or null.
    async fn document_of(&self, task: &TimedTask, told: &NotificationRow) -> Result<Value> {
        let (space, Some(run)) = (told.space_id, told.run_id) else { return Ok(Value::Null) };
        // A quick run may have no row before its end. It has only just begun, so it is of the task's present version.
        let stored = patiently(|| self.store.run(space, run)).await?;
        let version = stored.map_or(task.task.version_id, |run| run.version_id);
        let version = patiently(|| self.store.versions_by_id(space, vec![version])).await?.pop();
        Ok(version.map(|version| serde_json::from_str(&version.document)).transpose()?.unwrap_or_default())
    }

    /// As on the task's page: its own name, or else its skill's.
    fn step_name<'a>(&self, document: &'a Value, id: &str, is_chinese: bool) -> Option<&'a str> {
        let mut steps = ["steps", "on_failure"].into_iter().filter_map(|key| document[key].as_array()).flatten();
        let step = steps.find(|step| step["id"] == id)?;
        step["name"].as_str().map(str::trim).filter(|name| !name.is_empty()).or_else(|| {
            let title = self.registry.get(step["skill"].as_str()?)?.spec.title;
            Some(if is_chinese { title.zh } else { title.en })
        })
    }
}
