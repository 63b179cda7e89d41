//! The catalogue of templates: the task plaza, the agent plaza, and what each team shares.
//!
//! A listing's space is its team's, or the server's for the plazas. Whoever may enter that space sees it, from
//! whichever space they are working in.

mod browsing;
mod calling;
mod cards;
mod history;
mod keeping;
mod offering;
mod opinions;
mod outside;
mod secrets;
mod shipped;
mod steps;
mod using;
mod views;

use lingshu_core::{Id, ListingKind, NotificationKind, Role, TeamRole};
use lingshu_store::{ListingRow, NotificationRow, SYSTEM_SPACE, Shelf, UserRow};
use lingshu_task::Language;
pub use offering::{Listed, Placement};
pub use views::*;

use crate::tasks::Locks;
use crate::{Actor, App, Error, Kind, Result};

#[derive(Default)]
pub(crate) struct State {
    /// By listing. Only its uses are counted without.
    locks: Locks,
    /// By the space whose step templates change.
    step_locks: Locks,
    stocked: tokio::sync::OnceCell<()>,
}

/// The first that Lingshu speaks, of those in an `Accept-Language` header.
pub fn language_of(accepted: &str) -> Option<Language> {
    accepted.split(',').find_map(|tag| match &*tag.trim().get(..2)?.to_ascii_lowercase() {
        "zh" => Some(Language::Zh),
        "en" => Some(Language::En),
        _ => None,
    })
}

/// Someone before the plazas, or before one team's templates.
struct Reader<'a> {
    actor: &'a Actor,
    space: Id,
    /// In the plazas, the server's admins are admins and everyone else is an editor.
    role: TeamRole,
    language: Language,
}

impl Reader<'_> {
    fn team(&self) -> Option<Id> {
        Some(self.space).filter(|space| *space != SYSTEM_SPACE)
    }

    fn is_author(&self, row: &ListingRow) -> bool {
        row.author_id == Some(self.actor.user.id)
    }

    fn may_withdraw(&self, row: &ListingRow) -> bool {
        self.role == TeamRole::Admin || (self.role == TeamRole::Editor && self.is_author(row))
    }

    fn sees(&self, row: &ListingRow) -> bool {
        row.withdrawn_by.is_none() || self.is_author(row) || self.role == TeamRole::Admin
    }

    fn require_editor(&self) -> Result<()> {
        let mut there = self.actor.clone();
        there.role = self.role;
        there.require(TeamRole::Editor)
    }

    fn require_author(&self, row: &ListingRow) -> Result<()> {
        self.require_editor()?;
        if self.is_author(row) { Ok(()) } else { Err(forbidden("only its author can change a template")) }
    }

    fn shelf(&self, ShelfQuery { kind, mine, .. }: ShelfQuery) -> Shelf {
        let kinds = match kind {
            Some(Plaza::Task) => vec![ListingKind::Task],
            Some(Plaza::Agent) => vec![ListingKind::Agent, ListingKind::Outside],
            None => Shelf::whole(self.space).kinds,
        };
        Shelf { space: self.space, kinds, user: (mine == Some(true)).then_some(self.actor.user.id) }
    }

    /// The Chinese, where there is one and they read it.
    fn choose<T>(&self, written: T, chinese: Option<T>) -> T {
        chinese.filter(|_| self.language == Language::Zh).unwrap_or(written)
    }
}

fn forbidden(detail: &str) -> Error {
    Error::new(Kind::Forbidden, "forbidden", detail)
}

fn no_template() -> Error {
    Error::not_found("template")
}

impl App {
    fn language_for(&self, actor: &Actor) -> Language {
        actor.language.unwrap_or_else(|| self.settings.language())
    }

    /// For one person. What is said of a team's template stays in that team.
    fn plaza_notice(&self, to: &UserRow, team: Option<Id>, name: &str, message: String) -> NotificationRow {
        let (space, now) = (team.unwrap_or(to.space_id), self.engine.now());
        NotificationRow::new(space, NotificationKind::Message, name.to_owned(), message, now).to(to.id)
    }

    async fn plaza_reader<'a>(&self, actor: &'a Actor, team: Option<Id>) -> Result<Reader<'a>> {
        self.stock_plazas().await?;
        let role = match team {
            Some(team) if self.store.owner_of(team).await?.is_some() => return Err(Error::not_found("space")),
            Some(team) => self.enter(actor, team).await?.role,
            None if actor.user.role == Role::Admin => TeamRole::Admin,
            None => TeamRole::Editor,
        };
        Ok(Reader { actor, space: team.unwrap_or(SYSTEM_SPACE), role, language: self.language_for(actor) })
    }

    /// One that the actor may not see looks missing.
    async fn listing_row<'a>(&self, actor: &'a Actor, id: Id) -> Result<(Reader<'a>, ListingRow)> {
        self.stock_plazas().await?;
        let row = self.store.listing(id).await?.ok_or_else(no_template)?;
        match self.plaza_reader(actor, Some(row.space_id).filter(|space| *space != SYSTEM_SPACE)).await {
            Ok(reader) if reader.sees(&row) => Ok((reader, row)),
            Err(error) if error.kind != Kind::NotFound => Err(error),
            _ => Err(no_template()),
        }
    }
}
