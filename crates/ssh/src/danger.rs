//! Spots commands that a person should approve. It guards against slips, and does not parse shell:
//! it would rather ask once too often.

/// The default list, one entry on a line.
pub const DANGEROUS: &str = include_str!("dangerous.txt");

/// What follows these is looked at, not run: `last reboot`, `grep shutdown`.
const HARMLESS: [&str; 8] = ["grep", "egrep", "zgrep", "last", "journalctl", "ls", "man", "which"];

/// The first entry whose first word is in one of the script's commands, with its other words
/// anywhere after it in that command.
pub fn find_danger<'a>(script: &str, entries: &'a [String]) -> Option<&'a str> {
    let patterns = Vec::from_iter(entries.iter().map(|entry| (entry.as_str(), plain(entry))));
    let script = plain(script);
    let lines = script.lines().filter(|line| !line.trim_start().starts_with('#'));
    lines.flat_map(|line| line.split([';', '|', '&', '(', ')', '`'])).find_map(|command| {
        let mut words = Vec::from_iter(command.split_whitespace());
        if HARMLESS.contains(words.first()?) {
            words.drain(..words.iter().position(|word| *word == ">")?);
        }
        patterns.iter().find(|(_, pattern)| matches(pattern, &words)).map(|(entry, _)| *entry)
    })
}

fn plain(text: &str) -> String {
    text.to_lowercase().replace("\\\n", "").replace(['\'', '"', '\\'], "").replace('>', " > ")
}

fn matches(pattern: &str, words: &[&str]) -> bool {
    let mut wanted = pattern.split_whitespace();
    let Some(program) = wanted.next() else { return false };
    let is_program = |word: &&str| fits(program, word) || word.rsplit('/').next().is_some_and(|end| fits(program, end));
    let Some(start) = words.iter().position(is_program) else { return false };
    wanted.all(|wanted| words[start + 1..].iter().any(|word| fits(wanted, word)))
}

/// `name*` fits any ending, and `-r` fits `-rf`.
fn fits(wanted: &str, word: &str) -> bool {
    match (wanted.strip_suffix('*'), wanted.strip_prefix('-'), word.strip_prefix('-')) {
        (Some(start), ..) => word.starts_with(start),
        (_, Some(flag), Some(flags)) if flag.len() == 1 && !flags.starts_with('-') => flags.contains(flag),
        _ => wanted == word,
    }
}
