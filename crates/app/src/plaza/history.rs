//! Who did what with a template. In the plazas an author goes by the name on the card, and nobody else learns who
//! imported or used one.

use lingshu_core::{Id, ListingAction};
use lingshu_store::{Changes, ListingEventRow, ListingRow};

use super::{ListingCard, ListingEvent, Reader, ShelfQuery};
use crate::{Actor, App, List, Paging, Result};

fn audit_action(action: ListingAction) -> &'static str {
    match action {
        ListingAction::Published => "template.publish",
        ListingAction::Updated => "template.update",
        ListingAction::Edited => "template.edit",
        ListingAction::Withdrawn => "template.withdraw",
        ListingAction::Restored => "template.restore",
        ListingAction::VersionDeleted => "template.delete_version",
        ListingAction::Erased => "template.erase",
        ListingAction::Imported => "template.import",
        ListingAction::Used => "template.use",
    }
}

fn read_card(json: &str) -> Result<ListingCard> {
    Ok(serde_json::from_str(json)?)
}

impl App {
    /// In the history, and in the audit of the listing's space. What is published is audited where it came from too.
    pub(super) fn record_operation(
        &self,
        reader: &Reader<'_>,
        row: &ListingRow,
        version: i32,
        action: ListingAction,
        changes: &mut Changes,
    ) -> Result<()> {
        let (actor, card) = (reader.actor, read_card(&row.card)?);
        let is_credited = reader.is_author(row) && reader.team().is_none();
        let signature = if is_credited { card.contributor } else { actor.user.shown_name().to_owned() };
        changes.insert(&self.listing_event(actor, row, version, action, Some(signature))?);
        let has_left =
            matches!(action, ListingAction::Published | ListingAction::Updated) && actor.space != row.space_id;
        for space in [row.space_id].into_iter().chain(has_left.then_some(actor.space)) {
            changes.insert(&self.audit_row(space, actor, audit_action(action), Some(row.id), &card.name));
        }
        Ok(())
    }

    pub(super) fn listing_event(
        &self,
        actor: &Actor,
        row: &ListingRow,
        version: i32,
        action: ListingAction,
        signature: Option<String>,
    ) -> Result<ListingEventRow> {
        Ok(ListingEventRow {
            id: Id::generate(),
            listing_id: row.id,
            space_id: row.space_id,
            kind: row.kind,
            name: read_card(&row.card)?.name,
            chinese_name: row.chinese_card.as_deref().map(read_card).transpose()?.map(|card| card.name),
            version,
            action,
            user_id: actor.user.id,
            signature,
            at: self.engine.now(),
        })
    }

    pub async fn plaza_history(&self, actor: &Actor, shelf: ShelfQuery, paging: Paging) -> Result<List<ListingEvent>> {
        self.show_history(self.plaza_reader(actor, shelf.team).await?, shelf, None, paging).await
    }

    pub async fn listing_history(&self, actor: &Actor, id: Id, paging: Paging) -> Result<List<ListingEvent>> {
        self.show_history(self.listing_row(actor, id).await?.0, ShelfQuery::default(), Some(id), paging).await
    }

    async fn show_history(
        &self,
        reader: Reader<'_>,
        shelf: ShelfQuery,
        of: Option<Id>,
        paging: Paging,
    ) -> Result<List<ListingEvent>> {
        let user = &reader.actor.user;
        let show = |row: ListingEventRow| {
            let ListingEventRow { id, listing_id: template, kind, version, action, at, .. } = row;
            let (name, is_mine) = (reader.choose(row.name, row.chinese_name), row.user_id == user.id);
            let by = row.signature.or_else(|| is_mine.then(|| user.shown_name().to_owned()));
            ListingEvent { id, template, kind, name, version, action, by, is_mine, at }
        };
        Ok(self.store.listing_events(&reader.shelf(shelf), of, paging.page()?).await?.map(show).into())
    }
}
