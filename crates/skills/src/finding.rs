//! What trying a connection has shown.

use lingshu_gate::{Barrier, Failure};

/// Stable, for programs and translations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ConnectionVerdict)]
pub enum Verdict {
    Connected,
    /// The server answered, but in a way that says nothing about the credentials.
    Reached,
    BadCredentials,
    /// The server has no such model, or is not at that address.
    UnknownModel,
    /// Nobody has confirmed the SSH host's key yet.
    UnknownHostKey,
    ChangedHostKey,
    TimedOut,
    Failed,
}

pub struct Finding {
    pub verdict: Verdict,
    pub message: String,
    /// The fingerprint that an SSH host showed, if it is not the pinned one.
    pub host_key: Option<String>,
    pub refused_by: Option<Barrier>,
}

impl Verdict {
    pub fn is_ok(self) -> bool {
        matches!(self, Verdict::Connected | Verdict::Reached)
    }

    pub(crate) fn because(self, message: impl ToString) -> Finding {
        Finding { verdict: self, message: message.to_string(), host_key: None, refused_by: None }
    }
}

impl From<Failure> for Finding {
    fn from(failure: Failure) -> Finding {
        Finding { refused_by: failure.refused_by, ..Verdict::Failed.because(failure.message) }
    }
}
