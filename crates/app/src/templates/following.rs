//! Agents that are used as they are, and word of new versions.

use lingshu_core::{Id, ListingAction, NotificationKind, TeamRole};
use lingshu_store::{Changes, FollowerRow};
use lingshu_template::TemplateKind;

use super::importing::Offer;
use super::{Imported, TemplateImport, TemplateUpgrade};
use crate::plaza::Listed;
use crate::{Actor, Agent, App, Error, Kind, Listing, Result};

pub(crate) const NEWS: &str = "a template that you imported has a new version";

impl App {
    /// The space's one agent that follows the listing. It is made, and counted as a use, on first need.
    pub async fn following_agent(&self, actor: &Actor, listing: Id, name: Option<String>) -> Result<Agent> {
        let listed = self.listed(actor, listing, None).await?;
        actor.require(TeamRole::Editor)?;
        if listed.template.kind != TemplateKind::Agent {
            return Err(Error::conflict("not_an_agent", "only an agent can be used as it is"));
        }
        let _alone = self.following_locks.of(actor.space).await;
        if let Some(FollowerRow { agent_id, .. }) = self.store.follower(actor.space, listing).await?
            && self.store.origin(actor.space, agent_id).await?.is_some()
        {
            self.catch_up(actor, agent_id, &listed).await?;
            return self.agent(actor, agent_id).await;
        }
        self.release_listed(actor, &listed, self.level_of(actor.space).await?).await?;
        let follow = |agent_id, changes: &mut Changes| {
            changes.put(&FollowerRow { listing_id: listing, space_id: actor.space, agent_id, user_id: actor.user.id });
            self.count_use(actor, &listed, ListingAction::Used, changes)
        };
        match self
            .adopt(actor, Offer::of(&listed), TemplateImport { name, ..TemplateImport::default() }, follow)
            .await?
        {
            Imported::Agent(agent) => Ok(*agent),
            Imported::Task(_) => Err(Error::not_found("agent")),
        }
    }

    /// Takes a later version, unless that needs somebody's word: for new rights, lost edits or a release.
    async fn catch_up(&self, actor: &Actor, agent: Id, listed: &Listed) -> Result<()> {
        let is_behind = self.store.origin(actor.space, agent).await?.is_some_and(|it| it.version < listed.version);
        let from = self.level_of(listed.listing.team.unwrap_or_default()).await?;
        if !is_behind || from > self.level_of(actor.space).await? {
            return Ok(());
        }
        let upgrade =
            TemplateUpgrade { version: listed.version, consent: false, overwrite: false, bindings: [].into() };
        match Box::pin(self.take_offer(actor, (TemplateKind::Agent, agent), Offer::of(listed), upgrade)).await {
            Err(error) if matches!(error.kind, Kind::Conflict | Kind::Invalid | Kind::Forbidden) => Ok(()),
            outcome => outcome,
        }
    }

    /// Tells the importers of a listing that it has a new version, and brings the agents that follow it up to date.
    pub(super) async fn announce(&self, listing: &Listing) -> Result<()> {
        let importers = self.store.importers(listing.id).await?;
        // A team's template is not named outside the team.
        let team = self.store.space(listing.team.unwrap_or_default()).await?.filter(|_| listing.team.is_some());
        let (title, mut changes) = (team.as_ref().map_or(&listing.card.name, |team| &team.name), Changes::default());
        for user in importers {
            let Some(user) = self.store.user(user).await? else { continue };
            if team.is_none() || self.store.role_in(listing.team.unwrap_or_default(), &user).await?.is_some() {
                changes.insert(&self.note_for(&user, NotificationKind::Message, title, NEWS));
            }
        }
        if !changes.is_empty() {
            self.store.commit(changes).await?;
        }
        for FollowerRow { space_id: space, user_id: user, agent_id, .. } in
            self.store.followers(Some(listing.id)).await?
        {
            // One who has left keeps the version that they had.
            let Ok(actor) = self.actor_behind(&lingshu_gate::Principal { space, user, ..Default::default() }).await
            else {
                continue;
            };
            if let Some(listed) = self.seen(&actor, listing.id).await?.filter(|_| !actor.user.disabled) {
                self.catch_up(&actor, agent_id, &listed).await?;
            }
        }
        Ok(())
    }
}
