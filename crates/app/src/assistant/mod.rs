//! The assistant proposes changes to souls and rules. It saves nothing.

mod asking;
mod breaker;
mod compression;
mod conflicts;
mod meaning;
mod rule;
mod sentences;
mod settings;
mod soul;

pub(crate) use breaker::Breakers;
pub use breaker::{AssistantState, AssistantStatus};
pub use compression::{CompressionProposal, RulesToCompress};
use lingshu_model::likely_tokens;
use regex::Regex;
pub use rule::{RuleProposal, RuleReader, RuleSentence};
use serde::Serialize;
pub use settings::AssistantSettings;
pub use soul::{SoulProposal, SoulToCompress, SoulToRewrite};
use utoipa::ToSchema;

use crate::{Error, Kind, Result};

const LONGEST_SENTENCE: usize = 2000;

#[derive(Serialize, ToSchema)]
pub struct Proposal {
    pub before: String,
    pub after: String,
    /// An estimate, as is `tokens_after`.
    pub tokens_before: u64,
    pub tokens_after: u64,
    pub meaning: ProposalMeaning,
}

#[derive(Serialize, ToSchema)]
pub struct ProposalMeaning {
    /// The check found no difference.
    pub held: bool,
    /// The differences, and whatever else a person should know.
    pub notes: Vec<String>,
}

impl Proposal {
    fn new(before: String, after: String, differences: Vec<String>) -> Proposal {
        let meaning = ProposalMeaning { held: differences.is_empty(), notes: differences };
        Proposal { tokens_before: likely_tokens(&before), tokens_after: likely_tokens(&after), before, after, meaning }
    }
}

fn invalid_proposal(why: impl std::fmt::Display) -> Error {
    Error::new(Kind::Invalid, "invalid_proposal", format!("the assistant's proposal cannot be used: {why}"))
}

fn check_sentence(field: &str, sentence: &str) -> Result<()> {
    if sentence.trim().is_empty() || sentence.chars().count() > LONGEST_SENTENCE {
        let message = format!("the assistant takes 1 to {LONGEST_SENTENCE} characters here");
        return Err(Error::bad_field(field, "bad_length", message, "Write a sentence or two."));
    }
    Ok(())
}

/// Reading a long text takes a while.
async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}
