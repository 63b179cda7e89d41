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
}

/// It is given up when dropped.
pub struct Seat(Arc<Room>);

impl Drop for Seat {
    fn drop(&mut self) {
        self.0.taken.send_modify(|taken| *taken -= 1);
    }
}

impl Model {
    /// Waits until the server has fewer requests than this model's limit, whoever made them.
    pub async fn seat(&self) -> Seat {
        let limit = self.concurrency.unwrap_or(match self.provider {
            Provider::Ollama | Provider::LlamaCpp => 4,
            _ => 32,
        });
        let room = self.room();
        let _first = room.door.lock().await;
        let _ = room.taken.subscribe().wait_for(|taken| *taken < limit).await;
        room.taken.send_modify(|taken| *taken += 1);
        Seat(room.clone())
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
