use lingshu_core::{Field, MOST_PROBLEMS, Problem};
use lingshu_gate::{RuleCategory, RuleSet, RuleTerms};
use lingshu_task::yaml;
use serde_json::{Map, Value};

use super::lines::{item, known_setting, label, setting, stray_mark, unescaped};
use crate::rules::categories::{MOST_CATEGORIES, built_in_called, known_category, read_category};
use crate::rules::editing::{MOST_RULES, read_terms, too_many};
use crate::{Error, Result};

/// A heading or a rule, with the lines that belong to it.
struct Block {
    line: usize,
    kind: Kind,
    text: String,
    /// YAML, and the line on which it begins.
    settings: Option<(usize, String)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// With how many `#` it has.
    Heading(usize),
    /// With how far its bullet is indented.
    Item(usize),
    /// A line with no bullet.
    Sentence,
}

impl Block {
    fn begun_by(line: usize, indent: usize, words: &str) -> Block {
        let unmarked = words.trim_start_matches('#');
        let (kind, text) = match item(words) {
            _ if unmarked.len() < words.len() => (Kind::Heading(words.len() - unmarked.len()), unmarked.trim_start()),
            Some(text) if !words.starts_with(char::is_numeric) => (Kind::Item(indent), unescaped(text)),
            _ if built_in_called(words).is_some() => (Kind::Heading(2), words),
            Some(text) => (Kind::Item(indent), unescaped(text)),
            None => match label(words) {
                Some(name) => (Kind::Heading(2), name),
                None => (Kind::Sentence, unescaped(words)),
            },
        };
        Block { line, kind, text: text.to_owned(), settings: None }
    }

    /// Takes the line if it is a part of this block. `gap` counts the empty lines before it.
    fn continues_with(&mut self, number: usize, line: &str, indent: usize, gap: usize) -> bool {
        let own_indent = if let Kind::Item(own) = self.kind { own } else { 0 };
        let is_inside = indent > own_indent && (matches!(self.kind, Kind::Item(_)) || self.settings.is_some());
        match (&mut self.settings, setting(line)) {
            (None, Some(first)) => self.settings = Some((number, first.to_owned())),
            (Some((_, yaml)), found) if is_inside || found.is_some() => {
                *yaml += &("\n".repeat(gap + 1) + known_setting(line).unwrap_or(line));
            }
            (None, None) if is_inside => {
                let start = line.char_indices().nth(indent.min(own_indent + 2)).map_or(0, |(start, _)| start);
                self.text += &("\n".repeat(gap + 1) + unescaped(&line[start..]));
            }
            _ => return false,
        }
        true
    }

    fn keys(&self) -> Result<Map<String, Value>> {
        let Some((line, yaml)) = &self.settings else { return Ok(Map::new()) };
        if let Some(mark) = stray_mark(yaml) {
            let message = format!("this setting has the mark `{mark}` outside quotes");
            return Err(Error::bad_field("", "unreadable", message, "Type plain quotes and commas."));
        }
        // The parser counts lines, and only a failure is worth the empty ones before.
        yaml::parse(yaml).or_else(|_| yaml::parse(&("\n".repeat(line - 1) + yaml))).map_err(|said| {
            let remedy = "Write it as an exported file does. If the line is text, put a backslash before it.";
            Error::bad_field("", "unreadable", said, remedy)
        })
    }

    fn placed(&self, error: Error) -> impl Iterator<Item = Problem> {
        error.problems.into_iter().map(|Problem { code, message, remedy, .. }| {
            Field::new("text").problem(&code, on_line(self.line, &message), remedy)
        })
    }
}

/// Unless the YAML parser has named a line already.
fn on_line(line: usize, message: &str) -> String {
    if message.split(' ').next() == Some("line") { message.to_owned() } else { format!("line {line}: {message}") }
}

