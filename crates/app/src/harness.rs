//! Reading and saving the sections of a space's settings for its agents. No skill leads here.

use std::sync::Arc;

use lingshu_core::{Schema, TeamRole};
use lingshu_engine::Section;
use schemars::JsonSchema;
use serde_json::Value;

use crate::error::read_checked;
use crate::{Actor, App, Result};

/// A section that people edit.
pub trait Tab: Section + JsonSchema {
    /// Whatever its schema cannot say.
    fn check(&self, _: &App, _: &Actor) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }

    /// Follows the commit, and is given the section as it was.
    fn saved(&self, _: &Self, _: &Arc<App>, _: &Actor) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }
}

impl App {
    pub async fn section<S: Tab>(&self, actor: &Actor) -> Result<Arc<S>> {
        Ok(self.engine.section(actor.space).await?)
    }

    /// What is left out takes its default.
    pub async fn save_section<S: Tab>(self: &Arc<App>, actor: &Actor, json: Value) -> Result<Arc<S>> {
        let section: S = read_checked(&Schema::of::<S>(), json)?;
        self.change_section(actor, |_| Ok(section)).await
    }

    pub(crate) async fn change_section<S: Tab>(
        self: &Arc<App>,
        actor: &Actor,
        change: impl FnOnce(&S) -> Result<S>,
    ) -> Result<Arc<S>> {
        actor.require(TeamRole::Admin)?;
        let _alone = self.section_locks.of(actor.space).await;
        let old = self.section::<S>(actor).await?;
        let new = Arc::new(change(&old)?);
        new.check(self, actor).await?;
        let changes = self.audited(actor, &format!("harness.{}", S::NAME), actor.space, &serde_json::to_string(&new)?);
        self.engine.set_section(actor.space, new.clone(), changes).await?;
        self.expire_recalls(actor.space);
        new.saved(&old, self, actor).await?;
        Ok(new)
    }
}
