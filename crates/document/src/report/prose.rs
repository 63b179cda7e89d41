//! Markdown that a person or a model wrote, as blocks. HTML stays text, and a picture leaves only its description.

use std::mem::take;

use pulldown_cmark::{Alignment, Event, Options, Parser, Tag};
use url::Url;

use super::{Block, Span, Style, Table, check_width};
use crate::{Result, refuse};

const DEEPEST: usize = 32;

/// The text's highest headings get `top_rank`.
pub fn parse(markdown: &str, top_rank: usize) -> Result<Vec<Block>> {
    let events = || Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH);
    let (mut depth, mut top_level) = (0, 6);
    for event in events() {
        match event {
            Event::Start(_) if depth == DEEPEST => {
                return refuse(format!("the text nests deeper than {DEEPEST} levels"));
            }
            Event::Start(tag) => {
                depth += 1;
                match tag {
                    Tag::Heading { level, .. } => top_level = top_level.min(level as usize),
                    Tag::Table(columns) => check_width(columns.len())?,
                    _ => {}
                }
            }
            Event::End(_) => depth -= 1,
            _ => {}
        }
    }
    Ok(Prose { events: events(), top_level, top_rank }.blocks())
}

/// Each method reads up to and including the end of the element that it is in.
struct Prose<'a> {
    events: Parser<'a>,
    top_level: usize,
    top_rank: usize,
}

impl<'a> Prose<'a> {
    fn next(&mut self) -> Option<Event<'a>> {
        self.events.next().filter(|event| !matches!(event, Event::End(_)))
    }

    fn each<T>(&mut self, read: impl Fn(&mut Self) -> T) -> Vec<T> {
        std::iter::from_fn(|| self.next().map(|_| read(self))).collect()
    }

    fn blocks(&mut self) -> Vec<Block> {
        // The items of a tight list have text without a paragraph around it.
        let (mut blocks, mut loose) = (Vec::new(), Vec::new());
        while let Some(event) = self.next() {
            let block = match event {
                Event::Start(Tag::Paragraph | Tag::HtmlBlock) => Block::Paragraph(self.spans()),
                Event::Start(Tag::Heading { level, .. }) => {
                    Block::Heading((level as usize - self.top_level + self.top_rank).min(4), self.spans())
                }
                Event::Start(Tag::BlockQuote(_)) => Block::Quote(self.blocks()),
                Event::Start(Tag::CodeBlock(_)) => Block::Code(self.code()),
                Event::Start(Tag::List(first)) => Block::List(first, self.each(Self::blocks)),
                Event::Start(Tag::Table(columns)) => Block::Table(Table {
                    is_right_aligned: columns.iter().map(|column| *column == Alignment::Right).collect(),
                    rows: self.each(|row| row.each(Self::spans)),
                }),
                Event::Rule => Block::Rule,
                inline => {
                    self.inline(inline, &Style::default(), &mut loose);
                    continue;
                }
            };
            blocks.extend((!loose.is_empty()).then(|| Block::Paragraph(finish(take(&mut loose)))));
            blocks.push(block);
        }
        blocks.extend((!loose.is_empty()).then(|| Block::Paragraph(finish(loose))));
        blocks
    }

    fn code(&mut self) -> String {
        let lines =
            std::iter::from_fn(|| if let Event::Text(text) = self.next()? { Some(text.into_string()) } else { None });
        lines.collect::<String>().trim_end().to_owned()
    }

    fn spans(&mut self) -> Vec<Span> {
        let mut spans = Vec::new();
        while let Some(event) = self.next() {
            self.inline(event, &Style::default(), &mut spans);
        }
        finish(spans)
    }

    fn inline(&mut self, event: Event, outer: &Style, spans: &mut Vec<Span>) {
        let mut style = outer.clone();
        let text = match event {
            Event::Start(tag) => {
                match tag {
                    // A link is one span, so that its address is not repeated for each change of style.
                    _ if style.link.is_some() => {}
                    Tag::Strong => style.bold = true,
                    Tag::Emphasis => style.italic = true,
                    Tag::Strikethrough => style.struck = true,
                    Tag::Link { dest_url, .. } => style.link = safe_address(&dest_url),
                    _ => {}
                }
                while let Some(event) = self.next() {
                    self.inline(event, &style, spans);
                }
                return;
            }
            Event::Code(text) => {
                style.code = style.link.is_none();
                text
            }
            // The only way to break a line in a table's cell.
            Event::InlineHtml(tag) if matches!(&*tag, "<br>" | "<br/>" | "<br />") => "\n".into(),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => text,
            _ => "\n".into(),
        };
        match spans.last_mut() {
            Some(last) if last.style == style => last.text.push_str(&text),
            _ => spans.push(Span { text: text.into_string(), style }),
        }
    }
}

/// Word refuses a whole document for one malformed address.
fn safe_address(address: &str) -> Option<String> {
    let address = Url::parse(address).ok().filter(|address| matches!(address.scheme(), "http" | "https" | "mailto"))?;
    Some(address.as_str().replace(' ', "%20")).filter(|address| !address.contains(['<', '>', '"', '\\', '|']))
}

/// CommonMark takes `**结论：**正常` for plain text, since no space follows the stars. Its writers mean bold.
fn finish(mut spans: Vec<Span>) -> Vec<Span> {
    if let Some(last) = spans.last_mut() {
        last.text.truncate(last.text.trim_end_matches('\n').len());
    }
    let split = |span: Span| {
        let pieces: Vec<&str> = span.text.split("**").collect();
        let is_meant = |piece: &&str| piece.contains(crate::is_wide) && piece.trim() == *piece;
        if span.style.code
            || span.style.link.is_some()
            || pieces.len().is_multiple_of(2)
            || !pieces.iter().skip(1).step_by(2).all(is_meant)
        {
            return vec![span];
        }
        let style = |index: usize| Style { bold: span.style.bold || index % 2 == 1, ..span.style.clone() };
        pieces.iter().enumerate().map(|(index, text)| Span { text: text.to_string(), style: style(index) }).collect()
    };
    spans.into_iter().flat_map(split).filter(|span| !span.text.is_empty()).collect()
}
