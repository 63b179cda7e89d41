//! A set of rules made ready for checking.

use std::collections::HashSet;
use std::sync::Arc;

use lingshu_core::{Field, Problem};

use super::arguments::ArgumentTests;
use super::check::Check;
use super::condition::Condition;
use super::{Action, Caps, Enforce, RuleSet, RuleTerms, Surroundings};

/// In characters, where a run names a rule.
const LONGEST_QUOTE: usize = 200;

#[derive(Default)]
pub struct Rulebook {
    pub set: RuleSet,
    /// Of the rules that are switched on.
    pub(super) entries: Vec<Entry>,
    pub(super) tests: ArgumentTests,
    /// What its conditions ask about.
    pub needs_load: bool,
    pub needs_addresses: HashSet<(String, u16)>,
    pub has_conditions: bool,
    /// Some cap comes and goes with a condition.
    pub has_passing_caps: bool,
}

pub(super) struct Entry {
    /// Its place in the set.
    pub index: usize,
    when: Option<Box<Condition>>,
    pub checks: Vec<Arc<Check>>,
    pub caps: Option<Box<Caps>>,
}

impl Entry {
    fn new(index: usize, terms: &RuleTerms, tests: &mut ArgumentTests, at: &Field) -> Result<Entry, Problem> {
        let when = terms.when.as_ref().map(|when| Condition::new(when, &at.key("when")).map(Box::new)).transpose()?;
        let mut entry = Entry { index, when, checks: Vec::new(), caps: None };
        let Some(Enforce { deny, ask, warn, cap }) = &terms.enforce else { return Ok(entry) };
        let (at, rule) = (at.key("enforce"), quote(&terms.text));
        for (key, action, target) in
            [("deny", Action::Deny, deny), ("ask", Action::Ask, ask), ("warn", Action::Warn, warn)]
        {
            let Some(target) = target else { continue };
            let check = Check::new((action, target), &rule, tests, &at.key(key))?;
            if check.is_for_any_call() && check.subject.is_none() && entry.when.is_none() {
                let remedy = "Name a skill, a host, a path, a connection or an argument, or add a condition.";
                return Err(at.key(key).problem("empty", "the rule would apply to everything, always", remedy));
            }
            entry.checks.push(check.into());
        }
        entry.caps = cap.as_ref().map(|cap| Caps::new(cap, &rule, &at.key("cap")).map(Box::new)).transpose()?;
        if entry.checks.is_empty() && entry.caps.is_none() {
            return Err(at.problem("empty", "the rule enforces nothing", "Fill it in, or remove it."));
        }
        Ok(entry)
    }

    pub fn holds(&self, now: &Surroundings) -> bool {
        self.when.as_ref().is_none_or(|when| when.holds(now))
    }

    pub fn is_lasting(&self) -> bool {
        self.when.is_none()
    }
}

fn quote(text: &str) -> Arc<str> {
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

impl Rulebook {
    /// It blocks, for a large set.
    pub fn new(set: RuleSet) -> Result<Rulebook, Problem> {
        let mut book = Rulebook::default();
        for (index, rule) in set.rules.iter().enumerate().filter(|(_, rule)| rule.terms.enabled) {
            let entry = Entry::new(index, &rule.terms, &mut book.tests, &Field::new("rules").index(index))?;
            if let Some(when) = &entry.when {
                book.has_conditions = true;
                book.has_passing_caps |= entry.caps.is_some();
                book.needs_load |= when.needs_load();
                book.needs_addresses.extend(when.addresses.iter().map(|(address, _)| address.clone()));
            }
            book.entries.push(entry);
        }
        book.tests.finish();
        Ok(Rulebook { set, ..book })
    }

    /// The words of a rule that would let go of a connection, or of its skills, if they had new names. Each is given
    /// as it is called and as it would be.
    pub fn lost_by_renaming(&self, connection: &[String; 2], skills: &[[String; 2]]) -> Option<&str> {
        let mut checks = self.entries.iter().flat_map(|entry| &entry.checks);
        checks.find(|check| check.loses(connection, skills)).map(|check| &*check.rule)
    }
}

impl RuleTerms {
    /// What its schema cannot tell. Whether its category exists is not looked at.
    pub fn check(&self, at: &Field) -> Result<(), Problem> {
        Entry::new(0, self, &mut ArgumentTests::default(), at).map(drop)
    }
}
