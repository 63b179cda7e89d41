//! Takes the author's changes into what an importer has edited.

use lingshu_core::Field;
use serde_json::{Map, Value, json};

use crate::Documents;

impl Documents {
    /// `self` has been edited since it was `base`. Gives the fields that `new` changes differently, where `new` wins.
    pub fn merged(&self, base: &Documents, new: &Documents) -> serde_json::Result<(Documents, Vec<String>)> {
        let [base_json, own_json, new_json] = [base, self, new].map(|it| json!({"task": it.task, "agent": it.agent}));
        let mut conflicts = Vec::new();
        let both = merge([&base_json, &own_json, &new_json], &Field::default(), &mut conflicts);
        let mut rules = self.rules.clone();
        rules.retain(|rule| new.rules.contains(rule) || !base.rules.contains(rule));
        rules.extend(new.rules.iter().filter(|rule| !base.rules.contains(rule) && !self.rules.contains(rule)).cloned());
        let task = Some(both["task"].clone()).filter(|task| !task.is_null());
        Ok((Documents { task, agent: serde_json::from_value(both["agent"].clone())?, rules }, conflicts))
    }

    pub fn differs_from(&self, other: &Documents) -> bool {
        let [own_json, other_json] = [self, other].map(|it| json!([it.task, it.agent]));
        let has_same_rules =
            self.rules.len() == other.rules.len() && self.rules.iter().all(|it| other.rules.contains(it));
        own_json != other_json || !has_same_rules
    }
}

/// Null stands for what is absent.
fn merge([base, own, new]: [&Value; 3], field: &Field, conflicts: &mut Vec<String>) -> Value {
    if own == base || own == new {
        return new.clone();
    }
    if new == base {
        return own.clone();
    }
    if let [Some(base), Some(own), Some(new)] = [base, own, new].map(Value::as_object) {
        return merge_keys([base, own, new], field, conflicts).into();
    }
    if let [Some(base), Some(own), Some(new)] = [base, own, new].map(by_id) {
        let order = merge_order([&base, &own, &new], field, conflicts);
        let mut steps = merge_keys([&base, &own, &new], field, conflicts);
        return order.iter().filter_map(|id| steps.swap_remove(id)).collect();
    }
    conflicts.push(field.0.clone());
    new.clone()
}

/// Only the steps that all sides have can be in conflict. Each other one follows the step that it followed.
fn merge_order(sides: [&Map<String, Value>; 3], field: &Field, conflicts: &mut Vec<String>) -> Vec<String> {
    let is_shared = |id: &&String| sides.iter().all(|side| side.contains_key(*id));
    let orders = sides.map(|side| Value::from_iter(side.keys().filter(is_shared).cloned()));
    let mut order: Vec<String> = serde_json::from_value(merge(orders.each_ref(), field, conflicts)).unwrap_or_default();
    for side in &sides[1..] {
        let mut next = 0;
        for id in side.keys() {
            next = 1 + order.iter().position(|placed| placed == id).unwrap_or_else(|| {
                order.insert(next, id.clone());
                next
            });
        }
    }
    order
}

fn merge_keys(sides: [&Map<String, Value>; 3], field: &Field, conflicts: &mut Vec<String>) -> Map<String, Value> {
    let [_, own, new] = sides;
    let mut merged = Map::new();
    for key in own.keys().chain(new.keys().filter(|key| !own.contains_key(*key))) {
        let values = sides.map(|side| side.get(key).unwrap_or(&Value::Null));
        let value = merge(values, &field.key(key), conflicts);
        if !value.is_null() || (own.contains_key(key) && new.contains_key(key)) {
            merged.insert(key.clone(), value);
        }
    }
    merged
}

/// Of a list of steps.
fn by_id(list: &Value) -> Option<Map<String, Value>> {
    let steps = list.as_array()?;
    let keyed = steps.iter().map(|step| Some((step["id"].as_str()?.to_owned(), step.clone())));
    keyed.collect::<Option<Map<_, _>>>().filter(|keyed| keyed.len() == steps.len())
}
