//! memory.md: an agent's rules as a list under headings. It holds no ids, so a rule that is read is known by its
//! words and its place.

mod lines;
mod matching;
mod reading;
mod writing;

pub(crate) use matching::import;
pub(super) use writing::entry;
pub(crate) use writing::write;
