//! Finds a call's secrets in what comes back.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use memchr::memmem;
use regex::bytes::Regex;
use serde_json::Value;

pub const REDACTED: &str = "[secret]";
/// A shorter secret may be a part of an honest word, so it counts only where it stands alone.
const DISTINCTIVE_LENGTH: usize = 8;
/// A shorter secret, or one below the second length that is all letters or all digits, is found in honest files too.
const ORDINARY_BELOW: [usize; 2] = [6, 12];
/// How many bytes escaping makes of one, with room to spare.
const MOST_GROWTH: usize = 16;

#[derive(Clone, Default)]
pub struct Secrets(Vec<Arc<Secret>>);

struct Secret {
    plain: String,
    /// Its longest run of letters and digits, which no escaping changes. Most texts lack it, and need no pattern.
    anchor: String,
    spellings: OnceLock<Option<Regex>>,
}

impl Secrets {
    pub fn add(&mut self, secret: &str) {
        if !secret.is_empty() && !self.0.iter().any(|known| known.plain == secret) {
            self.0.push(Secret::new(secret).into());
        }
        // One secret may hold another, and must go first to go whole.
        self.0.sort_by_key(|secret| usize::MAX - secret.plain.len());
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Tells whether anything was replaced.
    pub fn redact_text(&self, text: &mut String) -> bool {
        self.0.iter().filter(|secret| secret.replace(text)).count() > 0
    }

    /// Tells whether anything was replaced.
    pub fn redact_value(&self, value: &mut Value) -> bool {
        match value {
            Value::String(text) => self.redact_text(text),
            Value::Number(number) if self.is_in(number.as_u64()) => {
                *value = REDACTED.into();
                true
            }
            Value::Array(items) => items.iter_mut().fold(false, |found, item| self.redact_value(item) | found),
            Value::Object(fields) => {
                let in_keys =
                    fields.keys().any(|key| self.distinctive().any(|secret| !secret.find(key.as_bytes()).is_empty()));
                if in_keys {
                    let redact = |(mut key, field)| {
                        self.redact_text(&mut key);
                        (key, field)
                    };
                    *fields = std::mem::take(fields).into_iter().map(redact).collect();
                }
                fields.values_mut().fold(in_keys, |found, field| self.redact_value(field) | found)
            }
            _ => false,
        }
    }

    /// Those to look for in a file, each also as UTF-16 writes it.
    pub fn for_files(&self) -> Secrets {
        let telling = self.0.iter().filter(|secret| !secret.is_ordinary());
        Secrets(telling.flat_map(|secret| [secret.clone(), secret.widened().into()]).collect())
    }

    pub fn longest_echo(&self) -> usize {
        self.0.iter().map(|secret| secret.plain.len() * MOST_GROWTH).max().unwrap_or(0)
    }

    /// In no order. A short secret that began within the first `shown` bytes is taken for a word that is being typed.
    pub fn echoes(&self, bytes: &[u8], shown: usize) -> Vec<Range<usize>> {
        let found = self.0.iter().flat_map(|secret| secret.echoes(bytes));
        found.filter(|echo| echo.start >= shown || echo.len() >= DISTINCTIVE_LENGTH).collect()
    }

    fn is_in(&self, number: Option<u64>) -> bool {
        number.is_some() && self.distinctive().any(|secret| secret.plain.parse().ok() == number)
    }

    fn distinctive(&self) -> impl Iterator<Item = &Arc<Secret>> {
        self.0.iter().filter(|secret| secret.plain.len() >= DISTINCTIVE_LENGTH)
    }
}

impl Secret {
    fn new(plain: &str) -> Secret {
        let words = plain.split(|letter: char| !letter.is_ascii_alphanumeric());
        let anchor = words.max_by_key(|word| word.len()).unwrap_or_default().to_owned();
        Secret { plain: plain.to_owned(), anchor, spellings: OnceLock::new() }
    }

    fn widened(&self) -> Secret {
        let plain = Vec::from_iter(self.plain.chars().map(String::from)).join("\0");
        Secret { anchor: plain.clone(), plain, spellings: OnceLock::new() }
    }

