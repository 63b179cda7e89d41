//! MiniJinja's operators cannot be replaced. So before a template is compiled, each `a < b` in it becomes a call
//! such as `__ordered(a, '<', b)`, which goes by meaning.

use std::ops::Range;

use minijinja::machinery::{Token, tokenize};

pub(crate) const ORDERED: &str = "__ordered";

pub(crate) struct Source {
    pub written: String,
    /// What MiniJinja is given.
    pub compiled: String,
    /// Where each edit ends, in `compiled` and in `written`.
    ends: Vec<(usize, usize)>,
}

/// Operands and the signs between them, within one pair of brackets.
#[derive(Default)]
struct Chain {
    place: Option<Range<usize>>,
    signs: Vec<Range<usize>>,
    /// It has `==`, `!=` or `in`, which bind as the signs do.
    has_equality: bool,
}

type Edit = (Range<usize>, String);

impl Source {
    pub fn new(written: &str, is_expression: bool) -> Result<Source, String> {
        let mut edits = if written.contains(['<', '>']) { edits(written, is_expression)? } else { Vec::new() };
        edits.sort_by_key(|(place, _)| (place.start, place.end));
        let (mut compiled, mut ends, mut copied) = (String::new(), Vec::new(), 0);
        for (place, text) in edits {
            compiled.extend([&written[copied..place.start], &text]);
            copied = place.end;
            ends.push((compiled.len(), copied));
        }
        Ok(Source { written: written.to_owned(), compiled: compiled + &written[copied..], ends })
    }

    /// What was written for this part of `compiled`.
    pub fn written_at(&self, place: Range<usize>) -> Option<&str> {
        let back = |at: usize| {
            let next = self.ends.partition_point(|(end, _)| *end <= at);
            let (compiled, written) = self.ends[..next].last().unwrap_or(&(0, 0));
            (at - compiled + written).min(self.ends.get(next).map_or(usize::MAX, |(_, written)| *written))
        };
        // A call's name begins one space into its edit.
        let is_call = self.compiled.get(place.start..)?.starts_with(ORDERED);
        self.written.get(back(place.start.saturating_sub(usize::from(is_call)))..back(place.end))
    }
}

/// MiniJinja does not count `rows` among the variables of `rows[:n]`, but does in `rows[0][n]`. Nothing if there is no slice.
pub(crate) fn without_slices(source: &str, is_expression: bool) -> Option<String> {
    let (mut text, mut copied, mut in_square) = (String::new(), 0, Vec::new());
    let mut tokens = tokenize(source, is_expression, Default::default()).map_while(Result::ok).peekable();
    while let Some((token, span)) = tokens.next() {
        match token {
            Token::ParenOpen | Token::BracketOpen | Token::BraceOpen => {
                in_square.push(matches!(token, Token::BracketOpen))
            }
            Token::ParenClose | Token::BracketClose | Token::BraceClose => _ = in_square.pop(),
            Token::Colon if in_square.last() == Some(&true) => {
                text.push_str(&source[copied..span.start_offset as usize]);
                text.push_str(if text.trim_end().ends_with('[') { "0][" } else { "][" });
                text.extend(matches!(tokens.peek(), Some((Token::BracketClose, _))).then_some('0'));
                copied = span.end_offset as usize;
            }
            _ => {}
        }
    }
    (copied > 0).then(|| text + &source[copied..])
}

/// None for what is not well formed, so that MiniJinja says what is wrong with it as it was written.
fn edits(source: &str, is_expression: bool) -> Result<Vec<Edit>, String> {
    let mut tokens = tokenize(source, is_expression, Default::default()).peekable();
    let (mut edits, mut chain, mut outer) = (Vec::new(), Chain::default(), Vec::new());
    // After `.`, `|` or `is`, a keyword is only a name.
    let (mut expects_name, mut expects_tag) = (false, false);
    while let Some(token) = tokens.next() {
        let Ok((token, span)) = token else { return Ok(Vec::new()) };
        let place = span.start_offset as usize..span.end_offset as usize;
        let next = tokens.peek().and_then(|next| next.as_ref().ok()).map(|(token, _)| token);
        let (is_name, is_tag) = (expects_name, expects_tag);
        expects_tag = matches!(token, Token::BlockStart);
        expects_name = match token {
            Token::Ident("is") => !is_name,
            Token::Ident("not") => is_name && source[..place.start].trim_end().ends_with("is"),
            _ => matches!(token, Token::Dot | Token::Pipe),
        };
        let ends_chain = match token {
            Token::VariableEnd if is_expression => return Ok(Vec::new()),
            Token::Ident(_) if is_name || is_tag => is_tag,
            Token::Ident("not") => !matches!(next, Some(Token::Ident("in"))),
            Token::Ident("recursive") => matches!(next, Some(Token::BlockEnd)),
            Token::Ident("and" | "or" | "if" | "else") | Token::Comma | Token::Colon | Token::Assign => true,
            Token::VariableStart | Token::VariableEnd | Token::BlockStart | Token::BlockEnd => true,
            Token::ParenClose | Token::BracketClose | Token::BraceClose | Token::TemplateData(_) => true,
            Token::Ident("in") | Token::Eq | Token::Ne => {
                chain.has_equality = true;
                false
            }
            Token::Lt | Token::Lte | Token::Gt | Token::Gte => {
                chain.signs.push(place.clone());
                false
            }
            _ => false,
        };
        if ends_chain {
            edits.extend(std::mem::take(&mut chain).edits(source)?);
        }
        let closes = matches!(token, Token::ParenClose | Token::BracketClose | Token::BraceClose);
        if closes {
            chain = outer.pop().unwrap_or_default();
        }
        if closes || !ends_chain {
            chain.place.get_or_insert(place.clone()).end = place.end;
        }
        if matches!(token, Token::ParenOpen | Token::BracketOpen | Token::BraceOpen) {
            outer.push(std::mem::take(&mut chain));
        }
    }
    edits.extend(chain.edits(source)?);
    Ok(edits)
}

impl Chain {
    fn edits(self, source: &str) -> Result<Vec<Edit>, String> {
        // A sign that lacks its right side is left to be refused: a call would allow the comma.
        let is_whole = |place: &Range<usize>| self.signs.last().is_some_and(|sign| sign.end < place.end);
        let Some(place) = self.place.clone().filter(is_whole) else { return Ok(Vec::new()) };
        if self.has_equality {
            let chain = lingshu_core::excerpt(&source[place]);
            return Err(format!("`{chain}` joins different comparisons. Put `and` between them"));
        }
        let around = [(place.start..place.start, format!(" {ORDERED}(")), (place.end..place.end, ")".to_owned())];
        Ok(self.signs.into_iter().map(|sign| (sign.clone(), format!(",'{}',", &source[sign]))).chain(around).collect())
    }
}
