//! All of a rulebook's tests of arguments, made in one pass over a call's.

use std::collections::HashMap;

use aho_corasick::AhoCorasick;
use lingshu_core::{Field, Problem};
use serde_json::Value;

use super::{ArgumentTest, Names};

/// Tests are known by their numbers, in the order of adding.
#[derive(Default)]
pub(super) struct ArgumentTests {
    count: usize,
    /// The empty name stands for every argument.
    by_name: HashMap<String, Watch>,
}

#[derive(Default)]
struct Watch {
    phrases: Vec<(String, usize)>,
    finder: Option<AhoCorasick>,
    limits: Vec<(f64, usize)>,
}

impl ArgumentTests {
    pub fn add(&mut self, test: &ArgumentTest, at: &Field) -> Result<usize, Problem> {
        let (number, name) = (self.count, test.name.as_deref().unwrap_or_default().trim().to_lowercase());
        let phrases = Vec::from_iter(test.contains.iter().flat_map(Names::list).map(|phrase| folded(phrase)));
        if phrases.iter().any(String::is_empty) || (phrases.is_empty() && test.above.is_none()) {
            return Err(at.problem("empty", "the rule looks for nothing in the argument", "Fill it in, or remove it."));
        }
        let watch = self.by_name.entry(name).or_default();
        watch.phrases.extend(phrases.into_iter().map(|phrase| (phrase, number)));
        watch.limits.extend(test.above.map(|limit| (limit, number)));
        self.count += 1;
        Ok(number)
    }

    /// After the last `add`.
    pub fn finish(&mut self) {
        for watch in self.by_name.values_mut().filter(|watch| !watch.phrases.is_empty()) {
            let finder = AhoCorasick::new(watch.phrases.iter().map(|(phrase, _)| phrase));
            watch.finder = Some(finder.expect("rules are far too short to fill it"));
        }
    }

    /// Whether each test passes.
    pub fn run(&self, arguments: &Value) -> Vec<bool> {
        let mut passed = vec![false; self.count];
        if self.count > 0 {
            self.visit("", arguments, &mut passed);
        }
        passed
    }

    fn visit(&self, name: &str, value: &Value, passed: &mut [bool]) {
        if let Some(watch) = self.by_name.get(name) {
            watch.look_at(value, passed);
        }
        self.visit_within(value, passed);
    }

    fn visit_within(&self, value: &Value, passed: &mut [bool]) {
        match value {
            Value::Object(keys) => keys.iter().for_each(|(key, value)| self.visit(&key.to_lowercase(), value, passed)),
            Value::Array(items) => items.iter().for_each(|item| self.visit_within(item, passed)),
            // Such as a request's body, which may be given as JSON text.
            Value::String(text) if text.trim_start().starts_with(['{', '[']) => {
                serde_json::from_str(text).into_iter().for_each(|inner| self.visit("", &inner, passed));
            }
            _ => {}
        }
    }
}

impl Watch {
    fn look_at(&self, value: &Value, passed: &mut [bool]) {
        let mut texts = Vec::new();
        gather(value, &mut texts);
        if !self.limits.is_empty() {
            let numbers = texts.iter().filter_map(|text| text.trim().replace(',', "").parse().ok());
            let largest = numbers.fold(f64::NEG_INFINITY, f64::max);
            self.limits.iter().for_each(|(limit, test)| passed[*test] |= largest > *limit);
        }
        let Some(finder) = &self.finder else { return };
        // Joined, so that `rm -rf` is found in a list of a command's words too.
        let text = folded(&texts.join(" "));
        let is_word =
            |at: usize| text.as_bytes().get(at).is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
        let is_inside_a_word = |at: usize| at > 0 && is_word(at - 1) && is_word(at);
        for found in finder.find_overlapping_iter(&text) {
            passed[self.phrases[found.pattern().as_usize()].1] |=
                !is_inside_a_word(found.start()) && !is_inside_a_word(found.end());
        }
    }
}

fn gather(value: &Value, texts: &mut Vec<String>) {
    match value {
        Value::Object(keys) => keys.values().for_each(|value| gather(value, texts)),
        Value::Array(items) => items.iter().for_each(|item| gather(item, texts)),
        Value::String(text) => texts.push(text.clone()),
        Value::Null => {}
        other => texts.push(other.to_string()),
    }
}

fn folded(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ").to_lowercase()
}
