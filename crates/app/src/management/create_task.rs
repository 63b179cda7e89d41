//! `task.create`. The task is confined and governed by the agent that asks for it, so it can do no more than that.

use lingshu_core::{Effect, Id, Time};
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec};
use lingshu_skills::CHANNELS;
use lingshu_skills::form::{Widget, label};
use lingshu_task::{Timing, as_plain_text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::tasks::{TASK_OUTPUTS, brief};
use super::{Errand, Question};
use crate::backend::{Backend, to_its_end};
use crate::tasks::{Birth, Checked};
use crate::{AgentDocument, Error, Reading};

const FIRINGS_SHOWN: usize = 3;
const MOST_STEPS: usize = 20;
const NOTIFY: &str = "notify.send";
/// Or the model would set about scheduling or sending it again, and write Markdown, which notices do not draw.
const REMINDER: [&str; 2] = [
    "(This is a scheduled run. Do it now; your answer, in plain text with no Markdown, is its result.)",
    "（这是一次定时执行。请现在完成，你的回答就是执行结果。请用纯文本，不要用 Markdown。）",
];

pub struct Create(pub Backend);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    #[schemars(transform = label("Name", "名称"))]
    name: String,
    /// The user's words, such as 每天9点 or in 2 minutes; or cron.
    #[schemars(transform = label("When", "执行时间").example("每天9点"))]
    schedule: String,
    /// What you are to do then. Your answer is sent to the user.
    #[serde(default)]
    #[schemars(length(max = 10_000), transform = label("What to do", "任务说明").widget(Widget::Text))]
    instructions: String,
    /// Where to send it, if not here.
    #[schemars(transform = label("Send through", "发送渠道").connections(&CHANNELS))]
    connection: Option<String>,
    /// Only without instructions: fixed tool calls, each {skill, with}.
    #[serde(default)]
    #[schemars(length(max = MOST_STEPS), transform = label("Fixed steps", "固定步骤").widget(Widget::Json))]
    steps: Vec<Map<String, Value>>,
}

impl Args {
    /// Small models leave it blank rather than out.
    fn channel(&self) -> Option<&str> {
        self.connection.as_deref().filter(|name| !name.is_empty())
    }
}

impl Skill for Create {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "task.create",
        group: Group::Management,
        title: Label { en: "Schedule a task", zh: "创建定时任务" },
        description: Label {
            en: "Schedules work. First agree on its steps and output with the user.",
            zh: "创建并启动一个定时任务。事先要与用户确认步骤和输出。",
        },
        effect: Effect::Write,
        outputs: TASK_OUTPUTS,
    };

    async fn question(&self, args: &Args, call: &Call) -> Result<Option<String>, Failure> {
        let errand = Errand::of(&self.0, call).await?;
        let birth = errand.birth().await?;
        if errand.has_made(birth).await? {
            return Ok(None);
        }
        let (document, mut question) = errand.draft(args).await?;
        let timing = errand.vet(document.clone(), birth.anchor).await?;
        question.say(["Create this task and start it?", "创建并启动这个任务？"]);
        question.fact(["Name", "名称"], &args.name);
        errand.tell_times(&mut question, &timing)?;
        errand.tell_steps(&mut question, args, &document);
        Ok(question.put())
    }

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let errand = Errand::of(&self.0, call).await?;
        let birth = errand.birth().await?;
        if errand.has_made(birth).await? {
            return Ok(Answer::Done(brief(&errand.app.task(&errand.actor, birth.id).await?)));
        }
        let (document, _) = errand.draft(&args).await?;
        let Errand { app, actor, .. } = errand;
        let task = to_its_end(async move { app.create_started_task(&actor, document, birth).await }).await?;
        let mut output = brief(&task);
        if output["next"].is_null() {
            output["note"] = json!("Its time passed while it awaited approval. If it was to run once, it runs now.");
        }
        Ok(Answer::Done(output))
    }
}

