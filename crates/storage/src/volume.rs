//! What every kind of store can do. Paths start at its root, and none leaves it.

use std::fs::File;
use std::io::{self, Seek};

use async_trait::async_trait;
use lingshu_core::Time;
use lingshu_gate::Failure;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

/// In one listing.
pub(crate) const MOST_ENTRIES: usize = 100_000;
pub(crate) const CHUNK: usize = 1 << 20;
/// Begins the name of a file that is still being written.
pub(crate) const DRAFT: &str = ".lingshu-";

pub type Reader<'a> = Box<dyn AsyncRead + Send + Unpin + 'a>;

#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// From the root, free of dots and links.
    pub path: String,
    /// In bytes. A folder has none.
    pub size: Option<u64>,
    pub modified_at: Time,
    /// Differs once the file has been written again.
    pub version: String,
    /// It was asked for by the name of a link to it.
    pub is_linked: bool,
}

impl Entry {
    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    pub fn folder(&self) -> &str {
        self.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    pub fn is_file(&self) -> bool {
        self.size.is_some()
    }
}

#[async_trait]
pub trait Volume: Send + Sync {
    /// Of its root, such that two volumes which overlap give one file the same address.
    fn address(&self) -> &str;

    async fn stat(&self, path: &str) -> Result<Option<Entry>, Failure>;

    /// Otherwise a folder that is empty cannot be told from one that is missing.
    fn has_folders(&self) -> bool {
        true
    }

    /// It checks paths against the call's rules by itself.
    fn is_fenced(&self) -> bool {
        false
    }

    /// From its root and in full, where a path can be written both ways.
    fn spellings(&self, _path: &str) -> Option<[String; 2]> {
        None
    }

    /// Files and folders, but no links, of a folder that `stat` has named.
    async fn list(&self, folder: &str, deep: bool) -> Result<Vec<Entry>, Failure>;

    /// From `offset`, which is inside the file, to the end.
    async fn read(&self, path: &str, offset: u64) -> Result<Reader<'static>, Failure>;

    /// Makes or replaces a file, whole or not at all, and gives its size.
    async fn write(&self, path: &str, content: Reader<'_>) -> Result<u64, Failure>;

    async fn append(&self, path: &str, bytes: Vec<u8>) -> Result<(), Failure>;

    /// Replaces what is there. False if the file has to be copied instead.
    async fn rename(&self, _from: &str, _to: &str) -> Result<bool, Failure> {
        Ok(false)
    }

    /// A file, or a folder that is empty.
    async fn remove(&self, entry: &Entry) -> Result<(), Failure>;

    /// For a library that must seek. A remote file is copied to a temporary one.
    async fn fetch(&self, path: &str) -> Result<File, Failure> {
        let failed = |error| not_written(path, error);
        let mut copy = tokio::fs::File::from_std(tempfile::tempfile().map_err(failed)?);
        pour(&mut self.read(path, 0).await?, &mut copy, path).await?;
        let mut copy = copy.into_std().await;
        copy.rewind().map_err(failed)?;
        Ok(copy)
    }
}

/// Fewer than `most` bytes only at the end.
pub(crate) async fn next_chunk(reader: &mut Reader<'_>, most: usize) -> Result<Vec<u8>, Failure> {
    let mut chunk = Vec::with_capacity(most.min(CHUNK));
    match reader.take(most as u64).read_to_end(&mut chunk).await {
        Ok(_) => Ok(chunk),
        Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(Failure::permanent(error)),
        Err(error) => Err(Failure::not_applied(format!("the file could not be read to its end: {error}"))),
    }
}

pub(crate) async fn pour(
    reader: &mut Reader<'_>,
    writer: &mut (impl AsyncWrite + Unpin),
    path: &str,
) -> Result<u64, Failure> {
    let mut size = 0;
    loop {
        let chunk = next_chunk(reader, CHUNK).await?;
        writer.write_all(&chunk).await.map_err(|error| not_written(path, error))?;
        size += chunk.len() as u64;
        if chunk.len() < CHUNK {
            return writer.flush().await.map(|()| size).map_err(|error| not_written(path, error));
        }
    }
}

pub(crate) fn not_written(path: &str, error: impl std::fmt::Display) -> Failure {
    let verb = "write";
    Failure::not_applied(format!("could not {verb} `{path}`: {error}"))
}

/// Takes `.` and `..` by the letter.
pub fn plain(path: &str) -> Result<String, Failure> {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop().ok_or_else(|| outside(path))?),
            part => parts.push(part),
        }
    }
    Ok(parts.join("/"))
}

pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() || folder.ends_with('/') { format!("{folder}{name}") } else { format!("{folder}/{name}") }
}

pub(crate) fn outside(path: &str) -> Failure {
    Failure::permanent(format!(
        "`{path}` leads outside the folder that this task may use. Give a path inside it, such as reports/today.csv"
    ))
}

pub(crate) fn missing(path: &str) -> Failure {
    Failure::permanent(format!("there is no file `{path}`"))
}

pub(crate) fn is_a_folder(path: &str) -> Failure {
    Failure::permanent(format!("`{path}` is a folder; give the name of a file"))
}

pub(crate) fn too_many(folder: &str) -> Failure {
    Failure::permanent(format!(
        "`{folder}` holds more than the limit of {MOST_ENTRIES} files and folders. Name a folder inside it"
    ))
}
