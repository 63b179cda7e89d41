//! The server itself: its machine's load, and its log.

mod log;

pub use lingshu_engine::Host;
pub use log::*;

impl crate::App {
    pub async fn host(&self) -> crate::Result<Host> {
        Ok(self.engine.host().await)
    }
}
