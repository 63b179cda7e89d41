//! The server's format strings, each with its translation. A format is used backwards, to find a sentence's values.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

use indexmap::IndexMap;
use regex::{Captures, Regex};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "../../web/src/language/server/zh"]
struct Files;

/// Holes that touch cannot be told apart, so they count as the first.
static HOLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{(\w*)(?::[^\s{}]*)?\}(?:\{\w*\})*").expect("a valid pattern"));
/// In a translation: `{name}` or `{name:kind}`.
static SLOT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{(\w+)(?::(\w+))?\}").expect("a valid pattern"));
pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::load);

#[derive(Default)]
pub struct Catalogue {
    /// The sentences that have no holes.
    pub fixed: HashMap<String, String>,
    /// Those with more fixed text come first.
    pub entries: Vec<Entry>,
    terms: HashMap<String, HashMap<String, String>>,
}

pub struct Entry {
    /// The fixed text before, between and after the holes.
    pieces: Vec<String>,
    /// As in Rust, a hole without a name has its number.
    names: Vec<String>,
    translation: String,
}

impl Catalogue {
    fn load() -> Catalogue {
        let mut catalogue = Catalogue::default();
        let mut names = Vec::from_iter(Files::iter().filter(|name| name.ends_with(".json")));
        // Of two entries that fit equally well, the server's own wins.
        names.sort_by_key(|name| !name.starts_with("own/"));
        for name in names {
            let data = Files::get(&name).expect("a listed file is embedded").data;
            if name == "terms.json" {
                catalogue.terms = serde_json::from_slice(&data).expect("the terms are words by their kind");
                continue;
            }
            let area: IndexMap<String, String> = serde_json::from_slice(&data).expect("an area is pairs of texts");
            for (format, translation) in area {
                if HOLE.is_match(&format) {
                    catalogue.entries.push(Entry::new(&format, translation));
                } else {
                    catalogue.fixed.insert(format, translation);
                }
            }
        }
        catalogue.entries.sort_by_key(|entry| Reverse(entry.pieces.iter().map(String::len).sum::<usize>()));
        catalogue
    }

    /// A single word, which is translated only where a sentence expects one of its kind.
    pub fn term(&self, kind: &str, word: &str) -> Option<String> {
        self.terms.get(kind)?.get(word).cloned()
    }
}

impl Entry {
    fn new(format: &str, translation: String) -> Entry {
        let mut numbers = 0..;
        let name = |hole: Captures| match &hole[1] {
            "" => numbers.next().unwrap_or(0).to_string(),
            name => name.to_owned(),
        };
        let names = HOLE.captures_iter(format).map(name).collect();
        Entry { pieces: HOLE.split(format).map(str::to_owned).collect(), names, translation }
    }

    /// What stands in each hole. Each but the last takes as little as it can.
    pub fn values<'a>(&self, sentence: &'a str) -> Option<Vec<&'a str>> {
        let [first, between @ .., last] = &self.pieces[..] else { return None };
        let (mut rest, mut values) = (sentence.strip_prefix(first)?.strip_suffix(last)?, Vec::new());
        for piece in between {
            let (value, after) = rest.split_once(piece)?;
            values.push(value);
            rest = after;
        }
        values.push(rest);
        Some(values)
    }

    pub fn kind_of(&self, hole: usize) -> Option<&str> {
        let slot = SLOT.captures_iter(&self.translation).find(|slot| slot[1] == self.names[hole])?;
        Some(slot.get(2)?.as_str())
    }

    /// A value must not swallow the sentences around it: it stays within its quotes, or else within one clause.
    pub fn may_hold(&self, hole: usize, value: &str) -> bool {
        let is_around = |mark: &char| self.pieces[hole].ends_with(*mark) && self.pieces[hole + 1].starts_with(*mark);
        let is_one_clause = || !value.is_empty() && ![". ", ": ", "`"].iter().any(|mark| value.contains(mark));
        match ['`', '"'].into_iter().find(is_around) {
            Some(quote) => !value.contains(quote),
            None => value.starts_with(['"', '[', '{']) || is_one_clause(),
        }
    }

    pub fn say(&self, values: &[String]) -> String {
        let value =
            |slot: &Captures| self.names.iter().position(|name| *name == slot[1]).map_or("", |at| values[at].as_str());
        SLOT.replace_all(&self.translation, value).into_owned()
    }
}
