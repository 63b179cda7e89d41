use crate::changes::Row;

tables! {
    /// How far a conversation has been compacted.
    CompactionRow in compaction "compactions" key(conversation_id: Id) {
        pub space_id: Id,
        /// The last turn that `summary` stands for, or 0.
        pub summarised_id: Id,
        /// The last turn whose words can be searched, or 0.
        pub indexed_id: Id,
        pub summary: String,
        /// In a row.
        pub failures: i32,
        pub error: Option<String>,
        pub retry_at: Option<Time>,
    }

    /// Of the turns that one compaction took. Its id is the last of them.
    SummaryRow in summary "summaries" key(conversation_id: Id, id: Id) {
        pub space_id: Id,
        pub turns: i32,
        pub text: String,
        pub created_at: Time,
    }

    /// One request of a turn to a model.
    RequestRow in request "model_requests" key(run_id: Id, id: Id) {
        pub space_id: Id,
        /// Of its parts: the turn's conversation, or else its run.
        pub owner_id: Id,
        pub record: String,
        /// The body, with digests in place of its messages and tools. None if nothing was sent.
        pub outline: Option<String>,
    }

    /// A message or a list of tools, however often it was sent.
    RequestPartRow in request_part "request_parts" key(owner_id: Id, digest: String) {
        pub space_id: Id,
        pub content: String,
    }
}
