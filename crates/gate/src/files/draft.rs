//! A file appears whole or not at all: it is written under another name first.

use std::ffi::OsStr;
use std::io::{self, ErrorKind};

use cap_std::fs::{Dir, File, OpenOptions};
use lingshu_core::Id;
use parking_lot::Mutex;

const PREFIX: &str = ".lingshu-";

/// It is removed when dropped, unless it was kept.
pub struct Draft {
    pub file: File,
    folder: Dir,
    name: String,
}

pub fn is_draft(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(PREFIX.as_bytes())
}

impl Draft {
    pub fn new(folder: Dir) -> io::Result<Draft> {
        let name = format!("{PREFIX}{}.tmp", Id::generate());
        Ok(Draft { file: folder.open_with(&name, OpenOptions::new().write(true).create_new(true))?, folder, name })
    }

    pub fn keep(&self, folder: &Dir, name: &OsStr, overwrite: bool) -> io::Result<()> {
        if let Ok(old) = folder.metadata(name) {
            self.file.set_permissions(old.permissions())?;
        }
        self.file.sync_all()?;
        rename(&self.folder, self.name.as_ref(), folder, name, overwrite)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = self.folder.remove_file(&self.name);
    }
}

pub fn rename(from: &Dir, old: &OsStr, to: &Dir, new: &OsStr, overwrite: bool) -> io::Result<()> {
    // Not every file system can refuse to overwrite, but only one server uses a data folder.
    static RENAMING: Mutex<()> = Mutex::new(());
    let _alone = RENAMING.lock();
    if !overwrite && to.symlink_metadata(new).is_ok() {
        return Err(ErrorKind::AlreadyExists.into());
    }
    from.rename(old, to, new)
}
