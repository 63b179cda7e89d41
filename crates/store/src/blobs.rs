//! Values too large for a row are immutable files, synced before the row that names them.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lingshu_core::{Id, sync_folders_of};
use sea_orm::DeriveValueType;

use crate::Result;

const LARGEST_INLINE: usize = 64 << 10;

/// JSON text, or `@` and the name of the blob that holds it. No JSON starts with `@`, so data cannot pose as a name.
/// In the same way, `#` before either says that the JSON holds handles of tables among the run's blobs.
#[derive(Clone, Debug, PartialEq, Eq, DeriveValueType)]
pub struct Payload(String);

impl Payload {
    pub fn is_blob(&self) -> bool {
        self.0.starts_with(['@', '#'])
    }

    pub fn has_handles(&self) -> bool {
        self.0.starts_with('#')
    }

    pub fn with_handles(self, has_handles: bool) -> Payload {
        if has_handles { Payload(format!("#{}", self.0)) } else { self }
    }
}

#[derive(Clone)]
pub struct Blobs {
    root: Arc<Path>,
}

impl Blobs {
    pub(crate) fn new(root: PathBuf) -> Blobs {
        Blobs { root: root.into() }
    }

    /// Holds a folder for each owner, named by its id.
    pub fn root(&self) -> &Path {
        &self.root
    }

    pub async fn save(&self, run: Id, json: String) -> Result<Payload> {
        if json.len() <= LARGEST_INLINE {
            return Ok(Payload(json));
        }
        let name = Id::generate();
        self.keep(run, name, json.into_bytes()).await?;
        Ok(Payload(format!("@{name}")))
    }

    /// The owner is a run, or a collection whose document waits to be read.
    pub async fn keep(&self, owner: Id, name: Id, bytes: Vec<u8>) -> Result<()> {
        let folder = self.folder(owner);
        blocking(move || {
            fs::create_dir_all(&folder)?;
            let path = folder.join(name.to_string());
            let mut file = File::create_new(&path)?;
            file.write_all(&bytes)?;
            file.sync_all()?;
            sync_folders_of(&path)
        })
        .await
    }

    pub async fn bytes(&self, owner: Id, name: Id) -> Result<Vec<u8>> {
        Ok(tokio::fs::read(self.folder(owner).join(name.to_string())).await?)
    }

    pub async fn discard(&self, owner: Id, names: &[Id]) -> Result<()> {
        let files = Vec::from_iter(names.iter().map(|name| self.folder(owner).join(name.to_string())));
        blocking(move || files.iter().filter(|file| file.exists()).try_for_each(fs::remove_file)).await
    }

    pub async fn load(&self, run: Id, mut payload: Payload) -> Result<String> {
        if payload.has_handles() {
            payload.0.remove(0);
        }
        match payload.0.strip_prefix('@') {
            Some(name) => Ok(tokio::fs::read_to_string(self.folder(run).join(name)).await?),
            None => Ok(payload.0),
        }
    }

    pub async fn value(&self, run: Id, payload: Payload) -> Result<serde_json::Value> {
        Ok(serde_json::from_str(&self.load(run, payload).await?)?)
    }

    pub async fn remove(&self, runs: &[Id]) -> Result<()> {
        let folders: Vec<PathBuf> = runs.iter().map(|run| self.folder(*run)).collect();
        blocking(move || folders.iter().filter(|folder| folder.exists()).try_for_each(fs::remove_dir_all)).await
    }

    fn folder(&self, run: Id) -> PathBuf {
        self.root.join(run.to_string())
    }
}

async fn blocking(work: impl FnOnce() -> io::Result<()> + Send + 'static) -> Result<()> {
    Ok(tokio::task::spawn_blocking(work).await.map_err(io::Error::other)??)
}
