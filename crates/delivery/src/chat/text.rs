//! A message's text as a chat service may be given it: inert, and in parts that fit.

use lingshu_gate::Failure;

use super::Piece;
use crate::{INVISIBLE_SPACE, Message};

const MOST_PARTS: usize = 40;

/// How much text one message holds, in the service's own measure.
pub struct Room {
    pub most: usize,
    pub weight: fn(char) -> usize,
}

impl Room {
    /// Where the limit is on the whole JSON request, part of which goes to signing and mentions.
    pub fn in_request(bytes: usize, mentions: &[String]) -> Room {
        let reserved = 200 + mentions.iter().map(|mention| mention.len() + 30).sum::<usize>();
        let escaped = |letter: char| match letter {
            '"' | '\\' | '\n' | '\r' | '\t' => 2,
            ..' ' => 6,
            _ => letter.len_utf8(),
        };
        Room { most: bytes - reserved, weight: escaped }
    }

    /// Numbered if there are several. Each holds the `keyword`, without which a robot may refuse it.
    pub fn parts<'a>(
        &self,
        message: &'a Message,
        keyword: &str,
        mentions: &'a [String],
    ) -> Result<Vec<Piece<'a>>, Failure> {
        let whole = defuse([&*message.title, &*message.text].join("\n").trim_matches('\n'));
        let keyed = |text: String| if text.contains(keyword) { text } else { format!("{text}\n{keyword}") };
        let mut texts = vec![keyed(whole.clone())];
        if self.end_of(&texts[0], self.most).is_some() {
            let reserved: usize = format!("\n({MOST_PARTS}/{MOST_PARTS})\n{keyword}").chars().map(self.weight).sum();
            let chunks = self.divide(&whole, self.most - reserved)?;
            let numbered = |(chunk, number)| keyed(format!("{chunk}\n({number}/{})", chunks.len()));
            texts = chunks.iter().zip(1..).map(numbered).collect();
        }
        let piece = |(index, text)| Piece::text(message, text, if index == 0 { mentions } else { &[] });
        Ok(texts.into_iter().enumerate().map(piece).collect())
    }

    /// Between lines, or else between characters.
    fn divide<'t>(&self, mut text: &'t str, room: usize) -> Result<Vec<&'t str>, Failure> {
        let mut chunks = Vec::new();
        while let Some(end) = self.end_of(text, room) {
            if chunks.len() + 1 == MOST_PARTS {
                return Err(Failure::permanent(format!(
                    "the message would take more than {MOST_PARTS} parts in this channel. Shorten it, or send it as a file"
                )));
            }
            let (chunk, rest) = text.split_at(text[..end].rfind('\n').unwrap_or(end));
            chunks.push(chunk);
            text = rest.trim_start_matches('\n');
        }
        chunks.push(text);
        Ok(chunks)
    }

    /// Where `room` is used up, unless all of the text fits.
    fn end_of(&self, text: &str, room: usize) -> Option<usize> {
        let mut used = 0;
        text.find(|letter| {
            used += (self.weight)(letter);
            used > room
        })
    }
}

/// Even "plain" text may hold tags, links and mentions, and the services have no way to escape them.
fn defuse(text: &str) -> String {
    let (mut inert, mut letters, mut previous) = (String::with_capacity(text.len()), text.chars().peekable(), ' ');
    while let Some(letter) = letters.next() {
        inert.push(letter);
        let is_markup = letters.peek().is_some_and(|&next| match letter {
            '<' => next.is_ascii_alphabetic() || next == '/' || next == '@',
            ']' => next == '(',
            // An e-mail address has to stay fit for copying.
            '@' if previous.is_ascii_alphanumeric() && next.is_ascii_alphanumeric() => false,
            '@' => !next.is_whitespace(),
            _ => false,
        });
        inert.extend(is_markup.then_some(INVISIBLE_SPACE));
        previous = letter;
    }
    inert
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_broken_and_ordinary_text_is_left_alone() {
        let marked = r#"<at user_id="all"></at> <@li> @all A@所有人 [x](http://a)"#;
        let broken = r#"<|at user_id="all"><|/at> <|@|li> @|all A@|所有人 [x]|(http://a)"#;
        assert_eq!(defuse(marked).replace(INVISIBLE_SPACE, "|"), broken);
        let plain = "ops@example.com, 3 <5, 2 @ 9.50, [1] (a)";
        assert_eq!(defuse(plain), plain);
    }
}
