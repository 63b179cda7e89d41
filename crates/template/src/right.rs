//! What a template will touch, in words that a person can consent to.

use serde::Serialize;
use utoipa::ToSchema;

use crate::SlotKind;

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Right {
    #[serde(flatten)]
    pub kind: RightKind,
    /// In English.
    pub text: String,
}

/// A `slot` is a slot's name. A host, a path, a recipient or a skill may hold `<slot:NAME>`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum RightKind {
    /// Commands and scripts, which can open all of the space's files, and have the network if the server gives it.
    Commands,
    /// Any public address, and any other that an admin has allowed.
    AnyHost,
    /// With the names below it.
    Host { host: String },
    /// A file, or a folder with all in it. `*` stands for any text, and alone for every file. `slot` is the
    /// connection where it lies; null for the space's own files.
    Path { path: String, slot: Option<String>, writes: bool },
    /// With no `slot` it is chosen as the task runs, and may be any of the space's.
    Connection { slot: Option<String>, writes: bool },
    /// Messages through a connection. `to` is null for the connection's own recipients, and `*` for anyone.
    Send { slot: String, to: Option<String> },
    /// Notifications in the app.
    Notify,
    /// What it has read is sent to a model: the default one, unless there is a `slot`.
    Model { slot: Option<String> },
    /// A collection, task, agent or pack. With no `slot` it may be any of the space's.
    Uses { what: SlotKind, slot: Option<String> },
    /// A step calls this skill, which manages tasks, settings, memory or knowledge, or is an imported one.
    Skill { skill: String },
    /// Its agent may choose to call this skill. `*` stands for any text.
    AgentSkill { skill: String },
    /// Whoever has its webhook's secret can start it.
    Webhook,
}
