use lingshu_core::Id;
use sea_orm::EntityTrait;

use crate::{Result, RulebookRow, Store, rulebook};

impl Store {
    pub async fn rulebook(&self, space: Id, agent: Id) -> Result<Option<RulebookRow>> {
        Ok(rulebook::Entity::find_by_id((space, agent)).one(&self.reader).await?)
    }
}
