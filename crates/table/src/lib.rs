//! Tables as skills give and take them. A small one is a list of objects in a step's output; a large
//! one is a file of the run, which is written and read a row at a time.

mod argument;
mod cell;
mod column;
pub mod formats;
pub mod number;
mod output;
mod reader;
mod row;
mod sink;
mod sorting;
pub mod values;

pub use argument::Table;
pub use cell::Cell;
pub use column::{Column, Kind};
pub use output::{load_rows, open_kept, output_preview, whole_output};
pub use reader::Reader;
pub use row::Row;
pub use sink::{OUTPUTS, Sink};
pub use sorting::sort;
