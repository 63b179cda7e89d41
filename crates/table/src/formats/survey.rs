//! Looks at every row below the header: refuses those that do not fit it, and then plans the columns.

use lingshu_core::{excerpt, suggest};
use lingshu_gate::Failure;

use super::columns::{self, Seen, Type};
use super::labels::{is_footnote, is_remark};
use super::layout::Header;
use super::numbers::{Decimal, is_amount};
use super::record::Record;
use super::totals::Adding;
use super::{Dialect, Options};

#[derive(PartialEq)]
pub struct Planned {
    pub column: usize,
    pub name: String,
    pub type_: Type,
}

pub struct Survey<'a> {
    header: &'a Header,
    options: &'a Options,
    dialect: Dialect,
    decimals: Vec<Decimal>,
    columns: Vec<Seen>,
    /// Chinese commas or semicolons that every row of a single column has held.
    false_delimiters: Vec<char>,
    /// The first value under no name: its line, its column and itself.
    stray: Option<(usize, usize, String)>,
    /// How many rows end early, and the line of the first.
    short: (usize, usize),
    adding: Adding,
    /// The first of each kind of row that was left out.
    repeat: Option<usize>,
    banner: Option<usize>,
    total: Option<usize>,
    remark: Option<usize>,
    is_under_remark: bool,
    /// The last row's line, and whether it looks like a remark.
    last: (usize, bool),
}

