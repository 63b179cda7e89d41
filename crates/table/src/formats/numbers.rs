//! Numbers as spreadsheets save them: grouped, full-width, or with a decimal comma.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Cell, number};

/// Longer whole numbers are card numbers and ids, even those that an f64 happens to hold.
pub const MOST_DIGITS: usize = 15;
/// The first number with more digits than that.
pub const TOO_LONG: f64 = 1e15;

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    #[inline]
    pub(super) fn read(self, cell: &str) -> Option<f64> {
        short(cell.as_bytes(), if self == Decimal::Point { b'.' } else { b',' }).or_else(|| self.read_unusual(cell))
    }

    fn read_unusual(self, cell: &str) -> Option<f64> {
        let (mark, separators) = match self {
            Decimal::Point => ('.', &[',', '\u{a0}', '\u{202f}'][..]),
            Decimal::Comma => (',', &['.', ' ', '\u{a0}', '\u{202f}'][..]),
        };
        let narrow = |c| match c {
            '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
            '−' => '-',
            _ => c,
        };
        let cell: Cow<str> = if cell.is_ascii() { cell.into() } else { cell.chars().map(narrow).collect() };
        if let Some(owed) = as_accountants_write(&cell).filter(|owed| as_accountants_write(owed).is_none()) {
            return self.read(owed).filter(|amount| *amount >= 0.0).map(|amount| -amount);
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

/// The amount in `(12)` or `12-`.
#[inline]
pub fn as_accountants_write(cell: &str) -> Option<&str> {
    let bracketed = cell.strip_prefix(['(', '（']).and_then(|rest| rest.strip_suffix([')', '）']));
    bracketed.or_else(|| cell.strip_suffix(['-', '－']))
}

/// Nearly every number is of this kind: few digits, and nothing but a sign and a decimal mark.
fn short(cell: &[u8], mark: u8) -> Option<f64> {
    let (sign, digits) = cell.strip_prefix(b"-").map_or((1.0, cell), |digits| (-1.0, digits));
    let is_padded = matches!(digits, [b'0', next, ..] if *next != mark);
    if digits.len() > MOST_DIGITS || is_padded || !digits.first()?.is_ascii_digit() || digits.last() == Some(&mark) {
        return None;
    }
    let (mut value, mut scale) = (0_u64, 0_u64);
    for &byte in digits {
        match byte {
            b'0'..=b'9' => (value, scale) = (value * 10 + u64::from(byte - b'0'), scale * 10),
            _ if byte == mark && scale == 0 => scale = 1,
            _ => return None,
        }
    }
    // Both are exact as floats, so their quotient is the nearest float.
    Some(sign * value as f64 / scale.max(1) as f64)
}

fn plain(cell: &str) -> Option<f64> {
    let (mantissa, _) = cell.split_once(['e', 'E']).unwrap_or((cell, ""));
    let unsigned = mantissa.strip_prefix('-').unwrap_or(mantissa);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let plain = is_digits(whole)
        && is_digits(fraction)
        && whole.len() <= MOST_DIGITS
        && (whole == "0" || !whole.starts_with('0'));
    let number = plain.then(|| number::exact(cell)).flatten()?.as_f64()?;
    // 12E3 is likely a code, and 1.10101E+17 an id whose last digits Excel has already lost.
    let is_measure = || cell[mantissa.len()..].contains(['+', '-']) && number.abs() < 1e11;
    (mantissa == cell || is_measure()).then_some(number)
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// As `1.10` does, but not `1,200`.
pub fn ends_in_zeros(text: &str) -> bool {
    let parts = || text.split_once('.').or(text.split_once(',').filter(|(_, fraction)| fraction.len() != 3));
    text.ends_with('0') && parts().is_some_and(|(whole, fraction)| is_digits(whole) && is_digits(fraction))
}

/// 12.0 is 12, as it is in a sheet.
pub fn to_cell(number: f64) -> Cell<'static> {
    let whole = number as i64;
    if whole as f64 == number && number.abs() < TOO_LONG { Cell::Int(whole) } else { Cell::Float(number) }
}

/// Whether a person would take it for a number.
pub fn is_amount(cell: &str) -> bool {
    const AROUND: [char; 10] = [',', ' ', '\u{a0}', '%', '¥', '￥', '$', '€', '(', ')'];
    let mut last = 'e';
    let may_be = cell.chars().all(|c| {
        let takes_sign = matches!(std::mem::replace(&mut last, c), 'e' | 'E' | '¥' | '￥' | '$' | '€');
        matches!(c, '0'..='9' | '.' | 'e' | 'E') || AROUND.contains(&c) || (matches!(c, '+' | '-') && takes_sign)
    });
    may_be && (cell.parse::<f64>().is_ok() || cell.replace(AROUND, "").parse::<f64>().is_ok())
}
