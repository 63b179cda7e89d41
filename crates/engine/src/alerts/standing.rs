//! What failures, successes and deadlines do to one task's alerts. It does no I/O.

use std::sync::Arc;

use lingshu_core::{AlertKind, Id, NotificationKind, OverdueCause, Time};
use lingshu_store::{AlertRow, Changes, Counts, Measure, NotificationRow, RunRow, StandingRow};
use lingshu_task::AlertPolicy;

use crate::Calendars;
use crate::scheduler::TimedTask;

static DEFAULT_POLICY: AlertPolicy = AlertPolicy::DEFAULT;

#[derive(Clone)]
pub(crate) struct Standing {
    pub row: StandingRow,
    /// Kept only for a task whose policy is not the default.
    pub task: Option<Arc<TimedTask>>,
    /// The open ones, at most one of each kind; and until they are written, those just closed.
    pub alerts: Vec<AlertRow>,
    /// This turn's notifications that the task's channels are to hear of too.
    pub news: Vec<NotificationRow>,
}

/// Why a deadline was missed, and the run that has most to do with it.
pub(super) type Miss<'a> = (OverdueCause, Option<&'a RunRow>);

impl Standing {
    pub fn new(space_id: Id, task_id: Id) -> Standing {
        let row = StandingRow { task_id, space_id, failures: 0, through: Time::default(), silenced: false };
        Standing { row, task: None, alerts: Vec::new(), news: Vec::new() }
    }

    fn policy(&self) -> &AlertPolicy {
        self.task.as_ref().map_or(&DEFAULT_POLICY, |task| &task.triggers.alerts)
    }

    /// The task has been saved, started or stopped. Nothing is owed for slots from before its terms changed.
    pub fn revise(&mut self, task: Arc<TimedTask>, now: Time) {
        self.row.silenced &= !task.task.started;
        if task.need_by().is_some() {
            match self.task.as_ref().filter(|old| old.need_by() == task.need_by()) {
                Some(old) if old.triggers.schedules == task.triggers.schedules => {}
                Some(_) => self.row.through = self.row.through.max(now),
                None => self.row.through = now,
            }
        }
        self.task = Some(task).filter(|task| !task.triggers.alerts.is_default());
    }

    /// The next one that is not settled, whether or not anything is owed by then.
    pub fn deadline(&self) -> Option<Time> {
        self.task.as_ref()?.deadline_after(self.row.through)
    }

    /// From when a success would meet the next deadline; nothing if that deadline is not owed.
    pub fn owed_since(&self, calendars: &Calendars) -> Option<Time> {
        let (task, through) = (self.task.as_ref()?, self.row.through);
        if task.triggers.schedules.is_empty() {
            // Only for a whole day, from one deadline to the next.
            return task.deadline_after(Time(through.0 - 1)).filter(|previous| *previous == through);
        }
        task.firing_after(through, calendars).filter(|slot| Some(*slot) <= self.deadline())
    }

    /// Moves on past the next deadline, which is a `miss` if it was owed.
    pub(super) fn pass_deadline(&mut self, miss: Option<Miss>, now: Time, changes: &mut Changes) {
        let (Some(task), Some(deadline)) = (self.task.clone(), self.deadline()) else { return };
        self.row.through = deadline;
        let Some((cause, run)) = miss.filter(|_| !self.row.silenced) else { return };
        self.row.silenced = !task.task.started;
        let cause = if task.task.started { cause } else { OverdueCause::Stopped };
        let why = match cause {
            OverdueCause::Stopped => "the task is stopped",
            OverdueCause::Skipped => "its slot was skipped",
            OverdueCause::NotStarted => "its run had not started",
            OverdueCause::StillRunning => "its run had not ended",
            OverdueCause::Failed => run.and_then(|run| run.error.as_deref()).unwrap_or("its run failed"),
        };
        let message = format!("needed by {}, but {why}", task.triggers.alerts.need_by.as_deref().unwrap_or_default());
        let alert = self.raise(AlertKind::Overdue, &task.task.name, run, message, now, changes);
        (alert.cause, alert.need_by) = (Some(cause), Some(deadline));
    }

