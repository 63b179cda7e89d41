use crate::changes::Row;

tables! {
    /// A template on offer. Its space, and that of the rows below, is its team's, or the server's for the plazas.
    ListingRow in listing "listings" key(id: Id) {
        pub space_id: Id,
        pub kind: ListingKind,
        /// None if it is shipped with Lingshu.
        pub author_id: Option<Id>,
        /// Its name, description, category, tags and contributor, as JSON.
        pub card: String,
        /// Only a shipped one has two languages.
        pub chinese_card: Option<String>,
        /// What a search looks through.
        pub words: String,
        pub version: i32,
        pub withdrawn_by: Option<Id>,
        pub uses: i64,
        pub ratings: i64,
        /// Of all its ratings together.
        pub stars: i64,
        /// Orders listings by their mean rating, and then by how many gave one.
        pub score: i64,
        pub created_at: Time,
        /// Of its latest version.
        pub updated_at: Time,
    }

    ListingVersionRow in listing_version "listing_versions" key(listing_id: Id, number: i32) {
        pub space_id: Id,
        pub note: Option<String>,
        pub document: String,
        pub chinese_document: Option<String>,
        pub created_at: Time,
    }

    /// A tag or the category of a listing.
    ListingLabelRow in listing_label "listing_labels" key(id: Id) {
        pub listing_id: Id,
        pub space_id: Id,
        pub facet: Facet,
        /// `shown`, as it is compared.
        pub word: String,
        pub shown: String,
        /// Its readers', unless it is for all.
        pub language: Option<String>,
    }

    ListingRatingRow in listing_rating "listing_ratings" key(listing_id: Id, user_id: Id) {
        pub space_id: Id,
        pub stars: i32,
    }

    /// It outlasts its listing, and says nothing of the space that a template came from or went to.
    ListingEventRow in listing_event "listing_events" key(id: Id) {
        pub listing_id: Id,
        pub space_id: Id,
        pub kind: ListingKind,
        pub name: String,
        pub chinese_name: Option<String>,
        pub version: i32,
        pub action: ListingAction,
        pub user_id: Id,
        /// What other readers know that user by, if they are to know.
        pub signature: Option<String>,
        pub at: Time,
    }

    ListingFeedbackRow in listing_feedback "listing_feedback" key(id: Id) {
        pub listing_id: Id,
        pub space_id: Id,
        pub version: i32,
        pub user_id: Id,
        pub sender: String,
        pub text: String,
        pub created_at: Time,
    }

    /// The agent by which a space uses a listing as it is. `space_id` is that space.
    FollowerRow in follower "followers" key(listing_id: Id, space_id: Id) {
        pub agent_id: Id,
        /// New versions are applied in their name.
        pub user_id: Id,
    }

    /// A skill with its arguments, in its maker's private space.
    StepTemplateRow in step_template "step_templates" key(id: Id) {
        pub space_id: Id,
        pub name: String,
        pub description: String,
        pub skill: String,
        pub arguments: String,
        pub created_at: Time,
        pub updated_at: Time,
    }
}
