//! Numbers as the decimals that people see, so that 0.1 and 0.2 make 0.3.

use std::cmp::Ordering;
use std::fmt;

use bigdecimal::{BigDecimal, RoundingMode, Zero};

use crate::Cell;
use crate::number::number_or_text;

/// A float holds any decimal of this many digits.
const FLOAT_DIGITS: usize = 15;
const FLOAT_WHOLES: f64 = 1e15;
const PERCENT: [char; 2] = ['%', '％'];
const LONGEST_TEXT: usize = 400;

#[derive(Clone, Debug)]
pub enum Amount {
    /// Stands for the shortest decimal that gives this float.
    Small(f64),
    Big(BigDecimal),
}

impl Amount {
    /// Text counts too, if it is written like `-1,200.50`, `¥80` or, for 0.05, `5%`.
    pub fn of(cell: &Cell) -> Option<Amount> {
        match cell {
            Cell::Int(whole) if (*whole as f64).abs() < FLOAT_WHOLES => Some(Amount::Small(*whole as f64)),
            Cell::Int(whole) => Some(Amount::Big((*whole).into())),
            // Adding zero takes the sign off a negative zero.
            Cell::Float(float) => float.is_finite().then_some(Amount::Small(float + 0.0)),
            Cell::Text(text) | Cell::Json(text) => {
                Amount::read(text.trim()).or_else(|| Amount::read_marked(text.trim()))
            }
            Cell::Null | Cell::Bool(_) => None,
        }
    }

    /// Only text like `-1200.50`. With a leading zero or a `+`, it is a code or a telephone number.
    pub fn plain(text: &str) -> Option<Amount> {
        let text = text.trim();
        let unsigned = text.strip_prefix('-').unwrap_or(text).as_bytes();
        let begins_well = matches!(unsigned, [b'1'..=b'9', ..] | [b'0'] | [b'0', b'.', ..]);
        let is_plain = begins_well && !text.ends_with('.') && !text.contains(',');
        is_plain.then(|| Amount::read(text))?
    }

    pub(super) fn is_percentage(cell: &Cell) -> bool {
        matches!(cell, Cell::Text(text) if text.trim_end().ends_with(PERCENT))
    }

    fn read_marked(text: &str) -> Option<Amount> {
        if let Some(number) = text.strip_suffix(PERCENT) {
            return Some(Amount::read(number.trim_end())?.times(&Amount::Small(0.01)));
        }
        let (sign, rest) = text.strip_prefix('-').map_or(("", text), |rest| ("-", rest));
        Amount::read(&[sign, rest.strip_prefix(['¥', '￥', '$', '€', '£'])?.trim_start()].concat())
    }

