use std::collections::HashSet;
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
        let follower = Follower { app: self, actor, shown: HashSet::new() };
        Ok(stream::unfold((follower, batches.flatten().boxed()), |(mut follower, mut happenings)| async move {
            loop {
                let (id, happening) = happenings.next().await?;
                if let Some(event) = follower.event(id, happening).await {
                    return Some((event, (follower, happenings)));
                }
            }
        }))
    }
}

struct Follower {
    app: Arc<App>,
    actor: Actor,
    /// The commands under way that they may see.
    shown: HashSet<Id>,
}

impl Follower {
    /// In a team, a command is shown only once it is known to be of no other member's conversation.
    async fn event(&mut self, id: Id, happening: Happening) -> Option<HostEvent> {
        let sees_all = !self.actor.is_in_team();
        match happening {
            Happening::Began { run, at, command } => {
                let task = self.app.run_row(&self.actor, run).await.ok().map(|run| run.name);
                let is_shown = sees_all || (task.is_some() && self.shown.insert(id));
                is_shown.then_some(HostEvent::Began { id, run, task, at, command })
            }
            Happening::Wrote { line } => {
                (sees_all || self.shown.contains(&id)).then_some(HostEvent::Wrote { id, line })
            }
            Happening::Ended { exit_code } => {
                (sees_all || self.shown.remove(&id)).then_some(HostEvent::Ended { id, exit_code })
            }
        }
    }
}
