//! `task.list`, `task.pause`, `task.resume` and `task.delete`.

use lingshu_core::{Effect, Field};
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec};
use lingshu_skills::form::{Widget, label};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Errand;
use crate::backend::{Backend, to_its_end};
use crate::{Error, Paging, Task, TaskFilter};

const MOST_LISTED: u64 = 50;

pub const TASK_OUTPUTS: &[[&str; 3]] = &[
    ["id", "Task", "任务"],
    ["name", "Name", "名称"],
    ["state", "State", "状态"],
    ["schedule", "Schedule", "执行时间"],
    ["next", "Next run", "下次执行"],
    ["last_run", "How its last run ended", "上次执行结果"],
];

pub fn brief(task: &Task) -> Value {
    let schedule = Vec::from_iter(task.schedules.iter().map(|reading| reading.description.as_str())).join("; ");
    let firsts = task.schedules.iter().filter_map(|reading| reading.next.first());
    let next = firsts.min_by_key(|time| time.parse::<jiff::Timestamp>().ok());
    json!({
        "id": task.id,
        "name": task.document["name"],
        "state": task.state,
        "schedule": schedule,
        "next": next.filter(|_| task.state == crate::TaskState::Started),
        "last_run": task.last_run.as_ref().map(|run| run.status),
    })
}

pub struct List(pub Backend);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListArgs {
    #[schemars(transform = label("Search for", "搜索"))]
    search: Option<String>,
}

impl Skill for List {
    type Args = ListArgs;

    const SPEC: Spec = Spec {
        name: "task.list",
        group: Group::Management,
        title: Label { en: "List tasks", zh: "列出任务" },
        description: Label { en: "Lists tasks.", zh: "列出任务。" },
        effect: Effect::Read,
        outputs: &[["rows", "Tasks", "任务列表"], ["more", "There are more", "还有更多"]],
    };

    async fn call(&self, args: ListArgs, call: &Call) -> Result<Answer, Failure> {
        let Errand { app, actor, .. } = Errand::of(&self.0, call).await?;
        let filter = TaskFilter { q: args.search, ..TaskFilter::default() };
        let tasks = app.tasks(&actor, filter, Paging { limit: Some(MOST_LISTED), cursor: None }).await?;
        let rows = Vec::from_iter(tasks.items.iter().map(brief));
        Ok(Answer::Done(json!({"rows": rows, "more": tasks.next.is_some()})))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Which {
    /// Name or id.
    #[schemars(transform = label("Task", "任务").widget(Widget::Task))]
    task: String,
}

impl Which {
    async fn find<'a>(&self, backend: &Backend, call: &'a Call) -> Result<(Errand<'a>, Task), Failure> {
        let errand = Errand::of(backend, call).await?;
        let found = errand.app.find_task(errand.actor.space, &self.task, &Field::default()).await?;
        let task = errand.app.task(&errand.actor, found.map_err(|problem| Error::invalid(vec![problem]))?).await?;
        Ok((errand, task))
    }

    /// It names the version, so an approval does not cover a task that has been edited meanwhile.
    async fn ask(&self, words: [&str; 2], backend: &Backend, call: &Call) -> Result<Option<String>, Failure> {
        let (errand, task) = self.find(backend, call).await?;
        let name = task.document["name"].as_str().unwrap_or_default();
        let mut question = errand.question(name).await?;
        question.say(words);
        question.fact(["Name", "名称"], name);
        question.fact(["Version", "版本"], &task.version.to_string());
        for reading in &task.schedules {
            let when = question.pick([&reading.summary.en, &reading.summary.zh]);
            question.fact(["When", "时间"], when);
        }
        Ok(question.put())
    }
}

pub struct Pause(pub Backend);

impl Skill for Pause {
    type Args = Which;

    const SPEC: Spec = Spec {
        name: "task.pause",
        group: Group::Management,
        title: Label { en: "Pause a task", zh: "暂停任务" },
        description: Label { en: "Pauses a task.", zh: "暂停任务，使它不再自动执行。" },
        effect: Effect::Write,
        outputs: TASK_OUTPUTS,
    };

    async fn question(&self, args: &Which, call: &Call) -> Result<Option<String>, Failure> {
        args.ask(["Pause this task?", "暂停这个任务？"], &self.0, call).await
    }

    async fn call(&self, args: Which, call: &Call) -> Result<Answer, Failure> {
        let (Errand { app, actor, .. }, task) = args.find(&self.0, call).await?;
        Ok(Answer::Done(brief(&to_its_end(async move { app.stop_task(&actor, task.id).await }).await?)))
    }
}

pub struct Resume(pub Backend);

impl Skill for Resume {
    type Args = Which;

    const SPEC: Spec = Spec {
        name: "task.resume",
        group: Group::Management,
        title: Label { en: "Resume a task", zh: "恢复任务" },
        description: Label { en: "Resumes a paused task.", zh: "恢复已暂停的任务。" },
        effect: Effect::Write,
        outputs: TASK_OUTPUTS,
    };

    async fn question(&self, args: &Which, call: &Call) -> Result<Option<String>, Failure> {
        args.ask(["Start this task?", "启动这个任务？"], &self.0, call).await
    }

    async fn call(&self, args: Which, call: &Call) -> Result<Answer, Failure> {
        let (Errand { app, actor, .. }, task) = args.find(&self.0, call).await?;
        Ok(Answer::Done(brief(&to_its_end(async move { app.start_task(&actor, task.id).await }).await?)))
    }
}

pub struct Delete(pub Backend);

impl Skill for Delete {
    type Args = Which;

    const SPEC: Spec = Spec {
        name: "task.delete",
        group: Group::Management,
        title: Label { en: "Delete a task", zh: "删除任务" },
        description: Label { en: "Deletes a task.", zh: "删除任务及其执行记录。" },
        effect: Effect::Destructive,
        outputs: &[["deleted", "Name of the task", "任务名称"]],
    };

    async fn question(&self, args: &Which, call: &Call) -> Result<Option<String>, Failure> {
        args.ask(["Delete this task and all its runs?", "删除这个任务及其全部执行记录？"], &self.0, call).await
    }

    async fn call(&self, args: Which, call: &Call) -> Result<Answer, Failure> {
        let (Errand { app, actor, .. }, Task { id, document, .. }) = args.find(&self.0, call).await?;
        to_its_end(async move { app.delete_task(&actor, id).await }).await?;
        Ok(Answer::Done(json!({"deleted": document["name"]})))
    }
}
