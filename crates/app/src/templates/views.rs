//! The shapes in which templates are published, imported and updated.

use std::collections::BTreeMap;

use lingshu_core::Id;
use lingshu_template::{Removal, Right, Slot, Template};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use crate::{Agent, Task};

#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Publication {
    /// The task's or agent's unless given, as are `description` and a task's `category`.
    pub name: Option<String>,
    pub description: Option<String>,
    pub category: Option<String>,
    /// The suggested ones unless given.
    pub tags: Option<Vec<String>>,
    /// The caller unless named.
    pub contributor: Option<String>,
    /// A task takes along the agent that it names, with its rules.
    pub with_agent: bool,
    /// Shares it in this team, instead of the plaza.
    pub team: Option<Id>,
    /// The caller's listing of which this is the next version.
    pub replaces: Option<Id>,
    /// False deletes the earlier versions.
    pub keep_old: Option<bool>,
    /// What this version changes.
    pub note: Option<String>,
    /// Further texts to take out, wherever they stand. They stay out of later versions too.
    pub remove: Vec<String>,
    /// Lets the texts that earlier versions listed in `remove` travel again.
    pub forget_removed: bool,
    /// The fields whose sample data is to travel after all, as `removed` names them.
    pub keep: Vec<String>,
    /// By slot: words that tell the importer what belongs there.
    pub about: BTreeMap<String, String>,
    /// The preview's. If what would be shared has changed since, the answer is 409 `stale_digest`.
    pub digest: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct PublicationPreview {
    /// Exactly what will be shared.
    pub template: Template,
    pub removed: Vec<Removal>,
    pub rights: Vec<Right>,
    pub suggested_tags: Vec<String>,
    pub digest: String,
    /// It goes to a lower level, so an admin must approve it.
    pub needs_release: bool,
    /// The listing that this task or agent was last published as, which `replaces` may name.
    #[schema(required)]
    pub published_as: Option<Id>,
}

#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TemplateImport {
    /// The template's unless named. An agent's gets a number if it is taken.
    pub name: Option<String>,
    /// The latest unless named.
    pub version: Option<i32>,
    /// By slot: the name or id of one's own thing, or a value. The others stay open.
    pub bindings: BTreeMap<String, Value>,
    /// False leaves out the agent that a task recommends.
    pub with_agent: Option<bool>,
}

/// The task, which is stopped, or the agent. An agent has no `state`.
#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Imported {
    Task(Box<Task>),
    Agent(Box<Agent>),
}

/// The template that a task or an agent was made of.
#[derive(Debug, Serialize, ToSchema)]
pub struct TemplateOrigin {
    /// Its listing; null if it came straight from a file.
    #[schema(required)]
    pub template: Option<Id>,
    pub name: String,
    pub contributor: String,
    /// The listing's, or the file's `revision`.
    pub version: i32,
    /// What was consented to.
    pub rights: Vec<Right>,
    pub slots: Vec<BoundSlot>,
    /// The recommended agent, if that was imported with the task.
    #[schema(required)]
    pub agent: Option<Id>,
    /// It has been changed since it was imported.
    pub edited: bool,
    /// Null if it is the latest, or its listing is withdrawn or out of the caller's sight.
    #[schema(required)]
    pub update: Option<TemplateUpdate>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct BoundSlot {
    #[serde(flatten)]
    pub slot: Slot,
    /// The name of what is bound, or the value; null if nothing is.
    #[schema(required)]
    pub bound: Option<Value>,
    /// It is still to be filled, here or in the editor. A task with an open slot neither starts nor runs.
    pub open: bool,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct TemplateUpdate {
    pub version: i32,
    #[schema(required)]
    pub note: Option<String>,
    /// If there are any, upgrading needs `consent`.
    pub new_rights: Vec<Right>,
    pub new_slots: Vec<Slot>,
    /// It has local edits. They are kept, but for `conflicts`.
    pub edited: bool,
    /// The fields that both the importer and the author have changed. If there are any, upgrading needs `overwrite`.
    pub conflicts: Vec<String>,
}

#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SlotBindings {
    /// As for an import. Slots that are left out stay as they are, and null opens one again.
    pub bindings: BTreeMap<String, Value>,
    /// Replaces local edits to the fields that change. Without it they answer 409 `edited`.
    pub overwrite: bool,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TemplateUpgrade {
    /// The one whose rights were shown.
    pub version: i32,
    /// To its new rights. Without it they answer 409 `needs_consent`.
    #[serde(default)]
    pub consent: bool,
    /// Takes the author's side of each conflict. Without it they answer 409 `edited`.
    #[serde(default)]
    pub overwrite: bool,
    /// For its new slots. While one is open, the task is stopped.
    #[serde(default)]
    pub bindings: BTreeMap<String, Value>,
}

/// What a template file holds. The routes that read one take its bytes as their body.
#[derive(Debug, Serialize, ToSchema)]
pub struct TemplateFileReport {
    pub template: Template,
    pub rights: Vec<Right>,
    /// The task or agent of this space that importing the file would update.
    #[schema(required)]
    pub updates: Option<FileUpdate>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct FileUpdate {
    pub id: Id,
    pub name: String,
    #[serde(flatten)]
    pub update: TemplateUpdate,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct FileImport {
    /// The template's unless named.
    pub name: Option<String>,
    /// False leaves out the agent that a task recommends.
    pub with_agent: Option<bool>,
    /// Makes a new task or agent, though the file is a later version of one that is here.
    pub separate: Option<bool>,
    /// For an update, as in an upgrade.
    pub consent: Option<bool>,
    pub overwrite: Option<bool>,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct FileListing {
    /// Shares it in this team, instead of the plaza.
    pub team: Option<Id>,
}
