//! The audit log: filtered for its readers, and in the order of its chain.

use std::net::IpAddr;

use lingshu_core::{Id, Time};
use sea_orm::{ColumnTrait, Condition, EntityTrait, Order, QueryFilter, QueryOrder, QuerySelect, Select};

use super::contains;
use crate::audit::{Column, Entity};
use crate::{AuditRow, Changes, FormerSpaceRow, Page, Paged, Result, Store, former_space, space};

/// These are about one person's dealings with an agent, whether or not they are marked so.
const PRIVATE_ACTIONS: [&str; 3] = ["conversation.%", "memory.%", "incident.correct"];

#[derive(Clone, Default)]
pub struct AuditFilter {
    /// All spaces, unless named.
    pub space: Option<Id>,
    /// Leaves out what is private to anyone else.
    pub reader: Option<Id>,
    pub username: Option<String>,
    pub actions: Option<Vec<String>>,
    pub other_than: Vec<String>,
    pub period: Option<AuditPeriod>,
    /// A part of the detail, the id of the target or the run, or else the address unless there is a `reader`.
    pub text: Option<String>,
    /// Spaces whose details are not searched.
    pub withheld: Vec<Id>,
}

/// With the ids that its entries lie between, since lists go by id.
#[derive(Clone, Copy)]
pub struct AuditPeriod {
    times: (Time, Time),
    ids: (i64, i64),
}

impl AuditFilter {
    fn condition(&self) -> Condition {
        let shared = PRIVATE_ACTIONS.iter().map(|pattern| Column::Action.not_like(*pattern));
        let shared = shared.fold(Condition::all().add(Column::IsPrivate.eq(false)), Condition::add);
        let within = |AuditPeriod { times: (since, until), ids }| {
            let times = Condition::all().add(Column::At.gte(since)).add(Column::At.lt(until));
            times.add(Column::Id.between(ids.0, ids.1))
        };
        Condition::all()
            .add_option(self.space.map(|space| Column::SpaceId.eq(space)))
            .add_option(self.reader.map(|reader| Condition::any().add(Column::UserId.eq(reader)).add(shared)))
            .add_option(self.username.as_deref().map(|name| Column::Username.eq(name)))
            .add_option(self.actions.clone().map(|actions| Column::Action.is_in(actions)))
            .add(Column::Action.is_not_in(self.other_than.clone()))
            .add_option(self.period.map(within))
            .add_option(self.text.as_deref().map(|text| self.holding(text)))
    }

    fn holding(&self, text: &str) -> Condition {
        let searched = Condition::all().add(Column::SpaceId.is_not_in(self.withheld.clone()));
        let is_address = self.reader.is_none() && text.parse::<IpAddr>().is_ok();
        let about = |id: Id| Condition::any().add(Column::TargetId.eq(id)).add(Column::RunId.eq(id));
        Condition::any()
            .add(searched.add(contains(Column::Detail, text)))
            .add_option(is_address.then(|| Column::Address.eq(text)))
            .add_option(text.parse().ok().map(about))
    }
}

fn chain() -> Select<Entity> {
    Entity::find().filter(Column::Seq.is_not_null())
}

impl Store {
    pub async fn audit(&self, filter: &AuditFilter, is_oldest_first: bool, page: Page) -> Result<Paged<AuditRow>> {
        let order = if is_oldest_first { Order::Asc } else { Order::Desc };
        self.page(Entity::find().filter(filter.condition()), Column::Id, order, page).await
    }

    pub async fn audit_period(&self, since: Time, until: Time) -> Result<AuditPeriod> {
        let ids = Entity::find().filter(Column::At.gte(since)).filter(Column::At.lt(until)).select_only();
        let ids = ids.column_as(Column::Id.min(), "first_id").column_as(Column::Id.max(), "last_id");
        let (first, last) = ids.into_tuple::<(Option<i64>, Option<i64>)>().one(&self.reader).await?.unwrap_or_default();
        Ok(AuditPeriod { times: (since, until), ids: first.zip(last).unwrap_or_default() })
    }

    /// Each action that occurs. It hops along the index, where `distinct` would read all of it.
    pub async fn audit_actions(&self) -> Result<Vec<String>> {
        let mut actions = Vec::<String>::new();
        loop {
            let later = Entity::find().filter(Column::Action.gt(actions.last().map_or("", String::as_str)));
            let next = later.select_only().column(Column::Action).order_by_asc(Column::Action);
            match next.into_tuple::<String>().one(&self.reader).await? {
                Some(action) => actions.push(action),
                None => return Ok(actions),
            }
        }
    }

    /// Every space that there is or was.
    pub async fn audited_spaces(&self) -> Result<Vec<FormerSpaceRow>> {
        let present = space::Entity::find().select_only();
        let present = present.columns([space::Column::Id, space::Column::Name, space::Column::Level]);
        let mut all = present.into_model::<FormerSpaceRow>().all(&self.reader).await?;
        all.extend(former_space::Entity::find().all(&self.reader).await?);
        Ok(all)
    }

    /// The targets of a run's entries with this action.
    pub async fn audited_by_run(&self, run: Id, action: &str) -> Result<Vec<Id>> {
        let entries = Entity::find().filter(Column::RunId.eq(run)).all(&self.reader).await?;
        Ok(entries.into_iter().filter(|entry| entry.action == action).filter_map(|entry| entry.target_id).collect())
    }

    /// Oldest first.
    pub async fn unchained(&self, page: Page) -> Result<Paged<AuditRow>> {
        self.page(Entity::find().filter(Column::Seq.is_null()), Column::Id, Order::Asc, page).await
    }

    /// In order of number and then id, since a number may have been forged.
    pub async fn chained_after(&self, (seq, id): (i64, Id), most: u64) -> Result<Vec<AuditRow>> {
        let later = Condition::any().add(Column::Seq.gt(seq)).add(Column::Id.gt(id));
        let rows = Entity::find().filter(Column::Seq.gte(seq)).filter(later);
        Ok(rows.order_by_asc(Column::Seq).order_by_asc(Column::Id).limit(most).all(&self.reader).await?)
    }

    pub async fn last_chained_before(&self, seq: i64) -> Result<Option<AuditRow>> {
        Ok(chain().filter(Column::Seq.lt(seq)).order_by_desc(Column::Seq).one(&self.reader).await?)
    }

    pub async fn first_chained_since(&self, time: Time) -> Result<Option<AuditRow>> {
        Ok(chain().filter(Column::At.gte(time)).order_by_asc(Column::Seq).one(&self.reader).await?)
    }
}

impl Changes {
    pub fn prune_audit(&mut self, through: i64) -> &mut Self {
        self.delete_where::<AuditRow>(Column::Seq.lte(through))
    }
}
