//! What each stage put into a prompt. It is stored as JSON, so a later version must still read it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum StageName {
    /// The request's id, which is a header.
    Correlation,
    /// The summary, and the earlier turns that it does not stand for.
    Compaction,
    /// The progress note.
    TaskState,
    /// Tools, skill packs and the notes on skills.
    Skills,
    /// The user's profile, and what was found of the conversation's past, memory and experience.
    Recall,
    /// The soul, the ground rules and the caller's instructions.
    Rules,
    /// The collections of knowledge.
    Catalogue,
    /// The user's message, and the turn so far.
    Turn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum StageNoteKind {
    /// It is switched off.
    Off,
    /// Nothing was searched, since this is not the turn's first round.
    Skipped,
    Cached,
    TimedOut,
    Failed,
    /// The embedder did not serve.
    KeywordOnly,
    /// A summary stands for earlier turns.
    Summarised,
    /// It was cut to its share of the budget.
    Clipped,
    /// Some of it, or all, gave way.
    LeftOut,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct StageNote {
    pub kind: StageNoteKind,
    /// The cause, where there is one.
    pub detail: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct ContextStage {
    pub name: StageName,
    /// A generous guess.
    pub tokens: u64,
    pub notes: Vec<StageNote>,
}

/// Every stage, in order.
#[derive(Clone)]
pub(super) struct Report(pub Vec<ContextStage>);

impl Default for Report {
    fn default() -> Report {
        use StageName::*;
        let names = [Correlation, Compaction, TaskState, Skills, Recall, Rules, Catalogue, Turn];
        Report(names.map(|name| ContextStage { name, tokens: 0, notes: Vec::new() }).into())
    }
}

impl Report {
    pub fn count(&mut self, stage: StageName, tokens: u64) {
        self.0[stage as usize].tokens += tokens;
    }

    pub fn note(&mut self, stage: StageName, kind: StageNoteKind) {
        self.explain(stage, kind, None);
    }

    pub fn explain(&mut self, stage: StageName, kind: StageNoteKind, detail: Option<String>) {
        let (notes, note) = (&mut self.0[stage as usize].notes, StageNote { kind, detail });
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    pub fn tokens(&self) -> u64 {
        self.0.iter().map(|stage| stage.tokens).sum()
    }
}
