//! Remembering, editing and forgetting. The audit log says that something changed, and never what it said.

use std::sync::Arc;

use lingshu_core::Id;
use lingshu_store::{Changes, MemoryFilter, MemoryItemRow};

use super::writing::{Writing, digest_of, one_line};
use super::{
    LONGEST_FACT, LONGEST_NOTE, LONGEST_PROFILE, MemoryEdit, MemoryItem, MemoryKind, MemorySettings, NewMemoryItem,
    Owner,
};
use crate::{Actor, App, Error, Result};

pub(super) struct Remembering {
    pub new: NewMemoryItem,
    /// The text of an item that it makes obsolete.
    pub replaces: Option<String>,
    pub origin: &'static str,
    pub day: String,
}

pub(super) struct Remembered {
    pub item: MemoryItemRow,
    pub is_new: bool,
    pub has_replaced: bool,
}

impl Writing<'_> {
    async fn find(&self, id: Id) -> Result<MemoryItemRow> {
        let found = self.items(MemoryFilter { ids: Some(vec![id]), ..MemoryFilter::default() }).await?.pop();
        found.ok_or_else(|| Error::not_found("memory"))
    }

    /// Nobody knows which of the earlier facts a condensed one came from, so all of its piece go with it.
    async fn forget(&mut self, item: MemoryItemRow) -> Result<()> {
        if let Some(piece) = item.piece_id.filter(|_| MemoryKind::Fact.has(&item)) {
            let sources = self.items(MemoryFilter { piece: Some(piece), ..MemoryKind::Earlier.filter() }).await?;
            self.removed.extend(sources);
        }
        let copies = self.alike(MemoryKind::Earlier, &item.digest).await?;
        self.removed.extend(copies);
        self.removed.push(item);
        Ok(())
    }

    /// What makes it smaller is always allowed.
    async fn check_room(&self, settings: &MemorySettings) -> Result<()> {
        if self.bytes() > self.row.bytes.max(settings.most_bytes()) {
            let message = "long-term memory is full. Forget something, or try again once it has been condensed";
            return Err(Error::conflict("memory_full", message));
        }
        let length = |items: &[MemoryItemRow]| -> usize {
            items.iter().filter(|item| MemoryKind::Profile.has(item)).map(|item| item.text.chars().count()).sum()
        };
        let growth = length(&self.added).saturating_sub(length(&self.removed));
        if growth > 0 && length(&self.items(MemoryKind::Profile.filter()).await?) + growth > LONGEST_PROFILE {
            let message = format!(
                "the profile holds at most {LONGEST_PROFILE} characters. Replace a line, or use long-term memory"
            );
            return Err(Error::conflict("profile_full", message));
        }
        Ok(())
    }
}

impl App {
    async fn memory_text(&self, space: Id, kind: MemoryKind, text: String) -> Result<String> {
        let text = self.without_secrets(space, text).await?;
        let (text, longest) = match kind {
            MemoryKind::Note => (text.trim().to_owned(), LONGEST_NOTE),
            _ => (one_line(&text), LONGEST_FACT),
        };
        if !(1..=longest).contains(&text.chars().count()) {
            let message = format!("a memory has 1 to {longest} characters");
            return Err(Error::bad_field("text", "out_of_range", message, "Save one fact at a time."));
        }
        Ok(text)
    }

    /// A refusal for lack of room also has the memory condensed.
    async fn commit_within_limits(self: &Arc<App>, writing: Writing<'_>, changes: Changes) -> Result<()> {
        let settings = self.engine.section::<MemorySettings>(writing.row.space_id).await?;
        if let Err(refusal) = writing.check_room(&settings).await {
            self.condense_if_due(&writing.row, writing.bytes(), &settings);
            return Err(refusal);
        }
        let row = writing.commit(changes).await?;
        self.condense_if_due(&row, row.bytes, &settings);
        Ok(())
    }

