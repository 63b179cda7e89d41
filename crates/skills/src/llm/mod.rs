//! `llm.generate`.

mod config;

pub use config::ModelConfig;
use lingshu_core::{Effect, Field, Level, Problem, Schema};
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec, off_thread};
use lingshu_model::{Chat, Error, Finish, Message, Reply, Role};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::connection::Config;
use crate::form::{Widget, label};
use crate::number;

const PROMPT_LIMIT: usize = 4 << 20;
/// Local servers take any key, and people give words such as `ollama` or `none`.
const LONGEST_PLACEHOLDER_KEY: usize = 11;
const NO_MODEL: &str = "no model is set up. Add a connection of kind `model` and name it in `connection`, or have an \
                        admin set LINGSHU_MODEL_URL, LINGSHU_MODEL and LINGSHU_MODEL_PROVIDER for everyone";

pub struct Generate;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// What to ask the model.
    #[schemars(transform = label("Prompt", "提示词").help("想让模型做什么。").widget(Widget::Text))]
    prompt: String,
    /// Standing instructions, such as a role or a style.
    #[schemars(transform = label("Role and style", "角色与风格").help("固定的要求，如扮演的角色或行文风格。")
        .widget(Widget::Text).advanced())]
    system: Option<String>,
    /// A JSON Schema. The reply must fit it, and is given as json.
    #[schemars(transform = label("Shape of the reply", "回复格式")
        .help("一个 JSON Schema。回复必须符合它，并作为 json 输出。").widget(Widget::Json).advanced())]
    schema: Option<Map<String, Value>>,
    /// The server's default model is used if this is left out.
    #[schemars(transform = label("Model connection", "模型连接").help("不选则使用服务器的默认模型。").connection("model"))]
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
        ],
    };

    async fn call(&self, mut args: Args, call: &Call) -> Result<Answer, Failure> {
        let (connection, outbound) = match &args.connection {
            Some(name) => (call.connection(name, ModelConfig::KIND).await?, call.outbound()),
            None => call.default_model().ok_or_else(|| Failure::permanent(NO_MODEL))?,
        };
        if connection.secret.as_ref().is_some_and(|key| key.len() <= LONGEST_PLACEHOLDER_KEY) {
            call.leave_output_whole();
        }
        let model = ModelConfig::model(&connection, args.model.take())?;
        let chat = chat(args)?;
        let schema = chat.schema.clone();
        let unusable = |error| Failure::permanent(format!("`schema` is not a usable JSON Schema: {error}"));
        let schema = off_thread(move || schema.map(Schema::new).transpose().map_err(unusable)).await?;

        let reply = model.chat(outbound, &chat).await.map_err(failure)?;
        if let Some(read) = reply.usage.input_tokens.filter(|&read| read > 0 && read < chat.fewest_tokens())
            && chat.fewest_tokens() > 256
        {
            call.log(Level::Warn, format!("The model read only {read} tokens, so its server may have cut the prompt."));
        }
        off_thread(move || output(reply, schema)).await.map(Answer::Done)
    }
}

fn chat(args: Args) -> Result<Chat, Failure> {
    let schema = args.schema.map(Value::Object);
    // A server enforces the schema, if at all, without showing it to the model.
    let shape =
        schema.as_ref().map(|schema| format!("Reply with nothing but JSON that fits this JSON Schema: {schema}"));
    let system = args.system.into_iter().chain(shape).collect::<Vec<_>>().join("\n\n");
    if system.len() + args.prompt.len() > PROMPT_LIMIT {
        return Err(Failure::permanent(format!(
            "the prompt is over the prompt size limit of {} MiB",
            PROMPT_LIMIT >> 20
        )));
    }
    if args.prompt.trim().is_empty() {
        return Err(Failure::permanent("the prompt is empty"));
    }
    let messages = [Message { role: Role::System, text: system }, Message { role: Role::User, text: args.prompt }];
    let messages = messages.into_iter().filter(|message| !message.text.is_empty()).collect();
    Ok(Chat { messages, schema, temperature: args.temperature, max_tokens: args.max_tokens })
}

fn output(reply: Reply, schema: Option<Schema>) -> Result<Value, Failure> {
    match reply.finish {
        Finish::Length => {
            return Err(Failure::permanent(
                "the reply was cut off by the length limit. Raise `max_tokens` or the connection's `context_size`, or \
                 ask for less",
            ));
        }
        Finish::Stopped(reason) => return Err(Failure::not_applied(format!("the server stopped the reply: {reason}"))),
        Finish::Whole if reply.text.trim().is_empty() => {
            return Err(Failure::not_applied("the model's reply is empty"));
        }
        Finish::Whole => {}
    }
    let json = schema.map(|schema| fitting_json(&reply.text, &schema)).transpose()?;
    let usage = json!({"input_tokens": reply.usage.input_tokens, "output_tokens": reply.usage.output_tokens});
    Ok(json!({"text": reply.text, "json": json, "usage": usage}))
}

/// A misfit is worth another attempt, since a model's next reply may differ.
fn fitting_json(text: &str, schema: &Schema) -> Result<Value, Failure> {
    let fenced = text.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    let bare = fenced.map_or(text, |inside| inside.trim_start_matches("json"));
    let not_json = || Failure::not_applied(format!("the model's reply is not JSON: {text}"));
    // Judged as the model wrote it, before any long number becomes a string.
    let exact = number::parse_json(bare)?.ok_or_else(not_json)?;
    let problems = schema.problems(&serde_json::from_str(bare).map_err(|_| not_json())?, &Field::new("json"));
    if problems.is_empty() {
        return Ok(exact);
    }
    let said: Vec<String> =
        problems.iter().map(|Problem { field, message, .. }| format!("{field}: {message}")).collect();
    Err(Failure::not_applied(format!("the model's reply does not fit the schema. {}", said.join("; "))))
}

fn failure(error: Error) -> Failure {
    match error {
        Error::Net(error) => error.into(),
        Error::Status { status, retry_after, .. } => Failure::of_status(status, retry_after, error),
        Error::Failed(_) | Error::Unfinished => Failure::uncertain(error),
        Error::Garbled(_) | Error::PromptTooLong { .. } => Failure::permanent(error),
    }
}
