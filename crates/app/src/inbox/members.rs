use lingshu_core::Id;
use lingshu_store::UserRow;
use serde::Serialize;
use utoipa::ToSchema;

use crate::teams::can_work_in;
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
    /// Those who can see the actor's space. The actor is among them, even as an admin from above.
    pub async fn members(&self, actor: &Actor) -> Result<List<Member>> {
        let (space, members) = (self.space_row(actor.space).await?, self.store.members(&[actor.space], None).await?);
        let others =
            members.iter().map(|(_, user)| user).filter(|user| user.id != actor.user.id && can_work_in(user, &space));
        Ok(List::new([&*actor.user].into_iter().chain(others).map(Member::of).collect(), None))
    }

    pub(super) async fn member(&self, user: Option<Id>) -> Result<Option<Member>> {
        let Some(user) = user else { return Ok(None) };
        Ok(self.store.user(user).await?.as_deref().map(Member::of))
    }
}
