//! The safety rules that an admin sets for all agents. They have no versions, so the audit keeps their words.

use lingshu_core::Id;
use lingshu_engine::RulesOf;
use lingshu_gate::RuleSet;
use serde_json::Value;

use super::categories::SAFETY;
use super::editing::{self, RuleRequest, place_of};
use super::protection::is_safety;
use super::{AgentRule, RuleFilter, file};
use crate::agents::Edit;
use crate::{Actor, App, Error, List, Paging, Result};

fn read_request(mut json: Value) -> Result<RuleRequest> {
    if let Some(keys) = json.as_object_mut() {
        keys.entry("category").or_insert(SAFETY.into());
    }
    RuleRequest::read(json)
}

impl App {
    pub async fn rules_for_all(&self, actor: &Actor, filter: RuleFilter, paging: Paging) -> Result<List<AgentRule>> {
        let now = self.engine.now();
        paging.cut(self.shown_rules(actor, &[RulesOf::ALL_AGENTS], |rule| filter.admits(rule, now)).await?)
    }

    pub async fn add_rule_for_all(&self, actor: &Actor, json: Value) -> Result<AgentRule> {
        let RuleRequest { terms, password, source } = read_request(json)?;
        let rule = self.stamp(source).new_rule(terms);
        let edit = Edit { password: password.as_deref(), ..Edit::by(actor, "rule_for_all.create") };
        self.revise_for_all(rule.id, edit, |set| editing::add(set, &rule)).await?;
        self.shown_rule(actor, &[RulesOf::ALL_AGENTS], rule.id).await
    }

    pub async fn replace_rule_for_all(&self, actor: &Actor, id: Id, json: Value) -> Result<AgentRule> {
        let RuleRequest { terms, password, source } = read_request(json)?;
        let edit = Edit { password: password.as_deref(), ..Edit::by(actor, "rule_for_all.update") };
        self.revise_for_all(id, edit, |set| editing::replace(set, id, terms, self.stamp(source))).await?;
        self.shown_rule(actor, &[RulesOf::ALL_AGENTS], id).await
    }

    /// It is refused, and audited, as for any safety rule.
    pub async fn delete_rule_for_all(&self, actor: &Actor, id: Id) -> Result<()> {
        self.revise_for_all(id, Edit::by(actor, "rule_for_all.delete"), |set| editing::delete(set, id)).await
    }

    pub(super) async fn is_for_all(&self, id: Id) -> Result<bool> {
        Ok(place_of(&self.engine.rulebook(RulesOf::ALL_AGENTS).await?.set, id).is_ok())
    }

    async fn revise_for_all(
        &self,
        id: Id,
        edit: Edit<'_>,
        change: impl FnOnce(&mut RuleSet) -> Result<String>,
    ) -> Result<()> {
        // A team's admin has no say over all agents.
        let edit = Edit { actor: &edit.actor.at_home(), ..edit };
        let _alone = self.agent_locks.of(RulesOf::ALL_AGENTS.agent).await;
        let old = &self.engine.rulebook(RulesOf::ALL_AGENTS).await?.set;
        let mut new = old.clone();
        change(&mut new)?;
        editing::settle(&mut new)?;
        self.audit_refusal(edit.actor, None, self.protect(&edit, old, &new).await).await?;
        if !new.rules.iter().all(is_safety) {
            let message = "only safety rules can be set for all agents";
            return Err(Error::bad_field("category", "not_safety", message, "Add this one to an agent."));
        }
        self.check_skills_in(RulesOf::ALL_AGENTS.space, old, &new).await?;
        if new == *old {
            return Ok(());
        }
        let words = [old, &new].map(|set| place_of(set, id).ok().map(|place| file::entry(&set.rules[place].terms)));
        let detail = Vec::from_iter(words.into_iter().flatten()).join("\n→ ");
        let changes = self.audited_for_server(edit.actor, edit.action, Some(id), &detail);
        Ok(self.engine.set_rules(RulesOf::ALL_AGENTS, new, changes).await?)
    }
}
