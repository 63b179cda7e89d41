//! Names as people type them. A rule that a slip makes match nothing would still be shown as enforced.

use lingshu_core::{Field, Problem, excerpt, suggest};

use super::{Enforce, Names, RuleTarget};
use crate::Pattern;

/// What the names of a space's own skills begin with. Their API's or server's name follows.
const ADDED: [&str; 2] = ["api.", "mcp."];

/// As they are compared.
pub(super) fn list(names: &Option<Names>) -> Vec<String> {
    names.iter().flat_map(Names::list).map(|name| name.trim().to_lowercase()).collect()
}

/// A file's name may hold any mark, so each name stands both as it is written and as it may be meant.
pub(super) fn readings(names: &Option<Names>) -> Vec<String> {
    let mut readings = list(names);
    for written in list(names) {
        let plain = written.replace(['／', '＼', '\\'], "/").replace('＊', "*").replace('．', ".");
        for name in [&*plain].into_iter().chain(plain.split([',', '，', '、', ';', '；'])) {
            let bare = name.trim().trim_matches(|mark: char| "\"'`“”‘’「」".contains(mark));
            let tidy = Vec::from_iter(bare.split('/').map(str::trim)).join("/");
            // `**` stands for no folder too.
            readings.extend([tidy.replace("/**/", "/"), tidy].into_iter().filter(|name| !name.is_empty()));
        }
    }
    readings.sort();
    readings.dedup();
    readings
}

impl Enforce {
    /// Each name of a skill must fit one of `known`, or one of an API or MCP server that is yet to be added.
    pub fn check_skills(&self, known: &[&str], at: &Field) -> Result<(), Problem> {
        let folded = Vec::from_iter(known.iter().map(|skill| skill.to_lowercase()));
        for (action, target) in [("deny", &self.deny), ("ask", &self.ask), ("warn", &self.warn)] {
            let Some(RuleTarget { skill, host, path, connection, except, .. }) = target else { continue };
            let except = if [host, path, connection].iter().all(|names| names.is_none()) { except } else { &None };
            for (key, names) in [("skill", skill), ("except", except)] {
                if let Some(name) = list(names).iter().find(|name| !may_fit(name, &folded)) {
                    let (message, remedy) =
                        (format!("there is no skill `{}`", excerpt(name)), suggest(name, known.iter().copied()));
                    return Err(at.key(action).key(key).problem("unknown_skill", message, remedy));
                }
            }
        }
        Ok(())
    }
}

fn may_fit(name: &str, known: &[String]) -> bool {
    let pattern = Pattern::from(name.to_owned());
    if known.iter().any(|skill| pattern.matches(skill)) {
        return true;
    }
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_.*".contains(letter));
    let is_yet_to_come = |start: &&str| match name.split_once('*') {
        Some((stem, _)) => start.starts_with(stem) || stem.starts_with(start),
        None => name.strip_prefix(start).and_then(|rest| rest.split_once('.')).is_some_and(|(owner, tool)| {
            !tool.is_empty() && !known.iter().any(|skill| skill.starts_with(&format!("{start}{owner}.")))
        }),
    };
    is_plain && ADDED.iter().any(is_yet_to_come)
}
