//! Chinese and English texts, in pieces that can be compared.

use std::sync::LazyLock;

use regex::Regex;

use crate::souls::is_han;

static SENTENCE_END: LazyLock<Regex> = LazyLock::new(|| pattern(r"[.!?]\s|[.!?]$|[\n;；。！？]"));
static EXCEPTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?-u:\b)(but|yet|if|when|unless|except|until|otherwise|without|by default)(?-u:\b)|但|而|除[了非外]|[之以]外|如果|若|时[，,]|必要时|否则|默认|未经",
    )
});

/// Its texts are in lower case.
pub(super) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

/// Each as it is written, without any bullet or number.
pub(super) fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let bare = SENTENCE_END.split(text).map(|sentence| sentence.trim_start_matches(|mark: char| !mark.is_alphabetic()));
    bare.map(|sentence| sentence.trim_end_matches([' ', '*', '\r'])).filter(|sentence| !sentence.is_empty())
}

/// The clauses of the sentences that hold without any "if" or "but".
pub(super) fn plain_clauses(text: &str) -> impl Iterator<Item = &str> {
    let plain = sentences(text).filter(|sentence| !EXCEPTION.is_match(&sentence.to_lowercase()));
    plain.flat_map(|sentence| sentence.split([',', '，'])).map(str::trim)
}

/// Its English words without their plural endings, and its Chinese characters one by one.
pub(super) fn words(text: &str) -> Vec<String> {
    let spaced = text.to_lowercase().chars().fold(String::new(), |mut spaced, letter| {
        match letter {
            '的' | '了' | '请' => {}
            _ if is_han(letter) => spaced.extend([' ', letter, ' ']),
            _ => spaced.push(if letter.is_alphanumeric() { letter } else { ' ' }),
        }
        spaced
    });
    let telling = spaced.split_whitespace().filter(|word| !["the", "an", "any", "you", "please"].contains(word));
    telling.map(|word| word.strip_suffix('s').unwrap_or(word).to_owned()).collect()
}
