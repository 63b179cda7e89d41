use lingshu_engine::Section;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::harness::Tab;
use crate::{Actor, App, Error, Result};

/// For a model whose connection does not say.
const USUAL_WINDOW: u32 = 32_768;

#[derive(Clone, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct ContextSettings {
    /// The most tokens in a prompt. If it is null, the model's window is the only limit.
    #[schemars(range(min = 1000, max = 16_000_000))]
    pub budget: Option<u32>,
    /// Whether old turns are summarised.
    pub compact: bool,
    /// That happens when so many turns have no summary.
    #[schemars(range(min = 2, max = 50))]
    pub compact_at_turns: u32,
    /// Or when they have so many tokens, or fill half of the room for them.
    #[schemars(range(min = 500, max = 16_000_000))]
    pub compact_at_tokens: u32,
    /// How many of the latest turns stay as they are.
    #[schemars(range(min = 1, max = 49))]
    pub keep_turns: u32,
    /// The most tokens in a conversation's summary.
    #[schemars(range(min = 200, max = 20_000))]
    pub summary_tokens: u32,
    /// Whether a turn begins by searching the conversation's past, memory and experience.
    pub recall: bool,
    /// How long that may take.
    #[schemars(range(min = 1, max = 120))]
    pub recall_seconds: u32,
    /// The most passages that are recalled from the conversation's past.
    #[schemars(range(min = 1, max = 20))]
    pub recall_passages: u32,
}

impl Default for ContextSettings {
    fn default() -> Self {
        ContextSettings {
            budget: None,
            compact: true,
            compact_at_turns: 6,
            compact_at_tokens: 12_000,
            keep_turns: 2,
            summary_tokens: 2000,
            recall: true,
            recall_seconds: 8,
            recall_passages: 4,
        }
    }
}

impl ContextSettings {
    /// The tokens that a prompt may have.
    pub(super) fn budget_in(&self, window: Option<u32>, longest_reply: Option<u32>) -> u64 {
        let left = window.unwrap_or(USUAL_WINDOW) - room_for_reply(window, longest_reply);
        left.min(self.budget.unwrap_or(u32::MAX)).into()
    }
}

pub(crate) fn room_for_reply(window: Option<u32>, longest_reply: Option<u32>) -> u32 {
    longest_reply.unwrap_or(u32::MAX).min(window.unwrap_or(USUAL_WINDOW) / 4)
}

impl Section for ContextSettings {
    const NAME: &str = "context";
}

impl Tab for ContextSettings {
    async fn check(&self, _: &App, _: &Actor) -> Result<()> {
        if self.keep_turns < self.compact_at_turns {
            return Ok(());
        }
        let remedy = "Keep fewer turns, or compact later.";
        Err(Error::bad_field("keep_turns", "out_of_range", "no turn would be left to summarise", remedy))
    }
}
