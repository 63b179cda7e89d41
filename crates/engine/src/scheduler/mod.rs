//! Firing schedules. A slot's row, its run and the task's cursor are one commit, and the slot's key
//! is unique, so a slot can neither vanish nor fire twice.

mod calendars;
mod slots;
mod timed;
mod timetable;

use std::sync::Arc;
use std::time::Duration;

pub use calendars::Calendars;
use lingshu_core::{Id, Origin, SkipReason, Time, WaitingFor};
use lingshu_store::{Changes, Counts, CursorRow, Error, Result, RunRow, SlotRow, TaskRow};
use lingshu_task::Outcome;
use parking_lot::Mutex;
use slots::{Due, Verdict};
pub(crate) use timed::TimedTask;
use timetable::Timetable;
use tokio::sync::{Notify, RwLock};

use crate::live::Place;
use crate::{Engine, NewRun, Signal, patiently};

/// Slots in one commit: a burst's first runs start while its later slots are being written.
const MOST_PER_PASS: usize = 500;

pub(crate) struct Scheduler {
    timetable: Mutex<Timetable>,
    /// A pass holds it alone, and changes to tasks share it, so that no slot fires for a task as it no longer is.
    turn: RwLock<()>,
    changed: Notify,
    booted: Time,
}

impl Scheduler {
    pub fn new(calendars: Calendars, booted: Time) -> Scheduler {
        Scheduler {
            timetable: Mutex::new(Timetable::new(calendars)),
            turn: RwLock::new(()),
            changed: Notify::new(),
            booted,
        }
    }
}

/// What one task's due slots come to.
struct Firing {
    task: Arc<TimedTask>,
    slots: Vec<SlotRow>,
    runs: Vec<RunRow>,
    replaced: Vec<Id>,
}

impl Firing {
    fn through(&self) -> Time {
        self.slots.last().map_or_else(Time::default, |slot| slot.due_at)
    }

    fn write(&self, changes: &mut Changes) {
        let (task_id, space_id) = (self.task.task.id, self.task.task.space_id);
        changes.put(&CursorRow { task_id, space_id, through: self.through() });
        self.slots.iter().for_each(|slot| _ = changes.insert(slot));
        self.runs.iter().for_each(|run| _ = changes.insert(run));
        let cancel = Signal::Cancel { reason: "replaced by a later run".to_owned() };
        self.replaced.iter().for_each(|run| _ = changes.insert(&cancel.row(space_id, *run)));
    }
}

impl Engine {
    pub(crate) async fn load_timetable(&self) -> Result<()> {
        let (tasks, cursors) = self.store.started_tasks().await?;
        let cursors: std::collections::HashMap<Id, Time> =
            cursors.iter().map(|row| (row.task_id, row.through)).collect();
        let mut timetable = self.scheduler.timetable.lock();
        for task in tasks {
            let through = cursors.get(&task.id).copied().unwrap_or(self.scheduler.booted);
            timetable.enter(TimedTask::new(task)?.into(), through);
        }
        Ok(())
    }

    /// Commits `changes`, which write `task` in place of `old`, and makes its triggers and alerts follow.
    /// The caller sees to it that one task is changed by one request at a time.
    pub async fn revise_task(&self, old: Option<&TaskRow>, task: &TaskRow, mut changes: Changes) -> Result<()> {
        let _turn = self.scheduler.turn.read().await;
        let timed = Arc::new(TimedTask::new(task.clone())?);
        let mut entry = None;
        if task.started {
            let unchanged = self.scheduler.timetable.lock().cursor_if_unchanged(&timed);
            let through = match unchanged {
                Some(through) => through,
                // Never back, even if the clock has gone back: those slots have their rows.
                None => {
                    // A one-off that came due while its new task awaited approval still fires.
                    let from = timed.one_off_anchor().filter(|_| old.is_none()).unwrap_or(self.now());
                    self.store.cursor(task.space_id, task.id).await?.unwrap_or_default().max(from)
                }
            };
            changes.put(&CursorRow { task_id: task.id, space_id: task.space_id, through });
            entry = Some((timed.clone(), through));
        }
        let mut counts = Counts::default();
        counts.add_task(task, 1);
        old.into_iter().for_each(|old| counts.add_task(old, -1));
        changes.tally(task.space_id, self.now(), &counts);
        let mut standing = self.alerts.turn(task.space_id, task.id).await;
        standing.next.revise(timed, self.now());
        self.revise_watches(old, task, changes, |changes| self.commit_turn(standing, changes)).await?;

        let mut timetable = self.scheduler.timetable.lock();
        let first_before = timetable.first_due();
        timetable.remove(task.id);
        if let Some((started, through)) = entry {
            timetable.enter(started, through);
        }
        if timetable.first_due() != first_before {
            self.scheduler.changed.notify_one();
        }
        Ok(())
    }

    /// Commits `changes` together with the removal of a task that has no runs or slots left.
    pub async fn remove_task(&self, task: &TaskRow, mut changes: Changes) -> Result<()> {
        let _turn = self.scheduler.turn.read().await;
        let mut counts = Counts::default();
        counts.add_task(task, -1);
        changes.delete_task(task).tally(task.space_id, self.now(), &counts);
        let standing = self.alerts.turn(task.space_id, task.id).await;
        self.store.commit(changes).await?;
        self.alerts.forget(standing);
        self.scheduler.timetable.lock().remove(task.id);
        Ok(())
    }

