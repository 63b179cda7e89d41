use crate::changes::Row;

tables! {
    /// An agent's rules as they stand. Those for all agents are in the system's space.
    RulebookRow in rulebook "rulebooks" key(space_id: Id, agent_id: Id) {
        pub document: String,
    }

    AgentVersionRow in agent_version "agent_versions" key(agent_id: Id, number: i64) {
        pub space_id: Id,
        pub at: Time,
        pub source: ChangeSource,
        pub author: Option<String>,
        pub is_safety: bool,
        pub summary: String,
        /// What it replaced in the version before, unless it is the oldest.
        pub way_back: Option<String>,
    }
}
