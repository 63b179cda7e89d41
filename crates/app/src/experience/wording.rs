//! What becomes of the words in an incident, which may come from anywhere.

use lingshu_core::{Id, IncidentKind};
use sha2::{Digest, Sha256};

/// It takes no room on a page, though a model reads it.
fn is_invisible(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
        || matches!(letter, '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}')
}

/// One line in which a person sees all that a model would.
pub(super) fn plain(text: &str) -> String {
    let words = text.split_whitespace().map(|word| word.replace(is_invisible, ""));
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

pub(super) fn shortened(text: &str, most_letters: usize) -> String {
    match text.char_indices().nth(most_letters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The same parts always give the same id.
pub(super) fn id_of(parts: &[&str]) -> Id {
    let digest = Sha256::digest(parts.join("\0"));
    Id(digest.iter().take(8).fold(0_i64, |id, byte| id << 8 | i64::from(*byte)) & i64::MAX)
}

/// What repeats of the same thing have in common.
pub(super) fn topic(kind: IncidentKind, skill: Option<&str>, message: &str) -> Id {
    let gist = match kind {
        IncidentKind::UserCorrection => message.to_owned(),
        // The rest lists the tools that were offered, which vary.
        IncidentKind::ValidationError if skill.is_none() => message.split(". ").take(1).collect(),
        IncidentKind::ValidationError => without_numbers(&without_values(message)),
        _ => without_numbers(message),
    };
    id_of(&[kind.into(), skill.unwrap_or_default(), &gist])
}

/// A word with a digit in it is taken for a number, an id, a time or an address.
fn without_numbers(message: &str) -> String {
    let is_between = |letter: char| !letter.is_ascii_alphanumeric() && !"_-.:".contains(letter);
    let pieces = message.split_inclusive(is_between).flat_map(|piece| {
        let (word, end) = piece.split_at(piece.trim_end_matches(is_between).len());
        [if word.contains(|letter: char| letter.is_ascii_digit()) { "#" } else { word }, end]
    });
    pieces.collect()
}

/// Such a message gives what the model wrote in double quotes, or as the start of an object.
fn without_values(message: &str) -> String {
    message.split('{').take(1).flat_map(|start| start.split('"').step_by(2)).collect()
}
