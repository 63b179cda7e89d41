//! Searching the conversation's past, memory and experience for a turn's message. It never fails a turn.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{BoxFuture, join_all};
use lingshu_core::{Id, Level, Time};
use lingshu_gate::Principal;
use lingshu_model::likely_tokens;
use parking_lot::Mutex;
use quick_cache::sync::Cache;

use super::report::Report;
use super::stages::{Part, Place};
use super::tokens::clip_to;
use super::{Context, StageName, StageNoteKind};
use crate::{App, Result};

/// In tokens. A longer message is searched for by its start.
const LONGEST_QUERY: u64 = 500;
/// The turns that the prompt holds anyway are found too, and must not crowd out the others.
const SPARE_HITS: usize = 12;
/// In tokens. Less of a passage is not worth reading.
const SHORTEST_PASSAGE: u64 = 40;
/// Vectors arrive after their passages, and improve a search without a word.
const CACHED_FOR: Duration = Duration::from_secs(60);
const MOST_CACHED: usize = 256;

pub(super) struct Recalled {
    /// The one whose words these are.
    pub turn: Option<Id>,
    pub text: String,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Search {
    /// The space, the user and the agent.
    whose: [Id; 3],
    /// The conversation, or else the task.
    place: Option<Id>,
    revision: u64,
    query: String,
}

pub(super) struct Recalls {
    found: Cache<Search, (Time, Arc<Vec<Recalled>>)>,
    /// By space.
    revisions: Mutex<HashMap<Id, u64>>,
}

impl Default for Recalls {
    fn default() -> Recalls {
        Recalls { found: Cache::new(MOST_CACHED), revisions: Mutex::default() }
    }
}

impl App {
    /// Follows any change to what the space's turns could recall.
    pub(crate) fn expire_recalls(&self, space: Id) {
        *self.context.recalls.revisions.lock().entry(space).or_default() += 1;
    }
}

/// With why the search was by keyword alone.
type Findings = (Vec<Recalled>, Option<String>);

fn plain(texts: impl IntoIterator<Item = String>) -> Vec<Recalled> {
    texts.into_iter().map(|text| Recalled { turn: None, text }).collect()
}

fn findings((lines, keyword_only): (Vec<String>, Option<String>)) -> Findings {
    (plain(lines), keyword_only)
}

impl Context<'_> {
    pub(super) async fn search(&mut self) -> Arc<Vec<Recalled>> {
        let (app, by, stage) = (self.app, self.by, StageName::Recall);
        if let Some(first) = self.so_far.exchanges.first() {
            self.report.note(stage, StageNoteKind::Skipped);
            return Arc::new(plain(first.thought.recalled.clone()));
        }
        if !self.settings.recall {
            self.report.note(stage, StageNoteKind::Off);
            return Arc::default();
        }
        // Triage says the same to every conversation.
        let note = self.parts.iter().find(|part| self.turn.woken && part.stage == StageName::TaskState);
        let mut query = note.map_or(&self.so_far.message, |note| &note.text).clone();
        clip_to(&mut query, LONGEST_QUERY);
        let recalls = &app.context.recalls;
        let revision = recalls.revisions.lock().get(&by.space).copied().unwrap_or_default();
        let search = Search { whose: [by.space, by.user, self.turn.agent], place: self.place().await, revision, query };
        if let Some((_, found)) = recalls.found.get(&search).filter(|(until, _)| app.engine.now() < *until) {
            self.report.note(stage, StageNoteKind::Cached);
            return found;
        }

        let query = &search.query;
        // Where room is short, a long note of another day must not crowd out a correction, or this conversation.
        let sources: Vec<BoxFuture<Result<Findings>>> = vec![
            Box::pin(async { app.recall_experience(by, query).await.map(findings) }),
            Box::pin(self.search_past(query)),
            Box::pin(async { app.recall_memory(by, self.turn.conversation, query).await.map(findings) }),
        ];
        let searches = Vec::from_iter(sources.into_iter().map(|source| self.in_time(source)));
        let outcomes = join_all(searches).await;
        let (mut ranked, mut is_whole) = (Vec::new(), true);
        for outcome in outcomes {
            let (kind, cause) = match outcome {
                Some(Ok((found, keyword_only))) => {
                    ranked.extend(found.into_iter().enumerate());
                    let Some(cause) = keyword_only else { continue };
                    (StageNoteKind::KeywordOnly, Some(cause))
                }
                Some(Err(error)) => {
                    self.call.log(Level::Warn, format!("The turn goes on without some of its recall: {error}"));
                    (StageNoteKind::Failed, Some(error.detail))
                }
                None => {
                    self.call.log(Level::Warn, "The turn goes on without some of its recall, which took too long.");
                    (StageNoteKind::TimedOut, None)
                }
            };
            self.report.explain(stage, kind, cause);
            is_whole = false;
        }
        // Each source's best comes before any source's second.
        ranked.sort_by_key(|(rank, _)| *rank);
        let found = Arc::new(Vec::from_iter(ranked.into_iter().map(|(_, recalled)| recalled)));
        if is_whole {
            recalls.found.insert(search, (app.engine.now() + CACHED_FOR, found.clone()));
        }
        found
    }

