//! Task documents: reading and checking them, and deciding which step comes next. No I/O.

mod alerts;
mod arguments;
mod arithmetic;
mod comparing;
mod document;
mod graph;
mod inputs;
mod jinja;
mod lists;
mod news;
mod plan;
mod references;
mod scope;
mod script;
mod source;
mod state;
mod tables;
mod template;
mod trial;
mod triggers;
mod walk;
mod watched;
mod window;
pub mod yaml;

pub use alerts::{AlertPolicy, Channel, Language};
pub use document::{Document, Missed, Outcome, Overlap};
pub use news::News;
pub use plan::{MOST_DOCUMENT_BYTES, MOST_STEPS, Plan, Skills, Step};
pub use scope::Facts;
pub use script::is_script;
pub use tables::LoadRows;
pub use trial::{Sample, Source, Trial};
pub use triggers::{Follows, Timing, Triggers};
pub use walk::{Ending, MOST_OUTPUT_BYTES, Move, Position, Walk};
pub use watched::{FileTrigger, MqttTrigger, Watched};
