//! Who is looking after each live run, and which runs each task has. All of it is derived from the
//! rows at start-up, so a dead run can never hold a place.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use lingshu_core::{Id, Origin, WaitingFor};
use lingshu_gate::{Draft, Words};
use lingshu_store::RunRow;
use parking_lot::Mutex;
use tokio::sync::{Notify, watch};

use crate::Engine;

/// In one space.
pub const MOST_LIVE_RUNS: usize = 100_000;

pub(crate) struct Handle {
    pub space: Id,
    pub run: Id,
    /// There may be signal rows to read.
    pub signalled: AtomicBool,
    pub wake: Notify,
    pub committed: watch::Sender<()>,
    /// Only a turn has one.
    pub draft: OnceLock<Draft>,
}

#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub scheduled: bool,
    /// It starts only when the runs ahead of it have ended.
    pub behind: bool,
}

impl Place {
    pub fn of(run: &RunRow) -> Place {
        Place { scheduled: run.origin == Origin::Schedule, behind: run.waiting_for == Some(WaitingFor::PreviousRun) }
    }
}

/// A task's live runs, oldest first.
pub(crate) type Lane = BTreeMap<Id, Place>;

#[derive(Default)]
pub(crate) struct Live(Mutex<State>);

#[derive(Default)]
struct State {
    handles: HashMap<Id, Arc<Handle>>,
    lanes: HashMap<Id, Lane>,
    task_of_run: HashMap<Id, Id>,
    /// Runs whose end is being committed. Each sender is dropped when its run leaves its lane.
    leaving: HashMap<Id, watch::Sender<()>>,
    per_space: HashMap<Id, usize>,
}

impl Live {
    /// A new handle, whose taker must look after the run; or none, if someone already does.
    pub fn claim(&self, space: Id, run: Id, signalled: bool) -> Option<Arc<Handle>> {
        let mut state = self.0.lock();
        match state.handles.entry(run) {
            Entry::Occupied(held) => {
                held.get().signalled.fetch_or(signalled, SeqCst);
                held.get().wake.notify_one();
                None
            }
            Entry::Vacant(free) => {
                let (wake, committed) = (Notify::new(), watch::Sender::new(()));
                let handle = Arc::new(Handle {
                    space,
                    run,
                    signalled: signalled.into(),
                    wake,
                    committed,
                    draft: OnceLock::new(),
                });
                free.insert(handle.clone());
                *state.per_space.entry(space).or_default() += 1;
                Some(handle)
            }
        }
    }

    /// Refused if a signal has come meanwhile; the lock makes sure that none slips between.
    pub fn release(&self, handle: &Handle) -> bool {
        let mut state = self.0.lock();
        let is_done = !handle.signalled.load(SeqCst);
        if is_done {
            state.handles.remove(&handle.run);
            *state.per_space.entry(handle.space).or_default() -= 1;
        }
        is_done
    }

    pub fn join_lane(&self, run: &RunRow) {
        if let Some(task) = run.own_task() {
            let mut state = self.0.lock();
            state.task_of_run.insert(run.id, task);
            state.lanes.entry(task).or_default().insert(run.id, Place::of(run));
        }
    }

    pub fn begin_leaving(&self, run: &RunRow) {
        if run.own_task().is_some() {
            self.0.lock().leaving.insert(run.id, watch::Sender::new(()));
        }
    }

    pub fn leave_lane(&self, run: Id) {
        let State { lanes, handles, task_of_run, leaving, .. } = &mut *self.0.lock();
        leaving.remove(&run);
        let Some(Entry::Occupied(mut lane)) = task_of_run.remove(&run).map(|task| lanes.entry(task)) else { return };
        lane.get_mut().remove(&run);
        match lane.get().first_key_value() {
            Some((next, place)) if place.behind => {
                handles.get(next).into_iter().for_each(|next| next.wake.notify_one())
            }
            Some(_) => {}
            None => drop(lane.remove()),
        }
    }

    pub fn wake<'a>(&self, runs: impl IntoIterator<Item = &'a Id>) {
        let state = self.0.lock();
        runs.into_iter().filter_map(|run| state.handles.get(run)).for_each(|handle| handle.wake.notify_one());
    }

    pub fn is_first(&self, run: &RunRow) -> bool {
        let state = self.0.lock();
        run.task_id.and_then(|task| state.lanes.get(&task)?.keys().next()).is_none_or(|first| *first == run.id)
    }

    pub fn lane(&self, task: Id) -> Lane {
        self.0.lock().lanes.get(&task).cloned().unwrap_or_default()
    }

    /// Without any run that is already ended on disk, which is so a moment before its keeper hears of it.
    pub async fn settled_lane(&self, task: Id) -> Lane {
        let leaving = {
            let State { lanes, leaving, .. } = &*self.0.lock();
            let runs = lanes.get(&task).into_iter().flat_map(Lane::keys);
            Vec::from_iter(runs.filter_map(|run| Some(leaving.get(run)?.subscribe())))
        };
        for mut run in leaving {
            let _ = run.changed().await;
        }
        self.lane(task)
    }

    pub fn is_kept(&self, run: Id) -> bool {
        self.0.lock().handles.contains_key(&run)
    }

    pub fn count(&self) -> usize {
        self.0.lock().handles.len()
    }
}

/// Take one before reading a run; it tells when to read again.
pub struct Watch(Option<watch::Receiver<()>>);

impl Watch {
    pub async fn changed(self) {
        match self.0 {
            Some(mut committed) => drop(committed.changed().await),
            None => tokio::time::sleep(Duration::from_millis(100)).await,
        }
    }
}

impl Engine {
    pub fn watch(&self, run: Id) -> Watch {
        Watch(self.live.0.lock().handles.get(&run).map(|handle| handle.committed.subscribe()))
    }

    /// What a live turn's model is writing. It closes when the run has ended.
    pub fn words(&self, run: Id) -> Option<watch::Receiver<Words>> {
        self.live.0.lock().handles.get(&run).map(|handle| handle.draft.get_or_init(Draft::default).follow())
    }

    /// Whether it is live, or has only just ended.
    pub fn is_kept(&self, run: Id) -> bool {
        self.live.is_kept(run)
    }

    pub fn live_runs(&self, task: Id) -> Vec<Id> {
        self.live.lane(task).into_keys().collect()
    }

    pub fn count_live_runs(&self, task: Id) -> usize {
        self.live.0.lock().lanes.get(&task).map_or(0, Lane::len)
    }

    pub fn is_full(&self, space: Id) -> bool {
        self.live.0.lock().per_space.get(&space).is_some_and(|count| *count >= MOST_LIVE_RUNS)
    }
}
