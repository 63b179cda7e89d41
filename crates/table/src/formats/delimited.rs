//! Splits delimited text into rows of trimmed cells.

use std::io::{BufRead, Read};
use std::ops::Range;

use csv_core::{ReadRecordResult, ReaderBuilder};
use lingshu_gate::Failure;
use memchr::{memchr, memchr_iter, memchr2_iter, memrchr2};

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
        // A child process, which has the text in memory, can start no thread.
        let is_alone = self.text.length < LARGE_FILE || self.text.is_in_memory();
        if is_alone { self.parse(visit) } else { read_ahead(|ahead| self.parse(ahead), visit) }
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
        let mut show = |record: &Record| match record.is_empty() || (record.line == 1 && self.has_sep_line) {
            true => Ok(true),
            false => visit(record),
        };
        loop {
            let piece = input.fill_buf().map_err(unreadable)?;
            if piece.is_empty() {
                return begun.map_or(Ok(()), |line| Err(unclosed(line)));
            }
            // Lines without quotes need no parser, and are checked together. It is left to name a faulty one.
            if begun.is_none()
                && let Some(last) = memrchr2(b'\n', b'\r', &piece[..memchr(b'"', piece).unwrap_or(piece.len())])
                && let Ok(text) = self.text.check(&piece[..=last], 0)
            {
                for row in parts(memchr2_iter(b'\n', b'\r', text.as_bytes()), 1) {
                    let (line, ending, row) = (lines.passed + 1, piece[row.end], &text[row]);
                    let ends = memchr_iter(self.delimiter, row.as_bytes()).chain([row.len()]);
                    split(row, line, parts(ends, 1), &mut record)?;
                    lines.end(row.as_bytes(), ending);
                    if !show(&record)? {
                        return Ok(());
                    }
                }
                input.consume(last + 1);
                continue;
            }
            if begun.is_none() && matches!(piece[0], b'\r' | b'\n') {
                lines.end(&[], piece[0]);
                input.consume(1);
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
                    let text = self.text.check(&bytes[..written], line)?;
                    split(text, line, parts(ends[..ended].iter().copied(), 0), &mut record)?;
                    (written, ended, begun) = (0, 0, None);
                    if !show(&record)? {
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
        for row in parts(memchr2_iter(b'\r', b'\n', bytes), 1) {
            self.end(&bytes[row.clone()], bytes[row.end]);
        }
        self.last = bytes.last().copied().unwrap_or(self.last);
    }

    fn end(&mut self, row: &[u8], ending: u8) {
        self.passed += usize::from(!row.is_empty() || ending == b'\r' || self.last != b'\r');
        self.last = ending;
    }
}

fn unclosed(line: usize) -> Failure {
    Failure::permanent(format!("row {line} opens a quote (\") that is never closed"))
}

/// From where the cells end, and how many bytes stand between them.
fn parts(ends: impl Iterator<Item = usize>, gap: usize) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    ends.map(move |end| std::mem::replace(&mut start, end + gap)..end)
}

fn split(
    text: &str,
    line: usize,
    parts: impl Iterator<Item = Range<usize>>,
    record: &mut Record,
) -> Result<(), Failure> {
    // Line breaks have to be rewritten.
    let is_held = memchr(b'\r', text.as_bytes()).is_none();
    record.hold(line, if is_held { text } else { "" });
    for (column, part) in parts.enumerate() {
        let raw = text.get(part).ok_or_else(|| misencoded(line))?;
        let cell = trim(raw);
        let between = |opening| cell.strip_prefix(opening).and_then(|rest: &str| rest.strip_suffix('"'));
        let (cell, mark) = match cell.as_bytes().first() {
            // The parser takes a quote as a quote only straight after the delimiter.
            Some(b'"') if let Some(inside) = between("\"").filter(|_| raw.starts_with(' ')) => {
                record.set(column, &inside.trim().replace("\"\"", "\""), Mark::None)?;
                continue;
            }
            // The ways in which exports keep Excel from changing a cell.
            Some(b'=') if let Some(inside) = between("=\"") => (inside, Mark::Text),
            Some(b'\'') if is_formula(cell) => (&cell[1..], Mark::Text),
            _ => (cell, if raw.ends_with('\t') { Mark::Text } else { Mark::None }),
        };
        let start = cell.as_ptr().addr() - text.as_ptr().addr();
        if is_held { record.point(start..start + cell.len(), mark) } else { record.set(column, cell, mark) }?;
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
