//! Beginning a turn for a program that keeps the history itself.

use std::sync::Arc;
use std::time::Duration;

use lingshu_agent::{Check, Earlier, TurnInput};
use lingshu_core::{Channel, Effect, Id, Schema, Time};
use lingshu_gate::{Files, off_thread_unless};
use lingshu_store::{AgentRow, Page};
use serde_json::Value;

use super::{Answering, pictures};
use crate::{Actor, Agent, App, Error, Result, Step};

/// How far back the first attempt of a repeated request is looked for.
const RETRIED_WITHIN: Duration = Duration::from_secs(3600);
const RETRIED_AMONG: u64 = 200;
const MOST_PICTURES: usize = 64;

/// A message of the user.
#[derive(Default)]
pub struct Asked {
    pub text: String,
    /// As `data:` URLs.
    pub pictures: Vec<String>,
}

impl Asked {
    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.pictures.is_empty()
    }
}

#[derive(Default)]
pub struct Inquiry {
    /// By name or id.
    pub agent: String,
    pub instructions: Vec<String>,
    /// Each earlier message, with its answer.
    pub history: Vec<(Asked, String)>,
    pub asked: Asked,
    /// A JSON Schema that the answer must fit.
    pub schema: Option<Value>,
    /// The caller's library is sending it again by itself.
    pub is_retry: bool,
}

impl Inquiry {
    fn pictures(&self) -> usize {
        self.asked.pictures.len() + self.history.iter().map(|(asked, _)| asked.pictures.len()).sum::<usize>()
    }

    fn is_light(&self) -> bool {
        self.schema.is_none() && self.pictures() == 0
    }

    /// It blocks, unless it is light.
    fn into_input(self, files: &Files) -> Result<TurnInput> {
        if self.pictures() > MOST_PICTURES {
            let message = format!("a request has at most {MOST_PICTURES} pictures");
            return Err(Error::bad_field("messages", "out_of_range", message, "Send less at once."));
        }
        let Inquiry { mut instructions, history, asked, schema, .. } = self;
        if let Some(schema) = &schema {
            let unusable = |why| Error::bad_field("response_format", "bad_schema", why, "Mend that value.");
            Schema::new(schema.clone()).map_err(unusable)?;
        }
        let check = schema.map(|schema| Check { schema: Some(schema), ..Check::default() });
        instructions.extend(check.as_ref().and_then(Check::demands));
        let history = history.into_iter().map(|(Asked { text, pictures }, answer)| {
            Ok(Earlier { message: text, images: pictures::keep(files, &pictures)?, answer })
        });
        Ok(TurnInput {
            text: asked.text,
            attachments: pictures::keep(files, &asked.pictures)?,
            history: history.collect::<Result<_>>()?,
            instructions: (!instructions.is_empty()).then(|| instructions.join("\n\n")),
            check,
            ..TurnInput::default()
        })
    }
}

impl App {
    /// Unlike other changes this may be dropped at any time, which cancels the turn.
    pub async fn inquire(self: Arc<App>, actor: Actor, inquiry: Inquiry) -> Result<Answering> {
        tokio::spawn(self.begin_answering(actor, inquiry)).await.map_err(Error::internal)?
    }

    async fn begin_answering(self: Arc<App>, actor: Actor, inquiry: Inquiry) -> Result<Answering> {
        let agent = self.named_agent_row(&actor, &inquiry.agent).await?;
        let (files, is_retry) = (self.grants(&actor).files(), inquiry.is_retry);
        let input = off_thread_unless(inquiry.is_light(), move || Ok(inquiry.into_input(&files))).await;
        let input = input.map_err(|crash| Error::internal(crash.message))??;
        if is_retry {
            self.refuse_to_repeat(&actor, agent.id, &input).await?;
        }
        let wants_json = input.check.is_some();
        let submitted = self.ask_agent(&actor, &agent, input, Channel::Openai).await?;
        Ok(Answering::new(self, submitted, wants_json))
    }

    /// The default agent has its name even before the space has first needed it.
    async fn named_agent_row(&self, actor: &Actor, name: &str) -> Result<Arc<AgentRow>> {
        if let Some(row) = self.store.agent(actor.space, name).await? {
            return Ok(row);
        }
        self.agent_row(actor, None).await?;
        self.agent_row(actor, Some(name)).await
    }

    pub async fn named_agent(&self, actor: &Actor, name: &str) -> Result<Agent> {
        self.agent(actor, self.named_agent_row(actor, name).await?.id).await
    }

    /// A lost answer makes a client send its request again, though the turn may have written, or may yet.
    async fn refuse_to_repeat(&self, actor: &Actor, agent: Id, input: &TurnInput) -> Result<()> {
        let turns = self.store.turns(actor.space, agent, false, Page::first(RETRIED_AMONG)).await?.items;
        let recent =
            Vec::from_iter(turns.iter().map(|turn| turn.id).filter(|id| id.born() + RETRIED_WITHIN > Time::now()));
        for id in recent {
            let Some(row) = self.store.run(actor.space, id).await?.filter(|row| row.user_id == actor.user.id) else {
                continue;
            };
            let earlier: TurnInput = serde_json::from_str(&self.store.blobs().load(id, row.input).await?)?;
            if (&earlier.text, earlier.history.len()) != (&input.text, input.history.len()) {
                continue;
            }
            let run = self.run(actor, id).await?;
            if run.status.is_live() || run.steps.iter().flatten().any(may_have_written) {
                let detail =
                    format!("this request already began run {id}, which may have changed something; look at it first");
                return Err(Error::conflict("already_begun", detail));
            }
        }
        Ok(())
    }
}

/// A child run keeps its own record of what it did.
fn may_have_written(step: &Step) -> bool {
    step.child.is_some() || step.effect.is_some_and(|effect| effect != Effect::Read)
}
