//! Where rows go when some of them repeat, and how everything that refers to them follows.

use std::collections::HashMap;

use super::reference::{Area, Corner, LAST_ROW, Line, rewrite};
use crate::fill::values::{List, Values};
use crate::xml::Element;
use crate::{Result, refuse};

/// Rows that touch and name the same list repeat together.
pub struct Repeat {
    first: usize,
    pub last: usize,
    pub list: List,
    /// How many rows the repeats above it add.
    pushed: usize,
}

/// Of one sheet, from the top.
#[derive(Default)]
pub struct Repeats(Vec<Repeat>);

/// A formula's cell in the form, and which copy of that cell it is.
#[derive(Clone, Copy)]
pub struct Origin {
    pub row: usize,
    pub column: usize,
    pub copy: usize,
}

impl Repeat {
    fn height(&self) -> usize {
        self.last - self.first + 1
    }
}

impl Repeats {
    /// Takes each row that names a list.
    pub fn new(rows: Vec<(usize, List)>, last_row: usize) -> Result<Repeats> {
        let mut repeats = Repeats::default();
        for block in rows.chunk_by(|(row, list), (next, next_list)| row + 1 == *next && list == next_list) {
            let ((first, list), pushed) = (block[0].clone(), repeats.row(block[0].0, 0) - block[0].0);
            repeats.0.push(Repeat { first, last: first + block.len() - 1, list, pushed });
        }
        if repeats.row(last_row + 1, 0) > LAST_ROW + 1 {
            return refuse(format!("a sheet has at most {LAST_ROW} rows"));
        }
        Ok(repeats)
    }

    /// The last one that begins at or above `row`.
    fn nearest(&self, row: usize) -> Option<&Repeat> {
        self.0[..self.0.partition_point(|repeat| repeat.first <= row)].last()
    }

    pub fn at(&self, row: usize) -> Option<&Repeat> {
        self.nearest(row).filter(|repeat| row <= repeat.last)
    }

    /// Where a copy of the form's row comes to lie. A copy past the last means the last.
    pub fn row(&self, row: usize, copy: usize) -> usize {
        let Some(repeat) = self.nearest(row) else { return row };
        let copy = if row > repeat.last { usize::MAX } else { copy };
        row + repeat.pushed + repeat.height() * copy.min(repeat.list.copies - 1)
    }

    /// A range that ends in a repeated row grows over its copies, as does a single cell if it `stretches`.
    /// In a repeated row, a reference without `$` to that row, or to the cell just above, goes down with each copy.
    fn area(&self, area: Area, origin: Option<Origin>, stretches: bool) -> Area {
        let own = origin.and_then(|origin| Some((origin, self.at(origin.row)?)));
        let moved = |corner: Corner, copy: usize| {
            let number = |Line { number, is_fixed }: Line| match own.filter(|_| !is_fixed) {
                Some((origin, repeat)) if (repeat.first..=repeat.last).contains(&number) => {
                    self.row(number, origin.copy)
                }
                Some((origin, repeat)) if corner.place() == Some((repeat.first - 1, origin.column)) => {
                    self.row(repeat.first, origin.copy) - 1
                }
                _ => self.row(number, copy),
            };
            Corner { row: corner.row.map(|row| Line { number: number(row), ..row }), ..corner }
        };
        let (first, last) = (moved(area.first, 0), moved(area.last.unwrap_or(area.first), usize::MAX));
        Area { first, last: (area.last.is_some() || (stretches && first.place() != last.place())).then_some(last) }
    }

    /// Cells merged within a repeated row are merged in each copy. Other merges move, and grow if they span it.
    pub fn repeat_merges(&self, sheet: &mut Element, values: &mut Values) -> Result<()> {
        let Some(merges) = sheet.child_mut("mergeCells") else { return Ok(()) };
        for area in merges.take_elements().iter().filter_map(|merge| Area::parse(merge.get("ref")?)) {
            let Some([(row, _), (last, _)]) = area.bounds() else { continue };
            let within = self.at(row).filter(|repeat| last <= repeat.last);
            for copy in 0..within.map_or(1, |repeat| repeat.list.copies) {
                let origin = within.map(|_| Origin { row, column: 0, copy });
                merges
                    .children
                    .push(values.seal(&merges.kin("mergeCell").with("ref", self.area(area, origin, false)))?);
            }
        }
        merges.set("count", merges.children.len());
        Ok(())
    }
}

/// The repeats of a whole workbook.
#[derive(Default)]
pub struct Moves {
    /// By each sheet's name in lower case.
    sheets: HashMap<String, Repeats>,
    none: Repeats,
}

impl Moves {
    pub fn add(&mut self, sheet: &str, repeats: Repeats) {
        self.sheets.insert(sheet.to_lowercase(), repeats);
    }

    pub fn of(&self, sheet: &str) -> &Repeats {
        self.sheets.get(&sheet.to_lowercase()).unwrap_or(&self.none)
    }

    fn formula(&self, formula: &str, sheet: &str, origin: Option<Origin>, stretches: bool) -> String {
        rewrite(formula, |mention| {
            let origin = origin.filter(|_| mention.sheet.is_none_or(|named| named.eq_ignore_ascii_case(sheet)));
            self.of(mention.sheet.unwrap_or(sheet)).area(mention.area, origin, stretches || mention.is_totalled)
        })
    }

    pub fn apply_in_cell(&self, formula: &mut Element, sheet: &str, origin: Origin) {
        if let Some(array) = formula.get("ref") {
            formula.set("ref", self.formula(array, sheet, Some(origin), false));
        }
        formula.set_text(self.formula(formula.text(), sheet, Some(origin), false));
    }

    /// Moves whatever refers to cells in a part that belongs to `sheet`, other than its cells and merges.
    pub fn apply(&self, part: &mut Element, sheet: &str) {
        let (is_chart, repeats) = (part.is("chartSpace"), self.of(sheet));
        // Drawings count rows from 0.
        let from_zero = |row: &str| {
            row.trim().parse::<u32>().map_or(row.to_owned(), |row| (repeats.row(row as usize + 1, 0) - 1).to_string())
        };
        part.each_mut(&mut |element| {
            for (attribute, stretches) in [("ref", false), ("sqref", true)] {
                if let Some(areas) =
                    element.get(attribute).filter(|_| !element.is("mergeCell") && !element.is("selection"))
                {
                    element.set(attribute, self.formula(areas, element.get("sheet").unwrap_or(sheet), None, stretches));
                }
            }
            let text = match element.name() {
                "f" | "formula" | "formula1" | "formula2" | "definedName" | "calculatedColumnFormula" | "sqref"
                    if !element.text().is_empty() =>
                {
                    self.formula(element.text(), sheet, None, is_chart || element.is("sqref"))
                }
                "row" | "Row" => from_zero(element.text()),
                // Left, top, right and bottom, each with an offset.
                "Anchor" => {
                    let sides = element.text().split(',').enumerate();
                    sides
                        .map(|(index, side)| if index % 4 == 2 { from_zero(side) } else { side.to_owned() })
                        .collect::<Vec<_>>()
                        .join(",")
                }
                "rowBreaks" => {
                    return element
                        .elements_mut()
                        .for_each(|one| one.set("id", repeats.row(one.number("id").unwrap_or(0), usize::MAX)));
                }
                _ => return,
            };
            element.set_text(text);
        });
    }
}
