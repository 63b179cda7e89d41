//! What a person does with their files, as opposed to a step. A path that may not be used gives
//! `InvalidInput`, and a name that is taken `AlreadyExists`.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use cap_std::fs::Dir;

use super::removing::remove_tree;
use super::{Draft, FileInfo, Files, Place, create_root, is_draft, rename, resolve, sync};

/// A draft this old was left by a crash.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 3600);
const MOST_DEPTH: usize = 32;

/// A file on its way in. Dropped unfinished, it leaves nothing behind.
pub struct Upload {
    pub(super) place: Place,
    pub(super) draft: Draft,
    pub(super) overwrite: bool,
}

fn refusal(reason: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, reason)
}

impl Files {
    pub fn open(&self, path: &str) -> io::Result<(File, FileInfo)> {
        let place = self.allowed(path)?;
        let file = place.folder_of_file()?.open(&place.inside)?;
        let info = FileInfo::new(&place.inside, &file.metadata()?);
        Ok((file.into_std(), info))
    }

    /// Write to the file that this gives, and then finish the upload.
    pub fn upload(&self, path: &str, overwrite: bool) -> io::Result<(Upload, File)> {
        let place = self.new_place(path)?;
        let root = create_root(&place.root)?;
        match root.metadata(&place.inside) {
            Ok(found) if found.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(_) if !overwrite => return Err(ErrorKind::AlreadyExists.into()),
            _ => remove_abandoned(&root)?,
        }
        // In the root, so that no folder is made for a file that never arrives.
        let draft = Draft::new(root)?;
        let file = draft.file.try_clone()?.into_std();
        Ok((Upload { place, draft, overwrite }, file))
    }

    pub fn create_folder(&self, path: &str) -> io::Result<FileInfo> {
        self.new_place(path)?.fill(|folder, name| folder.create_dir(name))
    }

    /// Never replaces anything.
    pub fn rename(&self, from: &str, to: &str) -> io::Result<FileInfo> {
        let ((old_folder, from), to) = (self.removable(from)?, self.new_place(to)?);
        if to.inside != from.inside && to.inside.starts_with(&from.inside) {
            return Err(refusal("a folder cannot be moved into itself"));
        }
        let moved = to.fill(|folder, name| rename(&old_folder, from.name(), folder, name, false))?;
        sync(&old_folder).map(|()| moved)
    }

    /// A folder goes with all that it holds.
    pub fn delete(&self, path: &str) -> io::Result<()> {
        let (folder, place) = self.removable(path)?;
        let name = place.name();
        if folder.is_dir(name) { remove_tree(&folder, name) } else { folder.remove_file(name) }?;
        sync(&folder)
    }

    pub(super) fn allowed(&self, path: &str) -> io::Result<Place> {
        self.place(path).map_err(|_| refusal("the path leads outside your files"))
    }

    fn new_place(&self, path: &str) -> io::Result<Place> {
        let place = self.allowed(path)?;
        let is_fit = |name: &OsStr| name.len() <= 255 && !is_draft(name);
        let is_plain = !path.contains(|c: char| c.is_control() || c == '\\') && place.inside.iter().all(is_fit);
        if !is_plain || !(1..=MOST_DEPTH).contains(&place.inside.iter().count()) {
            return Err(refusal("that cannot be the name of a file or a folder"));
        }
        Ok(place)
    }

    /// Something that exists and may leave its folder, with that folder.
    fn removable(&self, path: &str) -> io::Result<(Dir, Place)> {
        let place = self.allowed(path)?;
        let real = place.root.join(&place.inside);
        let holds_own_data = self.forbidden.iter().any(|own| resolve(own).is_ok_and(|own| own.starts_with(&real)));
        let parent = place.inside.parent().filter(|_| !holds_own_data);
        let parent = parent.ok_or_else(|| refusal("this folder cannot be moved or deleted"))?;
        let folder = create_root(&place.root)?.open_dir(Path::new(".").join(parent))?;
        folder.symlink_metadata(place.name())?;
        Ok((folder, place))
    }
}

impl Upload {
    /// Returns once the file is on disk under its name.
    pub fn finish(self) -> io::Result<FileInfo> {
        self.place.fill(|folder, name| self.draft.keep(folder, name, self.overwrite))
    }
}

impl Place {
    /// Has `put` make something here, durably.
    pub(super) fn fill(&self, put: impl FnOnce(&Dir, &OsStr) -> io::Result<()>) -> io::Result<FileInfo> {
        let folder = self.create_parent()?;
        put(&folder, self.name())?;
        sync(&folder)?;
        self.note(&folder)
    }
}

fn remove_abandoned(root: &Dir) -> io::Result<()> {
    for entry in root.entries()?.flatten().filter(|entry| is_draft(&entry.file_name())) {
        let modified = entry.metadata().and_then(|found| found.modified());
        if modified.is_ok_and(|time| time.into_std().elapsed().is_ok_and(|age| age > ABANDONED_AFTER)) {
            let _ = entry.remove_file();
        }
    }
    Ok(())
}
