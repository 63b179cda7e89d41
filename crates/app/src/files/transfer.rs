//! Files in and out, a piece at a time.

use std::time::Duration;

use futures_util::{Stream, TryStreamExt};
use lingshu_core::TeamRole;
use tokio::fs::File;
use tokio::io::{AsyncWriteExt, BufWriter};

use super::{FileEntry, explain};
use crate::{Actor, App, Error, Kind, ReleaseSubject, Result};

const MOST_UPLOAD_BYTES: u64 = 1 << 30;
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

pub struct Download {
    pub name: String,
    pub size: u64,
    pub file: File,
}

pub fn check_upload_size(bytes: u64) -> Result<()> {
    if bytes > MOST_UPLOAD_BYTES {
        return Err(Error::new(
            Kind::TooLarge,
            "too_large",
            format!("a file is at most {} GiB", MOST_UPLOAD_BYTES >> 30),
        ));
    }
    Ok(())
}

impl App {
    pub async fn download_file(&self, actor: &Actor, path: String) -> Result<Download> {
        let (file, info) = self.with_files(actor, "path", move |files| files.open(&path)).await?;
        let (key, description) =
            (format!("file:{}:{}", info.path, info.version()), format!("Download the file `{}`", info.path));
        self.require_release_of_download(actor, key, description).await?;
        self.audit_alone(actor, "file.download", super::logged(&info.path)).await?;
        Ok(Download { name: info.name, size: info.size.unwrap_or_default(), file: file.into() })
    }

    /// A download has no level.
    pub(crate) async fn require_release_of_download(
        &self,
        actor: &Actor,
        key: String,
        description: String,
    ) -> Result<()> {
        self.require_release(actor, ReleaseSubject { key, description, content: None }, None).await
    }

    pub async fn upload_file<B: AsRef<[u8]>, E>(
        &self,
        actor: &Actor,
        path: String,
        overwrite: bool,
        mut pieces: impl Stream<Item = std::result::Result<B, E>> + Unpin,
    ) -> Result<FileEntry> {
        let (upload, file) = self.with_files(actor, "path", move |files| files.upload(&path, overwrite)).await?;
        let (mut file, mut size) = (BufWriter::with_capacity(256 << 10, File::from(file)), 0);
        let broken = || Error::new(Kind::Malformed, "bad_body", "the upload broke off, and nothing was kept");
        let mut next = async || tokio::time::timeout(LONGEST_SILENCE, pieces.try_next()).await.ok()?.ok();
        while let Some(piece) = next().await.ok_or_else(broken)? {
            size += piece.as_ref().len() as u64;
            check_upload_size(size)?;
            file.write_all(piece.as_ref()).await.map_err(|error| explain("path", error))?;
        }
        file.flush().await.map_err(|error| explain("path", error))?;
        // It may have taken hours.
        self.admit_again(actor, TeamRole::Editor).await?;
        let file = self.with_files(actor, "path", move |_| upload.finish()).await?;
        self.audit_file(actor, "file.upload", file).await
    }
}
