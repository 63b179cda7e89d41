//! Finds a call's secrets in what comes back.

use serde_json::Value;

const REDACTED: &str = "[secret]";
/// A shorter secret may be a part of an honest word, so it counts only where it stands alone.
const DISTINCTIVE_LENGTH: usize = 8;

#[derive(Clone, Default)]
pub struct Secrets(Vec<String>);

impl Secrets {
    /// Adds `secret`, and the forms in which JSON and URLs would repeat it.
    pub fn add(&mut self, secret: &str) {
        let json = Value::from(secret).to_string();
        let json = &json[1..json.len() - 1];
        let in_form: String = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect();
        for form in [secret, json, &json.replace('/', "\\/"), &in_form, &in_form.replace('+', "%20")] {
            if !form.is_empty() && !self.0.iter().any(|known| known == form) {
                self.0.push(form.to_owned());
            }
        }
        // One secret may hold another, and must go first to go whole.
        self.0.sort_by_key(|secret| usize::MAX - secret.len());
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Tells whether anything was replaced.
    pub fn redact_text(&self, text: &mut String) -> bool {
        self.0.iter().filter(|secret| replace(text, secret)).count() > 0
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
                let in_keys = fields.keys().any(|key| self.distinctive().any(|secret| key.contains(secret)));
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

    fn is_in(&self, number: Option<u64>) -> bool {
        number.is_some() && self.distinctive().any(|secret| secret.parse().ok() == number)
    }

    fn distinctive(&self) -> impl Iterator<Item = &String> {
        self.0.iter().filter(|secret| secret.len() >= DISTINCTIVE_LENGTH)
    }
}

fn replace(text: &mut String, secret: &str) -> bool {
    let in_word = |index: usize| text.as_bytes().get(index).is_some_and(u8::is_ascii_alphanumeric);
    let (mut redacted, mut copied) = (String::new(), 0);
    for (start, _) in text.match_indices(secret) {
        let end = start + secret.len();
        if secret.len() >= DISTINCTIVE_LENGTH || !(start.checked_sub(1).is_some_and(in_word) || in_word(end)) {
            redacted.extend([&text[copied..start], REDACTED]);
            copied = end;
        }
    }
    if copied > 0 {
        *text = redacted + &text[copied..];
    }
    copied > 0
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
