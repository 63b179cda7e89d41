//! A conversation's progress note, and the triage that wakes an agent whose note is open.

mod note;
mod settings;
mod triage;
mod update;

use lingshu_gate::Registry;
pub use note::{Progress, ProgressChange, ProgressState};
pub use settings::ProgressSettings;
pub(crate) use update::PROGRESS_UPDATE;

use crate::backend::Backend;

pub(crate) fn register(registry: &mut Registry, backend: &Backend) {
    registry.add(update::Update(backend.clone()));
    registry.add(triage::Triage(backend.clone()));
}
