//! Merging and archiving advice. What goes lives on in the versions.

use std::collections::HashSet;

use lingshu_core::{Field, Id};
use lingshu_gate::{Rule, RuleSet, RuleTerms};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::categories::category;
use super::editing::{place_of, read_terms};
use super::protection::{Way, not_compressible, quoted};
use crate::agents::{AgentSetup, Edit};
use crate::{Actor, AgentVersion, App, Error, Result, WrittenBy};

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Compression {
    /// The version that it was worked out from, which must still be the latest.
    pub version: i64,
    #[serde(default)]
    pub merges: Vec<RuleMerge>,
    #[serde(default)]
    pub archives: Vec<RuleArchive>,
}

/// The first rule takes the text, and the others go.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleMerge {
    pub rules: Vec<Id>,
    pub text: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleArchive {
    pub rule: Id,
    #[serde(default)]
    pub reason: String,
}

/// An enforced rule never is, since no text could take its place.
pub(crate) fn is_compressible(rule: &Rule, set: &RuleSet) -> bool {
    rule.terms.enforce.is_none() && category(set, &rule.terms.category).is_some_and(|own| own.compressible)
}

pub(crate) fn compressed(set: &RuleSet, compression: &Compression) -> Result<RuleSet> {
    let (mut result, mut gone) = (set.clone(), HashSet::new());
    let mut take = |id: Id| {
        let place = place_of(set, id)?;
        let rule = &set.rules[place];
        if !is_compressible(rule, set) {
            return Err(not_compressible(rule));
        }
        if !gone.insert(id) {
            let message = format!("the rule `{}` is named twice", quoted(rule));
            return Err(Error::bad_field("", "named_twice", message, "Merge or archive each rule once."));
        }
        Ok(place)
    };
    let mut kept = HashSet::new();
    for (index, RuleMerge { rules, text }) in compression.merges.iter().enumerate() {
        let places = rules.iter().map(|id| take(*id)).collect::<Result<Vec<usize>>>()?;
        let merged = |place: &usize| RuleTerms { text: text.clone(), ..set.rules[*place].terms.clone() };
        let Some((first, _)) = places
            .split_first()
            .filter(|(first, others)| !others.is_empty() && others.iter().all(|other| merged(other) == merged(first)))
        else {
            let remedy = "Merge two or more rules of one category and one condition, all on or all off.";
            let problem = Field::new("merges").index(index).problem("unlike_rules", "these rules cannot merge", remedy);
            return Err(Error::invalid(vec![problem]));
        };
        result.rules[*first].terms = read_terms(serde_json::to_value(merged(first))?)?;
        kept.insert(rules[0]);
    }
    compression.archives.iter().try_for_each(|archive| take(archive.rule).map(drop))?;
    result.rules.retain(|rule| kept.contains(&rule.id) || !gone.contains(&rule.id));
    Ok(result)
}

impl App {
    pub async fn apply_compression(
        &self,
        actor: &Actor,
        agent: Id,
        compression: Compression,
        WrittenBy { source }: WrittenBy,
    ) -> Result<AgentVersion> {
        let edit = Edit {
            way: Way::Compression,
            source: source.unwrap_or_default().into(),
            version: Some(compression.version),
            ..Edit::by(actor, "rule.compress")
        };
        let stamp = self.stamp(edit.source);
        let change = |AgentSetup { rules: set, .. }: &mut AgentSetup| {
            let before = set.rules.len();
            *set = compressed(set, &compression)?;
            for merge in &compression.merges {
                let place = place_of(set, merge.rules[0])?;
                (set.rules[place].source, set.rules[place].updated_at) = (stamp.source, stamp.at);
            }
            Ok(format!("Compressed {before} rules to {}", set.rules.len()))
        };
        self.latest_version(&self.revise(agent, edit, change).await?).await
    }
}
