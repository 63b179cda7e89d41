//! What one line of soul.md is. Writing and reading both ask here, so they agree.

use std::sync::LazyLock;

use lingshu_gate::Label;
use regex::Regex;

/// No heading or label of ours is longer, in bytes, whatever adorns it.
const LONGEST_NAME: usize = 120;
pub(super) const ALL: Label = Label { en: "all", zh: "全部" };
pub(super) const NONE: Label = Label { en: "none", zh: "无" };

static NUMBERING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[^\p{L}]*([一二三四五六七八九十]+[、.．）)\s])?").expect("a valid pattern"));

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Part {
    Name,
    CodeName,
    Icon,
    Role,
    Categories,
    Duties,
    Boundaries,
    Style,
    Soul,
}

/// Each with what it is written as, and then the `key`s of other names that people give it.
const PARTS: [(Part, Label, &str); 9] = [
    (Part::Name, Label { en: "Name", zh: "名称" }, "agentname|名字|智能体名称"),
    (Part::CodeName, Label { en: "Code name", zh: "代号" }, "alias|别名"),
    (Part::Icon, Label { en: "Icon", zh: "图标" }, "emoji|头像"),
    (Part::Role, Label { en: "Role", zh: "角色类型" }, "roletype|角色"),
    (
        Part::Categories,
        Label { en: "Skill categories", zh: "技能类别" },
        "categories|permittedskillcategories|技能分类|授权技能类别|允许的技能类别",
    ),
    (Part::Duties, Label { en: "Duties", zh: "职责" }, "responsibilities|主要职责|职责范围|工作职责"),
    (Part::Boundaries, Label { en: "Boundaries", zh: "边界" }, "能力边界|行为边界"),
    (Part::Style, Label { en: "Style", zh: "风格" }, "tone|交互风格|回复风格|沟通风格"),
    (Part::Soul, Label { en: "Soul", zh: "角色定位" }, "补充说明"),
];

impl Part {
    pub fn label(self) -> Label {
        PARTS[self as usize].1
    }

    /// It has any number of lines.
    pub fn is_text(self) -> bool {
        matches!(self, Part::Duties | Part::Boundaries | Part::Style | Part::Soul)
    }

    /// The part that the text is a name of, in one language or both, however it is marked up or numbered.
    pub fn named(text: &str) -> Option<Part> {
        let wanted = key(&NUMBERING.replace(Some(text.trim()).filter(|text| text.len() <= LONGEST_NAME)?, ""));
        let (latin, han): (String, String) = wanted.chars().partition(char::is_ascii);
        let mut words = [latin, han].into_iter().filter(|word| !word.is_empty()).map(|word| {
            static NAMES: LazyLock<Vec<(String, Part)>> = LazyLock::new(|| {
                let names = |(part, label, others): (Part, Label, &'static str)| {
                    others.split('|').chain([label.en, label.zh]).map(move |name| (key(name), part))
                };
                PARTS.into_iter().flat_map(names).collect()
            });
            NAMES.iter().find(|(name, _)| *name == word).map(|(_, part)| *part)
        });
        let part = words.next()??;
        words.all(|other| other == Some(part)).then_some(part)
    }
}

/// For comparing names: only letters and digits, in lower case.
pub(super) fn key(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}

/// Of a Markdown heading.
pub(super) fn level(line: &str) -> Option<usize> {
    let text = line.trim_start_matches('#');
    Some(line.len() - text.len()).filter(|level| *level > 0 && text.starts_with(char::is_whitespace))
}

/// The part that the line is a heading of. An item of a list, a quotation or a sentence is none.
pub(super) fn heading(line: &str) -> Option<Part> {
    let line = line.trim();
    let is_item = line.starts_with(['-', '+', '•', '>', '|']) || line.starts_with("* ");
    let is_heading = line.ends_with([':', '：']) || !(is_item || line.ends_with(['.', '。', '?', '？', ',', '，']));
    Part::named(line).filter(|_| is_heading && labelled(line).is_none_or(|(_, value)| value.is_empty()))
}

/// Of the file, if this is its first line.
pub(super) fn title(line: &str) -> Option<&str> {
    let is_title = level(line) == Some(1) && heading(line).is_none() && labelled(line).is_none();
    is_title.then(|| line[1..].trim()).filter(|title| !title.is_empty())
}

/// Such a title is no agent's name.
pub(super) fn names_the_file(title: &str) -> bool {
    key(title).contains("soulmd")
}

/// A line such as `- **Role:** operations`, as its part and its value.
pub(super) fn labelled(line: &str) -> Option<(Part, &str)> {
    let (name, value) = line.split_once([':', '：'])?;
    let is_bold = name.matches("**").count() == 1;
    let value =
        if is_bold { value.strip_prefix("**").or(value.trim_end().strip_suffix("**")) } else { None }.unwrap_or(value);
    Some((Part::named(name)?, value.trim()))
}

/// A line of dashes or the like, as under a heading or around front matter.
pub(super) fn is_rule(line: &str) -> bool {
    let line = line.trim();
    line.len() >= 3 && line.chars().all(|mark| "-=".contains(mark))
}

/// Whether the line, without any backslashes before it, could be taken for something other than text.
pub(super) fn is_markup(line: &str) -> bool {
    let line = line.trim_start_matches('\\');
    is_blank(line) || heading(line).is_some() || level(line).is_some() || fence(line).is_some()
}

pub(super) fn fence(line: &str) -> Option<&str> {
    let line = line.trim();
    let mark = line.chars().next().filter(|mark| "`~".contains(*mark))?;
    let (marks, rest) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (marks.len() >= 3 && !rest.contains(mark)).then_some(marks)
}

/// Follows fenced code through a text.
#[derive(Default)]
pub(super) struct Code<'a> {
    pub open: Option<&'a str>,
}

impl<'a> Code<'a> {
    /// Whether the next line is code, or one of its fences.
    pub fn holds(&mut self, line: &'a str) -> bool {
        let was_open = self.open;
        self.open = match was_open {
            Some(open) => was_open.filter(|_| !(fence(line) == Some(line.trim()) && line.trim().starts_with(open))),
            None => fence(line),
        };
        was_open.or(self.open).is_some()
    }
}
