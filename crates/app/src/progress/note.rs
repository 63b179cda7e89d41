//! The note is a part of its conversation's row, so a turn reads it for nothing.

use lingshu_core::{Id, Time};
use lingshu_store::{Changes, ConversationRow};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::ProgressSettings;
use crate::{Actor, App, Error, Result};

/// It is stored as JSON, so a later version must still read it.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct Progress {
    pub text: String,
    pub state: ProgressState,
    /// Counts the changes to the text and the state.
    pub revision: u32,
    pub updated_at: Option<Time>,
    /// How often triage has woken the agent since a person last wrote.
    pub wakes: u32,
    /// And since the note last changed.
    pub idle_wakes: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum ProgressState {
    /// Triage wakes the agent.
    Open,
    /// Work is left, but triage has given up until a person writes.
    Stalled,
    #[default]
    Done,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ProgressChange {
    pub text: String,
    /// Whether work is left. An empty note is never open; any other is, unless this says otherwise.
    pub open: Option<bool>,
    /// The one that was edited. If the note has changed since, nothing is saved.
    pub revision: Option<u32>,
}

impl Progress {
    pub(crate) fn of(row: &ConversationRow) -> Result<Progress> {
        Ok(row.progress.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default())
    }

    pub(super) fn put_in(&self, row: &mut ConversationRow) -> Result<()> {
        (row.progress, row.is_open) = (Some(serde_json::to_string(self)?), self.state == ProgressState::Open);
        Ok(())
    }

    /// A person is here, so triage counts afresh.
    pub(crate) fn attend(row: &mut ConversationRow) -> Result<()> {
        let note = Progress::of(row)?;
        let state = if note.state == ProgressState::Done { note.state } else { ProgressState::Open };
        if note.wakes == 0 { Ok(()) } else { Progress { state, wakes: 0, idle_wakes: 0, ..note }.put_in(row) }
    }
}

impl App {
    pub async fn progress(&self, actor: &Actor, id: Id) -> Result<Progress> {
        Progress::of(&*self.conversation_row(actor, id).await?)
    }

    pub async fn edit_progress(&self, actor: &Actor, id: Id, change: ProgressChange) -> Result<Progress> {
        self.write_progress(actor, id, change, Progress::attend).await
    }

    pub(super) async fn write_progress(
        &self,
        actor: &Actor,
        id: Id,
        ProgressChange { text, open, revision }: ProgressChange,
        first: fn(&mut ConversationRow) -> Result<()>,
    ) -> Result<Progress> {
        let _alone = self.conversation_locks.of(id).await;
        let mut row = ConversationRow::clone(&*self.conversation_row(actor, id).await?);
        let (text, longest) = (text.trim(), self.section::<ProgressSettings>(actor).await?.longest_note);
        if text.chars().count() > longest as usize {
            let message = format!("a progress note has at most {longest} characters");
            return Err(Error::bad_field("text", "out_of_range", message, "Shorten it."));
        }
        first(&mut row)?;
        let mut note = Progress::of(&row)?;
        if revision.is_some_and(|edited| edited != note.revision) {
            return Err(lingshu_store::Error::Conflict.into());
        }
        let state = if open != Some(false) && !text.is_empty() { ProgressState::Open } else { ProgressState::Done };
        if (text, state) != (&note.text, note.state) {
            let (text, updated_at) = (text.to_owned(), Some(self.engine.now()));
            note = Progress { text, state, revision: note.revision + 1, updated_at, idle_wakes: 0, ..note };
        }
        note.put_in(&mut row)?;
        let mut changes = Changes::default();
        changes.update(&row);
        self.store.commit(changes).await?;
        Ok(note)
    }

    pub(crate) async fn progress_in_prompt(&self, space: Id, conversation: Id) -> Result<Option<String>> {
        let Some(row) = self.store.conversation(space, conversation).await? else { return Ok(None) };
        let Progress { text, state, .. } = Progress::of(&row)?;
        if text.is_empty() || !self.engine.section::<ProgressSettings>(space).await?.enabled {
            return Ok(None);
        }
        Ok(Some(format!("[{}]\n{text}", if state == ProgressState::Done { "done" } else { "open" })))
    }
}
