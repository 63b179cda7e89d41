//! A set of rules made ready for checking.

use lingshu_core::{Field, Problem};

use super::{RuleSet, RuleTerms};

#[derive(Default)]
pub struct Rulebook {
    pub set: RuleSet,
}

impl Rulebook {
    /// It blocks, for a large set.
    pub fn new(set: RuleSet) -> Result<Rulebook, Problem> {
        Ok(Rulebook { set })
    }
}

impl RuleTerms {
    /// What its schema cannot tell. Whether its category exists is not looked at.
    pub fn check(&self, _at: &Field) -> Result<(), Problem> {
        Ok(())
    }
}
