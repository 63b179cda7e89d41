//! Recognises one clause at a time. Each rule is a function that reads from a cursor or gives `None`;
//! `Cursor::attempt` rewinds after a failure, so rules may consume freely.

mod clock;
mod days;
mod frequency;
mod limits;
mod positions;

use super::clause::Clause;
use super::words::{Token, Word};

/// The clause that starts at `tokens[at]`, and the index after it.
pub(super) fn clause(text: &str, tokens: &[Token], at: usize) -> Option<(Clause, usize)> {
    // Where two rules can start alike, the one that reads further comes first.
    const RULES: [fn(&mut Cursor) -> Option<Clause>; 18] = [
        limits::zone,
        limits::exception,
        limits::span,
        limits::until,
        clock::end,
        frequency::every,
        frequency::delay_from_a_day,
        frequency::delay,
        frequency::count,
        days::range,
        clock::windows,
        limits::since,
        clock::marks,
        clock::on_the_dot,
        |cursor| days::term(cursor).map(Clause::Day),
        clock::times,
        clock::parts,
        |cursor| cursor.expect(Word::SameTime).map(|()| Clause::SameTime),
    ];
    let mut cursor = Cursor { text, tokens, at };
    let clause = RULES.iter().find_map(|rule| cursor.attempt(rule))?;
    Some((clause, cursor.at))
}

#[derive(Clone, Copy)]
struct Cursor<'a> {
    text: &'a str,
    tokens: &'a [Token<'a>],
    at: usize,
}

impl<'a> Cursor<'a> {
    fn token(&self) -> Option<&'a Token<'a>> {
        self.tokens.get(self.at)
    }

    fn peek(&self) -> Option<Word> {
        self.ahead(0)
    }

    fn ahead(&self, distance: usize) -> Option<Word> {
        self.tokens.get(self.at + distance).map(|token| token.word)
    }

    fn previous(&self) -> Option<Word> {
        Some(self.tokens[self.at.checked_sub(1)?].word)
    }

    fn has_passed(&self, test: impl Fn(Word) -> bool) -> bool {
        self.tokens[..self.at].iter().any(|token| test(token.word))
    }

    fn is_at_text(&self, text: &str) -> bool {
        self.token().is_some_and(|token| self.text[token.start..].starts_with(text))
    }

    /// The word just read is followed by 个, which is no word of its own.
    fn is_after_a_count(&self) -> bool {
        self.text[self.tokens[self.at - 1].end()..].trim_start().starts_with('个')
    }

    fn next(&mut self) -> Option<Word> {
        let word = self.peek()?;
        self.at += 1;
        Some(word)
    }

    fn eat(&mut self, word: Word) -> bool {
        self.eat_any(&[word])
    }

    fn eat_any(&mut self, words: &[Word]) -> bool {
        let found = self.peek().is_some_and(|word| words.contains(&word));
        self.at += usize::from(found);
        found
    }

    /// Passes over any number of these words, and says whether there were any.
    fn skip(&mut self, words: &[Word]) -> bool {
        let start = self.at;
        while self.eat_any(words) {}
        self.at > start
    }

    fn expect(&mut self, word: Word) -> Option<()> {
        self.eat(word).then_some(())
    }

    fn number(&mut self) -> Option<u32> {
        self.attempt(|cursor| if let Word::Number(value) = cursor.next()? { Some(value) } else { None })
    }

    fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = rule(self);
        if found.is_none() {
            self.at = start;
        }
        found
    }

    /// Whether a rule would match here. Consumes nothing.
    fn sees<T>(&self, rule: impl FnOnce(&mut Self) -> Option<T>) -> bool {
        rule(&mut { *self }).is_some()
    }

    /// Reads "and", a comma, or both, and then one more item of a list.
    fn another<T>(&mut self, item: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.attempt(|cursor| cursor.skip(&[Word::And, Word::Comma]).then(|| item(cursor))?)
    }

    /// The text from `tokens[start]` up to here.
    fn text_since(&self, start: usize) -> &'a str {
        &self.text[self.tokens[start].start..self.tokens[self.at - 1].end()]
    }
}

/// Turns a condition into something that `?` can test.
fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}
