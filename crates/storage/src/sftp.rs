//! A folder on an SSH host. The server resolves each path, links included, and the result must lie in the root.

use std::io::SeekFrom;
use std::sync::Arc;

use async_trait::async_trait;
use lingshu_core::{Id, Time};
use lingshu_gate::Failure;
use russh_sftp::client::SftpSession;
use russh_sftp::client::error::Error;
use russh_sftp::client::fs::Metadata;
use russh_sftp::protocol::{OpenFlags, StatusCode};
use tokio::io::{AsyncRead, AsyncSeekExt, AsyncWrite, AsyncWriteExt};

use crate::volume::{
    DRAFT, Entry, MOST_ENTRIES, Reader, Volume, is_a_folder, join, missing, outside, plain, pour, too_many,
};

const PATIENCE_SECONDS: u64 = 60;

pub struct Sftp {
    session: Arc<SftpSession>,
    /// As the connection names it, and as it really is.
    roots: [String; 2],
    address: String,
}

/// It is removed when dropped, unless it was kept.
struct Draft(Option<(Arc<SftpSession>, String)>);

impl Drop for Draft {
    fn drop(&mut self) {
        if let Some((session, path)) = self.0.take() {
            tokio::spawn(async move { session.remove_file(path).await });
        }
    }
}

fn is_absent(error: &Error) -> bool {
    matches!(error, Error::Status(status) if status.status_code == StatusCode::NoSuchFile)
}

fn failure(verb: &str, path: &str, error: Error) -> Failure {
    let message = format!("could not {verb} `{path}`: {error}");
    match error {
        error if verb == "read" && is_absent(&error) => missing(path),
        Error::Status(_) => Failure::permanent(message),
        _ => Failure::not_applied(message),
    }
}

/// For the request that makes the change: with no answer, it may have been made.
fn doubt(verb: &str, path: &str, error: Error) -> Failure {
    crate::transfer::after_a_change(failure(verb, path, error))
}

fn entry(path: String, found: &Metadata) -> Option<Entry> {
    let kind = found.file_type();
    let (size, seconds) = (kind.is_file().then(|| found.len()), found.mtime.unwrap_or_default());
    let (modified_at, version) = (Time(i64::from(seconds) * 1000), format!("{}-{seconds}", found.len()));
    (kind.is_file() || kind.is_dir()).then_some(Entry { path, size, modified_at, version, is_linked: false })
}

/// `path` from `root`, if it is inside it.
fn within<'a>(root: &str, path: &'a str) -> Option<&'a str> {
    if path == root { Some("") } else { path.strip_prefix(&join(root, "")) }
}

impl Sftp {
    /// `host` tells this server from others.
    pub async fn open(
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        host: &str,
        root: &str,
    ) -> Result<Sftp, Failure> {
        let failed = |error| failure("open", root, error);
        let session = SftpSession::new(stream).await.map_err(failed)?;
        session.set_timeout(PATIENCE_SECONDS);
        let real = session.canonicalize(root).await.map_err(failed)?;
        session.metadata(real.clone()).await.map_err(failed)?;
        let (named, real) = (root.trim_end_matches('/').to_owned(), real.to_string());
        Ok(Sftp { session: Arc::new(session), address: format!("sftp://{host}{real}"), roots: [named, real] })
    }

    fn full(&self, inside: &str) -> String {
        join(&self.roots[1], inside)
    }

    /// From the root, with its links still in it.
    fn lexical(&self, path: &str) -> Result<String, Failure> {
        let absolute = || self.roots.iter().find_map(|root| within(root, path));
        plain(if path.starts_with('/') { absolute().ok_or_else(|| outside(path))? } else { path })
    }

    /// From the root, following the links in as much of the path as exists.
    async fn resolve(&self, path: &str) -> Result<String, Failure> {
        let lexical = self.lexical(path)?;
        let mut end = lexical.len();
        loop {
            match self.session.canonicalize(self.full(&lexical[..end])).await {
                Ok(real) => {
                    let real = real.to_string();
                    let inside = within(&self.roots[1], &real).ok_or_else(|| outside(path))?;
                    return plain(&join(inside, &lexical[end..]));
                }
                Err(error) if end > 0 && is_absent(&error) => end = lexical[..end].rfind('/').unwrap_or(0),
                Err(error) => return Err(failure("open", path, error)),
            }
        }
    }

    async fn look(&self, inside: &str) -> Result<Option<Metadata>, Failure> {
        match self.session.symlink_metadata(self.full(inside)).await {
            Err(error) if is_absent(&error) => Ok(None),
            found => found.map(Some).map_err(|error| failure("open", inside, error)),
        }
    }

    /// Makes the folders for a file. Gives its full path, and what is there now.
    async fn prepare(&self, path: &str) -> Result<(String, Option<Metadata>), Failure> {
        let inside = self.resolve(path).await?;
        let old = self.look(&inside).await?;
        if path.ends_with('/') || old.as_ref().is_some_and(|old| !old.file_type().is_file()) {
            return Err(is_a_folder(path));
        }
        for (end, _) in inside.match_indices('/').filter(|_| old.is_none()) {
            let folder = &inside[..end];
            match self.look(folder).await? {
                // It can only be one that dangles, or it would have been followed.
                Some(found) if found.file_type().is_symlink() => return Err(outside(path)),
                Some(_) => {}
                // Another step may be making it too; if it is missing, the write will say so.
                None => drop(self.session.create_dir(self.full(folder)).await),
            }
        }
        Ok((self.full(&inside), old))
    }

