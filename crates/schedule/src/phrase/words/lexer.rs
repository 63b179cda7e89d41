//! Cuts text into words. Nothing is lost: what is not in the vocabulary becomes `Word::Unknown`.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

use super::numbers::{self, chinese_digit, prefix};
use super::{SECOND, Token, WEEK, Word, chinese, english};
use crate::zone;

type Entry = (&'static str, &'static [Word]);

/// Spellings by their first character, longest first.
static INDEX: LazyLock<HashMap<char, Vec<Entry>>> = LazyLock::new(|| {
    let mut index: HashMap<char, Vec<Entry>> = HashMap::new();
    for (words, spellings) in chinese::VOCABULARY.iter().chain(english::VOCABULARY) {
        for spelling in spellings.split('|') {
            index.entry(spelling.chars().next().unwrap_or_default()).or_default().push((spelling, words));
        }
    }
    index.values_mut().for_each(|entries| entries.sort_by_key(|(spelling, _)| Reverse(spelling.len())));
    index
});

pub(in crate::phrase) fn read(text: &str) -> Vec<Token<'_>> {
    let mut lexer = Lexer { text, at: 0, tokens: Vec::new() };
    while let Some(next) = lexer.rest().chars().next() {
        lexer.step(next);
    }
    settle_seconds(&mut lexer.tokens);
    lexer.tokens
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    tokens: Vec<Token<'a>>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self, length: usize, words: &[Word]) {
        let (text, start) = (&self.rest()[..length], self.at);
        self.tokens.extend(words.iter().map(|&word| Token { word, text, start }));
        self.at += length;
    }

    fn step(&mut self, next: char) {
        let rest = self.rest();
        if let Some(length) = zone_name(rest) {
            return self.take(length, &[Word::Zone(None)]);
        }
        let ends_abbreviation = next == '.' && self.text[..self.at].ends_with(|c: char| c.is_ascii_alphabetic());
        match (look_up(rest), numbers::read(rest)) {
            _ if ends_abbreviation => self.take(1, &[]),
            (Some((spelling, words)), number) if number.is_none_or(|(_, length)| length <= spelling.len()) => {
                self.take(spelling.len(), words);
                if words.last() == Some(&WEEK) && !spelling.is_ascii() {
                    self.weekdays();
                }
            }
            (_, Some((word, length))) => self.take(length, &[word]),
            _ if next == ' ' || next == '个' => self.take(next.len_utf8(), &[]),
            _ => self.take(prefix(rest, |c| c.is_ascii_alphabetic()).len().max(next.len_utf8()), &[Word::Unknown]),
        }
    }

    /// The numerals after 周 name weekdays (周一三五, 周1到5) up to the one that starts the time (周一三点).
    fn weekdays(&mut self) {
        if self.rest().strip_prefix(' ').is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit())) {
            self.take(1, &[]);
        }
        let in_digits = self.rest().starts_with(|c: char| c.is_ascii_digit());
        let mut previous = 0;
        loop {
            let rest = self.rest();
            let separator = prefix(rest, |c| previous > 0 && " 、,/和与及到至-~".contains(c));
            let Some((day, length)) = weekday(&rest[separator.len()..]) else { return };
            let (spelling, following) = rest[separator.len()..].split_at(length);
            if previous > 0 {
                let same_script = spelling.is_ascii() == in_digits || day == 7;
                let is_twenty = day == 2 && following.starts_with('十');
                if is_twenty && previous == 1 && separator.is_empty() {
                    // 周一二十点 is Monday at 20:00, or Monday and Tuesday at 10:00.
                    return self.take(length, &[Word::Vague]);
                }
                if is_twenty || !same_script || (separator.is_empty() && day <= previous) {
                    return;
                }
                self.take(
                    separator.len(),
                    &[if separator.contains(['到', '至', '-', '~']) { Word::To } else { Word::And }],
                );
            }
            self.take(length, &[Word::Weekday(day)]);
            previous = day;
        }
    }
}

fn look_up(text: &str) -> Option<Entry> {
    let is_letter = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphabetic);
    INDEX.get(&text.chars().next()?)?.iter().copied().find(|(spelling, _)| {
        let (spelling, text) = (spelling.as_bytes(), text.as_bytes());
        spelling.len() <= text.len()
            && spelling.iter().zip(text).all(|(wanted, found)| wanted == found || (*wanted, *found) == (b' ', b'-'))
            && !(is_letter(spelling.last()) && is_letter(text.get(spelling.len())))
    })
}

/// The weekday that a numeral names, unless it counts something else.
fn weekday(text: &str) -> Option<(u8, usize)> {
    const COUNTED: [&str; 10] = ["点", "时", ":", "次", "遍", "个", "天", "号", "月", "小时"];
    let first = text.chars().next()?;
    let (day, following) = match first {
        '日' | '天' => {
            return look_up(text)
                .filter(|(spelling, _)| spelling.len() == first.len_utf8())
                .map(|_| (7, first.len_utf8()));
        }
        '1'..='7' => (first.to_digit(10)?, text.trim_start_matches(|c: char| c.is_ascii_digit())),
        '一' | '二' | '三' | '四' | '五' | '六' => (chinese_digit(first)?, &text[first.len_utf8()..]),
        _ => return None,
    };
    (!COUNTED.iter().any(|counted| following.starts_with(counted))).then_some((day as u8, first.len_utf8()))
}

/// The length of `Asia/Tokyo`, `UTC` or `GMT+8`.
fn zone_name(text: &str) -> Option<usize> {
    let letters = prefix(text, |c| c.is_ascii_alphabetic());
    let rest = &text[letters.len()..];
    if matches!(letters, "utc" | "gmt") && !rest.starts_with("时间") {
        let offset = rest
            .trim_start()
            .strip_prefix(['+', '-'])
            .map(|offset| offset.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':'));
        return Some(text.len() - offset.unwrap_or(rest).len());
    }
    if letters.is_empty() || !rest.starts_with('/') {
        return None;
    }
    let name = prefix(text, |c| c.is_ascii_alphanumeric() || "/_+-".contains(c));
    zone::find(name).map(|_| name.len())
}

/// "Second" is a unit in "every second" and "at second 10", and an ordinal in "every second Tuesday".
fn settle_seconds(tokens: &mut [Token]) {
    use Word::*;
    for index in 0..tokens.len() {
        let before = index.checked_sub(1).map(|index| tokens[index].word);
        let after = tokens.get(index + 1).map(|token| token.word);
        let is_unit = matches!(before, Some(Every | Other | A | Number(_) | Ordinal(_)))
            && !matches!(after, Some(Weekday(_) | Weekdays(_) | Working | Unit(_) | Seconds(_) | Of | And));
        let is_numbered = matches!((before, after), (Some(At | On), Some(Number(_))));
        if tokens[index].word == SECOND && tokens[index].text == "second" && !is_unit && !is_numbered {
            tokens[index].word = Ordinal(2);
        }
    }
}
