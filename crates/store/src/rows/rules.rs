use crate::changes::Row;

tables! {
    /// An agent's rules as they stand. Those for all agents are in the system's space.
    RulebookRow in rulebook "rulebooks" key(space_id: Id, agent_id: Id) {
        pub document: String,
    }
}
