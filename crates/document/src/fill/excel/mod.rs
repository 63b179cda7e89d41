//! Excel forms. Formulas lose their stored results, which would be wrong now, and are worked out on opening.

mod addressed;
mod cells;
mod grid;
mod moves;
mod reference;

use std::collections::HashMap;

use addressed::Entry;
use cells::Writer;
use grid::Grid;
use moves::{Moves, Origin, Repeats};
use serde_json::{Map, Value};

use super::values::{Item, List, Values, placeholders, text_of};
use crate::package::Package;
use crate::xml::{Element, Node};
use crate::{Result, damaged, shown};

struct Sheet {
    name: String,
    part: String,
}

/// The workbook's shared texts that hold placeholders, by their number.
type Marked = HashMap<usize, Element>;

pub fn fill(
    package: &mut Package,
    main: &str,
    mut book: Element,
    values: &mut Values,
    cells: &Map<String, Value>,
) -> Result<()> {
    let links = package.links(main)?;
    let mut parts: HashMap<&str, &str> = links.iter().map(|link| (&*link.id, &*link.part)).collect();
    let listed = book.find("sheets").ok_or_else(|| damaged(()))?.elements();
    let mut sheet = |sheet: &Element| {
        Some(Sheet { name: sheet.get("name")?.to_owned(), part: parts.remove(sheet.get("id")?)?.to_owned() })
    };
    let (sheets, are_hidden): (Vec<Sheet>, Vec<bool>) =
        listed.filter_map(|one| Some((sheet(one)?, one.get("state").is_some_and(|state| state != "visible")))).unzip();
    let entries = addressed::entries(cells, &sheets, are_hidden.iter().position(|hidden| !hidden).unwrap_or(0))?;

    let texts = package.linked_xml(main, "sharedStrings")?.map(|mut texts| texts.take_elements()).unwrap_or_default();
    let marked: Marked =
        texts.into_iter().enumerate().filter(|(_, text)| placeholders(&text_of(text)).next().is_some()).collect();

    // A formula may refer to any sheet, so all the moves are known before any sheet is changed.
    let mut moves = Moves::default();
    for sheet in &sheets {
        let grid = Grid::take(&mut package.xml(&sheet.part)?, values)?;
        moves.add(&sheet.name, Repeats::new(grid.lists(&marked, values)?, grid.last_row())?);
    }
    let is_1904 = matches!(book.find("workbookPr").and_then(|settings| settings.get("date1904")), Some("1" | "true"));
    let mut writer = Writer::new(package.linked_xml(main, "styles")?, is_1904);
    for (index, sheet) in sheets.iter().enumerate() {
        let mut filler = Filler { name: &sheet.name, marked: &marked, moves: &moves, writer: &mut writer, values };
        package.edit(&sheet.part, |root| filler.sheet(root, entries.iter().filter(|entry| entry.sheet == index)))?;
        filler.attachments(package, &sheet.part)?;
    }
    if let (Some(part), Some(styles)) = (package.linked(main, "styles")?, writer.into_styles()) {
        package.put_xml(&part, styles);
    }
    for link in &links {
        match link.kind.as_str() {
            "calcChain" => package.remove(main, link)?,
            "pivotCacheDefinition" => package.edit(&link.part, |root| {
                moves.apply(root, "");
                root.set("refreshOnLoad", 1);
                Ok(())
            })?,
            _ => {}
        }
    }
    moves.apply(&mut book, "");
    recalculate_on_opening(&mut book);
    package.put_xml(main, book);
    Ok(())
}

fn recalculate_on_opening(book: &mut Element) {
    if book.find("calcPr").is_none() {
        // The order of a workbook's elements is fixed.
        let earlier = ["sheets", "functionGroups", "externalReferences", "definedNames"];
        let last =
            book.children.iter().rposition(|node| matches!(node, Node::Element(one) if earlier.contains(&one.name())));
        book.children.insert(last.map_or(0, |last| last + 1), Node::Element(book.kin("calcPr")));
    }
    book.child_mut("calcPr").into_iter().for_each(|settings| settings.set("fullCalcOnLoad", 1));
}

/// Fills one sheet.
struct Filler<'a, 'v> {
    name: &'a str,
    marked: &'a Marked,
    moves: &'a Moves,
    writer: &'a mut Writer,
    values: &'a mut Values<'v>,
}

