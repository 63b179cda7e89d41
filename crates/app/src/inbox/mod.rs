//! What waits for a person's attention.

mod alerts;
mod approvals;
mod deliveries;
mod members;
mod notifications;

pub use alerts::*;
pub use approvals::*;
pub use deliveries::*;
pub use members::*;
pub use notifications::*;

use crate::{Error, Result};

const LONGEST_REMARK: usize = 2000;

/// What a person writes beside a decision.
pub(crate) fn check_remark(field: &str, remark: Option<&str>) -> Result<()> {
    if remark.is_some_and(|remark| remark.chars().count() > LONGEST_REMARK) {
        let remedy = format!("Keep it within {LONGEST_REMARK} characters.");
        return Err(Error::bad_field(field, "out_of_range", format!("the {field} is too long"), remedy));
    }
    Ok(())
}
