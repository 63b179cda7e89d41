//! Path confinement. Every method here blocks, so call it inside [`crate::off_thread`].
//!
//! A path is first resolved, links included, and judged. It is then opened through a handle on the
//! root, from which the system lets nothing escape even if a link has appeared in between.

mod attachments;
mod composing;
mod draft;
mod listing;
mod managing;
mod removing;
mod steps;

use std::ffi::OsStr;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};

pub use attachments::{ATTACHMENTS, Attachments, is_attachment};
use cap_std::ambient_authority;
use cap_std::fs::Dir;
use draft::{Draft, is_draft, rename};
pub use listing::{FileInfo, Listing};
pub use managing::Upload;

use crate::{Barrier, Failure, Fence, Writings, Written};

/// SQLite keeps parts of a database in files with these endings.
const COMPANIONS: [&str; 4] = ["", "-wal", "-shm", "-journal"];

/// The folder that a run's paths are confined to.
#[derive(Clone, Debug)]
pub struct Files {
    pub root: PathBuf,
    /// Files and folders that are refused even inside the root.
    pub forbidden: Vec<PathBuf>,
    /// What a granted folder may not reach besides: all that Lingshu keeps, every space's files included.
    pub own_data: Vec<PathBuf>,
    pub(crate) attachments: Attachments,
    pub(crate) writings: Option<Writings>,
    pub(crate) fence: Option<Fence>,
    /// A space's root is created when it is first needed; a granted one may be a share that is not mounted.
    pub(crate) is_granted: bool,
}

/// A path that may be used, free of links.
struct Place {
    root: PathBuf,
    inside: PathBuf,
    writings: Option<Writings>,
    is_granted: bool,
}

impl Files {
    pub fn new(root: PathBuf, forbidden: Vec<PathBuf>) -> Files {
        let attachments = Attachments::InRoot;
        Files { root, forbidden, own_data: Vec::new(), attachments, writings: None, fence: None, is_granted: false }
    }

    pub fn with_own_data(self, own_data: Vec<PathBuf>) -> Files {
        Files { own_data, ..self }
    }

    /// The whole of a file of at most `limit` bytes.
    pub fn read(&self, path: &str, limit: usize) -> Result<Vec<u8>, Failure> {
        let place = self.place(path)?;
        let mut bytes = Vec::new();
        let file = place.folder_of_file().and_then(|root| root.open(&place.inside));
        file.and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| failure("read", path, &error))?;
        if bytes.len() > limit {
            return Err(Failure::permanent(format!(
                "`{path}` is larger than the file size limit of {} MiB",
                limit >> 20
            )));
        }
        Ok(bytes)
    }

    /// Where an existing file really is, for a library that opens files by itself.
    pub fn locate(&self, path: &str) -> Result<PathBuf, Failure> {
        let place = self.place(path)?;
        place.folder_of_file().map_err(|error| failure("read", path, &error))?;
        Ok(place.root.join(place.inside))
    }

    /// Where the root really is, for a process to work in.
    pub fn folder(&self) -> Result<PathBuf, Failure> {
        self.fence.iter().try_for_each(Fence::check_all_files)?;
        let Place { root, .. } = self.place(".")?;
        create_root(&root).map_err(|error| failure("open", ".", &error))?;
        Ok(root)
    }

    /// Replaces a file in one step, and returns once it is on disk. Gives its path from the root.
    pub fn write(&self, path: &str, bytes: &[u8]) -> Result<String, Failure> {
        let place = self.place_of_file(path)?;
        let folder = place.replace(bytes).map_err(|error| failure("write", path, &error))?;
        sync(&folder)
            .map_err(|error| Failure::uncertain(format!("`{path}` may not have reached the disk: {error}")))?;
        Ok(slashed(&place.inside))
    }

    fn place_of_file(&self, path: &str) -> Result<Place, Failure> {
        let place = self.place(path)?;
        if place.inside.file_name().is_none() || path.ends_with('/') {
            return Err(failure("write", path, &ErrorKind::IsADirectory.into()));
        }
        Ok(place)
    }

    fn place(&self, path: &str) -> Result<Place, Failure> {
        let root = resolve(self.root_of(path)?).map_err(|error| failure("open", path, &error))?;
        let real = resolve(&without_dots(&root.join(path))).map_err(|error| failure("open", path, &error))?;
        let Ok(inside) = real.strip_prefix(&root) else {
            return Err(Failure::refused(
                Barrier::Gate,
                format!(
                    "`{path}` leads outside the folder that this task may use. Give a path inside it, such as reports/today.csv"
                ),
            ));
        };
        if self.forbids(&real) {
            return Err(Failure::refused(
                Barrier::Gate,
                format!("`{path}` is Lingshu's own data, which no task may use"),
            ));
        }
        if let Some(fence) = &self.fence {
            fence.check_path(&slashed(inside), self.is_granted.then(|| slashed(&real)).as_deref())?;
        }
        Ok(Place { inside: inside.to_owned(), root, writings: self.writings.clone(), is_granted: self.is_granted })
    }

    fn forbids(&self, real: &Path) -> bool {
        self.really_forbidden().any(|path| real.starts_with(&path) || same_file(real, &path))
    }

    fn really_forbidden(&self) -> impl Iterator<Item = PathBuf> {
        let forbidden = self.forbidden.iter().map(|path| resolve(path).unwrap_or_else(|_| path.clone()));
        forbidden.flat_map(|path| {
            COMPANIONS.map(|ending| {
                let mut name = path.clone().into_os_string();
                name.push(ending);
                PathBuf::from(name)
            })
        })
    }
}

