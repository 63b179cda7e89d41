use std::io::Write;

use anyhow::Result;
use jiff::Timestamp;
use lingshu_app::{DEFAULT_FIRINGS, DEFAULT_TIMEZONE, MOST_FIRINGS, Reading};
use lingshu_schedule::Calendar;
use lingshu_task::Timing;

use crate::{BadInput, output};

#[derive(clap::Args)]
pub struct Args {
    /// Such as "30 8 * * 1-5", 每个工作日早上九点半 or "last Friday of the month at 5pm"
    #[arg(allow_hyphen_values = true)]
    text: String,
    #[arg(long, value_name = "ZONE", default_value = DEFAULT_TIMEZONE)]
    tz: String,
    /// [default: now]
    #[arg(long, value_name = "RFC3339")]
    after: Option<Timestamp>,
    #[arg(long, value_name = "N", default_value_t = DEFAULT_FIRINGS as u64)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MOST_FIRINGS as u64))]
    count: u64,
    #[arg(long)]
    json: bool,
}

pub fn read(args: Args) -> Result<()> {
    let after = args.after.unwrap_or_else(Timestamp::now).into();
    let timing =
        Timing { text: args.text, timezone: args.tz, calendar: Timing::DEFAULT_CALENDAR.into(), anchor: after };
    let reading = Reading::of(&timing, &Calendar::china(), after, args.count as usize, None);
    let reading = reading.map_err(|error| BadInput(error.to_string()))?;
    if args.json {
        return output::json(&reading);
    }
    let mut out = std::io::stdout().lock();
    writeln!(out, "{} ({})", reading.description, reading.timezone)?;
    reading.next.iter().try_for_each(|time| writeln!(out, "  {time}"))?;
    Ok(reading.notes.iter().try_for_each(|note| writeln!(out, "{note}"))?)
}
