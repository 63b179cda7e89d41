//! Folding the dashboard's tallies. Reads take in those that are not folded yet, so nothing waits for this.

use std::time::Duration;

use crate::{Engine, patiently};

const FOLD_EVERY: Duration = Duration::from_secs(2);

impl Engine {
    pub(crate) async fn fold_tallies(self) {
        loop {
            match patiently(|| self.store.fold_tallies()).await {
                Ok(true) => continue,
                Ok(false) => {}
                Err(lingshu_store::Error::Closed) => return,
                Err(error) => tracing::warn!("the dashboard's tallies could not be folded: {error}"),
            }
            tokio::time::sleep(FOLD_EVERY).await;
        }
    }
}