impl Place {
    /// The root, if this place is an ordinary file: opening a pipe would block for ever.
    fn folder_of_file(&self) -> io::Result<Dir> {
        let root = Dir::open_ambient_dir(&self.root, ambient_authority())?;
        match root.metadata(Path::new(".").join(&self.inside))? {
            found if found.is_file() => Ok(root),
            found if found.is_dir() => Err(ErrorKind::IsADirectory.into()),
            _ => Err(not_ordinary()),
        }
    }

    /// Gives the file's folder, which is yet to be synced.
    fn replace(&self, bytes: &[u8]) -> io::Result<Dir> {
        let folder = self.create_parent()?;
        let mut draft = Draft::new(folder.try_clone()?)?;
        draft.file.write_all(bytes)?;
        draft.keep(&folder, self.name(), true)?;
        self.note(&folder).map(|_| folder)
    }

    /// Tells the run of what has been put here.
    fn note(&self, folder: &Dir) -> io::Result<FileInfo> {
        let info = FileInfo::new(&self.inside, &folder.metadata(self.name())?);
        if let Some(writings) = &self.writings {
            writings.lock().push(Written { connection: None, path: info.path.clone(), version: info.version() });
        }
        Ok(info)
    }

    fn open_root(&self) -> io::Result<Dir> {
        if self.is_granted { Dir::open_ambient_dir(&self.root, ambient_authority()) } else { create_root(&self.root) }
    }

    fn name(&self) -> &OsStr {
        self.inside.file_name().unwrap_or_default()
    }

    fn create_parent(&self) -> io::Result<Dir> {
        let mut folder = self.open_root()?;
        for part in self.inside.parent().into_iter().flatten() {
            if !folder.exists(part) {
                folder.create_dir_all(part)?;
                sync(&folder)?;
            }
            folder = folder.open_dir(part)?;
        }
        Ok(folder)
    }
}

fn not_ordinary() -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, "it is not an ordinary file")
}

fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

fn create_root(root: &Path) -> io::Result<Dir> {
    if let (false, Some(parent)) = (root.is_dir(), root.parent()) {
        let parent = create_root(parent)?;
        std::fs::create_dir_all(root)?;
        sync(&parent)?;
    }
    Dir::open_ambient_dir(root, ambient_authority())
}

/// Makes a folder's entries durable. Windows has no such call, and needs none.
fn sync(folder: &Dir) -> io::Result<()> {
    if cfg!(unix) { folder.open(".")?.sync_all() } else { Ok(()) }
}

/// Takes `..` by the letter, so that a path cannot probe which folders exist outside the root.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            part => plain.push(part),
        }
    }
    plain
}

/// Follows the links in as much of a path as exists.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    let real = path.ancestors().find_map(|start| {
        let (mut real, rest) = (start.canonicalize().ok()?, path.strip_prefix(start).ok()?);
        real.extend(rest);
        Some(real)
    });
    real.ok_or_else(|| ErrorKind::NotFound.into())
}

/// Sees through hard links.
#[cfg(unix)]
fn same_file(one: &Path, other: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |path: &Path| path.metadata().ok().map(|found| (found.dev(), found.ino()));
    identity(one).is_some_and(|one| identity(other) == Some(one))
}

#[cfg(not(unix))]
fn same_file(_: &Path, _: &Path) -> bool {
    false
}

fn failure(verb: &str, path: &str, error: &io::Error) -> Failure {
    use ErrorKind::*;
    let message = format!("could not {verb} `{path}`: {error}");
    match error.kind() {
        NotFound if verb == "read" => Failure::permanent(format!("there is no file `{path}`")),
        IsADirectory => Failure::permanent(format!("`{path}` is a folder; give the name of a file")),
        NotFound | PermissionDenied | NotADirectory | AlreadyExists | InvalidInput | InvalidFilename
        | ReadOnlyFilesystem => Failure::permanent(message),
        _ => Failure::not_applied(message),
    }
}
