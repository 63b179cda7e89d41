//! The five categories that are built in, and an agent's own.

use std::sync::LazyLock;

use lingshu_core::{Id, Schema, excerpt, suggest};
use lingshu_gate::{RuleCategory, RuleSet};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::agents::{AgentSetup, Edit};
use crate::error::{check_name, read_checked, without_keys};
use crate::{Actor, App, Error, List, Result};

pub(crate) const SAFETY: &str = "safety";
pub(crate) const EXPERIENCE: &str = "experience";
pub(super) const MOST_CATEGORIES: usize = 50;

static SCHEMA: LazyLock<Schema> = LazyLock::new(Schema::of::<RuleCategory>);

/// Each one's names in Chinese, the usual one first.
const CHINESE: [&[&str]; 5] =
    [&["安全"], &["资源", "资源管理"], &["环境", "环境约束"], &["执行", "任务执行"], &["经验"]];

pub(super) static BUILT_IN: LazyLock<[RuleCategory; 5]> = LazyLock::new(|| {
    let open = |name: &str, priority| RuleCategory {
        name: name.to_owned(),
        description: String::new(),
        deletable: true,
        compressible: false,
        can_disable: true,
        priority,
    };
    [
        RuleCategory { deletable: false, can_disable: false, ..open(SAFETY, 100) },
        RuleCategory { deletable: false, ..open("resource", 80) },
        open("environment", 60),
        open("execution", 40),
        RuleCategory { compressible: true, ..open(EXPERIENCE, 20) },
    ]
});

pub(super) fn all_categories(set: &RuleSet) -> impl Iterator<Item = &RuleCategory> {
    BUILT_IN.iter().chain(&set.categories)
}

pub(crate) fn category<'a>(set: &'a RuleSet, name: &str) -> Option<&'a RuleCategory> {
    all_categories(set).find(|category| category.name == name)
}

pub(super) fn known_category<'a>(set: &'a RuleSet, name: &str) -> Result<&'a RuleCategory> {
    category(set, name).ok_or_else(|| {
        let remedy = suggest(name, all_categories(set).map(|category| category.name.as_str()));
        Error::bad_field("category", "unknown_category", format!("there is no category `{}`", excerpt(name)), remedy)
    })
}

/// Only a built-in category has one.
pub(super) fn chinese_name(name: &str) -> Option<&'static str> {
    BUILT_IN.iter().zip(CHINESE).find(|(category, _)| category.name == name).map(|(_, names)| names[0])
}

/// The built-in category that a heading names, such as `Safety rules:`, `**安全**` or `二、资源规则 (Resource)`.
pub(super) fn built_in_called(heading: &str) -> Option<&'static RuleCategory> {
    let heading = heading.to_lowercase().replace("规则", " ");
    let is_filler = |word: &str| {
        matches!(word, "rule" | "rules") || word.chars().all(|letter| "一二三四五六七八九十".contains(letter))
    };
    let mut named = heading.split(|letter: char| !letter.is_alphabetic()).filter(|word| !is_filler(word)).map(|word| {
        let is_called = |(category, chinese): &(&RuleCategory, &[&str])| {
            category.name == word.trim_end_matches('s') || chinese.contains(&word)
        };
        BUILT_IN.iter().zip(CHINESE).find(is_called).map(|(category, _)| category)
    });
    let first = named.next()??;
    named.all(|other| other == Some(first)).then_some(first)
}

pub(super) fn read_category(json: Value) -> Result<RuleCategory> {
    let mut category: RuleCategory = read_checked(&SCHEMA, without_keys(json, &["built_in", "count"]))?;
    category.name = category.name.trim().to_owned();
    check_name("name", &category.name)?;
    // An address cannot hold a name of dots alone.
    if built_in_called(&category.name).is_some() || category.name.chars().all(|letter| letter == '.') {
        return Err(Error::bad_field("name", "bad_name", "that name is reserved", "Choose another."));
    }
    Ok(category)
}

#[derive(Debug, Serialize, ToSchema)]
pub struct AgentRuleCategory {
    #[serde(flatten)]
    pub category: RuleCategory,
    pub built_in: bool,
    /// Of the agent's own rules.
    pub count: usize,
}

impl AgentRuleCategory {
    fn of(category: &RuleCategory, set: &RuleSet) -> AgentRuleCategory {
        let count = set.rules.iter().filter(|rule| rule.terms.category == category.name).count();
        AgentRuleCategory { category: category.clone(), built_in: BUILT_IN.contains(category), count }
    }
}

fn add(set: &mut RuleSet, new: &RuleCategory) -> Result<()> {
    if category(set, &new.name).is_some() {
        return Err(Error::conflict("name_taken", format!("there is already a category called `{}`", new.name)));
    }
    set.categories.push(new.clone());
    Ok(())
}

fn remove(set: &mut RuleSet, name: &str) -> Result<RuleCategory> {
    if chinese_name(name).is_some() {
        return Err(Error::conflict("built_in", "a built-in category cannot be changed or deleted"));
    }
    let place = set.categories.iter().position(|category| category.name == name);
    Ok(set.categories.remove(place.ok_or_else(|| Error::not_found("category"))?))
}

impl App {
    /// By priority.
    pub async fn rule_categories(&self, actor: &Actor, agent: Id) -> Result<List<AgentRuleCategory>> {
        let set = &self.rules_of(actor, agent).await?.set;
        let mut all = Vec::from_iter(all_categories(set).map(|category| AgentRuleCategory::of(category, set)));
        all.sort_by_key(|listed| std::cmp::Reverse(listed.category.priority));
        Ok(List::new(all, None))
    }

    pub async fn add_rule_category(&self, actor: &Actor, agent: Id, json: Value) -> Result<AgentRuleCategory> {
        let new = read_category(json)?;
        let change = |setup: &mut AgentSetup| {
            add(&mut setup.rules, &new)?;
            Ok(format!("Added the category `{}`", new.name))
        };
        let saved = self.revise(agent, Edit::by(actor, "rule_category.create"), change).await?;
        Ok(AgentRuleCategory::of(&new, &saved.setup.rules))
    }

    /// Its rules follow a new name.
    pub async fn replace_rule_category(
        &self,
        actor: &Actor,
        agent: Id,
        name: &str,
        json: Value,
    ) -> Result<AgentRuleCategory> {
        let new = read_category(json)?;
        let change = |AgentSetup { rules: set, .. }: &mut AgentSetup| {
            remove(set, name)?;
            add(set, &new)?;
            for rule in set.rules.iter_mut().filter(|rule| rule.terms.category == name) {
                rule.terms.category = new.name.clone();
            }
            Ok(format!("Changed the category `{}`", new.name))
        };
        let saved = self.revise(agent, Edit::by(actor, "rule_category.update"), change).await?;
        Ok(AgentRuleCategory::of(&new, &saved.setup.rules))
    }

    pub async fn delete_rule_category(&self, actor: &Actor, agent: Id, name: &str) -> Result<()> {
        let change = |AgentSetup { rules: set, .. }: &mut AgentSetup| {
            if AgentRuleCategory::of(&remove(set, name)?, set).count > 0 {
                return Err(Error::conflict("in_use", "this category still has rules. Move or delete them first"));
            }
            Ok(format!("Deleted the category `{name}`"))
        };
        self.revise(agent, Edit::by(actor, "rule_category.delete"), change).await.map(drop)
    }
}
