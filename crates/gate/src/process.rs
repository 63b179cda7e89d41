//! What a call's processes are given, and what they use.

use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::Cap;

#[derive(Clone, Default)]
pub struct Processes {
    /// A process has all of the network or none: the outbound policy cannot reach into it.
    pub network: bool,
    pub timezone: Option<String>,
    /// Out of their sight, besides what the call's files forbid. The space's folder may lie inside one.
    pub hidden: Vec<PathBuf>,
    pub memory_mb: Option<Cap<u64>>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu_ms: i64,
    pub peak_memory_bytes: i64,
}

impl Usage {
    /// With that of work which began after this had ended.
    pub fn then(self, later: Usage) -> Usage {
        let peak_memory_bytes = self.peak_memory_bytes.max(later.peak_memory_bytes);
        Usage { cpu_ms: self.cpu_ms + later.cpu_ms, peak_memory_bytes }
    }
}

/// A call's usage so far. It can still be read when the call has been dropped.
#[derive(Clone, Default)]
pub struct Meter(Arc<Mutex<Option<Usage>>>);

impl Meter {
    pub fn read(&self) -> Option<Usage> {
        *self.0.lock()
    }

    pub fn set(&self, usage: Usage) {
        *self.0.lock() = Some(usage);
    }
}
