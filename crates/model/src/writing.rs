//! A reply as it comes in. A server without a reasoning parser leaves the model's thoughts in its text, between tags
//! that may arrive in pieces.

use std::mem::take;

use crate::{Error, Reply, likely_tokens};

const OPEN: &str = "<think>";
const CLOSE: &str = "</think>";
/// In bytes, of text and reasoning.
pub(crate) const LONGEST_REPLY: usize = 2 << 20;
/// A model has lost its way when this many bytes are one passage over and over.
const BABBLE: usize = 8 << 10;
const LONGEST_PASSAGE: usize = BABBLE / 8;

/// What has been written since the last one.
pub struct Piece<'a> {
    /// What was taken for text has turned out to be reasoning, so all begins again.
    pub anew: bool,
    pub text: &'a str,
    pub reasoning: &'a str,
    /// A guess, which takes in the arguments of calls.
    pub tokens: u64,
}

/// It stops the reply by giving a reason.
pub type Listener<'a> = &'a mut (dyn FnMut(Piece<'_>) -> Result<(), String> + Send);

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Opening,
    Thoughts,
    /// Some chat templates write the opening tag themselves, so that only the closing one is generated.
    Untagged,
    Gap,
    Answer,
}

pub(crate) struct Writing<'a> {
    pub reply: Reply,
    listener: Listener<'a>,
    part: Part,
    /// It may be the start of a tag.
    held: String,
    received: usize,
    checked_at: usize,
}

impl<'a> Writing<'a> {
    pub fn new(listener: Listener<'a>) -> Writing<'a> {
        let (reply, held) = Default::default();
        Writing { reply, listener, part: Part::Opening, held, received: 0, checked_at: 0 }
    }

    pub fn add(&mut self, text: Option<&str>, reasoning: Option<&str>, arguments: &str) -> Result<(), Error> {
        let (text, reasoning) = (text.unwrap_or_default(), reasoning.unwrap_or_default());
        let parts = [text, reasoning, arguments].into_iter().filter(|part| !part.is_empty());
        let tokens = parts.map(|part| likely_tokens(part).max(1)).sum::<u64>();
        if tokens == 0 {
            return Ok(());
        }
        let known = (self.reply.text.len(), self.reply.reasoning.len());
        self.received += text.len() + reasoning.len();
        self.reply.reasoning += reasoning;
        self.held += text;
        let anew = self.sort();
        let (text_from, reasoning_from) = if anew { (0, 0) } else { known };
        let (text, reasoning) = (&self.reply.text[text_from..], &self.reply.reasoning[reasoning_from..]);
        (self.listener)(Piece { anew, text, reasoning, tokens }).map_err(Error::Halted)?;
        self.check()
    }

    pub fn finish(mut self) -> Reply {
        let rest = if self.part == Part::Thoughts { &mut self.reply.reasoning } else { &mut self.reply.text };
        rest.push_str(&self.held);
        self.reply
    }

    /// Moves what is held to where it belongs. True if the text so far has become reasoning.
    fn sort(&mut self) -> bool {
        let Writing { reply: Reply { text, reasoning, .. }, part, held, .. } = self;
        let mut anew = false;
        if *part == Part::Opening {
            if let Some(rest) = held.trim_start().strip_prefix(OPEN).map(str::to_owned) {
                (*held, *part) = (rest, Part::Thoughts);
            } else if !OPEN.starts_with(held.trim_start()) || held.len() > LONGEST_PASSAGE {
                *part = Part::Untagged;
            }
        }
        if *part == Part::Thoughts {
            let end = held.find(CLOSE);
            let begun = (1..CLOSE.len()).rev().find(|&length| held.ends_with(&CLOSE[..length])).unwrap_or(0);
            reasoning.extend(held.drain(..end.unwrap_or(held.len() - begun)));
            if end.is_some() {
                (*held, *part) = (held[CLOSE.len()..].to_owned(), Part::Gap);
            }
        }
        if *part == Part::Untagged {
            let from = text.floor_char_boundary(text.len().saturating_sub(CLOSE.len()));
            text.push_str(&take(held));
            if let Some(end) = text[from..].find("</think>\n").map(|offset| from + offset) {
                anew = reasoning.is_empty() && !text[..end].contains(OPEN);
                *part = if anew { Part::Gap } else { Part::Answer };
                if anew {
                    *held = text.split_off(end)[CLOSE.len()..].to_owned();
                    *reasoning = take(text);
                }
            }
        }
        if *part == Part::Gap {
            *held = held.trim_start().to_owned();
            *part = if held.is_empty() { Part::Gap } else { Part::Answer };
        }
        if *part == Part::Answer {
            text.push_str(&take(held));
        }
        anew
    }

    fn check(&mut self) -> Result<(), Error> {
        if self.received < self.checked_at + LONGEST_PASSAGE {
            return Ok(());
        }
        self.checked_at = self.received;
        if is_babble(&self.reply.text) || is_babble(&self.reply.reasoning) {
            return Err(Error::Babbling);
        }
        if self.received > LONGEST_REPLY { Err(Error::Endless) } else { Ok(()) }
    }
}

fn is_babble(text: &str) -> bool {
    let repeats = |end: &[u8; BABBLE]| (1..=LONGEST_PASSAGE).any(|length| end[length..] == end[..BABBLE - length]);
    text.as_bytes().last_chunk::<BABBLE>().is_some_and(repeats)
}
