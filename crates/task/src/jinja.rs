//! The template language as Lingshu sets it up, and the limits on what a template may cost.
//!
//! MiniJinja recurses on nested expressions and values, and a stack overflow would end the server. So
//! nesting is bounded by a template's length (nothing can accumulate across a loop's turns), and
//! whatever is not small is done on a stack that is deep enough for that.

use std::sync::{LazyLock, Mutex};

use jiff::{Span, Timestamp, ZonedDateTime, civil, fmt::temporal::Pieces, tz::TimeZone};
use lingshu_table::values::Amount;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::{Rest, Serde, ValueKind};
use minijinja::{Environment, Error, ErrorKind, UndefinedBehavior, Value};
use tokio::runtime::{Handle, RuntimeFlavor};

/// Most templates stay within this.
pub(crate) static LIGHT: LazyLock<Environment<'static>> = LazyLock::new(|| environment(4_000));
/// Enough to loop over a few hundred thousand rows; stops a runaway within about a second.
static HEAVY: LazyLock<Environment<'static>> = LazyLock::new(|| environment(10_000_000));

const LONGEST_SOURCE: usize = 128 << 10;
const LONGEST_SMALL_SOURCE: usize = 500;
/// Only reserved; memory is used as the stack grows.
const DEEP_STACK: usize = 512 << 20;
/// In values, with text counting one for every 16 bytes.
pub(crate) const LARGEST_RESULT: usize = 5_000_000;
/// Short of the depth at which stored JSON could no longer be read.
const DEEPEST_RESULT: usize = 100;

fn environment(fuel: u64) -> Environment<'static> {
    let mut env = Environment::new();
    env.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    env.set_fuel(Some(fuel));
    env.set_debug(false);
    env.set_syntax(SyntaxConfig::builder().keep_trailing_newline(true).build().expect("the default delimiters"));
    // Values print as JSON does, not as Python does, and null prints as nothing.
    env.set_formatter(|out, state, value| match value.kind() {
        ValueKind::None => Ok(()),
        ValueKind::Bool | ValueKind::Seq | ValueKind::Map => {
            let json = serde_json::to_string(bounded(value)?).map_err(invalid)?;
            minijinja::escape_formatter(out, state, &json.into())
        }
        _ => minijinja::escape_formatter(out, state, value),
    });
    env.set_recursion_limit(16);
    env.remove_global("namespace");
    // Aids to debugging, whose cost fuel does not measure.
    env.remove_filter("pprint");
    env.remove_global("debug");
    env.add_filter("shift", shift);
    env.add_filter("strftime", strftime);
    env.add_filter("readable", readable);
    env.add_filter("round", round);
    crate::lists::add_filters(&mut env);
    crate::comparing::add_tests(&mut env);
    env
}

pub(crate) fn compile<T: Send>(source: &str, compile: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    match source.len() {
        ..=LONGEST_SMALL_SOURCE => compile(),
        length if length <= LONGEST_SOURCE => off_runtime(|| on_deep_stack(compile)),
        _ => Err(invalid(format!("the template is past the limit of {} KiB", LONGEST_SOURCE >> 10))),
    }
}

/// If `light` ran out of fuel, does the work again with more: one such job at a time, which bounds
/// their memory, and off the runtime's workers, so that other runs go on meanwhile.
pub(crate) fn or_heavy<T: Send>(
    light: Result<T, Error>,
    again: impl FnOnce(&Environment<'static>) -> Result<T, Error> + Send,
) -> Result<T, Error> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    if !light.as_ref().is_err_and(|error| error.kind() == ErrorKind::OutOfFuel) {
        return light;
    }
    off_runtime(|| {
        let _turn = ONE_AT_A_TIME.lock();
        on_deep_stack(|| again(&HEAVY))
    })
}

pub(crate) fn off_runtime<T>(work: impl FnOnce() -> T) -> T {
    match Handle::try_current().map(|runtime| runtime.runtime_flavor()) {
        Ok(RuntimeFlavor::MultiThread) => tokio::task::block_in_place(work),
        _ => work(),
    }
}

