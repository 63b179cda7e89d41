//! What a cell means to a person: when two are the same, which comes first, and what they add up to.

mod amount;
mod key;
mod meaning;
mod moment;
mod order;

pub use amount::{Amount, Sum};
pub use key::{Field, write_key};
pub use meaning::Meaning;
pub use moment::Moment;
pub use order::write_order;
