//! What waits for a person's attention.

mod approvals;
mod notifications;

pub use approvals::*;
pub use notifications::*;
