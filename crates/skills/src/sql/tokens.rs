//! Reads just enough SQL to tell strings and comments from what stands outside them.

use super::Dialect::{self, MySql, Postgres, Sqlite};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// White space or a comment.
    Blank,
    Word,
    Quoted,
    /// `:name`
    Param,
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
}

impl Token<'_> {
    pub fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }
}

pub fn tokens(mut sql: &str, dialect: Dialect) -> Result<Vec<Token<'_>>, String> {
    let (mut tokens, mut brackets) = (Vec::<Token>::new(), 0);
    while !sql.is_empty() {
        let (mut kind, length) = first(sql, dialect).ok_or("a quote or a comment in `sql` is never closed")?;
        let text;
        (text, sql) = sql.split_at(length);
        brackets += i32::from(text == "[") - i32::from(text == "]");
        // The upper bound of a slice, as in `readings[1:n]`.
        if kind == Kind::Param && brackets > 0 && tokens.last().is_some_and(|last| last.kind == Kind::Word) {
            kind = Kind::Word;
        }
        tokens.push(Token { kind, text });
    }
    Ok(tokens)
}

/// The kind and the length of the first token.
fn first(sql: &str, dialect: Dialect) -> Option<(Kind, usize)> {
    let bytes = sql.as_bytes();
    let line = || sql.find(|c| c == '\n' || (c == '\r' && dialect == Postgres)).unwrap_or(sql.len());
    Some(match (bytes, dialect) {
        ([b'-', b'-', next, ..], MySql) if *next > b' ' => (Kind::Mark, 1),
        ([b'-', b'-', ..], _) | ([b'#', ..], MySql) => (Kind::Blank, line()),
        ([b'/', b'*', ..], Postgres) => (Kind::Blank, nested_comment(bytes)?),
        ([b'/', b'*', ..], _) => (Kind::Blank, sql[2..].find("*/")? + 4),
        ([b'e' | b'E', b'\'', ..], Postgres) => (Kind::Quoted, 1 + quoted(&bytes[1..], true)?),
        ([b'\'' | b'"', ..], _) => (Kind::Quoted, quoted(bytes, dialect == MySql)?),
        ([b'`', ..], MySql | Sqlite) => (Kind::Quoted, quoted(bytes, false)?),
        ([b'[', ..], Sqlite) => (Kind::Quoted, sql.find(']')? + 1),
        ([b'$', ..], Postgres) => match &sql[..1 + name(&sql[1..])] {
            start if sql[start.len()..].starts_with('$') => {
                let tag = &sql[..=start.len()];
                (Kind::Quoted, sql[tag.len()..].find(tag)? + 2 * tag.len())
            }
            _ => (Kind::Mark, 1),
        },
        ([b':', b':', ..], _) => (Kind::Mark, 2),
        ([b':', next, ..], _) if !next.is_ascii_digit() && name(&sql[1..]) > 0 => (Kind::Param, 1 + name(&sql[1..])),
        ([byte, ..], _) if byte.is_ascii_whitespace() => (Kind::Blank, 1),
        _ if name(sql) > 0 => {
            let in_word = |c: char| is_in_name(c) || (c == '$' && dialect != Sqlite);
            (Kind::Word, sql.find(|c| !in_word(c)).unwrap_or(sql.len()))
        }
        _ => (Kind::Mark, sql.chars().next()?.len_utf8()),
    })
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn name(text: &str) -> usize {
    text.find(|c| !is_in_name(c)).unwrap_or(text.len())
}

fn quoted(bytes: &[u8], backslash_escapes: bool) -> Option<usize> {
    let (quote, mut at) = (bytes[0], 1);
    loop {
        at += match *bytes.get(at)? {
            b'\\' if backslash_escapes => 2,
            byte if byte != quote => 1,
            _ if bytes.get(at + 1) == Some(&quote) => 2,
            _ => return Some(at + 1),
        };
    }
}

fn nested_comment(bytes: &[u8]) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        (depth, at) = match bytes.get(at..at + 2)? {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    Some(at)
}
