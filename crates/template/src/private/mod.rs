//! Finding what is private in a text.

mod addresses;
mod secrets;
mod tokens;

use std::ops::Range;

use lingshu_task::slots;
pub use secrets::StoredSecrets;

use crate::places::{Place, Role};
use crate::{RemovalReason, SlotKind};

/// What the author's space holds, and no template may.
#[derive(Clone, Default)]
pub struct Private {
    pub secrets: StoredSecrets,
    pub things: Vec<Thing>,
    /// Those of its connections.
    pub hosts: Vec<String>,
    /// Texts that go wherever they stand.
    pub texts: Vec<(String, RemovalReason)>,
}

/// Something of a space that a task or an agent can name.
#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    pub kind: SlotKind,
    pub id: String,
    pub name: String,
    pub connection_kind: Option<String>,
}

#[derive(Clone, Copy)]
pub(crate) enum Finding<'a> {
    Text(RemovalReason),
    Connection(&'a Thing),
}

impl Private {
    /// In order, and none overlapping another.
    pub(crate) fn find(&self, text: &str, place: &Place) -> Vec<(Range<usize>, Finding<'_>)> {
        let mut found = Vec::new();
        let mut add = |places: Vec<Range<usize>>, finding| found.extend(places.into_iter().map(|it| (it, finding)));
        add(self.secrets.find(text), Finding::Text(RemovalReason::Secret));
        for (marked, why) in &self.texts {
            add(occurrences(text, marked), Finding::Text(*why));
        }
        add(slots::in_text(text).map(|(at, _)| at).collect(), Finding::Text(RemovalReason::Marked));

        // The rest are guesses, and a template's own names are never one.
        let code = bare_code(text, place.role == Role::Expression && !place.field.0.ends_with(']'));
        let mut guess = |mut places: Vec<Range<usize>>, finding| {
            places.retain(|it| !overlaps(&code, it));
            add(places, finding);
        };
        let is_name = matches!(place.role, Role::Identifier | Role::Key | Role::Skill);
        if !is_name {
            guess(self.secrets.find_words(text), Finding::Text(RemovalReason::Secret));
        }
        guess(tokens::find(text, place), Finding::Text(RemovalReason::Token));
        guess(addresses::hosts(text, place.role), Finding::Text(RemovalReason::Address));
        let lower = text.to_ascii_lowercase();
        for host in self.hosts.iter().filter(|host| is_distinctive(host)) {
            let mut places = occurrences(&lower, host);
            places.retain(|it| stands_alone(text, it));
            guess(places, Finding::Text(RemovalReason::Address));
        }
        if place.keys != ["contributor"] {
            guess(addresses::people(text), Finding::Text(RemovalReason::Recipient));
        }
        for thing in self.things.iter().filter(|thing| thing.kind == SlotKind::Connection) {
            let mut places = occurrences(text, &thing.name);
            places.retain(|it| !is_name && names_a_connection(text, it, place));
            guess([places, occurrences(text, &thing.id)].concat(), Finding::Connection(thing));
        }
        joined(found)
    }

    pub(crate) fn thing(&self, kind: SlotKind, name: &str) -> Option<&Thing> {
        self.things.iter().find(|thing| thing.kind == kind && (thing.id == name || thing.name == name))
    }
}

/// A connection may be called `mail`, and a database's schema after its connection.
fn names_a_connection(text: &str, at: &Range<usize>, place: &Place) -> bool {
    let is_quoted = |quotes: &[char]| text[..at.start].ends_with(quotes) && text[at.end..].starts_with(quotes);
    match place.role {
        Role::Code => false,
        Role::Reference(_) => is_quoted(&['\'', '"']),
        _ if at.len() == text.len() && place.field.0.starts_with("task.inputs") => true,
        _ => is_quoted(&['`', '“', '”', '「', '」']) || (is_distinctive(&text[at.clone()]) && stands_alone(text, at)),
    }
}

fn is_distinctive(name: &str) -> bool {
    name.len() >= 5 && name.chars().count() >= 3 && !name.chars().all(|letter| letter.is_ascii_alphabetic())
}

fn occurrences(text: &str, part: &str) -> Vec<Range<usize>> {
    if part.is_empty() || !text.contains(part) {
        return Vec::new();
    }
    text.match_indices(part).map(|(start, _)| start..start + part.len()).collect()
}

fn stands_alone(text: &str, at: &Range<usize>) -> bool {
    let joins = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    !text[..at.start].ends_with(joins) && !text[at.end..].starts_with(joins)
}

/// The stretches of a text that are a template's code, less its quoted strings. In order.
fn bare_code(text: &str, is_expression: bool) -> Vec<Range<usize>> {
    let (bytes, mut stretches) = (text.as_bytes(), Vec::new());
    let (mut start, mut quote) = ((is_expression && !text.contains("{{")).then_some(0), None);
    for (at, &byte) in bytes.iter().enumerate() {
        let before = at.checked_sub(1).map(|it| bytes[it]);
        match (start, quote, byte) {
            (_, Some(open), _) if byte == open && before != Some(b'\\') => (start, quote) = (Some(at + 1), None),
            (_, Some(_), _) => {}
            (None, _, b'{' | b'%') if before == Some(b'{') => start = Some(at - 1),
            (Some(from), _, b'\'' | b'"') => {
                stretches.push(from..at);
                quote = Some(byte);
            }
            (Some(from), _, b'}') if matches!(before, Some(b'}' | b'%')) => {
                stretches.push(from..at + 1);
                start = None;
            }
            _ => {}
        }
    }
    // Braces that never close are plain text.
    stretches.extend(start.filter(|_| is_expression && quote.is_none()).map(|from| from..text.len()));
    stretches
}

fn overlaps(ordered: &[Range<usize>], other: &Range<usize>) -> bool {
    ordered.get(ordered.partition_point(|it| it.end <= other.start)).is_some_and(|it| it.start < other.end)
}

/// Those that overlap become one, which is what the earliest found of them was.
fn joined<T>(found: Vec<(Range<usize>, T)>) -> Vec<(Range<usize>, T)> {
    let mut ranked = Vec::from_iter(found.into_iter().filter(|(at, _)| !at.is_empty()).enumerate());
    ranked.sort_by_key(|(_, (at, _))| at.start);
    let mut joined: Vec<(usize, (Range<usize>, T))> = Vec::new();
    for (rank, (at, what)) in ranked {
        match joined.last_mut().filter(|(_, (last, _))| at.start < last.end) {
            Some((best, (last, kept))) => {
                last.end = last.end.max(at.end);
                if rank < *best {
                    (*best, *kept) = (rank, what);
                }
            }
            None => joined.push((rank, (at, what))),
        }
    }
    joined.into_iter().map(|(_, one)| one).collect()
}

/// The places are in order.
pub(crate) fn replaced(text: &str, replacements: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
    let (mut new, mut copied) = (String::new(), 0);
    for (at, replacement) in replacements {
        new.extend([&text[copied..at.start], &replacement]);
        copied = at.end;
    }
    new + &text[copied..]
}
