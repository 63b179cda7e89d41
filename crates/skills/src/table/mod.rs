//! `table.read` and `table.write`: CSV, Excel and JSON files.

mod read;
mod write;

pub use read::Read;
pub use write::Write;
