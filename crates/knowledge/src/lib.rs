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
pub use query::{Query, parts_to_find};
pub use ranking::{Match, Meaning, rank};
pub use tantivy::TantivyError as Error;
pub use terms::plain;
use text_splitter::{ChunkConfig, ChunkSizer, TextSplitter};
pub use vector::Vector;

/// At paragraphs, lines, sentences or words, the largest that fit. Sizes are in characters.
pub fn cut(text: &str, size: usize, overlap: usize) -> Vec<String> {
    cut_by(|text| text.chars().count(), text, size, overlap)
}

struct Measure(fn(&str) -> usize);

impl ChunkSizer for Measure {
    fn size(&self, text: &str) -> usize {
        self.0(text)
    }
}

/// The same, with sizes in another unit, such as tokens.
pub fn cut_by(measure: fn(&str) -> usize, text: &str, size: usize, overlap: usize) -> Vec<String> {
    let config = || ChunkConfig::new(size.max(1)).with_sizer(Measure(measure));
    let config = config().with_overlap(overlap).unwrap_or_else(|_| config());
    let (splitter, mut rest, mut passages) = (TextSplitter::new(config), text, Vec::new());
    while !rest.is_empty() {
        // The splitter's time grows with the square of a sentence's length, so it sees a few passages at a time.
        let window = &rest[..rest.floor_char_boundary(16 * size.max(1))];
        let mut found = Vec::from_iter(splitter.chunk_indices(window));
        let unfinished = found.pop_if(|(start, _)| *start > 0 && window.len() < rest.len());
        passages.extend(found.into_iter().map(|(_, passage)| passage.to_owned()));
        rest = &rest[unfinished.map_or(window.len(), |(start, _)| start)..];
    }
    passages
}
