//! Results go to standard output, and progress to standard error.

use std::io::{IsTerminal, Write};

use anyhow::{Result, bail};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;
use serde_json::Value;
use tabwriter::TabWriter;

pub fn json(value: &impl Serialize) -> Result<()> {
    result(&serde_json::to_string_pretty(value)?)
}

/// A program gets it exactly.
pub fn result(text: &str) -> Result<()> {
    let mut out = std::io::stdout();
    Ok(if out.is_terminal() { writeln!(out, "{}", harmless(text)) } else { writeln!(out, "{text}") }?)
}

/// Other people's text, in lines, without what would command a terminal or reorder what it shows.
pub fn harmless(text: &str) -> String {
    let is_command = |letter: char| match letter {
        '\n' | '\t' => false,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        _ => letter.is_control(),
    };
    text.replace('\r', "").replace(is_command, "\u{fffd}")
}

/// One line of a terminal, on which other people's text cannot move the cursor. A UTC time is shown in the local zone.
pub fn text(value: &Value) -> String {
    let text = match value {
        Value::Null => return "-".to_owned(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    match text.parse::<Timestamp>() {
        Ok(time) if text.ends_with('Z') => time.to_zoned_datetime(TimeZone::system()).strftime("%FT%T%:z").to_string(),
        _ => text.replace(char::is_control, " "),
    }
}

/// Each column is a heading and a JSON pointer.
pub fn table(rows: &[Value], columns: &[(&str, &str)]) -> Result<()> {
    let mut out = TabWriter::new(std::io::stdout());
    writeln!(out, "{}", columns.iter().map(|(heading, _)| *heading).collect::<Vec<_>>().join("\t"))?;
    for row in rows {
        let cells = columns.iter().map(|(_, pointer)| text(row.pointer(pointer).unwrap_or_default()));
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("\t"))?;
    }
    Ok(out.flush()?)
}

pub fn log_line(line: &Value) -> String {
    let [at, level, step, message] = ["at", "level", "step", "message"].map(|key| text(&line[key]));
    format!("{at} {level:5} {step}: {message}")
}

/// Each step as it starts, and the log, which tells how it ends.
pub fn progress(event: &str, data: &Value) {
    match event {
        "log" if !data["step"].is_null() => eprintln!("{}", log_line(data)),
        "step" if data["status"] == "running" => {
            eprintln!("{} info  {}: running {}", text(&data["started_at"]), text(&data["id"]), text(&data["skill"]));
        }
        _ => {}
    }
}

/// Prints an ended run, or its output; it is an error unless the run succeeded.
pub fn outcome(run: &Value, as_json: bool) -> Result<()> {
    match &run["output"] {
        _ if as_json => json(run)?,
        Value::Null => {}
        Value::String(output) => result(output)?,
        output => json(output)?,
    }
    if run["status"] != "succeeded" {
        bail!("run {}: {}", text(&run["status"]), text(&run["error"]));
    }
    let degraded = if run["degraded"] == true { ", degraded" } else { "" };
    eprintln!("run succeeded in {} ms{degraded}", run["duration_ms"]);
    Ok(())
}