    fn is_ordinary(&self) -> bool {
        let is_of_one_kind =
            [u8::is_ascii_alphabetic, u8::is_ascii_digit].iter().any(|is| self.plain.as_bytes().iter().all(is));
        self.plain.len() < ORDINARY_BELOW[usize::from(is_of_one_kind)]
    }

    fn find(&self, bytes: &[u8]) -> Vec<Range<usize>> {
        let needs_pattern = self.anchor != self.plain && memmem::find(bytes, self.anchor.as_bytes()).is_some();
        let compile = || Regex::new(&String::from_iter(self.plain.chars().map(spellings))).ok();
        match needs_pattern.then(|| self.spellings.get_or_init(compile)) {
            Some(Some(pattern)) => pattern.find_iter(bytes).map(|found| found.range()).collect(),
            _ => memmem::find_iter(bytes, &self.plain).map(|start| start..start + self.plain.len()).collect(),
        }
    }

    fn echoes(&self, bytes: &[u8]) -> Vec<Range<usize>> {
        let in_word = |index: usize| bytes.get(index).is_some_and(u8::is_ascii_alphanumeric);
        let stands_alone = |at: &Range<usize>| !(at.start.checked_sub(1).is_some_and(in_word) || in_word(at.end));
        let mut found = self.find(bytes);
        found.retain(|at| self.plain.len() >= DISTINCTIVE_LENGTH || stands_alone(at));
        found
    }

    fn replace(&self, text: &mut String) -> bool {
        let (mut redacted, mut copied) = (String::new(), 0);
        for Range { start, end } in self.echoes(text.as_bytes()) {
            redacted.extend([&text[copied..start], REDACTED]);
            copied = end;
        }
        if copied > 0 {
            *text = redacted + &text[copied..];
        }
        copied > 0
    }
}

/// A pattern for one character as JSON, Markdown, an address or HTML may write it. Each escapes others of them.
fn spellings(letter: char) -> String {
    let plain = regex::escape(&letter.to_string());
    if letter.is_ascii_alphanumeric() {
        return plain;
    }
    let in_url = String::from_iter(letter.to_string().bytes().map(|byte| format!("%{byte:02x}")));
    let in_json = String::from_iter(letter.encode_utf16(&mut [0; 2]).iter().map(|unit| format!(r"\\u{unit:04x}")));
    let other = match letter {
        ' ' => r"|\+",
        '\n' | '\r' | '\t' => r"|\\[nrt]",
        '&' | '<' | '>' | '"' | '\'' => "|&(?:amp|lt|gt|quot|apos);",
        _ => "",
    };
    format!(r"(?:(?i:{in_url}|{in_json}|&#0*{0};|&#x0*{0:x};){other}|\\*{plain})", u32::from(letter))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn echoes_are_replaced_and_honest_words_are_not() {
        let cases = [
            ("tok/en+1 \"x", json!("?k=tok%2Fen%2B1+%22x"), json!("?k=[secret]")),
            ("tok/en+1 \"x", json!(r#"{"k":"tok\/en+1 \"x"}"#), json!(r#"{"k":"[secret]"}"#)),
            ("ghp_Abc*123", json!(r"a ghp\_Abc\*123 b"), json!("a [secret] b")),
            ("Ab9&7/x+Y='", json!("Ab9&amp;7&#x2F;x+Y=&#39;"), json!("[secret]")),
            ("QWJj/RGVm+R==", json!("QWJj/RGVm%2bR%3D%3D"), json!("[secret]")),
            ("密码 12%", json!([r"\u5bc6\u7801 12%", "%E5%AF%86%E7%A0%81+12%25"]), json!(["[secret]", "[secret]"])),
            ("long-token", json!({"xlong-token": ["along-tokenb"]}), json!({"x[secret]": ["a[secret]b"]})),
            ("12345678", json!([12345678, 1234, 0.5]), json!(["[secret]", 1234, 0.5])),
            ("ops", json!({"ops": "Bearer ops; 密码ops"}), json!({"ops": "Bearer [secret]; 密码[secret]"})),
            ("ops", json!("devops stops"), json!("devops stops")),
        ];
        for (secret, mut value, expected) in cases {
            let mut secrets = Secrets::default();
            secrets.add(secret);
            let changes = value != expected;
            assert_eq!(secrets.redact_value(&mut value), changes);
            assert_eq!(value, expected);
        }
    }
}
