//! Arithmetic on numbers that travel as text. To Jinja's own signs, `"33.3" * 2` is `"33.333.3"`.

use std::sync::LazyLock;

use lingshu_table::values::Amount;
use minijinja::value::{Serde, ValueKind};
use minijinja::{Environment, Error, ErrorKind, Expression, State, Value, context};

use crate::comparing::{cell, shown};
use crate::jinja::invalid;

pub(crate) const SIGNS: [&str; 6] = ["+", "-", "*", "/", "//", "%"];
/// MiniJinja's own price for text.
pub(crate) const BYTES_PER_FUEL: usize = 64;

pub(crate) fn calculate(state: &State, left: &Value, sign: &str, right: &Value) -> Result<Value, Error> {
    if left.is_integer() && right.is_integer() && sign != "/" {
        return on_integers(left, sign, right).map_or_else(|| as_jinja_does(left, sign, right), |n| Ok(n.into()));
    }
    if left.is_undefined() || right.is_undefined() {
        return Err(ErrorKind::UndefinedError.into());
    }
    let has_text = left.as_str().or(right.as_str()).is_some();
    let (first, second) = (amount(state, left)?, amount(state, right)?);
    if let (Some(first), Some(second)) = (&first, &second) {
        // A float such as a third is no decimal that anyone wrote, and three of it should make 1.
        if !has_text && (first.is_rough() || second.is_rough()) {
            return as_jinja_does(left, sign, right);
        }
        let result = exactly(first, sign, second).ok_or_else(|| invalid("a number cannot be divided by zero"))?;
        // Numbers alone never turn into text.
        return Ok(if has_text { Serde(result.into_cell()).into() } else { result.float().into() });
    }
    if has_text {
        let is_unclear = match sign {
            // Words join with anything, and so do two codes.
            "+" => looks_numeric(left) && looks_numeric(right) && !(is_code(left) && is_code(right)),
            "*" => [left, right].iter().any(|side| side.as_str().is_some() && begins_as_number(side)),
            _ => true,
        };
        if is_unclear {
            let value = shown(if first.is_none() { left } else { right })?;
            return Err(invalid(format!("`{value}` is not a plain number. Convert it first, or join text with `~`")));
        }
    }
    let work = match sign {
        "+" => bytes(left).saturating_add(bytes(right)),
        "*" => [(left, right), (right, left)]
            .iter()
            .fold(0, |most, (part, times)| bytes(part).saturating_mul(times.as_usize().unwrap_or(1)).max(most)),
        _ => 0,
    };
    state.consume_fuel((work / BYTES_PER_FUEL) as u64)?;
    as_jinja_does(left, sign, right)
}

/// Counters, which are most of the work. Nothing for what is unusual.
fn on_integers(left: &Value, sign: &str, right: &Value) -> Option<i64> {
    let (left, right) = (left.as_i64()?, right.as_i64()?);
    match sign {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "//" => (right > 0).then(|| left.div_euclid(right)),
        _ => (right > 0).then(|| left.rem_euclid(right)),
    }
}

fn exactly(left: &Amount, sign: &str, right: &Amount) -> Option<Amount> {
    match sign {
        "+" => Some(left.plus(right)),
        "-" => Some(left.minus(right)),
        "*" => Some(left.times(right)),
        "/" => left.over(right),
        "//" => left.floored_over(right).map(|(whole, _)| whole),
        _ => left.floored_over(right).map(|(_, rest)| rest),
    }
}

/// MiniJinja's operators can be reached only through an expression. The caller pays the fuel.
pub(crate) fn as_jinja_does(left: &Value, sign: &str, right: &Value) -> Result<Value, Error> {
    static BARE: LazyLock<Environment<'static>> = LazyLock::new(Environment::empty);
    static OPERATORS: LazyLock<Vec<(&str, Expression<'static, 'static>)>> = LazyLock::new(|| {
        let compile = |sign| BARE.compile_expression_owned(format!("a {sign} b")).expect("an operator");
        SIGNS.into_iter().chain(["in"]).map(|sign| (sign, compile(sign))).collect()
    });
    let (_, operator) = OPERATORS.iter().find(|(known, _)| *known == sign).ok_or(ErrorKind::InvalidOperation)?;
    operator.eval(context! { a => left.clone(), b => right.clone() })
}

/// Of a number, or of text that is plainly one.
pub(crate) fn amount(state: &State, value: &Value) -> Result<Option<Amount>, Error> {
    Ok(match value.kind() {
        ValueKind::Number => cell(state, value)?.as_ref().and_then(Amount::of),
        _ => value.as_str().and_then(Amount::plain),
    })
}

fn looks_numeric(value: &Value) -> bool {
    value.is_number() || value.as_str().is_some_and(|text| Amount::of(&text.into()).is_some())
}

fn begins_as_number(value: &Value) -> bool {
    let text = value.as_str().unwrap_or_default().trim_start_matches([' ', '-']);
    text.starts_with(char::is_numeric) || looks_numeric(value)
}

fn is_code(value: &Value) -> bool {
    value.as_str().is_some_and(|text| matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]))
}

/// An item of a list costs one fuel.
fn bytes(value: &Value) -> usize {
    value.as_str().map_or_else(|| value.len().unwrap_or(0).saturating_mul(BYTES_PER_FUEL), str::len)
}
