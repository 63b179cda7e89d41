//! Carries a terminal's input and output, for as long as it is used and allowed.

use std::sync::Arc;
use std::time::Duration;

use lingshu_core::Id;
use lingshu_gate::Call;
use lingshu_ssh::{Keyboard, Screen, Target};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout};

use crate::{Actor, App, Result, TerminalEnd, TerminalEvent, TerminalInput};

/// With nothing typed.
const IDLE_LIMIT: Duration = Duration::from_secs(30 * 60);
const READER_LIMIT: Duration = Duration::from_secs(60);
const CHECK_EVERY: Duration = Duration::from_secs(2);
/// A page cannot slow an event stream down, so a flood is paced here.
const BYTES_A_SECOND: u32 = 1 << 20;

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
        let reason = tokio::select! {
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
        let mut decoder = encoding_rs::UTF_8.new_decoder();
        loop {
            let bytes = match screen.next().await {
                Ok(Some(bytes)) => bytes,
                Ok(None) => return TerminalEnd::Exited,
                Err(_) => return TerminalEnd::Disconnected,
            };
            let mut text = String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
            let _ = decoder.decode_to_string(&bytes, &mut text, false);
            self.call.redact_text(&mut text);
            let _ = self.output.send(TerminalEvent::Output { text }).await;
            sleep(Duration::from_secs(bytes.len() as u64) / BYTES_A_SECOND).await;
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

    /// The login that reads the stream is checked where every event stream's is.
    async fn is_allowed(&self) -> Result<bool> {
        let Session { app, actor, target, .. } = self;
        let Some(user) = app.store.user(actor.user.id).await?.filter(|user| !user.disabled) else { return Ok(false) };
        let row = app.store.connection(actor.space, &target.connection.to_string()).await?;
        let reach = app.engine.grants_in(actor.space, user.role).outbound().addresses(&target.host, target.port).await;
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
