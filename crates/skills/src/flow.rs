//! Skills that steer a run, and touch nothing outside it.

use lingshu_core::{Effect, Period};
use lingshu_gate::{Answer, Call, Failure, Group, Label, Risk, Skill, Spec, TaskVersion};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::form::{Widget, label};

pub struct Set;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetArgs {
    /// Text, a number, a list or any other value, for later steps to use.
    #[schemars(transform = label("Value", "值").help("文本、数字、列表或其他任意值，供后续步骤使用。").widget(Widget::Json))]
    value: Value,
}

impl Skill for Set {
    type Args = SetArgs;

    const SPEC: Spec = Spec {
        name: "data.set",
        group: Group::Data,
        title: Label { en: "Set a value", zh: "设置数据" },
        description: Label {
            en: "Keeps a value for later steps to use.", zh: "保存一个值，供后续步骤使用。"
        },
        effect: Effect::Read,
        outputs: &[],
    };

    async fn call(&self, args: SetArgs, _: &Call) -> Result<Answer, Failure> {
        Ok(Answer::Done(args.value))
    }
}

pub struct Sleep;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SleepArgs {
    /// How long to wait, such as 30s, 10m or 2h.
    #[schemars(transform = label("How long", "等待时长").widget(Widget::Duration).example("10m"))]
    duration: Period,
}

impl Skill for Sleep {
    type Args = SleepArgs;

    const SPEC: Spec = Spec {
        name: "flow.sleep",
        group: Group::Flow,
        title: Label { en: "Wait", zh: "等待" },
        description: Label { en: "Waits for a length of time, then goes on.", zh: "等待一段时间后继续。" },
        effect: Effect::Read,
        outputs: &[],
    };

    async fn call(&self, args: SleepArgs, _: &Call) -> Result<Answer, Failure> {
        args.duration.duration().map(Answer::Sleep).map_err(Failure::permanent)
    }
}

pub struct Approve;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ApproveArgs {
    /// What the person is asked to approve.
    #[schemars(length(max = 10_000))]
    #[schemars(transform = label("Question", "审批内容").help("审批人将看到这段话。").widget(Widget::Text))]
    message: String,
    /// How long to wait for the decision.
    #[serde(default = "a_day")]
    #[schemars(transform = label("Decide within", "审批期限").help("等待审批结果的最长时间。").widget(Widget::Duration))]
    expires: Period,
}

fn a_day() -> Period {
    Period("24h".into())
}

impl Skill for Approve {
    type Args = ApproveArgs;

    const SPEC: Spec = Spec {
        name: "flow.approve",
        group: Group::Flow,
        title: Label { en: "Ask for approval", zh: "人工审批" },
        description: Label {
            en: "Waits until a person approves or rejects.", zh: "暂停运行，等待有人批准或拒绝。"
        },
        effect: Effect::Read,
        outputs: &[["approved_by", "Approved by", "审批人"], ["comment", "Comment", "审批意见"]],
    };

    async fn call(&self, args: ApproveArgs, _: &Call) -> Result<Answer, Failure> {
        let expires_in = args.expires.duration().map_err(Failure::permanent)?;
        Ok(Answer::Approval { message: args.message, expires_in })
    }
}

pub struct RunTask;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RunTaskArgs {
    /// The task to run, by name.
    #[schemars(extend("x-template" = "never"))]
    #[schemars(transform = label("Task", "任务").widget(Widget::Task))]
    task: String,
    /// The values that the other task asks for.
    #[serde(default)]
    #[schemars(transform = label("Inputs", "输入").help("该任务运行时需要填写的值。").widget(Widget::Pairs))]
    input: Map<String, Value>,
}

impl Skill for RunTask {
    type Args = RunTaskArgs;

    const SPEC: Spec = Spec {
        name: "task.run",
        group: Group::Flow,
        title: Label { en: "Run another task", zh: "运行子任务" },
        description: Label {
            en: "Runs another task and gives its output.", zh: "运行另一个任务，并取得它的输出。"
        },
        // The child's own steps record what they do.
        effect: Effect::Read,
        outputs: &[],
    };

    fn risk(&self, _: &RunTaskArgs) -> Option<Risk> {
        Some(Risk::Always)
    }

    async fn version(&self, args: &RunTaskArgs, call: &Call) -> Result<Option<String>, Failure> {
        let words =
            |TaskVersion { id, name, version }| format!("this runs version {version} of the task `{name}` ({id})");
        Ok(call.task(&args.task).await?.map(words))
    }

    async fn call(&self, args: RunTaskArgs, _: &Call) -> Result<Answer, Failure> {
        Ok(Answer::Spawn { task: args.task, input: args.input.into() })
    }
}
