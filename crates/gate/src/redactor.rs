//! Replaces secrets in bytes that come a piece at a time, wherever the pieces are cut.

use std::cmp::Reverse;

use crate::secrets::{REDACTED, Secrets};

#[derive(Clone)]
pub struct Redactor {
    secrets: Secrets,
    /// No echo is longer than this.
    reach: usize,
    /// The end of what was given out, and then what is held back.
    kept: Vec<u8>,
    given: usize,
    has_replaced: bool,
}

impl Redactor {
    pub(crate) fn new(secrets: Secrets) -> Redactor {
        Redactor { reach: secrets.longest_echo(), secrets, kept: Vec::new(), given: 0, has_replaced: false }
    }

    /// Gives what is safe so far, and holds back the end, where a secret may have begun.
    pub fn push(&mut self, bytes: &[u8]) -> Vec<u8> {
        self.kept.extend_from_slice(bytes);
        self.give(self.kept.len().saturating_sub(self.reach))
    }

    /// Gives what was held back. If that ends within a secret and more is pushed, the secret's rest is still replaced.
    pub fn flush(&mut self) -> Vec<u8> {
        self.give(self.kept.len())
    }

    pub fn has_replaced(&self) -> bool {
        self.has_replaced
    }

    fn give(&mut self, end: usize) -> Vec<u8> {
        let mut echoes = self.secrets.echoes(&self.kept, self.given);
        echoes.sort_by_key(|echo| (echo.start, Reverse(echo.end)));
        let mut safe = Vec::new();
        for echo in echoes {
            if echo.start < end && echo.end > self.given {
                safe.extend_from_slice(&self.kept[self.given..echo.start.max(self.given)]);
                safe.extend_from_slice(REDACTED.as_bytes());
                (self.given, self.has_replaced) = (echo.end, true);
            }
        }
        let end = end.max(self.given);
        safe.extend_from_slice(&self.kept[self.given..end]);
        self.given = end.min(self.reach);
        self.kept.drain(..end - self.given);
        safe
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn redactor(secret: &str) -> Redactor {
        let mut secrets = Secrets::default();
        secrets.add(secret);
        Redactor::new(secrets)
    }

    #[test]
    fn the_result_is_the_same_wherever_the_pieces_are_cut() {
        let gap = "文".repeat(70);
        for (secret, text, expected) in [
            ("tok/en+12", "tok/en+12_tok%2Fen%2B12tok/en+12_tok/en+1", "[secret]_[secret][secret]_tok/en+1"),
            ("ops", "devops_ ops stops_ops", "devops_ [secret] stops_[secret]"),
        ] {
            let [text, expected] = [text, expected].map(|text| text.replace('_', &gap).into_bytes());
            for size in 1..=text.len() {
                let mut redactor = redactor(secret);
                let pushed = Vec::from_iter(text.chunks(size).flat_map(|piece| redactor.push(piece)));
                assert_eq!([pushed, redactor.flush()].concat(), expected, "in pieces of {size}");
            }
        }
    }

    #[test]
    fn a_flush_within_a_secret_keeps_its_rest_back_but_lets_a_short_word_be_typed() {
        for (secret, pieces, expected) in
            [("long-token", ["a long", "-token b"], "a long[secret] b"), ("root", ["roo", "t"], "root")]
        {
            let mut redactor = redactor(secret);
            let shown = pieces.map(|piece| [redactor.push(piece.as_bytes()), redactor.flush()].concat());
            assert_eq!(shown.concat(), expected.as_bytes());
        }
    }
}
