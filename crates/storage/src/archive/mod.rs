//! Zip archives. Each chunk is worked on off-thread by itself, so that a dropped call stops at once.

mod packing;
mod unpacking;

pub use packing::pack;
pub use unpacking::{unpack, unpack_in_memory};
