//! The text of a Word or PDF file.

mod numbering;
mod pdf;
mod word;

use serde::{Deserialize, Serialize};

use crate::package::Package;
use crate::{Result, refuse};

pub const TEXT_LIMIT: usize = 32 << 20;

#[derive(Debug, Default, Deserialize, Serialize)]
pub struct Text {
    pub text: String,
    /// Of the whole file. A Word file has no fixed pages.
    pub page_count: Option<usize>,
    /// Pages that are pictures, in a file that otherwise has text.
    pub scanned_pages: Vec<usize>,
    /// How many symbols a PDF's fonts gave no character for. Each is U+FFFD in the text.
    pub unknown_symbols: usize,
}

impl Text {
    /// What its reader should know to be missing from it.
    pub fn warnings(&self) -> Vec<String> {
        let (pages, unknown_symbols) =
            (Vec::from_iter(self.scanned_pages.iter().map(usize::to_string)).join(", "), self.unknown_symbols);
        let mut warnings = Vec::new();
        if !pages.is_empty() {
            warnings.push(format!("These pages are pictures, and any words in those were not read: {pages}."));
        }
        if unknown_symbols > 0 {
            warnings
                .push(format!("Symbols that the PDF's fonts do not name are given as �: {unknown_symbols} in all."));
        }
        warnings
    }
}

/// Goes by the content, not the file's name. `pages` is like `1-3, 7, 10-`, or empty for all.
pub fn read(bytes: &[u8], pages: &str) -> Result<Text> {
    let pages = Some(pages.trim()).filter(|pages| !pages.is_empty());
    if let Some(package) = Package::open(bytes)? {
        let (name, root) = package.main()?;
        if let Some(body) = root.find("body") {
            if pages.is_some() {
                return refuse("a Word file has no fixed pages. Leave `pages` empty");
            }
            return Ok(Text { text: word::text(&package, &name, body)?, ..Text::default() });
        }
    } else if bytes.windows(5).take(1024).any(|window| window == b"%PDF-") {
        return pdf::read(bytes, pages);
    }
    refuse(if bytes.is_empty() {
        "the file is empty"
    } else {
        "the file is neither a Word document (.docx) nor a PDF. Save it as one of those"
    })
}

pub fn check_length(bytes: usize) -> Result<()> {
    if bytes > TEXT_LIMIT {
        return refuse(format!("the text is longer than the limit of {} MiB", TEXT_LIMIT >> 20));
    }
    Ok(())
}
