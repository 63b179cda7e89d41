//! The context pipeline: what a model is told, and within which budget.
//!
//! Before each request the `stages` gather a [`Context`], `fitting` makes a [`Prompt`] of it for one model's window,
//! and `requests` keeps what was sent. `compaction` summarises old turns meanwhile.

mod background;
mod compaction;
mod fitting;
mod history;
mod recall;
mod report;
mod requests;
mod settings;
mod stages;
mod tokens;

pub(crate) use background::Behalf;
pub use compaction::{Compaction, TurnsSummary};
pub(crate) use fitting::Prompt;
pub use report::{ContextStage, StageName, StageNote, StageNoteKind};
pub use requests::ModelRequest;
pub use settings::ContextSettings;
pub(crate) use settings::room_for_reply;
pub(crate) use stages::Context;

#[derive(Default)]
pub(crate) struct State {
    compacting: compaction::Compacting,
    recalls: recall::Recalls,
    kept_parts: requests::KeptParts,
}
