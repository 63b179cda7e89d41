use crate::changes::Row;

tables! {
    /// What one agent remembers of one user. Its id also names its corpus.
    MemoryRow in memory "memories" key(id: Id) {
        pub space_id: Id,
        pub agent_id: Id,
        pub user_id: Id,
        /// The size of its long-term facts.
        pub bytes: i64,
        /// What that was when they were last condensed or restored.
        pub settled_bytes: i64,
        /// Its items have changed, and its corpus may not have followed.
        pub is_stale: bool,
        /// Of the last attempt to condense it.
        pub tried_at: Option<Time>,
        pub failure: Option<String>,
    }

    MemoryItemRow in memory_item "memory_items" key(id: Id) {
        pub space_id: Id,
        pub memory_id: Id,
        pub kind: String,
        pub text: String,
        /// The same for items of which one is enough.
        pub digest: String,
        /// Such as 2027-01-04.
        pub day: String,
        pub origin: String,
        /// The conversation or the task that a note is of.
        pub source_id: Option<Id>,
        /// Shared by condensed facts and the earlier ones that they were made of.
        pub piece_id: Option<Id>,
        pub revision: i64,
    }
}
