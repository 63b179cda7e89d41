//! Cutting text into passages, and finding them again by their words and their meaning.
//!
//! Chinese is indexed as characters and pairs of characters, and only a query is split into words. So a passage is
//! found however its own sentence would have been split, and no index depends on the dictionary.

mod index;
mod query;
mod ranking;
mod sealed;
mod terms;
mod vector;

pub use index::Index;
pub use query::Query;
pub use ranking::{Match, Meaning, rank};
pub use tantivy::TantivyError as Error;
use text_splitter::{ChunkConfig, TextSplitter};
pub use vector::Vector;

/// At paragraphs, lines, sentences or words, the largest that fit. Sizes are in characters.
pub fn cut(text: &str, size: usize, overlap: usize) -> Vec<String> {
    let config = || ChunkConfig::new(size.max(1));
    let config = config().with_overlap(overlap).unwrap_or_else(|_| config());
    TextSplitter::new(config).chunks(text).map(str::to_owned).collect()
}