impl Filler<'_, '_> {
    fn sheet<'e>(&mut self, root: &mut Element, entries: impl Iterator<Item = &'e Entry<'e>>) -> Result<()> {
        let mut grid = Grid::take(root, self.values)?;
        let given = addressed::place(entries, &mut grid, root, self.values)?;
        let repeats = self.moves.of(self.name);
        let mut rows = Vec::new();
        let numbers: Vec<usize> = grid.rows.keys().copied().collect();
        for block in numbers.chunk_by(|row, next| repeats.at(*row).is_some_and(|repeat| *next <= repeat.last)) {
            let list: Option<&List> = repeats.at(block[0]).map(|repeat| &repeat.list);
            for (copy, &number) in
                (0..list.map_or(1, |list| list.copies)).flat_map(|copy| block.iter().map(move |row| (copy, row)))
            {
                let (row, new_number) = (&grid.rows[&number], repeats.row(number, copy));
                let mut element = row.element.clone().with("r", new_number);
                for (&column, cell) in &row.cells {
                    let mut cell = cell.clone().with("r", reference::address(column, new_number));
                    match given.get(&(number, column)) {
                        Some(value) => self.writer.write(&mut cell, value)?,
                        None => {
                            self.cell(&mut cell, list.map(|list| (list, copy)), Origin { row: number, column, copy })?
                        }
                    }
                    element.push(cell);
                }
                rows.push(self.values.seal(&element)?);
            }
        }
        self.moves.apply(root, self.name);
        repeats.repeat_merges(root, self.values)?;
        root.child_mut("sheetData").into_iter().for_each(|data| data.children = std::mem::take(&mut rows));
        root.remove(|part| part.is("dimension"));
        if let Some(margins) = root.child_mut("headerFooter") {
            margins.elements_mut().try_for_each(|margin| self.margin(margin))?;
        }
        Ok(())
    }

    fn cell(&mut self, cell: &mut Element, item: Item, origin: Origin) -> Result<()> {
        if let Some(formula) = cell.child_mut("f") {
            self.moves.apply_in_cell(formula, self.name, origin);
            cell.remove(|part| !part.is("f"));
            cell.unset("t");
        } else if let Some(text) = grid::marked_text(cell, self.marked) {
            let whole = text_of(text);
            match placeholders(whole.trim()).next() {
                Some((range, name)) if range.len() == whole.trim().len() => {
                    self.writer.write(cell, &self.values.get(name, item)?)?
                }
                _ => {
                    let mut text = cell.adopt("is", text);
                    self.values.fill_runs(&mut text, item, cells::write_run)?;
                    self.writer.write_rich(cell, text)?;
                }
            }
        }
        Ok(())
    }

    /// A page's header or footer, in which `&` begins a code.
    fn margin(&mut self, margin: &mut Element) -> Result<()> {
        let (whole, mut text, mut copied) = (margin.text(), String::new(), 0);
        for (range, name) in placeholders(whole) {
            let (before, value) = (&whole[copied..range.start], shown(&self.values.get(name, None)?));
            // Digits that followed a font's size would be read as part of it.
            let follows_size = before.trim_end_matches(|letter: char| letter.is_ascii_digit()).ends_with('&');
            text.extend([before, if follows_size { " " } else { "" }, &value.replace('&', "&&")]);
            copied = range.end;
        }
        margin.set_text(text + &whole[copied..]);
        Ok(())
    }

    /// Tables, notes, pictures, text boxes and charts.
    fn attachments(&mut self, package: &mut Package, owner: &str) -> Result<()> {
        let mut links = package.links(owner)?;
        let drawing = package.linked(owner, "drawing")?;
        links.extend(drawing.map(|drawing| package.links(&drawing)).transpose()?.unwrap_or_default());
        for link in links {
            match link.kind.as_str() {
                "table" | "comments" | "threadedComment" | "drawing" | "chart" => package.edit(&link.part, |root| {
                    self.moves.apply(root, self.name);
                    self.text_boxes(root)
                })?,
                // Excel's own VML is not always XML, and only places notes and controls.
                "vmlDrawing" => {
                    if let Ok(mut root) = package.xml(&link.part) {
                        self.moves.apply(&mut root, self.name);
                        package.put(&link.part, root.to_string());
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn text_boxes(&mut self, element: &mut Element) -> Result<()> {
        if element.is("p") {
            return self.values.fill_runs(element, None, |piece, text| piece.set_text(text)).map(drop);
        }
        element.elements_mut().try_for_each(|child| self.text_boxes(child))
    }
}
