//! Agents that people could not tell apart.

use std::collections::HashSet;

use lingshu_store::AgentRow;

use super::words::words;
use super::{Conflict, ConflictKind};
use crate::{AgentDocument, Result};

const MOST_OVERLAPS: usize = 3;
/// In hundredths, of all the pairs of words in two agents' duties.
const LEAST_SHARED: usize = 75;

pub(super) fn is_possible(agent: &AgentDocument) -> bool {
    !agent.duties.trim().is_empty() || !agent.code_name.trim().is_empty()
}

pub(super) fn conflicts(agent: &AgentDocument, others: &[AgentRow]) -> Result<Vec<Conflict>> {
    let (duties, code_name) = (words(&agent.duties), agent.code_name.trim());
    let mut found = Vec::new();
    for row in others {
        let (other, name): (AgentDocument, _) = (serde_json::from_str(&row.document)?, &row.name);
        if !code_name.is_empty() && code_name.eq_ignore_ascii_case(other.code_name.trim()) {
            let message = format!("the agent `{name}` has the same code name");
            found.push(Conflict::new(ConflictKind::Overlap, message, "Give this one another code name."));
        }
        // The same work on other data is no overlap.
        if (&agent.connections, &agent.collections) != (&other.connections, &other.collections) {
            continue;
        }
        if are_alike(&duties, &words(&other.duties)) {
            let message = format!("the agent `{name}` has nearly the same duties");
            found.push(Conflict::new(
                ConflictKind::Overlap,
                message,
                "Say in the duties how they differ, or use one agent.",
            ));
        }
    }
    found.truncate(MOST_OVERLAPS);
    Ok(found)
}

/// One may add a few words to the other. A word in place of another, such as a branch's name, tells them apart.
fn are_alike(one: &[String], other: &[String]) -> bool {
    let runs = |length| [one, other].map(|words| HashSet::<_>::from_iter(words.windows(length)));
    let [one, other] = runs(1);
    if !one.is_subset(&other) && !other.is_subset(&one) {
        return false;
    }
    let [one, other] = runs(2);
    let shared = one.intersection(&other).count();
    shared > 0 && shared * 100 >= (one.len() + other.len() - shared) * LEAST_SHARED
}
