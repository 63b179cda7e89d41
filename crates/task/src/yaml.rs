//! YAML files (and so JSON ones), and the line on which each field stands.

use std::collections::HashMap;

use lingshu_core::Field;
use serde::de::DeserializeOwned;
use serde_saphyr::granit_parser::{Event, Parser};

/// `no` and `010` stay text, as their writer meant.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let options = serde_saphyr::options! {
        strict_booleans: true,
        leading_zero_numbers_as_strings: true,
        allow_numeric_underscores: false,
    };
    serde_saphyr::from_str_with_options(text, options).map_err(|error| explain(text, &error))
}

/// The parser's own words are for programmers, so the usual slips get a remedy of ours.
fn explain(text: &str, error: &serde_saphyr::Error) -> String {
    let said = error.without_snippet().to_string();
    let Some(number) = error.location().map(|place| place.line() as usize) else { return said };
    // A missing colon is noticed only on the line after.
    let near = text.lines().enumerate().take(number).skip(number.saturating_sub(2));
    let slip = near.collect::<Vec<_>>().into_iter().rev().find_map(|(index, line)| Some((index + 1, slip(line)?)));
    match slip {
        _ if said.contains("duplicate") => format!("line {number}: this key is given twice. Keep one."),
        _ if said.contains("out of range") => {
            format!("line {number}: this number is too long to stay exact. Put it in quotes.")
        }
        Some((number, remedy)) => format!("line {number}: {remedy}"),
        None => format!("{said}. Check the indentation, and put text with special characters in quotes."),
    }
}

fn slip(line: &str) -> Option<&'static str> {
    let key = line.split(": ").next().unwrap_or_default();
    let starts_value =
        |start: &str| line.contains(&format!(": {start}")) || line.trim_start().starts_with(&format!("- {start}"));
    if ["{{", "{%", "*", "@"].into_iter().any(starts_value) {
        Some("a value that starts with {{, {%, * or @ is not read as text. Put it in quotes.")
    } else if key.contains(['：', '\u{a0}', '\u{3000}']) {
        Some("there is a full-width colon or an unusual space here. Type a plain `:` and a plain space.")
    } else {
        key.contains('\t').then_some("there is a tab here. Indent with spaces.")
    }
}

pub struct Lines(HashMap<Field, usize>);

enum Open {
    List { field: Field, length: usize },
    Map { field: Field, key: Option<Field> },
}

impl Lines {
    pub fn of(text: &str) -> Lines {
        let (mut lines, mut open) = (HashMap::new(), Vec::new());
        for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
            match event {
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                    open.pop();
                    continue;
                }
                Event::Scalar { .. }
                | Event::Alias { .. }
                | Event::SequenceStart { .. }
                | Event::MappingStart { .. } => {}
                _ => continue,
            }
            let field = match open.last_mut() {
                None => Field::default(),
                Some(Open::List { field, length }) => {
                    *length += 1;
                    field.index(*length - 1)
                }
                Some(Open::Map { field, key }) => key.take().unwrap_or_else(|| {
                    let name = if let Event::Scalar { value, .. } = &event { value.as_ref() } else { "" };
                    key.insert(field.key(name)).clone()
                }),
            };
            lines.entry(field.clone()).or_insert(span.start.line());
            match event {
                Event::SequenceStart { .. } => open.push(Open::List { field, length: 0 }),
                Event::MappingStart { .. } => open.push(Open::Map { field, key: None }),
                _ => {}
            }
        }
        Lines(lines)
    }

    /// A field that is missing is placed where its parent stands.
    pub fn line(&self, field: &Field) -> usize {
        std::iter::successors(Some(field.clone()), Field::parent)
            .find_map(|field| self.0.get(&field).copied())
            .unwrap_or(1)
    }
}
