//! Gives each column its name and its type.

use lingshu_core::{excerpt, suggest};
use lingshu_gate::Failure;
use serde_json::Value;

use super::Args;
use super::numbers::Decimal;
use super::records::Record;
use crate::rows::Rows;

pub fn rows(
    header: &Record,
    body: &[&Record],
    args: &Args,
    delimiter: u8,
    notes: &mut Vec<String>,
) -> Result<Rows, Failure> {
    let as_text = &args.text_columns;
    if let Some(unknown) = as_text.iter().find(|name| !header.cells.contains(name)) {
        let remedy = suggest(unknown, header.cells.iter().map(String::as_str));
        return Err(Failure::permanent(format!("there is no column `{}`. {remedy}", excerpt(unknown))));
    }
    let open = Vec::from_iter((0..header.cells.len()).filter(|column| !as_text.contains(&header.cells[*column])));
    let decimal = args.decimal.map_or_else(|| Decimal::of(body, &open, delimiter), Ok)?;
    let (mut heads, mut kept) = (Vec::new(), Vec::new());
    for (column, name) in header.cells.iter().enumerate() {
        if name.is_empty() && body.iter().all(|row| row.cell(column).is_empty()) {
            continue;
        }
        let name = if name.is_empty() { format!("column_{}", column + 1) } else { name.clone() };
        let numeric = !as_text.contains(&name) && is_numeric(&name, column, body, decimal, notes);
        if numeric && is_amount(&name) {
            notes.push(format!("The header holds the number {name}. If the file has no header, add one."));
        }
        heads.push((name, if numeric { "number" } else { "text" }.to_owned()));
        kept.push((column, numeric));
    }
    let mut rows = Rows::new(heads);
    for row in body {
        rows.push(kept.iter().map(|&(column, numeric)| value(row.cell(column), numeric.then_some(decimal))))?;
    }
    let short: Vec<_> = body.iter().filter(|row| row.cells.len() < header.width()).collect();
    if let Some(first) = short.first() {
        let (count, line) = (short.len(), first.line);
        notes.push(format!("{count} row(s) end early, the first at row {line}. Their missing cells are null."));
    }
    Ok(rows)
}

fn is_numeric(name: &str, column: usize, body: &[&Record], decimal: Decimal, notes: &mut Vec<String>) -> bool {
    let filled = || body.iter().filter(|row| !row.cell(column).is_empty());
    let Some(odd) = filled().find(|row| decimal.read(row.cell(column)).is_none()) else {
        return filled().next().is_some();
    };
    // Ids are text on purpose, but 5% or N/A among amounts would surprise whoever adds them up.
    let is_id = odd.cell(column).bytes().all(|byte| byte.is_ascii_digit() || byte == b'X');
    if !is_id && filled().filter(|row| is_amount(row.cell(column))).count() * 2 > filled().count() {
        let (line, cell) = (odd.line, excerpt(odd.cell(column)));
        notes.push(format!("Column `{name}` is text, since `{cell}` in row {line} is not a plain number."));
    }
    false
}

fn value(cell: &str, as_number: Option<Decimal>) -> Value {
    match (cell, as_number) {
        ("", _) => Value::Null,
        (_, Some(decimal)) => decimal.read(cell).into(),
        // How exports keep Excel from dropping leading zeros.
        _ => cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell).into(),
    }
}

/// Whether a person would take it for a number.
fn is_amount(cell: &str) -> bool {
    cell.replace([',', ' ', '\u{a0}', '%', '¥', '￥', '$', '€'], "").parse::<f64>().is_ok()
}
