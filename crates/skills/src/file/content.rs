//! A file's bytes as text, and back.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use lingshu_gate::Failure;

use crate::text;

/// Of what is held in memory as one text.
pub const SIZE_LIMIT: usize = 32 << 20;
/// How much of a file's start tells its encoding.
pub const SAMPLE: usize = 64 << 10;

pub fn encoding_named(label: Option<&str>) -> Result<Option<&'static Encoding>, Failure> {
    label.map(text::encoding_named).transpose()
}

/// Goes by a byte order mark, then by `declared`, then by a guess.
pub fn encoding_of(start: &[u8], declared: Option<&'static Encoding>, is_whole: bool) -> &'static Encoding {
    Encoding::for_bom(start).map(|(marked, _)| marked).or(declared).unwrap_or_else(|| text::guess(start, is_whole))
}

pub fn to_text(bytes: &[u8], path: &str, declared: Option<&'static Encoding>) -> Result<String, Failure> {
    let (text, damaged) = text::decode(bytes, declared);
    if text.contains('\0') {
        return Err(Failure::permanent(format!(
            "`{path}` is not a text file. Save a spreadsheet as CSV first; for UTF-16 without a byte order mark, add \
             `encoding: utf-16le`"
        )));
    }
    if damaged {
        let line = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count() + 1;
        return Err(Failure::permanent(format!(
            "line {line} of `{path}` has bytes that do not fit its encoding. Save it as UTF-8, or give the right `encoding`"
        )));
    }
    Ok(text)
}

pub fn to_bytes(text: &str, encoding: &'static Encoding) -> Result<Vec<u8>, Failure> {
    if text.len() > SIZE_LIMIT {
        return Err(too_large());
    }
    // The library reads UTF-16 but does not write it.
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return Ok(text.encode_utf16().flat_map(bytes).collect());
    }
    match encoding.encode(text) {
        (bytes, _, false) => Ok(bytes.into_owned()),
        _ => Err(Failure::permanent(format!(
            "the text has characters that the file's encoding, {}, lacks",
            encoding.name()
        ))),
    }
}

pub fn too_large() -> Failure {
    let limit = SIZE_LIMIT >> 20;
    Failure::permanent(format!("the content is larger than the file size limit of {limit} MiB"))
}
