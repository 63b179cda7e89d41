//! A task's triggers in the form that the scheduler keeps: small, and complete without the document.

use lingshu_core::{Field, Id, Problem, Time};
use lingshu_schedule::{Kind, Schedule};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::alerts::AlertPolicy;
use crate::document::{Document, Missed, Outcome, Overlap, Trigger};
use crate::watched::Watched;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Triggers {
    /// The zone of `slot` in templates, for runs that no schedule started.
    pub timezone: String,
    pub schedules: Vec<Timing>,
    pub follows: Vec<Follows>,
    pub webhook: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub watched: Vec<Watched>,
    pub overlap: Overlap,
    pub missed: Missed,
    /// The declared inputs' defaults, which is what a triggered run gets.
    pub input: Map<String, Value>,
    #[serde(default, skip_serializing_if = "AlertPolicy::is_default")]
    pub alerts: AlertPolicy,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    pub text: String,
    pub timezone: String,
    pub calendar: String,
    /// What intervals and words such as "tomorrow" count from.
    pub anchor: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Follows {
    pub task: Id,
    pub outcome: Outcome,
}

impl Timing {
    pub const DEFAULT_CALENDAR: &str = "china";

    pub fn schedule(&self) -> Result<Schedule, lingshu_schedule::Error> {
        Schedule::parse(&self.text, &lingshu_schedule::zone(&self.timezone)?, self.anchor.timestamp())
    }

    /// A zone named in the text itself wins.
    pub fn zone_of<'a>(&'a self, schedule: &'a Schedule) -> &'a str {
        schedule.zone().iana_name().unwrap_or(&self.timezone)
    }

    /// On starting, an interval counts from now. A one-off keeps the time that was read back when
    /// it was saved; if that has passed it is read afresh, which fails for a fixed date.
    pub fn start(&mut self, now: Time) -> Result<(), lingshu_schedule::Error> {
        let schedule = self.schedule()?;
        let is_over = schedule.next_after(now.timestamp(), &Default::default()).is_none();
        if is_over || schedule.kind() == Kind::Interval {
            self.anchor = now;
            self.schedule()?;
        }
        Ok(())
    }
}

impl Triggers {
    /// Other tasks must be named by id by now. A schedule that `before` already had keeps its
    /// anchor, so that editing a task does not move it.
    pub fn read(document: &Document, timezone: &str, before: &Triggers, now: Time) -> (Triggers, Vec<Problem>) {
        let Document { overlap, missed, .. } = *document;
        let inputs = document.inputs.iter().flatten();
        let input = inputs.map(|(name, input)| (name.clone(), input.default.clone().unwrap_or_default())).collect();
        let mut problems = Vec::new();
        let alerts = document.alerts.checked(&mut problems);
        let mut triggers = Triggers { overlap, missed, input, alerts, ..Triggers::default() };
        for (index, trigger) in document.triggers.iter().enumerate() {
            let field = Field::new("triggers").index(index);
            check_keys(trigger, &field, &mut problems);
            triggers.webhook |= trigger.webhook;
            if let Some(watched) = trigger.watched(index) {
                if triggers.watched.iter().any(|other| other.subject == watched.subject) {
                    problems.push(field.problem("bad_trigger", "another trigger watches the same thing", "Remove it."));
                }
                triggers.watched.push(watched);
            }
            if let Some(task) = trigger.after.as_ref().and_then(|id| id.parse().ok()) {
                triggers.follows.push(Follows { task, outcome: trigger.outcome.unwrap_or_default() });
            }
            let Some(text) = trigger.schedule.clone() else { continue };
            let timezone = trigger.timezone.clone().unwrap_or_else(|| timezone.to_owned());
            let calendar = trigger.calendar.clone().unwrap_or_else(|| Timing::DEFAULT_CALENDAR.to_owned());
            let kept = before.schedules.iter().find(|old| old.text == text && old.timezone == timezone);
            let timing = Timing { anchor: kept.map_or(now, |old| old.anchor), text, timezone, calendar };
            if let Err(error) = lingshu_schedule::zone(&timing.timezone) {
                problems.push(field.key("timezone").problem("unknown_timezone", error.message, error.remedy));
            } else if let Err(error) = timing.schedule() {
                problems.push(field.key("schedule").problem("bad_schedule", error.message, error.remedy));
            } else {
                triggers.schedules.push(timing);
            }
        }
        triggers.timezone = triggers.schedules.first().map_or(timezone, |first| &first.timezone).to_owned();

        if document.triggers.iter().any(|trigger| trigger.schedule.is_some() || trigger.event().is_some()) {
            let needed = document.inputs.iter().flatten().filter(|(_, input)| input.must_be_given());
            problems.extend(needed.map(|(name, _)| {
                let message = format!("nobody is there to give `{name}` when a trigger starts this task");
                Field::new("inputs").key(name).problem("input_without_default", message, "Give it a `default`.")
            }));
        }
        (triggers, problems)
    }
}

fn check_keys(trigger: &Trigger, field: &Field, problems: &mut Vec<Problem>) {
    let (schedule, after) = (trigger.schedule.is_some(), trigger.after.is_some());
    if [schedule, after, trigger.webhook, trigger.file.is_some(), trigger.mqtt.is_some()]
        .into_iter()
        .filter(|given| *given)
        .count()
        != 1
    {
        let remedy = "Give exactly one of `schedule`, `webhook: true`, `after`, `file` and `mqtt`.";
        return problems.push(field.problem("bad_trigger", "a trigger is of one kind", remedy));
    }
    let strays = [
        ("timezone", trigger.timezone.is_some() && !schedule, "schedule"),
        ("calendar", trigger.calendar.is_some() && !schedule, "schedule"),
        ("outcome", trigger.outcome.is_some() && !after, "after"),
    ];
    for (key, _, owner) in strays.into_iter().filter(|(_, is_stray, _)| *is_stray) {
        problems.push(field.key(key).problem("unused_key", format!("`{key}` goes with `{owner}`"), "Remove it."));
    }
}
