//! What can stand after the colon in a translation's `{name:kind}`.

use jiff::Timestamp;

use crate::Reader;
use crate::catalogue::CATALOGUE;

const UNITS: [(f64, &str); 3] = [(86_400.0, "天"), (3600.0, "小时"), (60.0, "分钟")];

impl Reader<'_> {
    /// Gives nothing if the text is not of its kind, and then the entry does not apply.
    pub(crate) fn convert(&mut self, kind: &str, text: &str, has_users_keys: bool) -> Option<String> {
        let copied_if = |is_fit: bool| is_fit.then(|| text.to_owned());
        match kind {
            "said" => self.read(text, false).or_else(|| copied_if(true)),
            "known" => self.read(text, false),
            "foreign" => copied_if(true),
            "hidden" => (!text.contains(". ") && !text.contains(" in `")).then(String::new),
            "theirs" => self.read(text, true),
            "problems" => {
                let said = |one: &str| self.read(one.trim_start_matches(": "), true).unwrap_or_else(|| one.to_owned());
                Some(Vec::from_iter(text.split("; ").map(said)).join("；"))
            }
            "key" => CATALOGUE.term("label", text).filter(|_| !has_users_keys).or(copied_if(!text.contains('`'))),
            "word" => copied_if(!text.is_empty() && !text.contains(|one: char| one.is_whitespace() || one == '`')),
            "names" => Some(text.replace("`, `", "”“")),
            "choices" => {
                let list = quoted(text.trim_start_matches("one of ")).filter(|list| !list.contains('.'))?;
                Some(Vec::from_iter(list.split('`').step_by(2)).join("、"))
            }
            "number" => copied_if(amount(text.trim_start_matches('-')).is_some()),
            "place" => Some((u64::from(text.parse::<u32>().ok()?) + 1).to_string()),
            "time" => Some(self.zone.to_datetime(text.parse::<Timestamp>().ok()?).strftime("%F %T").to_string()),
            "span" => span(text),
            "httpStatus" => http_status(text),
            "type" => {
                let whole = text.replace("true or false", "\0");
                let name = |one: &str| CATALOGUE.term(kind, &one.replace('\0', "true or false"));
                Some(whole.split(" or ").map(name).collect::<Option<Vec<_>>>()?.join("或"))
            }
            "token" => match quoted(text).filter(|token| !token.contains('`')) {
                Some(token) => Some(format!("“{token}”")),
                None => CATALOGUE.term(kind, text),
            },
            _ => CATALOGUE.term(kind, text),
        }
    }
}

fn quoted(text: &str) -> Option<&str> {
    text.strip_prefix('`')?.strip_suffix('`')
}

fn amount(text: &str) -> Option<f64> {
    text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.'))
}

/// Rust writes `600s` or `1.5s`, and `500ms` below a second.
fn span(text: &str) -> Option<String> {
    if let Some(milliseconds) = text.strip_suffix("ms") {
        return Some(format!("{} 毫秒", amount(milliseconds)?));
    }
    let seconds = amount(text.strip_suffix('s')?)?;
    let (length, unit) = UNITS.into_iter().find(|(length, _)| seconds % length == 0.0).unwrap_or((1.0, "秒"));
    Some(format!("{} {unit}", seconds / length))
}

fn http_status(text: &str) -> Option<String> {
    let (code, reason) = text.split_once(' ').unwrap_or((text, ""));
    let is_reason = reason.chars().all(|one| one.is_ascii_alphanumeric() || " <>'-".contains(one));
    (code.len() == 3 && amount(code).is_some() && is_reason)
        .then(|| CATALOGUE.term("httpStatus", code).map_or(code.to_owned(), |name| format!("{code}（{name}）")))
}
