use std::fs::File;
use std::io;
use std::path::Path;

/// For a new file among a run's blobs. Its name is durable only once its folder is, and that folder and the
/// one above it may be new too. It blocks.
pub fn sync_folders_of(file: &Path) -> io::Result<()> {
    file.ancestors().skip(1).take(3).filter(|_| cfg!(unix)).try_for_each(|folder| File::open(folder)?.sync_all())
}
