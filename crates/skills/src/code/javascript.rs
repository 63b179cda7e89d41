//! `js.run`.

use lingshu_core::{Effect, Level};
use lingshu_gate::{Answer, Call, Failure, Group, LIGHT_WORK, Label, Skill, Spec, off_thread_unless};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::command::TIME_LIMIT;
use crate::form::{Widget, label};
use crate::number::parse_json;

pub struct RunJavaScript;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("x-timeout" = TIME_LIMIT))]
pub struct JavaScriptArgs {
    /// The code reads it as input. Values from earlier steps go here.
    #[serde(default)]
    #[schemars(transform = label("Input", "输入").help("代码通过 input 读取。前面步骤的值请放在这里。").widget(Widget::Pairs))]
    input: Value,
    /// What it returns is the step's output, and console.log writes to the log.
    #[schemars(extend("x-template" = "code"), transform = label("Code", "代码")
        .help("return 的值就是这一步的输出，console.log 会写入日志。").widget(Widget::Code)
        .example("const late = input.rows.filter(\n  (row) => row.days > 3\n)\nreturn { count: late.length }"))]
    code: String,
}

impl Skill for RunJavaScript {
    type Args = JavaScriptArgs;

    const SPEC: Spec = Spec {
        name: "js.run",
        group: Group::Code,
        title: Label { en: "Run JavaScript", zh: "运行 JavaScript" },
        description: Label {
            en: "Works out a value with a few lines of code.", zh: "用几行代码算出一个值。"
        },
        effect: Effect::Read,
        outputs: &[],
    };

    async fn call(&self, args: JavaScriptArgs, call: &Call) -> Result<Answer, Failure> {
        let Some(json) = lingshu_sandbox::run_javascript(args.code, args.input, call).await? else {
            call.log(Level::Warn, "The code returned nothing. End it with `return` and a value.");
            return Ok(Answer::Done(Value::Null));
        };
        let output = off_thread_unless(json.len() < LIGHT_WORK, move || parse_json(&json)).await?;
        let unfit =
            || Failure::permanent("the result is nested too deeply, or holds text that was cut inside a character");
        output.map(Answer::Done).ok_or_else(unfit)
    }
}
