//! What the server, the supervisor and the launcher tell each other.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lingshu_gate::Usage;
use serde::{Deserialize, Serialize};

use crate::Isolation;

/// Threads count too.
pub const MOST_PROCESSES: u64 = 512;

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub work: Work,
    pub isolation: Isolation,
    /// In bytes, for all its processes together.
    pub most_memory: u64,
    pub timezone: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub enum Work {
    Function(String),
    Program { argv: Vec<String>, env: BTreeMap<String, String>, view: View },
}

/// What a program sees of the machine. Paths are free of links, but for those in `programs`.
#[derive(Default, Serialize, Deserialize)]
pub struct View {
    /// Where it starts, and may write.
    pub folder: PathBuf,
    /// The supervisor makes and removes it.
    pub temp: PathBuf,
    /// To be read, besides the system's.
    pub programs: Vec<PathBuf>,
    /// Out of sight wherever they lie, though `folder` may be inside one.
    pub hidden: Vec<PathBuf>,
    pub network: bool,
    /// It goes on reading the server's pipe. An admin chose it, and it may make links and set files' times.
    pub is_resident: bool,
}

/// The first byte of each of the supervisor's frames.
pub mod tag {
    pub const STDOUT: u8 = 1;
    pub const STDERR: u8 = 2;
    pub const REPORT: u8 = 3;
}

#[derive(Serialize, Deserialize)]
pub struct Report {
    /// So far.
    pub usage: Option<Usage>,
    /// Only in the last, once no process is left.
    pub end: Option<End>,
}

#[derive(Serialize, Deserialize)]
pub enum End {
    /// 128 and more for a signal, as a shell has it.
    Exited(i32),
    NotStarted,
    TooMuchMemory,
    TooManyProcesses,
}
