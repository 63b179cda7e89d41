//! What a change may do to the rules that are there. Every save is checked here, whatever made it.

use std::collections::HashMap;

use lingshu_core::{Id, excerpt};
use lingshu_gate::{Rule, RuleSet};

use super::categories::{SAFETY, category};
use crate::agents::Edit;
use crate::{Actor, App, Error, Kind, Result, Via};

/// How a change came about.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Way {
    Edit,
    /// No code can tell whether new words are weaker, so a file may add safety rules, and change none.
    Import,
    Compression,
    /// It may remove any rule but a safety rule.
    Rollback,
}

pub(crate) fn is_safety(rule: &Rule) -> bool {
    rule.terms.category == SAFETY
}

/// A rule's text as messages quote it.
pub(super) fn quoted(rule: &Rule) -> String {
    excerpt(&rule.terms.text).replace('\n', " ")
}

pub(super) fn refusal(detail: String) -> Error {
    Error::new(Kind::Forbidden, "protected_rule", detail)
}

pub(super) fn not_compressible(rule: &Rule) -> Error {
    let (kind, text) = (&rule.terms.category, quoted(rule));
    refusal(format!("the {kind} rule `{text}` cannot be merged or archived"))
}

/// Refuses what nobody may do. Otherwise gives a safety rule that is new or changed, if there is one.
pub(super) fn check<'a>(old: &RuleSet, new: &'a RuleSet, way: Way) -> Result<Option<&'a Rule>> {
    let mut before: HashMap<Id, &Rule> = old.rules.iter().map(|rule| (rule.id, rule)).collect();
    let mut touched = None;
    for rule in &new.rules {
        let was = before.remove(&rule.id);
        if was.is_some_and(|was| was.terms == rule.terms) {
            continue;
        }
        if way != Way::Rollback || is_safety(rule) || was.is_some_and(is_safety) {
            check_change(was, rule, new, way)?;
        }
        touched = touched.or(is_safety(rule).then_some(rule));
    }
    let mut gone = old.rules.iter().filter(|rule| before.contains_key(&rule.id));
    gone.try_for_each(|rule| check_removal(rule, old, way)).map(|()| touched)
}

fn check_change(was: Option<&Rule>, rule: &Rule, new: &RuleSet, way: Way) -> Result<()> {
    let is_moved = was.is_some_and(|was| was.terms.category != rule.terms.category);
    // Leaving a category is being deleted from it. One that is gone has only been renamed.
    if let Some(was) = was.filter(|_| is_moved)
        && category(new, &was.terms.category).is_some_and(|left| !left.deletable)
    {
        let (kind, text) = (&was.terms.category, quoted(was));
        return Err(refusal(format!("the {kind} rule `{text}` cannot be moved to another category")));
    }
    let is_newly_off = !rule.terms.enabled && (is_moved || was.is_none_or(|was| was.terms.enabled));
    if is_newly_off && category(new, &rule.terms.category).is_some_and(|own| !own.can_disable) {
        let (kind, text) = (&rule.terms.category, quoted(rule));
        return Err(refusal(format!("the {kind} rule `{text}` cannot be switched off")));
    }
    match was.filter(|was| is_safety(was) && way != Way::Edit).map(quoted) {
        Some(text) => Err(refusal(format!("the safety rule `{text}` can be changed only in the list of rules"))),
        None => Ok(()),
    }
}

fn check_removal(rule: &Rule, old: &RuleSet, way: Way) -> Result<()> {
    let own = category(old, &rule.terms.category);
    match way {
        Way::Compression if own.is_some_and(|own| own.compressible) => Ok(()),
        Way::Compression => Err(not_compressible(rule)),
        Way::Rollback if !is_safety(rule) => Ok(()),
        _ if own.is_some_and(|own| own.deletable) => Ok(()),
        _ => {
            let (kind, text) = (&rule.terms.category, quoted(rule));
            Err(refusal(format!("the {kind} rule `{text}` cannot be deleted")))
        }
    }
}

impl App {
    /// Lets only an admin who has given the password again touch this safety rule.
    pub(crate) async fn unlock(&self, actor: &Actor, password: Option<&str>, rule: &Rule) -> Result<()> {
        let text = quoted(rule);
        let refused = |code, detail| Error::new(Kind::Forbidden, code, detail);
        if actor.require_keeper().is_err() {
            return Err(refused("forbidden", format!("only an admin can do this to the safety rule `{text}`")));
        }
        match password.filter(|password| !password.is_empty()) {
            _ if self.is_confirmed(actor) => Ok(()),
            _ if Via::of(&actor.user) == Via::Oidc => Err(refused(
                "password_needed",
                format!("confirm who you are at your provider for the safety rule `{text}`"),
            )),
            None => Err(refused("password_needed", format!("enter your password again for the safety rule `{text}`"))),
            Some(password) if self.is_own_password(actor, password).await? => Ok(()),
            Some(_) => Err(refused("bad_login", format!("the password given for the safety rule `{text}` is wrong"))),
        }
    }

    /// Whether the change touches a safety rule, if the actor may make it.
    pub(crate) async fn protect(&self, edit: &Edit<'_>, old: &RuleSet, new: &RuleSet) -> Result<bool> {
        match check(old, new, edit.way)? {
            Some(rule) => self.unlock(edit.actor, edit.password, rule).await.map(|()| true),
            None => Ok(false),
        }
    }

    /// Audits a refusal, in the space of `agent`, or as the server's if it is about the rules for all agents.
    pub(crate) async fn audit_refusal<T>(&self, actor: &Actor, agent: Option<Id>, outcome: Result<T>) -> Result<T> {
        if let Err(Error { kind: Kind::Forbidden | Kind::TooMany(_), detail, .. }) = &outcome {
            let changes = match agent {
                Some(agent) => self.audited(actor, "rule.refused", agent, detail),
                None => self.audited_for_server(actor, "rule.refused", None, detail),
            };
            self.store.commit(changes).await?;
        }
        outcome
    }
}
