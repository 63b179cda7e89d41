use crate::changes::Row;

tables! {
    /// Of documents. Its id is its corpus in search.
    CollectionRow in collection "collections" key(id: Id) {
        pub space_id: Id,
        pub name: String,
        pub description: String,
        pub created_at: Time,
    }

    /// Until it has been read, its file is a blob of its collection.
    DocumentRow in document "documents" key(id: Id) {
        pub collection_id: Id,
        pub space_id: Id,
        pub name: String,
        pub format: DocumentFormat,
        /// Of the bytes that were given.
        pub digest: String,
        pub bytes: i64,
        pub status: DocumentStatus,
        /// Once it is indexed, the older documents of its name are deleted.
        pub replaces: bool,
        /// Of its text, and so 0 until it has been read.
        pub characters: i64,
        pub passages: i64,
        pub error: Option<String>,
        /// One to a line.
        pub warnings: Option<String>,
        pub created_at: Time,
    }

    /// A document's text is its parts in the order of their ids, so that no commit is large.
    DocumentPartRow in document_part "document_parts" key(id: Id) {
        pub document_id: Id,
        pub collection_id: Id,
        pub space_id: Id,
        pub text: String,
    }
}
