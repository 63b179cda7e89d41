//! The rows that every request or step reads. This process's own changes show at once, and another
//! process's (a password reset from the command line) within a second.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lingshu_core::Id;
use parking_lot::Mutex;
use tokio::sync::watch;

use crate::{
    AgentRow, ConnectionRow, ConversationRow, CredentialRow, IdentityRow, MemberRow, Result, Row, SkillRow, SpaceRow,
    TaskRow, UserRow,
};

const FRESH_FOR: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct Caches {
    pub credentials: Cache<String, CredentialRow>,
    pub users: Cache<Id, UserRow>,
    pub identities: Cache<Id, IdentityRow>,
    pub spaces: Cache<Id, SpaceRow>,
    pub members: Cache<(Id, Id), MemberRow>,
    pub tasks: Cache<Id, TaskRow>,
    pub connections: Cache<(Id, String), ConnectionRow>,
    pub skills: Cache<(Id, String), SkillRow>,
    pub agents: Cache<(Id, String), AgentRow>,
    pub conversations: Cache<(Id, Id), ConversationRow>,
    /// When each thing's use was last written down.
    pub uses: Mutex<HashMap<Id, lingshu_core::Time>>,
    /// Counts the commits that may have taken someone's access away.
    pub access_changes: watch::Sender<u64>,
}

/// Whether the table says who may do what.
pub(crate) fn decides_access(table: &str) -> bool {
    [CredentialRow::table(), UserRow::table(), SpaceRow::table(), MemberRow::table()].contains(&table)
}

impl Caches {
    pub fn forget(&self, table: &str) {
        self.credentials.forget(table);
        self.users.forget(table);
        self.identities.forget(table);
        self.spaces.forget(table);
        self.members.forget(table);
        self.tasks.forget(table);
        self.connections.forget(table);
        self.skills.forget(table);
        self.agents.forget(table);
        self.conversations.forget(table);
    }
}

pub(crate) struct Cache<K, R>(Mutex<Generation<K, R>>);

struct Generation<K, R> {
    began: Instant,
    rows: HashMap<K, Arc<R>>,
}

impl<K, R> Default for Cache<K, R> {
    fn default() -> Self {
        Cache(Mutex::new(Generation { began: Instant::now(), rows: HashMap::new() }))
    }
}

impl<K: Hash + Eq, R: Row> Cache<K, R> {
    fn forget(&self, table: &str) {
        if table == R::table() {
            *self.0.lock() = Generation { began: Instant::now(), rows: HashMap::new() };
        }
    }

    pub async fn get<F>(&self, key: K, read: impl FnOnce() -> F) -> Result<Option<Arc<R>>>
    where
        F: Future<Output = Result<Option<R>>>,
    {
        let began = {
            let mut generation = self.0.lock();
            if generation.began.elapsed() > FRESH_FOR {
                *generation = Generation { began: Instant::now(), rows: HashMap::new() };
            } else if let Some(row) = generation.rows.get(&key) {
                return Ok(Some(row.clone()));
            }
            generation.began
        };
        let row = Box::pin(read()).await?.map(Arc::new);
        let mut generation = self.0.lock();
        // What was read before a change must not be kept after it.
        if let Some(row) = row.as_ref().filter(|_| generation.began == began) {
            generation.rows.insert(key, row.clone());
        }
        Ok(row)
    }
}
