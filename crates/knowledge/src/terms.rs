//! The terms by which text is indexed. Changing them needs a new name for the field in `sealed`.

use std::borrow::Cow;

use frostem::{Algorithm, Stemmer};
use unicode_normalization::char::decompose_canonical;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfkc_quick};

/// In bytes.
const LONGEST_TERM: usize = 64;

pub enum Run<'a> {
    /// Of a script that puts no spaces between words.
    Unspaced(&'a str),
    /// A word, a number, or several that are joined, as in `XJ-200/b` and `1,200`.
    Compound(&'a str),
}

pub fn is_han(letter: char) -> bool {
    matches!(letter, '〇' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

/// Also kana and Hangul.
fn is_unspaced(letter: char) -> bool {
    is_han(letter) || matches!(letter, '\u{3041}'..='\u{30fa}' | 'ー' | '\u{ac00}'..='\u{d7a3}')
}

fn is_spaced(letter: char) -> bool {
    !is_unspaced(letter) && letter.is_alphanumeric()
}

/// Without full-width forms, accents, and the line breaks that cut a Chinese word in two.
pub fn plain(text: &str) -> String {
    let text: Cow<str> = match is_nfkc_quick(text.chars()) {
        IsNormalized::Yes => text.into(),
        _ => text.nfkc().collect(),
    };
    let (mut plain, mut letters) = (String::with_capacity(text.len()), text.chars().peekable());
    while let Some(letter) = letters.next() {
        match letter {
            '\r' | '\u{ad}' | '\u{200b}' | '\u{feff}' => {}
            '\n' if plain.ends_with(is_han) && letters.peek().copied().is_some_and(is_han) => {}
            '\u{2010}'..='\u{2013}' | '\u{2212}' => plain.push('-'),
            'À'..='ɏ' => decompose_canonical(letter, |part| plain.extend((part < '\u{300}').then_some(part))),
            _ => plain.push(letter),
        }
    }
    plain
}

/// Whether a comma between the two is that of `1,200`.
fn marks_thousands(before: &str, after: &str) -> bool {
    let last_group = before.rsplit(',').next().unwrap_or_default();
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    last_group.len() <= 3 && digits(last_group) == last_group.len() && digits(after) == 3
}

pub fn runs(mut plain: &str) -> impl Iterator<Item = Run<'_>> {
    std::iter::from_fn(move || {
        let rest = plain.trim_start_matches(|letter| !is_unspaced(letter) && !is_spaced(letter));
        let is_compound = is_spaced(rest.chars().next()?);
        let ends = |&(at, letter): &(usize, char)| match letter {
            _ if !is_compound => !is_unspaced(letter),
            '-' | '_' | '/' | '.' => !rest[at + 1..].starts_with(is_spaced),
            ',' => !marks_thousands(&rest[..at], &rest[at + 1..]),
            _ => !is_spaced(letter),
        };
        let run;
        (run, plain) = rest.split_at(rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at));
        Some(if is_compound { Run::Compound(run) } else { Run::Unspaced(run) })
    })
}

/// Every stretch of `length` characters.
pub fn grams(text: &str, length: usize) -> impl Iterator<Item = &str> {
    let bounds = || text.char_indices().map(|(at, _)| at).chain([text.len()]);
    bounds().zip(bounds().skip(length)).map(|(start, end)| &text[start..end])
}

/// Its stretches of letters and of digits, and then those that are written as one: each two neighbours, and the whole.
pub fn pieces(compound: &str) -> (Vec<&str>, Vec<String>) {
    let (mut pieces, mut joined, mut rest) = (Vec::new(), Vec::new(), compound);
    let mut whole = String::new();
    while let Some(start) = rest.find(char::is_alphanumeric) {
        let (joint, from) = rest.split_at(start);
        let is_number = from.starts_with(char::is_numeric);
        let end = from.find(|letter: char| !letter.is_alphanumeric() || letter.is_numeric() != is_number);
        let piece;
        (piece, rest) = from.split_at(end.unwrap_or(from.len()));
        // 3.14 is not 314.
        let point = if joint == "." && is_number && whole.ends_with(char::is_numeric) { "." } else { "" };
        joined.extend(pieces.last().map(|last| format!("{last}{point}{piece}")));
        whole.extend([point, piece]);
        pieces.push(piece);
    }
    joined.extend((pieces.len() > 2).then_some(whole));
    (pieces, joined)
}

pub fn stem(word: &str) -> String {
    let word = word[..word.floor_char_boundary(LONGEST_TERM)].to_lowercase();
    let is_english = word.bytes().all(|byte| byte.is_ascii_lowercase());
    if is_english { Stemmer::new(Algorithm::English).stem(&word).into_owned() } else { word }
}

/// Each is followed by a space.
pub fn terms(text: &str) -> String {
    let mut terms = String::with_capacity(text.len() * 4);
    for run in runs(&plain(text)) {
        match run {
            Run::Unspaced(run) => grams(run, 1).chain(grams(run, 2)).for_each(|gram| terms.extend([gram, " "])),
            Run::Compound(run) => {
                let (pieces, joined) = pieces(run);
                for word in pieces.into_iter().chain(joined.iter().map(String::as_str)) {
                    terms.extend([stem(word).as_str(), " "]);
                }
            }
        }
    }
    terms
}
