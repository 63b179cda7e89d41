//! What one line of the file can be. Reading and writing agree on this.

/// A rule's keys beside its text.
const KEYS: [&str; 3] = ["enforce", "when", "enabled"];

/// The words after a bullet or a number.
pub(super) fn item(line: &str) -> Option<&str> {
    let unnumbered = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let rest = match unnumbered.len() == line.len() {
        true => line.strip_prefix(['•', '·', '●']).or_else(|| spaced(line.strip_prefix(['-', '*', '+'])?)),
        false => unnumbered.strip_prefix(['、', '）', '．']).or_else(|| {
            // `1.5 s is enough` is no item, and `1.先核对` is one.
            unnumbered.strip_prefix(['.', ')']).filter(|rest| !rest.starts_with(|letter: char| letter.is_ascii_digit()))
        }),
    };
    rest.map(str::trim_start)
}

fn spaced(rest: &str) -> Option<&str> {
    rest.chars()
        .next()
        .is_none_or(|first| first.is_whitespace() || first.is_alphabetic() && !first.is_ascii())
        .then_some(rest)
}

/// The words of a line that is dressed as a heading, such as `Style:` or `**Style**`. What follows it must not be taken
/// for more rules of the category before.
pub(super) fn label(line: &str) -> Option<&str> {
    let bold = line.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    let is_label = bold.is_some() || line.ends_with([':', '：']) || line.starts_with('【') && line.ends_with('】');
    is_label.then(|| line.trim_matches(['*', ':', '：', '【', '】', ' ']))
}

/// YAML would take `“http.*”` or `a，b` for one name, and the rule would match nothing.
pub(super) fn stray_mark(yaml: &str) -> Option<char> {
    let (mut letters, mut quote) = (yaml.chars(), None);
    while let Some(letter) = letters.next() {
        match (quote, letter) {
            (None, '“' | '”' | '‘' | '’' | '，' | '、') => return Some(letter),
            (None, '"' | '\'') => quote = Some(letter),
            (Some('"'), '\\') => _ = letters.next(),
            (Some(open), _) if open == letter => quote = None,
            _ => {}
        }
    }
    None
}

/// The line without its indent and bullet, and its key.
fn keyed(line: &str) -> Option<(&str, &str, &str)> {
    let line = item(line.trim_start()).unwrap_or(line.trim_start());
    let (key, value) = line.split_once([':', '：'])?;
    Some((line, key.trim_end(), value.trim_start()))
}

/// The line from its key on, if that is a rule's.
pub(super) fn known_setting(line: &str) -> Option<&str> {
    keyed(line).filter(|(_, key, _)| KEYS.contains(key)).map(|(line, ..)| line)
}

/// Also any word before a `{`, so that a misspelt key is refused, and does not become advice.
pub(super) fn setting(line: &str) -> Option<&str> {
    let is_word = |key: &str| !key.is_empty() && key.chars().all(|letter| letter.is_ascii_alphabetic());
    let unknown = keyed(line).filter(|(_, key, value)| is_word(key) && value.starts_with(['{', '｛']));
    known_setting(line).or(unknown.map(|(line, ..)| line))
}

/// Whether a line of a rule's text takes a backslash before it, so as not to be read as a setting.
pub(super) fn needs_escape(line: &str) -> bool {
    setting(line.trim_start_matches('\\')).is_some()
}

pub(super) fn unescaped(line: &str) -> &str {
    line.strip_prefix('\\').filter(|rest| needs_escape(rest)).unwrap_or(line)
}
