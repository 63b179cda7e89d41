//! When a rule applies.

use std::collections::HashSet;

use lingshu_core::{Field, Problem, excerpt};
use lingshu_net::{HostPattern, Url};

use super::RuleCondition;

/// What conditions are about, as far as some rule asks.
#[derive(Clone, Default)]
pub struct Surroundings {
    /// In percent, as is `memory`.
    pub cpu: f32,
    pub memory: f32,
    pub runs: usize,
    /// Of the day.
    pub minute: u32,
    /// From 1 for Monday.
    pub weekday: u32,
    pub reachable: HashSet<(String, u16)>,
}

pub(super) struct Condition {
    written: RuleCondition,
    /// From and until, which may be the earlier of the two.
    minutes: Option<(u32, u32)>,
    /// Each with whether it must be reachable.
    pub addresses: Vec<((String, u16), bool)>,
}

impl Condition {
    pub fn new(written: &RuleCondition, at: &Field) -> Result<Condition, Problem> {
        if *written == RuleCondition::default() {
            return Err(at.problem("empty", "the condition names nothing", "Fill it in, or remove it."));
        }
        let bad_hours = |hours: &str| {
            let message = format!("`{}` is not a span of the day", excerpt(hours));
            at.key("hours").problem("bad_hours", message, "Write it like 22:00-06:00.")
        };
        let minutes = written.hours.as_deref().map(|hours| span(hours).ok_or_else(|| bad_hours(hours))).transpose()?;
        let mut addresses = Vec::new();
        for (key, text, is_up) in
            [("reachable", &written.reachable, true), ("unreachable", &written.unreachable, false)]
        {
            let Some(text) = text else { continue };
            let message = format!("`{}` is not a host with a port", excerpt(text));
            let problem = at.key(key).problem("bad_host", message, "Write it like erp.example.com:443.");
            addresses.push((address(text).ok_or(problem)?, is_up));
        }
        Ok(Condition { written: written.clone(), minutes, addresses })
    }

    pub fn needs_load(&self) -> bool {
        self.written.cpu_above.or(self.written.memory_above).is_some()
    }

    pub fn holds(&self, now: &Surroundings) -> bool {
        let RuleCondition { cpu_above, memory_above, runs_above, weekdays, .. } = &self.written;
        let is_within = |(from, until)| {
            if from < until { (from..until).contains(&now.minute) } else { !(until..from).contains(&now.minute) }
        };
        cpu_above.is_none_or(|limit| now.cpu > f32::from(limit))
            && memory_above.is_none_or(|limit| now.memory > f32::from(limit))
            && runs_above.is_none_or(|limit| now.runs > limit as usize)
            && weekdays.as_ref().is_none_or(|days| days.contains(&now.weekday))
            && self.minutes.is_none_or(is_within)
            && self.addresses.iter().all(|(address, is_up)| now.reachable.contains(address) == *is_up)
    }
}

fn span(hours: &str) -> Option<(u32, u32)> {
    let minute = |time: &str| {
        let (hour, minute) = time.trim().split_once([':', '：'])?;
        let (hour, minute) = (u32::from(hour.parse::<u8>().ok()?), u32::from(minute.parse::<u8>().ok()?));
        Some(hour * 60 + minute).filter(|total| minute < 60 && *total <= 24 * 60)
    };
    let (from, until) = hours.split_once(['-', '–', '—', '~', '～'])?;
    minute(from).zip(minute(until)).filter(|(from, until)| from != until)
}

fn address(text: &str) -> Option<(String, u16)> {
    let url =
        Url::parse(&if text.contains("://") { text.to_owned() } else { format!("tcp://{}", text.trim()) }).ok()?;
    let host = url.host_str().filter(|host| !host.contains('*') && host.parse::<HostPattern>().is_ok())?;
    Some((host.to_owned(), url.port_or_known_default()?))
}
