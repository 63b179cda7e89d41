//! Comparing values by what they mean. To Jinja's own `>`, "9" is above "80", and any text above any number.

use std::cmp::Ordering;

use lingshu_core::excerpt;
use lingshu_table::Cell;
use lingshu_table::values::Meaning;
use minijinja::value::{Rest, ValueKind};
use minijinja::{Environment, Error, ErrorKind, State, Value};

use crate::arithmetic::{BYTES_PER_FUEL, SIGNS, amount, as_jinja_does, calculate};
use crate::jinja::{LARGEST_RESULT, bounded, invalid, moment, weight};
use crate::source::OPERATE;

type Holds = fn(Ordering) -> bool;

/// Each by its sign, and then by its other names.
const TESTS: [(&[&str], Holds); 4] = [
    (&[">", "above", "gt", "greaterthan"], Ordering::is_gt),
    (&[">=", "at_least", "ge"], Ordering::is_ge),
    (&["<", "below", "lt", "lessthan"], Ordering::is_lt),
    (&["<=", "at_most", "le"], Ordering::is_le),
];

pub(crate) fn add_tests(env: &mut Environment) {
    for (names, holds) in TESTS {
        for name in names {
            env.add_test(*name, move |state: &State, left: &Value, right: &Value| {
                order(state, left, right).map(|order| order.is_some_and(holds))
            });
        }
    }
    env.add_test("same", same);
    for name in ["==", "eq", "equalto"] {
        env.add_test(name, equal);
    }
    for name in ["!=", "ne"] {
        env.add_test(name, |state: &State, left: &Value, right: &Value| equal(state, left, right).map(|is| !is));
    }
    env.add_test("in", is_in);
    env.add_function(OPERATE, operate);
}

/// Values with a sign between each two, as in `1 < n <= 9` or `a + b - c`. The signs all bind alike.
fn operate(state: &State, chain: Rest<Value>) -> Result<Value, Error> {
    let mut result = chain.first().cloned().unwrap_or_default();
    for link in chain.windows(3).step_by(2) {
        let sign = link[1].as_str().unwrap_or_default();
        if SIGNS.contains(&sign) {
            result = calculate(state, &result, sign, &link[2])?;
        } else if holds(state, &link[0], sign, &link[2])? {
            result = true.into();
        } else {
            return Ok(false.into());
        }
    }
    Ok(result)
}

fn holds(state: &State, left: &Value, sign: &str, right: &Value) -> Result<bool, Error> {
    match sign {
        _ if left.is_undefined() || right.is_undefined() => Err(ErrorKind::UndefinedError.into()),
        "==" | "!=" => Ok(equal(state, left, right)? == (sign == "==")),
        "in" | "not_in" => Ok(is_in(state, left, right)? == (sign == "in")),
        _ => {
            let (_, holds) = TESTS.iter().find(|(names, _)| names[0] == sign).ok_or(ErrorKind::UnknownTest)?;
            Ok(order(state, left, right)?.is_some_and(holds))
        }
    }
}

/// Text is read as a number only beside a number: as versions, `1.10` and `1.1` differ.
fn equal(state: &State, left: &Value, right: &Value) -> Result<bool, Error> {
    let work = match (left.kind(), right.kind()) {
        (ValueKind::Number, ValueKind::String) | (ValueKind::String, ValueKind::Number) => {
            let amounts = amount(state, left)?.zip(amount(state, right)?);
            return Ok(amounts.is_some_and(|(left, right)| left.compare(&right).is_eq()));
        }
        (ValueKind::String, ValueKind::String) => left.as_str().map_or(0, str::len) / BYTES_PER_FUEL,
        _ if left.as_object().and(right.as_object()).is_none() => 0,
        _ if left.len().zip(right.len()).is_some_and(|(left, right)| left != right) => return Ok(false),
        _ => weight(bounded(left)?, LARGEST_RESULT).unwrap_or_default(),
    };
    state.consume_fuel(work as u64)?;
    Ok(left == right)
}

fn is_in(state: &State, value: &Value, within: &Value) -> Result<bool, Error> {
    if within.is_undefined() {
        return Err(ErrorKind::UndefinedError.into());
    }
    if !matches!(within.kind(), ValueKind::Seq | ValueKind::Iterable) {
        state.consume_fuel((within.as_str().map_or(0, str::len) / BYTES_PER_FUEL) as u64)?;
        return Ok(as_jinja_does(bounded(value)?, "in", within)?.is_true());
    }
    for (index, item) in within.try_iter()?.enumerate() {
        // Looking at an item is far less work than an instruction.
        state.consume_fuel(u64::from(index % 4 == 0))?;
        if equal(state, value, &item)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn same(state: &State, left: &Value, right: &Value) -> Result<bool, Error> {
    let are_texts = left.as_str().and(right.as_str()).is_some();
    Ok(match (meaning(state, left)?, meaning(state, right)?) {
        _ if left == right => true,
        (Some(Meaning::Words(left, _)), Some(Meaning::Words(right, _))) => left == right,
        // As codes, `007` and `7` differ.
        (Some(Meaning::Number(..) | Meaning::Quantity(..)), _) if are_texts => false,
        (Some(left), Some(right)) => left.compare(&right) == Some(Ordering::Equal),
        _ => false,
    })
}

/// None for a blank, or for a mark such as `--` that stands for one.
pub(crate) fn order(state: &State, left: &Value, right: &Value) -> Result<Option<Ordering>, Error> {
    let is_plain = |value: &Value| matches!(value.kind(), ValueKind::Number | ValueKind::Bool);
    if is_plain(left) && is_plain(right) {
        return Ok(Some(left.cmp(right)));
    }
    if let (Some(left), Some(right)) = (meaning(state, left)?, meaning(state, right)?) {
        let order = left.compare(&right);
        if order.is_some() || left.may_be_blank() || right.may_be_blank() {
            return Ok(order);
        }
    }
    let (left, right) = (shown(left)?, shown(right)?);
    Err(invalid(format!("`{left}` cannot be compared with `{right}`")))
}

pub(crate) fn shown(value: &Value) -> Result<String, Error> {
    Ok(excerpt(&bounded(value)?.to_string()))
}

pub(crate) fn meaning(state: &State, value: &Value) -> Result<Option<Meaning>, Error> {
    Ok(cell(state, value)?.as_ref().map(Meaning::of))
}

/// Nothing for a list or an object. An instant is put in the run's zone, where dates and local times are.
pub(crate) fn cell<'a>(state: &State, value: &'a Value) -> Result<Option<Cell<'a>>, Error> {
    state.consume_fuel(1 + value.as_str().map_or(0, |text| text.len() as u64 / 16))?;
    Ok(Some(match (value.kind(), value.as_str()) {
        (_, Some(text)) => match moment(state, text.trim()) {
            Ok((instant, form)) if form.offset().is_some() => {
                instant.timestamp().display_with_offset(instant.offset()).to_string().into()
            }
            _ => text.into(),
        },
        (ValueKind::Undefined, _) => return Err(ErrorKind::UndefinedError.into()),
        (ValueKind::None, _) => Cell::Null,
        (ValueKind::Bool, _) => value.is_true().into(),
        _ if value.is_integer() => value.as_i64().map_or_else(|| value.to_string().into(), Cell::Int),
        (ValueKind::Number, _) => f64::try_from(value.clone())?.into(),
        _ => return Ok(None),
    }))
}
