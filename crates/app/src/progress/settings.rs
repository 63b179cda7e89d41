use lingshu_engine::Section;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::harness::Tab;

#[derive(Clone, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct ProgressSettings {
    /// Whether agents keep a progress note, and are shown it.
    pub enabled: bool,
    /// The longest note, in characters.
    #[schemars(range(min = 200, max = 20_000))]
    pub longest_note: u32,
    /// What triage says to an agent that it wakes. If it is empty, a standard text in the note's language.
    #[schemars(length(max = 2000))]
    pub triage_message: String,
    /// Triage gives up on a conversation after waking it so often with no change to its note.
    #[schemars(range(min = 1, max = 100))]
    pub most_idle_wakes: u32,
    /// And after waking it so often with no word from a person.
    #[schemars(range(min = 1, max = 1000))]
    pub most_wakes: u32,
}

impl Default for ProgressSettings {
    fn default() -> Self {
        let triage_message = String::new();
        ProgressSettings { enabled: true, longest_note: 4000, triage_message, most_idle_wakes: 3, most_wakes: 20 }
    }
}

impl Section for ProgressSettings {
    const NAME: &str = "progress";
}

impl Tab for ProgressSettings {}
