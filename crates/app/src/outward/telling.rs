//! Turning a turn's replies, which can begin anew, into one text that only grows.

use super::Piece;
use crate::{Error, Kind, Result};

/// What has been passed on, of either the text or the reasoning.
#[derive(Default)]
struct Strand {
    /// Of the present reply.
    sent: String,
    follows_another: bool,
}

impl Strand {
    fn begin_paragraph(&mut self) {
        self.follows_another |= !self.sent.is_empty();
        self.sent.clear();
    }

    /// Tells all of `words`, after what was sent.
    fn begin_again(&mut self, words: &str) -> String {
        self.begin_paragraph();
        self.catch_up(words).unwrap_or_default()
    }

    /// What `words` add. None if they contradict what was sent. Space at either end waits, since a reply may lose it.
    fn catch_up(&mut self, words: &str) -> Option<String> {
        let words = words.trim();
        if self.sent.starts_with(words) {
            return Some(String::new());
        }
        let rest = words.strip_prefix(&self.sent)?;
        let gap = if self.sent.is_empty() && self.follows_another { "\n\n" } else { "" };
        self.sent += rest;
        Some(format!("{gap}{rest}"))
    }
}

#[derive(Default)]
pub(super) struct Teller {
    /// Of the step whose reply is being told.
    pub position: i64,
    text: Strand,
    reasoning: Strand,
}

impl Teller {
    /// Takes all that a reply has so far, and gives what is new. A second attempt may go on from where the first broke off.
    pub fn tell(&mut self, position: i64, text: &str, reasoning: &str) -> Result<Option<Piece>> {
        if position != self.position {
            self.position = position;
            self.text.begin_paragraph();
            self.reasoning.begin_paragraph();
        }
        let text = match self.text.catch_up(text) {
            Some(more) => more,
            // With no opening tag, thoughts pass for text until they end.
            None if reasoning.trim().starts_with(before_closing(&self.text.sent).trim()) => self.text.begin_again(text),
            None => return Err(taken_back()),
        };
        // Thinking again is no contradiction.
        let reasoning = self.reasoning.catch_up(reasoning).unwrap_or_else(|| self.reasoning.begin_again(reasoning));
        Ok((text.len() + reasoning.len() > 0).then_some(Piece::Words { text, reasoning }))
    }

    /// Fails if more was sent than the last reply came to.
    pub fn confirm(&self, answer: &str) -> Result<()> {
        if self.text.sent == answer.trim() { Ok(()) } else { Err(taken_back()) }
    }
}

/// Without as much of a closing tag as has come.
fn before_closing(words: &str) -> &str {
    words.rsplit_once('<').filter(|(_, tag)| "/think>".starts_with(tag)).map_or(words, |(before, _)| before)
}

fn taken_back() -> Error {
    let detail = "the model's reply broke off and then came out differently, so the words sent so far do not hold";
    Error::new(Kind::Unavailable, "turn_failed", detail)
}
