//! Looking after a listing: its card, its old versions, and withdrawing it.

use lingshu_core::{Id, ListingAction, TeamRole};
use lingshu_store::{Changes, ListingRow};
use lingshu_template::Template;

use super::cards::set_cards;
use super::{Listing, ListingCard, ListingChange, ListingVersion, Reader, Withdrawal, forbidden};
use crate::{Actor, App, Error, List, Result};

impl Reader<'_> {
    fn require_right_to_withdraw(&self, row: &ListingRow) -> Result<()> {
        self.require_editor()?;
        if self.may_withdraw(row) {
            Ok(())
        } else {
            Err(forbidden("only its author or an admin can withdraw a template"))
        }
    }

    /// Nobody overrules the author's own withdrawal, nor the author an admin's.
    pub(super) fn require_right_to_restore(&self, row: &ListingRow) -> Result<()> {
        match row.withdrawn_by {
            None => Ok(()),
            by if by == row.author_id => self.require_author(row),
            _ if self.role == TeamRole::Admin => Ok(()),
            _ => Err(forbidden("an admin has withdrawn this template, so only an admin can offer it again")),
        }
    }
}

impl App {
    pub async fn change_listing(&self, actor: &Actor, id: Id, change: ListingChange) -> Result<Listing> {
        let _alone = self.plaza.locks.of(id).await;
        let (reader, mut row) = self.listing_row(actor, id).await?;
        reader.require_right_to_withdraw(&row)?;
        let (old, mut changes) = (reader.card(&row)?, Changes::default());
        let card = ListingCard {
            name: change.name.unwrap_or_else(|| old.name.clone()),
            description: change.description.unwrap_or_else(|| old.description.clone()),
            category: change.category.unwrap_or_else(|| old.category.clone()),
            tags: change.tags.unwrap_or_else(|| old.tags.clone()),
            contributor: change.contributor.unwrap_or_else(|| old.contributor.clone()),
        };
        if card != old {
            reader.require_author(&row)?;
            let (card, mut typed) = (card.checked()?, Template::default());
            card.clone().write_into(&mut typed);
            self.refuse_secrets(actor, &typed).await?;
            set_cards(&mut row, &card, None, &mut changes)?;
            self.record_operation(&reader, &row, row.version, ListingAction::Edited, &mut changes)?;
        }
        if let Some(withdrawn) = change.withdrawn.filter(|withdrawn| *withdrawn != row.withdrawn_by.is_some()) {
            reader.require_right_to_restore(&row)?;
            row.withdrawn_by = withdrawn.then_some(actor.user.id);
            let action = if withdrawn { ListingAction::Withdrawn } else { ListingAction::Restored };
            self.record_operation(&reader, &row, row.version, action, &mut changes)?;
        }
        changes.revise_listing(&row);
        self.store.commit(changes).await?;
        self.show_listing(&reader, &row).await
    }

    /// What has been imported from it stays as it is.
    pub async fn withdraw_listing(&self, actor: &Actor, id: Id, Withdrawal { erase }: Withdrawal) -> Result<()> {
        if erase != Some(true) {
            let change = ListingChange { withdrawn: Some(true), ..ListingChange::default() };
            return self.change_listing(actor, id, change).await.map(drop);
        }
        let _alone = self.plaza.locks.of(id).await;
        let (reader, row) = self.listing_row(actor, id).await?;
        reader.require_right_to_withdraw(&row)?;
        if row.author_id.is_none() {
            return Err(Error::conflict("shipped_template", "a shipped template can be withdrawn, but not erased"));
        }
        let mut changes = Changes::default();
        self.record_operation(&reader, &row, row.version, ListingAction::Erased, &mut changes)?;
        changes.delete_listing(&row);
        Ok(self.store.commit(changes).await?)
    }

    /// The latest first.
    pub async fn listing_versions(&self, actor: &Actor, id: Id) -> Result<List<ListingVersion>> {
        let versions = self.store.listing_versions(&self.listing_row(actor, id).await?.1).await?.into_iter();
        let show = |(version, note, created_at)| ListingVersion { version, note, created_at };
        Ok(List::new(versions.map(show).collect(), None))
    }

    pub async fn delete_listing_version(&self, actor: &Actor, id: Id, version: i32) -> Result<()> {
        let _alone = self.plaza.locks.of(id).await;
        let (reader, row) = self.listing_row(actor, id).await?;
        reader.require_right_to_withdraw(&row)?;
        let found = self.store.listing_version(&row, version).await?.ok_or_else(|| Error::not_found("version"))?;
        if version == row.version {
            return Err(Error::conflict("latest_version", "the latest version stays; publish another, or withdraw it"));
        }
        let mut changes = Changes::default();
        self.record_operation(&reader, &row, version, ListingAction::VersionDeleted, &mut changes)?;
        changes.delete(&found);
        Ok(self.store.commit(changes).await?)
    }
}
