//! An agent's turn as a step, and the check of its result.

use lingshu_agent::{CHECK, Check, Checking, MOST_ATTACHMENTS, TurnInput};
use lingshu_core::{ApprovalMode, Effect, Schema, Time};
use lingshu_gate::{Answer, Barrier, Call, Failure, Files, Group, Label, Skill, Spec, off_thread};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::form::{Widget, label};
use crate::llm::fitting_json;

pub struct RunAgent;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// The agent, by name or id.
    #[schemars(transform = label("Agent", "智能体").widget(Widget::Agent))]
    agent: String,
    /// What the agent is to do.
    #[schemars(length(min = 1))]
    #[schemars(transform = label("What to do", "任务说明").help("想让智能体做什么。").widget(Widget::Text))]
    message: String,
    /// A skill pack whose instructions the agent is to follow.
    #[schemars(transform = label("Skill pack", "技能包").help("让智能体按照这个技能包的说明来做。").widget(Widget::Pack))]
    pack: Option<String>,
    /// The step fails unless the agent has written this file.
    #[schemars(transform = label("Must produce the file", "必须生成的文件").help("智能体没有写出这个文件时，步骤会失败。")
        .widget(Widget::Path))]
    must_write: Option<String>,
    /// The step fails unless the answer holds each of these.
    #[serde(default)]
    #[schemars(transform = label("The answer must say", "回答必须包含").help("回答缺少其中任何一项时，步骤会失败。").advanced())]
    must_say: Vec<String>,
    /// The step fails unless a call of each of these skills has succeeded.
    #[serde(default)]
    #[schemars(transform = label("Must use the skills", "必须使用的技能").help("其中任何一项没有成功调用过时，步骤会失败。")
        .example("sql.query").advanced())]
    must_use: Vec<String>,
    /// A JSON Schema. The answer must fit it, and is given as json.
    #[schemars(transform = label("Shape of the answer", "回答格式").help("一个 JSON Schema。回答必须符合它，并作为 json 输出。")
        .widget(Widget::Json).advanced())]
    schema: Option<Map<String, Value>>,
    /// Files for the agent to read first.
    #[serde(default)]
    #[schemars(length(max = MOST_ATTACHMENTS))]
    #[schemars(transform = label("Attachments", "附件").help("让智能体先阅读的文件。").widget(Widget::File).advanced())]
    attachments: Vec<String>,
    /// Which of its calls wait for a person. As the agent is set up, if this is left out.
    #[schemars(transform = label("Approval", "审批方式").help("哪些调用需要人工审批。不选则按智能体的设置。").choices(&[
        ["none", "Never ask", "从不审批"],
        ["dangerous", "Ask before it changes or sends anything", "修改或发送前审批"],
        ["all", "Ask before every call", "每次调用都审批"],
    ]).advanced())]
    approval: Option<ApprovalMode>,
}

impl Skill for RunAgent {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "agent.run",
        group: Group::Ai,
        title: Label { en: "Ask an agent", zh: "交给智能体" },
        description: Label {
            en: "Has an agent work on something with its own tools.",
            zh: "让智能体用它的工具完成一件事。",
        },
        // The turn's own steps record what they do.
        effect: Effect::Read,
        outputs: &[["text", "Answer", "回答"], ["json", "Answer as fields", "结构化回答"]],
    };

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let Args { agent, message, pack, must_write, must_say, must_use, schema, attachments, approval } = args;
        if !attachments.is_empty() && call.principal().is_some_and(|by| !by.permits("file.read")) {
            return Err(Failure::refused(
                Barrier::Gate,
                "an agent that may not use `file.read` cannot be given attachments",
            ));
        }
        let check = Check { file: must_write, contains: must_say, used: must_use, schema: schema.map(Value::Object) };
        check.schema.clone().map(compile).transpose()?;
        let instructions = check.demands();
        let check = instructions.is_some().then_some(check);
        let input = json!(TurnInput { text: message, attachments, instructions, pack, check, ..TurnInput::default() });
        Ok(Answer::Delegate { agent, input, approval })
    }
}

fn compile(schema: Value) -> Result<Schema, Failure> {
    Schema::new(schema).map_err(|error| Failure::permanent(format!("`schema` is not a usable JSON Schema: {error}")))
}

pub struct CheckAnswer;

impl Skill for CheckAnswer {
    type Args = Value;

    const SPEC: Spec = Spec {
        name: CHECK,
        group: Group::Ai,
        title: Label { en: "Check the result", zh: "检查结果" },
        description: Label { en: "", zh: "" },
        effect: Effect::Read,
        outputs: &[],
    };

    async fn call(&self, args: Value, call: &Call) -> Result<Answer, Failure> {
        let Checking { check, text, used } = serde_json::from_value(args).map_err(Failure::permanent)?;
        let (files, since) = (call.files(), call.run().born());
        if let Some(skill) = check.used.iter().find(|skill| !used.contains(*skill)) {
            return Err(Failure::permanent(format!("no call of `{skill}` has succeeded")));
        }
        if let Some(words) = check.contains.iter().find(|words| !text.contains(*words)) {
            return Err(Failure::permanent(format!("the answer does not say `{words}`")));
        }
        off_thread(move || {
            check.file.map_or(Ok(()), |path| was_written(&files, &path, since))?;
            let json = check.schema.map(|schema| fitting_json(&text, &compile(schema)?)).transpose()?;
            Ok(Answer::Done(json.map_or(json!({}), |json| json!({"json": json}))))
        })
        .await
    }
}

/// Yesterday's report does not count for today's.
fn was_written(files: &Files, path: &str, since: Time) -> Result<(), Failure> {
    let found =
        files.locate(path).ok().and_then(|file| file.metadata().ok()).filter(|file| file.is_file() && file.len() > 0);
    let changed = found.and_then(|file| file.modified().ok()?.duration_since(std::time::UNIX_EPOCH).ok());
    // A file's time comes from a clock that lags by up to a tick.
    match changed.filter(|changed| changed.as_millis() as i64 >= since.0 - 10) {
        Some(_) => Ok(()),
        None => Err(Failure::permanent(format!("the file `{path}` has not been written"))),
    }
}
