use crate::changes::Row;

tables! {
    SpaceRow in space "spaces" key(id: Id) {
        pub name: String,
        pub description: Option<String>,
        /// The user whose private space this is. A team has none.
        pub owner_id: Option<Id>,
        pub parent_id: Option<Id>,
        pub level: Option<Sensitivity>,
        pub created_at: Time,
    }

    MemberRow in member "members" key(space_id: Id, user_id: Id) {
        pub role: TeamRole,
        /// The directory whose group brought them in, if no person did.
        pub via: Option<String>,
        pub joined_at: Time,
    }
}
