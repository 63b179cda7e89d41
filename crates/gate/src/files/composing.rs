//! Files that are too large to pass through memory whole.

use std::fs::File;

use super::{Draft, Files, failure, slashed, sync};
use crate::Failure;

impl Files {
    /// As [`Files::read`], for a step that reads a piece at a time.
    pub fn open_for_step(&self, path: &str) -> Result<File, Failure> {
        let place = self.place(path)?;
        let file = place.folder_of_file().and_then(|root| root.open(&place.inside));
        file.map(cap_std::fs::File::into_std).map_err(|error| failure("read", path, &error))
    }

    /// As [`Files::write`], with what `fill` writes. If that fails, the old file stays as it was.
    pub fn compose(&self, path: &str, fill: impl FnOnce(&mut File) -> Result<(), Failure>) -> Result<String, Failure> {
        let (place, failed) = (self.place_of_file(path)?, |error| failure("write", path, &error));
        let folder = place.create_parent().map_err(failed)?;
        let draft = folder.try_clone().and_then(Draft::new).map_err(failed)?;
        fill(&mut draft.file.try_clone().map_err(failed)?.into_std())?;
        draft.keep(&folder, place.name(), true).and_then(|()| place.note(&folder)).map_err(failed)?;
        sync(&folder)
            .map_err(|error| Failure::uncertain(format!("`{path}` may not have reached the disk: {error}")))?;
        Ok(slashed(&place.inside))
    }
}
