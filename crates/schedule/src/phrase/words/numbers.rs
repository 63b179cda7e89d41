//! Numbers in digits, Chinese numerals and English words. Each reader returns a word and its length in bytes.

use super::Word;
use super::english::{CARDINALS, ORDINALS};

pub(super) fn read(text: &str) -> Option<(Word, usize)> {
    match text.chars().next()? {
        '0'..='9' => Some(digits(text)),
        'a'..='z' => english(text),
        '第' => match read(text['第'.len_utf8()..].trim_start())? {
            (Word::Number(value), length) => {
                let number_starts = text.len() - text['第'.len_utf8()..].trim_start().len();
                Some((Word::Ordinal(value), number_starts + length))
            }
            _ => None,
        },
        _ => chinese(text),
    }
}

/// The Chinese numerals or English number words that lower-case text begins with, and their length in bytes.
/// They have no value if they are no single number, as with 两三.
pub fn numeral(text: &str) -> Option<(Option<u32>, usize)> {
    match chinese(text).or_else(|| english(text))? {
        (Word::Number(value), length) => Some((Some(value), length)),
        (Word::Vague, length) => Some((None, length)),
        _ => None,
    }
}

/// The longest start of `text` whose characters all pass a test.
pub(super) fn prefix(text: &str, test: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c| !test(c)).unwrap_or(text.len())]
}

fn digits(text: &str) -> (Word, usize) {
    let first = prefix(text, |c| c.is_ascii_digit());
    let rest = &text[first.len()..];
    // A dash makes a range, unless it follows a year.
    let separator = rest.chars().next().filter(|c| ":./".contains(*c) || (*c == '-' && first.len() == 4));
    let whole = prefix(text, |c| c.is_ascii_digit() || Some(c) == separator).trim_end_matches(|c| Some(c) == separator);
    let groups: Vec<&str> = whole.split(|c| Some(c) == separator).collect();
    let values: Option<Vec<u32>> =
        groups.iter().map(|group| group.parse().ok().filter(|value| *value < 10_000_000)).collect();
    let two_digits = groups[1..].iter().all(|group| group.len() == 2);
    let word = match (separator, values.as_deref()) {
        (_, Some(&[value])) if ["st", "nd", "rd", "th"].contains(&prefix(rest, |c| c.is_ascii_alphabetic())) => {
            return (Word::Ordinal(value), whole.len() + 2);
        }
        (_, Some(&[value])) => Word::Number(value),
        (Some(':'), Some(&[hour, minute])) if two_digits => Word::Clock(hour, minute, 0),
        (Some(':'), Some(&[hour, minute, second])) if two_digits => Word::Clock(hour, minute, second),
        (Some('.'), Some(&[units, hundredths])) if two_digits => Word::Decimal(units * 100 + hundredths),
        (Some('.'), Some(&[units, tenths])) if groups[1].len() == 1 => Word::Decimal(units * 100 + tenths * 10),
        (Some('-' | '/' | '.'), Some(&[year, month, day])) if first.len() == 4 => {
            let iso_separator = matches!(text.as_bytes()[whole.len()..], [b't', b'0'..=b'9', ..]);
            return (Word::Date(year, month, day), whole.len() + usize::from(iso_separator));
        }
        // 3/4 is a different day on each side of the Atlantic.
        _ => Word::Vague,
    };
    (word, whole.len())
}

pub(super) fn chinese_digit(c: char) -> Option<u32> {
    match c {
        '〇' => Some(0),
        '两' => Some(2),
        _ => "零一二三四五六七八九".chars().position(|digit| digit == c).map(|value| value as u32),
    }
}

fn chinese(text: &str) -> Option<(Word, usize)> {
    let run = prefix(text, |c| chinese_digit(c).is_some() || "十廿百千".contains(c));
    (!run.is_empty()).then(|| (chinese_value(run).map_or(Word::Vague, Word::Number), run.len()))
}

/// `None` for what is no single number, such as 两三, "two or three".
fn chinese_value(run: &str) -> Option<u32> {
    if let Some(digits) = run.chars().map(chinese_digit).collect::<Option<Vec<u32>>>() {
        let is_one_number = matches!(digits[..], [_] | [0, _] | [2, 0 | 1, _, _]);
        return is_one_number.then(|| digits.iter().fold(0, |value, digit| value * 10 + digit));
    }
    let (mut total, mut digit, mut place) = (0, None, 10_000);
    for c in run.replace('廿', "二十").chars() {
        match (chinese_digit(c), digit) {
            (Some(0), None) => {}
            (Some(value), None) => digit = Some(value),
            (Some(_), Some(_)) => return None,
            (None, _) => {
                let next_place = 10u32.pow("十百千".chars().position(|unit| unit == c)? as u32 + 1);
                if next_place >= place {
                    return None;
                }
                total += digit.take().unwrap_or(1) * next_place;
                place = next_place;
            }
        }
    }
    // 一百五 is 150, but 一百零五 is 105.
    let last_place = if run.contains(['零', '〇']) { 1 } else { place / 10 };
    Some(total + digit.unwrap_or(0) * last_place)
}

fn english(text: &str) -> Option<(Word, usize)> {
    let (word, length) = english_word(text)?;
    let units = text[length..].strip_prefix([' ', '-']).and_then(english_word);
    Some(match (word, units) {
        (Word::Number(tens @ 20..), Some((Word::Number(units @ 1..=9), more))) => {
            (Word::Number(tens + units), length + 1 + more)
        }
        // "Thirty second intervals" has no ordinal in it.
        (Word::Number(tens @ 20..), Some((Word::Ordinal(units @ 1..=9), more))) if (tens, units) != (30, 2) => {
            (Word::Ordinal(tens + units), length + 1 + more)
        }
        _ => (word, length),
    })
}

fn english_word(text: &str) -> Option<(Word, usize)> {
    let spelling = prefix(text, |c| c.is_ascii_alphabetic());
    let value = |names: &str| {
        let index = names.split(' ').position(|name| name == spelling)? as u32;
        Some(if index <= 20 { index } else { (index - 18) * 10 })
    };
    let word = value(CARDINALS).map(Word::Number).or_else(|| value(ORDINALS).map(Word::Ordinal));
    Some((word.or((spelling == "oh").then_some(Word::Number(0)))?, spelling.len()))
}
