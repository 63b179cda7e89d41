//! Bytes and values to text.

use encoding_rs::{Encoding, UTF_8};
pub use lingshu_table::formats::{encoding_named, guess_encoding as guess};
use serde_json::Value;

/// Text as it is, nothing for null, and anything else as JSON.
pub fn as_text(value: Value) -> String {
    match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// Goes by a byte order mark, then by `declared`, then by a guess. Also tells whether some bytes
/// made no sense in that encoding, and became U+FFFD.
pub fn decode(bytes: &[u8], declared: Option<&'static Encoding>) -> (String, bool) {
    let (text, _, damaged) = declared.unwrap_or_else(|| guess(bytes, true)).decode(bytes);
    (text.into_owned(), damaged)
}

/// The detector answers UTF-8 for all valid UTF-8 too, but takes far longer to say so.
pub fn utf8_if_valid(bytes: &[u8]) -> Option<&'static Encoding> {
    str::from_utf8(bytes).is_ok().then_some(UTF_8)
}

/// For bytes that, unless they are the whole text, may end inside a character.
pub fn decode_start(bytes: &[u8], is_whole: bool) -> String {
    let (mut text, _) = decode(bytes, Some(guess(bytes, is_whole)));
    if !is_whole {
        text.truncate(text.trim_end_matches(char::REPLACEMENT_CHARACTER).len());
    }
    text
}
