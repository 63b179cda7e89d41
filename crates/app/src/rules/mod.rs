//! Keeping agents' rules. The gate enforces them.

mod categories;
mod compression;
mod editing;
pub(crate) mod file;
mod for_all;
mod names;
mod protection;
mod views;

use std::sync::Arc;

pub use categories::*;
pub use compression::*;
pub use editing::*;
use lingshu_core::{ChangeSource, Id};
use lingshu_engine::RulesOf;
use lingshu_gate::{Rule, Rulebook};
pub use lingshu_gate::{RuleCategory, RuleTerms};
pub(crate) use protection::{Way, is_safety};
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;
pub use views::*;

use crate::agents::{AgentSetup, Edit};
use crate::{Actor, App, Error, List, Paging, Result};

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleMove {
    /// The rule that is to follow it; none, for the end of the list.
    pub before: Option<Id>,
}

impl App {
    pub(crate) async fn rules_of(&self, actor: &Actor, agent: Id) -> Result<Arc<Rulebook>> {
        let [_, own] = self.rules_over(actor, agent).await?;
        Ok(self.engine.rulebook(own).await?)
    }

    /// The sets that govern an agent, by priority.
    async fn rules_over(&self, actor: &Actor, agent: Id) -> Result<[RulesOf; 2]> {
        self.agent_row(actor, Some(&agent.to_string())).await?;
        Ok([RulesOf::ALL_AGENTS, RulesOf { space: actor.space, agent }])
    }

    pub(crate) fn stamp(&self, source: ChangeSource) -> Stamp {
        Stamp { source, at: self.engine.now() }
    }

    async fn shown_rules(
        &self,
        actor: &Actor,
        sets: &[RulesOf],
        is_wanted: impl Fn(&Rule) -> bool,
    ) -> Result<Vec<AgentRule>> {
        let (mut shown, now) = (Vec::new(), self.engine.now());
        let agent = sets.last().map_or(Id::default(), |of| of.agent);
        let holding = self.engine.holding_rules(actor.space, actor.user.id, agent).await?;
        for of in sets {
            let set = &self.engine.rulebook(*of).await?.set;
            let keeps = if *of == RulesOf::ALL_AGENTS { actor.require_admin() } else { actor.require_keeper() };
            shown.extend(set.rules.iter().filter(|rule| is_wanted(rule)).map(|rule| AgentRule {
                enforced: rule.terms.enforce.is_some(),
                state: RuleState::of(rule, now),
                active: holding.contains(&rule.id),
                for_all: *of == RulesOf::ALL_AGENTS,
                may: RuleRights::of(rule, set, keeps.is_ok()),
                rule: rule.clone(),
            }));
        }
        Ok(shown)
    }

    async fn shown_rule(&self, actor: &Actor, sets: &[RulesOf], id: Id) -> Result<AgentRule> {
        self.shown_rules(actor, sets, |rule| rule.id == id).await?.pop().ok_or_else(|| Error::not_found("rule"))
    }

    pub async fn rules(&self, actor: &Actor, agent: Id, filter: RuleFilter, paging: Paging) -> Result<List<AgentRule>> {
        let (sets, now) = (self.rules_over(actor, agent).await?, self.engine.now());
        paging.cut(self.shown_rules(actor, &sets, |rule| filter.admits(rule, now)).await?)
    }

    pub async fn rule(&self, actor: &Actor, agent: Id, id: Id) -> Result<AgentRule> {
        self.shown_rule(actor, &self.rules_over(actor, agent).await?, id).await
    }

    pub async fn add_rule(&self, actor: &Actor, agent: Id, json: Value) -> Result<AgentRule> {
        let RuleRequest { terms, password, source } = RuleRequest::read(json)?;
        let rule = self.stamp(source).new_rule(terms);
        let edit = Edit { source, password: password.as_deref(), ..Edit::by(actor, "rule.create") };
        self.revise(agent, edit, |setup| editing::add(&mut setup.rules, &rule)).await?;
        self.rule(actor, agent, rule.id).await
    }

    pub async fn replace_rule(&self, actor: &Actor, agent: Id, id: Id, json: Value) -> Result<AgentRule> {
        if self.rule(actor, agent, id).await?.for_all {
            return self.replace_rule_for_all(actor, id, json).await;
        }
        let RuleRequest { terms, password, source } = RuleRequest::read(json)?;
        let edit = Edit { source, password: password.as_deref(), ..Edit::by(actor, "rule.update") };
        self.revise(agent, edit, |setup| editing::replace(&mut setup.rules, id, terms, self.stamp(source))).await?;
        self.rule(actor, agent, id).await
    }

    pub async fn delete_rule(&self, actor: &Actor, agent: Id, id: Id) -> Result<()> {
        if self.rule(actor, agent, id).await?.for_all {
            return self.delete_rule_for_all(actor, id).await;
        }
        let change = |setup: &mut AgentSetup| editing::delete(&mut setup.rules, id);
        self.revise(agent, Edit::by(actor, "rule.delete"), change).await.map(drop)
    }

    /// Says that an experience rule still holds.
    pub async fn verify_rule(&self, actor: &Actor, agent: Id, id: Id) -> Result<AgentRule> {
        let change = |AgentSetup { rules: set, .. }: &mut AgentSetup| {
            let place = place_of(set, id)?;
            let rule = &mut set.rules[place];
            if rule.terms.category != EXPERIENCE {
                return Err(Error::conflict("not_experience", "only experience rules need verifying"));
            }
            rule.updated_at = self.engine.now();
            Ok(format!("Verified the rule `{}`", protection::quoted(rule)))
        };
        self.revise(agent, Edit::by(actor, "rule.verify"), change).await?;
        self.rule(actor, agent, id).await
    }

    pub async fn move_rule(&self, actor: &Actor, agent: Id, id: Id, to: RuleMove) -> Result<AgentRule> {
        if self.is_for_all(to.before.unwrap_or(id)).await? {
            return Err(safety_first());
        }
        let change = |setup: &mut AgentSetup| editing::reorder(&mut setup.rules, id, to.before);
        self.revise(agent, Edit::by(actor, "rule.move"), change).await?;
        self.rule(actor, agent, id).await
    }
}
