//! On whose behalf a call is made.

use std::collections::BTreeSet;

use lingshu_core::{Channel, Id, KeyScope};

use crate::{Agent, Fence, Rules};

/// Whose rights a run's call has, and what narrows them.
#[derive(Clone, Default)]
pub struct Principal {
    pub space: Id,
    /// The space itself, for what a team's own memory needs done.
    pub user: Id,
    /// A whole team sees the run, so what is private to its user is out of its reach.
    pub is_shared: bool,
    /// Of the API key that started the run.
    pub scope: Option<KeyScope>,
    /// The run at the top, which all below it share their budget with.
    pub root: Id,
    pub timezone: String,
    /// Each of them must permit the call. The last is the one at work.
    pub agents: Vec<(Id, Agent)>,
    /// A model wrote the call, so it has a member's powers at most.
    pub confined: bool,
    /// The guard's denials for each of them hold.
    pub channels: BTreeSet<Channel>,
    pub rules: Rules,
    pub fence: Fence,
}

impl Principal {
    pub fn permits(&self, skill: &str) -> bool {
        self.agents.iter().all(|(_, agent)| agent.permits(skill))
    }

    pub fn may_use(&self, connection: &str) -> bool {
        self.agents.iter().all(|(_, agent)| agent.may_use(connection))
    }

    pub fn may_use_pack(&self, pack: &str) -> bool {
        self.agents.iter().all(|(_, agent)| agent.may_use_pack(pack))
    }

    pub fn may_use_collection(&self, collection: &str) -> bool {
        let mut lists = self.agents.iter().filter_map(|(_, agent)| agent.collections.as_ref());
        lists.all(|listed| listed.iter().any(|name| name == collection))
    }
}
