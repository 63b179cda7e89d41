//! What tasks have lately run on a host, for people to watch. The record is each run's own log.

use std::collections::VecDeque;

use lingshu_core::{Id, Time};
use tokio::sync::watch;

/// Of each host. Older happenings are forgotten.
const MOST_BYTES: usize = 256 << 10;

/// The secrets are already out of its texts.
#[derive(Clone)]
pub enum Happening {
    Began {
        run: Id,
        at: Time,
        command: String,
    },
    Wrote {
        line: String,
    },
    /// With no code, it was stopped or cut off.
    Ended {
        exit_code: Option<u32>,
    },
}

#[derive(Default)]
pub struct Activity(watch::Sender<Recent>);

#[derive(Default)]
struct Recent {
    /// Each with the id of its command.
    happenings: VecDeque<(Id, Happening)>,
    bytes: usize,
    forgotten: usize,
}

impl Happening {
    fn bytes(&self) -> usize {
        size_of::<(Id, Happening)>()
            + match self {
                Happening::Began { command: text, .. } | Happening::Wrote { line: text } => text.len(),
                Happening::Ended { .. } => 0,
            }
    }
}

impl Activity {
    pub fn tell(&self, command: Id, happening: Happening) {
        self.0.send_modify(|recent| {
            recent.bytes += happening.bytes();
            recent.happenings.push_back((command, happening));
            while recent.bytes > MOST_BYTES
                && let Some((_, oldest)) = recent.happenings.pop_front()
            {
                recent.bytes -= oldest.bytes();
                recent.forgotten += 1;
            }
        });
    }

    /// Waits until there have been more than `seen` happenings. Gives those that are still kept,
    /// and how many there have been.
    pub async fn after(&self, seen: usize) -> (Vec<(Id, Happening)>, usize) {
        let count = |recent: &Recent| recent.forgotten + recent.happenings.len();
        let mut changes = self.0.subscribe();
        let recent = changes.wait_for(|recent| count(recent) > seen).await.expect("the sender is right here");
        (recent.happenings.iter().skip(seen.saturating_sub(recent.forgotten)).cloned().collect(), count(&recent))
    }
}
