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
    serde_saphyr::from_str_with_options(text, options).map_err(|error| error.without_snippet().to_string())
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
