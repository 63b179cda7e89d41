//! Tables as skills give and take them. A small one is a list of objects in a step's output; a large
//! one is a file of the run, which is written and read a row at a time.

mod argument;
mod cell;
mod column;
pub mod formats;
pub mod number;
mod reader;
mod row;
mod sink;

pub use argument::Table;
pub use cell::Cell;
pub use column::{Column, Kind};
pub use reader::{MOST_LOADED_CELLS, Reader};
pub use row::Row;
pub use sink::{OUTPUTS, Sink};
