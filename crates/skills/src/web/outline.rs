//! Rewrites a page as the little HTML that Markdown can say: balanced, shallow, and with whole addresses.
//!
//! Building a tree takes time by the square of its depth, so only this outline is ever built into one.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::{Duration, Instant};

use html5ever::LocalName;
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer};
use lingshu_gate::{Failure, Shelf};
use url::Url;

/// Deeper elements give their text alone.
const DEEPEST: usize = 24;
const MOST_TAGS: usize = 500_000;
const LARGEST: usize = 32 << 20;
const TIME_LIMIT: Duration = Duration::from_secs(30);
const PIECE: usize = 4096;
const BREAK: &str = "<div></div>";

#[derive(Default)]
pub struct Page {
    pub title: String,
    pub html: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Written under this name.
    Kept(&'static str),
    Block,
    Inline,
    /// With all that it holds.
    Hidden,
    Title,
}

struct Outliner {
    page: Page,
    base: Url,
    tags: usize,
    open: Vec<(LocalName, Role)>,
    /// How many of each name are open.
    counts: HashMap<LocalName, usize>,
    /// The open elements that were written, each with its place in `open` and in the HTML.
    kept: Vec<(&'static str, usize, usize)>,
    hidden: usize,
    /// Where in the page's HTML its last text or picture ends.
    content_end: usize,
}

/// It blocks.
pub fn of(html: &str, url: &Url, shelf: &Shelf) -> Result<Page, Failure> {
    let (page, open, counts, kept) = Default::default();
    let outliner = Outliner { page, base: url.clone(), tags: 0, open, counts, kept, hidden: 0, content_end: 0 };
    let (tokenizer, input) = (Tokenizer::new(Sink(RefCell::new(outliner)), Default::default()), BufferQueue::default());
    let (mut rest, began) = (html, Instant::now());
    while !rest.is_empty() {
        let piece;
        (piece, rest) = rest.split_at(rest.floor_char_boundary(PIECE));
        input.push_back(piece.into());
        let _ = tokenizer.feed(&input);
        shelf.check()?;
        let so_far = tokenizer.sink.0.borrow();
        if so_far.tags > MOST_TAGS || so_far.page.html.len() > LARGEST || began.elapsed() > TIME_LIMIT {
            let (size, seconds) = (LARGEST >> 20, TIME_LIMIT.as_secs());
            return Err(Failure::permanent(format!(
                "the page is past the limit of {MOST_TAGS} elements, {size} MiB of text or {seconds} s of reading"
            )));
        }
    }
    tokenizer.end();
    let mut page = std::mem::take(&mut tokenizer.sink.0.borrow_mut().page);
    page.title = Vec::from_iter(page.title.split_whitespace()).join(" ");
    Ok(page)
}

struct Sink(RefCell<Outliner>);

impl TokenSink for Sink {
    type Handle = ();

    fn process_token(&self, token: Token, _: u64) -> TokenSinkResult<()> {
        let mut outliner = self.0.borrow_mut();
        match token {
            Token::CharacterTokens(text) => outliner.text(&text),
            Token::TagToken(tag) if tag.kind == TagKind::EndTag => outliner.end(&tag.name),
            // Only in drawings and XHTML does an element close itself.
            Token::TagToken(tag) if tag.self_closing && matches!(role_of(&tag), Role::Hidden | Role::Title) => {}
            Token::TagToken(tag) => {
                outliner.start(&tag);
                match &*tag.name {
                    "script" => return TokenSinkResult::RawData(RawKind::ScriptData),
                    "style" | "noscript" | "iframe" | "noframes" => return TokenSinkResult::RawData(RawKind::Rawtext),
                    "title" | "textarea" => return TokenSinkResult::RawData(RawKind::Rcdata),
                    _ => {}
                }
            }
            _ => {}
        }
        TokenSinkResult::Continue
    }
}

impl Outliner {
    fn text(&mut self, text: &str) {
        match self.open.last() {
            _ if self.hidden > 0 => {}
            Some((_, Role::Title)) => self.page.title.push_str(text),
            _ if text.trim().is_empty() => self.page.html.push_str(text),
            _ => {
                self.page.html.push_str(&escape(text));
                self.content_end = self.page.html.len();
            }
        }
    }

