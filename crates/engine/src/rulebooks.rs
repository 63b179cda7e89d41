//! Each agent's rules, and those for all agents. Every step reads them, so they are kept in memory.

use std::collections::HashMap;
use std::sync::Arc;

use lingshu_core::Id;
use lingshu_gate::{RuleSet, Rulebook};
use lingshu_store::{Changes, Error, Result, RulebookRow, SYSTEM_SPACE};
use parking_lot::RwLock;

use crate::{Engine, patiently};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RulesOf {
    pub space: Id,
    pub agent: Id,
}

impl RulesOf {
    pub const ALL_AGENTS: RulesOf = RulesOf { space: SYSTEM_SPACE, agent: Id(0) };
}

#[derive(Default)]
pub(crate) struct Rulebooks(RwLock<HashMap<RulesOf, Arc<Rulebook>>>);

async fn compile(set: RuleSet) -> Result<Arc<Rulebook>> {
    let compiled = tokio::task::spawn_blocking(|| Rulebook::new(set)).await.map_err(std::io::Error::other)?;
    compiled.map(Arc::new).map_err(|problem| Error::Failed(problem.to_string()))
}

impl Engine {
    pub async fn rulebook(&self, of: RulesOf) -> Result<Arc<Rulebook>> {
        let kept = self.rulebooks.0.read().get(&of).cloned();
        if let Some(kept) = kept {
            return Ok(kept);
        }
        let row = Box::pin(patiently(|| self.store.rulebook(of.space, of.agent))).await?;
        let read = match row {
            Some(row) => Box::pin(compile(serde_json::from_str(&row.document)?)).await?,
            None => Arc::default(),
        };
        // What was saved meanwhile is newer.
        Ok(self.rulebooks.0.write().entry(of).or_insert(read).clone())
    }

    /// Commits them together with `changes`. They hold from then on, also in runs that are under way.
    /// The caller sees to it that one set is saved at a time.
    pub async fn set_rules(&self, of: RulesOf, set: RuleSet, mut changes: Changes) -> Result<()> {
        let row = RulebookRow { space_id: of.space, agent_id: of.agent, document: serde_json::to_string(&set)? };
        if set == RuleSet::default() {
            changes.delete(&row)
        } else {
            changes.put(&row)
        };
        let book = compile(set).await?;
        self.store.commit(changes).await?;
        self.rulebooks.0.write().insert(of, book);
        Ok(())
    }
}
