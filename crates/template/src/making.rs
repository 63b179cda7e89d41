//! From a task or an agent as it stands to a template: what is private goes, and leaves a slot where it is needed.

use std::collections::{BTreeMap, HashSet};

use lingshu_core::{Field, Problem};
use lingshu_task::{Skills, slots};
use serde_json::{Value, json};

use crate::checking::MOST_SLOTS;
use crate::places::{Place, Role, is_computed, owner_of, walk};
use crate::private::{Finding, replaced};
use crate::template::digest_of;
use crate::{OWN_AGENT, Private, Removal, RemovalReason, Slot, SlotKind, Template, samples};

/// What a label shows in place of something private.
const BLANK: &str = "***";
/// A shorter token may be an honest word elsewhere.
const SHORTEST_TRACED: usize = 8;

/// Each slot's name, by a digest of what it stands for. Kept between versions, it lets bindings carry over.
pub type SlotNames = BTreeMap<String, String>;

#[derive(Default)]
pub struct Choices {
    /// The fields whose sample data stays.
    pub keep: Vec<String>,
    /// By slot.
    pub about: BTreeMap<String, String>,
    /// The name of the agent that travels with the task.
    pub own_agent: Option<String>,
}

pub struct Made {
    pub template: Template,
    pub removed: Vec<Removal>,
    pub names: SlotNames,
}

struct Maker<'a> {
    private: &'a Private,
    own_agent: Option<&'a str>,
    /// Identifiers that hold something private, each with what it is called instead.
    renamed: Vec<(String, String, RemovalReason)>,
    names: SlotNames,
    slots: BTreeMap<String, Slot>,
    removed: Vec<Removal>,
    /// The markers that have taken the place of samples.
    settled: HashSet<String>,
}

impl Template {
    /// `self` holds the documents whole. It blocks.
    pub fn without_private(
        self,
        mut private: Private,
        names: SlotNames,
        choices: &Choices,
        skills: &Skills,
    ) -> Result<Made, Vec<Problem>> {
        let mut json = self.json();
        let renamed = survey(&mut json, &mut private, skills);
        let (private, own_agent) = (&private, choices.own_agent.as_deref());
        let (slots, removed, settled) = Default::default();
        let mut maker = Maker { private, own_agent, renamed, names, slots, removed, settled };
        if let Some(task) = json.get_mut("task") {
            maker.take_samples(task, &choices.keep, skills);
        }
        walk(&mut json, skills, &mut |place, value| maker.visit(place, value));
        let mut slots = Vec::from_iter(std::mem::take(&mut maker.slots).into_values());
        for slot in &mut slots {
            let about = choices.about.get(&slot.name).map_or("", String::as_str);
            slot.about = maker.label(about, Field::new("about").key(&slot.name));
        }
        let unreadable =
            |error: serde_json::Error| Field::default().problem("unreadable", error.to_string(), "Mend that value.");
        let template = Template { slots, ..serde_json::from_value(json).map_err(|error| vec![unreadable(error)])? };
        let mut seen = HashSet::new();
        maker.removed.retain(|it| seen.insert((it.field.clone(), it.why as u8, it.slot.clone())));
        Ok(Made { template: template.with_places(), removed: maker.removed, names: maker.names })
    }
}

/// A token that its surroundings give away in one place must go from all others too. Gives the identifiers to rename.
fn survey(json: &mut Value, private: &mut Private, skills: &Skills) -> Vec<(String, String, RemovalReason)> {
    let (mut tokens, mut renamed) = (std::collections::BTreeSet::new(), Vec::<(String, String, _)>::new());
    let mut identifiers = Vec::new();
    walk(json, skills, &mut |place, value| {
        let Some(text) = value.as_str() else { return };
        if place.role == Role::Identifier {
            identifiers.push(text.to_owned());
        }
        for (at, finding) in private.find(text, place) {
            if matches!(finding, Finding::Text(RemovalReason::Token)) && at.len() >= SHORTEST_TRACED {
                tokens.insert(text[at].to_owned());
            }
        }
    });
    tokens.retain(|token| !token.chars().all(|letter| letter.is_ascii_lowercase()));
    // First those that their looks alone do not give away.
    let (mut tokens, alone) = (Vec::from_iter(tokens), Place::lone(Field::default(), Role::Plain));
    tokens.sort_by_cached_key(|token| !private.find(token, &alone).is_empty());
    private.texts.extend(tokens.into_iter().take(MOST_SLOTS).map(|token| (token, RemovalReason::Token)));
    for name in identifiers {
        let found = private.find(&name, &Place::lone(Field::default(), Role::Identifier));
        if let Some((_, finding)) = found.first().filter(|_| renamed.iter().all(|(old, ..)| *old != name)) {
            renamed.push((name.clone(), format!("renamed_{}", renamed.len() + 1), finding.reason()));
        }
    }
    renamed.sort_by_key(|(old, ..)| std::cmp::Reverse(old.len()));
    renamed
}

impl Finding<'_> {
    fn reason(self) -> RemovalReason {
        match self {
            Finding::Text(why) => why,
            Finding::Connection(_) => RemovalReason::Connection,
        }
    }
}

