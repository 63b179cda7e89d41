//! Carries a terminal's input and output, for as long as it is used and allowed.

use std::sync::Arc;
use std::time::Duration;

use lingshu_core::{Id, TeamRole};
use lingshu_gate::Call;
use lingshu_ssh::{Keyboard, Screen, Target};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout};

use crate::{Actor, App, Lease, Result, TerminalEnd, TerminalEvent, TerminalInput};

/// With nothing typed.
const IDLE_LIMIT: Duration = Duration::from_secs(30 * 60);
const READER_LIMIT: Duration = Duration::from_secs(60);
const CHECK_EVERY: Duration = Duration::from_secs(2);
/// A page cannot slow an event stream down, so a flood is paced here.
const BYTES_A_SECOND: u32 = 1 << 20;
/// The end of the output waits this long for the rest of a secret. It waits whatever it says, or the delay would tell
/// a person who types guesses how the secret begins.
const QUIET: Duration = Duration::from_millis(40);
/// So that output which never pauses is not shown late.
const LONGEST_HOLD: Duration = Duration::from_millis(500);

pub(super) struct Session {
    pub app: Arc<App>,
    pub actor: Actor,
    pub id: Id,
    /// The connection's.
    pub name: String,
    pub target: Target,
    /// It knows the secrets.
    pub call: Call,
    pub output: mpsc::Sender<TerminalEvent>,
}

impl Session {
    pub async fn run(self, (screen, keyboard): (Screen, Keyboard), keys: mpsc::Receiver<TerminalInput>) {
        let mut lease = Lease::new(self.app.clone(), self.actor.clone(), TeamRole::Editor);
        let reason = tokio::select! {
            _ = lease.ended() => TerminalEnd::Revoked,
            reason = self.show(screen) => reason,
            reason = pass_keys(keys, keyboard) => reason,
            reason = self.watch() => reason,
            () = self.output.closed() => TerminalEnd::Closed,
        };
        let Session { app, actor, id, name, target, output, .. } = self;
        let _ = app.store.commit(app.audited(&actor, "terminal.close", target.connection, &name)).await;
        // A shell may end before its reader has come, with the reason on its screen.
        let farewell = async {
            if output.send(TerminalEvent::Ended { reason }).await.is_ok() && reason != TerminalEnd::Closed {
                output.closed().await;
            }
        };
        let _ = timeout(READER_LIMIT, farewell).await;
        app.terminals.remove(id);
    }

    async fn show(&self, mut screen: Screen) -> TerminalEnd {
        let (mut redactor, mut decoder) = (self.call.redactor(), encoding_rs::UTF_8.new_decoder());
        let mut held_since: Option<Instant> = None;
        loop {
            let next = match held_since {
                None => Some(screen.next().await),
                Some(since) if since.elapsed() < LONGEST_HOLD => timeout(QUIET, screen.next()).await.ok(),
                // Only what has already come: a flood pushes its own end out.
                Some(_) => timeout(Duration::ZERO, screen.next()).await.ok(),
            };
            held_since = next.as_ref().map(|_| held_since.unwrap_or_else(Instant::now));
            let (bytes, end) = match next {
                Some(Ok(Some(bytes))) => (redactor.push(&bytes), None),
                Some(Ok(None)) => (redactor.flush(), Some(TerminalEnd::Exited)),
                Some(Err(_)) => (redactor.flush(), Some(TerminalEnd::Disconnected)),
                None => (redactor.flush(), None),
            };
            if !bytes.is_empty() {
                let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
                let _ = decoder.decode_to_string(&bytes, &mut text, false);
                let _ = self.output.send(TerminalEvent::Output { text }).await;
                sleep(Duration::from_secs(bytes.len() as u64) / BYTES_A_SECOND).await;
            }
            if let Some(end) = end {
                return end;
            }
        }
    }

    async fn watch(&self) -> TerminalEnd {
        let began = Instant::now();
        loop {
            sleep(CHECK_EVERY).await;
            let Some((typed_at, is_read)) = self.app.terminals.usage(self.id) else { return TerminalEnd::Closed };
            if !is_read && began.elapsed() >= READER_LIMIT {
                return TerminalEnd::Closed;
            }
            if self.app.engine.now().since(typed_at) >= IDLE_LIMIT {
                return TerminalEnd::Idle;
            }
            if matches!(self.is_allowed().await, Ok(false)) {
                return TerminalEnd::Revoked;
            }
        }
    }

    /// Whether the connection is as it was, and its host still in reach.
    async fn is_allowed(&self) -> Result<bool> {
        let Session { app, actor, target, .. } = self;
        let row = app.store.connection(actor.space, &target.connection.to_string()).await?;
        let reach = app.grants(actor).outbound().addresses(&target.host, target.port).await;
        let is_refused = matches!(reach, Err(lingshu_net::Error::Refused { .. }));
        Ok(row.is_some_and(|row| row.revision == target.revision) && !is_refused)
    }
}

async fn pass_keys(mut keys: mpsc::Receiver<TerminalInput>, keyboard: Keyboard) -> TerminalEnd {
    while let Some(TerminalInput { text, size, .. }) = keys.recv().await {
        // If the shell is gone, its screen tells how.
        if let Some(size) = size {
            let _ = keyboard.resize(size.into()).await;
        }
        if let Some(text) = text {
            let _ = keyboard.send(text).await;
        }
    }
    TerminalEnd::Closed
}
