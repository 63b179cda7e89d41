use crate::changes::Row;

tables! {
    /// Who a user is at the directory or provider through which they log in.
    IdentityRow in identity "identities" key(user_id: Id) {
        pub via: String,
        pub subject: String,
        /// When it last vouched for them. None once it has disowned them.
        pub vouched_at: Option<Time>,
        /// Their groups then, as a JSON list.
        pub groups: String,
        /// A digest of its settings then.
        pub settings: String,
    }

    /// A user whose password is still their first has none.
    PasswordRow in password "passwords" key(user_id: Id) {
        pub changed_at: Time,
        pub must_change: bool,
        /// Hashes of earlier passwords, newest first and separated by spaces.
        pub earlier: String,
        /// The hash of a link that sets a new one.
        pub link: Option<String>,
        pub link_until: Option<Time>,
    }

    AuthenticatorRow in authenticator "authenticators" key(user_id: Id) {
        /// Encrypted.
        pub secret: Option<String>,
        /// The period of the last code used. None until a first code has confirmed it.
        pub period: Option<i64>,
        /// Hashes of the unused recovery codes, separated by spaces.
        pub recovery: String,
    }

    /// A group whose people a team takes in.
    TeamGroupRow in team_group "team_groups" key(id: Id) {
        pub space_id: Id,
        pub via: String,
        pub name: String,
        pub role: TeamRole,
        /// A digest of the directory's or provider's settings when the team agreed to this.
        pub agreed: String,
    }
}
