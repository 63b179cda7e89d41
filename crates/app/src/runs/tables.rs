//! A table that is too large to list in a step's output.

use std::io::Seek;

use lingshu_core::Id;
use lingshu_gate::{Failure, off_thread};
use lingshu_table::formats::{Format, write};

use crate::{Actor, App, Download, Error, Result};

impl App {
    /// As CSV. It is written out first, so that a slow reader holds no thread.
    pub async fn download_table(&self, actor: &Actor, run: Id, table: Id) -> Result<Download> {
        let name = self.run_row(actor, run).await?.name;
        let blobs = self.store.blobs().clone();
        let written = off_thread(move || {
            let Some(mut rows) = lingshu_table::open_kept(blobs.root(), run, table) else { return Ok(None) };
            let mut file = tempfile::tempfile_in(blobs.root()).map_err(Failure::not_applied)?;
            let columns = Vec::from_iter(0..rows.columns().len());
            write(&mut rows, &columns, Format::Delimited(b','), None, &mut file)?;
            let size = file.stream_position().and_then(|size| file.rewind().map(|()| size));
            Ok(Some((file, size.map_err(Failure::not_applied)?)))
        });
        let written = written.await.map_err(|failure| lingshu_store::Error::Failed(failure.message))?;
        let (file, size) = written.ok_or(Error::not_found("table"))?;
        let description = format!("Download a table of run {run} of `{name}`");
        self.require_release_of_download(actor, format!("table:{run}:{table}"), description).await?;
        Ok(Download { name: format!("{table}.csv"), size, file: file.into() })
    }
}
