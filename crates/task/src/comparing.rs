//! Comparing values by what they mean. To Jinja's own `>`, "9" is above "80", and any text above any number.

use std::cmp::Ordering;
use std::sync::LazyLock;

use lingshu_core::excerpt;
use lingshu_table::values::{Amount, Moment};
use minijinja::{Environment, Error, State, Value};
use regex::{Captures, Regex};

use crate::jinja::{invalid, moment};

enum Meaning {
    Blank,
    /// With its unit, such as `%`.
    Amount(Amount, String),
    Date(Moment),
    Clock(Vec<u8>),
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

/// Turns `a.b > 80` into `a.b is above(80)`, since MiniJinja's operators cannot be replaced. Only a plain value against
/// a written number is touched: there the test binds just as the operator does.
pub(crate) fn by_meaning(expression: &str) -> String {
    static COMPARISON: LazyLock<Regex> = LazyLock::new(|| {
        let text = r#""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"#;
        let value = format!(r"[^\W\d]\w*(?:\.\w+|\[(?:-?\d+|{text})\])*");
        let before = r"(?:^|\(|\b(?:and|or|not|if)\b)\s*";
        let pattern = format!(r"{text}|({before}{value})\s*([<>]=?)\s*(-?[0-9]+(?:\.[0-9]+)?)\s*");
        Regex::new(&pattern).expect("the pattern is sound")
    });
    if !expression.contains(['<', '>']) {
        return expression.to_owned();
    }
    let rewrite = |found: &Captures| {
        let rest = &expression[found.get_match().end()..];
        let is_whole = rest.is_empty() || [")", "and", "or", "else"].iter().any(|end| rest.starts_with(end));
        let test = match found.get(2).filter(|_| is_whole).map(|sign| sign.as_str()) {
            Some(">") => "above",
            Some(">=") => "at_least",
            Some("<") => "below",
            Some(_) => "at_most",
            None => return found[0].to_owned(),
        };
        format!("{} is {test}({}) ", &found[1], &found[3])
    };
    COMPARISON.replace_all(expression, rewrite).trim_end().to_owned()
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
        (Amount(left, unit), Amount(right, other)) if unit == other => Some(left.compare(right)),
        // Any time of a day is on that day.
        (Date(left), Date(right)) if left.time.is_none() => Some(right.compare(left).reverse()),
        (Date(left), Date(right)) => Some(left.compare(right)),
        (Clock(left), Clock(right)) => Some(left.cmp(right)),
        // What begins with a digit may be a date such as 01/02/2027, which no alphabet puts in order.
        (Words(left), Words(right)) if !left.starts_with(char::is_numeric) => Some(left.cmp(right)),
        _ => None,
    }
}

fn meaning(state: &State, value: &Value) -> Result<Meaning, Error> {
    if value.is_undefined() {
        return Err(minijinja::ErrorKind::UndefinedError.into());
    }
    if let (false, Ok(number)) = (value.is_integer(), f64::try_from(value.clone()))
        && let Some(amount) = Amount::of(&number.into())
    {
        return Ok(Meaning::Amount(amount, String::new()));
    }
    let written = if value.is_none() { String::new() } else { value.to_string() };
    let text = match moment(state, written.trim()) {
        Ok((instant, form)) if form.offset().is_some() => instant.strftime("%F %T").to_string(),
        _ => written.trim().to_owned(),
    };
    let date = || Moment::of(&text.as_str().into()).map(Meaning::Date);
    let blank = text.is_empty().then_some(Meaning::Blank);
    Ok(blank.or_else(date).or_else(|| clock(&text)).or_else(|| amount(&text)).unwrap_or(Meaning::Words(text)))
}

fn clock(text: &str) -> Option<Meaning> {
    let mut numbers: Vec<u8> = text.split([':', '：']).map(|field| field.parse().ok()).collect::<Option<_>>()?;
    (numbers.len() > 1).then(|| {
        numbers.resize(3, 0);
        Meaning::Clock(numbers)
    })
}

fn amount(text: &str) -> Option<Meaning> {
    let (number, unit) = text.split_at(text.rfind(|letter: char| letter.is_ascii_digit())? + 1);
    Some(Meaning::Amount(Amount::of(&number.into())?, unit.trim().to_owned()))
}