fn blocks(text: &str) -> Result<Vec<Block>> {
    let (mut blocks, mut gap, mut comment) = (Vec::<Block>::new(), 0, None);
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    for (number, line) in (1..).zip(text.split(['\n', '\r']).map(str::trim_end)) {
        let is_ruler = line.len() > 2 && line.chars().all(|letter| "-=*_".contains(letter));
        comment = comment.or(line.starts_with("<!--").then_some(number));
        if line.is_empty() || is_ruler || comment.is_some() {
            comment = comment.filter(|_| !line.contains("-->"));
            gap += 1;
            continue;
        }
        let indent = line.chars().take_while(|letter| letter.is_whitespace()).count();
        if !blocks.last_mut().is_some_and(|last| last.continues_with(number, line, indent, gap)) {
            blocks.push(Block::begun_by(number, indent, line.trim_start()));
        }
        // A heading may come before each rule.
        if blocks.len() > 2 * (MOST_RULES + MOST_CATEGORIES) {
            return Err(too_many());
        }
        gap = 0;
    }
    if let Some(number) = comment {
        let message = on_line(number, "this comment is never closed");
        return Err(Error::bad_field("text", "unreadable", message, "End it with `-->`."));
    }
    blocks.retain(|block| !block.text.is_empty() || block.settings.is_some());
    Ok(blocks)
}

/// What a file says.
#[derive(Default)]
pub(super) struct Contents {
    pub categories: Vec<RuleCategory>,
    pub rules: Vec<RuleTerms>,
}

impl Contents {
    /// Gives the category's name. One that is not declared here must be among the agent's.
    fn add_heading(&mut self, block: &Block, old: &RuleSet) -> Result<String> {
        let mut keys = block.keys()?;
        let declared = keys.remove("category");
        let built_in = built_in_called(&block.text);
        if !keys.is_empty() || built_in.is_some() && declared.is_some() {
            let remedy = "Put it under a rule's text.";
            return Err(Error::bad_field("", "no_rule", "a setting under this heading belongs to no rule", remedy));
        }
        let is_listed = self.categories.iter().any(|listed| listed.name == block.text);
        let category = match (built_in, declared) {
            (Some(built_in), _) => return Ok(built_in.name.clone()),
            (None, None) if is_listed => return Ok(block.text.clone()),
            (None, None) => known_category(old, &block.text)?.clone(),
            (None, Some(mut declared)) => {
                declared
                    .as_object_mut()
                    .into_iter()
                    .for_each(|keys| drop(keys.insert("name".into(), (&*block.text).into())));
                read_category(declared)?
            }
        };
        self.categories.retain(|listed| listed.name != category.name);
        self.categories.push(category);
        Ok(block.text.clone())
    }

    fn add_rule(&mut self, block: &Block, category: &str) -> Result<()> {
        let mut keys = block.keys()?;
        if keys.contains_key("category") || keys.contains_key("text") {
            let remedy = "Declare a category on the line after its heading.";
            return Err(Error::bad_field(
                "",
                "unknown_key",
                "a rule takes only `when`, `enforce` and `enabled`",
                remedy,
            ));
        }
        keys.extend([("category".to_owned(), category.into()), ("text".to_owned(), block.text.as_str().into())]);
        self.rules.push(read_terms(keys.into())?);
        Ok(())
    }
}

fn no_heading() -> Error {
    let remedy = "Begin with a heading such as `## Experience`, and list its rules under it.";
    Error::bad_field("text", "no_category", "rules must stand under the heading of a category", remedy)
}

pub(super) fn read(text: &str, old: &RuleSet) -> Result<Contents> {
    let (mut contents, mut category, mut problems) = (Contents::default(), None, Vec::new());
    for block in blocks(text)? {
        let added = match (block.kind, &category) {
            (Kind::Heading(level), _) => match contents.add_heading(&block, old) {
                // The title.
                Err(_) if level == 1 && category.is_none() && block.settings.is_none() => Ok(()),
                added => added.inspect_err(|_| category = Some(String::new())).map(|name| category = Some(name)),
            },
            (_, Some(category)) => contents.add_rule(&block, category),
            (_, None) => Err(no_heading()),
        };
        problems.extend(added.err().into_iter().flat_map(|error| block.placed(error)));
    }
    problems.truncate(MOST_PROBLEMS);
    match category {
        _ if !problems.is_empty() => Err(Error::invalid(problems)),
        None => Err(no_heading()),
        Some(_) => Ok(contents),
    }
}
