//! `document.read`, `report.write` and `document.fill`. Users' files are parsed only in a child process.

mod extract;
mod fill;
mod read;
mod report;

pub use extract::{Extracting, extract, format_of_file, format_of_text, plain_text};
pub use fill::{Fill, Filling, LARGEST_FORM, Surveying, placeholders};
use lingshu_gate::{Answer, Failure, Files, Shelf};
pub use read::{Read, Reading};
pub use report::WriteReport;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

const WRITTEN: &[[&str; 3]] = &[["path", "File", "文件"], ["bytes", "Size in bytes", "字节数"]];

/// What a child is given: a line of JSON, and then the file.
fn pack(options: &impl Serialize, file: Vec<u8>) -> Result<Vec<u8>, Failure> {
    let options = serde_json::to_vec(options).map_err(Failure::permanent)?;
    Ok([options, vec![b'\n'], file].concat())
}

fn unpack<T: DeserializeOwned>(input: &[u8]) -> Result<(T, &[u8]), String> {
    let mut parts = input.splitn(2, |byte| *byte == b'\n');
    let options = serde_json::from_slice(parts.next().unwrap_or_default()).map_err(|error| error.to_string())?;
    Ok((options, parts.next().unwrap_or_default()))
}

/// Writes nothing once the call was dropped. It blocks.
fn save(files: &Files, shelf: &Shelf, path: &str, bytes: &[u8]) -> Result<Answer, Failure> {
    shelf.check()?;
    Ok(Answer::Done(json!({"path": files.write(path, bytes)?, "bytes": bytes.len()})))
}

fn in_file(path: &str, failure: Failure) -> Failure {
    Failure { message: format!("`{}`: {}", path, failure.message), ..failure }
}
