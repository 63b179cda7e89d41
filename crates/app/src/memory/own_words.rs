//! Whether a fact only repeats what a person wrote. If so, no page or document can have planted it.

/// What changes when a model retells "my birthday is" as "the user's birthday is". None of it carries a meaning.
const FILLERS: [&str; 15] =
    ["i", "me", "my", "the", "user", "s", "m", "am", "is", "are", "a", "an", "their", "have", "has"];
const CHINESE_FILLERS: [&str; 4] = ["用户", "我", "的", "是"];

fn terms(text: &str) -> Vec<String> {
    let text = CHINESE_FILLERS.iter().fold(text.to_lowercase(), |text, filler| text.replace(filler, " "));
    let mut spaced = String::new();
    for letter in text.chars() {
        match letter {
            _ if letter.is_ascii_alphanumeric() => spaced.push(letter),
            _ if letter.is_whitespace() || ".,:;!?'\"’“”，。：；！？、".contains(letter) => {
                spaced.push(' ')
            }
            _ => spaced.extend([' ', letter, ' ']),
        }
    }
    let words = spaced.split_whitespace().filter(|word| !FILLERS.contains(word));
    words.map(|word| word.strip_suffix('s').unwrap_or(word).to_owned()).collect()
}

/// Its words must stand together and in order, so that it cannot be pieced together from a long message. An address
/// must be spelt alike, since one letter makes another host.
pub(super) fn repeats(fact: &str, message: &str) -> bool {
    let is_address = |word: &&str| word.contains(['.', '@', '/']);
    let words = fact.split(|letter: char| !letter.is_ascii_graphic()).map(|word| word.trim_end_matches(['.', ',']));
    let wanted = terms(fact);
    !wanted.is_empty()
        && terms(message).windows(wanted.len()).any(|written| written == wanted)
        && words.filter(is_address).all(|address| message.contains(address))
}
