//! The server's sentences in Chinese, for those who do not read them in the web app.
//!
//! The catalogue is the web app's, in `web/src/language/server`, and `cases.json` there holds both readers to one result.

mod catalogue;
mod kinds;

use catalogue::{CATALOGUE, Entry};
use jiff::tz::TimeZone;

/// Sentences nest and follow one another without limit, so the work on one has one.
const MOST_READS: u32 = 500;
const DEEPEST: u32 = 32;
/// The most full stops that one entry has inside it, and one more.
const MOST_STOPS: usize = 3;

/// What is not known, such as another system's words, stays as it is. Times are given in `zone`.
pub fn to_chinese(sentence: &str, zone: &TimeZone) -> String {
    Reader { zone, reads_left: MOST_READS, depth: 0 }.read(sentence, false).unwrap_or_else(|| sentence.to_owned())
}

struct Reader<'a> {
    zone: &'a TimeZone,
    reads_left: u32,
    depth: u32,
}

impl Reader<'_> {
    /// With `has_users_keys`, the keys that the text names were chosen by a user, and are not the document's.
    fn read(&mut self, text: &str, has_users_keys: bool) -> Option<String> {
        if self.depth == DEEPEST {
            return None;
        }
        self.depth += 1;
        let said = self.read_one(text, has_users_keys).or_else(|| self.read_several(text, has_users_keys));
        self.depth -= 1;
        said
    }

    fn read_one(&mut self, sentence: &str, has_users_keys: bool) -> Option<String> {
        self.reads_left = self.reads_left.checked_sub(1)?;
        let fixed = CATALOGUE.fixed.get(sentence).cloned();
        fixed.or_else(|| CATALOGUE.entries.iter().find_map(|entry| self.apply(entry, sentence, has_users_keys)))
    }

    /// A known sentence with more after it, such as a message and its remedy.
    fn read_several(&mut self, text: &str, has_users_keys: bool) -> Option<String> {
        let stops = text.match_indices(['.', '?']).map(|(at, _)| at).filter(|at| text[at + 1..].starts_with(' '));
        stops.take(MOST_STOPS).find_map(|stop| {
            let heads = [&text[..stop], &text[..=stop]];
            let said = heads.into_iter().find_map(|head| self.read_one(head, has_users_keys))?;
            let (mark, rest) = (if said.ends_with(['。', '？']) { "" } else { "。" }, &text[stop + 2..]);
            Some([&said, mark, self.read(rest, has_users_keys).as_deref().unwrap_or(rest)].concat())
        })
    }

    fn apply(&mut self, entry: &Entry, sentence: &str, has_users_keys: bool) -> Option<String> {
        let convert = |(index, value): (usize, &str)| match entry.kind_of(index) {
            Some(kind) => self.convert(kind, value, has_users_keys),
            None => entry.may_hold(index, value).then(|| value.to_owned()),
        };
        let values: Vec<String> =
            entry.values(sentence)?.into_iter().enumerate().map(convert).collect::<Option<_>>()?;
        Some(entry.say(&values))
    }
}
