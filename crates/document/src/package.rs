//! The ZIP archive of parts that a Word or Excel file is.

use std::collections::HashSet;
use std::io::{Cursor, Read, Write};

use indexmap::IndexMap;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::xml::{self, DECLARATION, Element};
use crate::{Result, damaged, refuse};

pub const UNPACKED_LIMIT: usize = 128 << 20;
pub const CONTENT_TYPES: &str = "[Content_Types].xml";
const MOST_PARTS: usize = 10_000;
/// The container of the old formats, which also wraps a new file that has a password.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

#[derive(Default)]
pub struct Package {
    parts: IndexMap<String, Vec<u8>>,
}

/// One part's reference to another.
pub struct Link {
    pub id: String,
    /// Such as `styles` or `worksheet`.
    pub kind: String,
    pub part: String,
}

pub fn locked<T>() -> Result<T> {
    refuse("the file is protected by a password. Save a copy without one")
}

impl Package {
    /// Gives nothing for bytes that are not an Office file at all.
    pub fn open(bytes: &[u8]) -> Result<Option<Package>> {
        if bytes.starts_with(COMPOUND_FILE) {
            let name: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
            if bytes.windows(name.len()).any(|window| window == name) {
                return locked();
            }
            return refuse("the file is in an old format, such as .doc, .xls or .wps. Save it as .docx or .xlsx");
        }
        if !bytes.starts_with(b"PK") {
            return Ok(None);
        }
        let too_large = || {
            let limit = UNPACKED_LIMIT >> 20;
            refuse(format!("the file unpacks to more than the limit of {limit} MiB or {MOST_PARTS} parts"))
        };
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        if archive.len() > MOST_PARTS || archive.decompressed_size().is_some_and(|size| size > UNPACKED_LIMIT as u128) {
            return too_large();
        }
        let (mut package, mut room) = (Package::default(), UNPACKED_LIMIT);
        for index in 0..archive.len() {
            let file = archive.by_index(index).map_err(damaged)?;
            let (name, mut content) = (file.name().map_err(damaged)?.replace('\\', "/"), Vec::new());
            // The sizes that an archive declares may be lies.
            file.take(room as u64 + 1).read_to_end(&mut content).map_err(damaged)?;
            let Some(left) = room.checked_sub(content.len()) else { return too_large() };
            room = left;
            if !name.ends_with('/') {
                package.put(&name, content);
            }
        }
        Ok(package.parts.contains_key(CONTENT_TYPES).then_some(package))
    }

    /// The name and content of the part that all others hang from.
    pub fn main(&self) -> Result<(String, Element)> {
        let name = self.linked("", "officeDocument")?.ok_or_else(|| damaged(()))?;
        self.xml(&name).map(|root| (name, root))
    }

    pub fn xml(&self, part: &str) -> Result<Element> {
        xml::parse(self.parts.get(part).ok_or_else(|| damaged(()))?)
    }

    /// The parts that `part` refers to, each once. The package's own are those of `""`.
    pub fn links(&self, part: &str) -> Result<Vec<Link>> {
        let Some(list) = self.parts.get(&links_of(part)) else { return Ok(Vec::new()) };
        let link = |entry: &Element| {
            let kind = entry.get("Type")?.rsplit('/').next()?.to_owned();
            let part = resolve(part, entry.get("Target")?);
            self.parts.contains_key(&part).then_some(Link { id: entry.get("Id")?.to_owned(), kind, part })
        };
        let mut seen = HashSet::new();
        Ok(xml::parse(list)?.elements().filter_map(link).filter(|link| seen.insert(link.part.clone())).collect())
    }

    pub fn linked(&self, part: &str, kind: &str) -> Result<Option<String>> {
        Ok(self.links(part)?.into_iter().find(|link| link.kind == kind).map(|link| link.part))
    }

    pub fn linked_xml(&self, part: &str, kind: &str) -> Result<Option<Element>> {
        self.linked(part, kind)?.map(|part| self.xml(&part)).transpose()
    }

    pub fn put(&mut self, part: &str, content: impl Into<Vec<u8>>) {
        self.parts.insert(part.to_owned(), content.into());
    }

    pub fn put_xml(&mut self, part: &str, root: impl std::fmt::Display) {
        self.put(part, format!("{DECLARATION}\n{root}"));
    }

    pub fn edit(&mut self, part: &str, change: impl FnOnce(&mut Element) -> Result<()>) -> Result<()> {
        let mut root = self.xml(part)?;
        change(&mut root)?;
        self.put_xml(part, root);
        Ok(())
    }

    /// Removes a part that only `owner` refers to.
    pub fn remove(&mut self, owner: &str, link: &Link) -> Result<()> {
        self.parts.shift_remove(&link.part);
        let entries =
            [(links_of(owner), "Id", link.id.clone()), (CONTENT_TYPES.into(), "PartName", format!("/{}", link.part))];
        for (list, key, value) in entries {
            let mut root = self.xml(&list)?;
            root.remove(|entry| entry.get(key) == Some(&value));
            self.put_xml(&list, root);
        }
        Ok(())
    }

    pub fn into_bytes(self) -> Result<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, content) in self.parts {
            archive.start_file(name, SimpleFileOptions::default()).map_err(damaged)?;
            archive.write_all(&content).map_err(damaged)?;
        }
        Ok(archive.finish().map_err(damaged)?.into_inner())
    }
}

/// The part that lists the links of `part`.
pub fn links_of(part: &str) -> String {
    let (folder, name) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
    format!("{folder}_rels/{name}.rels")
}

fn resolve(from: &str, target: &str) -> String {
    let mut path: Vec<&str> = if target.starts_with('/') { Vec::new() } else { from.split('/').collect() };
    path.pop();
    for step in target.split('/') {
        match step {
            "" | "." => {}
            ".." => drop(path.pop()),
            step => path.push(step),
        }
    }
    path.join("/")
}
