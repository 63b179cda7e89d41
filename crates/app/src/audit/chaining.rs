//! The job that gives committed entries their places. It takes whatever has none, so a late commit is simply later.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use lingshu_core::{Id, Time};
use lingshu_store::{Changes, Page, Store};

use super::chain::{Key, Link};
use super::mark::Mark;
use super::{server_entry, starting_with};
use crate::{App, Error, Result};

const EVERY: Duration = Duration::from_secs(1);
const PATIENCE: Duration = Duration::from_secs(5);
/// Few enough that runs' commits do not wait long behind them.
const AT_ONCE: u64 = 500;

/// The mark, brought up to date with what has happened since it was written.
pub(super) async fn take_up(store: &Store, key: &Key, data: &Path, now: Time) -> Result<Mark> {
    let mut mark = match Mark::read(data).await? {
        Some(mark) => mark,
        None => made_anew(store, now).await?,
    };
    let is_new_key = mark.fingerprint != key.fingerprint();
    // The server may have stopped between a commit and its mark.
    loop {
        let (before, mut last) = (mark.head.seq, mark.head.clone());
        for entry in store.chained_after((before, Id(i64::MAX)), 10 * AT_ONCE).await? {
            if last.then(&entry) == Link::of(&entry) {
                last = Link::of(&entry);
                if is_new_key || key.has_signed(&entry) {
                    mark.head = last.clone();
                }
            }
        }
        if mark.head.seq == before {
            break;
        }
    }
    if is_new_key {
        (mark.fingerprint, mark.signed_after, mark.is_adopting) = (key.fingerprint(), mark.head.seq, true);
    }
    mark.write(data).await?;
    Ok(mark)
}

/// For a log that has never been chained, or one whose mark is lost. It takes the chain as it finds it.
async fn made_anew(store: &Store, now: Time) -> Result<Mark> {
    let first = store.chained_after((i64::MIN, Id::default()), 1).await?.pop();
    let Some((first, last)) = first.zip(store.last_chained_before(i64::MAX).await?) else { return Ok(Mark::default()) };
    store.commit(starting_with(&server_entry("audit.new_mark", None, "", now))).await?;
    let start = Link { seq: Link::of(&first).seq.saturating_sub(1), hash: String::new() };
    Ok(Mark { start, head: Link::of(&last), ..Mark::default() })
}

impl App {
    pub(super) async fn keep_chain(self: Arc<App>) {
        loop {
            self.engine.sum_up_refusals(false);
            if let Err(error) = self.chain_audit().await {
                tracing::warn!("the audit log could not be chained: {error}");
            }
            tokio::time::sleep(EVERY).await;
        }
    }

    /// For a server that is about to stop, so that it leaves little unchained.
    pub async fn close_audit(self: &Arc<App>) {
        self.engine.sum_up_refusals(true);
        let _ = tokio::time::timeout(PATIENCE, self.chain_audit_apart()).await;
    }

    /// In a task of its own, for a caller that may be dropped.
    pub(super) async fn chain_audit_apart(self: &Arc<App>) -> Result<()> {
        let app = self.clone();
        tokio::spawn(async move { app.chain_audit().await }).await.map_err(Error::internal)?
    }

    /// Chains all that has been recorded so far. Dropped after a commit, it would give those numbers out again.
    pub(super) async fn chain_audit(&self) -> Result<()> {
        self.store.flush().await?;
        while self.chain_some().await? {}
        Ok(())
    }

    /// True if more are waiting.
    async fn chain_some(&self) -> Result<bool> {
        let (mut mark, key) = (self.audit.mark.lock().await, &self.audit.key);
        let waiting = self.store.unchained(Page::first(AT_ONCE)).await?;
        let (mut next, mut changes) = (mark.clone(), Changes::default());
        for mut entry in waiting.items {
            // One that came another way stays unsigned, so that verifying names it.
            let is_ours = mark.is_adopting || key.vouches_for(&entry);
            next.head = next.head.then(&entry);
            (entry.seq, entry.hash) = (Some(next.head.seq), Some(next.head.hash.clone()));
            entry.signature = is_ours.then(|| key.sign(&entry));
            changes.put(&entry);
        }
        next.is_adopting &= waiting.next.is_some();
        if next != *mark {
            self.store.commit(changes).await?;
            *mark = next;
            mark.write(&self.data).await?;
        }
        Ok(waiting.next.is_some())
    }
}
