//! Comparing values by what they mean. To Jinja's own `>`, "9" is above "80", and any text above any number.

use std::cmp::Ordering;

use lingshu_core::excerpt;
use lingshu_table::Cell;
use lingshu_table::values::Meaning;
use minijinja::value::{Rest, ValueKind};
use minijinja::{Environment, Error, ErrorKind, State, Value};

use crate::jinja::{bounded, invalid, moment};
use crate::source::ORDERED;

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
    env.add_function(ORDERED, ordered);
}

/// Values with a sign between each two, as in `1 < n <= 9`.
fn ordered(state: &State, chain: Rest<Value>) -> Result<bool, Error> {
    for link in chain.windows(3).step_by(2) {
        let test = TESTS.iter().find(|(names, _)| link[1].as_str() == Some(names[0]));
        let (_, holds) = test.ok_or(ErrorKind::UnknownTest)?;
        if !order(state, &link[0], &link[2])?.is_some_and(holds) {
            return Ok(false);
        }
    }
    Ok(true)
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
