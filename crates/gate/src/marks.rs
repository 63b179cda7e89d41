use std::collections::HashSet;

use async_trait::async_trait;

use crate::Failure;

/// What a step has done so far, by names of its skill's choosing. It outlasts attempts, resumes and crashes.
#[async_trait]
pub trait Marks: Send + Sync {
    async fn read(&self) -> Result<HashSet<String>, Failure>;

    /// Returns once they are on disk. A name has at most 255 characters.
    async fn add(&self, names: Vec<String>) -> Result<(), Failure>;
}
