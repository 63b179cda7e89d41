use crate::changes::Row;

tables! {
    /// The template that a task or an agent was made of. It has that task's or agent's id.
    OriginRow in origin "origins" key(id: Id) {
        pub space_id: Id,
        /// Who is told of updates.
        pub user_id: Id,
        /// None if it came straight from a file.
        pub listing_id: Option<Id>,
        /// The agent that was made of it.
        pub agent_id: Option<Id>,
        pub version: i32,
        pub series: String,
        /// Its own copy, so that it outlasts the listing.
        pub template: String,
        pub bindings: String,
        /// What the template and the bindings gave. What differs from it is the importer's own edit.
        pub given: String,
    }

    /// What a space has put on offer, of one series of templates.
    PublicationRow in publication "publications" key(space_id: Id, series: String) {
        pub listing_id: Id,
        pub revision: i32,
        /// What its next version must know: its slots' names, and the texts that its author marked.
        pub kept: String,
    }
}
