//! One file that needs nothing else, and whose own policy forbids scripts and requests.

use super::{Block, Report, Span, Table, svg};
use crate::xml::escape;

pub fn render(report: &Report) -> String {
    let (title, language, style) = (escape(&report.title), report.language(), include_str!("assets/page.css"));
    let body = blocks(&report.blocks);
    format!(
        r#"<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<main>
<h1>{title}</h1>
{body}</main>
</body>
</html>
"#
    )
}

fn blocks(all: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Heading(rank, text) => format!("<h{0}>{1}</h{0}>", rank + 1, spans(text)),
        Block::Paragraph(text) => format!("<p>{}</p>", spans(text)),
        Block::List(first, items) => {
            let items: String = items.iter().map(|item| format!("<li>{}</li>", blocks(item))).collect();
            first.map_or(format!("<ul>{items}</ul>"), |first| format!(r#"<ol start="{first}">{items}</ol>"#))
        }
        Block::Quote(quoted) => format!("<blockquote>{}</blockquote>", blocks(quoted)),
        Block::Code(code) => format!("<pre>{}</pre>", escape(code)),
        Block::Rule => "<hr>".to_owned(),
        Block::Table(rows) => table(rows),
        Block::Chart(chart) => svg::render(chart),
    };
    all.iter().map(|one| block(one) + "\n").collect()
}

fn table(table: &Table) -> String {
    let row = |tag: &str, cells: &[Vec<Span>]| {
        let cell = |(cell, is_right): (&Vec<Span>, &bool)| {
            if *is_right {
                format!(r#"<{tag} class="n">{}</{tag}>"#, spans(cell))
            } else {
                format!("<{tag}>{}</{tag}>", spans(cell))
            }
        };
        format!("<tr>{}</tr>\n", cells.iter().zip(&table.is_right_aligned).map(cell).collect::<String>())
    };
    let (header, body): (_, String) =
        (row("th", &table.rows[0]), table.rows[1..].iter().map(|cells| row("td", cells)).collect());
    format!(r#"<div class="table"><table><thead>{header}</thead><tbody>{body}</tbody></table></div>"#)
}

fn spans(spans: &[Span]) -> String {
    let span = |Span { text, style }: &Span| {
        let mut html = escape(text).replace('\n', "<br>");
        for (tag, is_on) in [("code", style.code), ("del", style.struck), ("em", style.italic), ("strong", style.bold)]
        {
            if is_on {
                html = format!("<{tag}>{html}</{tag}>");
            }
        }
        match &style.link {
            Some(address) => format!(r#"<a href="{}" rel="noreferrer">{html}</a>"#, escape(address)),
            None => html,
        }
    };
    spans.iter().map(span).collect()
}
