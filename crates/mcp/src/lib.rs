//! The Model Context Protocol, through its official SDK, whose types stay in this crate.

mod client;
pub mod server;

pub use client::{Content, Endpoint, Lease, Outcome, Remote, Session, Sessions, Tool};
