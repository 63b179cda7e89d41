//! The started tasks, ordered by their next slot.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use lingshu_core::{Id, Time};

use super::slots::{self, Due};
use super::{Calendars, TimedTask};

struct Entry {
    started: Arc<TimedTask>,
    through: Time,
    next: Option<Time>,
}

pub(super) struct Timetable {
    pub calendars: Calendars,
    entries: HashMap<Id, Entry>,
    by_next: BTreeSet<(Time, Id)>,
    /// The task that is followed, and its follower.
    follows: BTreeSet<(Id, Id)>,
}

impl Timetable {
    pub fn new(calendars: Calendars) -> Timetable {
        Timetable { calendars, entries: HashMap::new(), by_next: BTreeSet::new(), follows: BTreeSet::new() }
    }

    pub fn enter(&mut self, started: Arc<TimedTask>, through: Time) {
        let id = started.task.id;
        self.follows.extend(started.triggers.follows.iter().map(|follows| (follows.task, id)));
        self.entries.insert(id, Entry { started, through, next: None });
        self.move_cursor(id, through);
    }

    pub fn remove(&mut self, id: Id) {
        let Some(entry) = self.entries.remove(&id) else { return };
        entry.next.into_iter().for_each(|next| _ = self.by_next.remove(&(next, id)));
        entry.started.triggers.follows.iter().for_each(|follows| _ = self.follows.remove(&(follows.task, id)));
    }

    pub fn move_cursor(&mut self, id: Id, through: Time) {
        let Some(entry) = self.entries.get_mut(&id) else { return };
        entry.next.into_iter().for_each(|next| _ = self.by_next.remove(&(next, id)));
        entry.through = through;
        entry.next = entry.started.slot_after(through, &self.calendars).map(|slot| slot.at);
        self.by_next.extend(entry.next.map(|next| (next, id)));
    }

    /// An edit that leaves the schedules alone must not lose a slot that is just coming due.
    pub fn cursor_if_unchanged(&self, revised: &TimedTask) -> Option<Time> {
        let entry = self.entries.get(&revised.task.id)?;
        (entry.started.triggers.schedules == revised.triggers.schedules).then_some(entry.through)
    }

    /// The change bears on the future only: a past day that it turns into a working day is not caught up on.
    pub fn set_calendars(&mut self, calendars: Calendars, now: Time) {
        self.calendars = calendars;
        let cursor = |entry: &Entry| {
            if entry.next.is_some_and(|next| next <= now) { entry.through } else { entry.through.max(now) }
        };
        for (id, through) in Vec::from_iter(self.entries.iter().map(|(id, entry)| (*id, cursor(entry)))) {
            self.move_cursor(id, through);
        }
    }

    pub fn calendars_in_use(&self) -> Vec<(String, Id)> {
        let mut used = BTreeSet::new();
        for TimedTask { task, triggers, schedules, .. } in self.entries.values().map(|entry| &*entry.started) {
            let dependent = schedules.iter().filter(|(_, schedule)| schedule.uses_calendar());
            used.extend(dependent.map(|(index, _)| (&triggers.schedules[*index].calendar, task.space_id)));
        }
        used.into_iter().map(|(name, space)| (name.clone(), space)).collect()
    }

    pub fn followers(&self, task: Id) -> Vec<Arc<TimedTask>> {
        let ids = self.follows.range((task, Id(i64::MIN))..=(task, Id(i64::MAX)));
        ids.map(|(_, follower)| self.entries[follower].started.clone()).collect()
    }

    /// The space's tasks that have a next slot, in the order of those slots.
    pub fn waiting_in(&self, space: Id) -> Vec<(Time, Arc<TimedTask>)> {
        let all = self.by_next.iter().map(|(next, id)| (*next, &self.entries[id].started));
        all.filter(|(_, it)| it.task.space_id == space).map(|(next, it)| (next, it.clone())).collect()
    }

    pub fn first_due(&self) -> Option<Time> {
        self.by_next.first().map(|(time, _)| *time)
    }

    /// About `most` slots, those of punctual tasks first, so that a long catch-up delays nobody else.
    pub fn due(&self, now: Time, booted: Time, most: usize) -> Vec<(Arc<TimedTask>, Vec<Due>)> {
        let (mut found, mut count) = (Vec::new(), 0);
        for (_, id) in self.by_next.range(..=(now, Id(i64::MAX))).rev() {
            let Entry { started, through, .. } = &self.entries[id];
            let first = started.slot_after(*through, &self.calendars);
            let slots = std::iter::successors(first, |slot| started.slot_after(slot.at, &self.calendars));
            let slots = slots::sort_out(slots.take_while(|slot| slot.at <= now), started.triggers.missed, now, booted);
            count += slots.len();
            found.push((started.clone(), slots));
            if count >= most {
                break;
            }
        }
        found
    }
}
