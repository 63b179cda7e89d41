//! Rules, and how the gate checks them. A rule that names a host, a path or a connection is checked twice: against
//! what a call's arguments foretell, and by a fence around whatever the call really reaches for.

mod arguments;
mod book;
mod bounds;
mod caps;
mod check;
mod condition;
mod fence;
mod in_force;
mod names;
mod rule;

pub use book::Rulebook;
pub use bounds::{BoundedPath, Bounds};
pub use caps::{Cap, Caps};
pub use check::{Action, Intent, Ruling};
pub use condition::Surroundings;
pub use fence::{Fence, Foreseen, hosts_of};
pub use in_force::Rules;
pub use rule::{
    ArgumentTest, Enforce, Names, OnTimeout, Rule, RuleCaps, RuleCategory, RuleCondition, RuleSet, RuleTarget,
    RuleTerms,
};
