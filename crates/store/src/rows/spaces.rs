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

    /// It goes when it is answered.
    InvitationRow in invitation "invitations" key(id: Id) {
        pub space_id: Id,
        pub user_id: Id,
        pub role: TeamRole,
        pub invited_by: Id,
        pub created_at: Time,
        pub expires_at: Time,
    }

    /// A message on a team's board.
    PostRow in post "posts" key(id: Id) {
        pub space_id: Id,
        pub user_id: Id,
        pub text: String,
        pub created_at: Time,
    }

    /// A request to take something from a space to a lower level.
    ReleaseRow in release "releases" key(id: Id) {
        pub space_id: Id,
        pub user_id: Id,
        /// Of the subject and both levels.
        pub digest: String,
        pub description: String,
        pub content: Option<String>,
        pub level: Sensitivity,
        pub to_level: Option<Sensitivity>,
        pub status: ApprovalStatus,
        pub decided_by: Option<Id>,
        pub comment: Option<String>,
        pub created_at: Time,
        /// For a decision while it is pending, and then for its use.
        pub expires_at: Time,
    }

    /// When an agent, a connection, a skill or a collection was last used.
    LastUseRow in last_use "last_uses" key(space_id: Id, target_id: Id) {
        pub at: Time,
    }
}
