//! A Word document as text, with Markdown's marks for headings, lists and tables.

use std::collections::HashMap;

use super::check_length;
use super::numbering::Numbering;
use crate::package::Package;
use crate::xml::Element;
use crate::{Result, refuse};

/// Word's own limit.
const MOST_COLUMNS: usize = 63;

pub fn text(package: &Package, main: &str, body: &Element) -> Result<String> {
    let (styles, numbering) = (package.linked_xml(main, "styles")?, package.linked_xml(main, "numbering")?);
    let styles = styles.iter().flat_map(|styles| styles.all("style"));
    let mut reader = Reader {
        styles: styles.filter_map(|style| Some((style.get("styleId")?, style))).collect(),
        numbering: Numbering::new(numbering.as_ref()),
        notes: Vec::new(),
        has_foreign_part: false,
    };
    let mut blocks = reader.blocks(body);
    for (part, kind) in [("footnotes", "footnoteReference"), ("endnotes", "endnoteReference")] {
        let Some(notes) = package.linked_xml(main, part)? else { continue };
        let notes: HashMap<_, _> = notes.elements().filter_map(|note| Some((note.get("id")?, note))).collect();
        for (index, (_, id)) in reader.notes.clone().iter().enumerate().filter(|(_, (cited, _))| cited == kind) {
            let text = notes.get(id.as_str()).map(|note| reader.blocks(note).join(" ")).unwrap_or_default();
            blocks.push(format!("[^{}]: {text}", index + 1));
        }
    }
    if reader.has_foreign_part {
        return refuse(
            "the document holds a web page or another file that Word has yet to convert. Open it and save it again",
        );
    }
    if blocks.is_empty() {
        return refuse(
            "the document has no text. If it holds scanned pictures, put it through text recognition (OCR) first",
        );
    }
    check_length(blocks.iter().map(String::len).sum())?;
    Ok(blocks.join("\n\n"))
}

struct Reader<'a> {
    styles: HashMap<&'a str, &'a Element>,
    numbering: Numbering<'a>,
    /// The kind and id of each note that was cited.
    notes: Vec<(String, String)>,
    has_foreign_part: bool,
}

/// What a reader of the document sees of an element's children. A text box comes twice, once for older programs.
fn shown(parent: &Element) -> impl Iterator<Item = &Element> {
    let is_hidden = |child: &Element| match child.name() {
        "del" | "moveFrom" | "rt" | "pPr" => true,
        "r" => child.find("rPr/vanish").is_some_and(|on| !matches!(on.get("val"), Some("0" | "false" | "off"))),
        "tr" => child.find("trPr/del").is_some(),
        "sdt" => child.find("sdtPr/showingPlcHdr").is_some(),
        _ => false,
    };
    let chosen = if parent.is("AlternateContent") { 1 } else { usize::MAX };
    parent.elements().take(chosen).filter(move |child| !is_hidden(child))
}

/// Rows and cells may be wrapped, as in content controls.
fn within<'a>(parent: &'a Element, name: &str) -> Vec<&'a Element> {
    shown(parent).flat_map(|child| if child.is(name) { vec![child] } else { within(child, name) }).collect()
}