    fn read(text: &str) -> Option<Amount> {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        if text.len() > LONGEST_TEXT || !unsigned.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte)) {
            return None;
        }
        if unsigned.contains(',') {
            let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
            let (first, rest) = whole.split_once(',').filter(|_| !fraction.contains(',') && !whole.starts_with('0'))?;
            let is_grouped = (1..=3).contains(&first.len()) && rest.split(',').all(|group| group.len() == 3);
            return Amount::read(&text.replace(',', "")).filter(|_| is_grouped);
        }
        let float: f64 = text.parse().ok()?;
        if unsigned.len() <= FLOAT_DIGITS {
            Some(Amount::Small(float + 0.0))
        } else {
            text.parse().ok().map(Amount::Big)
        }
    }

    /// Most amounts are a whole number of these, which are quick to add.
    fn millionths(&self) -> Option<i64> {
        let Amount::Small(float) = self else { return None };
        let scaled = (float * 1e6).round();
        (scaled.abs() < FLOAT_WHOLES && scaled / 1e6 == *float).then_some(scaled as i64)
    }

    pub(super) fn decimal(&self) -> BigDecimal {
        match (self, self.millionths()) {
            (_, Some(millionths)) => BigDecimal::new(millionths.into(), 6),
            (Amount::Small(float), _) => format!("{float:e}").parse().unwrap_or_default(),
            (Amount::Big(decimal), _) => decimal.clone(),
        }
    }

    pub fn float(&self) -> f64 {
        match self {
            Amount::Small(float) => *float,
            Amount::Big(decimal) => decimal.to_scientific_notation().parse().unwrap_or_default(),
        }
    }

    /// A measurement that used all of a float's digits. What is made from it is no more exact than a float.
    pub fn is_rough(&self) -> bool {
        matches!(self, Amount::Small(_)) && self.millionths().is_none() && self.decimal().digits() > FLOAT_DIGITS as u64
    }

    fn result(decimal: BigDecimal, is_rough: bool) -> Amount {
        let exact = Amount::Big(decimal);
        if is_rough && exact.float().is_finite() { Amount::Small(exact.float()) } else { exact }
    }

    pub fn plus(&self, other: &Amount) -> Amount {
        Amount::result(self.decimal() + other.decimal(), self.is_rough() || other.is_rough())
    }

    pub fn minus(&self, other: &Amount) -> Amount {
        Amount::result(self.decimal() - other.decimal(), self.is_rough() || other.is_rough())
    }

    pub fn times(&self, other: &Amount) -> Amount {
        Amount::result(self.decimal() * other.decimal(), self.is_rough() || other.is_rough())
    }

    /// Nothing for a division by zero. One that does not come out even gives the nearest float.
    pub fn over(&self, other: &Amount) -> Option<Amount> {
        if let (Some(top), Some(bottom)) = (self.millionths(), other.millionths()) {
            return (bottom != 0).then(|| Amount::Small(top as f64 / bottom as f64 + 0.0));
        }
        if self.is_rough() || other.is_rough() {
            return Amount::of(&Cell::Float(self.float() / other.float()));
        }
        let (top, bottom) = (self.decimal(), Some(other.decimal()).filter(|bottom| !bottom.is_zero())?);
        let quotient = &top / &bottom;
        let is_rough = &quotient * bottom != top;
        Some(Amount::result(quotient, is_rough))
    }

    /// The quotient rounded down, and what is left over. Nothing for a division by zero.
    pub fn floored_over(&self, other: &Amount) -> Option<(Amount, Amount)> {
        let (top, bottom) = (self.decimal(), Some(other.decimal()).filter(|bottom| !bottom.is_zero())?);
        let scale = top.fractional_digit_count().max(bottom.fractional_digit_count());
        let [top, bottom] = [top, bottom].map(|decimal| decimal.with_scale(scale).into_bigint_and_exponent().0);
        let rest = (&top % &bottom + &bottom) % &bottom;
        let whole = BigDecimal::new((top - &rest) / bottom, 0);
        Some((Amount::Big(whole), Amount::result(BigDecimal::new(rest, scale), self.is_rough() || other.is_rough())))
    }

    /// Halves go away from zero, as in Excel.
    pub fn rounded(self, decimals: Option<u8>) -> Amount {
        let round = |decimals: u8| self.decimal().with_scale_round(decimals.into(), RoundingMode::HalfUp);
        decimals.map(round).map_or(self, Amount::Big)
    }

    /// A number that a float would change travels as text.
    pub fn into_cell(self) -> Cell<'static> {
        match self {
            Amount::Small(float) if float.fract() == 0.0 && float.abs() < FLOAT_WHOLES => Cell::Int(float as i64),
            Amount::Small(float) => Cell::Float(float),
            big => number_or_text(&big.to_string()).into(),
        }
    }

    pub fn compare(&self, other: &Amount) -> Ordering {
        match (self, other) {
            (Amount::Small(one), Amount::Small(other)) => one.total_cmp(other),
            _ => self.decimal().cmp(&other.decimal()),
        }
    }
}

impl From<usize> for Amount {
    fn from(count: usize) -> Amount {
        Amount::Small(count as f64)
    }
}

/// Equal amounts are written alike.
impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Amount::Small(float) => float.fmt(f),
            Amount::Big(decimal) => decimal.normalized().write_plain_string(f),
        }
    }
}

#[derive(Default)]
pub struct Sum {
    millionths: i128,
    rest: Option<Box<BigDecimal>>,
    is_rough: bool,
}

impl Sum {
    pub fn add(&mut self, amount: &Amount) {
        match amount.millionths() {
            Some(millionths) => self.millionths += i128::from(millionths),
            None => {
                self.is_rough = self.is_rough || amount.is_rough();
                **self.rest.get_or_insert_default() += amount.decimal();
            }
        }
    }

    pub fn total(self) -> Amount {
        match self.rest {
            None if (self.millionths as f64).abs() < FLOAT_WHOLES => Amount::Small(self.millionths as f64 / 1e6),
            rest => {
                Amount::result(BigDecimal::new(self.millionths.into(), 6) + *rest.unwrap_or_default(), self.is_rough)
            }
        }
    }
}
