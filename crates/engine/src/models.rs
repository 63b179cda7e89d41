//! Which model is asked when none is named.

use std::collections::BTreeMap;
use std::sync::Arc;

use lingshu_core::{Id, Role};
use lingshu_gate::{Connection, Failure};
use serde::{Deserialize, Serialize};

use crate::{Budgets, Engine, patiently};

/// It is stored as JSON, so a later version must still read it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ModelRules {
    /// Each space's own choice of a connection.
    pub defaults: BTreeMap<Id, Id>,
    pub shared: Option<SharedModel>,
    pub budgets: Budgets,
}

/// An admin's connection, which everyone may ask.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct SharedModel {
    pub space: Id,
    pub user: Id,
    pub connection: Id,
}

impl Engine {
    pub async fn own_model(&self, space: Id) -> Result<Option<Arc<Connection>>, Failure> {
        let chosen = self.policy.read().models.defaults.get(&space).copied();
        let Some(id) = chosen else { return Ok(None) };
        self.model_connection(space, id).await
    }

    /// It is asked with an admin's reach, so it is shared only while its owner is one.
    pub async fn shared_model(&self) -> Result<Option<Arc<Connection>>, Failure> {
        let policy = self.policy.read().clone();
        if let Some(SharedModel { space, user, connection }) = policy.models.shared {
            let owner = patiently(|| self.store.user(user)).await.map_err(Failure::not_applied)?;
            if owner.is_some_and(|owner| owner.powers_in(space) == Role::Admin && !owner.disabled)
                && let Some(connection) = self.model_connection(space, connection).await?
            {
                return Ok(Some(connection));
            }
        }
        Ok(policy.default_model.clone())
    }

    pub async fn model_connection(&self, space: Id, id: Id) -> Result<Option<Arc<Connection>>, Failure> {
        let id = id.to_string();
        let row = patiently(|| self.store.connection(space, &id)).await.map_err(Failure::not_applied)?;
        row.filter(|row| row.kind == "model").map(|row| self.unsealed(&row)).transpose()
    }
}
