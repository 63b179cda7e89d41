//! A Word document whose look lies in its styles, so that its owner can restyle it and Word can list its headings.

use super::chart::Chart;
use super::{Block, Report, Span, Table, plain, width, word_chart};
use crate::Result;
use crate::package::{CONTENT_TYPES, Package, links_of};
use crate::xml::escape;

const MAIN: &str = "word/document.xml";
pub const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const WORD: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
const TYPES: &str = "application/vnd.openxmlformats-officedocument";
/// In twentieths of a point, like the other lengths.
const A4: [usize; 2] = [11906, 16838];
const MARGIN: usize = 1304;
const INDENT: usize = 420;
/// A table with more columns turns the pages on their side.
const MOST_UPRIGHT_COLUMNS: usize = 9;

#[derive(Default)]
struct Document {
    package: Package,
    body: String,
    /// What the main part refers to: each kind, and its target.
    links: Vec<(&'static str, String)>,
    /// Each part's name, and its content type.
    types: Vec<(String, String)>,
    lists: Vec<Option<u64>>,
    text_width: usize,
}

/// Where a block stands among lists and quotations.
#[derive(Clone, Copy, Default)]
struct Place {
    depth: usize,
    /// The list whose next number it bears.
    list: Option<usize>,
    is_quoted: bool,
}

pub fn render(report: &Report) -> Result<Vec<u8>> {
    let is_wide =
        |block: &Block| matches!(block, Block::Table(table) if table.is_right_aligned.len() > MOST_UPRIGHT_COLUMNS);
    let (wide, high, turn) =
        if report.blocks.iter().any(is_wide) { (A4[1], A4[0], "landscape") } else { (A4[0], A4[1], "portrait") };
    let mut document = Document { text_width: wide - 2 * MARGIN, ..Document::default() };
    let footer = document.add("footer", "footer.xml", "wordprocessingml.footer", include_str!("assets/footer.xml"));
    document.add("styles", "styles.xml", "wordprocessingml.styles", include_str!("assets/styles.xml"));
    document.add("settings", "settings.xml", "wordprocessingml.settings", include_str!("assets/settings.xml"));
    document.paragraph("Title", "", &plain(&report.title));
    document.blocks(&report.blocks, Place::default())?;
    document.add("numbering", "numbering.xml", "wordprocessingml.numbering", &numbering(&document.lists));

    let Document { mut package, body, links, mut types, .. } = document;
    package.put_xml(
        MAIN,
        format!(
            r#"<w:document xmlns:w="{WORD}" xmlns:r="{OFFICE}"><w:body>{body}<w:sectPr>
<w:footerReference w:type="default" r:id="{footer}"/><w:pgSz w:w="{wide}" w:h="{high}" w:orient="{turn}"/>
<w:pgMar w:top="{MARGIN}" w:right="{MARGIN}" w:bottom="{MARGIN}" w:left="{MARGIN}" w:header="720" w:footer="720" w:gutter="0"/>
</w:sectPr></w:body></w:document>"#
        ),
    );
    put_links(&mut package, MAIN, &links);
    put_links(&mut package, "", &[("officeDocument", MAIN.to_owned())]);
    types.push((MAIN.to_owned(), format!("{TYPES}.wordprocessingml.document.main+xml")));
    let types: String =
        types.iter().map(|(part, kind)| format!(r#"<Override PartName="/{part}" ContentType="{kind}"/>"#)).collect();
    package.put_xml(
        CONTENT_TYPES,
        format!(
            r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Default Extension="xlsx" ContentType="{TYPES}.spreadsheetml.sheet"/>{types}</Types>"#
        ),
    );
    package.into_bytes()
}

fn put_links(package: &mut Package, part: &str, links: &[(&str, String)]) {
    let link = |((kind, target), id): (&(&str, String), usize)| {
        let (mode, target) = (if *kind == "hyperlink" { "External" } else { "Internal" }, escape(target));
        format!(r#"<Relationship Id="rId{id}" Type="{OFFICE}/{kind}" Target="{target}" TargetMode="{mode}"/>"#)
    };
    let links: String = links.iter().zip(1..).map(link).collect();
    let namespace = "http://schemas.openxmlformats.org/package/2006/relationships";
    package.put_xml(&links_of(part), format!(r#"<Relationships xmlns="{namespace}">{links}</Relationships>"#));
}

/// Each list has a definition of its own, so that it counts by itself.
fn numbering(lists: &[Option<u64>]) -> String {
    let (mut definitions, mut uses) = (String::new(), String::new());
    for (first, id) in lists.iter().zip(1..) {
        let (start, format, text) = first.map_or((1, "bullet", "•"), |first| (first, "decimal", "%1."));
        definitions += &format!(
            r#"<w:abstractNum w:abstractNumId="{id}"><w:lvl w:ilvl="0"><w:start w:val="{start}"/><w:numFmt w:val="{format}"/><w:lvlText w:val="{text}"/></w:lvl></w:abstractNum>"#
        );
        uses += &format!(r#"<w:num w:numId="{id}"><w:abstractNumId w:val="{id}"/></w:num>"#);
    }
    format!(r#"<w:numbering xmlns:w="{WORD}">{definitions}{uses}</w:numbering>"#)
}

impl Document {
    /// Gives the id by which the body refers to it.
    fn link(&mut self, kind: &'static str, target: &str) -> String {
        self.links.push((kind, target.to_owned()));
        format!("rId{}", self.links.len())
    }

    fn add(&mut self, kind: &'static str, name: &str, content_type: &str, xml: &str) -> String {
        self.package.put_xml(&format!("word/{name}"), xml);
        self.types.push((format!("word/{name}"), format!("{TYPES}.{content_type}+xml")));
        self.link(kind, name)
    }

    fn blocks(&mut self, blocks: &[Block], mut place: Place) -> Result<()> {
        for block in blocks {
            let left = place.depth * INDENT;
            let indent = match place.list.take() {
                Some(id) => format!(
                    r#"<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{id}"/></w:numPr><w:ind w:left="{left}" w:hanging="360"/>"#
                ),
                None if left > 0 => format!(r#"<w:ind w:left="{left}"/>"#),
                None => String::new(),
            };
            match block {
                Block::Heading(rank, text) => self.paragraph(&format!("Heading{rank}"), &indent, text),
                Block::Paragraph(text) if place.is_quoted => self.paragraph("Quote", &indent, text),
                Block::Paragraph(text) => {
                    self.paragraph(if left > 0 { "ListParagraph" } else { "Normal" }, &indent, text)
                }
                Block::Code(code) => self.paragraph("Code", &indent, &plain(code)),
                Block::Rule => self.paragraph("Rule", "", &[]),
                Block::Quote(quoted) => self.blocks(quoted, Place { is_quoted: true, ..place })?,
                Block::List(first, items) => {
                    self.lists.push(*first);
                    let inner = Place { depth: place.depth + 1, list: Some(self.lists.len()), ..place };
                    items.iter().try_for_each(|item| self.blocks(item, inner))?;
                }
                Block::Table(table) => self.table(table),
                Block::Chart(chart) => self.chart(chart)?,
            }
        }
        Ok(())
    }

    fn paragraph(&mut self, style: &str, properties: &str, spans: &[Span]) {
        self.body += &format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>"#);
        for Span { text, style } in spans {
            let looks = [
                (style.link.is_some(), r#"<w:rStyle w:val="Hyperlink"/>"#),
                (style.code, r#"<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/>"#),
                (style.bold, "<w:b/>"),
                (style.italic, "<w:i/>"),
                (style.struck, "<w:strike/>"),
            ];
            let looks: String = looks.into_iter().filter_map(|(is_on, look)| is_on.then_some(look)).collect();
            let open = r#"<w:t xml:space="preserve">"#;
            let text = escape(text)
                .replace('\n', &format!("</w:t><w:br/>{open}"))
                .replace('\t', &format!("</w:t><w:tab/>{open}"));
            let run = format!("<w:r><w:rPr>{looks}</w:rPr>{open}{text}</w:t></w:r>");
            let link = style.link.as_ref().map(|address| self.link("hyperlink", address));
            self.body += &link.map_or(run.clone(), |id| format!(r#"<w:hyperlink r:id="{id}">{run}</w:hyperlink>"#));
        }
        self.body += "</w:p>";
    }

    fn table(&mut self, table: &Table) {
        let need = |cell: &Vec<Span>| cell.iter().map(|span| width(&span.text)).sum::<usize>().clamp(2, 36) + 4;
        let need = |column: usize| table.rows.iter().filter_map(|row| row.get(column)).map(need).max().unwrap_or(1);
        let needs: Vec<usize> = (0..table.is_right_aligned.len()).map(need).collect();
        let widths: Vec<usize> =
            needs.iter().map(|need| self.text_width * need / needs.iter().sum::<usize>()).collect();
        let grid: String = widths.iter().map(|width| format!(r#"<w:gridCol w:w="{width}"/>"#)).collect();
        self.body += &format!(
            r#"<w:tbl><w:tblPr><w:tblStyle w:val="ReportTable"/><w:tblW w:w="5000" w:type="pct"/><w:tblLook w:val="0620" w:firstRow="1"/></w:tblPr><w:tblGrid>{grid}</w:tblGrid>"#
        );
        for (index, row) in table.rows.iter().enumerate() {
            // A row that cannot split and is taller than a page would lose its end.
            let is_short =
                row.iter().flatten().map(|span| span.text.len() + 40 * span.text.matches('\n').count()).sum::<usize>()
                    < 500;
            let (style, repeat) = if index == 0 { ("TableHeading", "<w:tblHeader/>") } else { ("TableText", "") };
            self.body += &format!("<w:tr><w:trPr>{}{repeat}</w:trPr>", if is_short { "<w:cantSplit/>" } else { "" });
            for ((cell, width), is_right) in row.iter().zip(&widths).zip(&table.is_right_aligned) {
                self.body += &format!(r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/></w:tcPr>"#);
                self.paragraph(style, if *is_right { r#"<w:jc w:val="right"/>"# } else { "" }, cell);
                self.body += "</w:tc>";
            }
            self.body += "</w:tr>";
        }
        self.body += "</w:tbl>";
        // Word joins tables that touch.
        self.paragraph("AfterTable", "", &[]);
    }

    fn chart(&mut self, chart: &Chart) -> Result<()> {
        let number = self.links.len();
        let (name, workbook) = (format!("charts/chart{number}.xml"), format!("embeddings/chart{number}.xlsx"));
        let id = self.add("chart", &name, "drawingml.chart", &word_chart::part(chart));
        self.package.put(&format!("word/{workbook}"), word_chart::workbook(chart).map_err(crate::damaged)?);
        put_links(&mut self.package, &format!("word/{name}"), &[("package", format!("../{workbook}"))]);
        let drawing = word_chart::drawing(chart, number, &id, self.text_width);
        self.body += &format!(r#"<w:p><w:pPr><w:pStyle w:val="Figure"/></w:pPr><w:r>{drawing}</w:r></w:p>"#);
        Ok(())
    }
}
