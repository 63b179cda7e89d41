//! What becomes of a due slot under `missed` and `overlap`. Pure.

use std::time::Duration;

use lingshu_core::{SkipReason, Time};
use lingshu_task::{Missed, Overlap};

use crate::live::Lane;

/// A running server that finds a slot later than this was suspended, or cut off from its database.
const GRACE: Duration = Duration::from_secs(60);
const MOST_CATCH_UPS: usize = 100;
const MOST_QUEUED: usize = 10;
/// A longer backlog is recorded over several passes.
const MOST_AT_ONCE: usize = 1000;

#[derive(Clone, Debug)]
pub(super) struct Due {
    pub at: Time,
    pub holiday: Option<String>,
    pub trigger: usize,
    pub timeliness: Timeliness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Timeliness {
    OnTime,
    CatchUp,
    Missed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Run,
    /// Run when the task's live runs have ended.
    Queue,
    /// Cancel the scheduled ones among them, and queue.
    Replace,
    Skip(SkipReason),
}

/// Marks the slots that were missed, and the latest of those as the ones to catch up on.
pub(super) fn sort_out(mut due: impl Iterator<Item = Due>, missed: Missed, now: Time, booted: Time) -> Vec<Due> {
    let catch_ups = match missed {
        Missed::Skip => 0,
        Missed::Once => 1,
        Missed::All => MOST_CATCH_UPS,
    };
    let (mut slots, mut late) = (Vec::new(), Vec::new());
    for mut slot in due.by_ref() {
        if slot.holiday.is_none() && (slot.at < booted || now.since(slot.at) > GRACE) {
            slot.timeliness = Timeliness::Missed;
            late.push(slots.len());
        }
        slots.push(slot);
        if late.len() > MOST_AT_ONCE + catch_ups {
            // Enough later ones are known for these not to be among the latest.
            slots.truncate(late[MOST_AT_ONCE]);
            return slots;
        }
    }
    late.iter().rev().take(catch_ups).for_each(|&index| slots[index].timeliness = Timeliness::CatchUp);
    slots
}

pub(super) fn judge(slot: &Due, overlap: Overlap, lane: &Lane) -> Verdict {
    // The first of a lane is the one that runs, whatever it once waited for.
    let queued = || lane.values().skip(1).filter(|place| place.behind).count();
    match (slot.timeliness, overlap) {
        _ if slot.holiday.is_some() => Verdict::Skip(SkipReason::Holiday),
        (Timeliness::Missed, _) => Verdict::Skip(SkipReason::Missed),
        _ if lane.is_empty() => Verdict::Run,
        (_, Overlap::Allow) => Verdict::Run,
        // Catch-ups come due together, and would otherwise skip or replace one another.
        (Timeliness::CatchUp, _) if queued() < MOST_CATCH_UPS => Verdict::Queue,
        (Timeliness::OnTime, Overlap::Queue) if queued() < MOST_QUEUED => Verdict::Queue,
        (Timeliness::CatchUp, _) | (_, Overlap::Queue) => Verdict::Skip(SkipReason::QueueFull),
        (_, Overlap::Skip) => Verdict::Skip(SkipReason::Overlap),
        (_, Overlap::Replace) => Verdict::Replace,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_outage_records_every_slot_and_catches_up_only_on_the_latest() {
        for (missed, expected) in [(Missed::Skip, 0), (Missed::Once, 1), (Missed::All, 100)] {
            let (now, mut recorded) = (Time(5_000_500), Vec::<Due>::new());
            while recorded.len() < 5000 {
                let slot = |n| Due { at: Time(n * 1000), holiday: None, trigger: 0, timeliness: Timeliness::OnTime };
                recorded.extend(sort_out((recorded.len() as i64 + 1..=5000).map(slot), missed, now, now));
            }
            let (skipped, caught_up) = recorded.split_at(5000 - expected);
            assert!(skipped.iter().all(|slot| slot.timeliness == Timeliness::Missed));
            assert!(caught_up.iter().all(|slot| slot.timeliness == Timeliness::CatchUp));
        }
    }
}
