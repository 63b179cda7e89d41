use std::io::{IsTerminal, stderr};
use std::sync::Mutex;

use lingshu_app::LogFiles;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, fmt};

/// Logs to standard error, and to `files`. `LINGSHU_LOG` overrides `usual_filter`.
pub fn start(usual_filter: &str, files: Option<LogFiles>) {
    let filter = EnvFilter::try_from_env("LINGSHU_LOG").unwrap_or_else(|_| EnvFilter::new(usual_filter));
    // The MCP SDK quotes what servers say, which may hold a secret.
    let filter = filter.add_directive("rmcp=off".parse().expect("it is a directive"));
    let screen = fmt::layer().with_target(false).with_ansi(stderr().is_terminal()).with_writer(stderr);
    let files = files.map(|files| fmt::layer().with_target(false).with_ansi(false).with_writer(Mutex::new(files)));
    tracing_subscriber::registry().with(filter).with(files).with(screen).init();
}