fn on_deep_stack<T: Send>(work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(DEEP_STACK).spawn_scoped(scope, work).map_err(invalid)?;
        thread.join().unwrap_or_else(|_| Err(invalid("the template engine crashed")))
    })
}

/// Lists can share their parts, so one that cost little fuel may still be vast once written out.
pub(crate) fn bounded(value: &Value) -> Result<&Value, Error> {
    weight(value, LARGEST_RESULT).map(|_| value).ok_or_else(|| invalid("the value is past the limit on size or depth"))
}

/// Nothing if it is over `most`, or too deep.
pub(crate) fn weight(value: &Value, most: usize) -> Option<usize> {
    fn spend(value: &Value, budget: &mut usize, depth: usize) -> Option<()> {
        *budget = budget.checked_sub(1 + value.as_str().map_or(0, |text| text.len() / 16))?;
        let Some(object) = value.as_object() else { return Some(()) };
        let depth = depth.checked_sub(1)?;
        object.try_iter_pairs().into_iter().flatten().try_for_each(|(_, part)| spend(&part, budget, depth))
    }
    let mut left = most;
    spend(value, &mut left, DEEPEST_RESULT).map(|()| most - left)
}

pub(crate) fn invalid(error: impl ToString) -> Error {
    Error::new(ErrorKind::InvalidOperation, error.to_string())
}

/// A date, a date and time, or one with an offset; the last is placed in the run's zone if it agrees with it.
pub(crate) fn moment(state: &minijinja::State, text: &str) -> Result<(ZonedDateTime, Pieces<'static>), jiff::Error> {
    let pieces = Pieces::parse(text)?.into_owned();
    let local = pieces.date().to_datetime(pieces.time().unwrap_or(civil::Time::midnight()));
    if pieces.offset().is_none() {
        return Ok((local.to_zoned_datetime(TimeZone::UTC)?, pieces));
    }
    let zone = state.lookup("slot").and_then(|slot| slot.get_attr("timezone").ok());
    let zone = zone.and_then(|name| lingshu_schedule::zone(name.as_str()?).ok()).unwrap_or(TimeZone::UTC);
    Ok((text.parse::<Timestamp>()?.to_zoned_datetime(zone), pieces))
}

/// `slot.date | shift("-1 month")`. The result has the form of what came in.
fn shift(state: &minijinja::State, text: &str, by: &str) -> Result<String, Error> {
    let (moment, form) = moment(state, text).map_err(invalid)?;
    let moved = by.parse::<Span>().and_then(|span| moment.checked_add(span)).map_err(invalid)?;
    Ok(match (form.time(), form.offset()) {
        (None, _) => moved.date().to_string(),
        (_, None) => moved.datetime().to_string(),
        _ => moved.timestamp().display_with_offset(moved.offset()).to_string(),
    })
}

fn strftime(state: &minijinja::State, text: &str, format: &str) -> Result<String, Error> {
    moment(state, text).and_then(|(moment, _)| jiff::fmt::strtime::format(format, &moment)).map_err(invalid)
}

/// Also takes a number that travels as text, as a database's average does.
fn round(state: &mut minijinja::State, arguments: Rest<Value>) -> Result<Value, Error> {
    let amount = arguments.first().and_then(|value| Amount::of(&value.as_str()?.into()));
    let decimals = match &arguments[..] {
        [_] => Some(0),
        [_, decimals] => u8::try_from(decimals.clone()).ok(),
        _ => None,
    };
    match amount.zip(decimals) {
        Some((amount, decimals)) => Ok(Serde(amount.rounded(Some(decimals)).into_cell()).into()),
        None => Value::from_function(minijinja::filters::round).call(state, &arguments),
    }
}

/// Rows for people, one to a line: `name: pump, hours: 12`. Empty cells are left out.
fn readable(rows: &Value) -> Result<String, Error> {
    let line = |row: Value| match row.as_object().and_then(|fields| fields.try_iter_pairs()) {
        Some(cells) => {
            let filled = cells.filter(|(_, cell)| !cell.is_none());
            Vec::from_iter(filled.map(|(name, cell)| format!("{name}: {cell}"))).join(", ")
        }
        None => row.to_string(),
    };
    Ok(Vec::from_iter(bounded(rows)?.try_iter()?.map(line)).join("\n"))
}
