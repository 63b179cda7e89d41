//! Works out a template's rights from its documents. Whatever is computed as it runs counts as the widest.

use std::collections::BTreeSet;

use lingshu_core::Effect;
use lingshu_gate::{Bounds, Group, Registry};
use lingshu_task::{called_skill, slots};
use serde_json::Value;

use crate::places::{is_computed, steps};
use crate::private::replaced;
use crate::{OWN_AGENT, Right, RightKind, SlotKind, Template};

/// Stands around a slot's number while an address is read. It can be part of a host's name.
const STAND_IN: &str = "x-slot-x";
/// Nobody reads more, so further hosts, paths and recipients count as any.
const MOST_SPELT_OUT: usize = 200;

struct Survey<'a> {
    template: &'a Template,
    rights: BTreeSet<RightKind>,
}

impl Template {
    /// None is covered by another.
    pub fn rights(&self, registry: &Registry) -> Vec<Right> {
        let mut survey = Survey { template: self, rights: BTreeSet::new() };
        if let Some(task) = &self.task {
            steps(task).for_each(|step| survey.step(step, registry));
            task["triggers"].as_array().into_iter().flatten().for_each(|trigger| survey.trigger(trigger));
            task["alerts"]["channels"].as_array().into_iter().flatten().for_each(|channel| survey.message(channel));
        }
        survey.agent();
        survey.rights.extend(self.outside.iter().filter_map(|outside| {
            let schema = serde_json::json!({"properties": {"url": {"x-template": "url"}}});
            let host = Bounds::of("", &schema, &serde_json::json!({"url": outside.url})).hosts?.pop()?;
            Some(RightKind::Host { host })
        }));
        let all = &survey.rights;
        let widest = all.iter().filter(|right| !all.iter().any(|other| other != *right && other.covers(right)));
        widest.cloned().map(Right::from).collect()
    }

    /// Those that consent to `older` did not cover.
    pub fn rights_beyond(&self, older: &Template, registry: &Registry) -> Vec<Right> {
        let (mut rights, granted) = (self.rights(registry), older.rights(registry));
        rights.retain(|right| !granted.iter().any(|old| old.kind.covers(&right.kind)));
        rights
    }
}

/// None if it is computed.
fn slot_in(value: &Value) -> Option<String> {
    slots::whole(value.as_str()?).map(str::to_owned)
}

