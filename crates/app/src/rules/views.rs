use std::time::Duration;

use lingshu_core::Time;
use lingshu_gate::{Rule, RuleSet};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::categories::{EXPERIENCE, category};
use super::compression::is_compressible;
use super::protection::is_safety;

const EXPERIENCE_HOLDS: Duration = Duration::from_secs(30 * 24 * 3600);

#[derive(Debug, Serialize, ToSchema)]
pub struct AgentRule {
    #[serde(flatten)]
    pub rule: Rule,
    /// Otherwise it is advice only.
    pub enforced: bool,
    pub state: RuleState,
    /// It is switched on, and its condition holds now.
    pub active: bool,
    /// An admin has set it for all agents.
    pub for_all: bool,
    pub may: RuleRights,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RuleState {
    On,
    Off,
    /// An experience rule that nobody has changed or verified for 30 days. It still applies.
    ToVerify,
}

impl RuleState {
    pub(crate) fn of(rule: &Rule, now: Time) -> RuleState {
        match rule.terms.enabled {
            false => RuleState::Off,
            true if rule.terms.category == EXPERIENCE && now >= rule.updated_at + EXPERIENCE_HOLDS => {
                RuleState::ToVerify
            }
            true => RuleState::On,
        }
    }
}

/// What the caller may do to a rule.
#[derive(Debug, Serialize, ToSchema)]
pub struct RuleRights {
    pub delete: bool,
    pub disable: bool,
    pub compress: bool,
    pub edit: bool,
}

impl RuleRights {
    pub(super) fn of(rule: &Rule, set: &RuleSet, is_keeper: bool) -> RuleRights {
        let own = category(set, &rule.terms.category);
        RuleRights {
            delete: own.is_some_and(|own| own.deletable),
            disable: own.is_some_and(|own| own.can_disable),
            compress: is_compressible(rule, set),
            edit: !is_safety(rule) || is_keeper,
        }
    }
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct RuleFilter {
    pub category: Option<String>,
    /// Words that are all in its text, its condition or what it enforces.
    pub search: Option<String>,
    pub state: Option<RuleState>,
}

impl RuleFilter {
    pub(super) fn admits(&self, rule: &Rule, now: Time) -> bool {
        let has_words = |search: &str| {
            let text = super::file::entry(&rule.terms).to_lowercase();
            search.to_lowercase().split_whitespace().all(|word| text.contains(word))
        };
        self.category.as_ref().is_none_or(|name| name.is_empty() || *name == rule.terms.category)
            && self.state.is_none_or(|state| state == RuleState::of(rule, now))
            && self.search.as_deref().is_none_or(has_words)
    }
}
