//! What the file skills do, a piece at a time and with failures worded for a step.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use cap_std::fs::{Dir, OpenOptions};

use super::{Draft, FileInfo, Files, Listing, Place, Upload, failure, rename, resolve, sync};
use crate::{Barrier, Failure};

impl Files {
    /// A folder of the host that an admin has granted.
    pub fn granted(&self, root: &Path) -> Result<Files, Failure> {
        let forbidden = [&self.forbidden[..], &self.own_data].concat();
        let granted = Files { is_granted: true, fence: self.fence.clone(), ..Files::new(root.to_owned(), forbidden) };
        let shown = root.display().to_string();
        let real = resolve(root).map_err(|error| failure("open", &shown, &error))?;
        if granted.forbids(&real) {
            return Err(Failure::refused(
                Barrier::Gate,
                format!("`{shown}` is Lingshu's own data, which no task may use"),
            ));
        }
        if !real.is_dir() {
            return Err(Failure::not_applied(format!("there is no folder `{shown}` on the server")));
        }
        Ok(granted)
    }

    /// Nothing if it does not exist. The flag tells that the name is that of a link.
    pub fn stat(&self, path: &str) -> Result<Option<(FileInfo, bool)>, Failure> {
        let place = self.place(path)?;
        let is_link = place.root.join(path.trim_end_matches('/')).is_symlink() && place.inside.file_name().is_some();
        match place.open_root().and_then(|root| root.metadata(Path::new(".").join(&place.inside))) {
            Ok(found) if found.is_file() || found.is_dir() => Ok(Some((FileInfo::new(&place.inside, &found), is_link))),
            Ok(_) => Err(failure("read", path, &super::not_ordinary())),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(failure("read", path, &error)),
        }
    }

    /// As [`Files::list`], looking at no more than `most` entries.
    pub fn scan(&self, folder: &str, deep: bool, most: usize) -> Result<Listing, Failure> {
        self.walk(&self.place(folder)?, deep, most).map_err(|error| failure("open", folder, &error))
    }

    /// Write to the file that this gives, and then [`Upload::keep`] it.
    pub fn begin(&self, path: &str) -> Result<(Upload, File), Failure> {
        let place = self.place_of_file(path)?;
        let draft = place.create_parent().and_then(Draft::new).map_err(|error| failure("write", path, &error))?;
        let file = draft.file.try_clone().map_err(|error| failure("write", path, &error))?.into_std();
        Ok((Upload { place, draft, overwrite: true }, file))
    }

    /// Returns once the bytes are on disk.
    pub fn append(&self, path: &str, bytes: &[u8]) -> Result<(), Failure> {
        let place = self.place_of_file(path)?;
        let open = || {
            let folder = place.create_parent()?;
            if folder.exists(place.name()) {
                place.folder_of_file()?;
            }
            Ok((folder.open_with(place.name(), OpenOptions::new().append(true).create(true))?, folder))
        };
        let (mut file, folder) = open().map_err(|error: io::Error| failure("write", path, &error))?;
        let written = file.write_all(bytes).and_then(|()| file.sync_all()).and_then(|()| sync(&folder));
        written.map_err(|error| Failure::uncertain(format!("`{path}` may not have reached the disk: {error}")))
    }

    /// Replaces what is there. False if the two places are on different disks.
    pub fn move_file(&self, from: &str, to: &str) -> Result<bool, Failure> {
        let (old, new) = (self.place(from)?, self.place_of_file(to)?);
        let moved = old.parent().and_then(|old_folder| {
            new.fill(|folder, name| rename(&old_folder, old.name(), folder, name, true))?;
            sync(&old_folder)
        });
        match moved {
            Err(error) if error.kind() == ErrorKind::CrossesDevices => Ok(false),
            moved => moved.map(|()| true).map_err(|error| failure("write", to, &error)),
        }
    }

    /// A file, or a folder that is empty.
    pub fn remove(&self, path: &str) -> Result<(), Failure> {
        let place = self.place(path)?;
        let removed = place.parent().and_then(|folder| {
            let name = place.name();
            if folder.is_dir(name) { folder.remove_dir(name) } else { folder.remove_file(name) }?;
            sync(&folder)
        });
        removed.map_err(|error| failure("delete", path, &error))
    }
}

impl Upload {
    /// As [`Upload::finish`], for a step.
    pub fn keep(self) -> Result<FileInfo, Failure> {
        let path = super::slashed(&self.place.inside);
        self.finish().map_err(|error| failure("write", &path, &error))
    }
}

impl Place {
    fn parent(&self) -> io::Result<Dir> {
        let parent = Path::new(".").join(self.inside.parent().unwrap_or(Path::new("")));
        self.open_root()?.open_dir(parent)
    }
}
