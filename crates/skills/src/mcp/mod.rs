//! MCP servers: their connections, their tools as a space's skills, and what those answer.

mod config;
mod output;
mod pasted;
mod secrets;
mod tools;

pub use config::{McpConfig, Transport};
pub use lingshu_mcp::{Lease, Sessions, Tool};
pub use output::OUTPUTS;
pub use pasted::{MOST_PASTED, read_pasted};
pub use secrets::conceal;
pub use tools::{Recipe, call, define, skill_name};

/// Of the connection, of its set of skills, and of their runner.
pub const KIND: &str = "mcp";
