use crate::changes::Row;

tables! {
    /// One thing that went wrong for one agent and user, however often.
    IncidentRow in incident "incidents" key(id: Id) {
        pub space_id: Id,
        /// The same for repeats of the same thing.
        pub topic: Id,
        pub kind: IncidentKind,
        pub skill: Option<String>,
        pub agent_id: Option<Id>,
        /// Whose conversations it happened in. Without one it is the whole space's.
        pub user_id: Option<Id>,
        /// This and `message` are the latest repeat's.
        pub run_id: Option<Id>,
        pub message: String,
        /// What was asked, as a JSON list with the latest first.
        pub situations: String,
        pub destructive: bool,
        pub count: i64,
        /// New with each repeat. Lists are in this order.
        pub last_id: Id,
        pub first_at: Time,
        pub last_at: Time,
    }

    /// A suggestion that was applied or dismissed. Open ones are worked out from the incidents.
    ClosedSuggestionRow in closed_suggestion "closed_suggestions" key(space_id: Id, id: Id) {
        pub closed_at: Time,
    }

    /// It has a skill, an agent or both.
    SkillNoteRow in skill_note "skill_notes" key(id: Id) {
        pub space_id: Id,
        pub skill: Option<String>,
        pub agent_id: Option<Id>,
        pub text: String,
        pub author: String,
        pub updated_at: Time,
    }
}
