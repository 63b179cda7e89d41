//! A soul as soul.md.

use lingshu_gate::Label;
use serde_json::json;

use super::lines::{ALL, Code, NONE, Part, heading, is_blank, is_markup, level, names_the_file, title};
use super::reading::unquoted;
use super::{SoulParts, is_han};

/// `read` gives the same parts back. The headings are in Chinese if one of the parts is.
pub fn write(parts: &SoulParts) -> String {
    let SoulParts { name, code_name, icon, role, duties, boundaries, style, categories, soul } = parts;
    let texts = [(Part::Duties, duties), (Part::Boundaries, boundaries), (Part::Style, style), (Part::Soul, soul)];
    let is_chinese = [name, duties, boundaries, style, soul].into_iter().any(|text| is_mostly_chinese(text));
    let say = |label: Label| if is_chinese { label.zh } else { label.en };
    let (colon, comma) = if is_chinese { ("：", "、") } else { (": ", ", ") };
    let field = |part: Part, value: &str| format!("- {}{colon}{value}", say(part.label())).trim_end().to_owned() + "\n";

    let first = format!("# {name}");
    let is_title = title(&first) == Some(name.as_str()) && !name.contains(char::is_control) && !names_the_file(name);
    let mut file = if is_title { first + "\n\n" } else { field(Part::Name, &quoted(name)) };
    file += &field(Part::CodeName, &quoted(code_name));
    file += &field(Part::Icon, &quoted(icon));
    file += &field(Part::Role, role.map_or("", |role| say(role.label())));
    let categories = match categories.as_deref() {
        None => say(ALL).to_owned(),
        Some([]) => say(NONE).to_owned(),
        Some(groups) => Vec::from_iter(groups.iter().map(|group| say(group.label()))).join(comma),
    };
    file += &field(Part::Categories, &categories);
    for (part, text) in texts {
        file += &format!("\n## {}\n", say(part.label()));
        if !text.is_empty() {
            file += &format!("\n{}\n", escaped(part, text));
        }
    }
    file
}

fn is_mostly_chinese(text: &str) -> bool {
    text.chars().filter(|letter| is_han(*letter)).count() * 4 > text.chars().filter(char::is_ascii_alphabetic).count()
}

/// As JSON, if it would not be read back as it is.
fn quoted(value: &str) -> String {
    let is_plain = !value.contains(char::is_control) && unquoted(value.trim()) == value;
    if is_plain { value.to_owned() } else { json!(value).to_string() }
}

/// A backslash goes before each line that would otherwise end the part, or be dropped.
fn escaped(part: Part, text: &str) -> String {
    let lines = Vec::from_iter(text.split('\n'));
    let mut code = Code::default();
    let is_code = Vec::from_iter(lines.iter().map(|line| code.holds(line)));
    // An open fence would swallow the rest of the file, so then none counts.
    let has_code = code.open.is_none();
    let escape = |(index, line): (usize, &&str)| {
        let is_safe = match level(line) {
            _ if has_code && is_code[index] => true,
            _ if is_blank(line) => index != 0 && index != lines.len() - 1,
            Some(level) => heading(line).is_none() && (part == Part::Soul || level > 2),
            None => !is_markup(line),
        };
        [if is_safe { "" } else { "\\" }, line].concat()
    };
    Vec::from_iter(lines.iter().enumerate().map(escape)).join("\n")
}
