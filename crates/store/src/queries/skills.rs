use std::sync::Arc;

use lingshu_core::Id;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait};

use crate::{Changes, Result, SkillRow, SkillSetRow, Store, VersionRow, skill, skill_set, task, version};

impl Store {
    pub async fn skill(&self, space: Id, name: &str) -> Result<Option<Arc<SkillRow>>> {
        if name.contains('\0') {
            return Ok(None);
        }
        let read = async || Ok(skills(space).filter(skill::Column::Name.eq(name)).one(&self.reader).await?);
        self.caches.skills.get((space, name.to_owned()), read).await
    }

    pub async fn skills(&self, space: Id) -> Result<Vec<SkillRow>> {
        Ok(skills(space).order_by_asc(skill::Column::Id).all(&self.reader).await?)
    }

    pub async fn skills_in(&self, set: &SkillSetRow) -> Result<Vec<SkillRow>> {
        let rows = skills(set.space_id).filter(skill::Column::SetId.eq(set.id));
        Ok(rows.order_by_asc(skill::Column::Id).all(&self.reader).await?)
    }

    pub async fn skill_names(&self, space: Id) -> Result<Vec<String>> {
        Ok(skills(space).select_only().column(skill::Column::Name).into_tuple().all(&self.reader).await?)
    }

    pub async fn skill_sets(&self, space: Id) -> Result<Vec<SkillSetRow>> {
        let rows = skill_set::Entity::find().filter(skill_set::Column::SpaceId.eq(space));
        Ok(rows.order_by_desc(skill_set::Column::Id).all(&self.reader).await?)
    }

    /// The current versions whose documents hold `text`, and perhaps a few more.
    pub async fn versions_mentioning(&self, space: Id, text: &str) -> Result<Vec<VersionRow>> {
        let current =
            task::Entity::find().filter(task::Column::SpaceId.eq(space)).select_only().column(task::Column::VersionId);
        let rows = version::Entity::find().filter(version::Column::Id.in_subquery(current.into_query()));
        Ok(rows.filter(version::Column::Document.contains(text)).all(&self.reader).await?)
    }
}

fn skills(space: Id) -> sea_orm::Select<skill::Entity> {
    skill::Entity::find().filter(skill::Column::SpaceId.eq(space))
}

impl Changes {
    /// A set with all its skills, each a name and a definition.
    pub fn put_skills(&mut self, set: &SkillSetRow, exists: bool, skills: Vec<(String, String)>) -> &mut Self {
        if exists {
            self.update(set).delete_skills(set)
        } else {
            self.insert(set)
        };
        for (name, definition) in skills {
            self.insert(&SkillRow { id: Id::generate(), space_id: set.space_id, set_id: set.id, name, definition });
        }
        self
    }

    pub fn delete_skills(&mut self, set: &SkillSetRow) -> &mut Self {
        self.delete_where::<SkillRow>(skill::Column::SetId.eq(set.id))
    }
}
