//! Rules that undo one another, or a skill. A narrower rule that is stricter is an exception, and no conflict.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;
use std::time::Duration;

use lingshu_core::{Id, excerpt};
use lingshu_gate::{Enforce, Names, OnTimeout, Pattern, Patterns, Rule, RuleCaps, RuleSet, RuleTarget};
use regex::Regex;

use super::words::{pattern, sentences, words};
use super::{Conflict, ConflictKind, Subject};
use crate::AgentDocument;
use crate::rules::category;

static NEVER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?-u:\b)(never|(do|must|may|should) not|don['’]t|cannot)(?-u:\b)|不要|禁止|不得|严禁|不能|不可以?|不准|绝不|从不|不允许|切勿|不许|不应该?",
    )
});
static ALWAYS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?-u:\b)(always|must|should|may)(?-u:\b)|必须|总是|始终|永远|务必|一律|一定要?|应该|应当|每次都要?|允许|可以",
    )
});

/// A rule, made ready to be compared with many.
struct Side<'a> {
    rule: &'a Rule,
    is_for_all: bool,
    deny: Option<Calls<'a>>,
    ask: Option<&'a RuleTarget>,
    cap: Option<(&'a RuleCaps, Option<Duration>)>,
}

struct Calls<'a> {
    target: &'a RuleTarget,
    skills: Option<Patterns>,
}

fn patterns(names: &Names) -> Patterns {
    Patterns(names.list().iter().cloned().map(Pattern::from).collect())
}

impl<'a> Calls<'a> {
    fn denied_by(rule: &'a Rule) -> Option<Calls<'a>> {
        let target = rule.terms.enforce.as_ref()?.deny.as_ref()?;
        Some(Calls { target, skills: target.skill.as_ref().map(patterns) })
    }

    /// Whether each call that `other` means is one of these.
    fn include(&self, other: &RuleTarget) -> bool {
        let RuleTarget { writes, argument, host, path, connection, except, .. } = self.target;
        let within = |own: &Option<Names>, other: &Option<Names>| {
            own.as_ref().is_none_or(|own| {
                other.as_ref().is_some_and(|other| other.list().iter().all(|name| own.list().contains(name)))
            })
        };
        let has_skills = |own: &Patterns| {
            other.skill.as_ref().is_some_and(|other| other.list().iter().all(|name| own.matches(name)))
        };
        self.skills.as_ref().is_none_or(has_skills)
            && (*writes != Some(true) || other.writes == Some(true))
            && (argument.is_none() || *argument == other.argument)
            && within(host, &other.host)
            && within(path, &other.path)
            && within(connection, &other.connection)
            && (except.is_none() || *except == other.except)
    }
}

/// The rules that always deny skills as such, whatever a call names.
pub(super) struct Denials<'a>(Vec<(&'a Rule, Calls<'a>, Patterns)>);

impl<'a> Denials<'a> {
    pub fn of(subject: &Subject<'a>) -> Denials<'a> {
        let whole = |rule: &&'a Rule| {
            let calls = Calls::denied_by(rule).filter(|_| rule.terms.when.is_none())?;
            let RuleTarget { argument: None, host: None, path: None, connection: None, except, .. } = calls.target
            else {
                return None;
            };
            Some((*rule, calls, except.as_ref().map(patterns).unwrap_or_default()))
        };
        Denials(subject.for_all.iter().chain(&subject.rules).filter_map(whole).collect())
    }

    fn naming(&self, skill: &str) -> impl Iterator<Item = (&'a Rule, &'a RuleTarget)> {
        let named = self.0.iter().filter(move |(_, calls, except)| {
            calls.skills.as_ref().is_none_or(|skills| skills.matches(skill)) && !except.matches(skill)
        });
        named.map(|(rule, calls, _)| (*rule, calls.target))
    }

    pub fn stop_writes_of(&self, skill: &str) -> bool {
        self.naming(skill).next().is_some()
    }

    /// The first that leaves nothing of the skill.
    fn stopping(&self, skill: &str) -> Option<&'a Rule> {
        self.naming(skill).find(|(_, target)| target.writes != Some(true)).map(|(rule, _)| rule)
    }
}

pub(super) fn conflicts(subject: &Subject) -> Vec<Conflict> {
    let rules = subject.for_all.iter().map(|rule| (rule, true)).chain(subject.rules.iter().map(|rule| (rule, false)));
    let sides = Vec::from_iter(rules.map(|(rule, is_for_all)| Side::of(rule, is_for_all)));
    let mut found = denied_skills(subject);
    found.extend(pairs(&sides, |side| side.deny.is_some(), |side| side.ask.is_some(), unasked));
    found.extend(pairs(&sides, |side| side.cap.is_some(), |side| side.cap.is_some(), outdone));
    found.extend(opposites(&sides));
    found
}

