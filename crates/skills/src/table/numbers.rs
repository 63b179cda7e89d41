//! Numbers as spreadsheets save them: grouped, full-width, or with a decimal comma.

use std::borrow::Cow;

use lingshu_core::excerpt;
use lingshu_gate::Failure;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Number;

use super::records::Record;
use crate::number;

/// Longer whole numbers are card numbers and ids, even those that an f64 happens to hold.
const MOST_DIGITS: usize = 15;

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    /// What the file's own columns show. Only a file that commas do not divide can have decimal commas.
    pub fn of(body: &[&Record], columns: &[usize], delimiter: u8) -> Result<Decimal, Failure> {
        let (mut point, mut comma, mut doubt) = (false, false, None);
        for &column in columns.iter().filter(|_| delimiter != b',') {
            let marked = || body.iter().filter(|row| row.cell(column).contains(['.', ',']));
            let fits = |mark: Decimal| {
                body.iter().all(|row| row.cell(column).is_empty() || mark.read(row.cell(column)).is_some())
            };
            match (marked().next(), fits(Decimal::Point), fits(Decimal::Comma)) {
                (Some(row), true, true) => doubt = doubt.or(Some((row.line, row.cell(column)))),
                (Some(_), true, false) => point = true,
                (Some(_), false, true) => comma |= marked().any(|row| row.cell(column).contains(',')),
                _ => {}
            }
        }
        match doubt {
            // Semicolons are how spreadsheets save where the comma is the decimal mark.
            Some((line, cell)) if point == comma && (comma || delimiter == b';') => Err(Failure::permanent(format!(
                "`{}` in row {line} could be read in two ways. Say `decimal: point` or `decimal: comma`",
                excerpt(cell)
            ))),
            _ => Ok(if comma && !point { Decimal::Comma } else { Decimal::Point }),
        }
    }

    pub fn read(self, cell: &str) -> Option<Number> {
        let narrow = |c| if ('！'..='～').contains(&c) { char::from((c as u32 - 0xfee0) as u8) } else { c };
        let cell: Cow<str> = if cell.is_ascii() { cell.into() } else { cell.chars().map(narrow).collect() };
        let (mark, separators) = match self {
            Decimal::Point => ('.', &[',', '\u{a0}', '\u{202f}'][..]),
            Decimal::Comma => (',', &['.', ' ', '\u{a0}', '\u{202f}'][..]),
        };
        if self == Decimal::Point && !cell.contains(separators) {
            return plain(&cell);
        }
        let (whole, fraction) =
            cell.split_once(mark).map_or((&*cell, None), |(whole, fraction)| (whole, Some(fraction)));
        let groups: Vec<&str> = whole.trim_start_matches('-').split(separators).collect();
        let is_grouped = (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3);
        let is_address = groups.len() == 4 && whole.contains('.') && fraction.is_none();
        let fraction = fraction.map(|digits| format!(".{digits}")).unwrap_or_default();
        (groups.len() == 1 || (is_grouped && !is_address))
            .then(|| plain(&(whole.replace(separators, "") + &fraction)))?
    }
}

fn plain(cell: &str) -> Option<Number> {
    let (mantissa, _) = cell.split_once(['e', 'E']).unwrap_or((cell, ""));
    let unsigned = mantissa.strip_prefix('-').unwrap_or(mantissa);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let plain =
        digits(whole) && digits(fraction) && whole.len() <= MOST_DIGITS && (whole == "0" || !whole.starts_with('0'));
    let number = plain.then(|| number::exact(cell)).flatten()?;
    // 12E3 is likely a code, and 1.10101E+17 an id whose last digits Excel has already lost.
    let is_measure = || cell[mantissa.len()..].contains(['+', '-']) && number.as_f64().is_some_and(|x| x.abs() < 1e11);
    (mantissa == cell || is_measure()).then_some(number)
}
