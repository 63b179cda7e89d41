//! Rules, and how the gate checks them.

mod book;
mod rule;

pub use book::Rulebook;
pub use rule::{
    ArgumentTest, Enforce, Names, OnTimeout, Rule, RuleCaps, RuleCategory, RuleCondition, RuleSet, RuleTarget,
    RuleTerms,
};
