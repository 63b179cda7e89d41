//! soul.md as people type it or save it. Whatever belongs to no other part goes to `soul`, so no text is lost.

use std::borrow::Cow;
use std::collections::HashSet;

use lingshu_core::{excerpt, suggest};
use lingshu_gate::{AgentRole, Group, Label};

use super::SoulParts;
use super::lines::{
    ALL, Code, NONE, Part, heading, is_blank, is_markup, is_rule, key, labelled, level, names_the_file, title,
};
use crate::{Error, Result};

/// Several times what the longest soul takes.
const MOST_BYTES: usize = 1 << 20;
/// Of a heading without `#`: any that has one ends it.
const LOWEST_LEVEL: usize = usize::MAX;

pub fn read(text: &str) -> Result<SoulParts> {
    read_over(text, &SoulParts::default())
}

/// For a file that replaces `old`. The name and the categories stay unless it gives others, so that leaving a line out
/// grants nothing.
pub fn read_over(text: &str, old: &SoulParts) -> Result<SoulParts> {
    if text.len() > MOST_BYTES {
        return Err(refusal("that is too long for a soul".to_owned(), "Shorten it."));
    }
    let text = with_plain_line_ends(text.trim_start_matches('\u{feff}'));
    let kept = SoulParts { name: old.name.clone(), categories: old.categories.clone(), ..SoulParts::default() };
    let mut lines = Vec::from_iter(text.split('\n').skip_while(|line| is_blank(line)));
    let whole = without_blank_ends(&lines).join("\n");
    let named = lines.first().and_then(|line| title(line));
    let title_line = named.map(|_| lines.remove(0));

    let (mut parts, mut given) = (kept.clone(), HashSet::new());
    let blocks = blocks(&lines);
    let begins_with_ours = blocks.first().is_some_and(|block| block.part.is_some());
    let mut is_ours = false;
    for block in &blocks {
        let is_taken = block.fill(&mut parts, &mut given)?;
        is_ours |= is_taken && (begins_with_ours || block.level.is_some());
    }
    if !is_ours {
        return Ok(SoulParts { soul: whole, ..kept });
    }
    match (named, title_line) {
        (Some(name), _) if names_the_file(name) || name == parts.name => {}
        (Some(name), _) if !given.contains(&Part::Name) => parts.name = name.to_owned(),
        (_, Some(line)) => parts.soul = format!("{line}\n\n{}", parts.soul).trim_end().to_owned(),
        _ => {}
    }
    Ok(parts)
}

/// The first line decides, since a text within may have ends of its own.
fn with_plain_line_ends(text: &str) -> Cow<'_, str> {
    match text.find(['\r', '\n']) {
        Some(at) if text[at..].starts_with('\r') => text.replace("\r\n", "\n").replace('\r', "\n").into(),
        _ => text.into(),
    }
}

/// The lines under one heading or label.
#[derive(Default)]
struct Block<'a> {
    part: Option<Part>,
    /// Of its heading, if that is what it has.
    level: Option<usize>,
    /// The heading or the label's line, as it is written.
    opening: Option<&'a str>,
    lines: Vec<&'a str>,
}

fn blocks<'a>(lines: &[&'a str]) -> Vec<Block<'a>> {
    let (mut blocks, mut block, mut code) = (Vec::new(), Block::default(), Code::default());
    // Labels stand at the head of a file. Under the heading of a text, such a line is that text's.
    let mut is_head = true;
    for (index, &line) in lines.iter().enumerate() {
        let (is_within_code, opening) = (code.open.is_some(), Some(line));
        let is_text = code.holds(line) || line.starts_with('\\');
        let is_underline =
            block.opening.is_some() && (block.lines.is_empty() || !block.part.is_some_and(Part::is_text));
        let next = if let Some(part) = heading(line).filter(|_| !is_text) {
            is_head &= !part.is_text() || labelled(line).is_some();
            Block { part: Some(part), level: Some(level(line).unwrap_or(LOWEST_LEVEL)), opening, lines: Vec::new() }
        } else if let Some((part, value)) = labelled(line).filter(|_| is_head && !is_text) {
            Block { part: Some(part), level: None, opening, lines: vec![value] }
        } else if !is_text && is_rule(line) && (index == 0 || is_underline) {
            continue;
        } else if !is_within_code && block.ends_before(line) {
            Block { lines: vec![line], ..Block::default() }
        } else {
            block.lines.push(line);
            continue;
        };
        blocks.push(std::mem::replace(&mut block, next));
    }
    blocks.push(block);
    blocks.retain(|block| block.part.is_some() || !without_blank_ends(&block.lines).is_empty());
    blocks
}

