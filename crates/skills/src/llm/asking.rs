//! What every skill that uses a model does: choosing it, asking it, and judging its reply.

use lingshu_core::{Field, Level, Problem, Schema};
use lingshu_gate::{Call, Failure, off_thread};
use lingshu_model::{Chat, Error, Finish, Image, Message, Model, Reply, Role, Usage};
use lingshu_net::Outbound;
use serde_json::{Value, json};

use super::ModelConfig;
use crate::connection::Config;
use crate::{number, text};

const PROMPT_LIMIT: usize = 4 << 20;
const MOST_IMAGES: usize = 16;
const IMAGES_LIMIT: usize = 32 << 20;
/// Local servers take any key, and people give words such as `ollama` or `none`.
const LONGEST_PLACEHOLDER_KEY: usize = 11;
const NO_MODEL: &str = "no model is set up. Add a connection of kind `model` and name it in `connection`, or have an \
                        admin set LINGSHU_MODEL_URL, LINGSHU_MODEL and LINGSHU_MODEL_PROVIDER for everyone";

pub struct Asker<'a> {
    pub model: Model,
    pub outbound: &'a Outbound,
    call: &'a Call,
}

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
}

impl<'a> Asker<'a> {
    /// The agent's model or else the default one, unless a connection is named.
    pub async fn new(call: &'a Call, connection: Option<&str>, model: Option<String>) -> Result<Asker<'a>, Failure> {
        let chosen = call.agent().map(|agent| &agent.model).filter(|_| connection.is_none());
        let model = model.or(chosen.and_then(|chosen| chosen.name.clone()));
        let (connection, outbound) = match connection.or(chosen.and_then(|chosen| chosen.connection.as_deref())) {
            Some(name) => (call.connection(name, ModelConfig::KIND).await?, call.outbound()),
            None => call.default_model().ok_or_else(|| Failure::permanent(NO_MODEL))?,
        };
        if connection.secret.as_ref().is_some_and(|key| key.len() <= LONGEST_PLACEHOLDER_KEY) {
            call.leave_output_whole();
        }
        Ok(Asker { model: ModelConfig::model(&connection, model)?, outbound, call })
    }

    pub async fn ask(&self, mut question: Question) -> Result<Said, Failure> {
        let (files, soul) = (self.call.files(), self.call.agent().map(|agent| agent.soul.clone()));
        let system = Vec::from_iter(soul.into_iter().chain(question.system).filter(|part| !part.is_empty()));
        question.system = (!system.is_empty()).then(|| system.join("\n\n"));
        let (chat, schema) = off_thread(move || {
            let unusable = |error| Failure::permanent(format!("`schema` is not a usable JSON Schema: {error}"));
            let schema = question.schema.clone().map(Schema::new).transpose().map_err(unusable)?;
            Ok((chat(images(&files, &question.images)?, question)?, schema))
        })
        .await?;
        let reply = self.converse(&chat).await?;
        off_thread(move || judge(reply, schema)).await
    }

    /// Every request to a model goes through here. The reply is whole, and has text or calls.
    pub async fn converse(&self, chat: &Chat) -> Result<Reply, Failure> {
        let show =
            |text: &str, reasoning: &str| self.call.draft().into_iter().for_each(|draft| draft.add(text, reasoning));
        let reply = self.model.stream(self.outbound, chat, &show).await.map_err(failure)?;
        if let Some(read) = reply.usage.input_tokens.filter(|&read| read > 0 && read < chat.fewest_tokens())
            && chat.fewest_tokens() > 256
        {
            let warning = format!("The model read only {read} tokens, so its server may have cut the prompt.");
            self.call.log(Level::Warn, warning);
        }
        whole(reply)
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

fn chat(images: Vec<Image>, question: Question) -> Result<Chat, Failure> {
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
    Ok(Chat { messages, schema, temperature, max_tokens, ..Chat::default() })
}

fn whole(reply: Reply) -> Result<Reply, Failure> {
    match &reply.finish {
        Finish::Stopped(reason) => Err(Failure::not_applied(format!("the server stopped the reply: {reason}"))),
        // A call that was cut off is no JSON, and goes back to the model.
        _ if !reply.calls.is_empty() => Ok(reply),
        Finish::Length => Err(Failure::permanent(
            "the reply was cut off by the length limit. Raise `max_tokens` or the connection's `context_size`, or \
             ask for less",
        )),
        Finish::Whole if reply.text.trim().is_empty() => Err(Failure::not_applied("the model's reply is empty")),
        Finish::Whole => Ok(reply),
    }
}

fn judge(reply: Reply, schema: Option<Schema>) -> Result<Said, Failure> {
    let json = schema.map(|schema| fitting_json(&reply.text, &schema)).transpose()?;
    Ok(Said { text: reply.text, json: json.unwrap_or_default(), usage: reply.usage })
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

pub fn failure(error: Error) -> Failure {
    match error {
        Error::Net(error) => error.into(),
        Error::Status { status, retry_after, .. } => Failure::of_status(status, retry_after, error),
        Error::Failed(_) | Error::Unfinished => Failure::uncertain(error),
        Error::Garbled(_) | Error::PromptTooLong { .. } | Error::Blind(_) => Failure::permanent(error),
    }
}
