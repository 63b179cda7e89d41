//! A template as one file: its JSON, with a checksum of what it says and not of how that is laid out.

use serde_json::{Value, error::Category};

use crate::template::digest_of;
use crate::{FORMAT, Template};

pub const MOST_FILE_BYTES: usize = 8 << 20;
const CHECKSUM: &str = "checksum";

/// Why a file is refused.
#[derive(Debug, PartialEq)]
pub enum FileFault {
    NoTemplate,
    CutShort,
    /// With what the parser says.
    Unreadable(String),
    Changed,
    Newer(u64),
}

impl Template {
    pub fn to_file(&self) -> String {
        let mut json = self.json();
        json[CHECKSUM] = checksum(&json).into();
        format!("{json:#}\n")
    }

    /// It is whole and unchanged, but has yet to be checked for `problems`.
    pub fn from_file(text: &str) -> Result<Template, FileFault> {
        if !text.trim_start().starts_with('{') {
            return Err(FileFault::NoTemplate);
        }
        let unreadable = |error: serde_json::Error| match error.classify() {
            Category::Eof => FileFault::CutShort,
            _ => FileFault::Unreadable(error.to_string()),
        };
        let mut json: Value = serde_json::from_str(text).map_err(unreadable)?;
        // Before the checksum, which a newer format may work out differently.
        match json["format"].as_f64().map(|format| format as u64) {
            None | Some(0) => return Err(FileFault::NoTemplate),
            Some(format) if format > FORMAT.into() => return Err(FileFault::Newer(format)),
            Some(_) => {}
        }
        let claimed = json.as_object_mut().and_then(|keys| keys.shift_remove(CHECKSUM));
        if claimed != Some(checksum(&json).into()) {
            return Err(FileFault::Changed);
        }
        serde_json::from_value(json).map(Template::with_places).map_err(unreadable)
    }
}

fn checksum(json: &Value) -> String {
    format!("sha256:{}", digest_of(json))
}