    async fn place(&self) -> Option<Id> {
        let Principal { space, root, .. } = *self.by;
        if self.turn.conversation.is_some() || root == self.call.run() {
            return self.turn.conversation;
        }
        // Failing that, a place that shares its recall with no other.
        self.app.store.run(space, root).await.ok().flatten().and_then(|run| run.task_id).or(Some(root))
    }

    async fn in_time(&self, search: BoxFuture<'_, Result<Findings>>) -> Option<Result<Findings>> {
        let clock = &self.app.engine.clock;
        let limit = clock.now() + Duration::from_secs(self.settings.recall_seconds.into());
        tokio::select! {
            biased;
            found = search => Some(found),
            () = clock.sleep_until(Some(limit)) => None,
        }
    }

    async fn search_past(&self, query: &str) -> Result<Findings> {
        let Some(conversation) = self.turn.conversation.filter(|_| self.is_indexed) else {
            return Ok(Findings::default());
        };
        let limit = self.settings.recall_passages as usize + SPARE_HITS;
        let found = self.app.find(self.by.space, &[conversation], query, Some(limit)).await?;
        let hits = found
            .hits
            .into_iter()
            .map(|hit| Recalled { turn: Some(hit.source), text: format!("From an earlier turn:\n{}", hit.text) });
        Ok((hits.collect(), found.keyword_only))
    }
}

pub(super) fn part(recalled: &[String]) -> Option<Part> {
    let place = Place::Latest("what was recalled for this message, which may not bear on it");
    (!recalled.is_empty()).then(|| Part { stage: StageName::Recall, place, share: None, text: recalled.join("\n\n") })
}

pub(super) fn size(recalled: &[String]) -> u64 {
    part(recalled).map_or(0, |part| part.tokens())
}

/// That would hold them all.
pub(super) fn room_for(found: &[Recalled]) -> u64 {
    size(&Vec::from_iter(found.iter().map(|recalled| recalled.text.clone())))
}

/// The best that fit in `room`.
pub(super) fn choose<'a>(
    found: impl Iterator<Item = &'a Recalled>,
    mut passages: u32,
    room: u64,
    report: &mut Report,
) -> Vec<String> {
    let mut chosen = Vec::new();
    for Recalled { turn, text } in found {
        if chosen.contains(text) || (turn.is_some() && passages == 0) {
            continue;
        }
        passages -= u32::from(turn.is_some());
        chosen.push(text.clone());
        let over = size(&chosen).saturating_sub(room);
        if over > 0 {
            report.note(StageName::Recall, StageNoteKind::Clipped);
            let (mut last, left) = (chosen.pop().unwrap_or_default(), likely_tokens(text).saturating_sub(over + 1));
            clip_to(&mut last, left);
            chosen.extend((left >= SHORTEST_PASSAGE).then_some(last));
            break;
        }
    }
    chosen
}
