//! A volume as one call may use it. Every change passes here, so that a read-only place refuses it and
//! the run hears of it.

use std::collections::BTreeMap;
use std::fs::File;
use std::sync::{Arc, Weak};

use lingshu_gate::{Call, Connection, Failure, Written};
use parking_lot::Mutex;
use tokio::sync::OwnedMutexGuard;

use crate::volume::{Entry, Reader, Volume, is_a_folder, join, missing, next_chunk, plain};

pub struct Place<'a> {
    volume: Box<dyn Volume>,
    call: &'a Call,
    connection: Option<Arc<Connection>>,
    is_read_only: bool,
}

impl<'a> Place<'a> {
    pub fn new(volume: impl Volume + 'static, call: &'a Call, connection: Option<Arc<Connection>>) -> Place<'a> {
        Place { volume: Box::new(volume), call, connection, is_read_only: false }
    }

    pub fn read_only(self, is_read_only: bool) -> Place<'a> {
        Place { is_read_only, ..self }
    }

    pub fn address_of(&self, path: &str) -> String {
        join(self.volume.address(), &plain(path).unwrap_or_else(|_| path.to_owned()))
    }

    pub(crate) fn has_folders(&self) -> bool {
        self.volume.has_folders()
    }

    pub async fn stat(&self, path: &str) -> Result<Option<Entry>, Failure> {
        let found = self.at(path)?.stat(path).await?;
        // It may have been a link.
        found.iter().try_for_each(|entry| self.at(&entry.path).map(drop))?;
        Ok(found)
    }

    /// The volume, if the rules let the call at `path`.
    fn at(&self, path: &str) -> Result<&dyn Volume, Failure> {
        if let Some(fence) = self.call.fence().filter(|_| !self.volume.is_fenced()) {
            match self.volume.spellings(path) {
                Some([inside, full]) => fence.check_path(&inside, Some(&full))?,
                None => fence.check_path(path, None)?,
            }
        }
        Ok(&*self.volume)
    }

    /// One that must exist, with its size.
    pub async fn file(&self, path: &str) -> Result<(Entry, u64), Failure> {
        let entry = self.stat(path).await?.ok_or_else(|| missing(path))?;
        entry.size.map(|size| (entry, size)).ok_or_else(|| is_a_folder(path))
    }

    pub async fn list(&self, folder: &str, deep: bool) -> Result<Vec<Entry>, Failure> {
        self.at(folder)?.list(folder, deep).await
    }

    pub async fn reader(&self, path: &str, offset: u64) -> Result<Reader<'static>, Failure> {
        self.at(path)?.read(path, offset).await
    }

    /// Up to `most` bytes.
    pub async fn bytes(&self, path: &str, offset: u64, most: usize) -> Result<Vec<u8>, Failure> {
        if most == 0 {
            return Ok(Vec::new());
        }
        next_chunk(&mut self.reader(path, offset).await?, most).await
    }

    /// The whole of a file of at most `limit` bytes.
    pub async fn whole(&self, path: &str, limit: usize) -> Result<Vec<u8>, Failure> {
        let bytes = self.bytes(path, 0, limit + 1).await?;
        if bytes.len() > limit {
            let message = format!("`{path}` is larger than the file size limit of {} MiB", limit >> 20);
            return Err(Failure::permanent(message));
        }
        Ok(bytes)
    }

    pub async fn fetch(&self, path: &str) -> Result<File, Failure> {
        self.at(path)?.fetch(path).await
    }

    /// Hold it from looking at a file to changing it, so that no other step comes between.
    pub async fn turn(&self, path: &str) -> OwnedMutexGuard<()> {
        static TURNS: Mutex<BTreeMap<String, Weak<tokio::sync::Mutex<()>>>> = Mutex::new(BTreeMap::new());
        let turn = {
            let mut turns = TURNS.lock();
            turns.retain(|_, turn| turn.strong_count() > 0);
            let known = turns.entry(self.address_of(path)).or_default();
            let turn = known.upgrade().unwrap_or_default();
            *known = Arc::downgrade(&turn);
            turn
        };
        turn.lock_owned().await
    }

    pub fn check_writable(&self) -> Result<(), Failure> {
        match self.connection.as_ref().filter(|_| self.is_read_only) {
            Some(folder) => Err(Failure::permanent(format!("connection `{}` may only be read", folder.name))),
            None => Ok(()),
        }
    }

    pub async fn check_free(&self, path: &str, overwrite: bool) -> Result<(), Failure> {
        match self.stat(path).await? {
            Some(found) if !found.is_file() => Err(is_a_folder(path)),
            Some(_) if !overwrite => Err(Failure::permanent(format!(
                "`{path}` exists already. Choose another name, or set `overwrite` to replace it"
            ))),
            _ => Ok(()),
        }
    }

    /// Gives the file's path from the root, and its size.
    pub async fn write(&self, path: &str, content: Reader<'_>) -> Result<(String, u64), Failure> {
        self.check_writable()?;
        let size = self.at(path)?.write(path, content).await?;
        Ok((self.note(path).await, size))
    }

    /// As [`Place::write`], but only with `overwrite` in place of another file.
    pub async fn create(&self, path: &str, content: Reader<'_>, overwrite: bool) -> Result<(String, u64), Failure> {
        let _turn = self.turn(path).await;
        self.check_free(path, overwrite).await?;
        self.write(path, content).await
    }

    pub async fn append(&self, path: &str, bytes: Vec<u8>) -> Result<String, Failure> {
        self.check_writable()?;
        self.at(path)?.append(path, bytes).await?;
        Ok(self.note(path).await)
    }

    /// The new path; nothing if the file has to be copied instead.
    pub(crate) async fn rename(&self, from: &str, to: &str, overwrite: bool) -> Result<Option<String>, Failure> {
        self.check_writable()?;
        let _turn = self.turn(to).await;
        self.check_free(to, overwrite).await?;
        Ok(if self.at(from)?.rename(from, to).await? { Some(self.note(to).await) } else { None })
    }

    pub(crate) async fn remove(&self, entry: &Entry) -> Result<(), Failure> {
        self.check_writable()?;
        self.at(&entry.path)?.remove(entry).await
    }

    /// For the original of a copy, which must stay if the copy may lack a part of it.
    pub(crate) async fn remove_unchanged(&self, entry: &Entry) -> Result<(), Failure> {
        let _turn = self.turn(&entry.path).await;
        match self.stat(&entry.path).await? {
            Some(now) if now.version != entry.version => {
                Err(Failure::permanent(format!("`{}` changed meanwhile, so it was left where it is", entry.path)))
            }
            Some(_) => self.remove(entry).await,
            None => Ok(()),
        }
    }

    /// The write is done, even where an account may not look at what it wrote.
    async fn note(&self, path: &str) -> String {
        let Ok(Some(Entry { path, version, .. })) = self.stat(path).await else { return path.to_owned() };
        let connection = self.connection.as_ref().map(|connection| (connection.id, connection.name.clone()));
        self.call.wrote(Written { connection, path: path.clone(), version });
        path
    }
}
