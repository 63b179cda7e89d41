//! The workbench's figures, from roll-ups.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;
use lingshu_core::{Id, Time};
use lingshu_store::{Counts, Measure, TaskGroup};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Actor, App, Error, Result};

const DAYS: i32 = 30;
const UPCOMING: usize = 10;

#[derive(Debug, Serialize, ToSchema)]
pub struct Dashboard {
    pub tasks: TaskCounts,
    /// Queued, running or waiting, without chats.
    pub live_runs: i64,
    /// Runs begun by any trigger, without trials, sub-tasks and chats.
    pub firings_this_month: i64,
    pub open_alerts: i64,
    /// The last 30 in the server's zone, oldest first.
    pub days: Vec<DayFigures>,
    /// In the ended runs of those days, most calls first.
    pub skills: Vec<SkillCalls>,
    /// The next 10 firings, one for each task.
    pub upcoming: Vec<Upcoming>,
}

/// The other four add up to `total`.
#[derive(Debug, Serialize, ToSchema)]
pub struct TaskCounts {
    pub total: i64,
    pub started: i64,
    pub stopped: i64,
    pub draft: i64,
    /// Started or stopped, with an open alert for failures or a missed deadline.
    pub failing: i64,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct DayFigures {
    #[schema(value_type = String, format = Date)]
    pub date: Date,
    /// Begun that day. The next three tell how those ended; the rest are live.
    pub runs: i64,
    pub succeeded: i64,
    /// With those that timed out or were interrupted.
    pub failed: i64,
    pub cancelled: i64,
    /// Raised that day.
    pub alerts: i64,
    /// At the day's end, as is `started`; null if that is not known.
    #[schema(required)]
    pub tasks: Option<i64>,
    /// Failing or not.
    #[schema(required)]
    pub started: Option<i64>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct SkillCalls {
    pub skill: String,
    /// Each attempt is a call.
    pub calls: i64,
    pub failed: i64,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Upcoming {
    pub task: Id,
    pub name: String,
    pub at: Time,
}

impl App {
    pub async fn dashboard(&self, actor: &Actor) -> Result<Dashboard> {
        let zone = lingshu_schedule::zone(&self.settings.timezone()).map_err(Error::internal)?;
        let date_of = |time: Time| zone.to_datetime(time.timestamp()).date();
        let today = date_of(self.engine.now());
        let (first_day, month) = (today.saturating_sub((DAYS - 1).days()), today.first_of_month());
        let since = zone.to_timestamp(first_day.min(month).into()).map_err(Error::internal)?;
        let figures = self.store.figures(actor.space, since.into()).await?;
        let known_from = self.store.counted_since().await?.map_or(today, date_of);

        let mut by_day = BTreeMap::<Date, Counts>::new();
        figures.counts.into_iter().for_each(|(at, counts)| *by_day.entry(date_of(at)).or_default() += counts);
        let sum_from = |from: Date, measure| by_day.range(from..).map(|(_, day)| day.get(&measure)).sum::<i64>();
        let tasks = TaskCounts::of(&figures.tasks, &figures.failing);
        let started = count(&figures.tasks, |group| group.started);
        let day = |date: Date| {
            let get = |measure| by_day.get(&date).map_or(0, |day| day.get(&measure));
            let at_its_end = |today: i64, measure| today - sum_from(date.saturating_add(1.day()), measure);
            DayFigures {
                date,
                runs: get(Measure::Runs),
                succeeded: get(Measure::Succeeded),
                failed: get(Measure::Failed),
                cancelled: get(Measure::Cancelled),
                alerts: get(Measure::Alerts),
                tasks: (date >= known_from).then(|| at_its_end(tasks.total, Measure::Tasks)),
                started: (date >= known_from).then(|| at_its_end(started, Measure::Started)),
            }
        };
        let upcoming = self.engine.upcoming(actor.space, UPCOMING).into_iter();
        Ok(Dashboard {
            live_runs: figures.live_runs,
            firings_this_month: sum_from(month, Measure::Runs),
            open_alerts: figures.open_alerts,
            days: first_day.series(1.day()).take(DAYS as usize).map(day).collect(),
            skills: SkillCalls::of(by_day.range(first_day..).map(|(_, day)| day)),
            upcoming: upcoming.map(|(at, task, name)| Upcoming { task, name, at }).collect(),
            tasks,
        })
    }
}

fn count(groups: &[TaskGroup], is_wanted: impl Fn(&TaskGroup) -> bool) -> i64 {
    groups.iter().filter(|group| is_wanted(group)).map(|group| group.count).sum()
}

impl TaskCounts {
    fn of(all: &[TaskGroup], failing: &[TaskGroup]) -> TaskCounts {
        let well = |is_wanted: fn(&TaskGroup) -> bool| count(all, is_wanted) - count(failing, is_wanted);
        TaskCounts {
            total: count(all, |_| true),
            started: well(|group| group.started),
            stopped: well(|group| !group.started && !group.draft),
            draft: count(all, |group| group.draft),
            failing: count(failing, |group| !group.draft),
        }
    }
}

impl SkillCalls {
    fn of<'a>(days: impl Iterator<Item = &'a Counts>) -> Vec<SkillCalls> {
        let mut total = Counts::default();
        days.for_each(|day| total += day.clone());
        let calls = |measure: &Measure| {
            let Measure::Calls(skill) = measure else { return None };
            let failed = total.get(&Measure::FailedCalls(skill.clone()));
            Some(SkillCalls { skill: skill.clone(), calls: total.get(measure), failed })
        };
        let mut skills = Vec::from_iter(total.measures().filter_map(calls));
        skills.sort_by_key(|it| (Reverse(it.calls), it.skill.clone()));
        skills
    }
}
