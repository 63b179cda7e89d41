//! Making templates of tasks and agents, and tasks and agents of templates. `plaza` keeps the catalogue.
//!
//! For the catalogue: `template_rights(&template)`, `checked_template(template)`, which refuses one that cannot work
//! and fills in its slots' places, and `following_agent(actor, listing, name)`, the caller's agent that follows a listing.

mod views;

pub use views::*;
