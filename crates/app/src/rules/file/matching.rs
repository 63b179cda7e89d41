use std::collections::{HashMap, VecDeque};

use lingshu_gate::{Rule, RuleSet, RuleTerms};
use serde_json::json;

use super::reading::{Contents, read};
use crate::Result;
use crate::rules::Stamp;

/// What makes a rule of the file the same as one of the agent's, the surest first. Those that are left in a category
/// are taken, in their order, to have been reworded.
const LIKENESSES: [fn(&RuleTerms) -> String; 5] = [
    |terms| json!(terms).to_string(),
    |terms| json!([terms.category, terms.text]).to_string(),
    |terms| terms.text.clone(),
    |terms| json!([terms.category, terms.when, terms.enforce]).to_string(),
    |terms| terms.category.clone(),
];

/// The rules that `text` describes. Those that `old` has already keep their ids and times.
pub(crate) fn import(text: &str, old: &RuleSet, stamp: Stamp) -> Result<RuleSet> {
    let Contents { categories, rules } = read(text, old)?;
    let mut unmatched = Vec::from_iter(old.rules.iter().map(Some));
    let mut matches: Vec<Option<&Rule>> = vec![None; rules.len()];
    for likeness in LIKENESSES {
        let mut places = HashMap::<String, VecDeque<usize>>::new();
        for (place, rule) in unmatched.iter().enumerate().filter_map(|(place, rule)| Some((place, (*rule)?))) {
            places.entry(likeness(&rule.terms)).or_default().push_back(place);
        }
        for (terms, found) in rules.iter().zip(&mut matches).filter(|(_, found)| found.is_none()) {
            let place = places.get_mut(&likeness(terms)).and_then(VecDeque::pop_front);
            *found = place.and_then(|place| unmatched[place].take());
        }
    }
    let rules = rules.into_iter().zip(matches).map(|(terms, found)| match found.cloned() {
        Some(mut rule) => {
            stamp.rewrite(&mut rule, terms);
            rule
        }
        None => stamp.new_rule(terms),
    });
    Ok(RuleSet { rules: rules.collect(), categories })
}
