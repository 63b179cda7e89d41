//! Skills that run a user's own code, in `lingshu-sandbox`.

mod command;
mod javascript;
pub mod packed;
mod script;
mod shell;

pub use command::{OUTPUTS as COMMAND_OUTPUTS, exit_failure};
pub use javascript::RunJavaScript;
pub use script::RunScript;
pub use shell::RunShell;

pub fn accepted_exit_codes() -> crate::form::Hints {
    crate::form::label("Exit codes that count as success", "算作成功的退出码")
        .help("0 总是算作成功。例如 grep 没有找到内容时退出码为 1。")
        .advanced()
}
