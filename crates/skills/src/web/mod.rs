//! `web.fetch` and `web.search`.

mod fetch;
mod markdown;
mod outline;
mod search;
mod searxng;

pub use fetch::Fetch;
pub use search::Search;
pub use searxng::SearxngConfig;
