//! What lasts, such as a stream or a wait, ends as soon as its actor would no longer be let in.

use std::sync::Arc;
use std::time::Duration;

use lingshu_core::TeamRole;

use crate::{Actor, App, Error, Kind, Result};

/// For what nothing in this process announces, such as a password that was reset from the command line.
const LONGEST_TRUST: Duration = Duration::from_secs(10);

pub struct Lease {
    app: Arc<App>,
    /// As they were last checked.
    actor: Actor,
    role: TeamRole,
    due: tokio::time::Instant,
}

impl Lease {
    /// It holds while the actor's credential does, and they have this role in their space.
    pub fn new(app: Arc<App>, actor: Actor, role: TeamRole) -> Lease {
        Lease { app, actor, role, due: tokio::time::Instant::now() + LONGEST_TRUST }
    }

    /// Waits for its end, and tells why.
    pub async fn ended(&mut self) -> Error {
        let (mut changes, clock) = (self.app.store.access_changes().subscribe(), self.app.engine.clock.clone());
        loop {
            let (seen, expiry) = (self.actor.admitted_at, self.actor.credential.as_ref().and_then(|it| it.expires_at));
            tokio::select! {
                () = async { _ = changes.wait_for(|count| *count != seen).await } => {}
                () = clock.sleep_until(expiry) => {}
                () = tokio::time::sleep_until(self.due) => {}
            }
            if let Err(error) = self.renew().await {
                return error;
            }
        }
    }

    /// What the work gives, unless the lease has ended by then.
    pub async fn during<T>(&mut self, work: impl Future<Output = T>) -> Result<T> {
        let done = tokio::select! {
            biased;
            done = work => done,
            error = self.ended() => return Err(error),
        };
        self.confirm().await.map(|()| done)
    }

    /// It costs nothing unless someone's access has changed.
    pub async fn confirm(&mut self) -> Result<()> {
        let count = *self.app.store.access_changes().borrow();
        if count != self.actor.admitted_at || self.due <= tokio::time::Instant::now() {
            Box::pin(self.renew()).await?;
        }
        Ok(())
    }

    async fn renew(&mut self) -> Result<()> {
        loop {
            match self.app.admit_again(&self.actor, self.role).await {
                Ok(actor) => {
                    self.app.note_presence(&actor);
                    (self.actor, self.due) = (actor, tokio::time::Instant::now() + LONGEST_TRUST);
                    return Ok(());
                }
                // An outage pauses a stream, and ends none.
                Err(error) if error.kind == Kind::Unavailable => tokio::time::sleep(Duration::from_secs(1)).await,
                Err(error) => return Err(error),
            }
        }
    }
}

impl App {
    /// A request or an open stream shows that a person is there. An API key does not.
    pub(super) fn note_presence(&self, actor: &Actor) {
        if actor.credential.as_ref().is_some_and(|credential| credential.name.is_none()) {
            self.teams.presence.note(actor.user.id, self.engine.now());
        }
    }

    /// The actor as they would be let in now. Losing a role on the server, or all access to a space, is a refusal too.
    pub(crate) async fn admit_again(&self, old: &Actor, role: TeamRole) -> Result<Actor> {
        let mut actor = match &old.credential {
            Some(credential) => self.holder(credential.hash.clone(), old.address).await?,
            None => {
                let admitted_at = *self.store.access_changes().borrow();
                Actor { admitted_at, user: self.user_row(old.user.id).await?, ..old.clone() }
            }
        };
        if actor.user.role != old.user.role && actor.user.role != lingshu_core::Role::Admin {
            return Err(Error::new(Kind::Forbidden, "forbidden", "your role on this server has changed"));
        }
        if old.space != actor.user.space_id {
            actor = self.enter(&actor, old.space).await?;
        }
        actor.require(role).map(|()| actor)
    }
}