impl<'a> Side<'a> {
    fn of(rule: &'a Rule, is_for_all: bool) -> Side<'a> {
        let (ask, cap) = match &rule.terms.enforce {
            Some(Enforce { ask, cap, .. }) => (ask.as_ref(), cap.as_ref()),
            None => (None, None),
        };
        let cap = cap.map(|cap| (cap, cap.time.as_ref().and_then(|time| time.duration().ok())));
        Side { rule, is_for_all, deny: Calls::denied_by(rule), ask, cap }
    }

    fn holds_whenever(&self, other: &Side) -> bool {
        self.rule.terms.when.is_none() || self.rule.terms.when == other.rule.terms.when
    }

    fn is_custom(&self) -> bool {
        category(&RuleSet::default(), &self.rule.terms.category).is_none()
    }
}

#[derive(Clone, Copy)]
enum Clash {
    Unasked,
    Caps,
    TimeOuts,
    Opposites,
}

/// `other` is one of the agent's own.
fn conflict(clash: Clash, one: &Side, other: &Side) -> Conflict {
    let fix = if one.is_for_all {
        "The rule for all agents holds. Change this agent's rule to agree with it."
    } else if one.is_custom() != other.is_custom() {
        "A custom category may not go against a built-in one. Change its rule."
    } else {
        "Change one of them, or give one a condition."
    };
    let rules = vec![one.rule.id, other.rule.id];
    let [one, other] = [one, other].map(|side| excerpt(&side.rule.terms.text));
    let message = match clash {
        Clash::Unasked => format!("the rule `{one}` denies the calls that `{other}` asks about, so nobody is asked"),
        Clash::Caps => format!("the rule `{one}` sets a lower limit than `{other}`, which therefore has no effect"),
        Clash::TimeOuts => format!("the rules `{one}` and `{other}` do different things at the same time-out"),
        Clash::Opposites => format!("the rules `{one}` and `{other}` say opposite things"),
    };
    Conflict { rules, ..Conflict::new(ConflictKind::ContradictoryRules, message, fix) }
}

/// Each rule that clashes with another is named, but not with every one that it clashes with.
fn pairs(
    sides: &[Side],
    may_overrule: fn(&Side) -> bool,
    may_be_overruled: fn(&Side) -> bool,
    clash: fn(&Side, &Side) -> Option<Clash>,
) -> Vec<Conflict> {
    let others = Vec::from_iter(sides.iter().filter(|side| !side.is_for_all && may_be_overruled(side)));
    let (mut named, mut found) = (HashSet::<Id>::new(), Vec::new());
    for one in sides.iter().filter(|side| may_overrule(side)) {
        for other in others.iter().filter(|other| other.rule.id != one.rule.id && one.holds_whenever(other)) {
            let Some(clash) = clash(one, other) else { continue };
            if [one, other].map(|side| named.insert(side.rule.id)).contains(&true) {
                found.push(conflict(clash, one, other));
            }
        }
    }
    found
}

fn unasked(one: &Side, other: &Side) -> Option<Clash> {
    one.deny.as_ref()?.include(other.ask?).then_some(Clash::Unasked)
}

fn outdone(one: &Side, other: &Side) -> Option<Clash> {
    fn is_lower<T: PartialOrd>(one: Option<T>, other: Option<T>) -> bool {
        one.is_some() && one < other
    }
    let ((caps, time), (other_caps, other_time)) = one.cap.zip(other.cap)?;
    let (action, other_action) = (caps.on_timeout.unwrap_or_default(), other_caps.on_timeout.unwrap_or_default());
    // A warning or a pause may come before a stop, and a stop under a condition in place of either.
    let is_final = action == other_action || action == OnTimeout::Stop;
    let is_outdone = (is_lower(time, other_time) && is_final)
        || is_lower(caps.retries, other_caps.retries)
        || is_lower(caps.tokens, other_caps.tokens)
        || is_lower(caps.memory_mb, other_caps.memory_mb)
        || is_lower(caps.concurrency, other_caps.concurrency);
    let is_alike = !one.is_for_all && one.rule.terms.when == other.rule.terms.when;
    let differs = time.is_some() && time == other_time && action != other_action && (is_final || is_alike);
    is_outdone.then_some(Clash::Caps).or(differs.then_some(Clash::TimeOuts))
}

/// Sentences that are the same but for an "always" or a "never", under one condition.
fn opposites(sides: &[Side]) -> Vec<Conflict> {
    let (mut first, mut found) = (HashMap::<_, [Option<&Side>; 2]>::new(), Vec::new());
    for side in sides {
        let mut opposed = None;
        for sentence in sentences(&side.rule.terms.text.to_lowercase()) {
            let is_never = NEVER.find_iter(sentence).count() % 2;
            let matter = words(&ALWAYS.replace_all(&NEVER.replace_all(sentence, " "), " "));
            if matter.is_empty() {
                continue;
            }
            let seen = first.entry((format!("{:?}", side.rule.terms.when), matter)).or_default();
            seen[is_never].get_or_insert(side);
            opposed = opposed.or(seen[1 - is_never].filter(|one| !side.is_for_all && one.rule.id != side.rule.id));
        }
        found.extend(opposed.map(|one| conflict(Clash::Opposites, one, side)));
    }
    found
}

/// An entry such as `file.*` counts only if none of its skills is left.
fn denied_skills(subject: &Subject) -> Vec<Conflict> {
    let denials = Denials::of(subject);
    let stopped = Vec::from_iter(subject.skills.iter().map(|(name, _)| (name, denials.stopping(name))));
    let conflict = |entry: &String| {
        let covered = stopped.iter().filter(|(name, _)| AgentDocument::covers(entry, name));
        let (remove_skills, rules): (Vec<_>, Vec<_>) =
            covered.map(|(name, rule)| rule.map(|rule| ((*name).clone(), rule))).collect::<Option<_>>()?;
        let rule = excerpt(&rules.first()?.terms.text);
        let message = format!("the agent is given `{entry}`, but the rule `{rule}` denies every call of it");
        let mut rules = Vec::from_iter(rules.iter().map(|rule| rule.id));
        rules.sort();
        rules.dedup();
        let fix = "Take the skill away, or narrow the rule.";
        Some(Conflict { remove_skills, rules, ..Conflict::new(ConflictKind::ContradictoryRules, message, fix) })
    };
    subject.agent.skills.iter().filter_map(conflict).collect()
}
