//! Sending a prompt, and keeping what was sent.
//!
//! The rows ride along with the store's next commit. A message or a list of tools is kept once for its conversation,
//! or else its run, and a request names it by its digest.

use std::collections::HashMap;
use std::sync::Arc;

use lingshu_agent::TurnInput;
use lingshu_core::{Id, Level, Time};
use lingshu_gate::{Call, Failure};
use lingshu_model::{Chat, Reply, likely_tokens};
use lingshu_skills::llm::{Asker, Fault};
use lingshu_store::{RequestPartRow, RequestRow};
use parking_lot::Mutex;
use quick_cache::sync::Cache;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::{Context, ContextStage, Prompt};
use crate::accounts::digest;
use crate::{Actor, App, Error, List, Paging, Result};

/// In hexadecimal digits.
const DIGEST_LENGTH: usize = 32;
const MOST_KNOWN_PARTS: usize = 8192;

type Outcome = std::result::Result<Reply, Fault>;

/// It is stored as JSON, so a later version must still read it.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ModelRequest {
    /// The correlation id, which is also in the request's `X-Request-Id` and in the run's log.
    pub id: Id,
    /// Such as `reply_1` or `review_1`. Each attempt and each fall-back is a request of its own.
    pub step: String,
    pub at: Time,
    pub connection: String,
    pub model: String,
    /// The most tokens that the prompt was to have. The checker's has no budget and no stages.
    pub budget: Option<u64>,
    /// A generous guess at those that it had.
    pub tokens: u64,
    /// As the server counted.
    pub input_tokens: Option<u64>,
    pub stages: Vec<ContextStage>,
    pub error: Option<String>,
    /// False if it was refused before it left, as by a budget.
    pub sent: bool,
    /// As it was sent, but that a picture is given by its size and digest. Left out of lists.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub body: Option<Value>,
}

/// By owner and digest. One that is forgotten here is merely written again.
pub(super) struct KeptParts(Cache<(Id, String), ()>);

impl Default for KeptParts {
    fn default() -> KeptParts {
        KeptParts(Cache::new(MOST_KNOWN_PARTS))
    }
}

struct Recorder {
    app: Arc<App>,
    row: RequestRow,
    request: ModelRequest,
}

impl Recorder {
    fn save(&mut self) {
        self.row.record = serde_json::json!(self.request).to_string();
        self.app.store.put_soon(&self.row);
    }

    fn witness(&mut self, body: &Value) {
        let outlined = |(key, value): (&String, &Value)| {
            let value = match (key.as_str(), value) {
                ("messages", Value::Array(messages)) => messages.iter().map(|one| self.keep_message(one)).collect(),
                ("tools", tools) => self.keep(tools).into(),
                _ => value.clone(),
            };
            (key.clone(), value)
        };
        let outline = Value::Object(Map::from_iter(body.as_object().into_iter().flatten().map(outlined)));
        (self.row.outline, self.request.sent) = (Some(outline.to_string()), true);
        self.save();
    }

    fn keep_message(&self, message: &Value) -> String {
        if message.get("images").is_none() && !message["content"].is_array() {
            return self.keep(message);
        }
        let mut message = message.clone();
        message.get_mut("images").and_then(Value::as_array_mut).into_iter().flatten().for_each(describe_picture);
        let pieces = message["content"].as_array_mut().into_iter().flatten();
        pieces.filter_map(|piece| piece.pointer_mut("/image_url/url")).for_each(describe_picture);
        self.keep(&message)
    }

    fn keep(&self, part: &Value) -> String {
        let (content, RequestRow { owner_id, space_id, .. }) = (part.to_string(), &self.row);
        let (digest, KeptParts(kept)) = (digest(&content)[..DIGEST_LENGTH].to_owned(), &self.app.context.kept_parts);
        let key = (*owner_id, digest.clone());
        if kept.get(&key).is_none() {
            let row = RequestPartRow { owner_id: *owner_id, digest: digest.clone(), space_id: *space_id, content };
            self.app.store.put_soon(&row);
            kept.insert(key, ());
        }
        digest
    }
}

fn describe_picture(picture: &mut Value) {
    let encoded = picture.as_str().unwrap_or_default();
    *picture = format!("[picture: {} characters, SHA-256 {}]", encoded.len(), digest(encoded)).into();
}

/// One request, from before it is sent until its outcome is known.
struct Recording<'a> {
    call: &'a Call,
    recorder: Arc<Mutex<Recorder>>,
}

impl ModelRequest {
    fn new(step: String, asker: &Asker<'_>, at: Time, tokens: u64) -> ModelRequest {
        let (id, connection, model) = (Id::generate(), asker.connection.clone(), asker.model.name.clone());
        let (budget, input_tokens, stages, error, sent, body) = Default::default();
        ModelRequest { id, step, at, connection, model, budget, tokens, input_tokens, stages, error, sent, body }
    }
}

