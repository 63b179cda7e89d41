use crate::changes::Row;

tables! {
    /// A piece of a source that can be searched for. Only its vector ever changes.
    PassageRow in passage "passages" key(id: Id) {
        pub space_id: Id,
        pub corpus_id: Id,
        pub source_id: Id,
        /// From 0.
        pub position: i32,
        /// The one that last saw it, if this is not empty.
        pub model: String,
        pub text: String,
        /// A signed byte to a dimension, in Base64. There is none if the model refused the text.
        pub vector: Option<String>,
    }
}
