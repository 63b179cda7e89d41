//! The server itself: its machine's load, and its log.

mod host;
mod log;

pub use host::*;
pub use log::*;