    /// The space's `most` earliest firings, one for each task: its time, its task and that task's name.
    pub fn upcoming(&self, space: Id, most: usize) -> Vec<(Time, Id, String)> {
        let (waiting, mut found) =
            (self.scheduler.timetable.lock().waiting_in(space), Vec::<(Time, Id, String)>::new());
        let (now, calendars) = (self.now(), self.calendars());
        for (slot, timed) in waiting {
            // A holiday can put a task's firing after its next slot, but never before.
            if found.len() == most && found.last().is_none_or(|(latest, ..)| *latest <= slot) {
                break;
            }
            found.extend(timed.firing_after(now, &calendars).map(|at| (at, timed.task.id, timed.task.name.clone())));
            found.sort();
            found.truncate(most);
        }
        found
    }

    pub fn calendars(&self) -> Calendars {
        self.scheduler.timetable.lock().calendars.clone()
    }

    pub async fn set_calendars(&self, calendars: Calendars) {
        let _turn = self.scheduler.turn.write().await;
        self.scheduler.timetable.lock().set_calendars(calendars, self.now());
        self.scheduler.changed.notify_one();
    }

    /// Each calendar that a started task depends on, with that task's space.
    pub fn calendars_in_use(&self) -> Vec<(String, Id)> {
        self.scheduler.timetable.lock().calendars_in_use()
    }

    /// When the next slot of any task is due.
    pub fn next_slot(&self) -> Option<Time> {
        self.scheduler.timetable.lock().first_due()
    }

    pub(crate) fn followers(&self, space: Id, task: Id, wants: impl Fn(Outcome) -> bool) -> Vec<Arc<TimedTask>> {
        let mut followers = self.scheduler.timetable.lock().followers(task);
        followers.retain(|follower| {
            follower.task.space_id == space
                && follower.triggers.follows.iter().any(|it| it.task == task && wants(it.outcome))
        });
        followers
    }

    pub(crate) async fn keep_time(self) {
        loop {
            tokio::select! {
                () = self.scheduler.changed.notified() => continue,
                () = self.clock.sleep_until(self.next_slot()) => {}
            }
            match self.pass().await {
                Ok(()) => {}
                Err(Error::Closed) => return,
                Err(error) => {
                    tracing::error!("due slots could not be recorded, and will be tried again: {error}");
                    tokio::time::sleep(Duration::from_secs(1)).await;
                }
            }
        }
    }

    async fn pass(&self) -> Result<()> {
        let _turn = self.scheduler.turn.write().await;
        let now = self.now();
        let due = self.scheduler.timetable.lock().due(now, self.scheduler.booted, MOST_PER_PASS);
        let (mut firings, mut changes) = (Vec::new(), Changes::default());
        for (task, slots) in due {
            let firing = self.fire(task, slots).await?;
            firing.write(&mut changes);
            firings.push(firing);
        }
        let together = self.store.commit(changes).await;
        for firing in firings {
            if together.is_err() {
                // One task's trouble must not hold up the others.
                let mut alone = Changes::default();
                firing.write(&mut alone);
                match self.store.commit(alone).await {
                    Ok(()) => {}
                    Err(Error::Conflict) => {
                        self.skip_recorded(&firing.task).await?;
                        continue;
                    }
                    Err(error) => return Err(error),
                }
            }
            self.scheduler.timetable.lock().move_cursor(firing.task.task.id, firing.through());
            firing.slots.iter().for_each(|slot| self.metrics.slot_recorded(slot.reason, self.now().since(slot.due_at)));
            firing.runs.into_iter().for_each(|run| self.adopt(run, false));
            firing.replaced.into_iter().for_each(|run| self.alert(firing.task.task.space_id, run));
        }
        Ok(())
    }

    /// The store already has a slot that memory took to be new; the store is right.
    async fn skip_recorded(&self, started: &TimedTask) -> Result<()> {
        let (space, task) = (started.task.space_id, started.task.id);
        let latest = patiently(|| self.store.slots(space, task, lingshu_store::Page::first(1))).await?;
        let through = latest.items.first().ok_or(Error::Conflict)?.due_at;
        self.scheduler.timetable.lock().move_cursor(task, through);
        Ok(())
    }

    async fn fire(&self, task: Arc<TimedTask>, due: Vec<Due>) -> Result<Firing> {
        let (row, triggers) = (&task.task, &task.triggers);
        let (mut lane, input) = (self.live.settled_lane(row.id).await, triggers.input.clone().into());
        let mut firing = Firing { task: task.clone(), slots: Vec::new(), runs: Vec::new(), replaced: Vec::new() };
        for slot in due {
            let verdict = match slots::judge(&slot, triggers.overlap, &lane) {
                Verdict::Skip(reason) => Verdict::Skip(reason),
                _ if self.is_full(row.space_id) => Verdict::Skip(SkipReason::QueueFull),
                verdict => verdict,
            };
            let mut record = SlotRow {
                task_id: row.id,
                due_at: slot.at,
                space_id: row.space_id,
                reason: None,
                detail: slot.holiday,
                run_id: None,
            };
            if let Verdict::Skip(reason) = verdict {
                record.reason = Some(reason);
            } else {
                if verdict == Verdict::Replace {
                    firing.replaced.extend(lane.extract_if(.., |_, place| place.scheduled).map(|(run, _)| run));
                }
                let timezone = task.timezone(slot.trigger);
                let mut run = NewRun { task: row, origin: Origin::Schedule, timezone, input: &input }.row(self).await?;
                run.due_at = Some(slot.at);
                if verdict != Verdict::Run {
                    run.waiting_for = Some(WaitingFor::PreviousRun);
                }
                record.run_id = Some(run.id);
                lane.insert(run.id, Place::of(&run));
                firing.runs.push(run);
            }
            firing.slots.push(record);
        }
        Ok(firing)
    }
}
