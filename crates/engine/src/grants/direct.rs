//! What may be touched outside any run.

use std::sync::Arc;

use lingshu_core::{Id, Role};
use lingshu_gate::{Attachments, Grants};
use lingshu_store::{Result, UserRow};

use super::RunGrants;
use crate::Engine;

impl Engine {
    pub fn grants_in(&self, space: Id, role: Role) -> Arc<dyn Grants> {
        Arc::new(self.direct(space, role))
    }

    /// For what a person does by hand, such as uploading a file.
    pub fn grants_by_hand(&self, space: Id, user: &UserRow) -> Arc<dyn Grants> {
        Arc::new(RunGrants {
            attachments: self.attachments_of(space, user),
            ..self.direct(space, user.powers_in(space))
        })
    }

    /// For what serves a whole space, such as its embedder: the powers of its owner, which a team does not have.
    pub async fn grants_of_space(&self, space: Id) -> Result<Arc<dyn Grants>> {
        let owner = match self.store.owner_of(space).await? {
            Some(owner) => self.store.user(owner).await?.filter(|owner| !owner.disabled),
            None => None,
        };
        let role = owner.map_or(Role::Member, |owner| owner.powers_in(space));
        Ok(Arc::new(RunGrants { is_closed: self.is_closed(space).await?, ..self.direct(space, role) }))
    }

    fn direct(&self, space: Id, role: Role) -> RunGrants {
        RunGrants {
            engine: self.clone(),
            policy: self.policy.read().clone(),
            space,
            is_admin: role == Role::Admin,
            is_closed: false,
            attachments: Attachments::InRoot,
            principal: None,
            screened: None,
        }
    }
}
