//! Keeps the names in rules and the things that they name from drifting apart.

use std::collections::HashMap;

use lingshu_core::{Field, Id};
use lingshu_engine::RulesOf;
use lingshu_gate::RuleSet;
use lingshu_store::{ConnectionRow, Page};

use crate::{App, Error, Result};

impl App {
    /// Only what has changed is looked at, since a skill may have gone since its rule was saved.
    pub(crate) async fn check_skills_in(&self, space: Id, old: &RuleSet, new: &RuleSet) -> Result<()> {
        let before = HashMap::<Id, _>::from_iter(old.rules.iter().map(|rule| (rule.id, &rule.terms.enforce)));
        let changed = new.rules.iter().filter(|rule| before.get(&rule.id) != Some(&&rule.terms.enforce));
        let changed = Vec::from_iter(changed.filter_map(|rule| rule.terms.enforce.as_ref()));
        if changed.is_empty() {
            return Ok(());
        }
        let added = self.store.skill_names(space).await?;
        let mut known = Vec::from_iter(added.iter().map(String::as_str));
        for entry in self.engine.registry.entries() {
            known.push(entry.spec.name);
        }
        let checked = changed.iter().try_for_each(|enforce| enforce.check_skills(&known, &Field::new("enforce")));
        checked.map_err(|problem| Error::invalid(vec![problem]))
    }

    /// Rules know a connection by its name, and an MCP server's tools too.
    pub(crate) async fn refuse_if_rules_lose(&self, old: &ConnectionRow, name: &str) -> Result<()> {
        let (space, connection) = (old.space_id, [old.name.clone(), name.to_owned()]);
        let start = format!("mcp.{}.", old.name);
        let renamed = |skill: &String| Some([skill.clone(), format!("mcp.{name}.{}", skill.strip_prefix(&start)?)]);
        let skills = Vec::from_iter(self.store.skill_names(space).await?.iter().filter_map(renamed));
        let mut sets = vec![RulesOf::ALL_AGENTS];
        sets.extend(
            self.store.agents(space, Page::ALL).await?.items.iter().map(|row| RulesOf { space, agent: row.id }),
        );
        for of in sets {
            if let Some(rule) = self.engine.rulebook(of).await?.lost_by_renaming(&connection, &skills) {
                let detail =
                    format!("the rule “{rule}” would no longer cover this connection. Add the new name to it first");
                return Err(Error::conflict("named_by_rule", detail));
            }
        }
        Ok(())
    }
}
