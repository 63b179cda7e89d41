//! Puts a value in a cell, as the type that the cell's format calls for. Text is always text, never a formula.

use std::collections::HashMap;
use std::sync::LazyLock;

use jiff::civil::{DateTime, Time, date};
use lingshu_table::Cell;
use regex::Regex;

use crate::fill::values::text_of;
use crate::xml::{Element, Node};
use crate::{Result, refuse, shown};

/// Excel's own limits.
const LONGEST_TEXT: usize = 32_767;
const MOST_DIGITS: usize = 15;
/// In a cell with no format, a longer number is more likely a phone number or an id.
const MOST_PLAIN_DIGITS: usize = 10;
const DAY: f64 = 86_400.0;

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

static DECIMAL: LazyLock<Regex> = LazyLock::new(|| pattern(r"^-?(0|[1-9][0-9]*)(\.[0-9]+)?$"));
static DATE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^[0-9]{4}-[0-9]{2}-[0-9]{2}([T ][0-9]{2}:[0-9][0-9:.+Z-]+)?$"));
/// What a number format shows as it is, and its colours and locales.
static LITERAL: LazyLock<Regex> = LazyLock::new(|| pattern(r#""[^"]*"|\[[^\]]*\]|[\\_*]."#));
/// Excel reads `_x000D_` as a character's code.
static CODED: LazyLock<Regex> = LazyLock::new(|| pattern("_(x[0-9A-Fa-f]{4}_)"));

#[derive(Clone, Copy, PartialEq)]
enum Format {
    General,
    Text,
    Number,
    Date,
}

/// What a cell's style may have to gain to show its value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Addition {
    Wrapping,
    /// The id of a built-in format.
    DateFormat(u8),
}

pub struct Writer {
    styles: Option<Element>,
    /// For each style.
    formats: Vec<Format>,
    added: HashMap<(usize, Addition), usize>,
    day_zero: DateTime,
}

impl Format {
    fn of(id: usize, code: Option<&str>) -> Format {
        match (code.map(|code| LITERAL.replace_all(code, "").to_lowercase()), id) {
            (Some(code), _) if code == "@" => Format::Text,
            (Some(code), _) if code == "general" => Format::General,
            (Some(code), _) if code.contains(['y', 'm', 'd', 'h', 's']) => Format::Date,
            (None, 0) => Format::General,
            (None, 49) => Format::Text,
            (None, 14..=22 | 27..=36 | 45..=47 | 50..=58) => Format::Date,
            _ => Format::Number,
        }
    }
}

pub fn write_run(run: &mut Element, text: String) {
    run.set("xml:space", "preserve");
    run.set_text(CODED.replace_all(&text, "_x005F_$1"));
}

impl Writer {
    pub fn new(styles: Option<Element>, is_1904: bool) -> Writer {
        let all = |list| styles.iter().flat_map(move |styles| styles.find(list)).flat_map(Element::elements);
        let codes: HashMap<_, _> = all("numFmts").map(|one| (one.number("numFmtId"), one.get("formatCode"))).collect();
        let format = |id: Option<usize>| Format::of(id.unwrap_or(0), codes.get(&id).copied().flatten());
        let formats = all("cellXfs").map(|style| format(style.number("numFmtId"))).collect();
        let day_zero = if is_1904 { date(1904, 1, 1) } else { date(1899, 12, 30) }.into();
        Writer { styles, formats, added: HashMap::new(), day_zero }
    }

    /// The styles, if they were added to.
    pub fn into_styles(self) -> Option<Element> {
        self.styles.filter(|_| !self.added.is_empty())
    }

    pub fn write(&mut self, cell: &mut Element, value: &Cell) -> Result<()> {
        let format = self.formats.get(cell.number("s").unwrap_or(0)).copied().unwrap_or(Format::General);
        let text = shown(value);
        cell.children.clear();
        cell.unset("t");
        let number = match (value, format) {
            _ if text.is_empty() => return Ok(()),
            (_, Format::Text) => None,
            (Cell::Bool(truth), _) => {
                cell.set("t", "b");
                Some(u8::from(*truth).to_string())
            }
            (Cell::Float(float), _) if float.abs() < 1e15 => Some(float.to_string()),
            // With no format Excel would show 1.23457E+11.
            (Cell::Int(_), Format::General) => as_number(&text, 11),
            (_, Format::General) if DATE.is_match(&text) && self.styles.is_some() => self.serial(&text).inspect(|_| {
                self.restyle(cell, Addition::DateFormat(if text.contains(':') { 22 } else { 14 }));
            }),
            (_, Format::General) => as_number(&text, MOST_PLAIN_DIGITS),
            (_, Format::Number) => as_number(&text, MOST_DIGITS),
            (_, Format::Date) => as_number(&text, 6).or_else(|| self.serial(&text)),
        };
        let mut content = cell.kin(if number.is_some() { "v" } else { "t" });
        let Some(number) = number else {
            write_run(&mut content, text);
            let mut rich = cell.kin("is");
            rich.push(content);
            return self.write_rich(cell, rich);
        };
        content.set_text(number);
        cell.push(content);
        Ok(())
    }

    pub fn write_rich(&mut self, cell: &mut Element, rich: Element) -> Result<()> {
        let text = text_of(&rich);
        if text.encode_utf16().count() > LONGEST_TEXT {
            let address = cell.get("r").unwrap_or_default();
            return refuse(format!(
                "the text for cell {address} is longer than Excel's limit of {LONGEST_TEXT} characters"
            ));
        }
        if text.contains('\n') {
            self.restyle(cell, Addition::Wrapping);
        }
        cell.set("t", "inlineStr");
        cell.children = vec![Node::Element(rich)];
        Ok(())
    }

    /// Excel's number for a date or a time. The clock stays as it is written, since Excel knows no zones.
    fn serial(&self, text: &str) -> Option<String> {
        let days = if DATE.is_match(text) {
            let moment: DateTime = text.trim_end_matches('Z').parse().ok()?;
            // Excel has no earlier dates, and miscounts the first two months of 1900.
            Some(moment.duration_since(self.day_zero).as_secs_f64() / DAY).filter(|days| *days > 60.0)?
        } else {
            let time: Time = text.parse().ok().filter(|_| text.get(2..3) == Some(":"))?;
            time.duration_since(Time::midnight()).as_secs_f64() / DAY
        };
        Some(days.to_string())
    }

    fn restyle(&mut self, cell: &mut Element, addition: Addition) {
        let Some(list) = self.styles.as_mut().and_then(|styles| styles.child_mut("cellXfs")) else { return };
        let old = cell.number("s").unwrap_or(0);
        let new = self.added.entry((old, addition)).or_insert_with(|| {
            let mut style =
                list.elements().nth(old).cloned().unwrap_or_else(|| list.kin("xf")).with("applyAlignment", 1);
            let alignment = style.find("alignment").cloned().unwrap_or_else(|| list.kin("alignment"));
            let alignment = match addition {
                Addition::Wrapping => alignment.with("wrapText", 1),
                Addition::DateFormat(id) => {
                    style = style.with("numFmtId", id).with("applyNumberFormat", 1);
                    // A date too wide for its cell would show as ####.
                    alignment.with("wrapText", 0).with("shrinkToFit", 1)
                }
            };
            style.remove(|part| part.is("alignment"));
            style.children.insert(0, Node::Element(alignment));
            let index = list.elements().count();
            list.push(style);
            list.set("count", index + 1);
            index
        });
        cell.set("s", new);
    }
}

/// The text, if it is a number that loses nothing in Excel.
fn as_number(text: &str, most_whole_digits: usize) -> Option<String> {
    let whole = DECIMAL.captures(text)?[1].len();
    let significant = text.replace(['-', '.'], "").trim_matches('0').len();
    (whole <= most_whole_digits && significant <= MOST_DIGITS).then(|| text.to_owned())
}
