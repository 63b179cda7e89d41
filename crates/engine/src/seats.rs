//! Which runs each agent has under way, and which wait for a rule to let them begin. It is derived from the rows at
//! start-up. A run below one of the same agent shares that one's seat.

use std::collections::{BTreeSet, HashMap, HashSet};

use lingshu_core::Id;
use parking_lot::Mutex;

use crate::Engine;

#[derive(Default)]
pub(crate) struct Seats(Mutex<State>);

#[derive(Default)]
struct State {
    rolls: HashMap<Id, Roll>,
    agent_of_run: HashMap<Id, Id>,
}

#[derive(Default)]
struct Roll {
    seated: HashSet<Id>,
    /// The oldest first.
    waiting: BTreeSet<Id>,
}

impl Engine {
    pub(crate) fn runs_of_agent(&self, agent: Id) -> usize {
        self.seats.0.lock().rolls.get(&agent).map_or(0, |roll| roll.seated.len())
    }

    pub(crate) fn is_seated(&self, agent: Id, run: Id) -> bool {
        self.seats.0.lock().rolls.get(&agent).is_some_and(|roll| roll.seated.contains(&run))
    }

    /// If there is none for it, the run is woken when there may be.
    pub(crate) fn take_seat(&self, agent: Id, run: Id, most: Option<u32>) -> bool {
        let mut state = self.seats.0.lock();
        state.agent_of_run.insert(run, agent);
        let roll = state.rolls.entry(agent).or_default();
        roll.waiting.insert(run);
        let free = most.map(|most| (most as usize).saturating_sub(roll.seated.len()));
        let is_its_turn = free.is_none_or(|free| roll.waiting.iter().take(free).any(|waiting| *waiting == run));
        if is_its_turn {
            roll.waiting.remove(&run);
            roll.seated.insert(run);
            self.live.wake(roll.waiting.first());
        }
        is_its_turn
    }

    pub(crate) fn leave_seat(&self, run: Id) {
        let State { rolls, agent_of_run } = &mut *self.seats.0.lock();
        if let Some(roll) = agent_of_run.remove(&run).and_then(|agent| rolls.get_mut(&agent)) {
            roll.seated.remove(&run);
            roll.waiting.remove(&run);
            self.live.wake(roll.waiting.first());
        }
    }

    /// So that they see changed rules. None stands for all agents.
    pub(crate) fn wake_runs_of(&self, agent: Option<Id>) {
        for (_, roll) in self.seats.0.lock().rolls.iter().filter(|(id, _)| agent.is_none_or(|agent| agent == **id)) {
            self.live.wake(roll.seated.iter().chain(roll.waiting.first()));
        }
    }
}
