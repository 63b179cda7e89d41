//! Numbers stay exact: one that would not survive an f64 travels as a string.

use std::borrow::Cow;

use lingshu_gate::Failure;
use serde_json::{Number, Value};

const LARGEST_SAFE_INTEGER: u64 = (1 << 53) - 1;
/// A small value takes far more room in memory than as text, so bytes alone are no bound.
pub const MOST_VALUES: usize = 2_000_000;

/// The number that `text` spells, if an f64 gives the same digits back.
pub fn exact(text: &str) -> Option<Number> {
    if !text.contains(['.', 'e', 'E']) {
        return text.parse::<i64>().ok().filter(|whole| whole.unsigned_abs() <= LARGEST_SAFE_INTEGER).map(Number::from);
    }
    let float: f64 = text.parse().ok()?;
    Number::from_f64(float).filter(|_| significant_digits(text) == significant_digits(&format!("{float:e}")))
}

pub fn number_or_text(text: &str) -> Value {
    exact(text).map_or_else(|| text.into(), Value::Number)
}

fn significant_digits(number: &str) -> String {
    let digits: String = number.chars().take_while(|c| !matches!(c, 'e' | 'E')).filter(char::is_ascii_digit).collect();
    digits.trim_matches('0').to_owned()
}

/// Parses JSON, with its inexact numbers as strings. `None` if it is not JSON.
pub fn parse_json(text: &str) -> Result<Option<Value>, Failure> {
    let (text, values) = quote_numbers(text, |number| exact(number).is_none());
    if values > MOST_VALUES {
        return Err(Failure::permanent(format!("the JSON has more than the limit of {MOST_VALUES} values")));
    }
    Ok(serde_json::from_str(&text).ok())
}

/// It has a number that [`parse_json`] makes a string of.
pub(crate) fn has_inexact(json: &str) -> bool {
    matches!(quote_numbers(json, |number| exact(number).is_none()).0, Cow::Owned(_))
}

/// For JSON that a user sends: a number that parsing would change becomes a string, and a 64-bit integer stays one.
pub fn protect_numbers(text: &str) -> Cow<'_, str> {
    quote_numbers(text, |number| number.parse::<i64>().is_err() && exact(number).is_none()).0
}

/// Also counts the values, roughly.
fn quote_numbers(text: &str, would_change: impl Fn(&str) -> bool) -> (Cow<'_, str>, usize) {
    let bytes = text.as_bytes();
    let (mut quoted, mut copied, mut values, mut at) = (String::new(), 0, 0, 0);
    while let Some(&byte) = bytes.get(at) {
        let start = at;
        at += 1;
        match byte {
            b'"' => {
                while let Some(&inner) = bytes.get(at) {
                    at += if inner == b'\\' { 2 } else { 1 };
                    if inner == b'"' {
                        break;
                    }
                }
            }
            b'-' | b'0'..=b'9' => {
                at += bytes[at..]
                    .iter()
                    .take_while(|c| matches!(c, b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-'))
                    .count();
                let number = &text[start..at];
                let doubtful = number.len() > 15 || number.contains(['e', 'E']);
                if doubtful && would_change(number) && number.parse::<f64>().is_ok() {
                    quoted.extend([&text[copied..start], "\"", number, "\""]);
                    copied = at;
                }
            }
            b',' | b'[' | b'{' => values += 1,
            _ => {}
        }
    }
    (if copied == 0 { text.into() } else { (quoted + &text[copied..]).into() }, values)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_numbers_that_survive_an_f64_stay_numbers() {
        let text = r#"[9007199254740991, 9007199254740993, -12.50, 0.30000000000000004, 1234567890.123456789012,
            1e3, 1e999, 1e-999, true, "a\"123456789012345678901", "\\", 123456789012345678901234567890]"#;
        let expected = json!([
            9007199254740991_i64,
            "9007199254740993",
            -12.5,
            0.30000000000000004,
            "1234567890.123456789012",
            1000.0,
            "1e999",
            "1e-999",
            true,
            "a\"123456789012345678901",
            "\\",
            "123456789012345678901234567890"
        ]);
        assert_eq!(parse_json(text), Ok(Some(expected)));
        assert_eq!(parse_json("[2027-01-02-03-04-05]"), Ok(None));
    }

    #[test]
    fn a_flood_of_small_values_is_refused() {
        let flood = format!("[{}0]", "0,".repeat(MOST_VALUES));
        assert!(parse_json(&flood).unwrap_err().message.contains("limit of 2000000 values"));
    }
}
