//! The built-in skills, and the kinds of connection that they use.

mod agent;
mod code;
mod connection;
mod document;
mod file;
mod finding;
mod flow;
pub mod form;
mod http;
pub mod llm;
pub mod mcp;
mod mqtt;
mod notify;
pub mod openapi;
mod operations;
mod outside;
mod preview;
mod sql;
pub mod ssh;
mod state;
mod table;
mod text;
mod variable;
mod web;

pub use code::{COMMAND_OUTPUTS, packed};
pub use connection::{CONNECTION_KINDS, check_connection, test_connection};
pub use document::{LARGEST_FORM, extract, format_of_file, format_of_text, placeholders, plain_text};
pub use finding::{Finding, Verdict};
pub use lingshu_document::Text as Extracted;
use lingshu_gate::Registry;
pub use lingshu_sandbox::{Isolation, has_program};
use lingshu_sandbox::{JavaScript, entry};
pub use lingshu_table::formats::{Glance, Options as TableOptions};
use lingshu_table::number;
pub use notify::{CHANNELS, channel_fault};
pub use number::{parse_json, protect_numbers};
pub use outside::OUTSIDE_KIND;
pub use preview::{Preview, preview};
pub use sql::{DatabaseColumn, DatabaseTable, database_columns, database_tables};
pub use text::decode;
pub use variable::VARIABLE_KIND;

/// Steps run processes by starting this binary again, so call this first; in such a process it never returns.
pub fn serve_if_child() {
    lingshu_sandbox::serve_if_child(&[
        entry::<JavaScript>(),
        entry::<document::Reading>(),
        entry::<document::Extracting>(),
        entry::<document::Filling>(),
        entry::<document::Surveying>(),
    ]);
}

pub fn registry() -> Registry {
    let mut registry = Registry::default();
    registry.add(flow::Set);
    registry.add(flow::Sleep);
    registry.add(flow::Approve);
    registry.add(flow::RunTask);
    registry.add(state::Remember);
    registry.add(agent::RunAgent);
    registry.add(outside::AskOutside);
    registry.add_inner(agent::CheckAnswer);
    registry.add(file::List);
    registry.add(file::Read);
    registry.add(file::Write);
    registry.add(file::Append);
    registry.add(file::Replace);
    registry.add(file::Copy);
    registry.add(file::Move);
    registry.add(file::Delete);
    registry.add(file::Archive);
    registry.add(file::Extract);
    registry.add_source("file", file::Arrivals);
    registry.add_source("mqtt", mqtt::Messages);
    registry.add(code::RunShell);
    registry.add(code::RunScript);
    registry.add(code::RunJavaScript);
    registry.add(document::Read);
    registry.add(document::WriteReport);
    registry.add(document::Fill);
    registry.add(http::HttpRequest);
    registry.add_runner(openapi::Operations);
    registry.add(web::Fetch);
    registry.add(web::Search);
    registry.add(table::Read);
    registry.add(table::Write);
    registry.add(ssh::Run);
    operations::register(&mut registry);
    sql::register(&mut registry);
    llm::register(&mut registry);
    registry.add(notify::Notify);
    registry
}
