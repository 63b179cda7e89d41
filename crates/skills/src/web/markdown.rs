//! From a page's outline to Markdown.

use htmd::element_handler::{Context, HandlerResult, Handlers};
use htmd::node::Node;
use htmd::options::{BulletListMarker, NestingDepthLimit, Options};
use htmd::{Element, HtmlToMarkdown};
use lingshu_gate::Failure;

/// Merged cells are spread over this many columns at most.
const WIDEST_MERGE: usize = 32;

/// It blocks.
pub fn of(html: &str) -> Result<String, Failure> {
    let options = Options {
        bullet_list_marker: BulletListMarker::Dash,
        ul_bullet_spacing: 1,
        ol_number_spacing: 1,
        bare_pre_as_code_block: true,
        nesting_depth_limit: NestingDepthLimit::Error(128),
        ..Options::default()
    };
    let converter = HtmlToMarkdown::builder().options(options).add_handler(vec!["table"], table).build();
    converter.convert(html).map_err(Failure::permanent)
}

/// With its text as the page had it. Code has no escapes, and a table needs those of `|`.
pub fn unescaped(markdown: &str) -> String {
    let (mut text, mut letters, mut fence) = (String::new(), markdown.chars().peekable(), 0);
    while let Some(letter) = letters.next() {
        match letter {
            '\\' if fence == 0 => {
                text.push(letters.next_if(|next| next.is_ascii_punctuation() && *next != '|').unwrap_or(letter));
            }
            '`' => {
                let length = 1 + std::iter::from_fn(|| letters.next_if_eq(&'`')).count();
                text.push_str(&"`".repeat(length));
                fence = match fence {
                    0 => length,
                    open if open == length => 0,
                    open => open,
                };
            }
            _ => text.push(letter),
        }
    }
    text
}

/// Many sites head their tables with plain cells, and lay out whole pages with tables too.
fn table(handlers: &dyn Handlers, table: &Element) -> Option<HandlerResult> {
    let rows = Vec::from_iter(children(table.node, "tbody").flat_map(|body| children(&body, "tr")));
    let cells = || rows.iter().flat_map(|row| children(row, "td"));
    let is_structure = |node: &Node| matches!(node.tag_name(), Some("table" | "h1" | "h2" | "h3" | "pre"));
    let is_layout =
        rows.len() < 2 || cells().count() <= rows.len() || cells().any(|cell| cell.find(is_structure).is_some());
    let content = |node: &Node| handlers.walk_children_content(node, Context::BLOCK);
    let mut blocks = Vec::from_iter(children(table.node, "caption").map(|caption| content(&caption)));
    if is_layout {
        blocks.extend(cells().map(|cell| content(&cell)));
    } else {
        blocks.push(grid(&rows, content));
    }
    let blocks = Vec::from_iter(blocks.iter().map(|block| block.trim()).filter(|block| !block.is_empty()));
    Some(format!("\n\n{}\n\n", blocks.join("\n\n")).into())
}

/// The places that a merged cell covers stay empty, so that each value stands under its own heading.
fn grid(rows: &[Node], content: impl Fn(&Node) -> String) -> String {
    let (mut lines, mut covered_until) = (Vec::new(), [0; WIDEST_MERGE]);
    for (number, row) in rows.iter().enumerate() {
        let mut line = Vec::new();
        for cell in children(row, "td") {
            while covered_until.get(line.len()).is_some_and(|until| *until > number) {
                line.push(String::new());
            }
            let span = |key| cell.attr(key).and_then(|span| span.trim().parse::<u16>().ok()).map_or(1, usize::from);
            let (start, width) = (line.len(), span("colspan").clamp(1, WIDEST_MERGE));
            covered_until.iter_mut().skip(start).take(width).for_each(|until| *until = number + span("rowspan"));
            line.push(Vec::from_iter(content(&cell).split_whitespace()).join(" ").replace('|', "\\|"));
            line.resize(start + width, String::new());
        }
        lines.push((line.len(), format!("| {} |", line.join(" | "))));
    }
    let width = lines.iter().map(|(width, _)| *width).max().unwrap_or_default();
    let missing = width - lines[0].0.max(1).min(width);
    lines[0].1 += &format!("{}\n|{}", " |".repeat(missing), " --- |".repeat(width));
    Vec::from_iter(lines.into_iter().map(|(_, line)| line)).join("\n")
}

fn children<'a>(node: &Node<'a>, name: &'static str) -> impl Iterator<Item = Node<'a>> + use<'a> {
    std::iter::successors(node.first_child(), Node::next_sibling).filter(move |child| child.tag_name() == Some(name))
}
