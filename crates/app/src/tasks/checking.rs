//! The checks on a task that need the rest of its space.

use std::collections::HashSet;

use lingshu_core::{Field, Id, Problem, Role, Time, excerpt, suggest};
use lingshu_gate::off_thread_unless;
use lingshu_skills::channel_fault;
use lingshu_store::{Page, TaskFilter, TaskRow};
use lingshu_task::{Document, MOST_DOCUMENT_BYTES, MOST_STEPS, Plan, Triggers, is_script, slots};
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::views::ADDED_KEYS;
use crate::{Actor, App, Error, Kind, Result};

/// Where a step or a trigger names a connection.
pub(super) const CONNECTION_KEYS: [(&str, &str); 4] =
    [("with", "connection"), ("with", "to_connection"), ("file", "connection"), ("mqtt", "connection")];

#[derive(Debug, Serialize, ToSchema)]
pub struct Findings {
    /// What keeps it from running.
    pub problems: Vec<Problem>,
    /// What it will need by the time it runs.
    pub warnings: Vec<Problem>,
}

pub(crate) struct Checked {
    /// As it is stored: with each schedule's zone filled in, and other tasks and agents named by id.
    pub json: Value,
    pub document: Document,
    pub plan: Plan,
    pub triggers: Triggers,
    pub problems: Vec<Problem>,
}

/// The triggers and steps of a document that may be malformed, each with its field and its JSON pointer.
pub(crate) fn entries(document: &Value) -> impl Iterator<Item = (Field, String, &Value)> {
    ["triggers", "steps", "on_failure"].into_iter().flat_map(|section| {
        let listed = document[section].as_array().into_iter().flatten().take(MOST_STEPS).enumerate();
        listed.map(move |(index, entry)| (Field::new(section).index(index), format!("/{section}/{index}"), entry))
    })
}

/// A name that is written out, and not made by a template.
pub(super) fn literal(value: &Value) -> Option<&str> {
    value.as_str().filter(|name| !name.contains("{{") && !name.contains("{%") && slots::whole(name).is_none())
}

/// Each place in a document that names another task: its field, and its JSON pointer.
pub fn task_references(document: &Value) -> Vec<(Field, String)> {
    let reference = |(field, pointer, entry): (Field, String, &Value)| {
        if pointer.starts_with("/triggers") {
            entry["after"].as_str().map(|_| (field.key("after"), pointer + "/after"))
        } else {
            let task = literal(&entry["with"]["task"]).filter(|_| entry["skill"] == "task.run");
            task.map(|_| (field.key("with").key("task"), pointer + "/with/task"))
        }
    };
    entries(document).filter_map(reference).collect()
}

impl App {
    /// What saving `document` for real would say, as a new task or as the next version of `task`.
    pub async fn findings(&self, actor: &Actor, task: Option<Id>, document: Value) -> Result<Findings> {
        let old = match task {
            Some(id) => Some(self.task_row(actor, id).await?),
            None => None,
        };
        let Checked { json, problems, .. } =
            self.check_task(actor.space, old.as_deref(), document, self.engine.now()).await?;
        Ok(Findings { problems, warnings: self.task_warnings(actor.space, &json).await? })
    }

    /// Brings a document into the form in which it is stored, and tells of the tasks that it names in vain.
    pub(crate) async fn resolve(&self, space: Id, json: &mut Value) -> Result<Vec<Problem>> {
        if json.to_string().len() > MOST_DOCUMENT_BYTES {
            let detail = format!("a task document is at most {} MiB", MOST_DOCUMENT_BYTES >> 20);
            return Err(Error::new(Kind::TooLarge, "too_large", detail));
        }
        // What the API adds to a task may be sent back with it.
        json.as_object_mut().into_iter().for_each(|keys| keys.retain(|key, _| !ADDED_KEYS.contains(&key.as_str())));
        let timezone = self.settings.timezone();
        for trigger in json.get_mut("triggers").and_then(Value::as_array_mut).into_iter().flatten() {
            if trigger["schedule"].is_string() && trigger["timezone"].is_null() {
                trigger["timezone"] = json!(timezone);
            }
        }
        self.name_agents_by_id(space, json).await?;
        self.rewrite_collections(space, json, |row| json!(row.id));
        let mut found = Vec::new();
        for (field, pointer) in task_references(json) {
            let Some(name) = json.pointer_mut(&pointer) else { continue };
            match self.find_task(space, name.as_str().unwrap_or_default(), &field).await? {
                Ok(id) => *name = json!(id),
                Err(problem) => found.push(problem),
            }
        }
        Ok(found)
    }

