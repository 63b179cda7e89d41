use lingshu_core::{Id, ResumeAction};
use lingshu_store::SignalRow;
use serde::{Deserialize, Serialize};

/// News for a run. It is a row until the run has acted on it, so no crash can lose it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Signal {
    Cancel {
        reason: String,
    },
    /// Has no effect on a run that has reached `round` already.
    Resume {
        round: i32,
        action: Option<ResumeAction>,
    },
    /// The approval or child run that this step waits for may have ended.
    Check {
        position: i64,
    },
}

impl Signal {
    pub(crate) fn row(&self, space: Id, run: Id) -> SignalRow {
        let body = serde_json::to_string(self).expect("a signal is plain data");
        SignalRow { run_id: run, id: Id::generate(), space_id: space, body }
    }
}
