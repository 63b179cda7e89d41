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
    let (own, mut found) = (pairs(&duties), Vec::new());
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
        let duties = words(&other.duties);
        let theirs = pairs(&duties);
        let shared = own.intersection(&theirs).count();
        if shared > 0 && shared * 100 >= (own.len() + theirs.len() - shared) * LEAST_SHARED {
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

fn pairs(words: &[String]) -> HashSet<&[String]> {
    words.windows(2).collect()
}
