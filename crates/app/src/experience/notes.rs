//! Notes: standing advice that a person wrote or approved, on a skill or for an agent.

use std::collections::HashMap;
use std::sync::Arc;

use lingshu_core::{Id, Time, excerpt, suggest};
use lingshu_gate::Principal;
use lingshu_store::{Changes, SkillNoteRow};
use parking_lot::RwLock;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::ExperienceSettings;
use super::recording::LONGEST_MESSAGE as LONGEST_NOTE;
use super::wording::plain;
use crate::agents::Offered;
use crate::tasks::Locks;
use crate::{Actor, App, Error, List, Result};

const MOST_NOTES: usize = 100;
const MOST_ON_ONE_SUBJECT: usize = 10;

/// Each prompt reads its space's, so they stay in memory until one changes.
#[derive(Default)]
pub(super) struct Kept {
    locks: Locks,
    by_space: RwLock<HashMap<Id, Arc<Vec<SkillNoteRow>>>>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct SkillNote {
    pub id: Id,
    pub skill: Option<String>,
    pub agent: Option<Id>,
    pub text: String,
    /// Who saved it last.
    pub author: String,
    pub updated_at: Time,
}

impl From<SkillNoteRow> for SkillNote {
    fn from(SkillNoteRow { id, skill, agent_id, text, author, updated_at, .. }: SkillNoteRow) -> SkillNote {
        SkillNote { id, skill, agent: agent_id, text, author, updated_at }
    }
}

/// A note needs a skill, an agent or both.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SkillNoteDraft {
    /// It is in a prompt only where this skill is offered.
    pub skill: Option<String>,
    /// By id or name. It is in this agent's prompts only.
    pub agent: Option<String>,
    /// Up to 500 characters, which are put on one line.
    pub text: String,
}

pub(super) fn checked_text(text: &str) -> Result<String> {
    let text = plain(text);
    match text.chars().count() {
        0 => Err(Error::bad_field("text", "missing", "the text is empty", "Write something.")),
        1..=LONGEST_NOTE => Ok(text),
        _ => {
            let message = format!("the text has more than {LONGEST_NOTE} characters");
            Err(Error::bad_field("text", "out_of_range", message, "Keep it within that limit."))
        }
    }
}

impl App {
    async fn notes_of(&self, space: Id) -> Result<Arc<Vec<SkillNoteRow>>> {
        let Kept { locks, by_space } = &self.experience.notes;
        let kept = by_space.read().get(&space).cloned();
        if let Some(notes) = kept {
            return Ok(notes);
        }
        let _alone = locks.of(space).await;
        let notes = Arc::new(self.store.skill_notes(space).await?);
        by_space.write().insert(space, notes.clone());
        Ok(notes)
    }

    /// They keep their order, so the prompt stays the same until a person changes one.
    pub(crate) async fn skill_notes_in_prompt(&self, by: &Principal, offered: &[Offered]) -> Result<Option<String>> {
        if !self.engine.section::<ExperienceSettings>(by.space).await?.notes {
            return Ok(None);
        }
        let (notes, at_work) = (self.notes_of(by.space).await?, by.agents.last().map(|(id, _)| *id));
        let own = notes.iter().filter(|note| note.agent_id.is_none() || note.agent_id == at_work);
        let lines = String::from_iter(own.filter_map(|SkillNoteRow { skill, text, .. }| match skill {
            Some(skill) => {
                let offer = offered.iter().find(|offer| offer.skill == *skill)?;
                Some(format!("\n- {}: {text}", offer.tool.name))
            }
            None => Some(format!("\n- {text}")),
        }));
        Ok((!lines.is_empty()).then(|| format!("Notes from the people you work for:{lines}")))
    }

    /// The oldest first, as in prompts.
    pub async fn skill_notes(&self, actor: &Actor) -> Result<List<SkillNote>> {
        Ok(List::new(self.notes_of(actor.space).await?.iter().cloned().map(SkillNote::from).collect(), None))
    }

    /// A new one, unless it `replaces` one.
    pub async fn save_skill_note(
        &self,
        actor: &Actor,
        replaces: Option<Id>,
        draft: SkillNoteDraft,
    ) -> Result<SkillNote> {
        self.save_note_with(actor, replaces, draft, |_| {}).await
    }

