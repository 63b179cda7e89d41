//! A version keeps only what it replaced. The agent itself is the latest, and an earlier one is reached by going back
//! from there, so removing the oldest costs nothing.

use std::collections::HashMap;
use std::ops::Range;

use lingshu_gate::{Rule, RuleCategory};
use serde::{Deserialize, Serialize};

use crate::agents::AgentSetup;
use crate::{AgentDocument, Error, Result};

/// It is stored as JSON, so a later version must still read it. What is left out did not change.
#[derive(Serialize, Deserialize)]
pub(crate) struct WayBack {
    #[serde(skip_serializing_if = "Option::is_none")]
    document: Option<AgentDocument>,
    #[serde(skip_serializing_if = "Option::is_none")]
    categories: Option<Vec<RuleCategory>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<Vec<Piece>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Piece {
    /// Places in the later list.
    Kept(Range<usize>),
    Replaced(Box<Rule>),
}

fn pieces(old: &[Rule], new: &[Rule]) -> Vec<Piece> {
    let places: HashMap<_, _> = new.iter().enumerate().map(|(place, rule)| (rule.id, place)).collect();
    let mut pieces = Vec::new();
    for rule in old {
        match (places.get(&rule.id).filter(|place| new[**place] == *rule), pieces.last_mut()) {
            (Some(place), Some(Piece::Kept(run))) if run.end == *place => run.end += 1,
            (Some(place), _) => pieces.push(Piece::Kept(*place..place + 1)),
            (None, _) => pieces.push(Piece::Replaced(Box::new(rule.clone()))),
        }
    }
    pieces
}

impl WayBack {
    /// None, if nothing has changed.
    pub fn between(old: &AgentSetup, new: &AgentSetup) -> Result<Option<WayBack>> {
        let is_same_document = serde_json::to_value(&old.document)? == serde_json::to_value(&new.document)?;
        let (old_set, new_set) = (&old.rules, &new.rules);
        let way = WayBack {
            document: (!is_same_document).then(|| old.document.clone()),
            categories: (old_set.categories != new_set.categories).then(|| old_set.categories.clone()),
            rules: (old_set.rules != new_set.rules).then(|| pieces(&old_set.rules, &new_set.rules)),
        };
        Ok((way.changes_document() || way.changes_rules()).then_some(way))
    }

    pub fn changes_document(&self) -> bool {
        self.document.is_some()
    }

    pub fn changes_rules(&self) -> bool {
        self.rules.is_some() || self.categories.is_some()
    }

    pub fn follow(self, AgentSetup { document, rules: mut set }: AgentSetup) -> Result<AgentSetup> {
        if let Some(pieces) = self.rules {
            let mut later = Vec::from_iter(set.rules.drain(..).map(Some));
            for piece in pieces {
                match piece {
                    Piece::Kept(run) => {
                        let kept =
                            later.get_mut(run).ok_or_else(|| Error::internal("a version does not fit the next"))?;
                        set.rules.extend(kept.iter_mut().filter_map(Option::take));
                    }
                    Piece::Replaced(rule) => set.rules.push(*rule),
                }
            }
        }
        set.categories = self.categories.unwrap_or(set.categories);
        Ok(AgentSetup { document: self.document.unwrap_or(document), rules: set })
    }
}
