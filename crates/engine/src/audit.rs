//! Audit entries that belong to no change: uses of secrets, and refusals. They ride along with the next commit.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use lingshu_core::{Id, Time};
use lingshu_gate::{Barrier, Connection, Failure, Witness};
use lingshu_store::{AuditRow, Result, RunRow, SYSTEM_SPACE};
use parking_lot::Mutex;

use crate::{Engine, Governance, patiently};

const SECRET_USE: &str = "secret.use";
/// Outside a run, as by a page that polls, a secret's use is recorded this often.
const USE_SPAN: Duration = Duration::from_secs(600);
const REFUSAL_SPAN: Duration = Duration::from_secs(60);
/// In one span, of one action by one user in one space from one address. The rest are counted.
const MOST_REFUSALS: u64 = 20;
/// Past this many such sources in a span, new ones are counted together.
const MOST_SOURCES: usize = 200;
const LONGEST_DETAIL: usize = 1000;

/// A space, a user and an address.
type Source = (Id, Option<Id>, Option<String>);
/// A source and an action. `None` stands for all further sources.
type Flood = Option<(Source, String)>;

#[derive(Default)]
pub(crate) struct Recent {
    uses: Mutex<HashMap<(Source, Id), Time>>,
    /// The first of each flood in its span, and their number.
    refusals: Mutex<HashMap<Flood, (AuditRow, u64)>>,
}

fn source_of(entry: &AuditRow) -> Source {
    (entry.space_id, entry.user_id, entry.address.clone())
}

/// What a run, or someone outside any run, leaves in the audit log.
pub struct Trail {
    engine: Engine,
    /// Says who; its detail is the name of what they are doing, if it has one.
    who: AuditRow,
    /// The connections that a run is known to have used.
    used: Mutex<HashSet<Id>>,
}

impl Engine {
    pub fn trail(&self, who: AuditRow) -> Arc<Trail> {
        Arc::new(Trail { engine: self.clone(), who, used: Mutex::default() })
    }

    /// For what is done with a user's rights, and not at a request of theirs.
    pub async fn on_behalf(&self, space: Id, user: Id, name: &str) -> Result<AuditRow> {
        let username = patiently(|| self.store.user(user)).await?.map(|user| user.username.clone()).unwrap_or_default();
        Ok(AuditRow { user_id: Some(user), username, ..AuditRow::new(space, "", None, name, self.now()) })
    }

    pub(crate) async fn trail_of(&self, run: &RunRow, governance: &Governance) -> Result<Arc<Trail>> {
        let who = self.on_behalf(run.space_id, run.user_id, &run.name).await?;
        let trail = self.trail(AuditRow { run_id: Some(run.id), is_private: governance.is_personal(), ..who });
        if run.started_at.is_some() {
            let used = Box::pin(patiently(|| self.store.audited_by_run(run.id, SECRET_USE))).await?;
            trail.used.lock().extend(used);
        }
        Ok(trail)
    }

    /// Of a flood, the start is kept and the rest is counted.
    pub fn audit_refusal(&self, mut entry: AuditRow) {
        entry.detail.truncate(entry.detail.floor_char_boundary(LONGEST_DETAIL));
        let (mut recent, source) = (self.recent.refusals.lock(), Some((source_of(&entry), entry.action.clone())));
        let (_, count) = if recent.len() < MOST_SOURCES || recent.contains_key(&source) {
            recent.entry(source).or_insert_with(|| (entry.clone(), 0))
        } else {
            recent.entry(None).or_insert_with(|| (AuditRow::new(SYSTEM_SPACE, "refused", None, "", entry.at), 0))
        };
        *count += 1;
        if *count <= MOST_REFUSALS {
            self.store.audit_soon(&entry);
        }
    }

    /// Records how many refusals were left out of each span that has ended, or of all when the server is stopping.
    pub fn sum_up_refusals(&self, is_stopping: bool) {
        let now = self.now();
        self.recent.uses.lock().retain(|_, at| *at + USE_SPAN > now);
        let mut recent = self.recent.refusals.lock();
        for (_, (first, count)) in recent.extract_if(|_, (first, _)| is_stopping || first.at + REFUSAL_SPAN <= now) {
            if count > MOST_REFUSALS {
                let (action, detail) =
                    ("refused.more".to_owned(), format!("{} × {}", count - MOST_REFUSALS, first.action));
                let (id, at, target_id, run_id) = (Id::generate(), now, None, None);
                self.store.audit_soon(&AuditRow { id, at, action, detail, target_id, run_id, ..first });
            }
        }
    }
}

impl Trail {
    fn entry(&self, action: &str, target_id: Option<Id>, what: &str) -> AuditRow {
        let detail =
            if self.who.detail.is_empty() { what.to_owned() } else { format!("{} · {what}", self.who.detail) };
        let (id, at, action) = (Id::generate(), self.engine.now(), action.to_owned());
        AuditRow { id, at, action, target_id, detail, ..self.who.clone() }
    }

    /// Records the failure if it is a refusal.
    pub fn note(&self, failure: &Failure) {
        failure.refused_by.into_iter().for_each(|barrier| self.refused(barrier, &failure.message));
    }

    pub fn refused(&self, by: Barrier, why: &str) {
        let action = match by {
            Barrier::Gate => "refused.gate",
            Barrier::Rule => "refused.rule",
            Barrier::Guard => "refused.guard",
            Barrier::Outbound => "refused.outbound",
        };
        self.engine.audit_refusal(self.entry(action, None, why));
    }

    /// The guard objected, but is set only to warn.
    pub(crate) fn passed_guard(&self, why: &str) {
        self.engine.audit_refusal(self.entry("guard.override", None, why));
    }
}

impl Witness for Trail {
    fn secret_used(&self, connection: &Connection) {
        let is_news = match self.who.run_id {
            Some(_) => self.used.lock().insert(connection.id),
            None => {
                let (mut uses, key) = (self.engine.recent.uses.lock(), (source_of(&self.who), connection.id));
                !uses.contains_key(&key) && uses.insert(key, self.engine.now()).is_none()
            }
        };
        if is_news {
            self.engine.store.audit_soon(&self.entry(SECRET_USE, Some(connection.id), &connection.name));
        }
    }
}
