//! Showing a turn. Whatever a model or a tool wrote is made harmless first.

use std::io::{IsTerminal, Result, Write, stderr, stdout};

use clap::builder::styling::Style;

use crate::options::variable;
use crate::output::harmless;

#[derive(Clone, Default)]
pub struct Words {
    pub reasoning: String,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Voice {
    Answer,
    Aside,
}

pub struct Screen {
    shows_answers: bool,
    dim: Style,
    /// Of the reply that is being written.
    shown: Words,
    /// Whose line has not ended yet.
    open_line: Option<Voice>,
}

impl Screen {
    pub fn new(shows_answers: bool) -> Screen {
        let is_plain = !stderr().is_terminal() || variable("NO_COLOR").is_some();
        let dim = if is_plain { Style::new() } else { Style::new().dimmed() };
        Screen { shows_answers, dim, shown: Words::default(), open_line: None }
    }

    /// All that is written so far. A program gets only whole replies, since a model that fails begins again.
    pub fn draft(&mut self, words: &Words) -> Result<()> {
        if stdout().is_terminal() { self.catch_up(words) } else { Ok(()) }
    }

    pub fn reply(&mut self, words: &Words) -> Result<()> {
        self.catch_up(words)?;
        self.shown = Words::default();
        self.end_line()
    }

    fn catch_up(&mut self, words: &Words) -> Result<()> {
        // Blanks wait for what follows them, so that none are left at the end.
        let (reasoning, text) = (words.reasoning.trim(), words.text.trim());
        if !text.starts_with(&self.shown.text) {
            self.note("(the reply begins again)")?;
            self.shown.text.clear();
        }
        let new_reasoning = reasoning.strip_prefix(&self.shown.reasoning).unwrap_or(reasoning);
        self.write(Voice::Aside, new_reasoning)?;
        if self.shows_answers {
            self.write(Voice::Answer, &text[self.shown.text.len()..])?;
        }
        self.shown = Words { reasoning: reasoning.to_owned(), text: text.to_owned() };
        Ok(())
    }

    pub fn note(&mut self, line: &str) -> Result<()> {
        self.end_line()?;
        self.write(Voice::Aside, line)?;
        self.end_line()
    }

    pub fn end_line(&mut self) -> Result<()> {
        match self.open_line.take() {
            Some(Voice::Answer) => writeln!(stdout()),
            Some(Voice::Aside) => writeln!(stderr()),
            None => Ok(()),
        }
    }

    fn write(&mut self, voice: Voice, words: &str) -> Result<()> {
        if words.is_empty() {
            return Ok(());
        }
        if self.open_line != Some(voice) {
            self.end_line()?;
        }
        self.open_line = Some(voice);
        let (words, dim) = (harmless(words), self.dim);
        match voice {
            Voice::Answer => write!(stdout(), "{words}").and_then(|()| stdout().flush()),
            Voice::Aside => write!(stderr(), "{dim}{words}{dim:#}"),
        }
    }
}