    /// Safe to repeat.
    pub(super) async fn remember(
        self: &Arc<App>,
        owner: Owner,
        Remembering { new, replaces, origin, day }: Remembering,
        changes: Changes,
    ) -> Result<Remembered> {
        let kind = if new.profile { MemoryKind::Profile } else { MemoryKind::Fact };
        let text = self.memory_text(owner.space, kind, new.text).await?;
        let mut writing = self.write_memory(owner).await?;
        let item = writing.item(kind, text, origin, day);
        if let Some(digest) = replaces.as_deref().map(digest_of).filter(|digest| *digest != item.digest) {
            for kind in [MemoryKind::Profile, MemoryKind::Fact] {
                for obsolete in writing.alike(kind, &digest).await? {
                    writing.forget(obsolete).await?;
                }
            }
        }
        let known = writing.alike(kind, &item.digest).await?.pop();
        let (is_new, has_replaced) = (known.is_none(), !writing.removed.is_empty());
        writing.added.extend(is_new.then(|| item.clone()));
        if is_new || has_replaced || writing.row.is_stale {
            self.commit_within_limits(writing, changes).await?;
        }
        Ok(Remembered { item: known.unwrap_or(item), is_new, has_replaced })
    }

    /// With whether it is new.
    pub async fn add_memory_item(
        self: &Arc<App>,
        actor: &Actor,
        agent: Id,
        new: NewMemoryItem,
    ) -> Result<(MemoryItem, bool)> {
        let (owner, day) = (self.memory_owner(actor, agent).await?, self.today_in(&self.settings.timezone())?);
        let remembering = Remembering { new, replaces: None, origin: "person", day };
        let remembered = self.remember(owner, remembering, self.audited(actor, "memory.add", agent, "")).await?;
        Ok((MemoryItem::of(remembered.item)?, remembered.is_new))
    }

    pub async fn edit_memory_item(
        self: &Arc<App>,
        actor: &Actor,
        agent: Id,
        id: Id,
        edit: MemoryEdit,
    ) -> Result<MemoryItem> {
        let mut writing = self.write_memory(self.memory_owner(actor, agent).await?).await?;
        let old = writing.find(id).await?;
        let kind = MemoryKind::of(&old)?;
        if kind == MemoryKind::Earlier {
            return Err(Error::conflict("earlier_version", "the earlier version cannot be edited; restore it first"));
        }
        if old.revision != edit.revision {
            return Err(lingshu_store::Error::Conflict.into());
        }
        let text = self.memory_text(actor.space, kind, edit.text).await?;
        let new = MemoryItemRow { digest: digest_of(&text), text, revision: old.revision + 1, ..old.clone() };
        if writing.alike(kind, &new.digest).await?.iter().any(|other| other.id != id) {
            return Err(Error::conflict("already_remembered", "that is remembered already"));
        }
        (writing.removed, writing.added) = (vec![old], vec![new.clone()]);
        self.commit_within_limits(writing, self.audited(actor, "memory.edit", agent, "")).await?;
        MemoryItem::of(new)
    }

    pub async fn forget_memory_item(&self, actor: &Actor, agent: Id, id: Id) -> Result<()> {
        let mut writing = self.write_memory(self.memory_owner(actor, agent).await?).await?;
        let item = writing.find(id).await?;
        writing.forget(item).await?;
        writing.commit(self.audited(actor, "memory.forget", agent, "")).await.map(drop)
    }

    /// That day's notes.
    pub async fn forget_memory_day(&self, actor: &Actor, agent: Id, day: &str) -> Result<()> {
        let owner = self.memory_owner(actor, agent).await?;
        let no_day = |_| Error::bad_field("day", "bad_day", "that is not a day", "Write it as 2027-01-04.");
        let day = day.parse::<jiff::civil::Date>().map_err(no_day)?.to_string();
        let mut writing = self.write_memory(owner).await?;
        writing.removed = writing.items(MemoryFilter { day: Some(&day), ..MemoryKind::Note.filter() }).await?;
        if writing.removed.is_empty() {
            return Ok(());
        }
        writing.commit(self.audited(actor, "memory.forget", agent, &day)).await.map(drop)
    }

    pub async fn forget_memory(&self, actor: &Actor, agent: Id) -> Result<()> {
        let writing = self.write_memory(self.memory_owner(actor, agent).await?).await?;
        self.erase_memories(vec![writing.row.clone()], self.audited(actor, "memory.clear", agent, "")).await
    }
}