impl<'a> Survey<'a> {
    pub fn new(header: &'a Header, options: &'a Options, dialect: Dialect) -> Survey<'a> {
        let decimals = match options.decimal {
            Some(decimal) => vec![decimal],
            None if dialect == Dialect::Delimited(b',') => vec![Decimal::Point],
            None => vec![Decimal::Point, Decimal::Comma],
        };
        let is_undivided = header.width == 1 && options.delimiter.is_none() && dialect != Dialect::Sheet;
        Survey {
            header,
            options,
            dialect,
            decimals,
            columns: vec![Seen::default(); header.names.len()],
            false_delimiters: "，；".chars().filter(|&mark| is_undivided && header.name(0).contains(mark)).collect(),
            stray: None,
            short: (0, 0),
            adding: Adding::default(),
            repeat: None,
            banner: None,
            total: None,
            remark: None,
            is_under_remark: false,
            last: Default::default(),
        }
    }

    /// Answers whether the row is data.
    pub fn add(&mut self, row: &Record) -> Result<bool, Failure> {
        let (header, line) = (self.header, row.line);
        self.is_under_remark = is_remark(row, header.width) || (self.is_under_remark && is_footnote(row));
        let left_out = match header.width > 1 {
            _ if header.is_repeated_by(row) => Some(&mut self.repeat),
            _ if header.is_spanned_by(row) => Some(&mut self.banner),
            true if self.is_under_remark => Some(&mut self.remark),
            true if self.adding.skips(row, &self.columns, self.options.totals)? => Some(&mut self.total),
            _ => None,
        };
        if let Some(first) = left_out {
            first.get_or_insert(line);
            return Ok(false);
        }
        if self.columns.len() < row.len() {
            self.columns.resize(row.len(), Seen::default());
        }
        for (column, cell) in row.cells().enumerate() {
            self.columns[column].add(cell, row.mark(column), line, &self.decimals);
            if self.stray.is_none() && !cell.is_empty() && self.needs_name(column) {
                self.stray = Some((line, column, excerpt(cell)));
            }
        }
        if self.dialect != Dialect::Sheet {
            self.check_length(row)?;
        }
        self.false_delimiters.retain(|&mark| row.cell(0).contains(mark));
        let margin = row.margin();
        self.last = (line, margin + 1 == row.width() || row.cell(margin).contains('：'));
        Ok(true)
    }

    /// The first column often has no name, and any may have none once the user has named the header.
    fn needs_name(&self, column: usize) -> bool {
        match self.options.header_row {
            Some(_) => column >= self.header.names.len() && self.dialect != Dialect::Sheet,
            None => column > self.header.margin && self.header.name(column).is_empty(),
        }
    }

    fn check_length(&mut self, row: &Record) -> Result<(), Failure> {
        let (line, top, width) = (row.line, self.header.line, self.header.width);
        if let Some((_, column, cell)) = &self.stray {
            return Err(Failure::permanent(format!(
                "row {line} has `{}` in column {}, which the header in row {top} does not name. Put a value that holds \
                 the delimiter in quotes, or give `header_row` or `delimiter`",
                cell,
                column + 1,
            )));
        }
        // Some programs leave out the empty cells at a row's end, but a lone cell is a note or a stump.
        if row.len() == 1 && width > 1 {
            return Err(Failure::permanent(format!(
                "row {line} has only `{}`, where the header in row {top} has {width} columns. Mend or remove it; \
                 `skip_last` leaves out notes at the end",
                excerpt(row.cell(0)),
            )));
        }
        if row.len() < width {
            self.short = (self.short.0 + 1, if self.short.0 == 0 { line } else { self.short.1 });
        }
        Ok(())
    }

    pub fn check_totals(&self) -> Result<(), Failure> {
        self.adding.finish(&self.columns)
    }

    /// `notes` receives whatever was decided for the user.
    pub fn plan(&self, notes: &mut Vec<String>) -> Result<Vec<Planned>, Failure> {
        let (header, options) = (self.header, self.options);
        self.check_names(notes)?;
        let kept = self.columns.iter().enumerate();
        let kept = kept.filter(|(column, seen)| seen.filled > 0 || !header.name(*column).is_empty());
        let named = kept.map(|(column, seen)| match header.name(column) {
            "" => (column, format!("column_{}", column + 1), seen),
            name => (column, name.to_owned(), seen),
        });
        let named = Vec::from_iter(named);
        let names = || named.iter().map(|(_, name, _)| name.as_str());
        check_named_columns(options, names)?;
        let open = named.iter().filter(|(_, name, _)| !options.text_columns.contains(name)).map(|(.., seen)| *seen);
        let decimal = options.decimal.map_or_else(|| columns::decimal(open, self.dialect), Ok)?;
        let mut plan = Vec::new();
        for (column, name, seen) in named {
            let type_ = match options.text_columns.contains(&name) {
                true => Type::Text,
                false => seen.decide(&name, decimal, options, self.dialect, notes)?,
            };
            if matches!(type_, Type::Number(_)) && is_amount(&name) && header.rows.len() == 1 {
                notes.push(format!("The header holds the number {name}. If the file has no header, add one."));
            }
            plan.push(Planned { column, name, type_ });
        }
        self.note_rows(notes);
        Ok(plan)
    }

    fn check_names(&self, notes: &mut Vec<String>) -> Result<(), Failure> {
        let top = self.header.line;
        if !self.false_delimiters.is_empty() {
            return Err(Failure::permanent(format!(
                "the cells of row {top} are set apart by ， or ；. Replace those with plain commas"
            )));
        }
        let Some((line, column, cell)) = &self.stray else { return Ok(()) };
        // In a sheet, a few are remarks beside the table. More mean that this is not the header.
        let filled = (0..self.columns.len()).filter(|&column| self.columns[column].filled > 0);
        let nameless = filled.filter(|&column| self.needs_name(column)).count();
        let column = column + 1;
        if nameless * 3 > self.header.names.iter().filter(|name| !name.is_empty()).count() {
            return Err(Failure::permanent(format!(
                "row {line} has `{cell}` in column {column}, which the header in row {top} does not name. Give \
                 `header_row`"
            )));
        }
        notes.push(format!("Row {line} has `{cell}` under no name. That column is called column_{column}."));
        Ok(())
    }

    fn note_rows(&self, notes: &mut Vec<String>) {
        if let Some(line) = self.repeat {
            notes.push(format!("Rows that repeat the header were left out, the first at row {}.", line));
        }
        if let Some(line) = self.banner {
            notes.push(format!("Headings that span the table were left out, the first at row {line}."));
        }
        if let (count @ 1.., line) = self.short {
            notes.push(format!("{count} row(s) end early, the first at row {line}. Their missing cells are null."));
        }
        if let Some(line) = self.total {
            notes.push(format!("Totals were left out, the first at row {line}. To read them too, set `totals`."));
        }
        if let Some(line) = self.remark {
            notes.push(format!("Remarks were left out, the first at row {line}."));
        }
        if let (line, true) = self.last
            && self.header.width > self.header.margin + 2
        {
            notes.push(format!("Row {line} looks like a note, and was read as data. `skip_last: 1` leaves it out."));
        }
    }
}

pub fn check_named_columns<'a, Names: Iterator<Item = &'a str>>(
    options: &Options,
    names: impl Fn() -> Names,
) -> Result<(), Failure> {
    let mut named = options.text_columns.iter().chain(&options.date_columns).chain(&options.number_columns);
    let Some(unknown) = named.find(|wanted| names().all(|name| name != *wanted)) else {
        return Ok(());
    };
    let remedy = suggest(unknown, names());
    Err(Failure::permanent(format!("there is no column `{}`. {remedy}", excerpt(unknown))))
}
