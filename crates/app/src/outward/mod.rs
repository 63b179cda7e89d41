//! Lingshu for other programs: tasks as tools, and agents as models.

mod answering;
mod asking;
mod pictures;
mod telling;
mod tools;

pub use answering::{Answering, Piece, Success, Tokens, WholeAnswer};
pub use asking::{Asked, Inquiry};
pub use tools::{RunReport, TaskTool};