    async fn put_in_place(&self, from: &str, to: &str, is_taken: bool) -> Result<(), Error> {
        if !is_taken {
            return self.session.rename(from, to).await;
        }
        if self.session.posix_rename(from, to).await? {
            return Ok(());
        }
        // Plain SFTP never replaces, so the old file stands aside until the new one is in place.
        let aside = format!("{to}.{}.old", Id::generate());
        self.session.rename(to, &aside).await?;
        match self.session.rename(from, to).await {
            Ok(()) => self.session.remove_file(&aside).await,
            Err(error) => self.session.rename(&aside, to).await.and(Err(error)),
        }
    }
}

#[async_trait]
impl Volume for Sftp {
    fn address(&self) -> &str {
        &self.address
    }

    fn spellings(&self, path: &str) -> Option<[String; 2]> {
        let (inside, root) = (self.lexical(path).ok()?, self.roots.iter().find(|root| root.starts_with('/'))?);
        Some([inside.clone(), join(root, &inside)])
    }

    async fn stat(&self, path: &str) -> Result<Option<Entry>, Failure> {
        let (lexical, inside) = (self.lexical(path)?, self.resolve(path).await?);
        let is_linked = lexical != inside && self.look(&lexical).await?.is_some_and(|it| it.file_type().is_symlink());
        let found = self.look(&inside).await?.and_then(|found| entry(inside, &found));
        Ok(found.map(|found| Entry { is_linked, ..found }))
    }

    async fn list(&self, folder: &str, deep: bool) -> Result<Vec<Entry>, Failure> {
        let (mut entries, mut waiting) = (Vec::new(), vec![self.resolve(folder).await?]);
        while let Some(parent) = waiting.pop() {
            let inside = self.session.read_dir(self.full(&parent)).await;
            for found in inside.map_err(|error| failure("open", &parent, error))? {
                let name = found.file_name().to_string();
                let is_shown = !name.starts_with(DRAFT) && !name.contains('/') && !matches!(&*name, "" | "." | "..");
                let Some(entry) = entry(join(&parent, &name), &found.metadata()).filter(|_| is_shown) else { continue };
                waiting.extend((deep && !entry.is_file()).then(|| entry.path.clone()));
                entries.push(entry);
            }
            if entries.len() > MOST_ENTRIES {
                return Err(too_many(folder));
            }
        }
        Ok(entries)
    }

    async fn read(&self, path: &str, offset: u64) -> Result<Reader<'static>, Failure> {
        let found = self.stat(path).await?.ok_or_else(|| missing(path))?;
        if !found.is_file() {
            return Err(is_a_folder(path));
        }
        let mut file = self.session.open(self.full(&found.path)).await.map_err(|error| failure("read", path, error))?;
        file.seek(SeekFrom::Start(offset)).await.map_err(Failure::not_applied)?;
        Ok(Box::new(file))
    }

    async fn write(&self, path: &str, mut content: Reader<'_>) -> Result<u64, Failure> {
        let ((full, old), failed) = (self.prepare(path).await?, |error| failure("write", path, error));
        let (folder, _) = full.rsplit_once('/').unwrap_or_default();
        let temporary = format!("{folder}/{DRAFT}{}.tmp", Id::generate());
        let mut draft = Draft(Some((self.session.clone(), temporary.clone())));
        let mut file = self.session.create(&temporary).await.map_err(failed)?;
        if let Some(old) = &old {
            // Not every server lets modes be set.
            let permissions = old.permissions.map(|mode| mode & 0o777);
            let _ = file.set_metadata(Metadata { permissions, ..Metadata::empty() }).await;
        }
        let size = pour(&mut content, &mut file, path).await?;
        file.close().await.map_err(|error| failed(error.into()))?;
        self.put_in_place(&temporary, &full, old.is_some()).await.map_err(|error| doubt("write", path, error))?;
        draft.0 = None;
        Ok(size)
    }

    async fn append(&self, path: &str, bytes: Vec<u8>) -> Result<(), Failure> {
        let (full, old) = self.prepare(path).await?;
        let opened = self.session.open_with_flags(full, OpenFlags::WRITE | OpenFlags::APPEND | OpenFlags::CREATE).await;
        let mut file = opened.map_err(|error| failure("write", path, error))?;
        let written = async {
            // Some servers go by the offset, whatever the flag says.
            file.seek(SeekFrom::Start(old.map_or(0, |old| old.len()))).await?;
            file.write_all(&bytes).await?;
            file.flush().await?;
            file.close().await
        };
        written.await.map_err(|error| doubt("write", path, error.into()))
    }

    async fn rename(&self, from: &str, to: &str) -> Result<bool, Failure> {
        let (from, (full, old)) = (self.full(&self.resolve(from).await?), self.prepare(to).await?);
        match self.put_in_place(&from, &full, old.is_some()).await {
            // All that SFTP says of two disks.
            Err(Error::Status(status)) if status.status_code == StatusCode::Failure => Ok(false),
            moved => moved.map(|()| true).map_err(|error| doubt("write", to, error)),
        }
    }

    async fn remove(&self, entry: &Entry) -> Result<(), Failure> {
        let (session, full) = (&self.session, self.full(&entry.path));
        let removed = if entry.is_file() { session.remove_file(full).await } else { session.remove_dir(full).await };
        removed.map_err(|error| doubt("delete", &entry.path, error))
    }
}
