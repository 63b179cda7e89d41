//! Reading a listing whole, and using an agent as it is: in the caller's space, with the caller's rights and memory.

use std::sync::Arc;
use std::time::Duration;

use lingshu_agent::TurnInput;
use lingshu_core::{Id, ListingKind, TeamRole};
use lingshu_store::{AgentRow, Changes};

use super::{Adoption, Listed, ListingDetail, ListingVersionQuery, PlazaQuestion};
use crate::{Actor, Agent, App, Error, Message, Result, Run};

pub(super) fn not_an_agent() -> Error {
    Error::conflict("not_an_agent", "only an agent can be used as it is")
}

impl App {
    pub async fn listing(&self, actor: &Actor, id: Id, which: ListingVersionQuery) -> Result<ListingDetail> {
        let Listed { listing, version: shown_version, template, .. } = self.listed(actor, id, which.version).await?;
        let my_agent = self.follower_agent(actor.space, id).await?.map(|agent| agent.id);
        let (slots, rights) = (template.slots.clone(), self.template_rights(&template));
        Ok(ListingDetail { listing, shown_version, template, slots, rights, my_agent })
    }

    pub(super) async fn follower_agent(&self, space: Id, listing: Id) -> Result<Option<Arc<AgentRow>>> {
        let Some(follower) = self.store.follower(space, listing).await? else { return Ok(None) };
        Ok(self.store.agent(space, &follower.agent_id.to_string()).await?)
    }

    /// A space has one such agent for each listing.
    pub async fn use_listing(&self, actor: &Actor, id: Id, how: Adoption) -> Result<Agent> {
        let listed = self.listed(actor, id, None).await?;
        match listed.listing.kind {
            ListingKind::Task => Err(not_an_agent()),
            ListingKind::Agent => self.following_agent(actor, id, how.name).await,
            ListingKind::Outside => Box::pin(self.use_outside(actor, &listed, how)).await,
        }
    }

    /// One turn of that agent, outside any conversation. The first takes the listing into use.
    pub async fn ask_listing(
        &self,
        actor: &Actor,
        id: Id,
        asked: PlazaQuestion,
        wait: Option<Duration>,
    ) -> Result<Run> {
        let kind = self.listing_row(actor, id).await?.1.kind;
        actor.require(TeamRole::Editor)?;
        let message = Message { text: asked.message, attachments: Vec::new() };
        self.check_message(actor, &message).await?;
        let before = self.follower_agent(actor.space, id).await?;
        let agent = match &before {
            Some(relay) if kind == ListingKind::Outside => relay.id,
            _ => Box::pin(self.use_listing(actor, id, Adoption::default())).await?.id,
        };
        let row = self.agent_row(actor, Some(&agent.to_string())).await?;
        let input = TurnInput { text: message.text, ..TurnInput::default() };
        let submitted = self.ask_agent(actor, &row, input, actor.channel()).await?;
        if before.is_some_and(|before| before.id == agent) {
            let mut changes = Changes::default();
            changes.count_use(id);
            self.store.commit(changes).await?;
        }
        self.attend(actor, submitted, wait).await
    }
}
