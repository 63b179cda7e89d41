//! Putting a template on offer, and reading one that is.

use lingshu_core::{Id, ListingAction, ListingKind, Sensitivity, Time};
use lingshu_store::{Changes, ListingRow, ListingVersionRow, Shelf};
use lingshu_template::{Template, TemplateKind};

use super::cards::{check_length, set_cards};
use super::{Listing, ListingCard, Reader};
use crate::{Actor, App, Error, Result};

/// By one author, in the plazas or in one team.
const MOST_LISTINGS: u64 = 2000;
const MOST_VERSIONS: i32 = 100;
const LONGEST_NOTE: usize = 2000;

#[derive(Clone, Default)]
pub struct Placement {
    /// The plazas unless named. A new version stays where its listing is.
    pub team: Option<Id>,
    /// The actor's own listing, of which this is the next version.
    pub replaces: Option<Id>,
    pub keep_old: bool,
}

/// One version of a listing.
pub struct Listed {
    pub listing: Listing,
    /// The number of `template`; the listing has that of the latest.
    pub version: i32,
    pub template: Template,
    row: ListingRow,
}

pub(super) fn new_listing(id: Id, space_id: Id, kind: ListingKind, author_id: Option<Id>, now: Time) -> ListingRow {
    ListingRow {
        id,
        space_id,
        kind,
        author_id,
        card: String::new(),
        chinese_card: None,
        words: String::new(),
        version: 0,
        withdrawn_by: None,
        uses: 0,
        ratings: 0,
        stars: 0,
        score: 0,
        created_at: now,
        updated_at: now,
    }
}

pub(super) fn kind_of(template: &Template) -> ListingKind {
    match template.kind {
        TemplateKind::Task => ListingKind::Task,
        TemplateKind::Agent => ListingKind::Agent,
        TemplateKind::Outside => ListingKind::Outside,
    }
}

/// Makes `template` the row's latest version, and saves the row.
pub(super) fn add_version(
    row: &mut ListingRow,
    template: &Template,
    chinese: Option<&Template>,
    now: Time,
    changes: &mut Changes,
) -> Result<()> {
    (row.version, row.updated_at) = (row.version + 1, now);
    set_cards(row, &ListingCard::of(template), chinese.map(ListingCard::of).as_ref(), changes)?;
    match row.version {
        1 => changes.insert(&*row),
        _ => changes.revise_listing(row).delete_listing_versions(row.id, row.version - MOST_VERSIONS + 1),
    };
    changes.insert(&ListingVersionRow {
        listing_id: row.id,
        number: row.version,
        space_id: row.space_id,
        note: template.note.clone(),
        document: serde_json::to_string(template)?,
        chinese_document: chinese.map(serde_json::to_string).transpose()?,
        created_at: now,
    });
    Ok(())
}

impl App {
    /// The level of where a template would go, if the actor may put it there.
    pub async fn level_at(&self, actor: &Actor, placement: &Placement) -> Result<Option<Sensitivity>> {
        let (reader, _) = self.place_for(actor, placement).await?;
        Ok(self.store.space(reader.space).await?.and_then(|team| team.level))
    }

    async fn place_for<'a>(&self, actor: &'a Actor, placement: &Placement) -> Result<(Reader<'a>, Option<ListingRow>)> {
        let Some(id) = placement.replaces else {
            let reader = self.plaza_reader(actor, placement.team).await?;
            return reader.require_editor().map(|()| (reader, None));
        };
        let (reader, row) = self.listing_row(actor, id).await?;
        reader.require_author(&row)?;
        reader.require_right_to_restore(&row)?;
        if placement.team.is_some_and(|team| team != row.space_id) {
            let message = "a new version stays where its template is";
            return Err(Error::bad_field("team", "conflict", message, "Publish it as a new template."));
        }
        Ok((reader, Some(row)))
    }

    /// As a new listing or a new version, with its audit and history. The template must be fit to share.
    pub async fn list_template(&self, actor: &Actor, template: Template, placement: Placement) -> Result<Listing> {
        self.list_template_with(actor, template, placement, |_, _| {}).await
    }

    /// `along` adds to the commit, and is given the listing's id.
    pub(crate) async fn list_template_with(
        &self,
        actor: &Actor,
        mut template: Template,
        placement: Placement,
        along: impl FnOnce(Id, &mut Changes) + Send,
    ) -> Result<Listing> {
        let id = placement.replaces.unwrap_or_else(Id::generate);
        let _alone = self.plaza.locks.of(id).await;
        let (reader, old) = self.place_for(actor, &placement).await?;
        if template.contributor.trim().is_empty() {
            template.contributor = actor.user.shown_name().to_owned();
        }
        ListingCard::of(&template).checked()?.write_into(&mut template);
        template.outside = template.outside.as_ref().map(super::outside::checked_outside).transpose()?;
        check_length("note", template.note.as_deref().unwrap_or_default(), LONGEST_NOTE)?;

        let (kind, now) = (kind_of(&template), self.engine.now());
        let (mut row, action) = match old {
            Some(old) if old.kind != kind => {
                let message = "that template is of another kind";
                return Err(Error::bad_field("replaces", "conflict", message, "Publish it as a new template."));
            }
            Some(old) => (ListingRow { withdrawn_by: None, ..old }, ListingAction::Updated),
            None => {
                self.refuse_more_listings(&reader).await?;
                (new_listing(id, reader.space, kind, Some(actor.user.id), now), ListingAction::Published)
            }
        };
        let mut changes = Changes::default();
        add_version(&mut row, &template, None, now, &mut changes)?;
        if !placement.keep_old {
            changes.delete_listing_versions(id, row.version);
        }
        self.record_operation(&reader, &row, row.version, action, &mut changes)?;
        along(id, &mut changes);
        self.store.commit(changes).await?;
        self.show_listing(&reader, &row).await
    }

    async fn refuse_more_listings(&self, reader: &Reader<'_>) -> Result<()> {
        let own = Shelf { user: Some(reader.actor.user.id), ..Shelf::whole(reader.space) };
        if self.store.count_listings(&own).await? >= MOST_LISTINGS {
            let detail = format!("one author has at most {MOST_LISTINGS} templates in one place; erase some first");
            return Err(Error::conflict("too_many_templates", detail));
        }
        Ok(())
    }

    /// The latest version unless named, under the listing's present card. A withdrawn one is missing, except to its
    /// author and to admins.
    pub async fn listed(&self, actor: &Actor, id: Id, version: Option<i32>) -> Result<Listed> {
        let (reader, row) = self.listing_row(actor, id).await?;
        let found = self.store.listing_version(&row, version.unwrap_or(row.version)).await?;
        let found = found.ok_or_else(|| Error::not_found("version"))?;
        let mut template = serde_json::from_str(&reader.choose(found.document, found.chinese_document))?;
        let listing = self.show_listing(&reader, &row).await?;
        listing.card.clone().write_into(&mut template);
        Ok(Listed { listing, version: found.number, template, row })
    }

    /// `action` is `Imported` or `Used`. The count and the history ride in the caller's commit.
    pub fn count_use(
        &self,
        actor: &Actor,
        listed: &Listed,
        action: ListingAction,
        changes: &mut Changes,
    ) -> Result<()> {
        let signature = listed.listing.team.map(|_| actor.user.shown_name().to_owned());
        changes.count_use(listed.row.id);
        changes.insert(&self.listing_event(actor, &listed.row, listed.version, action, signature)?);
        Ok(())
    }
}
