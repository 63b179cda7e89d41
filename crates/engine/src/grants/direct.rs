use std::sync::Arc;

use lingshu_core::{Id, Role};
use lingshu_gate::Grants;

use super::RunGrants;
use crate::Engine;

impl Engine {
    /// For what a person does by hand, such as uploading a file: just what their steps in `space` may touch.
    pub fn grants_in(&self, space: Id, role: Role) -> Arc<dyn Grants> {
        let policy = self.policy.read().clone();
        Arc::new(RunGrants {
            engine: self.clone(),
            policy,
            space,
            is_admin: role == Role::Admin,
            principal: None,
            screened: None,
        })
    }
}
