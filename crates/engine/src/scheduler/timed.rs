//! A task with its schedules read, ready to say when it fires and when it is needed.

use lingshu_core::Time;
use lingshu_schedule::{Calendar, Kind, Schedule};
use lingshu_store::{Result, TaskRow};
use lingshu_task::Triggers;

use super::Calendars;
use super::slots::{Due, Timeliness};

pub(crate) struct TimedTask {
    pub task: TaskRow,
    pub triggers: Triggers,
    /// Each with its place in `triggers.schedules`.
    pub(super) schedules: Vec<(usize, Schedule)>,
    /// `need_by` as a daily schedule, which knows about clock changes. A draft has none.
    deadlines: Option<Schedule>,
}

impl TimedTask {
    pub fn new(mut task: TaskRow) -> Result<TimedTask> {
        task.description = None;
        let triggers: Triggers = serde_json::from_str(&std::mem::take(&mut task.triggers))?;
        let readable = triggers.schedules.iter().enumerate().filter_map(|(index, timing)| {
            let schedule =
                timing.schedule().inspect_err(|error| tracing::error!("task {} cannot fire: {error}", task.id));
            Some((index, schedule.ok()?))
        });
        let mut timed = TimedTask { schedules: readable.collect(), deadlines: None, task, triggers };
        timed.deadlines = timed.triggers.alerts.time_of_day().filter(|_| !timed.task.draft).and_then(|time| {
            let (cron, zone) = (format!("{} {} * * *", time.minute(), time.hour()), timed.timezone(0));
            Schedule::parse(&cron, &lingshu_schedule::zone(zone).ok()?, timed.task.updated_at.timestamp()).ok()
        });
        Ok(timed)
    }

    /// The time of day and its zone, if the task has deadlines.
    pub fn need_by(&self) -> Option<(&str, &str)> {
        self.deadlines.as_ref().and(Some((self.triggers.alerts.need_by.as_deref()?, self.timezone(0))))
    }

    pub fn deadline_after(&self, after: Time) -> Option<Time> {
        self.deadlines.as_ref()?.next_after(after.timestamp(), &Calendar::default()).map(Time::from)
    }

    /// The next slot that no holiday keeps from firing.
    pub fn firing_after(&self, after: Time, calendars: &Calendars) -> Option<Time> {
        let firings = self.schedules.iter().filter_map(|(trigger, schedule)| {
            schedule.next_after(after.timestamp(), calendars.get(&self.triggers.schedules[*trigger].calendar))
        });
        firings.min().map(Time::from)
    }

    /// What its schedule counts from, if it has just one and that fires once.
    pub(super) fn one_off_anchor(&self) -> Option<Time> {
        let [(trigger, schedule)] = self.schedules.as_slice() else { return None };
        (schedule.kind() == Kind::Once).then(|| self.triggers.schedules[*trigger].anchor)
    }

    pub fn timezone(&self, trigger: usize) -> &str {
        let schedule = self.schedules.iter().find(|(index, _)| *index == trigger);
        schedule.map_or(&self.triggers.timezone, |(_, schedule)| self.triggers.schedules[trigger].zone_of(schedule))
    }

    /// Two triggers that fall on one instant make one slot, which runs if either would.
    pub(super) fn slot_after(&self, after: Time, calendars: &Calendars) -> Option<Due> {
        let slots = self.schedules.iter().filter_map(|&(trigger, ref schedule)| {
            let slot =
                schedule.next_slot(after.timestamp(), calendars.get(&self.triggers.schedules[trigger].calendar))?;
            Some(Due { at: slot.at.into(), holiday: slot.holiday, trigger, timeliness: Timeliness::OnTime })
        });
        slots.min_by_key(|slot| (slot.at, slot.holiday.is_some()))
    }
}
