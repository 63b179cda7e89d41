//! Where a call keeps the tables that are too large for its output, and which of them it may open.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use lingshu_core::Id;
use parking_lot::Mutex;
use serde_json::Value;

use crate::Failure;

/// A table on disk is named by a handle: an object whose `file` the shelf gave out. Anyone can write
/// such an object, so it opens nothing unless this call made that table or was lent it.
///
/// The default has no folder.
#[derive(Clone, Default)]
pub struct Shelf(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// The folder of all runs' blobs, and this run.
    place: Option<(PathBuf, Id)>,
    files: Mutex<Vec<String>>,
    is_closed: AtomicBool,
}

/// Closes the shelf when its call is dropped.
#[derive(Default)]
pub(crate) struct Open(pub Shelf);

impl Drop for Open {
    fn drop(&mut self) {
        self.0.0.is_closed.store(true, Relaxed);
    }
}

impl Shelf {
    pub fn new<'a>(blobs: &Path, run: Id, lent: impl IntoIterator<Item = &'a Value>) -> Shelf {
        let files = lent.into_iter().filter_map(|handle| handle["file"].as_str()).map(str::to_owned).collect();
        Shelf(Arc::new(Shared { place: Some((blobs.into(), run)), files: Mutex::new(files), ..Shared::default() }))
    }

    /// Blocking work asks this often, so that it ends soon after its call.
    pub fn check(&self) -> Result<(), Failure> {
        if self.0.is_closed.load(Relaxed) { Err(Failure::not_applied("the step was stopped")) } else { Ok(()) }
    }

    /// The run's own, which may not exist yet.
    pub fn folder(&self) -> Option<PathBuf> {
        self.0.place.as_ref().map(|(blobs, run)| blobs.join(run.to_string()))
    }

    /// The `file` of a new table, which is in [`Shelf::folder`].
    pub fn reserve(&self) -> String {
        let run = self.0.place.as_ref().map(|(_, run)| *run).unwrap_or_default();
        let file = format!("{run}/{}.rows", Id::generate());
        self.0.files.lock().push(file.clone());
        file
    }

    pub fn path(&self, file: &str) -> Option<PathBuf> {
        let (blobs, _) = self.0.place.as_ref()?;
        self.0.files.lock().iter().any(|known| known == file).then(|| blobs.join(file))
    }

    pub fn holds(&self, handle: &Value) -> bool {
        handle["file"].as_str().and_then(|file| self.path(file)).is_some()
    }
}
