//! Gives each column its name and its type.

use lingshu_core::{excerpt, suggest};
use lingshu_gate::Failure;
use serde_json::{Number, Value};

use super::records::Record;
use crate::number;
use crate::rows::Rows;

/// Longer whole numbers are card numbers and ids, even those that an f64 happens to hold.
const MOST_DIGITS: usize = 15;

pub fn rows(header: &Record, body: &[&Record], as_text: &[String], notes: &mut Vec<String>) -> Result<Rows, Failure> {
    if let Some(unknown) = as_text.iter().find(|name| !header.cells.contains(name)) {
        let remedy = suggest(unknown, header.cells.iter().map(String::as_str));
        return Err(Failure::permanent(format!("there is no column `{}`. {remedy}", excerpt(unknown))));
    }
    let (mut heads, mut kept) = (Vec::new(), Vec::new());
    for (column, name) in header.cells.iter().enumerate() {
        if name.is_empty() && body.iter().all(|row| row.cell(column).is_empty()) {
            continue;
        }
        let name = if name.is_empty() { format!("column_{}", column + 1) } else { name.clone() };
        let numeric = !as_text.contains(&name) && is_numeric(&name, column, body, notes);
        if numeric && is_amount(&name) {
            notes.push(format!("The header holds the number {name}. If the file has no header, add one."));
        }
        heads.push((name, if numeric { "number" } else { "text" }.to_owned()));
        kept.push((column, numeric));
    }
    let mut rows = Rows::new(heads);
    for row in body {
        rows.push(kept.iter().map(|&(column, numeric)| value(row.cell(column), numeric)))?;
    }
    let short: Vec<_> = body.iter().filter(|row| row.cells.len() < header.width()).collect();
    if let Some(first) = short.first() {
        let (count, line) = (short.len(), first.line);
        notes.push(format!("{count} row(s) end early, the first at row {line}. Their missing cells are null."));
    }
    Ok(rows)
}

fn is_numeric(name: &str, column: usize, body: &[&Record], notes: &mut Vec<String>) -> bool {
    let filled = || body.iter().filter(|row| !row.cell(column).is_empty());
    let Some(odd) = filled().find(|row| plain_number(row.cell(column)).is_none()) else {
        return filled().next().is_some();
    };
    // Ids are text on purpose, but 1,234 or N/A among amounts would surprise whoever adds them up.
    let is_id = odd.cell(column).bytes().all(|byte| byte.is_ascii_digit() || byte == b'X');
    if !is_id && filled().filter(|row| is_amount(row.cell(column))).count() * 2 > filled().count() {
        let (line, cell) = (odd.line, excerpt(odd.cell(column)));
        notes.push(format!("Column `{name}` is text, since `{cell}` in row {line} is not a plain number."));
    }
    false
}

fn value(cell: &str, numeric: bool) -> Value {
    match cell {
        "" => Value::Null,
        _ if numeric => plain_number(cell).into(),
        // How exports keep Excel from dropping leading zeros.
        _ => cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell).into(),
    }
}

fn plain_number(cell: &str) -> Option<Number> {
    let (mantissa, _) = cell.split_once(['e', 'E']).unwrap_or((cell, ""));
    let unsigned = mantissa.strip_prefix('-').unwrap_or(mantissa);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let plain =
        digits(whole) && digits(fraction) && whole.len() <= MOST_DIGITS && (whole == "0" || !whole.starts_with('0'));
    let number = plain.then(|| number::exact(cell)).flatten()?;
    // 12E3 is likely a code, and 1.10101E+17 an id whose last digits Excel has already lost.
    let is_measure = || cell[mantissa.len()..].contains(['+', '-']) && number.as_f64().is_some_and(|x| x.abs() < 1e11);
    (mantissa == cell || is_measure()).then_some(number)
}

/// Whether a person would take it for a number.
fn is_amount(cell: &str) -> bool {
    cell.replace([',', ' ', '\u{a0}', '%', '¥', '￥', '$', '€'], "").parse::<f64>().is_ok()
}
