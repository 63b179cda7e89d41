//! Removes the start of the chain once it is older than the settings keep. The mark remembers where it now begins.

use std::sync::Arc;
use std::time::Duration;

use lingshu_core::Time;
use lingshu_store::Changes;

use super::chain::Link;
use super::server_entry;
use super::settings::FEWEST_DAYS;
use crate::{App, Result};

const DAY: Duration = Duration::from_secs(24 * 3600);
const AT_ONCE: i64 = 2000;

impl App {
    pub(super) async fn keep_pruning(self: Arc<App>) {
        let mut settings = self.audit.settings.subscribe();
        loop {
            let next = self.engine.now() + DAY;
            if let Err(error) = self.prune_audit().await {
                tracing::warn!("old audit entries could not be removed: {error}");
            }
            tokio::select! {
                () = self.engine.clock.sleep_until(Some(next)) => {}
                _ = settings.changed() => {}
            }
        }
    }

    async fn prune_audit(&self) -> Result<()> {
        let last = self.last_expired().await?;
        let mut mark = self.audit.mark.lock().await;
        let mut removed = mark.start.seq;
        if let Some(last) = last.filter(|last| last.seq > removed) {
            (mark.start, mark.is_pruning) = (last, true);
        }
        if !mark.is_pruning {
            return Ok(());
        }
        mark.write(&self.data).await?;
        let through = mark.start.seq;
        drop(mark);
        while removed + AT_ONCE < through {
            removed += AT_ONCE;
            let mut changes = Changes::default();
            changes.prune_audit(removed);
            self.store.commit(changes).await?;
        }
        let mut changes = Changes::default();
        changes.prune_audit(through).insert(&server_entry(
            "audit.prune",
            None,
            &through.to_string(),
            self.engine.now(),
        ));
        self.store.commit(changes).await?;
        let mut mark = self.audit.mark.lock().await;
        mark.is_pruning = false;
        mark.write(&self.data).await
    }

    /// The last entry that may go, with all before it.
    async fn last_expired(&self) -> Result<Option<Link>> {
        let settings = self.audit.settings.borrow().clone();
        let Some(days) = settings.keep_days else { return Ok(None) };
        // The setting and the entries' times are in the database, so neither is believed unchecked.
        let oldest = Time(self.engine.now().0 - i64::from(days.max(FEWEST_DAYS)) * DAY.as_millis() as i64);
        self.chain_audit().await?;
        let mut kept = self.store.first_chained_since(oldest).await?.and_then(|entry| entry.seq).unwrap_or(i64::MAX);
        if settings.syslog.is_some() {
            kept = kept.min(self.audit.progress.lock().sent.unwrap_or_default() + 1);
        }
        let last = self.store.last_chained_before(kept).await?;
        Ok(last.filter(|last| last.at < oldest && self.audit.key.has_signed(last)).as_ref().map(Link::of))
    }
}
