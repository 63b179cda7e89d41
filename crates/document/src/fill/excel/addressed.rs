//! Values given by address, for forms without placeholders. Addresses are those of the form, before any row repeats.

use std::collections::HashMap;

use lingshu_core::{excerpt, suggest};
use lingshu_table::Cell;
use serde_json::{Map, Value};

use super::Sheet;
use super::grid::Grid;
use super::reference::{Area, LAST_COLUMN, LAST_ROW, address};
use crate::fill::values::{Values, cell_of};
use crate::xml::Element;
use crate::{Result, refuse};

/// About what a new cell takes in memory, so that a huge list is refused before it is built.
const CELL_BYTES: usize = 256;

/// A row and a column.
type Place = (usize, usize);

pub struct Entry<'a> {
    pub sheet: usize,
    place: Place,
    value: &'a Value,
}

/// An address without a sheet is on the sheet `usual`.
pub fn entries<'a>(cells: &'a Map<String, Value>, sheets: &[Sheet], usual: usize) -> Result<Vec<Entry<'a>>> {
    let entry = |(key, value): (&String, &'a Value)| {
        let (name, cell) = key.rsplit_once(['!', '！']).map_or((None, key.as_str()), |(name, cell)| (Some(name), cell));
        let Some(Area { first, last: None }) = Area::parse(&cell.trim().to_uppercase()) else {
            return refuse(format!("`{}` is not a cell's address. Write it like B3 or Sheet2!C4", excerpt(key)));
        };
        let name = name.map(|name| name.trim().trim_matches('\'').replace("''", "'"));
        let named = |name: &String| sheets.iter().position(|sheet| sheet.name.trim().eq_ignore_ascii_case(name.trim()));
        let Some(sheet) = name.as_ref().map_or(Some(usual), named) else {
            let name = excerpt(&name.unwrap_or_default());
            return refuse(format!(
                "the form has no sheet `{name}`. {}",
                suggest(&name, sheets.iter().map(|sheet| &*sheet.name))
            ));
        };
        Ok(Entry { sheet, place: first.place().unwrap_or((1, 1)), value })
    };
    cells.iter().map(entry).collect()
}

/// Finds each value its cell, and makes sure that the grid has it. A list goes downwards from its address, and each
/// of its rows to the right, through cells that must be empty. Merged cells count as one.
pub fn place<'a>(
    entries: impl Iterator<Item = &'a Entry<'a>>,
    grid: &mut Grid,
    sheet: &Element,
    values: &mut Values,
) -> Result<HashMap<Place, Cell<'a>>> {
    let merges = sheet.find("mergeCells").into_iter().flat_map(Element::elements);
    let merges: Vec<[Place; 2]> = merges.filter_map(|merge| Area::parse(merge.get("ref")?)?.bounds()).collect();
    let mut given = HashMap::new();
    for entry in entries {
        let rows = entry.value.get("rows").unwrap_or(entry.value).as_array();
        let columns = rows.and_then(|rows| rows.first()?.as_object());
        let mut row = entry.place.0;
        for item in rows.map_or(std::slice::from_ref(entry.value), Vec::as_slice) {
            let cells: Vec<&Value> = match (item, &columns) {
                (Value::Object(fields), Some(columns)) if fields.keys().all(|key| columns.contains_key(key)) => {
                    columns.keys().map(|column| &item[column.as_str()]).collect()
                }
                (Value::Object(_), _) => {
                    return refuse(format!(
                        "give `{}` a value, or a list whose first row has all the columns",
                        address(entry.place.1, entry.place.0)
                    ));
                }
                (Value::Array(cells), _) => cells.iter().collect(),
                (one, _) => vec![one],
            };
            let across: Vec<_> = merges.iter().filter(|[first, last]| (first.0..=last.0).contains(&row)).collect();
            let (mut column, mut bottom) = (entry.place.1, row);
            for value in cells {
                let merge = across.iter().find(|[first, last]| (first.1..=last.1).contains(&column));
                let [first, last] = merge.map_or([(row, column); 2], |merge| **merge);
                let cell = grid.cell(sheet, first);
                let is_taken = rows.is_some() && cell.elements().next().is_some();
                if is_taken
                    || cell.find("f").is_some()
                    || first.0 > LAST_ROW
                    || first.1 > LAST_COLUMN
                    || given.contains_key(&first)
                {
                    return refuse(format!(
                        "cell {} is in the way: no value replaces a formula, and a list fills only empty cells. For a \
                         list of any length, use placeholders",
                        address(first.1, first.0)
                    ));
                }
                let value = cell_of(value);
                values.spend(CELL_BYTES + value.text().len())?;
                given.insert(first, value);
                (column, bottom) = (last.1 + 1, bottom.max(last.0));
            }
            row = bottom + 1;
        }
    }
    Ok(given)
}
