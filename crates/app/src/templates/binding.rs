//! What an importer puts in slots. Things of the space are kept by id, so that renaming one loses no binding.

use lingshu_core::{Field, Id, Problem, excerpt, suggest};
use lingshu_store::Page;
use lingshu_task::slots;
use lingshu_template::{Bindings, OWN_AGENT, RemovalReason, Slot, SlotKind, Template, Thing};
use serde_json::Value;

use crate::{App, Error, Result};

/// Those that are the importer's to fill.
pub(super) fn slots_of(template: &Template) -> impl Iterator<Item = &Slot> {
    template.slots.iter().filter(|slot| slot.name != OWN_AGENT || template.agent.is_none())
}

fn thing(kind: SlotKind, id: Id, name: &str) -> Thing {
    Thing { kind, id: id.to_string(), name: name.to_owned(), connection_kind: None }
}

/// It is the default of an input that takes a number.
fn takes_number(template: &Template, slot: &Slot) -> bool {
    let mut inputs = template.task.iter().filter_map(|task| task["inputs"].as_object()).flat_map(|it| it.values());
    let marker = slots::marker(&slot.name);
    inputs.any(|input| input["default"] == marker && matches!(input["type"].as_str(), Some("integer" | "number")))
}

fn checked_value(template: &Template, slot: &Slot, value: Value, field: &Field) -> std::result::Result<Value, Problem> {
    let is_text = slot.why.is_some_and(|why| why != RemovalReason::Sample);
    match value {
        _ if !slots::in_document(&value, field).is_empty() => {
            Err(field.problem("bad_value", "a slot cannot be filled with a slot", "Give the value itself."))
        }
        Value::Number(number) if is_text => Ok(number.to_string().into()),
        Value::String(text) if takes_number(template, slot) => {
            Ok(text.trim().parse().map_or(text.into(), Value::Number))
        }
        Value::String(text) if is_text => Ok(text.trim().into()),
        _ if is_text => Err(field.problem("wrong_type", "this slot takes text", "Give the value itself.")),
        _ => Ok(value),
    }
}

impl App {
    /// All of one kind. Tasks and agents are only ever looked up one by one.
    pub(super) async fn things(&self, space: Id, kind: SlotKind) -> Result<Vec<Thing>> {
        Ok(match kind {
            SlotKind::Connection => {
                let rows = self.store.connections(space, Page::ALL).await?.items.into_iter();
                rows.map(|row| Thing { connection_kind: Some(row.kind), ..thing(kind, row.id, &row.name) }).collect()
            }
            SlotKind::Collection => {
                self.knowledge.collections(space).iter().map(|it| thing(kind, it.id, &it.name)).collect()
            }
            SlotKind::Pack => self.pack_rows(space).await?.iter().map(|it| thing(kind, it.id, &it.name)).collect(),
            SlotKind::Api => {
                self.store.skill_sets(space).await?.iter().map(|it| thing(kind, it.id, &it.name)).collect()
            }
            SlotKind::Task | SlotKind::Agent | SlotKind::Value => Vec::new(),
        })
    }

    /// By name or id.
    async fn thing(&self, space: Id, kind: SlotKind, name: &str) -> Result<Option<Thing>> {
        Ok(match kind {
            SlotKind::Connection => {
                let row = self.store.connection(space, name).await?;
                row.map(|row| Thing { connection_kind: Some(row.kind.clone()), ..thing(kind, row.id, &row.name) })
            }
            SlotKind::Agent => self.store.agent(space, name).await?.map(|row| thing(kind, row.id, &row.name)),
            SlotKind::Task => match &self.store.tasks_known_as(space, name).await?[..] {
                [only] => Some(thing(kind, only.id, &only.name)),
                _ => None,
            },
            _ => self.things(space, kind).await?.into_iter().find(|it| it.id == name || it.name == name),
        })
    }

    /// `bound` with these changes, of which null opens a slot.
    pub(super) async fn bind(
        &self,
        space: Id,
        template: &Template,
        mut bound: Bindings,
        changes: Bindings,
    ) -> Result<Bindings> {
        let mut problems = Vec::new();
        for (name, value) in changes {
            let field = Field::new("bindings").key(&excerpt(&name));
            let Some(slot) = slots_of(template).find(|slot| slot.name == name) else {
                let remedy = suggest(&name, slots_of(template).map(|slot| slot.name.as_str()));
                problems.push(field.problem("unknown_slot", format!("there is no slot `{}`", excerpt(&name)), remedy));
                continue;
            };
            let checked = match slot.kind {
                _ if value.is_null() => {
                    bound.remove(&name);
                    continue;
                }
                SlotKind::Value => checked_value(template, slot, value, &field),
                _ => self.checked_thing(space, slot, &value, &field).await?,
            };
            match checked {
                Ok(value) => drop(bound.insert(name, value)),
                Err(problem) => problems.push(problem),
            }
        }
        if problems.is_empty() { Ok(bound) } else { Err(Error::invalid(problems)) }
    }

    async fn checked_thing(
        &self,
        space: Id,
        slot: &Slot,
        value: &Value,
        field: &Field,
    ) -> Result<std::result::Result<Value, Problem>> {
        let name = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let fits = |kind: &String| slot.connection_kinds.is_empty() || slot.connection_kinds.contains(kind);
        Ok(match self.thing(space, slot.kind, &name).await? {
            Some(Thing { connection_kind: Some(kind), .. }) if !fits(&kind) => {
                let remedy = format!("Use one of: {}.", slot.connection_kinds.join(", "));
                Err(field.problem("wrong_kind", format!("a connection of kind `{kind}` does not fit here"), remedy))
            }
            Some(thing) => Ok(thing.id.into()),
            None => {
                let message =
                    format!("this space has nothing of that kind, or several things, called `{}`", excerpt(&name));
                Err(field.problem("not_found", message, "Check the name, or give the id."))
            }
        })
    }

    /// With each thing's present name, except for tasks if they are to go `in_documents`. What is gone is left out.
    pub(super) async fn named(
        &self,
        space: Id,
        template: &Template,
        bound: &Bindings,
        in_documents: bool,
    ) -> Result<Bindings> {
        let mut named = Bindings::new();
        for (slot, value) in slots_of(template).filter_map(|slot| Some((slot, bound.get(&slot.name)?))) {
            let value = match slot.kind {
                SlotKind::Value => Some(value.clone()),
                kind => {
                    let thing = self.thing(space, kind, value.as_str().unwrap_or_default()).await?;
                    thing.map(|it| if kind == SlotKind::Task && in_documents { it.id } else { it.name }.into())
                }
            };
            named.extend(value.map(|value| (slot.name.clone(), value)));
        }
        Ok(named)
    }
}
