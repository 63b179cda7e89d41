//! What web systems export as ".xls": a page of HTML tables, or Excel 2003's XML. The two differ only in
//! their tags' names. Each table counts as a sheet.

use std::cell::RefCell;

use calamine::{Dimensions, SheetType, SheetVisible};
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer};
use lingshu_gate::Failure;

use super::{Book, LARGEST_HELD, VisitCell, damaged, too_large_to_hold, values};
use crate::formats::not_a_table;
use crate::formats::record::{MOST_COLUMNS, Mark};
use crate::formats::text::Text;

const MOST_TABLES: usize = 1000;

#[derive(Default)]
struct Page {
    sheets: Vec<calamine::Sheet>,
    tables: Vec<Table>,
    /// The tables that have begun and not ended, the innermost last.
    open: Vec<usize>,
    next_name: Option<String>,
    /// Inside a style, a script or a comment on a cell.
    is_aside: bool,
    is_xml: bool,
}

#[derive(Default)]
struct Table {
    cells: Vec<((u32, u32), String, Mark)>,
    merges: Vec<Dimensions>,
    /// How many rows have begun, and the next cell's column.
    rows: u32,
    column: u32,
    /// For each column, the first row that a cell above leaves free.
    free_from: Vec<u32>,
    is_in_cell: bool,
}

pub fn open_markup(text: &Text) -> Result<Box<dyn Book>, Failure> {
    let bytes = text.start(LARGEST_HELD + 1)?;
    if bytes.len() > LARGEST_HELD {
        return Err(too_large_to_hold());
    }
    let (input, tokenizer) = (BufferQueue::default(), Tokenizer::new(Listener::default(), Default::default()));
    for (index, line) in bytes.split_inclusive(|byte| *byte == b'\n').enumerate() {
        input.push_back(text.check(line, index + 1)?.into());
        let _ = tokenizer.feed(&input);
    }
    tokenizer.end();
    let page = tokenizer.sink.0.take();
    match page.open.last() {
        _ if !(1..=MOST_TABLES).contains(&page.tables.len()) => Err(not_a_table()),
        Some(&table) => Err(damaged(format!("it breaks off in row {}", page.tables[table].rows))),
        None => Ok(Box::new(page)),
    }
}

#[derive(Default)]
struct Listener(RefCell<Page>);

impl TokenSink for Listener {
    type Handle = ();

    fn process_token(&self, token: Token, _line: u64) -> TokenSinkResult<()> {
        let mut page = self.0.borrow_mut();
        match token {
            Token::TagToken(tag) if matches!(&*tag.name, "style" | "script") && !page.is_xml => {
                page.is_aside = tag.kind == TagKind::StartTag;
                if page.is_aside {
                    return TokenSinkResult::RawData(RawKind::Rawtext);
                }
            }
            Token::TagToken(tag) if page.tables.len() <= MOST_TABLES => page.tag(&tag),
            Token::CharacterTokens(text) if page.is_xml => page.write(&text),
            Token::CharacterTokens(text) => page.write_flowing(&text),
            _ => {}
        }
        TokenSinkResult::Continue
    }

    /// Has CDATA taken as text.
    fn adjusted_current_node_present_but_not_in_html_namespace(&self) -> bool {
        true
    }
}

fn unprefixed(name: &str) -> &str {
    name.strip_prefix("ss:").unwrap_or(name)
}

fn attribute<'a>(tag: &'a Tag, name: &str) -> Option<&'a str> {
    tag.attrs.iter().find(|attribute| unprefixed(&attribute.name.local) == name).map(|attribute| &*attribute.value)
}

fn count(tag: &Tag, name: &str) -> Option<u32> {
    attribute(tag, name)?.trim().parse::<u32>().ok().map(|count| count.min(1 << 24))
}

impl Page {
    fn table(&mut self) -> Option<&mut Table> {
        self.tables.get_mut(*self.open.last()?)
    }

