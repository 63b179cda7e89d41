//! Each robot's rate limit, shared by every run in the process.

use std::collections::{HashMap, VecDeque};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use lingshu_gate::Failure;
use parking_lot::Mutex;

use crate::fingerprint;

const LONGEST_WAIT: Duration = Duration::from_secs(3600);
/// A service that throttles more often than this in a row is not merely busy.
const MOST_HOLDS: u32 = 3;
/// Longer than any rate's period.
const MEMORY: Duration = Duration::from_secs(300);

static ROBOTS: LazyLock<Mutex<HashMap<String, Robot>>> = LazyLock::new(Mutex::default);

pub struct Rate {
    most: usize,
    period: Duration,
}

/// The periods are a little long, since requests do not all take the same time to arrive.
impl Rate {
    pub const fn per_second(most: usize) -> Rate {
        Rate { most, period: Duration::from_millis(1200) }
    }

    pub const fn per_minute(most: usize) -> Rate {
        Rate { most, period: Duration::from_secs(62) }
    }
}

pub struct Pace {
    key: String,
    rates: &'static [Rate],
}

struct Robot {
    /// Newest first.
    sent: VecDeque<Instant>,
    held_until: Instant,
    holds: u32,
    /// Each who must wait is told a later time than the last, so that they do not all come back at once.
    queue_ends: Instant,
}

impl Pace {
    pub fn new(robot: &[&str], rates: &'static [Rate]) -> Pace {
        Pace { key: fingerprint(robot), rates }
    }

    /// Counts one message as sent, or says when to ask again.
    pub fn take_turn(&self) -> Result<Option<Duration>, Failure> {
        self.with(|robot, now| robot.take_turn(self.rates, now))
    }

    /// Keeps everyone away for as long as the service asks. False if waiting is no longer the answer.
    pub fn hold(&self, wait: Duration) -> bool {
        wait < LONGEST_WAIT && self.with(|robot, now| robot.hold(wait, now))
    }

    pub fn was_accepted(&self) {
        self.with(|robot, _| robot.holds = 0);
    }

    fn with<T>(&self, change: impl FnOnce(&mut Robot, Instant) -> T) -> T {
        let (mut robots, now) = (ROBOTS.lock(), Instant::now());
        if robots.get(&self.key).is_none_or(|robot| robot.is_idle(now)) {
            robots.retain(|_, robot| !robot.is_idle(now));
        }
        change(robots.entry(self.key.clone()).or_insert_with(|| Robot::new(now)), now)
    }
}

impl Robot {
    fn new(now: Instant) -> Robot {
        Robot { sent: VecDeque::new(), held_until: now, holds: 0, queue_ends: now }
    }

    fn is_idle(&self, now: Instant) -> bool {
        self.sent.front().into_iter().chain([&self.held_until, &self.queue_ends]).all(|time| *time + MEMORY < now)
    }

    fn take_turn(&mut self, rates: &[Rate], now: Instant) -> Result<Option<Duration>, Failure> {
        let free = |rate: &Rate| Some((*self.sent.get(rate.most - 1)? + rate.period, rate.period / rate.most as u32));
        let (free_at, spacing) = rates.iter().filter_map(free).fold((self.held_until, Duration::ZERO), Ord::max);
        if free_at <= now {
            self.sent.push_front(now);
            self.sent.truncate(rates.iter().map(|rate| rate.most).max().unwrap_or(1));
            return Ok(None);
        }
        let turn = free_at.max(self.queue_ends);
        if turn - now > LONGEST_WAIT {
            let message =
                "more than an hour's messages are waiting for this channel. Send fewer, or gather them in one";
            return Err(Failure { retry_after: Some(LONGEST_WAIT), ..Failure::not_applied(message) });
        }
        self.queue_ends = turn + spacing;
        Ok(Some(turn - now))
    }

    fn hold(&mut self, wait: Duration, now: Instant) -> bool {
        // Requests that were refused together count once.
        self.holds += u32::from(self.held_until <= now);
        self.held_until = self.held_until.max(now + wait.max(Duration::from_secs(1)));
        self.holds <= MOST_HOLDS
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;
    use std::collections::BinaryHeap;

    use super::*;

    #[test]
    fn a_crowd_stays_within_every_rate_and_does_not_keep_asking() {
        let (rates, start) = ([Rate::per_second(5), Rate::per_minute(100)], Instant::now());
        let (mut robot, mut sent, mut asked) = (Robot::new(start), Vec::new(), 0);
        let mut waiting = BinaryHeap::from(vec![Reverse(start); 1000]);
        while let Some(Reverse(now)) = waiting.pop() {
            asked += 1;
            match robot.take_turn(&rates, now).unwrap() {
                Some(wait) => waiting.push(Reverse(now + wait)),
                None => sent.push(now),
            }
        }
        assert!(sent.windows(6).all(|six| six[5] - six[0] > Duration::from_secs(1)));
        assert!(sent.windows(101).all(|many| many[100] - many[0] > Duration::from_secs(60)));
        assert!(sent[999] - start < Duration::from_secs(15 * 60) && asked < 5000, "{asked}");
    }

    #[test]
    fn the_queue_and_the_patience_with_throttling_are_bounded() {
        let (rates, now) = ([Rate::per_minute(20)], Instant::now());
        let mut robot = Robot::new(now);
        let admitted = (0..5000).take_while(|_| robot.take_turn(&rates, now).is_ok()).count();
        assert!((1100..1200).contains(&admitted), "{admitted}");

        let second = Duration::from_secs(1);
        assert!((0..10).all(|_| robot.hold(second, now)));
        assert_eq!([1, 2, 3].map(|n| robot.hold(second, now + second * n)), [true, true, false]);
    }
}
