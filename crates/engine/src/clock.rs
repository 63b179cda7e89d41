use std::time::Duration;

use lingshu_core::Time;
use tokio::sync::watch;

/// A sleep does not notice the wall clock being set, or the machine being suspended; so it looks this often.
const LONGEST_NAP: Duration = Duration::from_secs(5);

/// The system's clock or, for tests, one that moves only when it is set.
#[derive(Clone, Default)]
pub struct Clock(Option<watch::Sender<Time>>);

impl Clock {
    pub fn manual(start: Time) -> Clock {
        Clock(Some(watch::Sender::new(start)))
    }

    /// Does nothing to the system's clock.
    pub fn set(&self, time: Time) {
        if let Some(hand) = &self.0 {
            hand.send_replace(time);
        }
    }

    pub fn now(&self) -> Time {
        self.0.as_ref().map_or_else(Time::now, |hand| *hand.borrow())
    }

    /// For ever, if there is no `time`.
    pub async fn sleep_until(&self, time: Option<Time>) {
        match (time, &self.0) {
            (None, _) => std::future::pending().await,
            (Some(time), Some(hand)) => drop(hand.subscribe().wait_for(|now| *now >= time).await),
            (Some(time), None) => {
                while Time::now() < time {
                    tokio::time::sleep(time.since(Time::now()).min(LONGEST_NAP)).await;
                }
            }
        }
    }
}
