//! An agent's soul: its parts, those parts as soul.md, and the card that follows from them.

mod card;
mod lines;
mod reading;
mod writing;

pub(crate) use card::Cards;
pub use card::{AgentCard, AgentState};
use lingshu_gate::{AgentRole, Group};
pub use reading::{read, read_over};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
pub use writing::write;

use crate::AgentDocument;

/// The keys of an agent's document that say who it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct SoulParts {
    pub name: String,
    pub code_name: String,
    pub icon: String,
    pub role: Option<AgentRole>,
    pub duties: String,
    pub boundaries: String,
    pub style: String,
    pub categories: Option<Vec<Group>>,
    pub soul: String,
}

impl SoulParts {
    pub fn of(document: &AgentDocument) -> SoulParts {
        let AgentDocument { name, code_name, icon, role, duties, boundaries, style, categories, soul, .. } =
            document.clone();
        SoulParts { name, code_name, icon, role, duties, boundaries, style, categories, soul }
    }

    /// The document, with these parts in place of its own.
    pub fn within(self, document: AgentDocument) -> AgentDocument {
        let SoulParts { name, code_name, icon, role, duties, boundaries, style, categories, soul } = self;
        AgentDocument { name, code_name, icon, role, duties, boundaries, style, categories, soul, ..document }
    }
}

pub(crate) fn is_han(letter: char) -> bool {
    ('\u{4e00}'..='\u{9fff}').contains(&letter)
}
