//! Workbooks, and which of their sheets is meant.

mod markup;
mod sheet;
mod values;
mod xls;
mod xlsx;

use std::fmt::Display;
use std::ops::Range;

use calamine::{Dimensions, SheetType, SheetVisible};
use lingshu_core::{excerpt, suggest};
use lingshu_gate::Failure;
pub use markup::open_markup;
pub use sheet::Sheet;
pub use xls::open_compound;
pub use xlsx::open_zipped;

use super::record::{Mark, trim};

/// Of the kinds of workbook that have to be held in memory.
const LARGEST_HELD: usize = 64 << 20;
/// A single column of more cells than this is a table, and not a page of notes.
const MOST_NOTES: usize = 30;

/// Is shown a cell's row and column, from 0, and answers whether to go on.
pub type VisitCell<'a> = &'a mut dyn FnMut((u32, u32), &str, Mark) -> Result<bool, Failure>;

pub trait Book {
    fn sheets(&self) -> &[calamine::Sheet];

    /// Row by row. Empty ones may be left out.
    fn cells(&mut self, sheet: &str, visit: VisitCell) -> Result<(), Failure>;

    fn merges(&mut self, sheet: &str) -> Result<Vec<Dimensions>, Failure>;

    /// Fails if a formula between these lines has no value.
    fn check_formulas(&mut self, _sheet: &str, _lines: Range<usize>) -> Result<(), Failure> {
        Ok(())
    }
}

pub fn visible(book: &dyn Book) -> Vec<String> {
    let shown = |sheet: &&calamine::Sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet;
    book.sheets().iter().filter(shown).map(|sheet| sheet.name.clone()).collect()
}

/// A name comes before a number, since sheets are often called `2026` or `1`.
pub fn choose(book: &mut dyn Book, wanted: Option<&str>, notes: &mut Vec<String>) -> Result<String, Failure> {
    let visible = visible(book);
    let Some(wanted) = wanted else {
        let mut candidates = candidates(book)?;
        if candidates.len() > 1 {
            let names = candidates.join(", ");
            return Err(Failure::permanent(format!("several sheets are filled: {names}. Say which in `sheet`")));
        }
        let name = candidates.swap_remove(0);
        let mut others = visible.iter().filter(|other| **other != name);
        if others.any(|other| filling(book, other) != Ok(Filling::Empty)) {
            notes.push(format!("Sheet `{name}` was read, since the others hold only notes."));
        }
        return Ok(name);
    };
    let names = || book.sheets().iter().map(|sheet| &sheet.name);
    let alike = || names().find(|name| name.trim().to_lowercase() == wanted.trim().to_lowercase());
    let numbered = || visible.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    names().find(|name| *name == wanted).or_else(alike).or_else(numbered).cloned().ok_or_else(|| {
        let remedy = suggest(wanted, visible.iter().map(String::as_str));
        Failure::permanent(format!("there is no sheet `{}`. {remedy}", excerpt(wanted)))
    })
}

/// The visible sheets that hold a table, or else those that hold anything. There is at least one.
pub fn candidates(book: &mut dyn Book) -> Result<Vec<String>, Failure> {
    let weighed = weigh(book)?;
    let most = weighed.iter().map(|(filling, _)| *filling).max();
    Ok(weighed.into_iter().filter(|(filling, _)| Some(*filling) == most).map(|(_, name)| name).collect())
}

/// The visible sheets that hold anything. There is at least one.
pub fn filled(book: &mut dyn Book) -> Result<Vec<String>, Failure> {
    Ok(weigh(book)?.into_iter().map(|(_, name)| name).collect())
}

fn weigh(book: &mut dyn Book) -> Result<Vec<(Filling, String)>, Failure> {
    let weighed = visible(book).into_iter().map(|name| Ok((filling(book, &name)?, name)));
    let mut weighed = weighed.collect::<Result<Vec<_>, Failure>>()?;
    weighed.retain(|(filling, _)| *filling > Filling::Empty);
    if weighed.is_empty() { Err(Failure::permanent("no visible sheet has anything in it")) } else { Ok(weighed) }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Filling {
    Empty,
    Notes,
    Table,
}

fn filling(book: &mut dyn Book, sheet: &str) -> Result<Filling, Failure> {
    let (mut filling, mut count, mut last_row) = (Filling::Empty, 0, None);
    book.cells(sheet, &mut |(row, _), text, _| {
        if !trim(text).is_empty() {
            count += 1;
            let is_table = last_row.replace(row) == Some(row) || count > MOST_NOTES;
            filling = if is_table { Filling::Table } else { Filling::Notes };
        }
        Ok(filling != Filling::Table)
    })?;
    Ok(filling)
}

fn damaged(cause: impl Display) -> Failure {
    Failure::permanent(format!("the workbook is damaged or incomplete ({cause}). Open it in Excel and save it again"))
}

fn locked() -> Failure {
    Failure::permanent("the workbook is protected by a password. Save a copy without one")
}

fn too_large_to_hold() -> Failure {
    let limit = LARGEST_HELD >> 20;
    Failure::permanent(format!("a workbook of this old kind is over the limit of {limit} MiB. Save it as XLSX or CSV"))
}
