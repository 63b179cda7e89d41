//! What went wrong for an agent, on its way to whoever keeps it. Reporting never waits and writes nothing.

use lingshu_core::{Effect, Id, IncidentKind};
use tokio::sync::{Mutex, mpsc};

use crate::Engine;

/// Past this, reports are dropped. The runs' own logs still have them.
const MOST_WAITING: usize = 1024;

#[derive(Clone, Debug)]
pub struct Incident {
    pub space: Id,
    pub kind: IncidentKind,
    /// It must hold no secret.
    pub message: String,
    pub skill: Option<String>,
    /// Of a call that was made.
    pub effect: Option<Effect>,
    /// By name or id.
    pub agent: Option<String>,
    pub run: Option<Id>,
    /// Whose conversation it happened in. Nobody else is shown it.
    pub user: Option<Id>,
    /// What was asked, or else the task's name.
    pub situation: String,
}

impl Incident {
    /// About the space as a whole.
    pub fn new(space: Id, kind: IncidentKind, message: impl ToString) -> Incident {
        let (skill, effect, agent, run, user, situation) = Default::default();
        Incident { space, kind, message: message.to_string(), skill, effect, agent, run, user, situation }
    }
}

pub(crate) struct Reports(mpsc::Sender<Incident>, Mutex<mpsc::Receiver<Incident>>);

impl Default for Reports {
    fn default() -> Reports {
        let (sender, receiver) = mpsc::channel(MOST_WAITING);
        Reports(sender, Mutex::new(receiver))
    }
}

impl Engine {
    pub fn report(&self, incident: Incident) {
        let _ = self.reports.0.try_send(incident);
    }

    /// Waits for a report, and takes all that there are.
    pub async fn take_reports(&self) -> Vec<Incident> {
        let mut taken = Vec::new();
        self.reports.1.lock().await.recv_many(&mut taken, MOST_WAITING).await;
        taken
    }
}
