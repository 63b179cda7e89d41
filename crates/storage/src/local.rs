//! A space's files or a granted folder, confined by the gate.

use std::fs::File;
use std::io::{Seek, SeekFrom};

use async_trait::async_trait;
use lingshu_gate::{Failure, FileInfo, Files, off_thread};

use crate::volume::{Entry, MOST_ENTRIES, Reader, Volume, pour, too_many};

pub struct Local {
    files: Files,
    address: String,
}

impl Local {
    /// Blocks.
    pub fn new(files: Files) -> Local {
        let root = files.root.canonicalize().unwrap_or_else(|_| files.root.clone());
        Local { address: root.display().to_string(), files }
    }

    async fn with<T: Send + 'static>(
        &self,
        path: &str,
        work: impl FnOnce(&Files, &str) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let (files, path) = (self.files.clone(), path.to_owned());
        off_thread(move || work(&files, &path)).await
    }
}

fn entry(info: FileInfo, is_linked: bool) -> Entry {
    Entry { version: info.version(), path: info.path, size: info.size, modified_at: info.modified_at, is_linked }
}

#[async_trait]
impl Volume for Local {
    fn address(&self) -> &str {
        &self.address
    }

    fn is_fenced(&self) -> bool {
        true
    }

    async fn stat(&self, path: &str) -> Result<Option<Entry>, Failure> {
        Ok(self.with(path, Files::stat).await?.map(|(info, is_linked)| entry(info, is_linked)))
    }

    async fn list(&self, folder: &str, deep: bool) -> Result<Vec<Entry>, Failure> {
        let listing = self.with(folder, move |files, folder| files.scan(folder, deep, MOST_ENTRIES)).await?;
        if listing.truncated {
            return Err(too_many(folder));
        }
        Ok(listing.entries.into_iter().map(|info| entry(info, false)).collect())
    }

    async fn read(&self, path: &str, offset: u64) -> Result<Reader<'static>, Failure> {
        let mut file = self.fetch(path).await?;
        file.seek(SeekFrom::Start(offset)).map_err(Failure::not_applied)?;
        Ok(Box::new(tokio::fs::File::from_std(file)))
    }

    async fn write(&self, path: &str, mut content: Reader<'_>) -> Result<u64, Failure> {
        let (upload, file) = self.with(path, Files::begin).await?;
        let size = pour(&mut content, &mut tokio::fs::File::from_std(file), path).await?;
        off_thread(move || upload.keep()).await.map(|_| size)
    }

    async fn append(&self, path: &str, bytes: Vec<u8>) -> Result<(), Failure> {
        self.with(path, move |files, path| files.append(path, &bytes)).await
    }

    async fn rename(&self, from: &str, to: &str) -> Result<bool, Failure> {
        let to = to.to_owned();
        self.with(from, move |files, from| files.move_file(from, &to)).await
    }

    async fn remove(&self, entry: &Entry) -> Result<(), Failure> {
        self.with(&entry.path, Files::remove).await
    }

    async fn fetch(&self, path: &str) -> Result<File, Failure> {
        self.with(path, Files::open_for_step).await
    }
}
