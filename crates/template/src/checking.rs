//! Whether a template that anyone may have written can work, and names nothing of the importer's by itself.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use lingshu_core::{Field, MOST_PROBLEMS, Problem, Schema, excerpt};
use lingshu_gate::{Agent, RuleTerms};
use lingshu_task::{MOST_DOCUMENT_BYTES, Plan, Skills, slots};
use serde_json::{Value, json};

use crate::places::{Role, is_computed, owner_of, steps, walk};
use crate::{Bindings, OWN_AGENT, SlotKind, Template, TemplateKind};

pub(crate) const MOST_SLOTS: usize = 500;
const LONGEST_ABOUT: usize = 1000;

static ANYTHING: LazyLock<Schema> = LazyLock::new(Schema::of::<Value>);
static AGENT: LazyLock<Schema> = LazyLock::new(Schema::of::<Agent>);
static RULE: LazyLock<Schema> = LazyLock::new(Schema::of::<RuleTerms>);

impl Template {
    fn markers(&self) -> Vec<(Field, String)> {
        slots::in_document(&json!({"task": self.task, "agent": self.agent, "rules": self.rules}), &Field::default())
    }

    /// With each slot's places, and without the slots that have none.
    pub fn with_places(mut self) -> Template {
        let mut places: BTreeMap<String, Vec<Field>> = BTreeMap::new();
        self.markers().into_iter().for_each(|(field, name)| places.entry(name).or_default().push(field));
        for slot in &mut self.slots {
            slot.places = places.remove(&slot.name).unwrap_or_default();
            slot.places.dedup();
        }
        self.slots.retain(|slot| !slot.places.is_empty());
        self
    }

    /// `skills` are the built-in ones. It blocks.
    pub fn problems(&self, skills: &Skills) -> Vec<Problem> {
        let mut problems = self.shape_problems();
        if problems.is_empty() {
            problems = [self.slot_problems(skills), self.task_problems(skills), self.agent_problems()].concat();
        }
        problems.truncate(MOST_PROBLEMS);
        problems
    }

    fn shape_problems(&self) -> Vec<Problem> {
        let has = [
            self.task.as_ref().map(Value::is_object),
            self.agent.as_ref().map(|_| true),
            self.outside.as_ref().map(|_| true),
        ];
        let fits = match self.kind {
            TemplateKind::Task => matches!(has, [Some(true), _, None]),
            TemplateKind::Agent => matches!(has, [None, Some(_), None]),
            TemplateKind::Outside => matches!(has, [None, None, Some(_)]),
        };
        let is_overlong =
            self.series.len() > 64 || self.slots.iter().any(|it| it.about.chars().count() > LONGEST_ABOUT);
        let faults = [
            (!fits || (self.agent.is_none() && !self.rules.is_empty()), "kind", "it does not hold what its kind says"),
            (json!(self.task).to_string().len() > MOST_DOCUMENT_BYTES, "task", "its task is larger than 1 MiB"),
            (self.slots.len() > MOST_SLOTS, "slots", "it has more than 500 slots"),
            (
                is_overlong || i32::try_from(self.revision).is_err(),
                "",
                "its series, its revision or a slot's text is too long",
            ),
        ];
        let problem = |(_, field, message)| Field::new(field).problem("bad_template", message, "Mend that value.");
        faults.into_iter().filter(|(is_so, ..)| *is_so).map(problem).collect()
    }

    fn slot_problems(&self, skills: &Skills) -> Vec<Problem> {
        let kind_of = |name: &str| self.slots.iter().find(|slot| slot.name == name).map(|slot| slot.kind);
        let mut problems = Vec::new();
        for (field, name) in self.markers() {
            let is_misused = name == OWN_AGENT && self.agent.is_some() && kind_of(&name) != Some(SlotKind::Agent);
            if kind_of(&name).is_none() || is_misused {
                problems.push(field.problem(
                    "unknown_slot",
                    format!("there is no slot `{}`", excerpt(&name)),
                    "List it under `slots`.",
                ));
            }
        }
        walk(&mut self.json(), skills, &mut |place, value| {
            let text = value.as_str().unwrap_or_default();
            // Only a step's arguments are worked out as it runs, and a rule can only narrow.
            let is_free =
                (place.keys.get(2).is_some_and(|key| key == "with") && is_computed(text)) || place.keys[0] == "rules";
            let (kind, name) = match (place.role, owner_of(text)) {
                (Role::Reference(kind), _) if !is_free => (kind, text),
                (Role::Skill, Some((kind, at))) if !is_free => (kind, &text[at]),
                _ => return,
            };
            if slots::whole(name).and_then(kind_of) != Some(kind) {
                let message = format!("`{}` would name something of the importer's", excerpt(name));
                problems.push(place.field.problem("not_a_slot", message, "Write a slot of that kind there."));
            }
        });
        problems
    }

    fn task_problems(&self, skills: &Skills) -> Vec<Problem> {
        let Some(mut task) = self.task.clone() else { return Vec::new() };
        (task["imported"], task["name"]) = (json!(true), json!("-"));
        let own: HashSet<&str> = steps(&task).filter_map(|step| step["skill"].as_str()).collect();
        let mut skills = skills.clone();
        skills.extend(own.into_iter().filter(|name| owner_of(name).is_some()).map(|name| (name, &*ANYTHING)));
        let problems = Plan::compile(&task, &skills).2.into_iter().filter(|problem| problem.code != slots::OPEN);
        problems.map(|problem| Problem { field: Field::new("task").key(&problem.field.0), ..problem }).collect()
    }

    fn agent_problems(&self) -> Vec<Problem> {
        let Some(agent) = &self.agent else { return Vec::new() };
        let mut problems = AGENT.problems(&json!(agent), &Field::new("agent"));
        for (index, rule) in self.filled(&Bindings::new(), None).unwrap_or_default().rules.iter().enumerate() {
            let field = Field::new("rules").index(index);
            problems.extend(RULE.problems(&json!(rule), &field).into_iter().chain(rule.check(&field).err()));
        }
        problems
    }
}
