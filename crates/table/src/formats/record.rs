//! A row as a file has it, before its columns have names and types. CSV and sheets both give these.

use std::ops::Range;

use lingshu_gate::Failure;

pub const MOST_COLUMNS: usize = 4096;
pub const LONGEST_ROW: usize = 16 << 20;

/// What the file says of a cell, beyond its text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mark {
    #[default]
    None,
    /// It is meant as text, whatever it looks like.
    Text,
    /// Stored as text, with zeros at its end that a number would lose, as in `1.10`.
    Spelled,
    Number,
    /// A number with more digits than Excel keeps.
    Rounded,
    Bool,
    Date,
    DateTime,
    /// Such as `#N/A`.
    Error,
    /// Empty, and merged with the cell on its left.
    Beside,
    /// Empty, and merged with a number above it.
    Below,
}

#[derive(Clone, Default)]
pub struct Record {
    /// Where it begins, from 1.
    pub line: usize,
    /// A cell of it is merged with the row above.
    pub hangs: bool,
    text: String,
    cells: Vec<(u32, u32, Mark)>,
}

/// Answers whether to go on.
pub type Visit<'a> = &'a mut dyn FnMut(&Record) -> Result<bool, Failure>;

pub trait Source {
    /// Shows every row that is not empty, from the start.
    fn each(&mut self, visit: Visit) -> Result<(), Failure>;

    /// Fails if what was shown as empty between these lines is not.
    fn check_blanks(&mut self, _lines: Range<usize>) -> Result<(), Failure> {
        Ok(())
    }
}

impl Source for Vec<Record> {
    fn each(&mut self, visit: Visit) -> Result<(), Failure> {
        for record in self.iter() {
            if !visit(record)? {
                break;
            }
        }
        Ok(())
    }
}

impl Record {
    pub fn begin(&mut self, line: usize) {
        (self.line, self.hangs) = (line, false);
        self.text.clear();
        self.cells.clear();
    }

    pub fn set(&mut self, column: usize, text: &str, mark: Mark) -> Result<(), Failure> {
        let start = self.text.len();
        if column >= MOST_COLUMNS || start + text.len() > LONGEST_ROW {
            return Err(too_large(self.line));
        }
        if text.as_bytes().contains(&b'\r') {
            self.text.push_str(&text.replace("\r\n", "\n").replace('\r', "\n"));
        } else {
            self.text.push_str(text);
        }
        if column >= self.cells.len() {
            self.cells.resize(column + 1, Default::default());
        }
        self.cells[column] = (start as u32, self.text.len() as u32, mark);
        Ok(())
    }

    /// Begins as a row's whole text, whose cells are then pointed out, which is far quicker than copying each.
    pub fn hold(&mut self, line: usize, text: &str) {
        self.begin(line);
        self.text.push_str(text);
    }

    /// The next cell is this part of what is held.
    #[inline]
    pub fn point(&mut self, part: Range<usize>, mark: Mark) -> Result<(), Failure> {
        if self.cells.len() >= MOST_COLUMNS {
            return Err(too_large(self.line));
        }
        self.cells.push((part.start as u32, part.end as u32, mark));
        Ok(())
    }

    #[inline]
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |&(start, end, _)| &self.text[start as usize..end as usize])
    }

    pub fn mark(&self, column: usize) -> Mark {
        self.cells.get(column).map_or(Mark::None, |&(.., mark)| mark)
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator {
        (0..self.len()).map(|column| self.cell(column))
    }

    /// With the empty cells at its end.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn is_empty(&self) -> bool {
        self.width() == 0
    }

    /// The empty cells at its start.
    pub fn margin(&self) -> usize {
        self.cells().take_while(|cell| cell.is_empty()).count()
    }

    /// Up to its last filled cell.
    pub fn width(&self) -> usize {
        self.cells.iter().rposition(|(start, end, _)| start < end).map_or(0, |last| last + 1)
    }

    pub fn filled(&self) -> usize {
        self.cells().filter(|cell| !cell.is_empty()).count()
    }

    /// Roughly what it takes in memory.
    pub fn size(&self) -> usize {
        self.text.len() + size_of_val(&*self.cells)
    }
}

/// Records end to end, in which form they pass between processors far sooner than apart.
#[derive(Default)]
pub struct Batch {
    text: String,
    cells: Vec<(u32, u32, Mark)>,
    /// Each one's line and `hangs`, and where its text and its cells end.
    records: Vec<(usize, bool, usize, usize)>,
}

impl Batch {
    pub fn push(&mut self, record: &Record) {
        self.text.push_str(&record.text);
        self.cells.extend_from_slice(&record.cells);
        self.records.push((record.line, record.hangs, self.text.len(), self.cells.len()));
    }

    pub fn size(&self) -> usize {
        self.text.len() + size_of_val(&*self.cells)
    }
}

impl Source for Batch {
    fn each(&mut self, visit: Visit) -> Result<(), Failure> {
        let (mut record, mut starts) = (Record::default(), (0, 0));
        for &(line, hangs, text_end, cells_end) in &self.records {
            record.begin(line);
            record.hangs = hangs;
            record.text.push_str(&self.text[starts.0..text_end]);
            record.cells.extend_from_slice(&self.cells[starts.1..cells_end]);
            starts = (text_end, cells_end);
            if !visit(&record)? {
                break;
            }
        }
        Ok(())
    }
}

#[inline]
pub fn trim(cell: &str) -> &str {
    let is_common = |c| matches!(c, '!'..='~' | '一'..='鿿');
    if cell.starts_with(is_common) && cell.ends_with(is_common) {
        return cell;
    }
    cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}'))
}

pub fn too_large(line: usize) -> Failure {
    let size = LONGEST_ROW >> 20;
    Failure::permanent(format!("row {line} is over the limit of {MOST_COLUMNS} columns or {size} MiB"))
}
