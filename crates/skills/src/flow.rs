//! Skills that steer a run, and touch nothing outside it.

use lingshu_core::{Effect, Period};
use lingshu_gate::{Answer, Call, Failure, Label, Skill, Spec};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

pub struct Set;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetArgs {
    /// Any value. It becomes the step's output.
    value: Value,
}

impl Skill for Set {
    type Args = SetArgs;

    const SPEC: Spec = Spec {
        name: "data.set",
        title: Label { en: "Set a value", zh: "设置数据" },
        description: Label {
            en: "Keeps a value for later steps to use.", zh: "保存一个值，供后续步骤使用。"
        },
        effect: Effect::Read,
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
    duration: Period,
}

impl Skill for Sleep {
    type Args = SleepArgs;

    const SPEC: Spec = Spec {
        name: "flow.sleep",
        title: Label { en: "Wait", zh: "等待" },
        description: Label { en: "Waits for a length of time, then goes on.", zh: "等待一段时间后继续。" },
        effect: Effect::Read,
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
    message: String,
    /// How long to wait for the decision.
    #[serde(default = "a_day")]
    expires: Period,
}

fn a_day() -> Period {
    Period("24h".into())
}

impl Skill for Approve {
    type Args = ApproveArgs;

    const SPEC: Spec = Spec {
        name: "flow.approve",
        title: Label { en: "Ask for approval", zh: "人工审批" },
        description: Label {
            en: "Waits until a person approves or rejects.", zh: "暂停运行，等待有人批准或拒绝。"
        },
        effect: Effect::Read,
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
    /// The task to run.
    #[schemars(extend("x-template" = "never"))]
    task: String,
    /// The input of that task.
    #[serde(default)]
    input: Map<String, Value>,
}

impl Skill for RunTask {
    type Args = RunTaskArgs;

    const SPEC: Spec = Spec {
        name: "task.run",
        title: Label { en: "Run another task", zh: "运行子任务" },
        description: Label {
            en: "Runs another task and gives its output.", zh: "运行另一个任务，并取得它的输出。"
        },
        // The child's own steps record what they do.
        effect: Effect::Read,
    };

    async fn call(&self, args: RunTaskArgs, _: &Call) -> Result<Answer, Failure> {
        Ok(Answer::Spawn { task: args.task, input: args.input.into() })
    }
}
