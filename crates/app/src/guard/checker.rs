//! The checker's settings, and which plans they send to it.

use std::sync::Arc;

use lingshu_agent::{ReviewTerms, ToolCall};
use lingshu_core::{Effect, excerpt};
use lingshu_engine::Section;
use lingshu_gate::{Connection, Principal};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::harness::Tab;
use crate::{Actor, App, Error, Result};

#[derive(Clone, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct CheckerSettings {
    /// Which are judged before they run. A plan is the tool calls of one reply.
    pub plans: CheckedPlans,
    /// A connection of kind `model`; each agent's own unless named.
    pub connection: Option<String>,
    /// Another model on that server.
    #[schemars(length(max = 200))]
    pub model: Option<String>,
    /// What else the checker is to look out for.
    #[schemars(length(max = 4000))]
    pub instructions: String,
    /// How many rejections in a row go back to the agent. One more fails the turn.
    #[schemars(range(min = 0, max = 10))]
    pub revisions: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum CheckedPlans {
    None,
    Writing,
    All,
}

impl Default for CheckerSettings {
    fn default() -> Self {
        Self { plans: CheckedPlans::None, connection: None, model: None, instructions: String::new(), revisions: 2 }
    }
}

impl Section for CheckerSettings {
    const NAME: &str = "checker";
}

impl Tab for CheckerSettings {
    async fn check(&self, app: &App, actor: &Actor) -> Result<()> {
        // It can be switched off though its connection has gone.
        if self.plans == CheckedPlans::None { Ok(()) } else { self.own_connection(app, actor).await.map(drop) }
    }
}

impl CheckerSettings {
    /// The space chose it, so no agent need list it.
    pub(super) async fn own_connection(&self, app: &App, actor: &Actor) -> Result<Option<Arc<Connection>>> {
        let Some(name) = &self.connection else { return Ok(None) };
        app.named_model(actor, name, "Choose a model for the checker.").await.map(Some)
    }
}

impl App {
    /// The one that a section's `connection` names.
    pub(crate) async fn named_model(&self, actor: &Actor, name: &str, remedy: &str) -> Result<Arc<Connection>> {
        let unfit = |message: String| Error::bad_field("connection", "unknown_connection", message, remedy);
        let connection = self.grants(actor).connection(name).await.map_err(|failure| unfit(failure.message))?;
        if connection.kind != "model" {
            return Err(unfit(format!("the connection `{}` is not a model", excerpt(name))));
        }
        Ok(connection)
    }

    /// None if these calls may run unjudged.
    pub(crate) async fn review_terms(&self, by: &Principal, calls: &[ToolCall]) -> Result<Option<ReviewTerms>> {
        let checker = self.engine.section::<CheckerSettings>(by.space).await?;
        for call in calls {
            let is_judged = match checker.plans {
                _ if call.problem.is_some() => false,
                CheckedPlans::None => false,
                CheckedPlans::Writing => Box::pin(self.may_write(by, call)).await,
                CheckedPlans::All => true,
            };
            if is_judged {
                return Ok(Some(ReviewTerms { revisions: checker.revisions }));
            }
        }
        Ok(None)
    }

    /// A task's steps make no plans, so starting one counts. So does a call whose effect cannot be told.
    async fn may_write(&self, by: &Principal, call: &ToolCall) -> bool {
        let skill = call.skill.as_deref().unwrap_or_default();
        skill == "task.run" || self.engine.effect_of(by.space, skill, call.arguments.clone()).await != Ok(Effect::Read)
    }
}
