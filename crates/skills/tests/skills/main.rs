//! The built-in skills, called through the gate as the engine calls them.

mod connections;
mod files;
mod flow;
mod http;
mod llm;
mod mock;
mod space;
mod sql;
mod ssh;
mod sshd;
mod table;
mod table_books;
mod table_write;