    fn start(&mut self, tag: &Tag) {
        self.tags += 1;
        let mut role = role_of(tag);
        if let Role::Kept(name) = role
            && self.hidden == 0
        {
            self.end_implied(name);
        }
        role = match role {
            Role::Title if !self.page.title.is_empty() => Role::Hidden,
            Role::Kept(_) | Role::Block if self.hidden > 0 => Role::Inline,
            Role::Kept(_) if self.kept.len() >= DEEPEST => Role::Block,
            role => role,
        };
        if &*tag.name == "base" {
            self.base = attribute(tag, "href").and_then(|href| self.base.join(href).ok()).unwrap_or(self.base.clone());
        }
        let start = self.page.html.len();
        match role {
            Role::Kept(name) => self.write(name, tag),
            Role::Block if !self.page.html.ends_with(BREAK) => self.page.html.push_str(BREAK),
            _ => {}
        }
        let is_void =
            matches!(&*tag.name, "br" | "hr" | "img" | "input" | "meta" | "link" | "base" | "source" | "wbr" | "col");
        if !is_void {
            if let Role::Kept(name) = role {
                self.kept.push((name, self.open.len(), start));
            }
            self.hidden += usize::from(role == Role::Hidden);
            *self.counts.entry(tag.name.clone()).or_default() += 1;
            self.open.push((tag.name.clone(), role));
        }
    }

    fn write(&mut self, name: &str, tag: &Tag) {
        let address = |key| {
            let url = self.base.join(attribute(tag, key)?).ok()?;
            matches!(url.scheme(), "http" | "https" | "mailto" | "tel" | "ftp").then(|| (key, String::from(url)))
        };
        let copied = ["alt", "start", "colspan", "rowspan"].map(|key| Some((key, attribute(tag, key)?.to_owned())));
        let attributes = [address("href"), address("src")].into_iter().chain(copied).flatten();
        let attributes = String::from_iter(attributes.map(|(key, value)| format!(" {key}=\"{}\"", escape(&value))));
        self.page.html.extend(["<", name, &attributes, ">"]);
        if name == "img" {
            self.content_end = self.page.html.len();
        }
    }

    /// An item, a row, a cell or a link ends the one before it.
    fn end_implied(&mut self, name: &str) {
        let within: &[&str] = match name {
            "li" => &["ul", "ol"],
            "td" | "tr" | "a" => &["table"],
            _ => return,
        };
        let mut near = self.kept.iter().rev().take_while(|(open, ..)| !within.contains(open));
        if let Some(&(_, place, _)) = near.find(|(open, ..)| *open == name) {
            while self.open.len() > place {
                self.close();
            }
        }
    }

    fn end(&mut self, name: &LocalName) {
        if self.counts.get(name).is_some_and(|count| *count > 0) {
            while self.close().is_some_and(|closed| closed != *name) {}
        }
    }

    fn close(&mut self) -> Option<LocalName> {
        let (name, role) = self.open.pop()?;
        self.counts.entry(name.clone()).and_modify(|count| *count -= 1);
        match role {
            Role::Kept(written) => match self.kept.pop() {
                // Such as a link that held only an icon. An empty cell still holds its place.
                Some((.., start)) if self.content_end <= start && !matches!(written, "td" | "tr") => {
                    self.page.html.replace_range(start.., " ");
                }
                _ => self.page.html.extend(["</", written, ">"]),
            },
            Role::Block if !self.page.html.ends_with(BREAK) => self.page.html.push_str(BREAK),
            Role::Hidden => self.hidden -= 1,
            _ => {}
        }
        Some(name)
    }
}

fn role_of(tag: &Tag) -> Role {
    const KEPT: &str = "a b strong i em code pre br hr img h1 h2 h3 h4 h5 h6 ul ol li blockquote table caption tr td";
    const BLOCKS: &str = "p div section article main header footer aside figure figcaption dl dt dd address center details summary form fieldset";
    const HIDDEN: &str = "script style noscript noframes template iframe svg canvas nav select textarea button";
    let name = if &*tag.name == "th" { "td" } else { &*tag.name };
    let among = |names: &'static str| names.split(' ').find(|known| *known == name);
    // These may be left open, and would then hide what follows them.
    let may_stay_open = matches!(name, "p" | "li" | "dt" | "dd" | "tr" | "td" | "body" | "html");
    let is_aside = attribute(tag, "hidden").is_some() || attribute(tag, "role") == Some("navigation");
    match among(KEPT) {
        _ if among(HIDDEN).is_some() || is_aside && !may_stay_open => Role::Hidden,
        Some(name) => Role::Kept(name),
        None if name == "title" => Role::Title,
        None if among(BLOCKS).is_some() => Role::Block,
        None => Role::Inline,
    }
}

fn attribute<'a>(tag: &'a Tag, name: &str) -> Option<&'a str> {
    tag.attrs.iter().find(|attribute| &*attribute.name.local == name).map(|attribute| &*attribute.value)
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
