use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// More than this many help nobody, and finding a remedy for each could take long.
pub const MOST_PROBLEMS: usize = 200;

/// One thing wrong with what a user sent, and how to mend it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Problem {
    pub field: Field,
    /// Stable, for programs and translations.
    pub code: String,
    pub message: String,
    pub remedy: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.field.0.is_empty() {
            write!(f, "{}: ", self.field)?;
        }
        write!(f, "{}. {}", self.message.trim_end_matches(['.', '。']), self.remedy)
    }
}

/// A place in a document, such as `steps[1].with.url`. Empty for the document itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
pub struct Field(pub String);

impl Field {
    pub fn new(path: &str) -> Field {
        Field(path.to_owned())
    }

    pub fn key(&self, key: &str) -> Field {
        Field(if self.0.is_empty() { key.to_owned() } else { format!("{}.{key}", self.0) })
    }

    pub fn index(&self, index: usize) -> Field {
        Field(format!("{}[{index}]", self.0))
    }

    pub fn parent(&self) -> Option<Field> {
        (!self.0.is_empty()).then(|| Field::new(&self.0[..self.0.rfind(['.', '[']).unwrap_or(0)]))
    }

    /// Whether this is `outer` itself or a part of it.
    pub fn is_within(&self, outer: &Field) -> bool {
        self.0.strip_prefix(&outer.0).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    }

    pub fn problem(&self, code: &str, message: impl Into<String>, remedy: impl Into<String>) -> Problem {
        Problem { field: self.clone(), code: code.to_owned(), message: message.into(), remedy: remedy.into() }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The start of a user's text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A remedy for a name that is not among `known`: the nearest one, or else the choices.
pub fn suggest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(name, &known) {
        Some(nearest) => format!("Did you mean `{nearest}`?"),
        None if known.is_empty() => "Remove it: there are none to choose from.".to_owned(),
        None => format!("Use one of: {}.", known[..known.len().min(30)].join(", ")),
    }
}

/// The one of `known` that `name` may be a slip for.
pub fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = excerpt(name).to_lowercase();
    // The first measure forgives swapped letters in short words, the second a different ending.
    let likeness = |choice: &str| {
        (strsim::normalized_damerau_levenshtein(&name, choice) + 0.15).max(strsim::jaro_winkler(&name, choice))
    };
    let scored = known.iter().map(|choice| (likeness(&choice.to_lowercase()), *choice));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(likeness, _)| *likeness > 0.75).map(|(_, choice)| choice)
}
