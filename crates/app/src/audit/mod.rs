//! Every change carries its audit row in the same commit. One job chains the rows afterwards.

mod chain;
mod chaining;
mod export;
mod forwarding;
mod mark;
mod pruning;
mod reading;
mod refusals;
mod settings;
mod syslog;
mod verifying;
mod views;

use std::path::Path;
use std::sync::Arc;

pub use export::{AuditExport, AuditFormat};
pub use forwarding::{Forwarding, ForwardingState};
use lingshu_core::{Id, Time};
use lingshu_engine::{Governance, Trail, Vault};
use lingshu_store::{AuditRow, Changes, RunRow, SYSTEM_SPACE, Store};
pub use reading::AuditFilter;
pub use settings::AuditSettings;
pub use syslog::{Syslog, SyslogTransport};
use tokio::sync::{Mutex, watch};
pub use verifying::{AuditFault, AuditFaultKind, AuditVerification, verify_audit};
pub use views::{AuditEntry, AuditOutcome, AuditedSpace};

use crate::{Actor, App, Result};

pub(crate) struct State {
    key: chain::Key,
    /// Held while the chain is being changed.
    mark: Mutex<mark::Mark>,
    settings: watch::Sender<AuditSettings>,
    changing: Mutex<()>,
    verifying: Mutex<()>,
    progress: parking_lot::Mutex<forwarding::Progress>,
}

impl State {
    /// Before anything is recorded, so that all of it is signed.
    pub async fn open(store: &Store, vault: &Vault, data: &Path, now: Time) -> Result<State> {
        let (key, signer) = (chain::Key::of(vault), chain::Key::of(vault));
        store.sign_audit_with(move |entry| signer.sign(entry));
        Ok(State {
            mark: chaining::take_up(store, &key, data, now).await?.into(),
            settings: watch::Sender::new(AuditSettings::load(store).await?),
            progress: forwarding::Progress::load(store).await?.into(),
            changing: Mutex::default(),
            verifying: Mutex::default(),
            key,
        })
    }
}

/// An entry about the server itself, by nobody in particular.
pub(crate) fn server_entry(action: &str, target: Option<Id>, detail: &str, at: Time) -> AuditRow {
    AuditRow::new(SYSTEM_SPACE, action, target, detail, at)
}

fn starting_with(entry: &AuditRow) -> Changes {
    let mut changes = Changes::default();
    changes.insert(entry);
    changes
}

impl App {
    pub(crate) fn start_auditing(self: &Arc<App>) {
        self.engine.spawn(self.clone().keep_chain());
        self.engine.spawn(self.clone().keep_pruning());
        self.engine.spawn(self.clone().keep_forwarding());
    }

    /// The start of a change in the actor's space.
    pub(crate) fn audited(&self, actor: &Actor, action: &str, target: Id, detail: &str) -> Changes {
        starting_with(&self.audit_row(actor.space, actor, action, Some(target), detail))
    }

    /// The start of a change to a run, which may be a turn of somebody's conversation.
    pub(crate) fn audited_in_run(
        &self,
        actor: &Actor,
        action: &str,
        (run, target): (&RunRow, Id),
        detail: &str,
    ) -> Result<Changes> {
        let entry = self.audit_row(actor.space, actor, action, Some(target), detail);
        Ok(starting_with(&AuditRow { run_id: Some(run.id), is_private: Governance::of(run)?.is_personal(), ..entry }))
    }

    /// The start of a change to the whole server.
    pub(crate) fn audited_for_server(&self, actor: &Actor, action: &str, target: Option<Id>, detail: &str) -> Changes {
        starting_with(&self.audit_row(SYSTEM_SPACE, actor, action, target, detail))
    }

    /// Records a change in the actor's space that was made outside the database.
    pub(crate) async fn audit_alone(&self, actor: &Actor, action: &str, detail: &str) -> Result<()> {
        Ok(self.store.commit(starting_with(&self.audit_row(actor.space, actor, action, None, detail))).await?)
    }

    /// For the secrets that the actor uses by hand.
    pub(crate) fn trail_of(&self, actor: &Actor) -> Arc<Trail> {
        self.engine.trail(self.audit_row(actor.space, actor, "", None, ""))
    }

    pub(crate) fn audit_row(
        &self,
        space: Id,
        actor: &Actor,
        action: &str,
        target: Option<Id>,
        detail: &str,
    ) -> AuditRow {
        AuditRow {
            user_id: Some(actor.user.id),
            username: actor.user.username.clone(),
            key_id: actor.api_key().map(|key| key.id),
            key_name: actor.api_key().and_then(|key| key.name.clone()),
            address: actor.address.map(|address| address.to_string()),
            ..AuditRow::new(space, action, target, detail, self.engine.now())
        }
    }
}