impl<'a> Recording<'a> {
    fn begin(app: &Arc<App>, call: &'a Call, turn: &TurnInput, request: ModelRequest, chat: &mut Chat) -> Self {
        let (ModelRequest { id, tokens, .. }, run_id) = (&request, call.run());
        call.log(Level::Info, format!("Request {id} has about {tokens} tokens."));
        chat.id = Some(id.to_string());
        let (space_id, owner_id) = (call.principal().map_or(Id(0), |by| by.space), turn.conversation.unwrap_or(run_id));
        let row = RequestRow { run_id, id: *id, space_id, owner_id, record: String::new(), outline: None };
        let recorder = Arc::new(Mutex::new(Recorder { app: app.clone(), row, request }));
        let witness = recorder.clone();
        chat.witness = Some(Arc::new(move |body: &Value| witness.lock().witness(body)));
        Recording { call, recorder }
    }

    fn end(self, outcome: Outcome) -> Outcome {
        let mut recorder = self.recorder.lock();
        match &outcome {
            Ok(reply) => recorder.request.input_tokens = reply.usage.input_tokens,
            Err(Fault::Model(failure) | Fault::Budget(failure)) => {
                self.call.redact_message(recorder.request.error.insert(failure.message.clone()));
            }
        }
        recorder.save();
        outcome
    }
}

impl Context<'_> {
    pub async fn send(&self, prompt: &mut Prompt, asker: &Asker<'_>) -> Outcome {
        let (step, tokens) = (format!("reply_{}", self.so_far.exchanges.len() + 1), prompt.report.tokens());
        let request = ModelRequest {
            budget: Some(prompt.budget),
            stages: prompt.report.0.clone(),
            ..ModelRequest::new(step, asker, self.app.engine.now(), tokens)
        };
        let recording = Recording::begin(self.app, self.call, &self.turn, request, &mut prompt.chat);
        self.compact_if_due(prompt, 0);
        // The guess is generous, so a model's own window is for its server to judge.
        let outcome = match self.settings.budget.filter(|budget| tokens > u64::from(*budget)) {
            Some(budget) => Err(Fault::Budget(Failure::permanent(format!(
                "the prompt needs about {tokens} tokens, and its budget is {budget}. Raise that on the Harness page, \
                 or send less"
            )))),
            None => asker.converse(&prompt.chat).await,
        };
        recording.end(outcome).inspect(|reply| self.compact_if_due(prompt, likely_tokens(&reply.text)))
    }
}

impl App {
    /// For a `step` of a turn that writes its own prompt. Gives the name of the model that replied.
    pub(crate) async fn reply_on_record(
        self: &Arc<App>,
        mut asker: Asker<'_>,
        mut chat: Chat,
        call: &Call,
        turn: &TurnInput,
        step: String,
    ) -> std::result::Result<(Reply, String), Failure> {
        loop {
            let request = ModelRequest::new(step.clone(), &asker, self.engine.now(), chat.likely_tokens());
            let recording = Recording::begin(self, call, turn, request, &mut chat);
            match recording.end(asker.converse(&chat).await) {
                Ok(reply) => return Ok((reply, asker.model.name)),
                Err(fault) => asker = asker.fall_back(fault).await?,
            }
        }
    }

    /// The first first.
    pub async fn model_requests(&self, actor: &Actor, run: Id, paging: Paging) -> Result<List<ModelRequest>> {
        if self.run_row(actor, run).await?.status.is_live() {
            self.store.flush().await?;
        }
        let page = self.store.requests(actor.space, run, paging.page()?).await?;
        let requests = page.items.iter().map(|row| serde_json::from_str(&row.record));
        Ok(List::new(requests.collect::<serde_json::Result<_>>()?, page.next))
    }

    pub async fn model_request(&self, actor: &Actor, run: Id, id: Id) -> Result<ModelRequest> {
        self.run_row(actor, run).await?;
        let row = self.store.request(actor.space, run, id).await?.ok_or(Error::not_found("request"))?;
        let mut request: ModelRequest = serde_json::from_str(&row.record)?;
        let Some(outline) = row.outline else { return Ok(request) };
        let body: &mut Value = request.body.insert(serde_json::from_str(&outline)?);
        let mut places = Vec::new();
        for (key, value) in body.as_object_mut().into_iter().flatten() {
            match (key.as_str(), value) {
                ("messages", Value::Array(messages)) => places.extend(messages),
                ("tools", tools) => places.push(tools),
                _ => {}
            }
        }
        let digests = Vec::from_iter(places.iter().map(|place| place.as_str().unwrap_or_default().to_owned()));
        let parts = self.store.request_parts(actor.space, row.owner_id, &digests).await?;
        let parts: HashMap<_, _> = parts.into_iter().map(|part| (part.digest, part.content)).collect();
        for (place, digest) in places.into_iter().zip(digests) {
            *place = serde_json::from_str(parts.get(&digest).ok_or(Error::not_found("request"))?)?;
        }
        Ok(request)
    }
}
