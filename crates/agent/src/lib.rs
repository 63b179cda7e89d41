//! An agent's turn: the driver of its tool loop, and the records that pass between it and the model. No I/O.

mod input;
mod record;
mod sources;
mod turn;

pub use input::{Check, Earlier, TurnInput};
pub use record::{Exchange, Judgement, ReviewTerms, Thinking, Thought, ToolCall, Transcript, clip};
pub use sources::KNOWLEDGE_SEARCH;
pub use turn::{CHECK, Checking, MOST_ATTACHMENTS, OUTSIDE, REVIEW, THINK, Turn, UNKNOWN};
