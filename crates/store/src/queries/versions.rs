use lingshu_core::Id;
use sea_orm::{ColumnTrait, Condition, EntityTrait, Order, QueryFilter, QueryOrder, QuerySelect};

use crate::agent_version::{Column, Entity};
use crate::{AgentRow, AgentVersionRow, Changes, Page, Paged, Result, RulebookRow, Store, agent, rulebook};

impl Store {
    /// The latest first.
    pub async fn agent_versions(&self, agent: &AgentRow, page: Page) -> Result<Paged<AgentVersionRow>> {
        self.page(Entity::find().filter(versions_of(agent)), Column::Number, Order::Desc, page).await
    }

    /// The number of its oldest version and of its latest, if it has any.
    pub async fn agent_version_span(&self, agent: &AgentRow) -> Result<Option<(i64, i64)>> {
        let end = async |order| {
            let numbers = Entity::find().filter(versions_of(agent)).select_only().column(Column::Number);
            numbers.order_by(Column::Number, order).into_tuple::<i64>().one(&self.reader).await
        };
        Ok(end(Order::Asc).await?.zip(end(Order::Desc).await?))
    }

    /// Each agent's space and id.
    pub async fn all_agents(&self) -> Result<Vec<(Id, Id)>> {
        let ids = agent::Entity::find().select_only().columns([agent::Column::SpaceId, agent::Column::Id]);
        Ok(ids.into_tuple().all(&self.reader).await?)
    }
}

fn versions_of(agent: &AgentRow) -> Condition {
    Condition::all().add(Column::AgentId.eq(agent.id)).add(Column::SpaceId.eq(agent.space_id))
}

impl Changes {
    /// Leaves nothing of the versions before `oldest`.
    pub fn prune_agent_versions(&mut self, agent: &AgentRow, oldest: i64) -> &mut Self {
        let cleared = [(Column::WayBack, None::<String>.into())];
        self.update_where::<AgentVersionRow>(cleared, versions_of(agent).add(Column::Number.eq(oldest)), true);
        self.delete_where::<AgentVersionRow>(versions_of(agent).add(Column::Number.lt(oldest)))
    }

    pub fn delete_agent(&mut self, agent: &AgentRow) -> &mut Self {
        self.delete_where::<RulebookRow>(rulebook::Column::AgentId.eq(agent.id));
        self.delete_where::<AgentVersionRow>(versions_of(agent)).delete_origin(agent.space_id, agent.id).delete(agent)
    }
}
