//! Turns that another run started, handed to the app once their end is on disk. Telling of one never waits.

use lingshu_core::RunKind;
use lingshu_store::RunRow;
use tokio::sync::{Mutex, mpsc};

use crate::Engine;

/// Past this, they go untold.
const MOST_WAITING: usize = 1024;

pub(crate) struct EndedTurns(mpsc::Sender<RunRow>, Mutex<mpsc::Receiver<RunRow>>);

impl Default for EndedTurns {
    fn default() -> EndedTurns {
        let (sender, receiver) = mpsc::channel(MOST_WAITING);
        EndedTurns(sender, Mutex::new(receiver))
    }
}

impl EndedTurns {
    pub fn tell_of(&self, run: &RunRow) {
        if run.kind == RunKind::Agent && run.parent_id.is_some() {
            let _ = self.0.try_send(run.clone());
        }
    }
}

impl Engine {
    pub async fn next_ended_child_turn(&self) -> Option<RunRow> {
        self.ended_turns.1.lock().await.recv().await
    }
}
