//! The built-in skills, called through the gate as the engine calls them.

#[cfg(target_os = "linux")]
mod code;
mod connections;
mod documents;
mod file_archives;
mod file_places;
mod files;
mod flow;
mod http;
mod llm;
mod mock;
mod openapi;
mod operations;
mod seaweed;
mod space;
mod sql;
mod ssh;
mod sshd;
mod table;
mod table_books;
mod table_rows;
mod table_write;

/// Steps run processes by starting this binary again, with this test selected.
#[test]
fn child_process() {
    lingshu_skills::serve_if_child();
}
mod web;
