//! What was said in a turn. These are stored as JSON, so a later version must still read them.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::TurnInput;

/// The arguments of the step that asks the model, and of the one that has its calls judged.
#[derive(Serialize, Deserialize)]
pub struct Thinking {
    pub turn: TurnInput,
    pub so_far: Transcript,
}

/// The output of that step: one reply of the model.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Thought {
    pub text: String,
    pub reasoning: String,
    pub calls: Vec<ToolCall>,
    /// What the turn's first prompt recalled, for its later ones.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub recalled: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ToolCall {
    pub id: String,
    /// As the model wrote it.
    pub name: String,
    /// None if the model was offered no tool of that name.
    pub skill: Option<String>,
    pub arguments: Value,
    /// Why it cannot be made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
}

/// Stands at `review` beside a thought whose calls the checker must approve before any is made.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct ReviewTerms {
    /// How many rejections in a row go back to the model.
    pub revisions: u32,
}

/// The output of the checker's step. Whatever cannot be read as one is no approval.
#[derive(Default, Serialize, Deserialize)]
pub struct Judgement {
    pub approved: bool,
    pub reason: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Exchange {
    pub thought: Thought,
    /// One for each call.
    pub results: Vec<String>,
    /// Why the thought was not taken as the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objection: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Transcript {
    /// The user's, with the text of its attachments.
    pub message: String,
    /// Paths of the pictures among those.
    pub images: Vec<String>,
    pub exchanges: Vec<Exchange>,
}

impl Transcript {
    pub fn clip_results(&mut self, most_bytes: usize) {
        let results = self.exchanges.iter_mut().flat_map(|exchange| &mut exchange.results);
        results.for_each(|result| clip(result, most_bytes));
    }
}

/// Cuts a text that is for a model, and says so at its end.
pub fn clip(text: &mut String, most_bytes: usize) {
    if text.len() > most_bytes {
        text.truncate(text.floor_char_boundary(most_bytes));
        text.push_str(
            "\n[Cut here, since it is too long. Read a smaller part, or tell the user that you saw only the start.]",
        );
    }
}
