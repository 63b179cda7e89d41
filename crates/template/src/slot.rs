//! The blanks in a template, and what was taken out to leave them.

use std::collections::BTreeMap;

use lingshu_core::Field;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

/// The slot that a task's recommended agent fills.
pub const OWN_AGENT: &str = "agent";

/// By slot: the name or id of the importer's own thing, or a value.
pub type Bindings = BTreeMap<String, Value>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = TemplateSlot)]
pub struct Slot {
    /// Letters, digits and `_`. The template holds it as `<slot:NAME>`.
    pub name: String,
    pub kind: SlotKind,
    /// For a connection: the kinds that fit. Any does if there are none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub connection_kinds: Vec<String>,
    /// For a value: why the author's own was taken out. Sample data may be any JSON, and the others are text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<RemovalReason>,
    /// The author's words on what belongs here.
    pub about: String,
    /// Where it stands, such as `task.steps[0].with.connection`. The reader works these out.
    pub places: Vec<Field>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SlotKind {
    Connection,
    Collection,
    Task,
    Agent,
    Pack,
    /// An imported API, as in the skill `api.<slot:NAME>.listOrders`.
    Api,
    #[default]
    Value,
}

/// Something that does not travel. It is shown to the author alone, and never holds what was taken out.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Removal {
    /// Such as `task.steps[0].with.url`, `agent.soul`, `rules[2].text` or `description`.
    pub field: Field,
    pub why: RemovalReason,
    /// The slot that took its place, if one did.
    #[schema(required)]
    pub slot: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RemovalReason {
    Connection,
    /// A collection, task, agent, pack or imported API of the author's space.
    Belonging,
    /// One that the space has stored.
    Secret,
    /// What looks like a pasted token or password.
    Token,
    /// A private address, or an internal host's name.
    Address,
    /// A recipient, or a person's mail address, telephone or identity number.
    Recipient,
    /// The author may keep this kind, by its field.
    Sample,
    /// A rule that is switched off, or was learned from the author's runs.
    History,
    /// The author marked it.
    Marked,
}
