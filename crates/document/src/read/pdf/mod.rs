//! The text of a PDF. lopdf opens the file; its own extraction knows nothing of positions or nested content,
//! so the pages are followed here.

mod font;
mod lines;
mod page;
mod state;

use std::collections::BTreeSet;

use lingshu_core::excerpt;
use lopdf::{Dictionary, Document, Object};

use super::{Text, check_length};
use crate::package::locked;
use crate::{Result, damaged, refuse};

/// Of one stream, unpacked.
const STREAM_LIMIT: usize = 128 << 20;
/// A scanner may add a page number or its own name to a picture.
const LONGEST_STAMP: usize = 40;

pub fn read(bytes: &[u8], pages: Option<&str>) -> Result<Text> {
    let document = match Document::load_mem(bytes) {
        Ok(document) if !document.is_encrypted() => document,
        Ok(_) | Err(lopdf::Error::InvalidPassword | lopdf::Error::Decryption(_)) => return locked(),
        Err(error) => return Err(damaged(error)),
    };
    let ids: Vec<_> = document.page_iter().collect();
    let declared =
        document.catalog().ok().and_then(|root| number(&document, dictionary(&document, root, "Pages")?, "Count"));
    if ids.is_empty() || declared.is_some_and(|count| count as usize > ids.len()) {
        return Err(damaged(()));
    }
    let chosen = choose(pages.unwrap_or("1-"), ids.len())?;
    let mut read = Text { page_count: Some(ids.len()), ..Text::default() };
    let mut fonts = page::Fonts::new();
    for &number in &chosen {
        let page = page::read(&document, ids[number - 1], &mut fonts)?;
        if is_garbled(&page.text) {
            return refuse(format!(
                "the fonts on page {number} do not say which characters they draw. Export the PDF again, or put it \
                 through text recognition (OCR)"
            ));
        }
        if page.is_pictured && letters(&page.text).count() <= LONGEST_STAMP {
            read.scanned_pages.push(number);
        }
        read.unknown_symbols += page.text.matches(char::REPLACEMENT_CHARACTER).count();
        if !page.text.is_empty() {
            read.text.extend([if read.text.is_empty() { "" } else { "\n\n" }, &page.text]);
        }
        check_length(read.text.len())?;
    }
    if read.text.is_empty() || read.scanned_pages.len() * 2 > chosen.len() {
        return refuse(
            "most of the pages are scanned pictures or have no text. Put the PDF through text recognition (OCR) first, \
             or choose the pages that have text",
        );
    }
    Ok(read)
}

fn choose(pages: &str, count: usize) -> Result<BTreeSet<usize>> {
    let mut chosen = BTreeSet::new();
    for range in pages.split([',', '，', '、']).map(str::trim) {
        let (first, last) = range.split_once(['-', '–', '~', '～']).unwrap_or((range, range));
        let first = first.trim().parse().unwrap_or(0);
        let last = if last.is_empty() { count.max(first) } else { last.trim().parse().unwrap_or(0) };
        if first == 0 || last < first {
            return refuse(format!("`{}` is not a range of pages. Write it like 1-3, 7", excerpt(pages)));
        }
        if first > count {
            return refuse(format!("there is no page {first}: the last is {count}"));
        }
        chosen.extend(first..=last.min(count));
    }
    Ok(chosen)
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|letter| !letter.is_whitespace())
}

/// A few unknown symbols are bullets or formulas. Chinese taken for a Western encoding is nearly all accented letters.
fn is_garbled(text: &str) -> bool {
    let all = letters(text).count();
    let unknown = letters(text).filter(|letter| matches!(letter, '\u{FFFD}' | '\u{E000}'..='\u{F8FF}')).count();
    let accented = letters(text).filter(|letter| matches!(letter, '\u{C0}'..='\u{FF}')).count();
    unknown * 5 > all || (accented > 8 && accented * 2 > all)
}

fn get<'a>(document: &'a Document, from: &'a Dictionary, key: impl AsRef<[u8]>) -> Option<&'a Object> {
    from.get_deref(key.as_ref(), document).ok()
}

fn dictionary<'a>(document: &'a Document, from: &'a Dictionary, key: impl AsRef<[u8]>) -> Option<&'a Dictionary> {
    get(document, from, key)?.as_dict().ok()
}

fn name<'a>(document: &'a Document, from: &'a Dictionary, key: &str) -> &'a [u8] {
    get(document, from, key).and_then(|name| name.as_name().ok()).unwrap_or_default()
}

fn number(document: &Document, from: &Dictionary, key: &str) -> Option<f32> {
    get(document, from, key)?.as_float().ok()
}

fn list<'a>(document: &'a Document, from: &'a Dictionary, key: &str) -> Vec<&'a Object> {
    let items = get(document, from, key).and_then(|list| list.as_array().ok()).into_iter().flatten();
    items.filter_map(|item| Some(document.dereference(item).ok()?.1)).collect()
}

fn numbers<'a>(objects: impl IntoIterator<Item = &'a Object>) -> Vec<f32> {
    objects.into_iter().filter_map(|object| object.as_float().ok()).collect()
}

/// It ends in a line break, which parts it from the next and closes any comment.
fn unpack(document: &Document, stream: &Object) -> Result<Vec<u8>> {
    let mut stream = stream.as_stream().map_err(damaged)?.clone();
    // lopdf takes filters that are given by reference for none at all.
    let filters: Vec<Object> = list(document, &stream.dict, "Filter").into_iter().cloned().collect();
    if let Some(named) = get(document, &stream.dict, "Filter").cloned() {
        stream.dict.set("Filter", if filters.is_empty() { named } else { filters.into() });
    }
    match stream.decompressed_content_with_limit(STREAM_LIMIT) {
        Ok(content) => Ok([&content[..], b"\n"].concat()),
        Err(lopdf::Error::Decompress(lopdf::DecompressError::MemoryLimitExceeded { .. })) => {
            refuse(format!("a page unpacks to more than the limit of {} MiB", STREAM_LIMIT >> 20))
        }
        Err(error) => Err(damaged(error)),
    }
}
