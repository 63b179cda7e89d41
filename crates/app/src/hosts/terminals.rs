//! A terminal is one event stream out and numbered requests in, which pass any proxy. It lives in
//! memory, belongs to whoever opened it, and ends with its stream.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{Stream, stream};
use lingshu_core::{Id, Time};
use lingshu_gate::Failure;
use lingshu_ssh::{Size, open_shell};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use utoipa::ToSchema;

use super::KIND;
use super::session::Session;
use crate::{Actor, App, Error, Kind, Result};

const MOST_FOR_ONE_USER: usize = 4;
const MOST_IN_ALL: usize = 100;
const MOST_INPUT_BYTES: usize = 64 << 10;
/// Pieces of input, or of output, that wait to be passed on.
const QUEUE: usize = 32;

#[derive(Debug, Serialize, ToSchema)]
pub struct Terminal {
    pub id: Id,
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TerminalSize {
    pub columns: u16,
    pub rows: u16,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TerminalInput {
    /// Counts from 0. A number that has been taken already is ignored, so a request is safe to repeat.
    pub seq: u64,
    /// What was typed, up to 64 KiB.
    pub text: Option<String>,
    pub size: Option<TerminalSize>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum TerminalEvent {
    Output { text: String },
    Ended { reason: TerminalEnd },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TerminalEnd {
    /// The shell ended.
    Exited,
    /// By its user, or because nobody was reading it.
    Closed,
    Idle,
    /// The connection was changed or deleted, or its user may no longer reach the host.
    Revoked,
    Disconnected,
}

#[derive(Default)]
pub(crate) struct Terminals(Mutex<HashMap<Id, Open>>);

struct Open {
    space: Id,
    user: Id,
    host: Id,
    input: mpsc::Sender<TerminalInput>,
    next_seq: u64,
    typed_at: Time,
    /// Until its one reader takes it.
    events: Option<mpsc::Receiver<TerminalEvent>>,
}

impl From<TerminalSize> for Size {
    fn from(TerminalSize { columns, rows }: TerminalSize) -> Size {
        Size { columns, rows }
    }
}

fn too_many(code: &'static str, detail: impl Into<String>) -> Error {
    Error::new(Kind::TooMany(Duration::from_secs(1)), code, detail)
}

impl Terminals {
    pub(super) fn count_on(&self, host: Id) -> usize {
        self.0.lock().values().filter(|open| open.host == host).count()
    }

    /// When it was last typed in, and whether it has a reader.
    pub(super) fn usage(&self, id: Id) -> Option<(Time, bool)> {
        self.0.lock().get(&id).map(|open| (open.typed_at, open.events.is_none()))
    }

    pub(super) fn remove(&self, id: Id) {
        self.0.lock().remove(&id);
    }

    fn add(&self, id: Id, new: Open) -> Result<()> {
        let mut all = self.0.lock();
        if all.len() >= MOST_IN_ALL || all.values().filter(|open| open.user == new.user).count() >= MOST_FOR_ONE_USER {
            let limits = format!(
                "a user may have {MOST_FOR_ONE_USER} terminals open, and the server {MOST_IN_ALL}. Close one first"
            );
            return Err(too_many("too_many_terminals", limits));
        }
        all.insert(id, new);
        Ok(())
    }

    fn with<T>(&self, actor: &Actor, id: Id, act: impl FnOnce(&mut Open) -> Result<T>) -> Result<T> {
        let mut all = self.0.lock();
        act(all
            .get_mut(&id)
            .filter(|open| (open.space, open.user) == (actor.space, actor.user.id))
            .ok_or(Error::not_found("terminal"))?)
    }
}

impl App {
    pub async fn open_terminal(self: Arc<App>, actor: Actor, host: Id, size: TerminalSize) -> Result<Terminal> {
        self.host_row(&actor, host).await?;
        let id = Id::generate();
        let ((input, keys), (output, events)) = (mpsc::channel(QUEUE), mpsc::channel(QUEUE));
        let (user, typed_at) = (actor.user.id, self.engine.now());
        self.terminals
            .add(id, Open { space: actor.space, user, host, input, next_seq: 0, typed_at, events: Some(events) })?;
        let started = async {
            let call = self.call_for(&actor);
            let refused = |failure: Failure| {
                self.trail_of(&actor).note(&failure);
                Error::conflict("no_shell", failure.message)
            };
            let connection = call.connection(&host.to_string(), KIND).await.map_err(refused)?;
            let target = lingshu_skills::ssh::target(&connection, &call).map_err(refused)?;
            let shell =
                open_shell(&target, call.outbound(), size.into()).await.map_err(|error| refused(error.into()))?;
            let name = connection.name.clone();
            self.store.commit(self.audited(&actor, "terminal.open", host, &name)).await?;
            self.engine.spawn(Session { app: self.clone(), actor, id, name, target, call, output }.run(shell, keys));
            Ok(Terminal { id })
        };
        started.await.inspect_err(|_| self.terminals.remove(id))
    }

    pub fn terminal_events(&self, actor: &Actor, id: Id) -> Result<impl Stream<Item = TerminalEvent> + use<>> {
        let taken = || Error::conflict("already_read", "this terminal has a reader already; open another");
        let events = self.terminals.with(actor, id, |open| open.events.take().ok_or_else(taken))?;
        Ok(stream::unfold(Some(events), |events| async {
            let mut events = events?;
            let event = events.recv().await?;
            let has_more = matches!(event, TerminalEvent::Output { .. });
            Some((event, has_more.then_some(events)))
        }))
    }

    pub fn type_in_terminal(&self, actor: &Actor, id: Id, input: TerminalInput) -> Result<()> {
        self.terminals.with(actor, id, |open| {
            if input.text.as_ref().is_some_and(|text| text.len() > MOST_INPUT_BYTES) {
                let limit = format!("a piece of input is at most {} KiB", MOST_INPUT_BYTES >> 10);
                return Err(Error::new(Kind::TooLarge, "too_large", limit));
            }
            if input.seq > open.next_seq {
                return Err(Error::conflict("out_of_order", "an earlier piece of input has not arrived"));
            }
            if input.seq == open.next_seq {
                let typed_at = if input.text.is_some() { self.engine.now() } else { open.typed_at };
                open.input.try_send(input).map_err(|_| too_many("input_full", "the host is not taking input"))?;
                (open.next_seq, open.typed_at) = (open.next_seq + 1, typed_at);
            }
            Ok(())
        })
    }

    pub fn close_terminal(&self, actor: &Actor, id: Id) -> Result<()> {
        self.terminals.with(actor, id, |_| Ok(())).map(|()| self.terminals.remove(id))
    }
}
