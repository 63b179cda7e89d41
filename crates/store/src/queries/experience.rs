use lingshu_core::{Id, IncidentKind};
use sea_orm::{ColumnTrait, Condition, EntityTrait, Order, QueryFilter, QueryOrder, QuerySelect, Select};

use super::{contains, for_all_or};
use crate::{Changes, IncidentRow, Page, Paged, Result, SkillNoteRow, Store, closed_suggestion, incident, skill_note};

#[derive(Default)]
pub struct IncidentFilter {
    /// Leaves out what happened in other users' conversations.
    pub seen_by: Option<Id>,
    pub ids: Option<Vec<Id>>,
    pub topics: Option<Vec<Id>>,
    pub kind: Option<IncidentKind>,
    pub skill: Option<String>,
    pub agent: Option<Id>,
    /// A part of the skill's name, the message or a situation.
    pub search: Option<String>,
}

impl Store {
    /// The one that happened last comes first.
    pub async fn incidents(&self, space: Id, filter: IncidentFilter, page: Page) -> Result<Paged<IncidentRow>> {
        use incident::Column::{AgentId, Kind, LastId, Message, Situations, Skill, Topic, UserId};
        let IncidentFilter { seen_by, ids, topics, kind, skill, agent, search } = filter;
        let [skill, search] = [skill, search].map(|text| text.map(|text| text.replace('\0', "\u{fffd}")));
        let mentions = |part: String| {
            let columns = [Skill, Message, Situations].into_iter();
            columns.fold(Condition::any(), |any, column| any.add(contains(column, &part)))
        };
        let wanted = Condition::all()
            .add_option(seen_by.map(|user| for_all_or(UserId, user)))
            .add_option(ids.map(|ids| incident::Column::Id.is_in(ids)))
            .add_option(topics.map(|topics| Topic.is_in(topics)))
            .add_option(kind.map(|kind| Kind.eq(kind)))
            .add_option(skill.map(|skill| Skill.eq(skill)))
            .add_option(agent.map(|agent| AgentId.eq(agent)))
            .add_option(search.map(mentions));
        self.page(incidents(space).filter(wanted), LastId, Order::Desc, page).await
    }

    /// All but the `latest`.
    pub async fn older_incidents(&self, space: Id, latest: u64) -> Result<Vec<IncidentRow>> {
        let rows = incidents(space).order_by_desc(incident::Column::LastId);
        Ok(rows.offset(latest).limit(Page::ALL.limit).all(&self.reader).await?)
    }

    pub async fn closed_suggestions(&self, space: Id, among: Vec<Id>) -> Result<Vec<Id>> {
        let rows = closed_suggestion::Entity::find().filter(closed_suggestion::Column::SpaceId.eq(space));
        let rows = rows.filter(closed_suggestion::Column::Id.is_in(among));
        Ok(rows.select_only().column(closed_suggestion::Column::Id).into_tuple().all(&self.reader).await?)
    }

    /// The oldest first.
    pub async fn skill_notes(&self, space: Id) -> Result<Vec<SkillNoteRow>> {
        let rows = skill_note::Entity::find().filter(skill_note::Column::SpaceId.eq(space));
        Ok(rows.order_by_asc(skill_note::Column::Id).all(&self.reader).await?)
    }
}

fn incidents(space: Id) -> Select<incident::Entity> {
    incident::Entity::find().filter(incident::Column::SpaceId.eq(space))
}

impl Changes {
    pub fn delete_incidents(&mut self, rows: &[IncidentRow]) -> &mut Self {
        self.delete_where::<IncidentRow>(incident::Column::Id.is_in(rows.iter().map(|row| row.id)))
    }
}