impl Reader<'_> {
    fn blocks(&mut self, parent: &Element) -> Vec<String> {
        let mut blocks = Vec::new();
        for child in shown(parent) {
            match child.name() {
                "p" => self.paragraph(child, &mut blocks),
                "tbl" => blocks.extend(self.table(child)),
                "altChunk" => self.has_foreign_part = true,
                _ => blocks.extend(self.blocks(child)),
            }
        }
        blocks
    }

    fn paragraph(&mut self, paragraph: &Element, blocks: &mut Vec<String>) {
        let (mut text, mut boxes) = (String::new(), Vec::new());
        self.inline(paragraph, &mut text, &mut boxes);
        let text = text.trim();
        // A deleted paragraph takes no number, though an empty one does.
        if !text.is_empty() || paragraph.find("pPr/rPr/del").is_none() {
            let marks = self.marks(paragraph);
            blocks.extend((!text.is_empty()).then(|| marks + text));
        }
        blocks.extend(boxes);
    }

    fn inline(&mut self, parent: &Element, text: &mut String, boxes: &mut Vec<String>) {
        for child in shown(parent) {
            match child.name() {
                "t" => text.push_str(child.text()),
                "tab" | "ptab" => text.push('\t'),
                "br" | "cr" => text.push('\n'),
                "noBreakHyphen" => text.push('-'),
                "sym" => text.push(symbol(child)),
                "txbxContent" => boxes.extend(self.blocks(child)),
                kind @ ("footnoteReference" | "endnoteReference") => {
                    self.notes.push((kind.to_owned(), child.get("id").unwrap_or_default().to_owned()));
                    text.push_str(&format!("[^{}]", self.notes.len()));
                }
                _ => self.inline(child, text, boxes),
            }
        }
    }

    /// What stands before a paragraph's text: its rank as a heading, and its number or bullet.
    fn marks(&mut self, paragraph: &Element) -> String {
        let style = |id: Option<&str>| self.styles.get(id?).copied();
        let styles = std::iter::successors(style(paragraph.value("pPr/pStyle")), |last| style(last.value("basedOn")));
        let sources: Vec<&Element> =
            [paragraph].into_iter().chain(styles.take(20).map(|style| style as &Element)).collect();
        let property = |path: &str| sources.iter().find_map(|source| source.value(path));
        let number = |path: &str| property(path).and_then(|value| value.parse::<usize>().ok());

        let name = property("name").unwrap_or_default().to_lowercase();
        let by_name = name.strip_prefix("heading").and_then(|rank| rank.trim().parse::<usize>().ok());
        let by_outline = number("pPr/outlineLvl").filter(|level| *level < 9).map(|level| level + 1);
        let rank = by_outline.or(by_name).or((name == "title").then_some(1));
        let level = number("pPr/numPr/ilvl").unwrap_or(0).min(8);
        let label = property("pPr/numPr/numId").and_then(|list| self.numbering.next(list, level));
        let lead = match (rank, &label) {
            (Some(rank), _) => "#".repeat(rank.min(6)) + " ",
            (None, Some(_)) => "  ".repeat(level),
            (None, None) => String::new(),
        };
        label.map_or(lead.clone(), |label| format!("{lead}{label} "))
    }

    fn table(&mut self, table: &Element) -> Option<String> {
        let mut rows = Vec::new();
        for row in within(table, "tr") {
            let span =
                |of: &Element, path| of.value(path).and_then(|span| span.parse().ok()).unwrap_or(0).min(MOST_COLUMNS);
            let mut cells = vec![String::new(); span(row, "trPr/gridBefore")];
            for cell in within(row, "tc") {
                let end = cells.len() + span(cell, "tcPr/gridSpan").max(1);
                cells.push(self.blocks(cell).join("\n").replace('|', "\\|").replace('\n', "<br>"));
                cells.resize(end, String::new());
            }
            rows.push(cells);
        }
        let width = rows.iter().map(Vec::len).max().filter(|_| rows.iter().flatten().any(|cell| !cell.is_empty()))?;
        rows[0].resize(width, String::new());
        rows.insert(1, vec!["---".to_owned(); width]);
        Some(rows.iter().map(|cells| format!("| {} |", cells.join(" | "))).collect::<Vec<_>>().join("\n"))
    }
}

/// Forms are ticked with letters of the Wingdings fonts.
fn symbol(symbol: &Element) -> char {
    let code = symbol.get("char").and_then(|code| u32::from_str_radix(code, 16).ok()).unwrap_or(0xFFFD);
    let font = symbol.get("font").unwrap_or_default().replace(' ', "");
    match (font.as_str(), code & 0xFF) {
        ("Wingdings", 0xFE) | ("Wingdings2", 0x52) => '☑',
        ("Wingdings", 0xFD) | ("Wingdings2", 0x53 | 0x54) => '☒',
        ("Wingdings", 0xA8 | 0x6F) | ("Wingdings2", 0xA3) => '☐',
        ("Wingdings", 0xFC) | ("Wingdings2", 0x50) => '✓',
        _ => char::from_u32(code).filter(|_| code < 0xF000 && !font.starts_with("Wingdings")).unwrap_or('\u{FFFD}'),
    }
}
