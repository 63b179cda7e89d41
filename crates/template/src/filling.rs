//! From a template and bindings to the documents that the importer gets.

use lingshu_core::{ApprovalMode, Field};
use lingshu_gate::{Agent, RuleTerms};
use lingshu_task::slots;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::private::replaced;
use crate::{Bindings, OWN_AGENT, SlotKind, Template};

/// Safety and resource rules cannot be deleted, and experience comes of one's own runs. They are enforced all the same.
const CATEGORIES: [&str; 2] = ["execution", "environment"];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Documents {
    pub task: Option<Value>,
    pub agent: Option<Agent>,
    pub rules: Vec<RuleTerms>,
}

impl Template {
    /// As it is imported by someone who does not want its recommended agent.
    pub fn without_agent(mut self) -> Template {
        let Some(task) = self.task.as_mut().and_then(Value::as_object_mut) else { return self };
        if self.agent.take().is_some() && task.get("agent") == Some(&slots::marker(OWN_AGENT).into()) {
            task.shift_remove("agent");
        }
        self.rules.clear();
        self.with_places()
    }

    /// A slot that is not bound keeps its marker in a task, and is left out of an agent's rights. `agent` is the id
    /// that its agent has.
    pub fn filled(&self, bindings: &Bindings, agent: Option<&str>) -> serde_json::Result<Documents> {
        let mut bindings = bindings.clone();
        bindings.extend(agent.filter(|_| self.agent.is_some()).map(|id| (OWN_AGENT.to_owned(), id.into())));
        let task = self.task.clone().map(|mut task| {
            if self.agent.is_some() && self.slots.iter().all(|slot| slot.name != OWN_AGENT) {
                task["agent"] = json!(slots::marker(OWN_AGENT));
            }
            fill(&mut task, &bindings);
            confine(&mut task);
            task
        });
        let agent = self.agent.as_ref().map(|agent| self.filled_agent(agent, &bindings)).transpose()?;
        let rules = self.rules.iter().map(|rule| filled_rule(rule, &bindings)).collect::<Result<_, _>>()?;
        Ok(Documents { task, agent, rules })
    }

    fn filled_agent(&self, agent: &Agent, bindings: &Bindings) -> serde_json::Result<Agent> {
        let mut agent: Agent = with_texts_filled(agent, bindings)?;
        // A slot that only a rule names is there to be denied.
        let given = |kind| {
            let slots = self.slots.iter().filter(|slot| slot.kind == kind);
            let slots = slots.filter(|slot| slot.places.iter().any(|place| !place.0.starts_with("rules")));
            Some(slots.filter_map(|slot| Some(bindings.get(&slot.name)?.as_str()?.to_owned())).collect())
        };
        (agent.connections, agent.collections) = (given(SlotKind::Connection), given(SlotKind::Collection));
        (agent.packs, agent.approval) = (given(SlotKind::Pack), agent.approval.max(ApprovalMode::Dangerous));
        for names in [&mut agent.skills, &mut agent.pinned, &mut agent.model.fallbacks] {
            names.retain(|name| !is_open(name));
        }
        for name in [&mut agent.model.connection, &mut agent.model.name] {
            name.take_if(|name| is_open(name));
        }
        Ok(agent)
    }
}

fn is_open(text: &str) -> bool {
    slots::in_text(text).next().is_some()
}

/// A marker that is a whole text takes its value as it is. Within a text, the value is written out.
pub fn fill(value: &mut Value, bindings: &Bindings) {
    let filled = |text: &str| {
        let written = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        replaced(text, slots::in_text(text).filter_map(|(at, name)| Some((at, written(bindings.get(name)?)))))
    };
    match value {
        Value::String(text) => match slots::whole(text).and_then(|name| bindings.get(name)) {
            Some(whole) => *value = whole.clone(),
            None => *text = filled(text),
        },
        Value::Array(items) => items.iter_mut().for_each(|item| fill(item, bindings)),
        Value::Object(entries) => {
            for (key, mut entry) in std::mem::take(entries) {
                fill(&mut entry, bindings);
                entries.insert(filled(&key), entry);
            }
        }
        _ => {}
    }
}

/// For a document whose types are fixed.
fn with_texts_filled<T: Serialize + serde::de::DeserializeOwned>(it: &T, bindings: &Bindings) -> serde_json::Result<T> {
    let as_text = |value: &Value| if value.is_string() { value.clone() } else { value.to_string().into() };
    let mut json = serde_json::to_value(it)?;
    fill(&mut json, &bindings.iter().map(|(name, value)| (name.clone(), as_text(value))).collect());
    serde_json::from_value(json)
}

fn confine(task: &mut Value) {
    (task["confined"], task["imported"]) = (json!(true), json!(true));
    for section in ["steps", "on_failure"] {
        let steps = task.get_mut(section).and_then(Value::as_array_mut).into_iter().flatten();
        for step in steps.filter(|step| step["skill"] == "agent.run") {
            // It would take the place of the mode that the importer gave the agent.
            if let Some(with) = step.get_mut("with").and_then(Value::as_object_mut) {
                with.retain(|key, mode| key != "approval" || mode == "all");
            }
        }
    }
}

/// What a rule says of an open slot waits until that is bound.
fn filled_rule(rule: &RuleTerms, bindings: &Bindings) -> serde_json::Result<RuleTerms> {
    let mut rule: RuleTerms = with_texts_filled(rule, bindings)?;
    if !CATEGORIES.contains(&&*rule.category) {
        CATEGORIES[0].clone_into(&mut rule.category);
    }
    let mut is_waiting = false;
    let enforce = rule.enforce.iter_mut().flat_map(|it| [&mut it.deny, &mut it.ask, &mut it.warn]);
    for target in enforce {
        let mut is_empty = false;
        if let Some(it) = target {
            let lists = [&mut it.skill, &mut it.host, &mut it.path, &mut it.connection].map(|names| (names, true));
            for (names, is_subject) in lists.into_iter().chain([(&mut it.except, false)]) {
                let Some(listed) = names.as_ref().filter(|it| it.list().iter().any(|name| is_open(name))) else {
                    continue;
                };
                let left = Vec::from_iter(listed.list().iter().filter(|name| !is_open(name)).cloned());
                (is_waiting, is_empty) = (true, is_empty || (is_subject && left.is_empty()));
                *names = (!left.is_empty()).then_some(lingshu_gate::Names::Many(left));
            }
        }
        target.take_if(|_| is_empty);
    }
    is_waiting |= is_open(&serde_json::to_string(&rule.when)?);
    if is_waiting && rule.check(&Field::default()).is_err() {
        (rule.when, rule.enforce) = (None, None);
    }
    Ok(rule)
}
