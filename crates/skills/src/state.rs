//! `state.set`. The step only gives its value: `x-state` has the engine keep it, if the run succeeds.

use lingshu_core::Effect;
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::form::{Widget, label};

const LARGEST: usize = 64 << 10;

pub struct Remember;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("x-state" = true))]
#[expect(dead_code, reason = "`name` and `initial` are read from the document")]
pub struct Args {
    /// Every step of this task can then pick what the last successful run remembered.
    #[schemars(length(min = 1, max = 64), extend("x-template" = "never"))]
    #[schemars(transform = label("Name", "名称").help("本任务的每个步骤都可以选用上次成功运行时记住的值。").example("last_id"))]
    name: String,
    /// It is kept only if the whole run succeeds. An empty result keeps the earlier value.
    #[schemars(transform = label("Value to remember", "要记住的值").help("整次运行成功后才会保存。结果为空时保留原来的值。")
        .widget(Widget::Json))]
    value: Value,
    /// What the task sees until something has been remembered.
    #[schemars(extend("x-template" = "never"))]
    #[schemars(transform = label("Value for the first run", "首次运行时的值").help("还没有记住任何值时使用。").widget(Widget::Json))]
    initial: Option<Value>,
}

impl Skill for Remember {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "state.set",
        group: Group::Flow,
        title: Label { en: "Remember for next time", zh: "记住供下次使用" },
        description: Label {
            en: "Keeps a value for the task's next run, so that it handles only what is new.",
            zh: "为任务的下次运行记住一个值，以便只处理新增的内容。",
        },
        effect: Effect::Read,
        outputs: &[],
    };

    async fn call(&self, args: Args, _: &Call) -> Result<Answer, Failure> {
        if args.value.to_string().len() > LARGEST {
            let limit = LARGEST >> 10;
            return Err(Failure::permanent(format!("the value is larger than the state size limit of {limit} KiB")));
        }
        Ok(Answer::Done(args.value))
    }
}