    /// `add_to` puts more in the same commit.
    pub(super) async fn save_note_with(
        &self,
        actor: &Actor,
        replaces: Option<Id>,
        SkillNoteDraft { skill, agent, text }: SkillNoteDraft,
        add_to: impl FnOnce(&mut Changes),
    ) -> Result<SkillNote> {
        let (space, id) = (actor.space, replaces.unwrap_or_else(Id::generate));
        let _alone = self.experience.notes.locks.of(space).await;
        let mut others = self.store.skill_notes(space).await?;
        let old = others.iter().position(|note| note.id == id).map(|at| others.remove(at));
        if replaces.is_some() && old.is_none() {
            return Err(Error::not_found("note"));
        }
        let agent = match agent {
            Some(named) => Some(self.agent_row(actor, Some(&named)).await?),
            None => None,
        };
        let Some(subject) = skill.clone().or_else(|| Some(agent.as_ref()?.name.clone())) else {
            return Err(Error::bad_field("skill", "missing", "a note needs a skill or an agent", "Choose one."));
        };
        // A skill may be away for a while, as an MCP server's tool is, and its notes can still be edited.
        for agent in
            old.iter().map(|old| old.agent_id).chain([agent.as_ref().map(|agent| agent.id)]).collect::<Vec<_>>()
        {
            self.guard_note(actor, agent).await?;
        }
        if let Some(skill) = skill.as_ref().filter(|_| old.is_none_or(|old| old.skill != skill)) {
            self.check_skill_exists(space, skill).await?;
        }
        let row = SkillNoteRow {
            id,
            space_id: space,
            skill,
            agent_id: agent.map(|agent| agent.id),
            text: checked_text(&text)?,
            author: actor.user.shown_name().to_owned(),
            updated_at: self.engine.now(),
        };
        check_room(&others, &row)?;
        let action = if replaces.is_some() { "skill_note.update" } else { "skill_note.create" };
        let mut changes = self.audited(actor, action, id, &subject);
        add_to(changes.put(&row));
        self.commit_notes(space, changes).await.map(|()| row.into())
    }

    async fn check_skill_exists(&self, space: Id, skill: &str) -> Result<()> {
        let added = self.store.skill_names(space).await?;
        let mut known = Vec::from_iter(added.iter().map(String::as_str));
        for entry in self.engine.registry.entries() {
            known.push(entry.spec.name);
        }
        if known.contains(&skill) {
            return Ok(());
        }
        let (remedy, skill) = (suggest(skill, known), excerpt(skill));
        Err(Error::bad_field("skill", "unknown_skill", format!("there is no skill `{skill}`"), remedy))
    }

    pub async fn delete_skill_note(&self, actor: &Actor, id: Id) -> Result<()> {
        if let Some(note) = self.store.skill_notes(actor.space).await?.into_iter().find(|note| note.id == id) {
            self.guard_note(actor, note.agent_id).await?;
        }
        let changes = self.audited(actor, "skill_note.delete", id, "");
        let found = self.remove_notes(actor.space, |note| note.id == id, changes).await?;
        found.then_some(()).ok_or_else(|| Error::not_found("note"))
    }

    /// False, with nothing committed, if there were none.
    pub(super) async fn remove_notes(
        &self,
        space: Id,
        is_meant: impl Fn(&SkillNoteRow) -> bool,
        mut changes: Changes,
    ) -> Result<bool> {
        let _alone = self.experience.notes.locks.of(space).await;
        let mut notes = self.store.skill_notes(space).await?;
        notes.retain(is_meant);
        if notes.is_empty() {
            return Ok(false);
        }
        notes.iter().for_each(|note| _ = changes.delete(note));
        self.commit_notes(space, changes).await.map(|()| true)
    }

    /// The caller holds the space's lock.
    async fn commit_notes(&self, space: Id, changes: Changes) -> Result<()> {
        self.experience.notes.by_space.write().remove(&space);
        Ok(self.store.commit(changes).await?)
    }
}

fn check_room(others: &[SkillNoteRow], new: &SkillNoteRow) -> Result<()> {
    let is_alike =
        |note: &&SkillNoteRow| note.skill == new.skill && (new.skill.is_some() || note.agent_id == new.agent_id);
    if others.len() >= MOST_NOTES || others.iter().filter(is_alike).count() >= MOST_ON_ONE_SUBJECT {
        let detail = format!(
            "a space has at most {MOST_NOTES} notes, and a skill or an agent {MOST_ON_ONE_SUBJECT}; merge or delete some"
        );
        return Err(Error::conflict("too_many_notes", detail));
    }
    Ok(())
}
