//! A sheet's rows and cells by their numbers.

use std::collections::{BTreeMap, HashMap};

use super::Marked;
use super::reference::{Area, LAST_COLUMN, LAST_ROW, rewrite};
use crate::fill::values::{List, Values, placeholders, text_of};
use crate::xml::Element;
use crate::{Result, damaged};

pub struct Grid {
    pub rows: BTreeMap<usize, Row>,
}

pub struct Row {
    /// Without its cells.
    pub element: Element,
    pub cells: BTreeMap<usize, Element>,
}

/// A cell's text, if it holds a placeholder.
pub fn marked_text<'a>(cell: &'a Element, marked: &'a Marked) -> Option<&'a Element> {
    match cell.get("t")? {
        "s" => marked.get(&cell.find("v")?.text().trim().parse().ok()?),
        _ => cell.find("is").filter(|text| placeholders(&text_of(text)).next().is_some()),
    }
}

impl Grid {
    /// Takes the rows out of a sheet. Cells that share a formula each get their own, since they may now move apart.
    pub fn take(sheet: &mut Element, values: &mut Values) -> Result<Grid> {
        let (mut rows, mut shared, mut number) = (BTreeMap::new(), HashMap::new(), 0);
        for mut element in sheet.child_mut("sheetData").map(Element::take_elements).unwrap_or_default() {
            number = element.number("r").unwrap_or(number + 1);
            let (mut cells, mut column) = (BTreeMap::new(), 0);
            for mut cell in element.take_elements().into_iter().filter(|cell| cell.is("c")) {
                column = cell
                    .get("r")
                    .and_then(|address| Area::parse(address)?.first.place())
                    .map_or(column + 1, |(_, column)| column);
                if let Some(formula) = cell.child_mut("f").filter(|formula| formula.get("t") == Some("shared")) {
                    let here = (number as isize, column as isize);
                    let (text, first) =
                        shared.entry(formula.number("si")).or_insert_with(|| (formula.text().to_owned(), here));
                    values.spend(text.len())?;
                    formula.set_text(rewrite(text, |mention| mention.area.offset(here.0 - first.0, here.1 - first.1)));
                    ["t", "si", "ref"].into_iter().for_each(|attribute| formula.unset(attribute));
                }
                cells.insert(column, cell);
            }
            if !(1..=LAST_ROW).contains(&number) || column > LAST_COLUMN {
                return Err(damaged(()));
            }
            element.unset("spans");
            rows.insert(number, Row { element, cells });
        }
        Ok(Grid { rows })
    }

    pub fn last_row(&self) -> usize {
        self.rows.keys().next_back().copied().unwrap_or(0)
    }

    /// The rows that name a list.
    pub fn lists(&self, marked: &Marked, values: &mut Values) -> Result<Vec<(usize, List)>> {
        let mut lists = Vec::new();
        for (number, row) in &self.rows {
            for text in row.cells.values().filter_map(|cell| marked_text(cell, marked)).map(text_of) {
                values.spend(text.len())?;
                lists.extend(values.list_in(&text).map(|list| (*number, list)));
            }
        }
        lists.dedup_by_key(|(number, _)| *number);
        Ok(lists)
    }

    /// A cell that was never touched is made, with the look of its row or its column.
    pub fn cell(&mut self, sheet: &Element, (row, column): (usize, usize)) -> &Element {
        let row = self.rows.entry(row).or_insert_with(|| Row { element: sheet.kin("row"), cells: BTreeMap::new() });
        row.cells.entry(column).or_insert_with(|| {
            let of_row = row.element.get("s").filter(|_| matches!(row.element.get("customFormat"), Some("1" | "true")));
            let mut columns = sheet.find("cols").into_iter().flat_map(Element::elements);
            let of_column = columns.find(|run| (run.number("min")..=run.number("max")).contains(&Some(column)));
            sheet.kin("c").with("s", of_row.or(of_column.and_then(|run| run.get("style"))).unwrap_or("0"))
        })
    }
}
