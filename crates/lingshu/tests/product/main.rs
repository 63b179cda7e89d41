//! The whole product through its API and its command line. `LINGSHU_TEST_STORE=postgres` or `mysql`
//! runs the servers in it on that database instead of SQLite.

mod access;
mod accounts;
mod agents;
mod alerts;
mod api;
mod apis;
mod arrivals;
mod assistant;
mod audit;
mod cli;
#[cfg(target_os = "linux")]
mod code;
mod connections;
mod context;
mod crashes;
mod dashboard;
mod deadlines;
mod delivery;
mod editing;
mod enforcement;
mod examples;
mod experience;
mod firing;
mod flow;
mod folders;
mod hosts;
mod knowledge;
#[cfg(target_os = "linux")]
mod mcp;
mod memory;
mod messages;
mod models;
mod packs;
mod plazas;
mod recovery;
mod reference;
mod released_data;
mod rulebooks;
mod search;
mod sign_in;
mod souls;
mod state;
mod sub_tasks;
mod support;
mod tables;
mod tasks;
mod teams;
mod templates;
mod trials;

/// Steps run processes by starting this binary again, with this test selected.
#[test]
fn child_process() {
    lingshu_app::serve_if_child();
}
