use std::sync::Arc;

use lingshu_core::Id;
use sea_orm::sea_query::Expr;
use sea_orm::{ColumnTrait, Condition, EntityTrait, Order, QueryFilter, QueryOrder, QuerySelect, QueryTrait, Select};

use super::contains;
use crate::{AgentRow, Changes, ConversationRow, Page, Paged, Result, Store, TurnRow, agent, conversation, turn};

impl Store {
    /// By id, or else by name.
    pub async fn agent(&self, space: Id, name: &str) -> Result<Option<Arc<AgentRow>>> {
        let read = async || {
            let wanted = match name.parse::<Id>() {
                Ok(id) => agent::Column::Id.eq(id),
                Err(_) if name.contains('\0') => return Ok(None),
                Err(_) => agent::Column::Name.eq(name),
            };
            Ok(agents(space).filter(wanted).one(&self.reader).await?)
        };
        self.caches.agents.get((space, name.to_owned()), read).await
    }

    pub async fn default_agent(&self, space: Id) -> Result<Option<AgentRow>> {
        Ok(agents(space).filter(agent::Column::IsDefault.eq(true)).one(&self.reader).await?)
    }

    pub async fn agents(&self, space: Id, page: Page) -> Result<Paged<AgentRow>> {
        self.page(agents(space), agent::Column::Id, Order::Asc, page).await
    }

    pub async fn listed_agents(&self, space: Id, archived: bool, page: Page) -> Result<Paged<AgentRow>> {
        self.page(agents(space).filter(agent::Column::Archived.eq(archived)), agent::Column::Id, Order::Asc, page).await
    }

    pub async fn conversation(&self, space: Id, id: Id) -> Result<Option<Arc<ConversationRow>>> {
        let wanted = conversation::Column::Id.eq(id);
        let read = async || Ok(conversations(space).filter(wanted).one(&self.reader).await?);
        self.caches.conversations.get((space, id), read).await
    }

    /// The latest first. `search` is a part of a title, a message or an answer.
    pub async fn conversations(
        &self,
        space: Id,
        user: Id,
        agent: Option<Id>,
        search: Option<&str>,
        page: Page,
    ) -> Result<Paged<ConversationRow>> {
        let wanted = Condition::all()
            .add(conversation::Column::UserId.eq(user))
            .add_option(agent.map(|agent| conversation::Column::AgentId.eq(agent)))
            .add_option(search.map(mentions));
        self.page(conversations(space).filter(wanted), conversation::Column::LastId, Order::Desc, page).await
    }

    /// Their ids and titles, the one that has waited longest first.
    pub async fn open_conversations(&self, space: Id, agent: Option<Id>) -> Result<Vec<(Id, String)>> {
        use conversation::Column;
        let wanted = Condition::all().add(Column::IsOpen.eq(true)).add_option(agent.map(|id| Column::AgentId.eq(id)));
        let rows = conversations(space).filter(wanted).order_by_asc(Column::LastId);
        Ok(rows.select_only().columns([Column::Id, Column::Title]).into_tuple().all(&self.reader).await?)
    }

    /// The latest first. With `only_messages`, those that a person began.
    pub async fn turns(&self, space: Id, owner: Id, only_messages: bool, page: Page) -> Result<Paged<TurnRow>> {
        let wanted = Condition::all()
            .add(turn::Column::OwnerId.eq(owner))
            .add(turn::Column::SpaceId.eq(space))
            .add_option(only_messages.then(|| turn::Column::Message.is_not_null()));
        self.page(turn::Entity::find().filter(wanted), turn::Column::Id, Order::Desc, page).await
    }
}

fn agents(space: Id) -> Select<agent::Entity> {
    agent::Entity::find().filter(agent::Column::SpaceId.eq(space))
}

fn conversations(space: Id) -> Select<conversation::Entity> {
    conversation::Entity::find().filter(conversation::Column::SpaceId.eq(space))
}

fn mentions(part: &str) -> Expr {
    use sea_orm::sea_query::ExprTrait;
    let part = part.replace('\0', "\u{fffd}");
    let said = turn::Entity::find()
        .filter(Expr::col(turn::Column::OwnerId).equals((conversation::Entity, conversation::Column::Id)))
        .filter(contains(turn::Column::Message, &part).or(contains(turn::Column::Answer, &part)));
    contains(conversation::Column::Title, &part)
        .or(Expr::exists(said.select_only().column(turn::Column::Id).into_query()))
}

impl Changes {
    /// Does nothing if the turn has been deleted.
    pub fn end_turn(&mut self, owner: Id, run: Id, answer: Option<String>, recollection: String) -> &mut Self {
        let values = [(turn::Column::Answer, answer.into()), (turn::Column::Recollection, recollection.into())];
        let wanted = Condition::all().add(turn::Column::OwnerId.eq(owner)).add(turn::Column::Id.eq(run));
        self.update_where::<TurnRow>(values, wanted, false)
    }

    pub fn delete_turns(&mut self, owner: Id, runs: &[Id]) -> &mut Self {
        let wanted =
            Condition::all().add(turn::Column::OwnerId.eq(owner)).add(turn::Column::Id.is_in(runs.iter().copied()));
        self.delete_where::<TurnRow>(wanted).delete_runs(runs)
    }
}