    /// New schedules count from `anchor`.
    pub(crate) async fn check_task(
        &self,
        space: Id,
        old: Option<&TaskRow>,
        mut json: Value,
        anchor: Time,
    ) -> Result<Checked> {
        let (mut found, timezone) = (self.resolve(space, &mut json).await?, self.settings.timezone());
        let added = self.engine.added_skills(space, &json).await?;
        let (document, plan, mut problems) = Plan::compile(&json, &self.engine.skills(&added));
        self.suggest_added_skills(space, &json, &mut problems).await?;
        let before = old.map(|old| serde_json::from_str(&old.triggers)).transpose()?.unwrap_or_default();
        let (triggers, trigger_problems) = Triggers::read(&document, &timezone, &before, anchor);
        found.extend(trigger_problems);
        if let (Some(written), Some(time)) = (json.pointer_mut("/alerts/need_by"), &triggers.alerts.need_by) {
            *written = json!(time);
        }
        for (index, trigger) in document.triggers.iter().enumerate() {
            let field = Field::new("triggers").index(index).key("calendar");
            found.extend(trigger.calendar.as_ref().and_then(|name| self.unknown_calendar(name, &field)));
        }
        for watched in &triggers.watched {
            let (key, field): (&str, _) = (watched.origin.into(), Field::new("triggers").index(watched.trigger));
            found.extend(self.engine.registry.source(key).and_then(|it| it.check(&watched.settings, &field.key(key))));
        }
        if let Some(old) = old
            && self.leads_back(old, &triggers).await?
        {
            let message = "these tasks would start one another for ever";
            found.push(Field::new("triggers").problem("cycle", message, "Remove one of their `after` triggers."));
        }
        // A malformed part was left out while reading; do not report the gap as well.
        found.retain(|new| !problems.iter().any(|old| old.code == "wrong_type" && old.field.is_within(&new.field)));
        problems.extend(found);
        slots::excuse(&mut problems);
        Ok(Checked { json, document, plan, triggers, problems })
    }

    /// The document was compiled knowing only those of its space's skills that it names rightly.
    async fn suggest_added_skills(&self, space: Id, json: &Value, problems: &mut [Problem]) -> Result<()> {
        for problem in problems.iter_mut().filter(|problem| problem.code == "unknown_skill").take(5) {
            let step = entries(json).find(|(field, ..)| field.key("skill") == problem.field);
            let Some(name) = step.and_then(|(.., step)| step["skill"].as_str()).filter(|name| name.starts_with("api."))
            else {
                continue;
            };
            let known = self.store.skill_names(space).await?;
            problem.remedy = match known.is_empty() {
                true => "Import its API first.".to_owned(),
                false => suggest(name, known.iter().map(String::as_str)),
            };
        }
        Ok(())
    }

    pub(crate) async fn find_task(
        &self,
        space: Id,
        name: &str,
        field: &Field,
    ) -> Result<std::result::Result<Id, Problem>> {
        Ok(match self.store.tasks_known_as(space, name).await?.as_slice() {
            [only] => Ok(only.id),
            [] => {
                let others = self.store.tasks(space, TaskFilter::default(), Page::first(200)).await?.items;
                let remedy = suggest(name, others.iter().map(|task| task.name.as_str()));
                Err(field.problem("unknown_task", format!("there is no task `{}`", excerpt(name)), remedy))
            }
            _ => {
                Err(field.problem("ambiguous_task", format!("several tasks are called `{name}`"), "Name it by its id."))
            }
        })
    }

    /// Whether following `after` upwards from these triggers comes back to the task itself.
    async fn leads_back(&self, task: &TaskRow, triggers: &Triggers) -> Result<bool> {
        let (mut seen, mut frontier) = (HashSet::new(), triggers.follows.clone());
        while let Some(follows) = frontier.pop() {
            if follows.task == task.id {
                return Ok(true);
            }
            if seen.insert(follows.task)
                && let Some(row) = self.store.task(task.space_id, follows.task).await?
            {
                frontier.extend(serde_json::from_str::<Triggers>(&row.triggers)?.follows);
            }
        }
        Ok(false)
    }

    /// What the task names but its space lacks. It may yet be added, so this does not bar saving.
    pub(crate) async fn task_warnings(&self, space: Id, document: &Value) -> Result<Vec<Problem>> {
        let mut warnings = self.missing_scripts(space, document).await?;
        warnings.extend(self.agent_warnings(space, document).await?);
        let named = entries(document).flat_map(|(field, _, entry)| {
            CONNECTION_KEYS.map(|(part, key)| (field.key(part).key(key), &entry[part][key], None))
        });
        let channels = document["alerts"]["channels"].as_array().into_iter().flatten().take(MOST_STEPS).enumerate();
        let channels = channels.map(|(index, channel)| {
            (Field::new("alerts.channels").index(index).key("connection"), &channel["connection"], Some(channel))
        });
        for (field, name, channel) in Vec::from_iter(named.chain(channels)) {
            let Some(name) = literal(name) else { continue };
            let Some(row) = self.store.connection(space, name).await? else {
                let message = format!("there is no connection `{}`", excerpt(name));
                warnings.push(field.problem("unknown_connection", message, "Add it before the task runs."));
                continue;
            };
            if let Some(channel) = channel
                && let Some(fault) =
                    channel_fault(&row.kind, &serde_json::from_str(&row.config)?, channel["to"][0].is_string())
            {
                warnings.push(field.problem("unusable_channel", fault, "Mend it, or no alert will get through."));
            }
        }
        Ok(warnings)
    }

    async fn missing_scripts(&self, space: Id, document: &Value) -> Result<Vec<Problem>> {
        let script = |(field, _, step): (Field, String, &Value)| match literal(&step["skill"])? {
            "script.run" => Some((field.key("with").key("path"), literal(&step["with"]["path"])?.to_owned())),
            skill => is_script(skill).then(|| (field.key("skill"), skill.to_owned())),
        };
        let (scripts, files) =
            (Vec::from_iter(entries(document).filter_map(script)), self.engine.grants_in(space, Role::Member).files());
        let missing = move |(field, path): (Field, String)| {
            Some(field.problem("unknown_script", files.locate(&path).err()?.message, "Add it before the task runs."))
        };
        let found =
            off_thread_unless(scripts.is_empty(), move || Ok(scripts.into_iter().filter_map(missing).collect()));
        found.await.map_err(|failure| Error::internal(failure.message))
    }
}
