use lingshu_core::{Id, Time};

use crate::changes::Row;

tables! {
    AuditRow in audit "audit" key(id: Id) {
        pub space_id: Id,
        pub user_id: Option<Id>,
        pub username: String,
        /// The API key that the user came with.
        pub key_id: Option<Id>,
        pub key_name: Option<String>,
        pub address: Option<String>,
        pub action: String,
        pub target_id: Option<Id>,
        /// The run that did it.
        pub run_id: Option<Id>,
        /// It is about one person's conversation.
        pub is_private: bool,
        pub detail: String,
        pub at: Time,
        /// Its place in the chain, which it is given shortly after its commit.
        pub seq: Option<i64>,
        pub hash: Option<String>,
        /// The store fills it in.
        pub signature: Option<String>,
    }

    /// What the audit log still needs of a space that has been deleted.
    FormerSpaceRow in former_space "former_spaces" key(id: Id) {
        pub name: String,
        pub level: Option<Sensitivity>,
    }
}

impl AuditRow {
    /// By nobody in particular.
    pub fn new(space_id: Id, action: &str, target_id: Option<Id>, detail: &str, at: Time) -> AuditRow {
        AuditRow {
            id: Id::generate(),
            space_id,
            user_id: None,
            username: String::new(),
            key_id: None,
            key_name: None,
            address: None,
            action: action.to_owned(),
            target_id,
            run_id: None,
            is_private: false,
            detail: detail.to_owned(),
            at,
            seq: None,
            hash: None,
            signature: None,
        }
    }
}
