//! One rule's denial, question or warning, made ready for checking.

use std::sync::Arc;

use lingshu_core::{Effect, Field, Problem, excerpt};
use lingshu_net::{Destination, HostPattern};
use serde_json::Value;

use super::RuleTarget;
use super::arguments::ArgumentTests;
use super::names::{list, readings};
use crate::{Pattern, Patterns};

/// From the laxest to the strictest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Warn,
    Ask,
    Deny,
}

#[derive(Debug, PartialEq)]
pub struct Ruling {
    pub action: Action,
    /// It names the rule.
    pub reason: String,
}

/// A call that is about to be made.
pub struct Intent<'a> {
    pub skill: &'a str,
    pub stands_for: Option<&'a str>,
    pub effect: Effect,
    pub arguments: &'a Value,
}

pub(super) struct Check {
    pub action: Action,
    /// Empty for the bounds of an imported step.
    pub rule: Arc<str>,
    skills: Option<Among<Patterns>>,
    only_writes: bool,
    /// Its number among the book's tests.
    argument: Option<usize>,
    pub subject: Option<Subject>,
}

/// What only the call itself shows for certain.
pub(super) enum Subject {
    Host(Among<Vec<HostPattern>>),
    Path(Among<Vec<PathPattern>>),
    Connection(Among<Patterns>),
}

pub(super) struct Among<P> {
    named: P,
    except: P,
}

pub(super) struct PathPattern {
    pattern: Pattern,
    /// It has no slash, so it is a name in any folder.
    is_name: bool,
}

impl Check {
    pub fn new(
        (action, target): (Action, &RuleTarget),
        rule: &Arc<str>,
        tests: &mut ArgumentTests,
        at: &Field,
    ) -> Result<Check, Problem> {
        let RuleTarget { skill, writes, argument, host, path, connection, except } = target;
        for (key, names) in [("skill", skill), ("path", path), ("connection", connection), ("except", except)] {
            if list(names).iter().any(String::is_empty) {
                return Err(at.key(key).problem("empty", "a name in the rule is blank", "Fill it in, or remove it."));
            }
        }
        let patterns = |names: Vec<String>| Patterns(names.into_iter().map(Pattern::from).collect());
        let paths = |names: Vec<String>| names.iter().map(|name| PathPattern::new(name)).collect();
        let subject = match (host, path, connection) {
            (None, None, None) => None,
            (_, None, None) => Some(Subject::Host(Among {
                named: hosts(list(host), at.key("host"))?,
                except: hosts(list(except), at.key("except"))?,
            })),
            (None, _, None) => Some(Subject::Path(Among { named: paths(readings(path)), except: paths(list(except)) })),
            (None, None, _) => Some(Subject::Connection(Among {
                named: patterns(readings(connection)),
                except: patterns(list(except)),
            })),
            _ => {
                let message = "a rule names a host, a path or a connection, but only one of them";
                return Err(at.problem("too_many", message, "Make a rule for each."));
            }
        };
        let (mut named, except) = (list(skill), if subject.is_none() { list(except) } else { Vec::new() });
        if named.is_empty() && !except.is_empty() {
            named.push("*".to_owned());
        }
        Ok(Check {
            action,
            rule: rule.clone(),
            skills: (!named.is_empty()).then(|| Among { named: patterns(named), except: patterns(except) }),
            only_writes: *writes == Some(true),
            argument: argument.as_ref().map(|test| tests.add(test, &at.key("argument"))).transpose()?,
            subject,
        })
    }

    /// Whatever the skill and its arguments.
    pub fn is_for_any_call(&self) -> bool {
        self.skills.is_none() && !self.only_writes && self.argument.is_none()
    }

    /// Leaving its subject aside. `skills` are in lower case, and `passed` is what the book's tests gave.
    pub fn is_for(&self, skills: &[String], effect: Effect, passed: &[bool]) -> bool {
        self.argument.is_none_or(|test| passed[test])
            && !(self.only_writes && effect == Effect::Read)
            && self.skills.as_ref().is_none_or(|among| skills.iter().any(|skill| among.holds(skill)))
    }

    /// Whether it names the connection, or one of the skills, before a change of name and not after it.
    pub fn loses(&self, connection: &[String; 2], skills: &[[String; 2]]) -> bool {
        let loses = |among: &Among<Patterns>, [old, new]: &[String; 2]| {
            among.holds(&old.to_lowercase()) && !among.holds(&new.to_lowercase())
        };
        matches!(&self.subject, Some(Subject::Connection(among)) if loses(among, connection))
            || self.skills.as_ref().is_some_and(|among| skills.iter().any(|skill| loses(among, skill)))
    }

    pub fn ruling(&self, what: &str) -> Ruling {
        let (rule, what) = (&self.rule, excerpt(what));
        let reason = match self.action {
            Action::Deny if rule.is_empty() => {
                format!("`{what}` is beyond what this imported step may reach; name it in the step to allow it")
            }
            Action::Deny => format!("the rule “{rule}” denies `{what}`"),
            Action::Ask => format!("the rule “{rule}” asks before `{what}`"),
            Action::Warn => format!("the rule “{rule}” warns of `{what}`"),
        };
        Ruling { action: self.action, reason }
    }
}

fn hosts(names: Vec<String>, at: Field) -> Result<Vec<HostPattern>, Problem> {
    let problem = |name: &str| {
        let remedy = "Write it like example.com, 10.0.0.5:8080 or 10.0.0.0/24, with no http:// in front.";
        at.problem("bad_host", format!("`{}` is not a host or a range", excerpt(name)), remedy)
    };
    names.iter().map(|name| name.parse().map_err(|()| problem(name))).collect()
}

impl Among<Patterns> {
    pub fn holds(&self, name: &str) -> bool {
        self.named.matches(name) && !self.except.matches(name)
    }
}

impl Among<Vec<HostPattern>> {
    pub fn needs_addresses(&self) -> bool {
        self.named.iter().chain(&self.except).any(HostPattern::needs_addresses)
    }

    pub fn holds(&self, to: &Destination) -> bool {
        self.named.iter().any(|host| host.may_hold(to)) && !self.except.iter().any(|host| host.surely_holds(to))
    }
}

impl Among<Vec<PathPattern>> {
    /// `folders` is a path with all that lead to it. An exception counts only from the root.
    pub fn holds(&self, folders: &[&str], names: &[&str]) -> bool {
        let is_among = |path: &PathPattern, texts: &[&str]| texts.iter().any(|text| path.pattern.matches(text));
        self.named.iter().any(|path| is_among(path, folders) || (path.is_name && is_among(path, names)))
            && !self.except.iter().any(|path| is_among(path, folders))
    }
}

impl PathPattern {
    fn new(written: &str) -> PathPattern {
        let mut parts = Vec::from_iter(written.split(['/', '\\']).filter(|part| !["", "."].contains(part)));
        // `a/*` is the folder, `**/a` is a name anywhere, and nothing is everything.
        let is_any = |part: &str| part.chars().all(|c| c == '*');
        parts.pop_if(|last| is_any(last));
        let is_name = parts.first() == Some(&"**") || !written.trim_end_matches(['/', '\\']).contains(['/', '\\']);
        let pattern = if parts.is_empty() { "*".to_owned() } else { parts.join("/") };
        PathPattern { pattern: pattern.trim_start_matches("**/").to_owned().into(), is_name }
    }
}
