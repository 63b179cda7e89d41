use lingshu_gate::{Rule, RuleCategory, RuleSet, RuleTerms};
use serde_json::{Value, json};

use super::lines::needs_escape;
use crate::rules::categories::{all_categories, category, chinese_name};

/// The rules keep their order, so a heading comes again where a rule has been dragged among others.
pub(crate) fn write(set: &RuleSet) -> String {
    let is_alike = |one: &Rule, other: &Rule| one.terms.category == other.terms.category;
    let runs = set.rules.chunk_by(is_alike).filter_map(|run| Some((category(set, &run[0].terms.category)?, run)));
    let mut sections = Vec::from_iter(runs);
    for empty in all_categories(set) {
        if sections.iter().all(|(listed, _)| listed.name != empty.name) {
            let place = sections.iter().rposition(|(listed, _)| listed.priority >= empty.priority);
            sections.insert(place.map_or(0, |last| last + 1), (empty, &[]));
        }
    }
    let mut text = "# Rules / 规则\n".to_owned();
    for (index, (category, rules)) in sections.iter().enumerate() {
        let is_first = sections[..index].iter().all(|(earlier, _)| earlier.name != category.name);
        text += &heading(category, is_first);
        text += if rules.is_empty() { "" } else { "\n" };
        text.extend(rules.iter().map(|rule| format!("- {}\n", entry(&rule.terms))));
    }
    text
}

fn heading(category: &RuleCategory, is_first: bool) -> String {
    let name = &category.name;
    match chinese_name(name) {
        Some(chinese) => format!("\n## {}{} / {chinese}\n", name[..1].to_uppercase(), &name[1..]),
        None if is_first => {
            let mut declared = json!(category);
            declared
                .as_object_mut()
                .into_iter()
                .for_each(|keys| keys.retain(|key, value| key != "name" && value != ""));
            format!("\n## {name}\n\n{}\n", setting("category", &declared))
        }
        None => format!("\n## {name}\n"),
    }
}

/// A rule as it follows its bullet.
pub(crate) fn entry(terms: &RuleTerms) -> String {
    let escaped = |line: &str| if needs_escape(line) { format!("\\{line}") } else { line.to_owned() };
    let mut lines = Vec::from_iter(terms.text.lines().map(escaped));
    lines.extend(terms.when.iter().map(|when| setting("when", &json!(when))));
    lines.extend(terms.enforce.iter().map(|enforce| setting("enforce", &json!(enforce))));
    lines.extend((!terms.enabled).then(|| setting("enabled", &json!(false))));
    lines[1..].iter_mut().filter(|line| !line.is_empty()).for_each(|line| line.insert_str(0, "  "));
    lines.join("\n")
}

fn setting(key: &str, value: &Value) -> String {
    format!("{key}: {}", flow(value))
}

/// YAML on one line.
fn flow(value: &Value) -> String {
    match value {
        Value::Object(keys) => {
            format!("{{{}}}", Vec::from_iter(keys.iter().map(|(key, value)| setting(key, value))).join(", "))
        }
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(flow)).join(", ")),
        // JSON leaves some characters as they are that YAML does not allow, or takes for a line's end.
        other => other.to_string().chars().fold(String::new(), |mut text, letter| {
            match letter.is_control()
                || matches!(letter, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
            {
                true => text += &format!("\\u{:04x}", u32::from(letter)),
                false => text.push(letter),
            }
            text
        }),
    }
}
