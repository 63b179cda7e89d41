//! Schedules: cron, intervals, one-off times, and Chinese and English plain words.
//!
//! Cron and plain words are read into the same rules, and one evaluator fires them, previews them and
//! reads them back. Nothing here does I/O or looks at the clock: the caller supplies every instant.

mod calendar;
mod cron;
mod days;
mod describe;
mod error;
mod notes;
mod phrase;
mod rule;
mod schedule;
mod set;
mod text;
mod times;
mod zone;

pub use calendar::{Calendar, Year};
pub use error::Error;
pub use phrase::numeral;
pub use schedule::{Kind, Schedule, Slot};
pub use text::Lang;
pub use zone::zone;