impl Survey<'_> {
    fn add(&mut self, right: RightKind) {
        let any = || Bounds::ANY.to_owned();
        self.rights.insert(match right {
            _ if self.rights.len() < MOST_SPELT_OUT => right,
            RightKind::Path { slot, writes, .. } => RightKind::Path { path: any(), slot, writes },
            RightKind::Send { slot, .. } => RightKind::Send { slot, to: Some(any()) },
            RightKind::Host { .. } => RightKind::AnyHost,
            other => other,
        });
    }

    fn step(&mut self, step: &Value, registry: &Registry) {
        let (skill, with) = (called_skill(step["skill"].as_str().unwrap_or_default()), &step["with"]);
        let Some(entry) = registry.get(skill) else { return self.add(RightKind::Skill { skill: skill.to_owned() }) };
        let properties = entry.schema.json()["properties"].as_object().into_iter().flatten();
        let is_get = skill == "http.request" && ["GET", "HEAD"].contains(&with["method"].as_str().unwrap_or("GET"));
        let writes = entry.spec.effect != Effect::Read && !is_get;
        let bounds = Bounds::of(skill, entry.schema.json(), &self.with_readable_address(with));
        for (key, property) in properties {
            let (given, slot) = (!with[key].is_null(), slot_in(&with[key]));
            match property["x-widget"].as_str().unwrap_or_default() {
                "connection" if skill == "notify.send" => self.message(with),
                "connection" if property["x-kind"] == "model" && (slot.is_some() || !given) => {
                    self.add(RightKind::Model { slot });
                }
                // Its paths say what is done there.
                "connection" if slot.is_some() && property["x-kind"][0] == "folder" => {}
                "connection" if given => self.add(RightKind::Connection { slot, writes }),
                "collection" => self.add(RightKind::Uses { what: SlotKind::Collection, slot }),
                "task" => self.add(RightKind::Uses { what: SlotKind::Task, slot }),
                "agent" if slot.as_deref() == Some(OWN_AGENT) && self.template.agent.is_some() => {}
                "agent" => self.add(RightKind::Uses { what: SlotKind::Agent, slot }),
                "pack" if given => self.add(RightKind::Uses { what: SlotKind::Pack, slot }),
                _ => {}
            }
        }
        let (group, family) = (Group::of(skill), skill.split('.').next().unwrap_or_default());
        if group == Group::Code && writes {
            return self.add(RightKind::Commands);
        }
        if group == Group::Management || family == "memory" || (group == Group::Ai && writes) {
            self.add(RightKind::Skill { skill: skill.to_owned() });
        }
        for host in bounds.hosts.into_iter().flatten() {
            let host = self.with_slots_again(&host);
            self.add(if host == Bounds::ANY { RightKind::AnyHost } else { RightKind::Host { host } });
        }
        let is_removing = !matches!(with["remove"], Value::Null | Value::Bool(false));
        let changes_source = is_removing || matches!(skill, "file.move" | "file.delete" | "file.replace");
        for path in bounds.paths {
            let location = if path.key == "to" { "to_connection" } else { "connection" };
            let is_there = entry.schema.json()["properties"][location]["x-kind"][0] == "folder";
            let slot = slot_in(&with[location]).filter(|_| is_there);
            let ways = [(!path.is_output).then_some(false), (path.is_output || changes_source).then_some(true)];
            for writes in ways.into_iter().flatten() {
                self.add(RightKind::Path { path: path.pattern.clone(), slot: slot.clone(), writes });
            }
        }
    }

    /// Of `notify.send`, or of an alert's channel.
    fn message(&mut self, with: &Value) {
        let Some(slot) = slot_in(&with["connection"]) else {
            let is_in_app = with["connection"].is_null();
            return self.add(if is_in_app {
                RightKind::Notify
            } else {
                RightKind::Connection { slot: None, writes: true }
            });
        };
        let recipients = match &with["to"] {
            Value::Array(listed) if listed.is_empty() => &[Value::Null][..],
            Value::Array(listed) => listed,
            other => std::slice::from_ref(other),
        };
        for to in recipients {
            let to = to.as_str().map(|to| if is_computed(to) { Bounds::ANY } else { to }.to_owned());
            self.add(RightKind::Send { slot: slot.clone(), to });
        }
    }

    fn trigger(&mut self, trigger: &Value) {
        let (file, mqtt) = (&trigger["file"], &trigger["mqtt"]);
        let path = || Bounds::pattern(file["folder"].as_str().unwrap_or_default());
        let rights = [
            file.is_object().then(|| RightKind::Path {
                path: path(),
                slot: slot_in(&file["connection"]),
                writes: false,
            }),
            mqtt.is_object().then(|| RightKind::Connection { slot: slot_in(&mqtt["connection"]), writes: false }),
            trigger["after"]
                .is_string()
                .then(|| RightKind::Uses { what: SlotKind::Task, slot: slot_in(&trigger["after"]) }),
            (trigger["webhook"] == true).then_some(RightKind::Webhook),
        ];
        self.rights.extend(rights.into_iter().flatten());
    }

    fn agent(&mut self) {
        let template = self.template;
        let Some(agent) = &template.agent else { return };
        self.rights.extend(agent.skills.iter().map(|skill| RightKind::AgentSkill { skill: skill.clone() }));
        let models = Vec::from_iter(
            agent.model.connection.iter().chain(&agent.model.fallbacks).filter_map(|it| slots::whole(it)),
        );
        self.rights.extend(agent.model.connection.is_none().then_some(RightKind::Model { slot: None }));
        // A rule's condition tries whether a host answers.
        let tried = template.rules.iter().flat_map(|rule| &rule.when).flat_map(|it| [&it.reachable, &it.unreachable]);
        tried.flatten().for_each(|host| self.add(RightKind::Host { host: host.clone() }));
        // One that only governs a task calls nothing of its own accord.
        let takes_turns = template.task.iter().flat_map(steps).any(|step| step["skill"] == "agent.run");
        let is_its_own =
            |place: &lingshu_core::Field| place.0.starts_with("agent") || (takes_turns && place.0.starts_with("task"));
        for slot in template.slots.iter().filter(|slot| slot.places.iter().any(is_its_own)) {
            let name = Some(slot.name.clone());
            match slot.kind {
                SlotKind::Connection if models.contains(&&*slot.name) => self.add(RightKind::Model { slot: name }),
                SlotKind::Connection => self.add(RightKind::Connection { slot: name, writes: true }),
                what @ (SlotKind::Collection | SlotKind::Pack) => self.add(RightKind::Uses { what, slot: name }),
                _ => {}
            }
        }
    }

    /// With each slot in its address as a word, so that the host is read as it will be once they are bound.
    fn with_readable_address(&self, with: &Value) -> Value {
        let (mut with, all) = (with.clone(), &self.template.slots);
        if let Some(Value::String(url)) = with.get_mut("url") {
            let number = |name| all.iter().position(|slot| slot.name == name).unwrap_or_default();
            let words = slots::in_text(url).map(|(at, name)| (at, format!("{STAND_IN}{}{STAND_IN}", number(name))));
            let readable = replaced(url, words);
            let is_whole = readable.starts_with(STAND_IN);
            // A port may be a slot too.
            let readable = readable.replace(&format!(":{STAND_IN}"), &format!(".{STAND_IN}"));
            *url = if is_whole { format!("http://{readable}") } else { readable };
        }
        with
    }

    fn with_slots_again(&self, host: &str) -> String {
        let part =
            |(index, part): (usize, &str)| match part.parse().ok().and_then(|it: usize| self.template.slots.get(it)) {
                Some(slot) if index % 2 == 1 => slots::marker(&slot.name),
                _ => part.to_owned(),
            };
        host.split(STAND_IN).enumerate().map(part).collect()
    }
}
