//! Reads Chinese and English plain words.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::error::Refusal;
use crate::schedule::Plan;

pub(crate) fn parse(text: &str, _: &TimeZone, _: Timestamp) -> Result<(Plan, Option<TimeZone>), Refusal> {
    Err(Refusal::NotUnderstood(text.to_owned()))
}
