//! Running a skill pack's script, or a command from its instructions, with its folder at hand.

use std::collections::BTreeMap;
use std::path::Path;

use lingshu_gate::{Answer, Call, Failure, Files, off_thread};
use serde_json::Value;

use super::command::Command;
use super::script::invocation;
use super::shell::shell;
use crate::text::as_text;

/// How packs' authors write their folder.
pub const BASE_DIR: &str = "{baseDir}";

pub enum Work {
    /// Its path in the pack.
    Script(String),
    Command(String),
}

pub struct Packed {
    pub work: Work,
    pub args: Vec<Value>,
    pub env: BTreeMap<String, Value>,
    pub stdin: Value,
}

impl Packed {
    pub async fn run(self, folder: &Path, call: &Call) -> Result<Answer, Failure> {
        let Packed { work, args, env, stdin } = self;
        let place = folder.to_string_lossy();
        let mut argv = match work {
            Work::Script(path) => {
                let files = Files::new(folder.into(), Vec::new());
                off_thread(move || invocation(&files, &path)).await?
            }
            // The last is its $0, so that the arguments begin at $1.
            Work::Command(text) => {
                [shell(), "-c", "--", &text.replace(BASE_DIR, &place), shell()].map(str::to_owned).to_vec()
            }
        };
        argv.extend(args.into_iter().map(as_text));
        let mut env = BTreeMap::from_iter(env.into_iter().map(|(name, value)| (name, as_text(value))));
        env.insert("PACK_DIR".to_owned(), place.into_owned());
        Command { argv, env, stdin: as_text(stdin), readable: vec![folder.into()], ..Command::default() }
            .run(call)
            .await
    }
}
