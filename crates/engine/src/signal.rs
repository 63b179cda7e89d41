use std::collections::BTreeMap;

use lingshu_core::{Id, ResumeAction};
use lingshu_store::SignalRow;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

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
        decisions: Decisions,
    },
    /// Marks an ended run's uncertain steps, and the run, as failed.
    GiveUp,
    /// The approval or child run that this step waits for may have ended.
    Check {
        position: i64,
    },
}

/// What a person says of the steps that did not succeed. One that is not mentioned is done again.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Decisions {
    /// For the uncertain steps or, if there are none, for the failed ones.
    pub action: Option<ResumeAction>,
    /// `retry` or `skip` for single steps, such as `send[3]`, in place of `action`.
    pub steps: BTreeMap<String, ResumeAction>,
}

impl Signal {
    pub(crate) fn row(&self, space: Id, run: Id) -> SignalRow {
        let body = serde_json::to_string(self).expect("a signal is plain data");
        SignalRow { run_id: run, id: Id::generate(), space_id: space, body }
    }
}