impl Errand<'_> {
    /// Settled when the question is first put, so no wait moves the times and no further attempt makes a second task.
    async fn birth(&self) -> Result<Birth, Failure> {
        let read = |mark: &String| {
            let (id, anchor) = mark.split_once('@')?;
            Some(Birth { id: id.parse().ok()?, anchor: Time(anchor.parse().ok()?) })
        };
        if let Some(birth) = self.call.marks().await?.iter().find_map(read) {
            return Ok(birth);
        }
        let birth = Birth { id: Id::generate(), anchor: self.app.engine.now() };
        self.call.mark(vec![format!("{}@{}", birth.id, birth.anchor.0)]).await?;
        Ok(birth)
    }

    async fn has_made(&self, birth: Birth) -> crate::Result<bool> {
        Ok(self.app.store.task(self.actor.space, birth.id).await?.is_some())
    }

    /// A task has one agent, so under two it would shed the limits of the other.
    async fn governor(&self) -> Result<AgentDocument, Failure> {
        let id = self.by.agents.first().map(|(id, _)| *id);
        if self.by.agents.iter().any(|(other, _)| Some(*other) != id) {
            return Err(Failure::permanent("an agent that works for another agent cannot create tasks"));
        }
        let row = self.app.agent_row(&self.actor, id.map(|id| id.to_string()).as_deref()).await?;
        serde_json::from_str(&row.document).map_err(Failure::permanent)
    }

    /// The task's document, and a blank question in its language.
    async fn draft(&self, args: &Args) -> Result<(Value, Question), Failure> {
        let Args { name, schedule, instructions, steps, .. } = args;
        let agent = self.governor().await?;
        let question = self.question(&[name.as_str(), schedule, instructions].concat()).await?;
        let steps = match (instructions.trim(), steps.as_slice(), args.channel()) {
            ("", [_, ..], None) => self.fixed_steps(steps).await?,
            ("", ..) => {
                return Err(Failure::permanent("give either `instructions`, with any `connection`, or `steps`"));
            }
            // Small models fill in both.
            (instructions, _, channel) => {
                let message = [as_plain_text(instructions).as_str(), question.pick(REMINDER)].join("\n\n");
                let work =
                    json!({"id": "work", "skill": "agent.run", "with": {"agent": agent.name, "message": message}});
                let mut with = json!({"title": "{{task.name}}", "message": "{{steps.work.output.text}}"});
                if let Some(channel) = channel {
                    with["connection"] = json!(self.call.connection_among(channel, &CHANNELS).await?.name);
                }
                let tell = json!({"id": "tell", "skill": NOTIFY, "with": with});
                if channel.is_some() || agent.permits(NOTIFY) { vec![work, tell] } else { vec![work] }
            }
        };
        let triggers = json!([{"schedule": schedule, "timezone": self.by.timezone}]);
        let document = json!({
            "name": name,
            "agent": agent.name,
            "confined": true,
            "asked_in": self.by.channels,
            "triggers": triggers,
            "steps": steps,
        });
        Ok((document, question))
    }

    /// A model knows skills by their tools' names, and need not think of ids.
    async fn fixed_steps(&self, written: &[Map<String, Value>]) -> Result<Vec<Value>, Failure> {
        let tools = self.app.tools(self.by).await?;
        let complete = |(index, written): (usize, &Map<String, Value>)| {
            let mut step = Map::from_iter([("id".to_owned(), json!(format!("step{}", index + 1)))]);
            step.extend(written.clone());
            let mut step = Value::Object(step);
            if let Some(offer) = tools.iter().find(|offer| step["skill"] == offer.tool.name) {
                step["skill"] = json!(offer.skill);
            }
            step
        };
        let steps = Vec::from_iter(written.iter().enumerate().map(complete));
        // A person's steps may always ask an agent, but a model wrote these.
        if !self.by.permits("agent.run") && steps.iter().any(|step| step["skill"] == "agent.run") {
            return Err(Failure::permanent("give `instructions` in place of a step that asks an agent"));
        }
        Ok(steps)
    }

    /// Nobody is asked about a task that could not be saved, or that lacks something to run.
    async fn vet(&self, document: Value, anchor: Time) -> crate::Result<Timing> {
        let space = self.actor.space;
        let Checked { json, mut triggers, mut problems, .. } =
            self.app.check_task(space, None, document, anchor).await?;
        problems.extend(self.app.task_warnings(space, &json).await?);
        triggers.schedules.pop().filter(|_| problems.is_empty()).ok_or_else(|| Error::invalid(problems))
    }

    fn tell_times(&self, question: &mut Question, timing: &Timing) -> Result<(), Failure> {
        let calendars = self.app.engine.calendars();
        let reading =
            Reading::of(timing, calendars.get(&timing.calendar), timing.anchor, FIRINGS_SHOWN, Some(question.language));
        let Reading { description, timezone, next, notes, .. } = reading.map_err(Failure::permanent)?;
        let on_the_wall =
            |time: &String| time.chars().take("2027-01-31T09:00:00".len()).collect::<String>().replace('T', " ");
        question.fact(["When", "时间"], &description);
        let times = Vec::from_iter(next.iter().map(on_the_wall)).join(", ");
        question.fact(["Next runs", "接下来执行"], &format!("{times} ({timezone})"));
        notes.iter().for_each(|note| question.line(note));
        Ok(())
    }

    fn tell_steps(&self, question: &mut Question, args: &Args, document: &Value) {
        question.fact(["Agent", "智能体"], document["agent"].as_str().unwrap_or_default());
        let steps = document["steps"].as_array().map_or(&[][..], Vec::as_slice);
        if !args.instructions.trim().is_empty() {
            if !args.steps.is_empty() {
                question.say(["The fixed steps that were also given are left out.", "同时给出的固定步骤不会采用。"]);
            }
            let place = match steps.len() {
                1 => question.pick(["the record of its run", "执行记录"]),
                _ => args.channel().unwrap_or(question.pick(["your notifications", "你的通知中心"])),
            };
            question.fact(["1. The agent is told", "1. 智能体执行"], args.instructions.trim());
            return question.fact(["2. Its answer goes to", "2. 结果发送到"], place);
        }
        for (index, step) in steps.iter().enumerate() {
            let skill = step["skill"].as_str().unwrap_or_default();
            let title = self.app.engine.registry.get(skill).map(|entry| entry.spec.title);
            let title = title.map_or(skill, |Label { en, zh }| question.pick([en, zh]));
            question.line(&format!("{}. {title} {step}", index + 1));
        }
    }
}
