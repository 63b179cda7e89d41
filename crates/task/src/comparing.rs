//! Comparing values by what they mean. To Jinja's own `>`, "9" is above "80", and any text above any number.

use std::cmp::Ordering;

use lingshu_core::excerpt;
use minijinja::{Environment, Error, State, Value};

use crate::jinja::{invalid, moment};

enum Meaning {
    Blank,
    /// With its unit, such as `%`. A whole number is also kept exactly.
    Amount(f64, Option<i128>, String),
    /// Year, month and day, and then the time, if it has one.
    Date(Vec<i64>),
    Clock(Vec<i64>),
    Words(String),
}

pub(crate) fn add_tests(env: &mut Environment) {
    let ordered = |holds: fn(Ordering) -> bool| {
        move |state: &State, left: &Value, right: &Value| order(state, left, right).map(|it| it.is_some_and(holds))
    };
    env.add_test("above", ordered(Ordering::is_gt));
    env.add_test("at_least", ordered(Ordering::is_ge));
    env.add_test("below", ordered(Ordering::is_lt));
    env.add_test("at_most", ordered(Ordering::is_le));
    env.add_test("same", same);
}

fn same(state: &State, left: &Value, right: &Value) -> Result<bool, Error> {
    let meanings = (meaning(state, left)?, meaning(state, right)?);
    // As codes, `007` and `7` differ.
    let are_codes = left.as_str().and(right.as_str()).is_some() && matches!(meanings.0, Meaning::Amount(..));
    Ok(left == right || !are_codes && compare(&meanings.0, &meanings.1) == Some(Ordering::Equal))
}

/// None for a blank, or for a mark such as `--` that stands for one.
fn order(state: &State, left: &Value, right: &Value) -> Result<Option<Ordering>, Error> {
    let meanings = [meaning(state, left)?, meaning(state, right)?];
    let is_blank = |meaning: &Meaning| match meaning {
        Meaning::Words(words) => !words.contains(char::is_numeric),
        other => matches!(other, Meaning::Blank),
    };
    match compare(&meanings[0], &meanings[1]) {
        None if !meanings.iter().any(is_blank) => {
            let [left, right] = [left, right].map(|value| excerpt(&value.to_string()).to_string());
            Err(invalid(format!("`{left}` cannot be compared with `{right}`")))
        }
        order => Ok(order),
    }
}

fn compare(left: &Meaning, right: &Meaning) -> Option<Ordering> {
    use Meaning::*;
    match (left, right) {
        (Amount(.., unit), Amount(.., other)) if unit != other => None,
        (Amount(_, Some(left), _), Amount(_, Some(right), _)) => Some(left.cmp(right)),
        (Amount(left, ..), Amount(right, ..)) => left.partial_cmp(right),
        // Any time of a day is on that day.
        (Date(left), Date(right)) if left.len() == 3 || right.len() == 3 => Some(left[..3].cmp(&right[..3])),
        (Date(left), Date(right)) | (Clock(left), Clock(right)) => Some(left.cmp(right)),
        // What begins with a digit may be a date such as 01/02/2027, which no alphabet puts in order.
        (Words(left), Words(right)) if !left.starts_with(char::is_numeric) => Some(left.cmp(right)),
        _ => None,
    }
}

fn meaning(state: &State, value: &Value) -> Result<Meaning, Error> {
    if value.is_undefined() {
        return Err(minijinja::ErrorKind::UndefinedError.into());
    }
    let written = if value.is_none() { String::new() } else { value.to_string() };
    let text = match moment(state, written.trim()) {
        Ok((instant, form)) if form.offset().is_some() => instant.strftime("%F %T").to_string(),
        _ => written.trim().to_owned(),
    };
    Ok(if text.is_empty() {
        Meaning::Blank
    } else {
        time(&text).or_else(|| amount(&text)).unwrap_or(Meaning::Words(text))
    })
}

/// The year comes first, so that nothing is guessed: `2027/1/2 8:30`, `2027年1月2日`, `8:30`.
fn time(text: &str) -> Option<Meaning> {
    let fields =
        Vec::from_iter(text.split(|letter| "-/.年月日 T:：时点分秒".contains(letter)).filter(|it| !it.is_empty()));
    let mut numbers: Vec<i64> = fields.iter().map(|field| field.parse().ok()).collect::<Option<_>>()?;
    match (fields.first()?.len(), numbers.len()) {
        (4, 3) => Some(Meaning::Date(numbers)),
        (4, 4..=7) => {
            numbers.resize(6, 0);
            Some(Meaning::Date(numbers))
        }
        (1 | 2, 2 | 3) if text.contains([':', '：']) => {
            numbers.resize(3, 0);
            Some(Meaning::Clock(numbers))
        }
        _ => None,
    }
}

fn amount(text: &str) -> Option<Meaning> {
    let end = text.rfind(|letter: char| letter.is_ascii_digit())? + 1;
    let (number, unit) = text.split_at(end);
    let is_grouped = number.split('.').next()?.split(',').skip(1).all(|group| group.len() == 3);
    let number = if is_grouped { number.replace(',', "") } else { number.to_owned() };
    Some(Meaning::Amount(number.parse().ok()?, number.parse().ok(), unit.trim().to_owned()))
}
