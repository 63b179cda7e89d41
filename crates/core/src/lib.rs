//! The words that every other crate shares: ids, instants, statuses and problems. Its only I/O makes a
//! new file durable.

mod durable;
mod id;
mod problem;
mod schema;
mod scope;
mod status;
mod time;

pub use durable::sync_folders_of;
pub use id::Id;
pub use problem::{Field, MOST_PROBLEMS, Problem, excerpt, nearest, suggest};
pub use schema::Schema;
pub use scope::{KeyAccess, KeyScope};
pub use status::*;
pub use time::{Period, Time};
