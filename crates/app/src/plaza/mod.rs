//! The catalogue of templates: the task plaza, the agent plaza, and what each team shares.

mod views;

use lingshu_task::Language;
pub use views::*;

/// The first that Lingshu speaks, of those in an `Accept-Language` header.
pub fn language_of(accepted: &str) -> Option<Language> {
    accepted.split(',').find_map(|tag| match &*tag.trim().get(..2)?.to_ascii_lowercase() {
        "zh" => Some(Language::Zh),
        "en" => Some(Language::En),
        _ => None,
    })
}
