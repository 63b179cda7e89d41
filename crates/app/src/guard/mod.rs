//! Editing the guard, which the engine enforces.

mod checker;
mod review;

use std::collections::HashSet;
use std::sync::Arc;

pub use checker::{CheckedPlans, CheckerSettings};
use lingshu_core::Schema;
pub use lingshu_gate::Guard;
use lingshu_gate::{Patterns, Registry, Tier, TierAction};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::backend::Backend;
use crate::error::{check_name, read_checked};
use crate::harness::Tab;
use crate::{Actor, App, Error, List, Result};

const MOST_TRIED: usize = 500;
/// As the page names that ready-made tier in each language.
const DESTRUCTIVE: [&str; 2] = ["destructive", "破坏性操作"];

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PatternsToTry {
    #[schema(value_type = Vec<String>)]
    pub patterns: Patterns,
}

#[derive(Serialize, ToSchema)]
pub struct PatternMatches {
    pub pattern: String,
    pub skills: Vec<String>,
}

pub(crate) fn register(registry: &mut Registry, backend: &Backend) {
    registry.add_inner(review::Review(backend.clone()));
}

/// A space's own skills come and go, so a pattern that matches none is no error.
impl Tab for Guard {
    async fn check(&self, _: &App, _: &Actor) -> Result<()> {
        let mut names = HashSet::new();
        for (index, tier) in self.tiers.iter().enumerate() {
            let field = format!("tiers[{index}].name");
            check_name(&field, &tier.name)?;
            if !names.insert(&tier.name) {
                let message = format!("there is already a tier called `{}`", tier.name);
                return Err(Error::bad_field(&field, "name_taken", message, "Choose another."));
            }
        }
        Ok(())
    }
}

impl App {
    /// Adds the pattern to the tier `destructive`. If there is none, one is made that asks. One that allows is never added to.
    pub async fn guard_as_destructive(self: &Arc<App>, actor: &Actor, pattern: String) -> Result<()> {
        let add = |old: &Guard| {
            let mut guard = old.clone();
            let is_it = |tier: &Tier| DESTRUCTIVE.contains(&tier.name.as_str()) && tier.action != TierAction::Allow;
            let found = guard.tiers.iter().position(is_it);
            let index = found.unwrap_or_else(|| {
                let name = DESTRUCTIVE[0].to_owned();
                guard.tiers.push(Tier { name, action: TierAction::Ask, skills: Patterns::default() });
                guard.tiers.len() - 1
            });
            let (Patterns(patterns), pattern) = (&mut guard.tiers[index].skills, pattern.into());
            if !patterns.contains(&pattern) {
                patterns.push(pattern);
            }
            read_checked(&Schema::of::<Guard>(), serde_json::to_value(guard)?)
        };
        self.change_section(actor, add).await.map(drop)
    }

    /// Which of the space's skills each pattern matches today.
    pub async fn try_patterns(&self, actor: &Actor, tried: PatternsToTry) -> Result<List<PatternMatches>> {
        let Patterns(patterns) = tried.patterns;
        if patterns.len() > MOST_TRIED {
            let message = format!("at most {MOST_TRIED} patterns are tried at once");
            return Err(Error::bad_field("patterns", "out_of_range", message, "Send less at once."));
        }
        let mut names = self.store.skill_names(actor.space).await?;
        names.extend(self.engine.registry.entries().map(|entry| entry.spec.name.to_owned()));
        let find = move || {
            names.sort();
            let found = patterns.into_iter().map(|pattern| PatternMatches {
                skills: names.iter().filter(|name| pattern.matches(name)).cloned().collect(),
                pattern: pattern.into(),
            });
            List::new(found.collect(), None)
        };
        tokio::task::spawn_blocking(find).await.map_err(Error::internal)
    }
}
