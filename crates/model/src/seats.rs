//! How many requests a server is sent at once. The rest wait here, in the order in which they came.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Weak};

use parking_lot::Mutex;
use tokio::sync::watch;

use crate::{Model, Provider};

/// By origin and key, since a hosted service limits each of its customers apart.
type Rooms = HashMap<(String, Option<String>), Weak<Room>>;

static ROOMS: LazyLock<Mutex<Rooms>> = LazyLock::new(Mutex::default);

#[derive(Default)]
struct Room {
    door: tokio::sync::Mutex<()>,
    taken: watch::Sender<u32>,
    /// Whether the one at the door is waiting for a seat.
    is_wanted: watch::Sender<bool>,
}

impl Room {
    fn take(self: &Arc<Room>) -> Seat {
        self.is_wanted.send_replace(false);
        self.taken.send_modify(|taken| *taken += 1);
        Seat(self.clone())
    }
}

/// It is given up when dropped.
pub struct Seat(Arc<Room>);

impl Seat {
    /// Ends when someone is kept waiting for a seat.
    pub async fn until_wanted(&self) {
        let _ = self.0.is_wanted.subscribe().wait_for(|is_wanted| *is_wanted).await;
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.0.taken.send_modify(|taken| *taken -= 1);
    }
}

impl Model {
    /// Waits until the server has fewer requests than this model's limit, whoever made them.
    pub async fn seat(&self) -> Seat {
        let (room, limit) = (self.room(), self.seats());
        let _first = room.door.lock().await;
        let is_full = *room.taken.borrow() >= limit;
        room.is_wanted.send_replace(is_full);
        let _ = room.taken.subscribe().wait_for(|taken| *taken < limit).await;
        room.take()
    }

    /// One that nobody else is waiting for.
    pub async fn spare_seat(&self) -> Seat {
        let (room, limit) = (self.room(), self.seats());
        loop {
            let _ = room.taken.subscribe().wait_for(|taken| *taken < limit).await;
            let _first = room.door.lock().await;
            if *room.taken.borrow() < limit {
                return room.take();
            }
        }
    }

    fn seats(&self) -> u32 {
        self.concurrency.unwrap_or(match self.provider {
            Provider::Ollama | Provider::LlamaCpp => 4,
            _ => 32,
        })
    }

    fn room(&self) -> Arc<Room> {
        let server =
            (self.url.origin().ascii_serialization(), self.key.clone().filter(|_| !self.has_placeholder_key()));
        let mut rooms = ROOMS.lock();
        rooms.retain(|_, room| room.strong_count() > 0);
        let room = rooms.get(&server).and_then(Weak::upgrade).unwrap_or_default();
        rooms.insert(server, Arc::downgrade(&room));
        room
    }
}
