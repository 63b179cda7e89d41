//! Putting one question to the assistant's model: in time, within the user's budget, and past the breaker.

use std::sync::Arc;

use lingshu_core::{Id, Schema};
use lingshu_gate::{Call, Failure, Principal};
use lingshu_model::{Chat, Message, Role, likely_tokens};
use lingshu_skills::llm::{Asker, Fault, fitting_json};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::settings::Patience;
use super::{AssistantSettings, invalid_proposal};
use crate::context::room_for_reply;
use crate::{Actor, App, Error, Kind, Result};

const PROBE: &str = "Reply with nothing but JSON: {\"ok\": true}";

pub(super) struct Question {
    /// They describe the reply, since a server enforces its schema, if at all, without showing it to the model.
    instructions: String,
    material: String,
    patience: Patience,
    /// Places in the reply's schema, each with the values that can stand there.
    choices: Vec<(&'static str, Vec<Value>)>,
}

impl Question {
    pub(super) fn new(instructions: impl Into<String>, material: impl Into<String>, patience: Patience) -> Question {
        Question { instructions: instructions.into(), material: material.into(), patience, choices: Vec::new() }
    }

    /// Small models invent names and numbers, unless their server holds them to these. The caller still checks.
    pub(super) fn choosing(mut self, place: &'static str, values: impl IntoIterator<Item: Serialize>) -> Question {
        self.choices.push((place, values.into_iter().map(|value| json!(value)).collect()));
        self
    }

    fn chat(self, mut schema: Value) -> Chat {
        for (place, values) in self.choices {
            let (place, key, value) = match place.strip_suffix("/items") {
                Some(list) if values.is_empty() => (list, "maxItems", json!(0)),
                _ => (place, "enum", json!(values)),
            };
            schema.pointer_mut(place).expect("the schema has that place")[key] = value;
        }
        let messages = vec![Message::new(Role::System, self.instructions), Message::new(Role::User, self.material)];
        Chat { messages, schema: Some(schema), temperature: Some(0.), ..Chat::default() }
    }
}

/// Of a request that reached for the model.
pub(super) enum Outcome<T> {
    Answered(T),
    Failed(Error),
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Alive {
    #[serde(rename = "ok")]
    _ok: bool,
}

fn unavailable(code: &'static str, detail: impl Into<String>) -> Error {
    Error::new(Kind::Unavailable, code, detail)
}

pub(super) fn too_long() -> Error {
    Error::new(Kind::TooLarge, "too_long", "it is more than the assistant's model can read at once")
}

/// Whether no model could be asked at all.
pub(super) fn is_away(error: &Error) -> bool {
    matches!(error.code, "no_model" | "assistant_off")
}

/// The first entries, as many as take no more than `room` tokens.
pub(super) fn fitting(entries: impl IntoIterator<Item = Value>, room: u64) -> Vec<Value> {
    let mut used = 0;
    let fits = |entry: &Value| {
        used += likely_tokens(&entry.to_string());
        used <= room
    };
    entries.into_iter().take_while(fits).collect()
}

/// The model knows rules by their numbers, from 1.
pub(super) fn numbered<T>(shown: &[T], number: usize) -> Result<&T> {
    shown.get(number.wrapping_sub(1)).ok_or_else(|| invalid_proposal(format!("the model was shown no rule {number}")))
}

impl App {
    async fn assistants_call(&self, actor: &Actor) -> Result<(Call, Arc<AssistantSettings>)> {
        let by = Principal { space: actor.space, user: actor.user.id, confined: true, ..Principal::default() };
        let grants = self.engine.grants(by).await.map_err(|why| unavailable("assistant_failed", why.message))?;
        let call = Call::new(grants, Id::generate(), 0, Box::new(|_, _| {})).with_witness(self.trail_of(actor));
        Ok((call, self.section(actor).await?))
    }

    pub(super) async fn why_no_model(&self, actor: &Actor) -> Result<Option<String>> {
        match self.room_for_material(actor).await {
            Err(error) if is_away(&error) => Ok(Some(error.detail)),
            room => room.map(|_| None),
        }
    }

    /// In tokens, for a list that can be cut short.
    pub(super) async fn room_for_material(&self, actor: &Actor) -> Result<u64> {
        let (call, settings) = self.assistants_call(actor).await?;
        Ok(room_for_reply(asker(&call, &settings).await?.model.context_size, None).into())
    }

    pub(super) async fn consult<T: DeserializeOwned + JsonSchema>(
        self: &Arc<App>,
        actor: &Actor,
        question: Question,
    ) -> Result<T> {
        if let Some(outage) = self.breakers.outage(actor.space) {
            let why = outage.error;
            return Err(unavailable("assistant_off", format!("the assistant is off until its model recovers: {why}")));
        }
        let answer = match self.put(actor, question).await? {
            Outcome::Answered(answer) => Ok(answer),
            Outcome::Failed(error) => Err(error),
        };
        self.count_call(actor, answer.as_ref().err().map(|error| &*error.detail));
        answer
    }

    pub(super) async fn probe(&self, actor: &Actor) -> Result<Outcome<Alive>> {
        self.put(actor, Question::new(PROBE, "ok?", Patience::Short)).await
    }

    /// An error is no fault of the model's.
    async fn put<T: DeserializeOwned + JsonSchema>(&self, actor: &Actor, question: Question) -> Result<Outcome<T>> {
        let (call, settings) = self.assistants_call(actor).await?;
        let (asker, limit) = (asker(&call, &settings).await?, settings.timeout(question.patience)?);
        let (schema, deadline) = (Schema::of::<T>(), self.engine.now() + limit);
        let chat = question.chat(schema.json().clone());
        if asker.model.context_size.is_some_and(|window| chat.fewest_tokens() > window.into()) {
            return Err(too_long());
        }
        let reply = tokio::select! {
            reply = asker.converse(&chat) => reply,
            () = self.engine.clock.sleep_until(Some(deadline)) => {
                let late = format!("the assistant had no answer after {} s", limit.as_secs());
                return Ok(Outcome::Failed(unavailable("assistant_timeout", late)));
            }
        };
        let told = |Failure { mut message, .. }| {
            call.redact_message(&mut message);
            message
        };
        let mut text = match reply {
            Ok(reply) => reply.text,
            Err(Fault::Budget(why)) => return Err(unavailable("assistant_failed", told(why))),
            Err(Fault::Model(why)) => return Ok(Outcome::Failed(unavailable("assistant_failed", told(why)))),
        };
        if !asker.model.has_placeholder_key() {
            call.redact_text(&mut text);
        }
        let read = |json| serde_json::from_value(json).map_err(Failure::permanent);
        let answer = fitting_json(&text, &schema).and_then(read);
        Ok(answer.map_or_else(|why| Outcome::Failed(invalid_proposal(told(why))), Outcome::Answered))
    }
}

async fn asker<'a>(call: &'a Call, settings: &AssistantSettings) -> Result<Asker<'a>> {
    Asker::new(call, settings.connection.as_deref(), None).await.map_err(|why| unavailable("no_model", why.message))
}
