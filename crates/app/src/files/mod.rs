//! The files of a space: the very folder that its steps see.

mod placeholders;
mod preview;
mod transfer;
mod views;

use std::io::{self, ErrorKind};

use lingshu_gate::{ATTACHMENTS, FileInfo, Files, is_attachment};
pub use placeholders::*;
pub use preview::*;
pub use transfer::*;
pub use views::*;

use crate::{Actor, App, Error, Kind, Paging, Result};

/// The audit log does not name what someone has attached to a message.
fn logged(path: &str) -> &str {
    if is_attachment(path) { ATTACHMENTS } else { path }
}

impl App {
    pub async fn files(&self, actor: &Actor, filter: FileFilter, paging: Paging) -> Result<FileList> {
        let (page, wanted) = (paging.page()?, filter.q.unwrap_or_default().trim().to_lowercase());
        let files_only = filter.recursive == Some(true);
        self.with_files(actor, "folder", move |files| {
            let mut listing = files.list(&filter.folder.unwrap_or_default(), files_only || !wanted.is_empty())?;
            listing
                .entries
                .retain(|entry| entry.name.to_lowercase().contains(&wanted) && (entry.size.is_some() || !files_only));
            let (start, limit) = (page.after.unwrap_or(0).max(0) as usize, page.limit as usize);
            let next = (listing.entries.len().saturating_sub(start) > limit).then(|| (start + limit).to_string());
            let items = listing.entries.into_iter().skip(start).take(limit).map(FileEntry::from).collect();
            Ok(FileList { items, next, truncated: listing.truncated })
        })
        .await
    }

    pub async fn create_folder(&self, actor: &Actor, NewFolder { path }: NewFolder) -> Result<FileEntry> {
        let folder = self.with_files(actor, "path", move |files| files.create_folder(&path)).await?;
        self.audit_file(actor, "folder.create", folder).await
    }

    pub async fn move_file(&self, actor: &Actor, FileMove { from, to }: FileMove) -> Result<FileEntry> {
        let old = from.clone();
        let moved = self.with_files(actor, "to", move |files| files.rename(&from, &to)).await?;
        self.audit_alone(actor, "file.move", &[&old, &moved.path].map(|path| logged(path)).join(" → ")).await?;
        Ok(moved.into())
    }

    pub async fn delete_file(&self, actor: &Actor, path: String) -> Result<()> {
        let deleted = self.with_files(actor, "path", move |files| files.delete(&path).map(|()| path)).await?;
        self.audit_alone(actor, "file.delete", logged(&deleted)).await
    }

    async fn audit_file(&self, actor: &Actor, action: &str, file: FileInfo) -> Result<FileEntry> {
        self.audit_alone(actor, action, logged(&file.path)).await?;
        Ok(file.into())
    }

    /// `field` is the one to blame for a bad path.
    async fn with_files<T: Send + 'static>(
        &self,
        actor: &Actor,
        field: &str,
        work: impl FnOnce(Files) -> io::Result<T> + Send + 'static,
    ) -> Result<T> {
        let files = self.grants(actor).files();
        let done = tokio::task::spawn_blocking(move || work(files)).await.map_err(Error::internal)?;
        done.map_err(|error| explain(field, error))
    }
}

fn explain(field: &str, error: io::Error) -> Error {
    let bad_path =
        |message: String| Error::bad_field(field, "bad_path", message, "Give one such as reports/today.csv.");
    match error.kind() {
        ErrorKind::NotFound => Error::not_found("file or folder"),
        ErrorKind::AlreadyExists => Error::conflict("file_exists", "there is already a file or a folder of that name"),
        ErrorKind::IsADirectory => bad_path("that is a folder, not a file".into()),
        ErrorKind::NotADirectory => bad_path("a part of the path is a file, not a folder".into()),
        ErrorKind::InvalidInput | ErrorKind::InvalidFilename | ErrorKind::PermissionDenied => {
            bad_path(error.to_string())
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            Error::new(Kind::Unavailable, "disk_full", "the server's disk is full")
        }
        _ => Error::internal(error),
    }
}
