//! Keeps slow work off the threads that serve every run.

use serde_json::Value;

use crate::Failure;

/// Up to this many bytes are handled in less time than a move to another thread takes.
pub const LIGHT_WORK: usize = 32 << 10;

/// Runs blocking or CPU-heavy work. Dropping the future does not stop it, so it has to be bounded.
pub async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let done = tokio::task::spawn_blocking(work).await;
    done.map_err(|error| Failure::uncertain(format!("the step broke off: {error}")))?
}

/// As [`off_thread`], but light work is done on the spot.
pub async fn off_thread_unless<T: Send + 'static>(
    light: bool,
    work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    if light { work() } else { off_thread(work).await }
}

/// Looks at no more of a value than it takes to tell.
pub fn is_light(value: &Value) -> bool {
    fn spend(budget: usize, value: &Value) -> Option<usize> {
        match value {
            Value::String(text) => budget.checked_sub(8 + text.len()),
            Value::Array(items) => items.iter().try_fold(budget.checked_sub(8)?, spend),
            Value::Object(fields) => fields.values().try_fold(budget.checked_sub(8)?, spend),
            _ => budget.checked_sub(8),
        }
    }
    spend(LIGHT_WORK, value).is_some()
}
