//! A space's stored secrets, wherever they were pasted and however they were encoded.

use std::ops::Range;
use std::sync::LazyLock;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use lingshu_gate::Secrets;
use percent_encoding::percent_decode_str;
use regex::Regex;

use super::tokens::compile;

static ENCODED: LazyLock<Regex> = LazyLock::new(|| compile("[A-Za-z0-9+/_-]{8,}={0,2}"));
static IN_HEX: LazyLock<Regex> = LazyLock::new(|| compile("[0-9a-f]{12,}"));
static ESCAPED: LazyLock<Regex> = LazyLock::new(|| compile("[a-z0-9._~-]*(?:%[0-9a-f]{2}[a-z0-9._~-]*)+"));

#[derive(Clone, Default)]
pub struct StoredSecrets {
    all: Secrets,
    /// Without those that are plain words or short numbers.
    telling: Secrets,
}

impl StoredSecrets {
    /// With its parts: each value of a JSON object, what follows `Bearer`, and the token in a robot's address.
    pub fn new(secrets: impl IntoIterator<Item = String>) -> StoredSecrets {
        let mut all = Secrets::default();
        for secret in secrets {
            let named = serde_json::from_str::<std::collections::BTreeMap<String, String>>(&secret);
            for one in named.into_iter().flatten().map(|(_, value)| value).chain([secret.clone()]) {
                all.add(one.trim());
                all.add(one.strip_prefix("Bearer ").unwrap_or_default());
                if one.contains("://") || one.contains('\n') {
                    let parts = one.split(['/', '?', '&', '=', '@', ':', '\n', '\r']);
                    let is_token = |part: &&str| part.len() >= 12 && part.contains(char::is_numeric);
                    parts.filter(is_token).for_each(|part| all.add(part));
                }
            }
        }
        StoredSecrets { telling: all.for_files(), all }
    }

    /// Those that cannot be there by chance.
    pub(super) fn find(&self, text: &str) -> Vec<Range<usize>> {
        let mut found = self.telling.echoes(text.as_bytes(), 0);
        if self.all.is_empty() {
            return found;
        }
        let holds = |bytes: &[u8]| !self.all.echoes(bytes, 0).is_empty();
        // What comes before it shifts a secret by up to three letters.
        let in_base64 = |run: &str| (0..4).any(|skipped| holds(&from_base64(&run[skipped..])));
        let in_hex = |run: &str| {
            let whole = |run: &str| hex::decode(&run[..run.len() & !1]).unwrap_or_default();
            holds(&whole(run)) || holds(&whole(&run[1..]))
        };
        let is_plain = |run: &str| !self.telling.echoes(run.as_bytes(), 0).is_empty();
        let escaped = |run: &str| !is_plain(run) && holds(&Vec::from_iter(percent_decode_str(run)));
        found.extend(ENCODED.find_iter(text).filter(|run| in_base64(run.as_str())).map(|run| run.range()));
        found.extend(IN_HEX.find_iter(text).filter(|run| in_hex(run.as_str())).map(|run| run.range()));
        found.extend(ESCAPED.find_iter(text).filter(|run| escaped(run.as_str())).map(|run| run.range()));
        found
    }

    /// Also a password that is an everyday word, unless it is part of a longer name.
    pub(super) fn find_words(&self, text: &str) -> Vec<Range<usize>> {
        let mut found = self.all.echoes(text.as_bytes(), 0);
        found.retain(|word| super::stands_alone(text, word));
        found
    }

    /// Replaces those that cannot be there by chance.
    pub fn redact(&self, text: &str) -> String {
        let found = super::joined(self.find(text).into_iter().map(|place| (place, ())).collect());
        super::replaced(text, found.into_iter().map(|(place, ())| (place, "[secret]".to_owned())))
    }
}

/// As much as can be read, in either alphabet.
fn from_base64(run: &str) -> Vec<u8> {
    let mut plain = run.trim_end_matches('=').replace('-', "+").replace('_', "/");
    let length = plain.len() * 3 / 4;
    plain.push_str(&"A".repeat(plain.len().next_multiple_of(4) - plain.len()));
    let mut bytes = BASE64_STANDARD_NO_PAD.decode(plain).unwrap_or_default();
    bytes.truncate(length);
    bytes
}
