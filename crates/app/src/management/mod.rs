//! The skills with which an agent manages tasks and settings. All but `task.list` ask a person first, in every mode.
//! Every request of the default agent carries them, so they say little.

mod create_task;
mod settings;
mod tasks;

use std::sync::Arc;

use lingshu_core::RunKind;
use lingshu_gate::{Call, Failure, Principal, Registry};
use lingshu_schedule::Lang;
use lingshu_task::Language;
use serde_json::Value;

use crate::backend::Backend;
use crate::{Actor, App, Result};

pub(crate) fn register(registry: &mut Registry, backend: &Backend) {
    registry.add(create_task::Create(backend.clone()));
    registry.add(tasks::List(backend.clone()));
    registry.add(tasks::Pause(backend.clone()));
    registry.add(tasks::Resume(backend.clone()));
    registry.add(tasks::Delete(backend.clone()));
    registry.add(settings::Read(backend.clone()));
    registry.add(settings::Change(backend.clone()));
}

/// One call of such a skill.
struct Errand<'a> {
    app: Arc<App>,
    actor: Actor,
    by: &'a Principal,
    call: &'a Call,
}

impl<'a> Errand<'a> {
    async fn of(backend: &Backend, call: &'a Call) -> std::result::Result<Errand<'a>, Failure> {
        let (app, by) = backend.enter(call).await?;
        Ok(Errand { actor: app.actor_behind(by).await?, app, by, call })
    }

    /// In Chinese if `subject` or the user's message has any. Approvals are not translated, since they quote people.
    async fn question(&self, subject: &str) -> Result<Question> {
        let store = &self.app.store;
        // A task's run may not be on disk yet when its first step asks.
        let input = match store.run(self.actor.space, self.call.run()).await? {
            Some(run) if run.kind == RunKind::Agent => store.blobs().value(run.id, run.input).await?,
            _ => Value::Null,
        };
        let texts = [subject, input["text"].as_str().unwrap_or_default()];
        let language = if texts.map(Lang::of).contains(&Lang::Zh) { Language::Zh } else { Language::En };
        Ok(Question { language, lines: Vec::new() })
    }
}

struct Question {
    language: Language,
    lines: Vec<String>,
}

impl Question {
    fn pick<T>(&self, [en, zh]: [T; 2]) -> T {
        if self.language == Language::Zh { zh } else { en }
    }

    /// It stays one line, so that what a model wrote cannot pass for a line of ours.
    fn line(&mut self, line: &str) {
        self.lines.push(line.replace(|letter: char| letter.is_control() || "\u{2028}\u{2029}".contains(letter), " "));
    }

    fn say(&mut self, words: [&str; 2]) {
        self.line(self.pick(words));
    }

    fn fact(&mut self, label: [&str; 2], value: &str) {
        self.line(&[self.pick(label), self.pick([": ", "："]), value].concat());
    }

    fn put(self) -> Option<String> {
        Some(self.lines.join("\n"))
    }
}
