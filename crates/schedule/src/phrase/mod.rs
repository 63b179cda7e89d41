//! Reads Chinese and English plain words, in four stages that the two languages share.
//!
//! 1. `words` turns text into words that no longer belong to a language.
//! 2. `grammar` recognises clauses (a frequency, some days, a time) in either word order.
//! 3. `request` sets aside the request around them, and refuses anything else that is left over.
//! 4. `meaning` joins the clauses into a plan, and refuses what is missing, doubled or ambiguous.

mod clause;
mod grammar;
mod meaning;
mod request;
mod words;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use self::clause::Clause;
pub use self::words::numeral;
use crate::error::Refusal;
use crate::schedule::Plan;

/// Reads normalised text. Also returns the zone, if the text names one.
pub(crate) fn parse(text: &str, zone: &TimeZone, anchor: Timestamp) -> Result<(Plan, Option<TimeZone>), Refusal> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    if let Ok(instant) = text.parse::<Timestamp>() {
        return Ok((Plan::At(crate::schedule::whole_second(instant)), None));
    }
    let clauses = request::time_clauses(&text, &words::read(&text))?;
    let mut zones = clauses.iter().filter_map(|clause| if let Clause::Zone(zone) = clause { Some(zone) } else { None });
    let named_zone = zones.next().cloned();
    if zones.next().is_some() {
        return Err(Refusal::Conflict);
    }
    Ok((meaning::plan(clauses, named_zone.as_ref().unwrap_or(zone), anchor)?, named_zone))
}
