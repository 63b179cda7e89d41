//! A pack's files, checked.

use std::collections::BTreeMap;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use lingshu_core::excerpt;

use crate::{Manifest, Result};

pub const MAIN_FILE: &str = "SKILL.md";
pub const MOST_BYTES: usize = 20 << 20;
const MOST_FILES: usize = 1000;
const LONGEST_MAIN_FILE: usize = 256 << 10;
const LONGEST_PATH: usize = 250;
/// What systems and tools leave in folders.
const LITTER: [&str; 6] = ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", "__pycache__"];
const SCRIPT_ENDINGS: [&str; 6] = [".py", ".sh", ".js", ".mjs", ".cjs", ".bash"];

/// By their paths, with `/` between folders.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Its paths stay inside its folder, and its `SKILL.md` is UTF-8.
pub struct Pack {
    pub manifest: Manifest,
    pub instructions: String,
    files: Files,
}

impl Pack {
    /// The pack among `files`, however deep its folder lies. `name` is for one that has neither a name nor a folder.
    pub fn new(files: Files, name: Option<&str>) -> Result<Pack> {
        check_size(files.len(), files.values().map(Vec::len).sum())?;
        let mut all = Files::new();
        for (path, bytes) in files {
            let path = plain(&path)?;
            if !path.split('/').any(is_litter) && all.insert(path.clone(), bytes).is_some() {
                return Err(clash(&path));
            }
        }
        let main = main_file(&all)?;
        let (root, text) = (&main[..main.len() - MAIN_FILE.len()], main_text(&all.remove(&main).unwrap_or_default())?);
        let (manifest, instructions) = Manifest::read(&text, root.rsplit('/').nth(1).or(name))?;
        let instructions = instructions.to_owned();

        let inside = all.into_iter().filter_map(|(path, bytes)| Some((path.strip_prefix(root)?.to_owned(), bytes)));
        let files = Files::from_iter(inside.chain([(MAIN_FILE.to_owned(), text.into_bytes())]));
        let mut folders = files.keys().flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end]));
        if let Some(folder) = folders.find(|folder| files.contains_key(*folder)) {
            return Err(clash(folder));
        }
        Ok(Pack { manifest, instructions, files })
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    pub fn into_files(self) -> Files {
        self.files
    }
}

pub fn is_script(path: &str, bytes: &[u8]) -> bool {
    let is_named_so = SCRIPT_ENDINGS.iter().any(|ending| path.to_lowercase().ends_with(ending));
    (is_named_so && !path.ends_with("__init__.py")) || bytes.starts_with(b"#!")
}

/// None if they are not text.
pub fn text_of(bytes: &[u8]) -> Option<String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // Without the hint, two or three characters of GBK among English are taken for Hebrew or Japanese.
    let (text, _, is_damaged) = detector.guess(Some(b"cn"), Utf8Detection::Allow).decode(bytes);
    (!is_damaged && !text.contains('\0')).then(|| text.into_owned())
}

pub(crate) fn check_size(files: usize, bytes: usize) -> Result<()> {
    if files > MOST_FILES || bytes > MOST_BYTES {
        return Err(format!("a pack holds at most {MOST_FILES} files and {} MiB", MOST_BYTES >> 20));
    }
    Ok(())
}

pub(crate) fn is_litter(name: &str) -> bool {
    LITTER.contains(&name) || name.starts_with("._")
}

fn plain(path: &str) -> Result<String> {
    let parts = Vec::from_iter(path.split(['/', '\\']).filter(|part| *part != "."));
    let is_odd = path.len() > LONGEST_PATH || path.contains(char::is_control) || path.contains(':');
    if is_odd || parts.is_empty() || parts.iter().any(|part| ["", ".."].contains(part)) {
        return Err(format!("`{}` cannot name a file in a pack. Write it like scripts/report.py", excerpt(path)));
    }
    Ok(parts.join("/"))
}

fn clash(path: &str) -> String {
    format!("the pack has two files or folders called `{}`", excerpt(path))
}

/// The outermost, since a pack may hold others as examples.
fn main_file(files: &Files) -> Result<String> {
    let is_main = |path: &&String| path.rsplit('/').next().is_some_and(|name| name.eq_ignore_ascii_case(MAIN_FILE));
    let depth = |path: &String| path.matches('/').count();
    let least = files.keys().filter(is_main).map(depth).min();
    match Vec::from_iter(files.keys().filter(is_main).filter(|path| Some(depth(path)) == least))[..] {
        [] => Err("there is no SKILL.md here, and every pack has one".to_owned()),
        [main] => Ok(main.clone()),
        [one, other, ..] => {
            Err(format!("there are several packs here, such as `{one}` and `{other}`. Give one at a time"))
        }
    }
}

fn main_text(bytes: &[u8]) -> Result<String> {
    if bytes.len() > LONGEST_MAIN_FILE {
        return Err(format!("SKILL.md is longer than {} KiB. Move some of it to other files", LONGEST_MAIN_FILE >> 10));
    }
    let text = text_of(bytes).ok_or("SKILL.md is not text. Save it as UTF-8")?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}