    fn tag(&mut self, tag: &Tag) {
        let (name, begins) = (unprefixed(&tag.name), tag.kind == TagKind::StartTag);
        match name {
            "workbook" => self.is_xml = true,
            "worksheet" => self.next_name = attribute(tag, "name").map(str::to_owned),
            "comment" => self.is_aside = begins && !tag.self_closing,
            "table" if tag.self_closing => {}
            "table" if begins => {
                self.open.push(self.tables.len());
                self.tables.push(Table::default());
                let name = self.next_name.take().unwrap_or_else(|| self.tables.len().to_string());
                self.sheets.push(calamine::Sheet { name, typ: SheetType::WorkSheet, visible: SheetVisible::Visible });
            }
            "table" => drop(self.open.pop()),
            "br" | "p" if begins => self.write("\n"),
            _ if self.is_aside => {}
            _ => self.table().into_iter().for_each(|table| table.tag(name, tag)),
        }
    }

    fn cell(&mut self) -> Option<&mut String> {
        let is_aside = self.is_aside;
        self.table().filter(|table| table.is_in_cell && !is_aside)?.cells.last_mut().map(|(_, text, _)| text)
    }

    fn write(&mut self, text: &str) {
        self.cell().into_iter().for_each(|cell| cell.push_str(text));
    }

    /// In HTML, any run of spaces and line breaks is one space.
    fn write_flowing(&mut self, text: &str) {
        let Some(cell) = self.cell() else { return };
        for c in text.chars() {
            match c.is_ascii_whitespace() {
                true if cell.ends_with([' ', '\n']) => {}
                true => cell.push(' '),
                false => cell.push(c),
            }
        }
    }

    fn named(&self, sheet: &str) -> impl Iterator<Item = &Table> {
        self.sheets.iter().position(|other| other.name == sheet).map(|index| &self.tables[index]).into_iter()
    }
}

impl Table {
    fn tag(&mut self, name: &str, tag: &Tag) {
        match (name, tag.kind, self.cells.last_mut()) {
            ("tr" | "row", TagKind::StartTag, _) => {
                self.rows = count(tag, "index").unwrap_or(0).max(self.rows + 1);
                (self.column, self.is_in_cell) = (0, false);
            }
            ("td" | "th" | "cell", TagKind::StartTag, _) => self.begin_cell(tag),
            ("td" | "th" | "cell" | "tr" | "row", ..) => self.is_in_cell = false,
            ("data", TagKind::StartTag, Some((.., mark))) => {
                *mark = match attribute(tag, "type") {
                    Some("DateTime") => Mark::DateTime,
                    Some("Number") => Mark::Number,
                    Some("Boolean") => Mark::Bool,
                    Some("Error") => Mark::Error,
                    _ => Mark::None,
                }
            }
            _ => {}
        }
    }

    fn begin_cell(&mut self, tag: &Tag) {
        self.rows = self.rows.max(1);
        let row = self.rows - 1;
        let mut column = count(tag, "index").map_or(self.column, |index| index.saturating_sub(1));
        while self.free_from.get(column as usize).is_some_and(|free| *free > row) {
            column += 1;
        }
        let more = |html, xml| count(tag, xml).or(count(tag, html).map(|span| span.saturating_sub(1))).unwrap_or(0);
        let end =
            (row + more("rowspan", "mergedown"), (column + more("colspan", "mergeacross")).min(MOST_COLUMNS as u32));
        if end != (row, column) {
            self.merges.push(Dimensions { start: (row, column), end });
        }
        if end.0 > row && end.1 >= column {
            self.free_from.resize(self.free_from.len().max(end.1 as usize + 1), 0);
            self.free_from[column as usize..=end.1 as usize].fill(end.0 + 1);
        }
        // As in `mso-number-format:"\@"`.
        let is_text = attribute(tag, "style").is_some_and(|style| style.contains('@'));
        self.cells.push(((row, column), String::new(), if is_text { Mark::Text } else { Mark::None }));
        (self.column, self.is_in_cell) = (end.1 + 1, !tag.self_closing);
    }
}

impl Book for Page {
    fn sheets(&self) -> &[calamine::Sheet] {
        &self.sheets
    }

    fn cells(&mut self, sheet: &str, visit: VisitCell) -> Result<(), Failure> {
        let mut shown = String::new();
        for (place, text, mark) in self.named(sheet).flat_map(|table| &table.cells) {
            let mark = values::show_written(text.trim(), *mark, &mut shown);
            if !visit(*place, &shown, mark)? {
                break;
            }
        }
        Ok(())
    }

    fn merges(&mut self, sheet: &str) -> Result<Vec<Dimensions>, Failure> {
        Ok(self.named(sheet).flat_map(|table| table.merges.clone()).collect())
    }
}