    /// `is_uncertain` if nobody knows whether one of its writes took place, which a person must always hear of.
    pub fn fail(&mut self, run: &RunRow, is_uncertain: bool, now: Time, changes: &mut Changes) {
        self.row.failures += 1;
        let (failures, threshold) = (self.row.failures, i64::from(self.policy().failures));
        let was_open = self.open(AlertKind::Failing).is_some();
        let (is_new, message) =
            (!was_open && (1..=failures).contains(&threshold), run.error.clone().unwrap_or_default());
        if is_uncertain && !is_new {
            let notification = NotificationRow::about(run, NotificationKind::WriteUncertain, message.clone(), now);
            let told = NotificationRow { sound: self.policy().sound, ..notification };
            changes.insert(&told);
            self.news.push(told);
        }
        if was_open || is_new {
            let alert = self.raise(AlertKind::Failing, &run.name, Some(run), message, now, changes);
            if is_new && failures == threshold {
                alert.count = failures;
            }
        }
    }

    pub fn succeed(&mut self, run: &RunRow, calendars: impl Fn() -> Calendars, now: Time, changes: &mut Changes) {
        while let Some(deadline) = self.deadline() {
            let is_owed = self.owed_since(&calendars()).is_some_and(|since| since <= now);
            if now <= deadline {
                self.row.through = if is_owed { deadline } else { self.row.through };
                break;
            }
            // It has overtaken the check of a deadline that it came too late for.
            let had_started = run.started_at.is_some_and(|start| start <= deadline);
            let cause = if had_started { OverdueCause::StillRunning } else { OverdueCause::NotStarted };
            self.pass_deadline(is_owed.then_some((cause, Some(run))), now, changes);
        }
        self.row.failures = 0;
        for alert in &mut self.alerts {
            (alert.closed, alert.closed_at, alert.recovered_at) = (true, Some(now), Some(now));
        }
        let tell = |kind, message: &str| NotificationRow::about(run, kind, message.to_owned(), now);
        if let Some(alert) = self.alerts.first() {
            let recovered = tell(NotificationKind::Recovered, "a run has succeeded again");
            let told = NotificationRow { alert_id: Some(alert.id), user_id: None, ..recovered };
            changes.insert(&told);
            self.news.push(told);
        }
        if self.policy().on_success && run.parent_id.is_none() {
            changes.insert(&tell(NotificationKind::RunSucceeded, "the run succeeded"));
        }
    }

    fn open(&self, kind: AlertKind) -> Option<usize> {
        self.alerts.iter().position(|alert| alert.kind == kind)
    }

    /// Counts one more in the open alert of that kind. Only a new one is told of.
    fn raise(
        &mut self,
        kind: AlertKind,
        subject: &str,
        run: Option<&RunRow>,
        message: String,
        now: Time,
        changes: &mut Changes,
    ) -> &mut AlertRow {
        let index = self.open(kind).unwrap_or_else(|| {
            self.alerts.push(blank_alert(&self.row, kind, now));
            self.alerts.len() - 1
        });
        let sound = self.policy().sound;
        let alert = &mut self.alerts[index];
        (alert.subject, alert.run_id, alert.message) = (subject.to_owned(), run.map(|run| run.id), message);
        (alert.count, alert.sound, alert.last_at) = (alert.count + 1, sound, now);
        if alert.count == 1 {
            self.news.push(announce(alert, changes));
        }
        alert
    }
}

fn announce(alert: &AlertRow, changes: &mut Changes) -> NotificationRow {
    let kind = match alert.kind {
        AlertKind::Failing => NotificationKind::RunFailed,
        AlertKind::Overdue => NotificationKind::Overdue,
    };
    let mut counts = Counts::default();
    counts.add(Measure::Alerts, 1);
    let told = NotificationRow {
        task_id: Some(alert.task_id),
        run_id: alert.run_id,
        alert_id: Some(alert.id),
        sound: alert.sound,
        ..NotificationRow::new(alert.space_id, kind, alert.subject.clone(), alert.message.clone(), alert.raised_at)
    };
    changes.tally(alert.space_id, alert.raised_at, &counts).insert(&told);
    told
}

fn blank_alert(of: &StandingRow, kind: AlertKind, now: Time) -> AlertRow {
    AlertRow {
        id: Id::generate(),
        space_id: of.space_id,
        task_id: of.task_id,
        kind,
        subject: String::new(),
        run_id: None,
        message: String::new(),
        cause: None,
        need_by: None,
        count: 0,
        sound: false,
        raised_at: now,
        last_at: now,
        recovered_at: None,
        acknowledged_by: None,
        acknowledged_at: None,
        assignee: None,
        closed: false,
        closed_by: None,
        closed_at: None,
        note: None,
    }
}
