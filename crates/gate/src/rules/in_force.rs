//! The rules that govern a run at one moment: those of each agent above it, and those for all agents.

use std::sync::Arc;

use lingshu_core::{Effect, Id};

use super::book::Entry;
use super::check::Check;
use super::{Action, Caps, Fence, Intent, Rule, Rulebook, Ruling, Surroundings};

#[derive(Clone, Default)]
pub struct Rules(Vec<Held>);

#[derive(Clone)]
struct Held {
    /// None for all agents.
    agent: Option<Id>,
    book: Arc<Rulebook>,
    now: Surroundings,
}

impl Held {
    fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.book.entries.iter().filter(|entry| entry.holds(&self.now))
    }

    fn checks(&self) -> impl Iterator<Item = &Arc<Check>> {
        self.entries().flat_map(|entry| &entry.checks)
    }
}

impl Rules {
    pub fn add(&mut self, agent: Option<Id>, book: Arc<Rulebook>, now: Surroundings) {
        if !book.entries.is_empty() {
            self.0.push(Held { agent, book, now });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_passing_caps(&self) -> bool {
        self.0.iter().any(|held| held.book.has_passing_caps)
    }

    /// Those that are switched on and whose condition holds.
    pub fn holding(&self) -> impl Iterator<Item = &Rule> {
        self.0.iter().flat_map(|held| held.entries().map(|entry| &held.book.set.rules[entry.index]))
    }

    /// For a model: the safety rules, and then the others by priority. Either may be empty.
    pub fn in_words(&self) -> [String; 2] {
        [(true, "Safety rules, which nothing overrides:"), (false, "Rules, the most important first:")].map(
            |(is_safety, heading)| {
                let rules = self.holding().filter(|rule| (rule.terms.category == "safety") == is_safety);
                let lines = String::from_iter(rules.map(|rule| format!("\n- {}", rule.terms.text)));
                if lines.is_empty() { lines } else { format!("{heading}{lines}") }
            },
        )
    }

    /// Those that are set for all agents, or for one that `is_meant`.
    pub fn caps(&self, is_meant: impl Fn(Id) -> bool) -> Caps {
        let (books, mut caps) = (self.0.iter().filter(|held| held.agent.is_none_or(&is_meant)), Caps::default());
        books.flat_map(Held::entries).filter_map(|entry| entry.caps.as_ref()).for_each(|other| caps.tighten(other));
        caps
    }

    /// What the rules say of a call by its skill and arguments, and the fence for whatever it reaches for.
    pub fn judge(&self, call: &Intent) -> (Vec<Ruling>, Fence) {
        let skills = Vec::from_iter([call.skill].into_iter().chain(call.stands_for).map(str::to_lowercase));
        let (mut rulings, mut fence) = (Vec::new(), Vec::new());
        for held in &self.0 {
            let passed = held.book.tests.run(call.arguments);
            for check in held.checks().filter(|check| check.is_for(&skills, call.effect, &passed)) {
                match check.subject {
                    Some(_) => fence.push(check.clone()),
                    None if check.is_for_any_call() && check.action == Action::Warn => {}
                    None => rulings.push(check.ruling(call.skill)),
                }
            }
        }
        (rulings, Fence(fence.into()))
    }

    /// For a step that asks an agent's own model, which only a denial that holds for any call concerns.
    pub fn judge_thought(&self) -> (Vec<Ruling>, Fence) {
        let denials = self.for_any_call(Action::Deny).cloned();
        let (fence, whole): (Vec<_>, Vec<_>) = denials.partition(|check| check.subject.is_some());
        let ruling = |check: &Arc<Check>| Ruling {
            action: Action::Deny,
            reason: format!("the rule “{}” lets nothing run now", check.rule),
        };
        (whole.iter().map(ruling).collect(), Fence(fence.into()))
    }

    /// Those that are about the run as a whole.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let whole = self.for_any_call(Action::Warn).filter(|check| check.subject.is_none());
        whole.map(|check| format!("the rule “{}” gives a warning", check.rule))
    }

    /// Why any call of this skill would be denied, whenever it is made and whatever its arguments.
    pub fn bars(&self, skill: &str) -> Option<String> {
        let skills = [skill.to_lowercase()];
        self.0.iter().find_map(|held| {
            let unpassed = held.book.tests.run(&serde_json::Value::Null);
            let mut checks =
                held.book.entries.iter().filter(|entry| entry.is_lasting()).flat_map(|entry| &entry.checks);
            let is_denial = |check: &Check| check.action == Action::Deny && check.subject.is_none();
            let denial = checks.find(|check| is_denial(check) && check.is_for(&skills, Effect::Read, &unpassed));
            denial.map(|check| check.ruling(skill).reason)
        })
    }

    fn for_any_call(&self, action: Action) -> impl Iterator<Item = &Arc<Check>> {
        self.0.iter().flat_map(Held::checks).filter(move |check| check.action == action && check.is_for_any_call())
    }
}
