//! A pack as one file.

use std::io::{Cursor, Write};
use std::path::Path;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Files, MAIN_FILE, MOST_BYTES, Pack, Result, is_script};

impl Pack {
    /// A zip or a lone `SKILL.md`, which came under this name.
    pub fn from_file(bytes: Vec<u8>, name: &str) -> Result<Pack> {
        let stem = Path::new(name).file_stem().and_then(|stem| stem.to_str());
        let stem = stem.filter(|stem| !stem.eq_ignore_ascii_case("skill"));
        if !bytes.starts_with(b"PK") {
            return Pack::new(Files::from([(MAIN_FILE.to_owned(), bytes)]), stem);
        }
        // Chinese Windows writes names in its own encoding, and does not say so.
        let files = lingshu_storage::unpack_in_memory(&bytes, name, encoding_rs::GBK, MOST_BYTES as u64);
        Pack::new(files.map_err(|failure| failure.message)?.into_iter().collect(), stem)
    }

    /// Its name, as any system allows a file's.
    pub fn folder_name(&self) -> String {
        self.manifest.name.replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-")
    }

    pub fn to_zip(&self) -> std::io::Result<Vec<u8>> {
        let (mut zip, folder) = (ZipWriter::new(Cursor::new(Vec::new())), self.folder_name());
        for (path, bytes) in self.files() {
            let mode = if is_script(path, bytes) { 0o755 } else { 0o644 };
            zip.start_file(format!("{folder}/{path}"), SimpleFileOptions::default().unix_permissions(mode))?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}
