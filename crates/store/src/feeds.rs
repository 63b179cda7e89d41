//! Tells those who follow a space what kind of thing has just been written in it. With no follower it costs one lock.

use std::collections::HashMap;

use lingshu_core::Id;
use parking_lot::Mutex;
use tokio::sync::watch;

use crate::changes::Insert;
use crate::{AuditRow, InvitationRow, ListingEventRow, MemberRow, PostRow, Row, RunRow, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Message,
    Members,
    Run,
    Log,
    Templates,
}

impl Topic {
    pub const ALL: [Topic; 5] = [Topic::Message, Topic::Members, Topic::Run, Topic::Log, Topic::Templates];

    fn of(table: &str) -> Option<Topic> {
        let tables = [
            (RunRow::table(), Topic::Run),
            (AuditRow::table(), Topic::Log),
            (PostRow::table(), Topic::Message),
            (MemberRow::table(), Topic::Members),
            (InvitationRow::table(), Topic::Members),
            (ListingEventRow::table(), Topic::Templates),
        ];
        tables.into_iter().find(|(name, _)| *name == table).map(|(_, topic)| topic)
    }
}

/// How often each topic has come up, so that a slow follower misses nothing and holds no queue.
type Counts = [u64; Topic::ALL.len()];

#[derive(Default)]
pub(crate) struct Feeds(Mutex<HashMap<Id, watch::Sender<Counts>>>);

impl Feeds {
    pub fn tell_of<'a>(&self, inserts: impl Iterator<Item = &'a Insert>) {
        {
            let mut feeds = self.0.lock();
            feeds.retain(|_, feed| !feed.is_closed());
            if feeds.is_empty() {
                return;
            }
        }
        for insert in inserts {
            if let Some((topic, space)) = Topic::of(insert.shape.table).and_then(|topic| Some((topic, insert.space()?)))
            {
                self.tell(space, topic);
            }
        }
    }

    fn tell(&self, space: Id, topic: Topic) {
        if let Some(feed) = self.0.lock().get(&space) {
            feed.send_modify(|counts| counts[topic as usize] += 1);
        }
    }
}

pub struct Feed {
    counts: watch::Receiver<Counts>,
    seen: Counts,
}

impl Feed {
    /// Waits for news. It may be dropped half-way.
    pub async fn next(&mut self) -> Vec<Topic> {
        // The sender stays for as long as it has a receiver.
        let _ = self.counts.changed().await;
        let now = *self.counts.borrow_and_update();
        let before = std::mem::replace(&mut self.seen, now);
        Topic::ALL.into_iter().filter(|topic| before[*topic as usize] != now[*topic as usize]).collect()
    }
}

impl Store {
    pub fn follow(&self, space: Id) -> Feed {
        let mut counts = self.writer.feeds.0.lock().entry(space).or_default().subscribe();
        let seen = *counts.borrow_and_update();
        Feed { counts, seen }
    }

    /// New rows announce themselves; this is for updates and deletions.
    pub fn announce(&self, space: Id, topic: Topic) {
        self.writer.feeds.tell(space, topic);
    }
}
