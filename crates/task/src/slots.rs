//! The blanks that a template leaves in a document, each written `<slot:NAME>`.

use std::collections::HashSet;
use std::ops::Range;

use lingshu_core::{Field, Problem};
use serde_json::Value;

/// The code of the problem that an open slot is.
pub const OPEN: &str = "open_slot";
const OPENING: &str = "<slot:";

pub fn marker(name: &str) -> String {
    format!("{OPENING}{name}>")
}

pub fn is_name(name: &str) -> bool {
    (1..=100).contains(&name.len()) && name.chars().all(is_of_name)
}

fn is_of_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Each marker's place in the text, and its slot's name.
pub fn in_text(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    text.match_indices(OPENING).filter_map(|(start, _)| {
        let rest = &text[start + OPENING.len()..];
        let (name, after) = rest.split_at(rest.find(|letter| !is_of_name(letter))?);
        (is_name(name) && after.starts_with('>')).then(|| (start..start + OPENING.len() + name.len() + 1, name))
    })
}

/// The slot's name, if the text is its marker and nothing else.
pub fn whole(text: &str) -> Option<&str> {
    in_text(text).next().filter(|(place, _)| place.len() == text.len()).map(|(_, name)| name)
}

/// Each marker in the strings and keys of a value that stands at `field`.
pub fn in_document(value: &Value, field: &Field) -> Vec<(Field, String)> {
    let found = |text: &str, field: &Field| Vec::from_iter(in_text(text).map(|(_, it)| (field.clone(), it.to_owned())));
    match value {
        Value::String(text) => found(text, field),
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(index, item)| in_document(item, &field.index(index))).collect()
        }
        Value::Object(keys) => {
            let within = |(key, value): (&String, &Value)| {
                let field = field.key(key);
                [found(key, &field), in_document(value, &field)].concat()
            };
            keys.iter().flat_map(within).collect()
        }
        _ => Vec::new(),
    }
}

pub(crate) fn problem(field: &Field, names: &str) -> Problem {
    field.problem(OPEN, format!("still to be filled in: `{names}`"), "Bind your own connection or value there.")
}

/// Drops what is wrong with a field only because a slot there is open.
pub fn excuse(problems: &mut Vec<Problem>) {
    let open = problems.iter().filter(|problem| problem.code == OPEN);
    let open: HashSet<Field> = open.map(|problem| problem.field.clone()).collect();
    problems.retain(|problem| problem.code == OPEN || !open.contains(&problem.field));
}
