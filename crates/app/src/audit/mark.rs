//! Where the chain starts and ends. It is a file in the data folder, out of reach of whoever has only the database.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::chain::Link;
use crate::{Error, Result};

pub(super) const FILE: &str = "audit.mark";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Mark {
    /// The last entry that was pruned.
    pub start: Link,
    /// Entries up to `start` are still being removed.
    pub is_pruning: bool,
    /// It is written after the commit, so the database may be a little ahead.
    pub head: Link,
    /// Of the key that signs.
    pub fingerprint: String,
    /// Entries up to this one were chained under another key or mark, so only their hashes count.
    pub signed_after: i64,
    /// The entries that await chaining are from before the key or the chain, and are taken on trust.
    pub is_adopting: bool,
}

impl Mark {
    /// None if it is missing or damaged.
    pub async fn read(data: &Path) -> Result<Option<Mark>> {
        match tokio::fs::read(data.join(FILE)).await {
            Ok(bytes) => Ok(serde_json::from_slice(&bytes).ok()),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(trouble(data, error)),
        }
    }

    pub async fn write(&self, data: &Path) -> Result<()> {
        let (json, folder) = (serde_json::to_vec(self)?, data.to_owned());
        let replace = move || -> io::Result<()> {
            let mut file = tempfile::NamedTempFile::new_in(&folder)?;
            file.write_all(&json)?;
            file.as_file().sync_all()?;
            file.persist(folder.join(FILE))?;
            if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
        };
        tokio::task::spawn_blocking(replace).await.map_err(Error::internal)?.map_err(|error| trouble(data, error))
    }
}

fn trouble(data: &Path, error: io::Error) -> Error {
    Error::internal(format!("the audit log's mark {} cannot be read or written: {error}", data.join(FILE).display()))
}
