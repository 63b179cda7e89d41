//! A stored output for use outside its own run, where its handles would mean nothing.

use std::path::Path;

use lingshu_core::Id;
use lingshu_gate::{Failure, off_thread};
use lingshu_store::{Error, Payload};
use lingshu_task::LoadRows;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::Engine;

impl Engine {
    /// The inner error says why its tables could not be loaded.
    pub(crate) async fn whole_output(&self, run: Id, payload: Payload) -> Result<Result<Value, Failure>, Error> {
        if !payload.has_handles() {
            return Ok(Ok(self.store.blobs().value(run, payload).await?));
        }
        self.with_handles(run, payload, |blobs, output| {
            serde_json::from_str(lingshu_table::whole_output(blobs, output)?.get()).map_err(Failure::permanent)
        })
        .await
    }

    /// With its tables whole if they are within the limit, and else with their first rows.
    pub async fn shown_output(&self, run: Id, payload: Payload) -> Result<Box<RawValue>, Error> {
        if !payload.has_handles() {
            return Ok(RawValue::from_string(self.store.blobs().load(run, payload).await?)?);
        }
        let shown = self.with_handles(run, payload, |blobs, output| {
            lingshu_table::whole_output(blobs, output).or_else(|_| lingshu_table::output_preview(blobs, output))
        });
        shown.await?.map_err(|failure| Error::Failed(failure.message))
    }

    /// With the first rows of its tables.
    pub(crate) async fn preview(&self, output: Value) -> Result<Value, Failure> {
        let blobs = self.store.blobs().clone();
        off_thread(move || {
            serde_json::from_str(lingshu_table::output_preview(blobs.root(), &output)?.get())
                .map_err(Failure::permanent)
        })
        .await
    }

    async fn with_handles<T: Send + 'static>(
        &self,
        run: Id,
        payload: Payload,
        work: fn(&Path, &Value) -> Result<T, Failure>,
    ) -> Result<Result<T, Failure>, Error> {
        let blobs = self.store.blobs().clone();
        let output = blobs.value(run, payload).await?;
        Ok(off_thread(move || work(blobs.root(), &output)).await)
    }

    pub(crate) fn rows_loader(&self) -> LoadRows {
        let blobs = self.store.blobs().clone();
        Box::new(move |handle, only| {
            lingshu_table::load_rows(blobs.root(), handle, only).map_err(|failure| failure.message)
        })
    }
}
