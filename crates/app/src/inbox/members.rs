use lingshu_core::Id;
use lingshu_store::UserRow;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Actor, App, List, Result};

#[derive(Debug, Serialize, ToSchema)]
pub struct Member {
    pub id: Id,
    /// Their name, or else their username.
    pub name: String,
}

impl Member {
    fn of(user: &UserRow) -> Member {
        Member { id: user.id, name: user.shown_name().to_owned() }
    }
}

impl App {
    /// Those who can see the actor's space. Every space is private, so that is its owner.
    pub fn members(&self, actor: &Actor) -> List<Member> {
        List::new(vec![Member::of(&actor.user)], None)
    }

    pub(super) async fn member(&self, user: Option<Id>) -> Result<Option<Member>> {
        let Some(user) = user else { return Ok(None) };
        Ok(self.store.user(user).await?.as_deref().map(Member::of))
    }
}