impl Block<'_> {
    fn ends_before(&self, line: &str) -> bool {
        let is_outranked = level(line).is_some_and(|level| level <= self.level.unwrap_or(LOWEST_LEVEL));
        let has_value = !without_blank_ends(&self.lines).is_empty();
        match self.part {
            None | Some(Part::Soul) => false,
            Some(part) if part.is_text() => is_outranked,
            Some(Part::Categories) if self.level.is_some() => {
                let is_prose = line.starts_with(char::is_alphabetic) && categories(line).is_err();
                level(line).is_some() || (has_value && (is_blank(line) || is_prose))
            }
            // `- Icon:` has no value, where `## Icon` has yet to get one.
            Some(_) => level(line).is_some() || has_value || self.opening.is_some_and(|line| labelled(line).is_some()),
        }
    }

    fn text(&self) -> String {
        let mut code = Code::default();
        let lines = without_blank_ends(&self.lines).iter().map(|&line| match code.holds(line) {
            true => line,
            false => line.strip_prefix('\\').filter(|rest| is_markup(rest)).unwrap_or(line),
        });
        Vec::from_iter(lines).join("\n")
    }

    /// False if it is none of ours after all, and has gone to `soul` as it stands.
    fn fill(&self, parts: &mut SoulParts, given: &mut HashSet<Part>) -> Result<bool> {
        let text = self.text();
        let value = unquoted(self.lines.join("\n").trim());
        match self.part {
            Some(Part::Duties) => append(&mut parts.duties, &text),
            Some(Part::Boundaries) => append(&mut parts.boundaries, &text),
            Some(Part::Style) => append(&mut parts.style, &text),
            Some(Part::Soul) => append(&mut parts.soul, &text),
            None => {
                append(&mut parts.soul, &text);
                return Ok(false);
            }
            Some(_) if value.is_empty() => {}
            // People describe a role in words of their own, too.
            Some(Part::Role) if role(&value).is_none() => {
                let body = self.level.map(|_| text.as_str());
                append(&mut parts.soul, &Vec::from_iter(self.opening.into_iter().chain(body)).join("\n"));
                return Ok(false);
            }
            Some(part) if !given.insert(part) => {
                let line = excerpt(self.opening.unwrap_or_default().trim());
                return Err(refusal(format!("`{line}` repeats a part that the soul already has"), "Keep one of them."));
            }
            Some(Part::Name) => parts.name = value,
            Some(Part::CodeName) => parts.code_name = value,
            Some(Part::Icon) => parts.icon = value,
            Some(Part::Role) => parts.role = role(&value),
            Some(Part::Categories) => parts.categories = categories(&value)?,
        }
        Ok(true)
    }
}

fn without_blank_ends<'a>(lines: &'a [&'a str]) -> &'a [&'a str] {
    let first = lines.iter().position(|line| !is_blank(line));
    first.zip(lines.iter().rposition(|line| !is_blank(line))).map_or(&[], |(first, last)| &lines[first..=last])
}

fn append(part: &mut String, text: &str) {
    if !part.is_empty() && !text.is_empty() {
        part.push_str("\n\n");
    }
    part.push_str(text);
}

pub(super) fn unquoted(value: &str) -> String {
    serde_json::from_str(value).unwrap_or_else(|_| value.to_owned())
}

/// By its label in either language, or by its name in the API.
fn is_called(value: impl std::fmt::Debug, label: Label, written: &str) -> bool {
    [label.en, label.zh, &format!("{value:?}")].map(key).contains(&key(written))
}

fn role(written: &str) -> Option<AgentRole> {
    AgentRole::ALL.into_iter().find(|role| is_called(role, role.label(), written))
}

fn categories(written: &str) -> Result<Option<Vec<Group>>> {
    let says = |label: Label| [label.en, label.zh].contains(&key(written).as_str());
    if says(ALL) || says(NONE) {
        return Ok(says(NONE).then(Vec::new));
    }
    let known = |name: &str| Group::ALL.into_iter().find(|group| is_called(group, group.label(), name));
    let mut groups = Vec::new();
    for item in written.split([',', '，', '、', ';', '；', '/', '|', '\n', '和']) {
        // Only an item that is no category as a whole may be several, with spaces or `and` between them.
        let names = if known(item).is_some() { vec![item] } else { item.split_whitespace().collect() };
        for name in names.into_iter().filter(|name| name.contains(char::is_alphabetic) && *name != "and") {
            groups.push(known(name).ok_or_else(|| unknown_category(name))?);
        }
    }
    Ok(Some(groups))
}

fn unknown_category(name: &str) -> Error {
    let labels = Group::ALL.map(|group| if name.is_ascii() { group.label().en } else { group.label().zh });
    refusal(format!("there is no skill category `{}`", excerpt(name)), suggest(name, labels))
}

fn refusal(message: String, remedy: impl Into<String>) -> Error {
    Error::bad_field("", "bad_soul", message, remedy)
}
