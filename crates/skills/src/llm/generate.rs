//! `llm.generate`.

use lingshu_core::Effect;
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Asker;
use super::asking::{Question, Said, usage};
use super::{images_field, model_field};
use crate::form::{Widget, label};

pub struct Generate;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// What to ask the model.
    #[schemars(transform = label("Prompt", "提示词").help("想让模型做什么。").widget(Widget::Text))]
    prompt: String,
    /// They need a model that can see.
    #[serde(default)]
    #[schemars(transform = images_field())]
    images: Vec<String>,
    /// Standing instructions, such as a role or a style.
    #[schemars(transform = label("Role and style", "角色与风格").help("固定的要求，如扮演的角色或行文风格。")
        .widget(Widget::Text).advanced())]
    system: Option<String>,
    /// A JSON Schema. The reply must fit it, and is given as json.
    #[schemars(transform = label("Shape of the reply", "回复格式")
        .help("一个 JSON Schema。回复必须符合它，并作为 json 输出。").widget(Widget::Json).advanced())]
    schema: Option<Map<String, Value>>,
    /// The server's default model is used if this is left out.
    #[schemars(transform = model_field())]
    connection: Option<String>,
    /// Another model on the same server.
    #[schemars(transform = label("Model name", "模型名称").help("改用同一服务上的另一个模型。").advanced())]
    model: Option<String>,
    /// From 0, the steadiest, to 2, the most varied.
    #[schemars(range(min = 0, max = 2))]
    #[schemars(transform = label("Temperature", "随机程度").help("0 最稳定，2 最多变。").advanced())]
    temperature: Option<f64>,
    /// The most tokens that the reply may take. A reply that is cut off fails the step.
    #[schemars(range(min = 1, max = 1_000_000))]
    #[schemars(transform = label("Longest reply", "回复长度上限").help("以 token 计。回复被截断时，步骤会失败。").advanced())]
    max_tokens: Option<u32>,
}

impl Skill for Generate {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "llm.generate",
        group: Group::Ai,
        title: Label { en: "Ask a model", zh: "调用大模型" },
        description: Label {
            en: "Has a language model write text or JSON.", zh: "让大模型生成文本或 JSON。"
        },
        effect: Effect::Read,
        outputs: &[
            ["text", "Reply", "回复"],
            ["json", "Reply as fields", "结构化回复"],
            ["usage", "Tokens used", "用量"],
            ["model", "Model that answered", "作答的模型"],
        ],
    };

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let Args { prompt, images, system, schema, connection, model, temperature, max_tokens } = args;
        let question = Question { system, prompt, images, schema: schema.map(Value::Object), temperature, max_tokens };
        let Said { text, json, usage: used, model } =
            Asker::new(call, connection.as_deref(), model).await?.ask(question).await?;
        Ok(Answer::Done(json!({"text": text, "json": json, "usage": usage(used), "model": model})))
    }
}
