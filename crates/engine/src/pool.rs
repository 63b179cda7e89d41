//! Workers, shared fairly among spaces.
//!
//! A space may take a worker only while it holds fewer than three times the number that are free.
//! So one space gets at most three quarters of them, a second three quarters of the rest, and so on;
//! and a freed worker goes to the waiting space that holds fewest.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use lingshu_core::Id;
use parking_lot::Mutex;
use tokio::sync::{Notify, oneshot};

const SHARE: usize = 3;

#[derive(Clone)]
pub(crate) struct Pool(Arc<Inner>);

struct Inner {
    state: Mutex<State>,
    released: Notify,
}

#[derive(Default)]
struct State {
    size: usize,
    busy: usize,
    draining: bool,
    tickets: u64,
    held: HashMap<Id, usize>,
    waiting: HashMap<Id, VecDeque<(u64, oneshot::Sender<Worker>)>>,
}

/// Goes back to the pool when dropped.
pub(crate) struct Worker {
    pool: Option<Pool>,
    space: Id,
}

/// A place in the queue, given up when dropped.
pub(crate) type Ticket = oneshot::Receiver<Worker>;

impl State {
    fn held(&self, space: Id) -> usize {
        self.held.get(&space).copied().unwrap_or(0)
    }

    fn may_take(&self, space: Id) -> bool {
        !self.draining && self.held(space) < SHARE * (self.size - self.busy)
    }

    fn count_taken(&mut self, space: Id) {
        self.busy += 1;
        *self.held.entry(space).or_default() += 1;
    }
}

impl Pool {
    pub fn new(size: usize) -> Pool {
        Pool(Arc::new(Inner { state: Mutex::new(State { size, ..State::default() }), released: Notify::new() }))
    }

    pub fn busy(&self) -> usize {
        self.0.state.lock().busy
    }

    pub fn is_draining(&self) -> bool {
        self.0.state.lock().draining
    }

    pub fn acquire(&self, space: Id) -> Result<Worker, Ticket> {
        let mut state = self.0.state.lock();
        if state.may_take(space) {
            state.count_taken(space);
            return Ok(Worker { pool: Some(self.clone()), space });
        }
        let (grant, ticket) = oneshot::channel();
        state.tickets += 1;
        let number = state.tickets;
        state.waiting.entry(space).or_default().push_back((number, grant));
        Err(ticket)
    }

    /// Hands out no more workers, and waits for all to come back.
    pub async fn drain(&self) {
        self.0.state.lock().draining = true;
        while self.busy() > 0 {
            self.0.released.notified().await;
        }
    }

    fn release(&self, space: Id) {
        let mut state = self.0.state.lock();
        state.busy -= 1;
        *state.held.entry(space).or_default() -= 1;
        loop {
            let next = state.waiting.iter().min_by_key(|(space, queue)| (state.held(**space), queue[0].0));
            let Some(space) = next.map(|(space, _)| *space).filter(|space| state.may_take(*space)) else { break };
            let Some(queue) = state.waiting.get_mut(&space) else { break };
            let Some((_, grant)) = queue.pop_front() else { break };
            if queue.is_empty() {
                state.waiting.remove(&space);
            }
            match grant.send(Worker { pool: Some(self.clone()), space }) {
                Ok(()) => state.count_taken(space),
                Err(mut unwanted) => unwanted.pool = None,
            }
        }
        self.0.released.notify_one();
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        if let Some(pool) = self.pool.take() {
            pool.release(self.space);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_space_can_take_every_worker_and_the_poorest_is_served_first() {
        let pool = Pool::new(16);
        let take_all = |space| std::iter::from_fn(|| pool.acquire(Id(space)).ok()).collect::<Vec<_>>();
        let (mut first, second, third) = (take_all(1), take_all(2), take_all(3));
        assert_eq!([first.len(), second.len(), third.len()], [12, 3, 1]);

        let (mut rich, mut poor) = (pool.acquire(Id(1)).err().unwrap(), pool.acquire(Id(4)).err().unwrap());
        first.pop();
        let granted = poor.try_recv();
        assert!(granted.is_ok() && rich.try_recv().is_err());
        drop((first, second, third, granted));
        assert!(rich.try_recv().is_ok());
        assert_eq!(pool.busy(), 0);
    }
}