impl Maker<'_> {
    fn take_samples(&mut self, task: &mut Value, keep: &[String], skills: &Skills) {
        for sample in samples::find(task, skills) {
            // A key on the way to it may be private itself.
            let mut field = sample.field.0.clone();
            self.renamed.iter().for_each(|(old, new, _)| field = field.replace(old, new));
            let field = Field(self.blanked(&field, &Place::lone(Field::default(), Role::Key)));
            if keep.contains(&field.0) {
                continue;
            }
            let (parent, key) = sample.pointer.rsplit_once('/').unwrap_or_default();
            if let Some(value) = task.pointer_mut(&sample.pointer).filter(|_| sample.is_needed) {
                let marker = self.value_slot(&sample.identity, RemovalReason::Sample, &field);
                self.settled.insert(marker.clone());
                *value = marker.into();
            } else if let Some(keys) = task.pointer_mut(parent).and_then(Value::as_object_mut) {
                keys.shift_remove(key);
                self.removed.push(Removal { field, why: RemovalReason::Sample, slot: None });
            }
        }
    }

    fn visit(&mut self, place: &Place, value: &mut Value) {
        let written = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        if self.settled.contains(&written) {
            return;
        }
        let is_pattern = place.keys[0] == "rules" && written.contains('*');
        let new = match place.role {
            Role::Reference(SlotKind::Agent) if self.own_agent == Some(&written) => {
                let slot = Slot { name: OWN_AGENT.to_owned(), kind: SlotKind::Agent, ..Slot::default() };
                self.slots.insert(slot.name.clone(), slot);
                slots::marker(OWN_AGENT)
            }
            Role::Reference(kind) if !is_computed(&written) && !is_pattern => self.thing_slot(kind, &written, place),
            Role::Recipient if !is_computed(&written) => {
                self.value_slot(&written, RemovalReason::Recipient, &place.field)
            }
            Role::Skill => match owner_of(&written) {
                Some((kind, at)) => {
                    let marker = self.thing_slot(kind, &written[at.clone()], place);
                    [&written[..at.start], &marker, &self.cleaned(&written[at.end..], place)].concat()
                }
                None => self.cleaned(&written, place),
            },
            _ => self.cleaned(&written, place),
        };
        if new != written {
            *value = new.into();
        }
    }

    fn label(&mut self, text: &str, field: Field) -> String {
        self.cleaned(text, &Place::lone(field, Role::Label))
    }

    fn blanked(&self, text: &str, place: &Place) -> String {
        replaced(text, self.private.find(text, place).into_iter().map(|(at, _)| (at, BLANK.to_owned())))
    }

    fn cleaned(&mut self, text: &str, place: &Place) -> String {
        let mut text = text.to_owned();
        let may_refer = matches!(place.role, Role::Identifier | Role::Expression) || is_computed(&text);
        for (old, new, why) in self.renamed.iter().filter(|_| may_refer) {
            // Elsewhere it is a value, and gets a slot.
            let spellings = [format!(".{old}"), format!("['{old}']"), format!("[\"{old}\"]")];
            let mut changed = if text == *old { new.clone() } else { text.clone() };
            spellings.iter().for_each(|it| changed = changed.replace(it, &it.replace(old, new)));
            if changed != text {
                self.removed.push(Removal { field: place.field.clone(), why: *why, slot: None });
                text = changed;
            }
        }
        let (private, mut replacements) = (self.private, Vec::new());
        for (at, finding) in private.find(&text, place) {
            let replacement = match finding {
                _ if place.role == Role::Label => {
                    self.removed.push(Removal { field: place.field.clone(), why: finding.reason(), slot: None });
                    BLANK.to_owned()
                }
                Finding::Connection(thing) => self.thing_slot(thing.kind, &thing.id, place),
                Finding::Text(why) => self.value_slot(&text[at.clone()], why, &place.field),
            };
            replacements.push((at, replacement));
        }
        replaced(&text, replacements)
    }

    /// Gives its marker, as does `value_slot`.
    fn thing_slot(&mut self, kind: SlotKind, name: &str, place: &Place) -> String {
        let thing = self.private.thing(kind, name);
        let own_kind = thing.and_then(|thing| thing.connection_kind.clone());
        let mut connection_kinds = place.connection_kinds();
        if connection_kinds.is_empty() {
            connection_kinds.extend(own_kind.clone());
        }
        let word = json!(kind);
        let stem = own_kind.as_deref().or(word.as_str()).unwrap_or_default();
        let why = if kind == SlotKind::Connection { RemovalReason::Connection } else { RemovalReason::Belonging };
        let identity = json!([kind, thing.map_or(name, |thing| &thing.id)]);
        self.slot(stem, &identity, Slot { kind, connection_kinds, ..Slot::default() }, why, &place.field)
    }

    fn value_slot(&mut self, identity: &str, why: RemovalReason, field: &Field) -> String {
        let word = if why == RemovalReason::Marked { json!("value") } else { json!(why) };
        let slot = Slot { why: Some(why), ..Slot::default() };
        self.slot(word.as_str().unwrap_or_default(), &json!(identity), slot, why, field)
    }

    fn slot(&mut self, stem: &str, identity: &Value, slot: Slot, why: RemovalReason, field: &Field) -> String {
        if self.slots.len() > MOST_SLOTS {
            // It will be refused.
            return BLANK.to_owned();
        }
        let identity = digest_of(identity);
        if !self.names.contains_key(&identity) {
            // No name is ever given up, so none comes to stand for something else.
            let taken = self.names.values().filter_map(|name| name.strip_prefix(stem)?.strip_prefix('_')?.parse().ok());
            let name = format!("{stem}_{}", taken.max().map_or(1, |last: u64| last.saturating_add(1)));
            self.names.insert(identity.clone(), name);
        }
        let name = self.names[&identity].clone();
        let fitting = slot.connection_kinds.clone();
        let known = self.slots.entry(name.clone()).or_insert(Slot { name: name.clone(), ..slot });
        if known.connection_kinds.iter().any(|kind| fitting.contains(kind)) {
            known.connection_kinds.retain(|kind| fitting.contains(kind));
        }
        self.removed.push(Removal { field: field.clone(), why, slot: Some(name.clone()) });
        slots::marker(&name)
    }
}
