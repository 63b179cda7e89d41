//! Sends the chain to syslog, in order. The cursor moves only past what has been taken, so an outage only delays.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::OptionFuture;
use lingshu_core::{Id, Time};
use lingshu_store::{Changes, Store};
use serde::Serialize;
use utoipa::ToSchema;

use super::Syslog;
use super::reading::require_overseer;
use super::views::Sight;
use crate::{Actor, App, Error, Kind, Result};

pub(super) const CURSOR: &str = "audit_forwarded";
const EVERY: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
const AT_ONCE: u64 = 1000;

#[derive(Debug, Serialize, ToSchema)]
pub struct Forwarding {
    pub state: ForwardingState,
    /// How many chained entries are yet to be sent.
    pub behind: i64,
    /// When some last were, since the server started or the settings changed.
    #[schema(required)]
    pub sent_at: Option<Time>,
    #[schema(required)]
    pub error: Option<String>,
}

/// As of the last attempt. UDP cannot tell whether anything arrived.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ForwardingState {
    Off,
    Untried,
    Working,
    Failing,
}

pub(super) struct Progress {
    /// The last entry that was sent. None if forwarding has never been on.
    pub sent: Option<i64>,
    sent_at: Option<Time>,
    error: Option<String>,
}

impl Progress {
    pub async fn load(store: &Store) -> Result<Progress> {
        let sent = store.setting(CURSOR).await?.and_then(|cursor| cursor.parse().ok());
        Ok(Progress { sent, sent_at: None, error: None })
    }

    /// What is known of one receiver says nothing of the next.
    pub fn begin_anew(&mut self, sent: Option<i64>) {
        *self = Progress { sent: sent.or(self.sent), sent_at: None, error: None };
    }
}

impl App {
    pub async fn audit_forwarding(&self, actor: &Actor) -> Result<Forwarding> {
        require_overseer(actor)?;
        let head = self.audit.mark.lock().await.head.seq;
        let (is_on, progress) = (self.audit.settings.borrow().syslog.is_some(), self.audit.progress.lock());
        let state = match *progress {
            _ if !is_on => ForwardingState::Off,
            Progress { error: Some(_), .. } => ForwardingState::Failing,
            Progress { sent_at: Some(_), .. } => ForwardingState::Working,
            _ => ForwardingState::Untried,
        };
        let behind = if is_on { (head - progress.sent.unwrap_or_default()).max(0) } else { 0 };
        Ok(Forwarding { state, behind, sent_at: progress.sent_at, error: progress.error.clone() })
    }

    pub(super) async fn keep_forwarding(self: Arc<App>) {
        let mut settings = self.audit.settings.subscribe();
        loop {
            let syslog = settings.borrow_and_update().syslog.clone();
            tokio::select! {
                biased;
                _ = settings.changed() => {}
                Some(()) = OptionFuture::from(syslog.as_ref().map(|syslog| self.forward_to(syslog))) => {}
            }
        }
    }

    async fn forward_to(&self, syslog: &Syslog) {
        let mut pause = EVERY;
        loop {
            match self.forward_some(syslog).await {
                Ok(has_more) => pause = if has_more { Duration::ZERO } else { EVERY },
                Err(error) => {
                    pause = (pause * 2).clamp(EVERY, LONGEST_PAUSE);
                    if self.audit.progress.lock().error.replace(error.detail.clone()).is_none() {
                        tracing::warn!("the audit log could not be forwarded: {error}");
                    }
                }
            }
            tokio::time::sleep(pause).await;
        }
    }

    /// True if more may be waiting.
    async fn forward_some(&self, syslog: &Syslog) -> Result<bool> {
        let head = self.audit.mark.lock().await.head.seq;
        let sent = self.audit.progress.lock().sent.unwrap_or_default();
        if sent >= head {
            return Ok(false);
        }
        let mut rows = self.store.chained_after((sent, Id(i64::MAX)), AT_ONCE).await?;
        rows.retain(|row| row.seq <= Some(head));
        let last = rows.last().and_then(|row| row.seq).unwrap_or(head);
        let sight = Sight::new(&self.store, None).await?;
        let sending = syslog.send(rows.into_iter().map(|row| sight.show(row)).collect());
        sending.await.map_err(|why| Error::new(Kind::Unavailable, "unavailable", why))?;
        let mut changes = Changes::default();
        changes.set_setting(CURSOR, last.to_string());
        self.store.commit(changes).await?;
        *self.audit.progress.lock() = Progress { sent: Some(last), sent_at: Some(self.engine.now()), error: None };
        Ok(last < head)
    }
}
