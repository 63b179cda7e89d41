use std::sync::Arc;
use std::time::Duration;

use futures_util::{Stream, StreamExt, stream};
use lingshu_core::{Id, Time};
use lingshu_ssh::Happening;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Actor, App, Result};

/// A busy host's followers are woken at most this often.
const BREATH: Duration = Duration::from_millis(50);

/// `id` ties together the events of one command.
#[derive(Debug, Serialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum HostEvent {
    /// `task` is null once the run has been removed.
    Began {
        id: Id,
        run: Id,
        task: Option<String>,
        at: Time,
        command: String,
    },
    Wrote {
        id: Id,
        line: String,
    },
    /// With no code, it was stopped or cut off.
    Ended {
        id: Id,
        exit_code: Option<u32>,
    },
}

impl App {
    /// What steps have lately run on the host, and then what they run from now on.
    pub async fn host_events(self: Arc<App>, actor: Actor, id: Id) -> Result<impl Stream<Item = HostEvent>> {
        self.host_row(&actor, id).await?;
        let batches = stream::unfold((lingshu_ssh::Host::of(id), 0), |(host, seen)| async move {
            tokio::time::sleep(BREATH).await;
            let (happenings, seen) = host.activity.after(seen).await;
            Some((stream::iter(happenings), (host, seen)))
        });
        Ok(batches.flatten().then(move |(id, happening)| self.clone().host_event(actor.space, id, happening)))
    }

    async fn host_event(self: Arc<App>, space: Id, id: Id, happening: Happening) -> HostEvent {
        match happening {
            Happening::Began { run, at, command } => {
                let task = self.store.run(space, run).await.ok().flatten().map(|run| run.name);
                HostEvent::Began { id, run, task, at, command }
            }
            Happening::Wrote { line } => HostEvent::Wrote { id, line },
            Happening::Ended { exit_code } => HostEvent::Ended { id, exit_code },
        }
    }
}
