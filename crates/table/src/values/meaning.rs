//! Which of two values is the greater. Conditions on tables and comparisons in templates both ask here.

use std::cmp::Ordering;

use super::{Amount, Moment, write_order};
use crate::Cell;
use crate::formats::dates;

#[derive(Clone, Debug)]
pub enum Meaning {
    Blank,
    /// With whether it is written as a percentage.
    Number(Amount, bool),
    /// With its unit, such as `℃`.
    Quantity(Amount, String),
    Moment(Moment),
    Clock(Vec<u8>),
    /// With the bytes that it sorts by.
    Words(String, Vec<u8>),
}

impl Meaning {
    pub fn of(cell: &Cell) -> Meaning {
        if cell.is_blank() {
            return Meaning::Blank;
        }
        let number = Amount::of(cell).map(|amount| Meaning::Number(amount, Amount::is_percentage(cell)));
        number.or_else(|| Moment::of(cell).map(Meaning::Moment)).unwrap_or_else(|| {
            let text = cell.text();
            let text = dates::in_figures(text.trim()).map_or(text, Into::into);
            let measured =
                || quantity(text.trim()).map(|(amount, unit)| Meaning::Quantity(amount, unit.trim().to_owned()));
            clock(text.trim()).or_else(measured).unwrap_or_else(|| {
                let mut key = Vec::new();
                write_order(&mut key, cell, false);
                Meaning::Words(text.trim().to_owned(), key)
            })
        })
    }

    /// Nothing if the two have no sure order.
    pub fn compare(&self, other: &Meaning) -> Option<Ordering> {
        use Meaning::*;
        match (self, other) {
            // Beside a percentage, 0.8 is 80%; but 80 may be meant as 80% too.
            (Number(plain, false), Number(_, true)) | (Number(_, true), Number(plain, false))
                if plain.float().abs() > 1.0 =>
            {
                None
            }
            (Number(left, _), Number(right, _)) => Some(left.compare(right)),
            (Quantity(left, unit), Quantity(right, other)) if unit == other => Some(left.compare(right)),
            // Any time of a day is on that day.
            (Moment(left), Moment(right)) if left.time.is_none() => Some(right.compare(left).reverse()),
            (Moment(left), Moment(right)) => Some(left.compare(right)),
            (Clock(left), Clock(right)) => Some(left.cmp(right)),
            (Words(left, key), Words(right, other)) => {
                // 01/02/2027 is a date that no alphabet puts in order, while 2027-01 and 2027Q1 are in order.
                let digits = [left, right].map(|text| text.chars().take_while(|c| c.is_numeric()).count());
                let is_timed = || dates::has_time_words(left) && dates::has_time_words(right);
                ((matches!(digits, [0, 0] | [(4..), (4..)]) && !is_timed()) || left == right).then(|| key.cmp(other))
            }
            _ => None,
        }
    }

    /// Where it has no order, a mark such as `--` or `N/A` stands for a blank. But `85℃` is a value.
    pub fn may_be_blank(&self) -> bool {
        match self {
            Meaning::Words(words, _) => !words.contains(char::is_numeric),
            other => matches!(other, Meaning::Blank),
        }
    }
}

fn clock(text: &str) -> Option<Meaning> {
    let mut numbers: Vec<u8> = text.split([':', '：']).map(|field| field.parse().ok()).collect::<Option<_>>()?;
    (2..=3).contains(&numbers.len()).then(|| {
        numbers.resize(3, 0);
        Meaning::Clock(numbers)
    })
}

/// An amount and what follows it, as in `-5℃` or `2.5 m3/h`.
pub(super) fn quantity(text: &str) -> Option<(Amount, &str)> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let bare = ["m2", "m3"].iter().find_map(|power| text.split_once(power)).map_or(text, |(bare, _)| bare);
    let (number, unit) = text.split_at(bare.rfind(is_digit)? + 1);
    Some((Amount::of(&number.replace('−', "-").into())?, unit))
}
