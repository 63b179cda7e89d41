//! Changes to a set of rules, before they are checked and saved.

use std::sync::LazyLock;

use lingshu_core::{ChangeSource, Field, Id, Schema, Time};
use lingshu_gate::{Rule, RuleSet, RuleTerms};
use serde::Deserialize;
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use super::categories::{MOST_CATEGORIES, category, known_category};
use super::protection::{is_safety, quoted};
use crate::error::{read_checked, without_keys};
use crate::{Error, Result};

pub(super) const MOST_RULES: usize = 2000;

static SCHEMA: LazyLock<Schema> = LazyLock::new(Schema::of::<RuleTerms>);
/// The keys of a request or of `AgentRule` that are not the terms'.
const ADDED_KEYS: [&str; 10] =
    ["password", "source", "id", "created_at", "updated_at", "enforced", "state", "active", "for_all", "may"];

/// Whose words a change is made of.
#[derive(Clone, Copy, Debug, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Writer {
    #[default]
    User,
    Assistant,
}

impl From<Writer> for ChangeSource {
    fn from(writer: Writer) -> ChangeSource {
        match writer {
            Writer::User => ChangeSource::User,
            Writer::Assistant => ChangeSource::Assistant,
        }
    }
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct WrittenBy {
    /// `assistant` for a proposal that was accepted.
    pub source: Option<Writer>,
}

#[derive(ToSchema, serde::Serialize)]
pub struct RuleRequest {
    #[serde(flatten)]
    pub terms: RuleTerms,
    /// The admin's own, for a safety rule.
    pub password: Option<String>,
    #[schema(value_type = Option<Writer>)]
    pub source: ChangeSource,
}

impl RuleRequest {
    pub(super) fn read(json: Value) -> Result<RuleRequest> {
        let source = Option::<Writer>::deserialize(&json["source"]).map_err(|_| {
            Error::bad_field("source", "unknown_choice", "that is not a source", "Use `user` or `assistant`.")
        })?;
        let password = json["password"].as_str().map(str::to_owned);
        let terms = read_terms(without_keys(json, &ADDED_KEYS))?;
        Ok(RuleRequest { terms, password, source: source.unwrap_or_default().into() })
    }
}

/// The text loses the spaces around it and at its lines' ends, which memory.md could not keep.
pub(super) fn read_terms(json: Value) -> Result<RuleTerms> {
    let mut terms: RuleTerms = read_checked(&SCHEMA, json)?;
    let text = terms.text.replace("\r\n", "\n");
    terms.text = Vec::from_iter(text.trim().split(['\n', '\r']).map(str::trim_end)).join("\n");
    if terms.text.is_empty() {
        return Err(Error::bad_field("text", "missing", "a rule needs a text", "Say what it asks for."));
    }
    terms.check(&Field::default()).map_err(|problem| Error::invalid(vec![problem]))?;
    Ok(terms)
}

/// Who writes rules, and when.
#[derive(Clone, Copy)]
pub(crate) struct Stamp {
    pub source: ChangeSource,
    pub at: Time,
}

impl Stamp {
    pub(crate) fn new_rule(self, terms: RuleTerms) -> Rule {
        Rule { id: Id::generate(), terms, source: self.source, created_at: self.at, updated_at: self.at }
    }

    /// A rule that is only switched on or off keeps its source.
    pub(super) fn rewrite(self, rule: &mut Rule, terms: RuleTerms) {
        if terms == rule.terms {
            return;
        }
        rule.terms.enabled = terms.enabled;
        if terms != rule.terms {
            rule.source = self.source;
        }
        (rule.terms, rule.updated_at) = (terms, self.at);
    }
}

pub(super) fn place_of(set: &RuleSet, id: Id) -> Result<usize> {
    set.rules.iter().position(|rule| rule.id == id).ok_or_else(|| Error::not_found("rule"))
}

/// After the last rule whose category ranks as high.
fn insert(set: &mut RuleSet, rule: Rule) -> Result<()> {
    let priority = known_category(set, &rule.terms.category)?.priority;
    let ranks_as_high = |other: &Rule| category(set, &other.terms.category).is_some_and(|it| it.priority >= priority);
    let place = set.rules.iter().rposition(ranks_as_high).map_or(0, |last| last + 1);
    set.rules.insert(place, rule);
    Ok(())
}

/// Like those below, it answers with what it did.
pub(super) fn add(set: &mut RuleSet, rule: &Rule) -> Result<String> {
    insert(set, rule.clone())?;
    Ok(format!("Added the rule `{}`", quoted(rule)))
}

pub(super) fn replace(set: &mut RuleSet, id: Id, terms: RuleTerms, stamp: Stamp) -> Result<String> {
    let place = place_of(set, id)?;
    let rule = &mut set.rules[place];
    let is_moved = terms.category != rule.terms.category;
    let is_only_switched = terms == RuleTerms { enabled: !rule.terms.enabled, ..rule.terms.clone() };
    stamp.rewrite(rule, terms);
    let summary = match (is_only_switched, rule.terms.enabled) {
        (false, _) => format!("Changed the rule `{}`", quoted(rule)),
        (true, true) => format!("Switched on the rule `{}`", quoted(rule)),
        (true, false) => format!("Switched off the rule `{}`", quoted(rule)),
    };
    if is_moved {
        let rule = set.rules.remove(place);
        insert(set, rule)?;
    }
    Ok(summary)
}

pub(super) fn delete(set: &mut RuleSet, id: Id) -> Result<String> {
    Ok(format!("Deleted the rule `{}`", quoted(&set.rules.remove(place_of(set, id)?))))
}

/// To the end, unless `before` names a rule.
pub(super) fn reorder(set: &mut RuleSet, id: Id, before: Option<Id>) -> Result<String> {
    let from = place_of(set, id)?;
    let to = before.map_or(Ok(set.rules.len()), |before| place_of(set, before))?;
    let rule = set.rules.remove(from);
    let summary = format!("Moved the rule `{}`", quoted(&rule));
    set.rules.insert(to - usize::from(to > from), rule);
    if set.rules.is_sorted_by_key(|rule| !is_safety(rule)) { Ok(summary) } else { Err(safety_first()) }
}

pub(super) fn safety_first() -> Error {
    Error::bad_field("before", "safety_first", "safety rules come before all others", "Choose another place.")
}

/// Puts a set in the order in which it is saved, if it is within bounds.
pub(crate) fn settle(set: &mut RuleSet) -> Result<()> {
    set.rules.sort_by_key(|rule| !is_safety(rule));
    set.categories.sort_by(|one, other| one.name.cmp(&other.name));
    if set.rules.len() > MOST_RULES || set.categories.len() > MOST_CATEGORIES {
        return Err(too_many());
    }
    Ok(())
}

pub(super) fn too_many() -> Error {
    let detail = format!("an agent has at most {MOST_RULES} rules and {MOST_CATEGORIES} categories of its own");
    Error::conflict("too_many_rules", detail)
}
