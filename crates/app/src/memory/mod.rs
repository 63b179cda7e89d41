//! What an agent remembers of a user: a profile, long-term facts and daily notes. Each is an item, a row of its own,
//! so that changes to different items never meet. Searches answer only with items whose rows still exist.

mod condensing;
mod editing;
mod notes;
mod own_words;
mod reading;
mod recalling;
mod skills;
mod views;
mod writing;

use std::collections::HashSet;
use std::sync::Arc;

use lingshu_core::Id;
use lingshu_engine::Section;
use lingshu_gate::Principal;
use lingshu_store::{MemoryFilter, MemoryItemRow, MemoryRow, Page};
use parking_lot::Mutex;
use quick_cache::sync::Cache;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub(crate) use skills::{MEMORY_SEARCH, register};
use utoipa::ToSchema;
pub use views::*;

use crate::search::Corpus;
use crate::tasks::Locks;
use crate::{Actor, App, Result, Tab};

/// In characters. A fact is one passage, and the profile is in every prompt.
const LONGEST_FACT: usize = 1000;
const LONGEST_NOTE: usize = 8000;
const LONGEST_PROFILE: usize = 2000;
const MOST_GLANCES: usize = 2000;

#[derive(Clone, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct MemorySettings {
    /// Long-term memory is condensed when it passes this many KB, and is full at twice as many.
    #[schemars(range(min = 1, max = 2000))]
    pub condense_at_kb: u32,
    /// Whether the summaries of conversations are kept as daily notes.
    pub conversation_notes: bool,
    /// Whether an agent's turn in a task leaves a daily note.
    pub task_notes: bool,
    /// How many daily notes a memory keeps. The oldest go first.
    #[schemars(range(min = 1, max = 10_000))]
    pub notes_kept: u32,
}

impl Default for MemorySettings {
    fn default() -> MemorySettings {
        MemorySettings { condense_at_kb: 150, conversation_notes: true, task_notes: true, notes_kept: 2000 }
    }
}

impl Section for MemorySettings {
    const NAME: &str = "memory";
}

impl Tab for MemorySettings {}

impl MemorySettings {
    fn condense_at(&self) -> i64 {
        i64::from(self.condense_at_kb) << 10
    }

    fn most_bytes(&self) -> i64 {
        2 * self.condense_at()
    }
}

/// Whose memory it is. It comes from a login or a run, and no argument can name another user's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Owner {
    space: Id,
    agent: Id,
    user: Id,
}

impl Owner {
    /// None in a task that names no agent.
    fn at_work(by: &Principal) -> Option<Owner> {
        by.agents.last().map(|(agent, _)| Owner::new(by.space, *agent, by.user, by.is_shared))
    }

    /// What a whole team sees has a memory of its own, for which the team stands as the user.
    fn new(space: Id, agent: Id, user: Id, is_shared: bool) -> Owner {
        Owner { space, agent, user: if is_shared { space } else { user } }
    }

    fn of(row: &MemoryRow) -> Owner {
        Owner { space: row.space_id, agent: row.agent_id, user: row.user_id }
    }
}

fn corpus(row: &MemoryRow) -> Corpus {
    Corpus { space: row.space_id, id: row.id }
}

/// What every turn needs of a memory.
struct Glance {
    row: MemoryRow,
    /// The oldest first.
    profile: Vec<String>,
}

pub(crate) struct State {
    /// By agent, and held through each change.
    locks: Locks,
    /// Filled only under the lock. None where nothing was ever remembered.
    glances: Cache<Owner, Option<Arc<Glance>>>,
    condensing: Mutex<HashSet<Owner>>,
}

impl Default for State {
    fn default() -> State {
        State { locks: Locks::default(), glances: Cache::new(MOST_GLANCES), condensing: Mutex::default() }
    }
}

impl App {
    async fn memory_owner(&self, actor: &Actor, agent: Id) -> Result<Owner> {
        let agent = self.agent_row(actor, Some(&agent.to_string())).await?.id;
        Ok(Owner::new(actor.space, agent, actor.user.id, actor.is_shared))
    }

    async fn memory_row(&self, Owner { space, agent, user }: Owner) -> Result<Option<MemoryRow>> {
        Ok(self.store.memory_of(space, agent, user).await?)
    }

    /// The oldest first.
    async fn items_in(&self, row: &MemoryRow, filter: MemoryFilter<'_>) -> Result<Vec<MemoryItemRow>> {
        let mut items = self.store.memory_items(row, filter, Page::ALL).await?.items;
        items.reverse();
        Ok(items)
    }

    async fn glance(&self, owner: Owner) -> Result<Option<Arc<Glance>>> {
        if let Some(kept) = self.memory.glances.get(&owner) {
            return Ok(kept);
        }
        let _alone = self.memory.locks.of(owner.agent).await;
        Box::pin(self.renew_glance(owner)).await
    }

    async fn renew_glance(&self, owner: Owner) -> Result<Option<Arc<Glance>>> {
        self.memory.glances.remove(&owner);
        let glance = match self.memory_row(owner).await? {
            None => None,
            Some(row) => {
                let profile = self.items_in(&row, MemoryKind::Profile.filter()).await?;
                Some(Arc::new(Glance { row, profile: profile.into_iter().map(|item| item.text).collect() }))
            }
        };
        self.memory.glances.insert(owner, glance.clone());
        Ok(glance)
    }
}
