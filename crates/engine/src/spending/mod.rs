//! What requests to models may cost, and what they did.

mod budgets;
mod ledger;

pub use budgets::{Budgets, DailyLimits, day_number};
pub(crate) use ledger::Ledger;
