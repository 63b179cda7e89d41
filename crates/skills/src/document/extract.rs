//! The text of any file that can be searched in. Each kind goes to the reader that the steps use.

use lingshu_core::DocumentFormat;
use lingshu_document::{TEXT_LIMIT, Text, check_length};
use lingshu_gate::{Call, Failure, off_thread};
use lingshu_sandbox::{Function, compute};
use lingshu_table::formats::{ending, spell_out};

use super::{Reading, pack, unpack};
use crate::{text, web};

/// Goes by what the file holds where that tells, since exports are often misnamed.
pub fn format_of_file(name: &str, bytes: &[u8]) -> DocumentFormat {
    match &*ending(name) {
        _ if bytes.starts_with(b"%PDF-") => DocumentFormat::Document,
        "xlsx" | "xlsm" if is_container(bytes) => DocumentFormat::Table,
        "xls" | "et" | "csv" | "tsv" => DocumentFormat::Table,
        // Its name promises more than text, so it is refused if it is no more.
        "pdf" | "docx" | "doc" | "xlsx" | "xlsm" => DocumentFormat::Document,
        _ if is_container(bytes) => DocumentFormat::Document,
        _ => format_of_text(name, bytes),
    }
}

/// A zip, or the compound file of older Office versions.
fn is_container(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// Text that a program took out of `report.pdf` often keeps that name.
pub fn format_of_text(name: &str, bytes: &[u8]) -> DocumentFormat {
    let start = bytes.trim_ascii_start().iter().take(16).map(u8::to_ascii_lowercase).collect::<Vec<u8>>();
    match &*ending(name) {
        "csv" | "tsv" => DocumentFormat::Table,
        "html" | "htm" | "xhtml" => DocumentFormat::Html,
        _ if start.starts_with(b"<!doctype html") || start.starts_with(b"<html") => DocumentFormat::Html,
        _ => DocumentFormat::Text,
    }
}

/// Whatever has to be parsed is parsed in a child process, which dropping the future ends.
pub async fn extract(name: String, format: DocumentFormat, file: Vec<u8>, call: &Call) -> Result<Text, Failure> {
    if format == DocumentFormat::Text {
        return off_thread(move || read(&name, format, &file)).await;
    }
    compute::<Extracting>(off_thread(move || pack(&(name, format), file)).await?, call).await
}

/// It blocks.
pub fn plain_text(file: &[u8]) -> Result<String, Failure> {
    read("", DocumentFormat::Text, file).map(|read| read.text)
}

fn read(name: &str, format: DocumentFormat, file: &[u8]) -> Result<Text, Failure> {
    let only = |text| Text { text, ..Text::default() };
    let decode = |file: &[u8]| text::decode(file, text::utf8_if_valid(file));
    let mut read = match format {
        _ if file.is_empty() => return Err(Failure::permanent("the file is empty")),
        DocumentFormat::Text => only(decoded(file, decode)?),
        DocumentFormat::Html => only(web::words_of(&decoded(file, |file| web::decode_page(file, ""))?)?),
        DocumentFormat::Table if is_container(file) => only(spell_out(file, name, TEXT_LIMIT)?),
        DocumentFormat::Table => only(spell_out(decoded(file, decode)?.as_bytes(), name, TEXT_LIMIT)?),
        DocumentFormat::Document if matches!(&*ending(name), "xlsx" | "xlsm") && !file.starts_with(b"%PDF-") => {
            return Err(Failure::permanent("the file is not an Excel workbook, or is damaged. Get a new copy"));
        }
        DocumentFormat::Document => lingshu_document::read(file, "")?,
    };
    check_length(read.text.len())?;
    read.text = read.text.replace("\r\n", "\n").replace('\r', "\n");
    read.text.retain(|letter| !matches!(letter, '\u{feff}' | '\u{1a}' | '\0'));
    if read.text.trim().is_empty() {
        return Err(Failure::permanent("there is no text in it"));
    }
    Ok(read)
}

/// Words that were misread would never be found, and nobody would know why.
fn decoded(file: &[u8], decode: impl Fn(&[u8]) -> (String, bool)) -> Result<String, Failure> {
    let (text, is_damaged) = decode(file);
    if text.trim_end_matches('\0').contains('\0') {
        Err(Failure::permanent(
            "it holds NUL bytes, so it is not text. Give text in UTF-8, or HTML, PDF, Word or a spreadsheet",
        ))
    } else if is_damaged || is_nearly_utf8(file) || ends_in_mid_character(file) {
        Err(Failure::permanent("some bytes do not fit the file's encoding. Save it as UTF-8"))
    } else {
        Ok(text)
    }
}

/// For one stray byte, the detector takes the whole for a Western encoding.
fn is_nearly_utf8(file: &[u8]) -> bool {
    let (mut sound, mut stray) = (0, 0);
    for chunk in file.utf8_chunks() {
        sound += chunk.valid().bytes().filter(|byte| !byte.is_ascii()).count();
        stray += chunk.invalid().len();
    }
    stray > 0 && sound > stray * 20
}

/// That too makes the detector rule out the true encoding. A Western text that ends in `é` has no wide characters.
fn ends_in_mid_character(file: &[u8]) -> bool {
    if file.last().is_none_or(u8::is_ascii) || str::from_utf8(file).is_ok() {
        return false;
    }
    let (text, _) = text::decode(file, Some(text::guess(file, false)));
    text.strip_suffix(char::REPLACEMENT_CHARACTER).is_some_and(|start| start.chars().any(|letter| letter >= '\u{3000}'))
}

pub struct Extracting;

impl Function for Extracting {
    const NAME: &str = "document.extract";
    const MOST_MEMORY: u64 = Reading::MOST_MEMORY;
    type Output = Text;

    fn run(input: Vec<u8>) -> Result<Text, String> {
        let ((name, format), file): ((String, DocumentFormat), _) = unpack(&input)?;
        read(&name, format, file).map_err(|failure| failure.message)
    }
}
