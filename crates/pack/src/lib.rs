//! Skill packs: folders with a `SKILL.md`, as OpenClaw and ClawHub write them. This crate reads and writes them, and
//! knows nothing of spaces or agents. Everything here blocks, and its errors are sentences for the pack's author.

mod archive;
mod disk;
mod front;
mod manifest;
mod needs;
mod pack;

pub use manifest::Manifest;
pub use needs::{Need, NeedKind, is_variable_name};
pub use pack::{Files, MAIN_FILE, MOST_BYTES, Pack, is_script, text_of};

type Result<T> = std::result::Result<T, String>;

/// The pack with which an agent writes packs.
pub fn built_in() -> Pack {
    let files = Files::from([(MAIN_FILE.to_owned(), include_bytes!("../built-in/pack-writer/SKILL.md").to_vec())]);
    Pack::new(files, None).expect("the built-in pack is sound")
}
