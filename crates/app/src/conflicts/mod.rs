//! The conflicts that code can find in an agent. People learn to ignore false alarms, so a check that is unsure is silent.

mod overlap;
mod role;
mod rules;
mod style;
mod words;

use lingshu_core::{ChangeSource, Effect, Field, Id};
use lingshu_engine::RulesOf;
use lingshu_gate::{Definition, Rule, RuleSet, RuleTerms};
use lingshu_store::Page;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Actor, AgentDocument, App, Error, Result};

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Conflict {
    pub kind: ConflictKind,
    pub message: String,
    /// What to do about it.
    pub fix: String,
    pub by: ConflictFinder,
    /// Skills without which it would be gone. The agent may list one by a pattern, such as `file.*`.
    pub remove_skills: Vec<String>,
    /// The saved rules that it is about.
    pub rules: Vec<Id>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ConflictKind {
    ReadOnlyWrites,
    RoleMismatch,
    Style,
    ContradictoryRules,
    Overlap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ConflictFinder {
    Code,
    Assistant,
}

impl Conflict {
    fn new(kind: ConflictKind, message: String, fix: &str) -> Conflict {
        let (remove_skills, rules) = Default::default();
        Conflict { kind, message, fix: fix.to_owned(), by: ConflictFinder::Code, remove_skills, rules }
    }
}

/// What is about to be saved.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ConflictDraft {
    /// Left out for a new agent, and for a rule for all agents.
    pub agent: Option<Id>,
    /// In place of the agent's saved one.
    pub document: Option<AgentDocument>,
    /// With it and no `document`, only this rule's conflicts are given.
    pub rule: Option<RuleTerms>,
    /// The rule that `rule` replaces.
    pub rule_id: Option<Id>,
}

/// An agent with all that bears on it.
struct Subject<'a> {
    agent: &'a AgentDocument,
    /// Those that it may call, each with its strongest effect.
    skills: &'a [(String, Effect)],
    /// Those that are on, by id, so that their order in the list makes no difference. So is `for_all`.
    rules: Vec<&'a Rule>,
    for_all: Vec<&'a Rule>,
}

impl App {
    /// Of the agent with this id, as it would be with this document and these rules.
    pub async fn conflicts(&self, space: Id, id: Id, agent: &AgentDocument, rules: &RuleSet) -> Result<Vec<Conflict>> {
        let for_all = self.engine.rulebook(RulesOf::ALL_AGENTS).await?;
        self.conflicts_under(space, id, agent.clone(), [rules.rules.clone(), for_all.set.rules.clone()]).await
    }

    pub async fn draft_conflicts(&self, actor: &Actor, draft: ConflictDraft) -> Result<Vec<Conflict>> {
        let (ConflictDraft { agent, document, rule, rule_id }, space) = (draft, actor.space);
        let is_about_rule = rule.is_some() && document.is_none();
        let (mut saved, mut own) = (AgentDocument::default(), Vec::new());
        let mut for_all = self.engine.rulebook(RulesOf::ALL_AGENTS).await?.set.rules.clone();
        if let Some(agent) = agent {
            saved = serde_json::from_str(&self.agent_row(actor, Some(&agent.to_string())).await?.document)?;
            own = self.engine.rulebook(RulesOf { space, agent }).await?.set.rules.clone();
        } else if is_about_rule {
            own = std::mem::take(&mut for_all);
        }
        let (id, now) = (rule_id.unwrap_or_else(Id::generate), self.engine.now());
        if let Some(terms) = rule {
            terms.check(&Field::new("rule")).map_err(|problem| Error::invalid(vec![problem]))?;
            [&mut own, &mut for_all].into_iter().for_each(|rules| rules.retain(|rule| rule.id != id));
            own.push(Rule { id, terms, source: ChangeSource::User, created_at: now, updated_at: now });
        }
        let mut found =
            self.conflicts_under(space, agent.unwrap_or_default(), document.unwrap_or(saved), [own, for_all]).await?;
        found.retain(|conflict| !is_about_rule || conflict.rules.contains(&id));
        if rule_id.is_none() {
            found.iter_mut().for_each(|conflict| conflict.rules.retain(|rule| *rule != id));
        }
        Ok(found)
    }

    /// `rules` are its own, and those for all agents.
    async fn conflicts_under(
        &self,
        space: Id,
        id: Id,
        agent: AgentDocument,
        rules: [Vec<Rule>; 2],
    ) -> Result<Vec<Conflict>> {
        let mut others = Vec::new();
        if overlap::is_possible(&agent) {
            others = self.store.agents(space, Page::ALL).await?.items;
            others.retain(|other| other.id != id);
        }
        let has_added = self.store.skill_names(space).await?.iter().any(|name| agent.permits(name));
        let added = if has_added { self.store.skills(space).await? } else { Vec::new() };
        let built_in = self.engine.registry.entries().map(|entry| (entry.spec.name.to_owned(), entry.spec.effect));
        let mut skills = Vec::from_iter(built_in.filter(|(name, _)| agent.permits(name)));
        let find = move || {
            for row in added.into_iter().filter(|row| agent.permits(&row.name)) {
                skills.push((row.name, serde_json::from_str::<Definition>(&row.definition)?.effect));
            }
            let [rules, for_all] = rules.each_ref().map(|rules| {
                let mut on = Vec::from_iter(rules.iter().filter(|rule| rule.terms.enabled));
                on.sort_by_key(|rule| rule.id);
                on
            });
            let subject = Subject { agent: &agent, skills: &skills, rules, for_all };
            let mut found = role::conflicts(&subject);
            found.extend(style::conflicts(&subject));
            found.extend(rules::conflicts(&subject));
            found.extend(overlap::conflicts(&agent, &others)?);
            Ok(found)
        };
        tokio::task::spawn_blocking(find).await.map_err(Error::internal)?
    }
}
