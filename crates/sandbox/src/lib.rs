//! Runs programs, and functions that cannot be trusted with the server's memory, in confined processes.
//!
//! The server starts its own binary as a **supervisor**, which starts it again as a **launcher**. The launcher
//! gives up its rights and then becomes the program, or calls the function. The supervisor stays outside the
//! sandbox: it passes output on, measures, and ends every descendant when the program ends or the server's pipe
//! closes. So a cancellation, a time limit and the server's death are one case.

mod child;
mod function;
mod isolation;
mod javascript;
mod job;
mod program;
mod resident;
mod session;
mod supervisor;

#[cfg_attr(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")), path = "linux/mod.rs")]
mod platform;

pub use child::serve_if_child;
pub use function::{Entry, Function, compute, entry};
pub use isolation::Isolation;
pub use javascript::{JavaScript, run_javascript};
pub use program::{Program, has_program, run};
pub use resident::Resident;
pub use session::Ended;
