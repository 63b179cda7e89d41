//! The filters that order or add up a list. They read numbers and dates in text, as table steps do.

use std::cmp::Ordering;

use lingshu_table::values::{Amount, Meaning, Sum, write_order};
use minijinja::value::{Kwargs, Serde};
use minijinja::{Environment, Error, ErrorKind, State, Value};

use crate::comparing::{cell, meaning, order, shown};
use crate::jinja::{bounded, invalid};

pub(crate) fn add_filters(env: &mut Environment) {
    for (name, wanted) in [("min", Ordering::Less), ("max", Ordering::Greater)] {
        env.add_filter(name, move |state: &State, list: Value, options: Kwargs| extreme(state, list, options, wanted));
    }
    env.add_filter("sort", sort);
    env.add_filter("sum", sum);
}

/// Each item, after its part at a `path` such as `site.name`. That is null where it is missing, but some item must have it.
fn keyed(state: &State, list: &Value, path: Option<&str>) -> Result<Vec<(Value, Value)>, Error> {
    let step = |value: Value, name: &str| {
        value.get_item(&name.parse::<usize>().map_or_else(|_| name.into(), Value::from)).unwrap_or_default()
    };
    let (mut items, mut is_found) = (Vec::new(), false);
    for item in list.try_iter()? {
        state.consume_fuel(1)?;
        let key = path.into_iter().flat_map(|path| path.trim().split('.')).fold(item.clone(), step);
        is_found |= !key.is_undefined();
        items.push((if key.is_undefined() { ().into() } else { key }, item));
    }
    if list.is_undefined() || !(is_found || items.is_empty()) {
        Err(ErrorKind::UndefinedError.into())
    } else {
        Ok(items)
    }
}

fn sort(state: &State, list: Value, options: Kwargs) -> Result<Value, Error> {
    let (paths, is_reversed): (Option<&str>, Option<bool>) = (options.get("attribute")?, options.get("reverse")?);
    let minds_case = options.get::<Option<bool>>("case_sensitive")? == Some(true);
    options.assert_all_used()?;
    let mut items = Vec::from_iter(keyed(state, &list, None)?.into_iter().map(|(_, item)| (Vec::new(), item)));
    let list = Value::from_iter(items.iter().map(|(_, item)| item.clone()));
    for path in paths.map_or(vec![None], |paths| paths.split(',').map(Some).collect()) {
        for ((bytes, _), (key, _)) in items.iter_mut().zip(keyed(state, &list, path)?) {
            write_key(state, bytes, bounded(&key)?, is_reversed == Some(true), minds_case)?;
        }
    }
    items.sort_by(|(one, _), (other, _)| one.cmp(other));
    Ok(items.into_iter().map(|(_, item)| item).collect())
}

/// A list or an object goes by its parts in turn.
fn write_key(
    state: &State,
    bytes: &mut Vec<u8>,
    key: &Value,
    is_reversed: bool,
    minds_case: bool,
) -> Result<(), Error> {
    if let Some(words) = cased(state, key, minds_case)? {
        // Where words stand among other values, and then by their own bytes.
        write_order(bytes, &"a".into(), is_reversed);
        bytes.extend(words.bytes().chain([0]).map(|byte| if is_reversed { !byte } else { byte }));
    } else if let Some(cell) = cell(state, key)? {
        write_order(bytes, &cell, is_reversed);
    }
    let mut parts = key.as_object().and_then(|parts| parts.try_iter_pairs()).into_iter().flatten();
    parts.try_for_each(|(_, part)| write_key(state, bytes, &part, is_reversed, minds_case))
}

/// With `case_sensitive`, words go by their code points, as in Jinja.
fn cased(state: &State, value: &Value, minds_case: bool) -> Result<Option<String>, Error> {
    let meaning = if minds_case { meaning(state, value)? } else { None };
    Ok(if let Some(Meaning::Words(words, _)) = meaning { Some(words) } else { None })
}

/// Blanks are passed over.
fn extreme(state: &State, list: Value, options: Kwargs, wanted: Ordering) -> Result<Value, Error> {
    let mut items = keyed(state, &list, options.get("attribute")?)?.into_iter();
    let minds_case = options.get::<Option<bool>>("case_sensitive")? == Some(true);
    options.assert_all_used()?;
    let Some(mut best) = items.next() else { return Ok(Value::UNDEFINED) };
    for next in items {
        let order = match cased(state, &next.0, minds_case)?.zip(cased(state, &best.0, minds_case)?) {
            Some((next, best)) => Some(next.cmp(&best)),
            None => order(state, &next.0, &best.0)?,
        };
        let is_better = match order {
            Some(order) => order == wanted,
            None => {
                !meaning(state, &next.0)?.is_some_and(|next| next.may_be_blank())
                    || cell(state, &best.0)?.is_some_and(|best| best.is_blank())
            }
        };
        if is_better {
            best = next;
        }
    }
    Ok(best.1)
}

fn sum(state: &State, list: Value, path: Option<&str>, start: Option<Value>, options: Kwargs) -> Result<Value, Error> {
    let (path, start) = (path.or(options.get("attribute")?), start.or(options.get("start")?));
    // From `[]` it joins lists.
    if start.as_ref().is_some_and(|start| start.as_object().is_some()) {
        return minijinja::filters::sum(state, list, path, start, options.clone());
    }
    options.assert_all_used()?;
    let mut sum = Sum::default();
    for value in keyed(state, &list, path)?.into_iter().map(|(key, _)| key).chain(start) {
        match cell(state, &value)? {
            Some(cell) if cell.is_blank() => {}
            Some(lingshu_table::Cell::Bool(truth)) => sum.add(&usize::from(truth).into()),
            cell => match cell.as_ref().and_then(Amount::of) {
                Some(amount) => sum.add(&amount),
                None => return Err(invalid(format!("`{}` cannot be added, as it is not a number", shown(&value)?))),
            },
        }
    }
    Ok(Serde(sum.total().into_cell()).into())
}
