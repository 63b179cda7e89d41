//! Splits delimited text into rows of trimmed cells.

use std::io::{BufRead, Read};

use csv_core::{ReadRecordResult, ReaderBuilder};
use lingshu_gate::Failure;

use super::ahead::read_ahead;
use super::layout::median;
use super::record::{LONGEST_ROW, MOST_COLUMNS, Mark, Record, Source, Visit, too_large, trim};
use super::text::{Text, misencoded};
use super::unreadable;

/// On a tie the last wins: a comma is the likeliest to occur inside cells by chance.
pub const DELIMITERS: [u8; 4] = *b"|,;\t";
const SAMPLE_ROWS: usize = 100;
/// From here on a second thread pays.
const LARGE_FILE: u64 = 1 << 20;

pub struct Csv {
    text: Text,
    pub delimiter: u8,
    has_sep_line: bool,
}

impl Csv {
    pub fn new(text: Text, start: &[u8], given: Option<u8>) -> Csv {
        let declared = declared_delimiter(start);
        let delimiter = given.or(declared).unwrap_or_else(|| likeliest_delimiter(start));
        Csv { text, delimiter, has_sep_line: declared.is_some() }
    }
}

impl Source for Csv {
    fn each(&mut self, visit: Visit) -> Result<(), Failure> {
        if self.text.length < LARGE_FILE { self.parse(visit) } else { read_ahead(|ahead| self.parse(ahead), visit) }
    }
}

impl Csv {
    fn parse(&self, visit: Visit) -> Result<(), Failure> {
        // With a last line break, only an open quote leaves a row unfinished.
        let mut input = self.text.read()?.chain(&b"\n"[..]);
        let mut parser = ReaderBuilder::new().delimiter(self.delimiter).build();
        let (mut bytes, mut ends) = (vec![0; 4096], vec![0; MOST_COLUMNS + 1]);
        let (mut written, mut ended) = (0, 0);
        let (mut record, mut lines, mut begun) = (Record::default(), Lines::default(), None);
        loop {
            let piece = input.fill_buf().map_err(unreadable)?;
            if piece.is_empty() {
                return begun.map_or(Ok(()), |line| Err(unclosed(line)));
            }
            let blank = piece.iter().take_while(|byte| begun.is_none() && matches!(byte, b'\r' | b'\n')).count();
            if blank > 0 {
                lines.pass(&piece[..blank]);
                input.consume(blank);
                continue;
            }
            let line = *begun.get_or_insert(lines.passed + 1);
            let (result, read, more_bytes, more_ends) =
                parser.read_record(piece, &mut bytes[written..], &mut ends[ended..]);
            lines.pass(&piece[..read]);
            input.consume(read);
            (written, ended) = (written + more_bytes, ended + more_ends);
            match result {
                ReadRecordResult::OutputFull if written < LONGEST_ROW => bytes.resize(written * 2, 0),
                ReadRecordResult::OutputFull if lines.passed >= line => return Err(unclosed(line)),
                ReadRecordResult::OutputFull | ReadRecordResult::OutputEndsFull => return Err(too_large(line)),
                ReadRecordResult::Record => {
                    record.begin(line);
                    split(self.text.check(&bytes[..written], line)?, &ends[..ended], &mut record)?;
                    (written, ended, begun) = (0, 0, None);
                    let is_row = !record.is_empty() && (line > 1 || !self.has_sep_line);
                    if is_row && !visit(&record)? {
                        return Ok(());
                    }
                }
                ReadRecordResult::InputEmpty | ReadRecordResult::End => {}
            }
        }
    }
}

/// The parser's own count leaves out lone CRs.
#[derive(Default)]
struct Lines {
    passed: usize,
    last: u8,
}

impl Lines {
    fn pass(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.passed += usize::from((byte == b'\r') | ((byte == b'\n') & (self.last != b'\r')));
            self.last = byte;
        }
    }
}

fn unclosed(line: usize) -> Failure {
    Failure::permanent(format!("row {line} opens a quote (\") that is never closed"))
}

fn split(text: &str, ends: &[usize], record: &mut Record) -> Result<(), Failure> {
    let mut start = 0;
    for (column, &end) in ends.iter().enumerate() {
        let raw = text.get(start..end).ok_or_else(|| misencoded(record.line))?;
        start = end;
        let cell = trim(raw);
        let between = |opening| cell.strip_prefix(opening).and_then(|rest: &str| rest.strip_suffix('"'));
        match cell.as_bytes().first() {
            // The parser takes a quote as a quote only straight after the delimiter.
            Some(b'"') if let Some(inside) = between("\"").filter(|_| raw.starts_with(' ')) => {
                record.set(column, &inside.trim().replace("\"\"", "\""), Mark::None)
            }
            // The ways in which exports keep Excel from changing a cell.
            Some(b'=') if let Some(inside) = between("=\"") => record.set(column, inside, Mark::Text),
            Some(b'\'') if is_formula(cell) => record.set(column, &cell[1..], Mark::Text),
            _ => record.set(column, cell, if raw.ends_with('\t') { Mark::Text } else { Mark::None }),
        }?;
    }
    Ok(())
}

/// Whether a spreadsheet would work it out, once any apostrophes at its start were gone.
pub fn is_formula(cell: &str) -> bool {
    let mut rest = cell.trim_start_matches(|c: char| c == '\'' || c.is_whitespace()).chars();
    matches!(rest.next(), Some('=' | '+' | '-' | '@' | '＝' | '＋' | '－' | '＠')) && rest.next().is_some()
}

/// Excel's `sep=;` on the first line.
fn declared_delimiter(start: &[u8]) -> Option<u8> {
    let line = start.split(|byte| matches!(byte, b'\r' | b'\n')).next()?;
    match str::from_utf8(line).ok()?.trim_matches('"').as_bytes().split_at_checked(4)? {
        (word, &[delimiter]) if word.eq_ignore_ascii_case(b"sep=") => Some(delimiter),
        _ => None,
    }
}

/// The one that splits the most rows, and then the most evenly.
fn likeliest_delimiter(start: &[u8]) -> u8 {
    let score = |delimiter| {
        let reader =
            csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(start);
        let rows =
            reader.into_byte_records().map_while(Result::ok).filter(|row| !row.as_slice().trim_ascii().is_empty());
        let lengths: Vec<usize> = rows.take(SAMPLE_ROWS).map(|row| row.len()).collect();
        let split: Vec<usize> = lengths.iter().copied().filter(|&length| length > 1).collect();
        // One that splits a few rows of many is a part of their text.
        let titles = lengths.iter().take(5).take_while(|&&length| length == 1).count();
        let common = split.len() * 2 > lengths.len() - titles && (titles == 0 || split.len() > 1);
        let usual = median(split.clone());
        common.then(|| (split.len(), split.iter().filter(|&&length| length == usual).count(), usual))
    };
    let scored = DELIMITERS.into_iter().filter_map(|delimiter| Some((score(delimiter)?, delimiter)));
    scored.max_by_key(|(score, _)| *score).map_or(b',', |(_, delimiter)| delimiter)
}
