//! A conversation's progress note, and the triage that wakes an agent whose note is open.

mod settings;

pub use settings::ProgressSettings;
