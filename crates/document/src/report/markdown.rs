//! Markdown has no charts, and a picture would be a second file. So a chart is a table of its figures, with bars
//! drawn in text, which reads in any viewer and in a chat.

use lingshu_table::Cell;

use super::chart::{Chart, Shape, share};
use super::{Block, Report, Span, Table, plain};
use crate::shown;

/// In characters.
const LONGEST_BAR: f64 = 16.0;

pub fn render(report: &Report) -> String {
    format!("# {}\n\n{}", escape(&report.title), blocks(&report.blocks, "\n\n")).trim_end().to_owned() + "\n"
}

fn blocks(all: &[Block], between: &str) -> String {
    let block = |block: &Block| match block {
        Block::Heading(rank, text) => format!("{} {}", "#".repeat(rank + 1), spans(text, " ")),
        Block::Paragraph(text) => spans(text, "\n").lines().map(as_prose).collect::<Vec<_>>().join("  \n"),
        Block::List(first, items) => {
            let item = |(index, item): (usize, &Vec<Block>)| {
                let mark = first.map_or("- ".to_owned(), |first| format!("{}. ", first + index as u64));
                let is_tight = matches!(item[..], [Block::Paragraph(_), Block::List(None | Some(1), _)]);
                let text = blocks(item, if is_tight { "\n" } else { "\n\n" });
                format!("{mark}{}", text.replace('\n', &format!("\n{}", " ".repeat(mark.len()))))
            };
            items.iter().enumerate().map(item).collect::<Vec<_>>().join("\n")
        }
        Block::Quote(quoted) => format!("> {}", blocks(quoted, "\n\n").replace('\n', "\n> ")),
        Block::Code(code) => format!("{0}\n{1}\n{0}", fence(code, 3), code.replace('\r', "\n")),
        Block::Rule => "***".to_owned(),
        Block::Table(rows) => table(rows),
        Block::Chart(chart) => table(&figures(chart)),
    };
    all.iter().map(block).collect::<Vec<_>>().join(between)
}

fn table(table: &Table) -> String {
    let row = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let cell = |cell: &Vec<Span>| spans(cell, "<br>").replace('|', "\\|");
    let mut rows: Vec<_> = table.rows.iter().map(|cells| row(cells.iter().map(cell).collect())).collect();
    rows.insert(
        1,
        row(table.is_right_aligned.iter().map(|right| if *right { "---:" } else { "---" }.to_owned()).collect()),
    );
    rows.join("\n")
}

fn figures(chart: &Chart) -> Table {
    // Like a line's axis, its bars need not start at zero, or its changes would not show.
    let (low, high) = chart.range();
    let base = if chart.shape == Shape::Line && low > 0.0 {
        (low - (high - low) / 8.0).max(0.0).min(low * 0.999)
    } else {
        0.0
    };
    let (largest, whole) = (high.max(-low) - base, chart.numbers().sum());
    let mut table = Table { rows: vec![vec![plain(&chart.label_name)]], is_right_aligned: vec![false] };
    table.rows.extend(chart.labels.iter().map(|label| vec![plain(label)]));
    for series in &chart.series {
        table.is_right_aligned.extend([true, false]);
        table.rows[0].extend([plain(&series.name), plain("")]);
        for (row, value) in table.rows[1..].iter_mut().zip(&series.values) {
            let number = value.unwrap_or(0.0);
            let mut bar = if number < 0.0 { "░" } else { "█" }
                .repeat(((number.abs() - base) / largest * LONGEST_BAR).ceil() as usize);
            if chart.shape == Shape::Pie {
                bar = format!("{bar} {}", share(number, whole));
            }
            row.extend([plain(shown(&Cell::from(*value))), plain(bar)]);
        }
    }
    table
}

fn spans(spans: &[Span], line_break: &str) -> String {
    let mut markdown = String::new();
    for Span { text, style } in spans {
        let mut span = if style.code {
            let (fence, pad) = (fence(text, 1), if text.contains('`') { " " } else { "" });
            format!("{fence}{pad}{}{pad}{fence}", text.replace(['\n', '\r'], " "))
        } else {
            escape(text)
        };
        // Marks count only right beside the text.
        let (core, start) = (span.trim().to_owned(), span.len() - span.trim_start().len());
        if !core.is_empty() {
            let marks =
                [("~~", style.struck), ("*", style.italic), ("**", style.bold)].into_iter().filter(|(_, is_on)| *is_on);
            span.replace_range(
                start..start + core.len(),
                &marks.fold(core, |text, (mark, _)| format!("{mark}{text}{mark}")),
            );
        }
        // Two code spans that touched would run their fences together, and `!` would make a link a picture.
        if markdown.ends_with('`') && span.starts_with('`') || markdown.ends_with('!') && style.link.is_some() {
            markdown.push(' ');
        }
        markdown += &style.link.as_ref().map_or(span.clone(), |address| format!("[{span}](<{address}>)"));
    }
    markdown.replace('\n', line_break)
}

/// More backticks than `code` has in a row.
fn fence(code: &str, least: usize) -> String {
    "`".repeat(code.split(|letter| letter != '`').map(|run| run.len() + 1).max().unwrap_or(0).max(least))
}

fn escape(text: &str) -> String {
    let (mut escaped, mut letters, mut before) = (String::new(), text.chars().peekable(), ' ');
    while let Some(letter) = letters.next() {
        let after = letters.peek().copied().unwrap_or(' ');
        match letter {
            '<' => escaped.push_str("&lt;"),
            '\r' => escaped.push(' '),
            '&' if after.is_ascii_alphabetic() || after == '#' => escaped.push_str("&amp;"),
            '_' if before.is_alphanumeric() && after.is_alphanumeric() => escaped.push('_'),
            '#' if !before.is_whitespace() => escaped.push('#'),
            '\\' | '*' | '_' | '[' | ']' | '`' | '~' | '#' => escaped.extend(['\\', letter]),
            _ => escaped.push(letter),
        }
        before = letter;
    }
    escaped
}

/// Keeps a line of a paragraph from starting a list, a quotation, a heading or a table.
fn as_prose(line: &str) -> String {
    let line = line.trim();
    let rest = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let digits = &line[..line.len() - rest.len()];
    let is_mark = match digits {
        "" => rest.starts_with(['-', '+', '>', '=', '|', ':']),
        _ => rest.starts_with(['.', ')']) && rest[1..].chars().next().is_none_or(char::is_whitespace),
    };
    if is_mark { format!("{digits}\\{rest}") } else { line.to_owned() }
}
