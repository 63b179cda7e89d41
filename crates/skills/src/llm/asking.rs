//! What the `llm.*` skills share: putting one question, and judging the reply.

use lingshu_core::{Field, Problem, Schema};
use lingshu_gate::{Failure, off_thread};
use lingshu_model::{Chat, Image, Message, Reply, Role, Usage};
use serde_json::{Value, json};

use super::Asker;
use crate::{number, text};

const PROMPT_LIMIT: usize = 4 << 20;
const MOST_IMAGES: usize = 16;
const IMAGES_LIMIT: usize = 32 << 20;

#[derive(Default)]
pub struct Question {
    pub system: Option<String>,
    pub prompt: String,
    /// Paths among the space's files.
    pub images: Vec<String>,
    pub schema: Option<Value>,
    pub temperature: Option<f64>,
    pub max_tokens: Option<u32>,
}

pub struct Said {
    pub text: String,
    /// Null, unless there was a schema.
    pub json: Value,
    pub usage: Usage,
    /// The one that answered.
    pub model: String,
}

impl Asker<'_> {
    pub async fn ask(&self, mut question: Question) -> Result<Said, Failure> {
        let (files, soul) = (self.call.files(), self.call.agent().map(|agent| agent.persona()));
        let rules = self.call.principal().into_iter().flat_map(|by| by.rules.in_words());
        let system =
            Vec::from_iter(soul.into_iter().chain(rules).chain(question.system).filter(|part| !part.is_empty()));
        question.system = (!system.is_empty()).then(|| system.join("\n\n"));
        let usual = self.chat();
        let (chat, schema) = off_thread(move || {
            let unusable = |error| Failure::permanent(format!("`schema` is not a usable JSON Schema: {error}"));
            let schema = question.schema.clone().map(Schema::new).transpose().map_err(unusable)?;
            Ok((chat(images(&files, &question.images)?, question, usual)?, schema))
        })
        .await?;
        let (reply, model) = self.reply(&chat).await?;
        off_thread(move || judge(reply, model, schema)).await
    }
}

pub fn usage(Usage { input_tokens, output_tokens }: Usage) -> Value {
    json!({"input_tokens": input_tokens, "output_tokens": output_tokens})
}

/// A list has an item on each line.
pub fn as_text(value: Value) -> String {
    match value {
        Value::Array(items) => Vec::from_iter(items.into_iter().map(text::as_text)).join("\n"),
        other => text::as_text(other),
    }
}

pub fn images(files: &lingshu_gate::Files, paths: &[String]) -> Result<Vec<Image>, Failure> {
    let too_much = || {
        let size = IMAGES_LIMIT >> 20;
        Failure::permanent(format!("the images are over the limit of {MOST_IMAGES} files or {size} MiB in all"))
    };
    let (mut images, mut room) = (Vec::new(), IMAGES_LIMIT);
    for path in paths {
        let bytes = files.read(path, IMAGES_LIMIT)?;
        room = room.checked_sub(bytes.len()).filter(|_| paths.len() <= MOST_IMAGES).ok_or_else(too_much)?;
        let unfit = || Failure::permanent(format!("`{path}` is not a PNG, JPEG, GIF or WebP image"));
        images.push(Image::new(&bytes).ok_or_else(unfit)?);
    }
    Ok(images)
}

fn chat(images: Vec<Image>, question: Question, usual: Chat) -> Result<Chat, Failure> {
    let Question { system, prompt, schema, temperature, max_tokens, .. } = question;
    // A server enforces the schema, if at all, without showing it to the model.
    let shape =
        schema.as_ref().map(|schema| format!("Reply with nothing but JSON that fits this JSON Schema: {schema}"));
    let system = system.into_iter().chain(shape).collect::<Vec<_>>().join("\n\n");
    if system.len() + prompt.len() > PROMPT_LIMIT {
        return Err(Failure::permanent(format!(
            "the prompt is over the prompt size limit of {} MiB",
            PROMPT_LIMIT >> 20
        )));
    }
    if prompt.trim().is_empty() && images.is_empty() {
        return Err(Failure::permanent("the prompt is empty"));
    }
    let system = (!system.is_empty()).then(|| Message::new(Role::System, system));
    let messages = system.into_iter().chain([Message { images, ..Message::new(Role::User, prompt) }]).collect();
    let (temperature, max_tokens) = (temperature.or(usual.temperature), max_tokens.or(usual.max_tokens));
    Ok(Chat { messages, schema, temperature, max_tokens, ..usual })
}

fn judge(reply: Reply, model: String, schema: Option<Schema>) -> Result<Said, Failure> {
    let json = schema.map(|schema| fitting_json(&reply.text, &schema)).transpose()?;
    Ok(Said { text: reply.text, json: json.unwrap_or_default(), usage: reply.usage, model })
}

/// A misfit is worth another attempt, since a model's next reply may differ.
pub fn fitting_json(text: &str, schema: &Schema) -> Result<Value, Failure> {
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
