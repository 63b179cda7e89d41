use std::sync::Arc;
use std::time::Duration;

use lingshu_core::Period;
use lingshu_engine::Section;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::harness::Tab;
use crate::{Actor, App, Error, Result};

#[derive(Clone, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct AssistantSettings {
    /// A connection of kind `model`; the default model unless named.
    pub connection: Option<String>,
    /// For turning a sentence into a rule, and for checking conflicts.
    pub short_timeout: Period,
    /// For rewriting and compressing.
    pub long_timeout: Period,
}

#[derive(Clone, Copy)]
pub(super) enum Patience {
    Short,
    Long,
}

impl Default for AssistantSettings {
    fn default() -> Self {
        Self { connection: None, short_timeout: Period("10s".into()), long_timeout: Period("30s".into()) }
    }
}

impl AssistantSettings {
    pub(super) fn timeout(&self, patience: Patience) -> Result<Duration> {
        let (field, period) = match patience {
            Patience::Short => ("short_timeout", &self.short_timeout),
            Patience::Long => ("long_timeout", &self.long_timeout),
        };
        period.duration().ok().filter(|limit| (1..=3600).contains(&limit.as_secs())).ok_or_else(|| {
            Error::bad_field(field, "bad_timeout", "that cannot be a time-out", "Use 1 second to 1 hour.")
        })
    }
}

impl Section for AssistantSettings {
    const NAME: &str = "assistant";
}

impl Tab for AssistantSettings {
    async fn check(&self, app: &App, actor: &Actor) -> Result<()> {
        self.timeout(Patience::Short).and(self.timeout(Patience::Long))?;
        let Some(name) = &self.connection else { return Ok(()) };
        app.named_model(actor, name, "Choose a model for the assistant.").await.map(drop)
    }

    /// Another model, or more time, gets a fresh start.
    async fn saved(&self, _: &Self, app: &Arc<App>, actor: &Actor) -> Result<()> {
        app.breakers.reset(actor.space);
        Ok(())
    }
}
