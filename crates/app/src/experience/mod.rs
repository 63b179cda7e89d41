//! Learning from mistakes: incidents are kept and recalled, rules turn them into suggestions, and a person turns
//! those into notes. No skill leads here.

mod incidents;
mod notes;
mod recall;
mod recording;
mod suggestions;
mod wording;

pub use incidents::*;
use lingshu_core::{Id, IncidentKind};
use lingshu_engine::Section;
pub use notes::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use suggestions::*;
use utoipa::ToSchema;

use crate::tasks::Locks;
use crate::{App, Result, Tab};

#[derive(Default)]
pub(crate) struct State {
    /// By space, as are the notes' locks. A turn may wait for those, so nothing slow holds them.
    incident_locks: Locks,
    notes: notes::Kept,
}

#[derive(Clone, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct ExperienceSettings {
    /// Whether they are logged, as for the next three. A correction always is.
    pub skill_failures: bool,
    pub validation_errors: bool,
    pub guard_blocks: bool,
    pub embedding_outages: bool,
    /// How many incidents the space keeps. Those that happened longest ago go first.
    #[schemars(range(min = 10, max = 2000))]
    pub keep: u32,
    /// Whether agents are reminded of incidents in similar situations.
    pub recall: bool,
    /// The least search score, or share of a message's words, at which a situation is similar.
    #[schemars(range(min = 0, max = 1))]
    pub similarity: f64,
    /// Whether notes go into prompts.
    pub notes: bool,
}

impl Default for ExperienceSettings {
    fn default() -> ExperienceSettings {
        ExperienceSettings {
            skill_failures: true,
            validation_errors: true,
            guard_blocks: true,
            embedding_outages: true,
            keep: 500,
            recall: true,
            similarity: 0.5,
            notes: true,
        }
    }
}

impl Section for ExperienceSettings {
    const NAME: &str = "experience";
}

impl Tab for ExperienceSettings {}

impl ExperienceSettings {
    fn logs(&self, kind: IncidentKind) -> bool {
        match kind {
            IncidentKind::SkillFailure => self.skill_failures,
            IncidentKind::ValidationError => self.validation_errors,
            IncidentKind::GuardBlock => self.guard_blocks,
            IncidentKind::EmbeddingOutage => self.embedding_outages,
            IncidentKind::UserCorrection => true,
        }
    }
}

impl App {
    /// Of an agent that is being deleted.
    pub(crate) async fn forget_experience(&self, space: Id, agent: Id) -> Result<()> {
        let filter = lingshu_store::IncidentFilter { agent: Some(agent), ..Default::default() };
        self.remove_incidents(space, filter, Default::default()).await?;
        self.remove_notes(space, |note| note.agent_id == Some(agent), Default::default()).await.map(drop)
    }
}
