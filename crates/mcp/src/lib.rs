//! The Model Context Protocol, through its official SDK, whose types stay in this crate.

pub mod server;
