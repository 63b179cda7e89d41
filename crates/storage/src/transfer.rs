//! Copying, moving and deleting, within a place or from one to another.

use lingshu_gate::{Failure, FailureKind};

use crate::{Entry, Place, Selection, join};

pub struct Transfer<'a> {
    pub from: &'a Place<'a>,
    pub to: &'a Place<'a>,
    pub overwrite: bool,
    pub moves: bool,
}

impl Transfer<'_> {
    /// Gives the new paths. Nothing is touched unless every name is free.
    pub async fn run(&self, selection: &Selection, target: &str) -> Result<Vec<String>, Failure> {
        self.to.check_writable()?;
        if self.moves {
            selection.check_removable(self.from)?;
        }
        let existing = self.to.stat(target).await?;
        let is_folder = !selection.named.is_file() || target.ends_with('/') || existing.is_some_and(|it| !it.is_file());
        let target_of = |file| if is_folder { join(target, selection.relative(file)) } else { target.to_owned() };
        // Files that an earlier run put in a folder inside the source are where they belong.
        let (source, inside) = (self.from.address_of(&selection.named.path), self.to.address_of(target));
        let inside = Some(join(&inside, "")).filter(|_| inside.len() > source.len());
        let is_due = |file: &&Entry| inside.as_ref().is_none_or(|it| !self.from.address_of(&file.path).starts_with(it));
        let planned = Vec::from_iter(selection.files.iter().filter(is_due).map(|file| (file, target_of(file))));
        for (file, path) in &planned {
            if self.from.address_of(&file.path) == self.to.address_of(path) {
                return Err(Failure::permanent(format!("`{path}` is the file itself; choose another place for it")));
            }
            self.to.check_free(path, self.overwrite).await?;
        }
        let mut done = Vec::new();
        for (file, path) in &planned {
            done.push(self.one(file, path).await.map_err(|failure| partly(done.len(), planned.len(), failure))?);
        }
        if self.moves {
            selection.remove_folders(self.from).await;
        }
        Ok(done)
    }

    async fn one(&self, file: &Entry, path: &str) -> Result<String, Failure> {
        if self.moves
            && self.from.address_of("") == self.to.address_of("")
            && let Some(moved) = self.to.rename(&file.path, path, self.overwrite).await?
        {
            return Ok(moved);
        }
        let (copy, _) = self.to.create(path, self.from.reader(&file.path, 0).await?, self.overwrite).await?;
        if self.moves {
            self.from.remove_unchanged(file).await.map_err(after_a_change)?;
        }
        Ok(copy)
    }
}

pub async fn remove(place: &Place<'_>, selection: &Selection) -> Result<(), Failure> {
    selection.check_removable(place)?;
    for (done, file) in selection.files.iter().enumerate() {
        place.remove(file).await.map_err(|failure| partly(done, selection.files.len(), failure))?;
    }
    selection.remove_folders(place).await;
    Ok(())
}

pub(crate) fn partly(done: usize, all: usize, failure: Failure) -> Failure {
    if done == 0 {
        return failure;
    }
    let message = format!("{done} of {all} files were done, but then: {}", failure.message);
    after_a_change(Failure { message, ..failure })
}

/// Something has been applied, so the step must not simply be done again.
pub(crate) fn after_a_change(failure: Failure) -> Failure {
    if failure.kind == FailureKind::NotApplied { Failure::uncertain(failure.message) } else { failure }
}
