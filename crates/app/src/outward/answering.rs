//! A turn whose caller is waiting for it, either whole or word by word.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{Stream, TryStreamExt, stream};
use lingshu_core::{Id, Status, Time};
use lingshu_engine::{Signal, Snapshot, Submitted};
use lingshu_gate::Words;
use lingshu_store::{Changes, Page, StepRow};
use serde::Deserialize;
use tokio::sync::{oneshot, watch};

use super::telling::Teller;
use crate::{App, Error, Kind, Result};

/// Gathers a fast model's tokens into fewer pieces.
const BREATH: Duration = Duration::from_millis(15);

#[derive(Clone, Copy, Default, Deserialize)]
pub struct Tokens {
    pub input_tokens: Option<u64>,
    pub output_tokens: Option<u64>,
}

#[derive(Clone, Copy)]
pub struct Success {
    pub usage: Tokens,
    /// Some call failed or was rejected, and was not made good.
    pub degraded: bool,
}

pub struct WholeAnswer {
    /// The last reply, without what the model said between its calls.
    pub text: String,
    pub reasoning: String,
    pub success: Success,
}

pub enum Piece {
    Words { text: String, reasoning: String },
    End(Success),
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Reply {
    position: i64,
    text: String,
    reasoning: String,
    usage: Tokens,
}

/// Dropping it cancels the turn.
pub struct Answering {
    pub run: Id,
    pub created_at: Time,
    app: Arc<App>,
    space: Id,
    ended: oneshot::Receiver<Snapshot>,
    has_ended: bool,
    /// Then no text is told before it has passed its check.
    wants_json: bool,
    teller: Teller,
}

impl Drop for Answering {
    fn drop(&mut self) {
        if self.has_ended {
            return;
        }
        let (engine, space, run) = (self.app.engine.clone(), self.space, self.run);
        self.app.engine.spawn(async move {
            let cancel = Signal::Cancel { reason: "its caller stopped listening".to_owned() };
            if let Err(error) = engine.signal(space, run, &cancel, Changes::default()).await {
                tracing::warn!(%run, %error, "cancelling");
            }
        });
    }
}

impl Answering {
    pub(super) fn new(app: Arc<App>, Submitted { run, ended }: Submitted, wants_json: bool) -> Answering {
        let (created_at, space, teller) = (run.created_at, run.space_id, Teller::default());
        Answering { run: run.id, created_at, app, space, ended, has_ended: false, wants_json, teller }
    }

    pub async fn whole(mut self) -> Result<WholeAnswer> {
        let ended = (&mut self.ended).await.ok();
        let (replies, success) = self.conclude(ended).await?;
        let thoughts = replies.iter().map(|reply| reply.reasoning.trim()).filter(|thought| !thought.is_empty());
        let reasoning = Vec::from_iter(thoughts).join("\n\n");
        Ok(WholeAnswer { text: self.answer(&replies).to_owned(), reasoning, success })
    }

    /// Ends with `End`, or else with an error.
    pub fn pieces(self) -> impl Stream<Item = Result<Piece>> {
        // A channel that is closed stands in for the words of a run that has already ended.
        let mut words = self.app.engine.words(self.run).unwrap_or_else(|| watch::channel(Words::default()).1);
        words.mark_changed();
        let batches = stream::try_unfold((self, words, Duration::ZERO), |(mut turn, mut words, pause)| async move {
            if turn.has_ended {
                return Ok::<_, Error>(None);
            }
            let written = async {
                if !pause.is_zero() {
                    tokio::time::sleep(pause).await;
                }
                words.changed().await.ok().map(|()| words.borrow_and_update().clone())
            };
            let pieces = tokio::select! {
                biased;
                ended = &mut turn.ended => turn.tell_the_rest(ended.ok()).await?,
                Some(words) = written => turn.tell(words).await?,
            };
            let pause = if pieces.is_empty() { Duration::ZERO } else { BREATH };
            Ok(Some((stream::iter(pieces.into_iter().map(Ok::<Piece, Error>)), (turn, words, pause))))
        });
        batches.try_flatten()
    }

    async fn tell(&mut self, Words { position, take, text, reasoning }: Words) -> Result<Vec<Piece>> {
        if text.is_empty() && reasoning.is_empty() {
            return Ok(Vec::new());
        }
        // Only the latest words are kept, so after the first take the ends of earlier replies are read from their steps.
        let mut replies = Vec::new();
        if take > 1 && position != self.teller.position {
            let mut steps = self.app.store.steps(self.space, self.run, None, Page::ALL).await?.items;
            steps.retain(|step| (self.teller.position..position).contains(&step.position));
            replies = self.replies(steps).await?;
        }
        replies.push(Reply { position, text, reasoning, ..Reply::default() });
        self.tell_replies(&replies)
    }

    fn tell_replies(&mut self, replies: &[Reply]) -> Result<Vec<Piece>> {
        let mut pieces = Vec::new();
        for Reply { position, text, reasoning, .. } in replies {
            if *position >= self.teller.position {
                pieces.extend(self.teller.tell(*position, if self.wants_json { "" } else { text }, reasoning)?);
            }
        }
        Ok(pieces)
    }

    async fn tell_the_rest(&mut self, ended: Option<Snapshot>) -> Result<Vec<Piece>> {
        let (replies, success) = self.conclude(ended).await?;
        let (mut pieces, answer) = (self.tell_replies(&replies)?, self.answer(&replies));
        pieces.extend(self.teller.tell(self.teller.position, answer, "")?);
        self.teller.confirm(answer)?;
        pieces.push(Piece::End(success));
        Ok(pieces)
    }

    /// The model's replies, if the turn has succeeded.
    async fn conclude(&mut self, ended: Option<Snapshot>) -> Result<(Vec<Reply>, Success)> {
        self.has_ended = true;
        let Snapshot { run, steps } = ended.ok_or(lingshu_store::Error::Closed)?;
        let (kind, code) = match run.status {
            Status::Succeeded => {
                let replies = self.replies(steps).await?;
                let success = Success { usage: usage(&replies), degraded: run.degraded };
                return Ok((replies, success));
            }
            Status::Cancelled => (Kind::Conflict, "turn_cancelled"),
            Status::TimedOut => (Kind::Unavailable, "turn_timed_out"),
            _ => (Kind::Unavailable, "turn_failed"),
        };
        Err(Error::new(kind, code, run.error.unwrap_or_else(|| run.status.to_string())))
    }

    async fn replies(&self, steps: Vec<StepRow>) -> Result<Vec<Reply>> {
        let mut replies = Vec::new();
        for step in steps.into_iter().filter(|step| step.path.starts_with("reply_") && step.status == Status::Succeeded)
        {
            let Some(output) = step.output else { continue };
            let output = self.app.engine.shown_output(self.run, output).await?;
            replies.push(Reply { position: step.position, ..serde_json::from_str(output.get())? });
        }
        replies.sort_by_key(|reply| reply.position);
        Ok(replies)
    }

    fn answer<'a>(&self, replies: &'a [Reply]) -> &'a str {
        let text = replies.last().map_or("", |reply| reply.text.trim());
        // The check lets JSON pass in a Markdown fence.
        if self.wants_json { text.trim_matches('`').trim_start_matches("json").trim() } else { text }
    }
}

/// Unknown unless the model's server counted every reply.
fn usage(replies: &[Reply]) -> Tokens {
    Tokens {
        input_tokens: replies.iter().map(|reply| reply.usage.input_tokens).sum(),
        output_tokens: replies.iter().map(|reply| reply.usage.output_tokens).sum(),
    }
}
