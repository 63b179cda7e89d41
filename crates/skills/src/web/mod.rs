//! `web.fetch` and `web.search`.

mod fetch;
mod markdown;
mod outline;
mod search;
mod searxng;

pub use fetch::{Fetch, decode_page, words_of};
pub use search::Search;
pub use searxng::SearxngConfig;
