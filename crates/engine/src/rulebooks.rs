//! Each agent's rules, and those for all agents. Every step reads them, so they are kept in memory.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use lingshu_core::{Id, Time};
use lingshu_gate::{Fence, RuleSet, Rulebook, Rules, Surroundings};
use lingshu_store::{Changes, Error, Result, RulebookRow, SYSTEM_SPACE};
use parking_lot::RwLock;

use crate::{Engine, patiently};

const BETWEEN_WARNINGS: Duration = Duration::from_secs(3600);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RulesOf {
    pub space: Id,
    pub agent: Id,
}

impl RulesOf {
    pub const ALL_AGENTS: RulesOf = RulesOf { space: SYSTEM_SPACE, agent: Id(0) };
}

/// A space, or one person in it.
type Audience = (Id, Option<Id>);

#[derive(Default)]
pub(crate) struct Rulebooks {
    books: RwLock<HashMap<RulesOf, Arc<Rulebook>>>,
    /// When each was last told each warning.
    told: RwLock<HashMap<(Audience, String), Time>>,
}

async fn compile(set: RuleSet) -> Result<Arc<Rulebook>> {
    let compiled = tokio::task::spawn_blocking(|| Rulebook::new(set)).await.map_err(std::io::Error::other)?;
    compiled.map(Arc::new).map_err(|problem| Error::Failed(problem.to_string()))
}

impl Engine {
    pub async fn rulebook(&self, of: RulesOf) -> Result<Arc<Rulebook>> {
        let kept = self.rulebooks.books.read().get(&of).cloned();
        if let Some(kept) = kept {
            return Ok(kept);
        }
        let row = Box::pin(patiently(|| self.store.rulebook(of.space, of.agent))).await?;
        let read = match row {
            Some(row) => Box::pin(compile(serde_json::from_str(&row.document)?)).await?,
            None => Arc::default(),
        };
        // What was saved meanwhile is newer.
        Ok(self.rulebooks.books.write().entry(of).or_insert(read).clone())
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
        self.rulebooks.books.write().insert(of, book);
        self.wake_runs_of((of != RulesOf::ALL_AGENTS).then_some(of.agent));
        Ok(())
    }

    /// For a run of `user` under these agents, the outermost first.
    pub(crate) async fn rules(&self, space: Id, user: Id, agents: &[Id]) -> Result<Rules> {
        let mut rules = Rules::default();
        let for_all = agents.last().map(|at_work| (RulesOf::ALL_AGENTS, *at_work));
        let sets = for_all.into_iter().chain(agents.iter().map(|&agent| (RulesOf { space, agent }, agent)));
        for (of, agent) in Vec::from_iter(sets) {
            let (book, is_own) = (self.rulebook(of).await?, of != RulesOf::ALL_AGENTS);
            let mut now = Surroundings::default();
            if book.has_conditions {
                let seen_from = if is_own { Some(self.prober(space, user).await?) } else { None };
                now = Box::pin(self.surroundings(&book, agent, seen_from)).await;
            }
            rules.add(is_own.then_some(agent), book, now);
        }
        Ok(rules)
    }

    /// Of the agent's rules and those for all agents: the ones that are switched on, and whose condition holds now.
    pub async fn holding_rules(&self, space: Id, user: Id, agent: Id) -> Result<HashSet<Id>> {
        Ok(self.rules(space, user, &[agent]).await?.holding().map(|rule| rule.id).collect())
    }

    /// For asking the agent's model outside any run.
    pub async fn fence_of_thought(&self, space: Id, user: Id, agent: Id) -> Result<Fence> {
        Ok(self.rules(space, user, &[agent]).await?.judge_thought().1)
    }

    /// So that a task which runs every second does not fill the inbox.
    pub(crate) fn is_news(&self, audience: Audience, warning: &str) -> bool {
        let (mut told, now) = (self.rulebooks.told.write(), self.now());
        told.retain(|_, at| now < *at + BETWEEN_WARNINGS);
        let key = (audience, warning.to_owned());
        !told.contains_key(&key) && told.insert(key, now).is_none()
    }
}
