//! The default models, the servers that run them, and what is spent on them.

mod restart;
mod server;
mod usage;

use lingshu_core::Id;
pub use lingshu_engine::{Budgets, DailyLimits};
use lingshu_engine::{ModelRules, SharedModel};
use lingshu_gate::Connection;
use lingshu_store::Changes;
pub use restart::*;
use serde::{Deserialize, Serialize};
pub use server::*;
pub use usage::*;
use utoipa::ToSchema;

use crate::{Actor, App, Error, Result};

pub(crate) const RULES_STORED_AS: &str = "models";

/// A step or an agent that names no model gets `own`, or else `shared`.
#[derive(Debug, Serialize, ToSchema)]
pub struct DefaultModels {
    /// This space's choice.
    #[schema(required)]
    pub own: Option<ModelSummary>,
    /// An admin's choice for everyone, or else the one in the server's environment.
    #[schema(required)]
    pub shared: Option<ModelSummary>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ModelSummary {
    /// Null unless it is one of this space's.
    #[schema(required)]
    pub connection: Option<Id>,
    pub provider: String,
    pub model: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DefaultChoice {
    /// One of kind `model`. Null takes the choice back.
    pub connection: Option<Id>,
    /// For all users, who then spend its key without seeing it. For admins.
    #[serde(default)]
    pub shared: bool,
}

impl App {
    pub async fn default_models(&self, actor: &Actor) -> Result<DefaultModels> {
        let rules = self.settings.models.read().clone();
        let summary = |connection: &Connection, is_own: bool| {
            let word = |key: &str| connection.config[key].as_str().unwrap_or_default().to_owned();
            let connection = Some(connection.id).filter(|id| is_own && *id != Id(0));
            ModelSummary { connection, provider: word("provider"), model: word("model") }
        };
        let own = self.engine.own_model(actor.space).await.map_err(unreadable)?;
        let shared = self.engine.shared_model().await.map_err(unreadable)?;
        let is_sharer = rules.shared.is_some_and(|shared| shared.space == actor.space);
        Ok(DefaultModels {
            own: own.map(|own| summary(&own, true)),
            shared: shared.map(|shared| summary(&shared, is_sharer)),
        })
    }

    pub async fn choose_default_model(&self, actor: &Actor, choice: DefaultChoice) -> Result<DefaultModels> {
        let (DefaultChoice { connection, shared }, space, user) = (choice, actor.space, actor.user.id);
        if shared {
            actor.require_powers()?;
        }
        let name = match connection {
            Some(id) => self.model_connection(actor, id).await?.name.clone(),
            None => String::new(),
        };
        if shared {
            let shared = connection.map(|connection| SharedModel { space, user, connection });
            let changes = self.audited_for_server(actor, "model.share", connection, &name);
            self.change_model_rules(changes, |rules| rules.shared = shared).await?;
        } else {
            let changes = self.audited(actor, "model.default", connection.unwrap_or(space), &name);
            let choose = |rules: &mut ModelRules| {
                rules.defaults.remove(&space);
                rules.defaults.extend(connection.map(|connection| (space, connection)));
            };
            self.change_model_rules(changes, choose).await?;
        }
        self.default_models(actor).await
    }

    pub fn budgets(&self, actor: &Actor) -> Result<Budgets> {
        actor.require_admin()?;
        Ok(self.settings.models.read().budgets.clone())
    }

    /// They hold from the next step.
    pub async fn replace_budgets(&self, actor: &Actor, budgets: Budgets) -> Result<Budgets> {
        actor.require_admin()?;
        for user in budgets.users.keys() {
            self.store.user(*user).await?.ok_or_else(|| Error::not_found("user"))?;
        }
        let changes = self.audited_for_server(actor, "budgets.update", None, &serde_json::to_string(&budgets)?);
        self.change_model_rules(changes, |rules| rules.budgets = budgets).await?;
        self.budgets(actor)
    }

    async fn model_connection(&self, actor: &Actor, id: Id) -> Result<std::sync::Arc<Connection>> {
        let found = self.engine.model_connection(actor.space, id).await.map_err(unreadable)?;
        found.ok_or_else(|| Error::not_found("connection"))
    }

    async fn change_model_rules(&self, mut changes: Changes, change: impl FnOnce(&mut ModelRules)) -> Result<()> {
        let _alone = self.settings.changing.lock().await;
        let mut rules = self.settings.models.read().clone();
        change(&mut rules);
        changes.set_setting(RULES_STORED_AS, serde_json::to_string(&rules)?);
        self.store.commit(changes).await?;
        *self.settings.models.write() = rules;
        self.engine.set_policy(self.settings.policy()?);
        Ok(())
    }
}

fn unreadable(failure: lingshu_gate::Failure) -> Error {
    Error::conflict("unreadable", failure.message)
}
