//! What a template will touch, in words that a person can consent to.

use lingshu_gate::{Agent, Bounds};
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

impl From<RightKind> for Right {
    fn from(kind: RightKind) -> Right {
        Right { text: kind.to_string(), kind }
    }
}

impl std::fmt::Display for RightKind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let verb = |writes: &bool| if *writes { "Change" } else { "Read" };
        match self {
            RightKind::Commands => write!(f, "Run commands, which can open any file of this space"),
            RightKind::AnyHost => write!(f, "Reach any public address"),
            RightKind::Host { host } => write!(f, "Reach {host}"),
            RightKind::Path { path, slot, writes } => {
                write!(f, "{} {}", verb(writes), if path == Bounds::ANY { "any file" } else { path })?;
                slot.iter().try_for_each(|slot| write!(f, " at the connection {slot}"))
            }
            RightKind::Connection { slot: Some(slot), writes } => {
                write!(f, "{} data through the connection {slot}", verb(writes))
            }
            RightKind::Connection { slot: None, writes } => write!(f, "{} data through any connection", verb(writes)),
            RightKind::Send { slot, to } => match to.as_deref() {
                None => write!(f, "Send messages through the connection {slot}"),
                Some(Bounds::ANY) => write!(f, "Send messages to anyone through the connection {slot}"),
                Some(to) => write!(f, "Send messages to {to} through the connection {slot}"),
            },
            RightKind::Notify => write!(f, "Show notifications in the app"),
            RightKind::Model { slot: None } => write!(f, "Ask the default model"),
            RightKind::Model { slot: Some(slot) } => write!(f, "Ask the model {slot}"),
            RightKind::Uses { what, slot } => {
                let what = format!("{what:?}").to_lowercase();
                match slot {
                    Some(slot) => write!(f, "Use the {what} {slot}"),
                    None => write!(f, "Use any {what} of this space"),
                }
            }
            RightKind::Skill { skill } => write!(f, "Call the skill {skill}"),
            RightKind::AgentSkill { skill } => write!(f, "Let its agent call {skill}"),
            RightKind::Webhook => write!(f, "Be started through a webhook"),
        }
    }
}

impl RightKind {
    /// Whoever has consented to this has consented to `other`.
    pub fn covers(&self, other: &RightKind) -> bool {
        use RightKind::*;
        match (self, other) {
            (AnyHost, Host { .. }) => true,
            (Path { path, slot, writes }, Path { path: inner, slot: at, writes: changes }) => {
                let is_inside =
                    inner.strip_prefix(path.as_str()).is_some_and(|it| it.is_empty() || it.starts_with('/'));
                slot == at && writes == changes && (path == Bounds::ANY || is_inside)
            }
            (Connection { slot, writes }, Connection { slot: other, writes: changes }) => {
                (slot.is_none() || slot == other) && writes >= changes
            }
            (Send { slot, to: Some(to) }, Send { slot: other, .. }) if to == Bounds::ANY => slot == other,
            (AgentSkill { skill }, AgentSkill { skill: other }) => Agent::covers(skill, other),
            _ => self == other,
        }
    }
}
