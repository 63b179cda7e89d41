//! What is in a folder. Links, pipes, unfinished files and forbidden places are left out.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use cap_std::fs::Metadata;
use lingshu_core::Time;

use super::{Files, Place, is_draft, slashed};

const MOST_ENTRIES: usize = 20_000;

#[derive(Debug)]
pub struct FileInfo {
    /// From the root.
    pub path: String,
    pub name: String,
    /// In bytes. A folder has none.
    pub size: Option<u64>,
    pub modified_at: Time,
}

pub struct Listing {
    /// Folders first, and then by path.
    pub entries: Vec<FileInfo>,
    /// There was more than is ever looked at.
    pub truncated: bool,
}

impl FileInfo {
    /// Differs once the file has been written again.
    pub fn version(&self) -> String {
        format!("{}-{}", self.size.unwrap_or_default(), self.modified_at.0)
    }

    pub(super) fn new(inside: &Path, found: &Metadata) -> FileInfo {
        let since_1970 =
            found.modified().ok().and_then(|time| time.into_std().duration_since(std::time::UNIX_EPOCH).ok());
        FileInfo {
            path: slashed(inside),
            name: inside.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            size: found.is_file().then(|| found.len()),
            modified_at: Time(0) + since_1970.unwrap_or_default(),
        }
    }
}

impl Files {
    /// With `deep`, also what the folders inside it hold, the nearest first.
    pub fn list(&self, folder: &str, deep: bool) -> io::Result<Listing> {
        self.walk(&self.allowed(folder)?, deep, MOST_ENTRIES)
    }

    pub(super) fn walk(&self, place: &Place, deep: bool, most: usize) -> io::Result<Listing> {
        let root = place.open_root()?;
        let inside_root = |path: PathBuf| path.strip_prefix(&place.root).map(Path::to_owned).ok();
        let forbidden = Vec::from_iter(self.really_forbidden().filter_map(inside_root));
        let (mut entries, mut waiting) = (Vec::new(), VecDeque::from([place.inside.clone()]));
        while let Some(folder) = waiting.pop_front().filter(|_| entries.len() <= most) {
            let inside = match root.read_dir(Path::new(".").join(&folder)) {
                // Removed while we were looking.
                Err(error) if error.kind() == ErrorKind::NotFound && folder != place.inside => continue,
                inside => inside?,
            };
            for entry in inside.take(most + 1 - entries.len()) {
                let entry = entry?;
                let shown = |found: &Metadata| (found.is_file() || found.is_dir()) && !is_draft(&entry.file_name());
                let Some(found) = entry.metadata().ok().filter(shown) else { continue };
                let path = folder.join(entry.file_name());
                if forbidden.contains(&path) {
                    continue;
                }
                entries.push(FileInfo::new(&path, &found));
                waiting.extend((deep && found.is_dir()).then_some(path));
            }
        }
        let truncated = entries.len() > most;
        entries.sort_by_cached_key(|entry| (entry.size.is_some(), entry.path.to_lowercase(), entry.path.clone()));
        Ok(Listing { entries, truncated })
    }
}
