//! Skills that run a user's own code, in `lingshu-sandbox`.

mod command;
mod javascript;
mod script;
mod shell;

pub use javascript::RunJavaScript;
pub use script::RunScript;
pub use shell::RunShell;
