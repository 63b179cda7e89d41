//! MiniJinja's operators cannot be replaced. So before a template is compiled, each `a < b` or `a * b` in it becomes
//! a call such as `__operate(a, '<', b)`, which goes by meaning.

use std::ops::Range;

use minijinja::machinery::{Token, tokenize};

pub(crate) const OPERATE: &str = "__operate";
/// MiniJinja takes 2,000 arguments at most, so a longer sum goes on in an outer call.
const SIGNS_IN_A_CALL: usize = 990;

pub(crate) struct Source {
    pub written: String,
    /// What MiniJinja is given.
    pub compiled: String,
    /// Where each edit ends, in `compiled` and in `written`.
    ends: Vec<(usize, usize)>,
}

/// How tightly a sign binds. Those of `Joining` and `Tighter` are left to MiniJinja.
#[derive(Clone, Copy)]
enum Level {
    Comparison,
    Sum,
    Joining,
    Product,
    Tighter,
}

/// Operands and the signs of one level between them.
#[derive(Default)]
struct Chain {
    place: Option<Range<usize>>,
    signs: Vec<(Range<usize>, &'static str)>,
    /// It has a written `'0'`, which is there to pad text.
    is_padding: bool,
}

/// The chain that is open at each level, within one pair of brackets. The signs of the last are leading minuses.
#[derive(Default)]
struct Chains([Chain; 5]);

type Edit = (Range<usize>, String);

impl Source {
    pub fn new(written: &str, is_expression: bool) -> Result<Source, String> {
        let mut edits = edits(written, is_expression)?;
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
        let is_call = self.compiled.get(place.start..)?.starts_with(OPERATE);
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
    let (mut edits, mut chains, mut outer) = (Vec::new(), Chains::default(), Vec::new());
    // After `.`, `|` or `is`, a keyword is only a name.
    let (mut expects_name, mut expects_tag, mut expects_test) = (false, false, false);
    let (mut follows_operand, mut awaits_loop_in) = (false, false);
    while let Some(token) = tokens.next() {
        let Ok((token, span)) = token else { return Ok(Vec::new()) };
        let mut place = span.start_offset as usize..span.end_offset as usize;
        let next = tokens.peek().and_then(|next| next.as_ref().ok()).map(|(token, _)| token);
        let (is_name, is_tag, is_test) = (expects_name, expects_tag, expects_test);
        expects_tag = matches!(token, Token::BlockStart);
        expects_test =
            matches!((&token, is_name, is_test), (Token::Ident("is"), false, _) | (Token::Ident("not"), _, true));
        expects_name = expects_test || matches!(token, Token::Dot | Token::Pipe);
        let opens = matches!(token, Token::ParenOpen | Token::BracketOpen | Token::BraceOpen);
        let closes = matches!(token, Token::ParenClose | Token::BracketClose | Token::BraceClose);
        let is_boundary = match token {
            Token::VariableEnd if is_expression => return Ok(Vec::new()),
            Token::Ident(name) if is_tag => {
                awaits_loop_in = name == "for";
                true
            }
            Token::Ident(_) if is_name => false,
            Token::Ident("in") => std::mem::take(&mut awaits_loop_in),
            Token::Ident("not") => !matches!(next, Some(Token::Ident("in"))),
            Token::Ident("recursive") => follows_operand && matches!(next, Some(Token::BlockEnd)),
            Token::Ident("and" | "or" | "if" | "else") | Token::Comma | Token::Colon | Token::Assign => true,
            Token::VariableStart | Token::VariableEnd | Token::BlockStart | Token::BlockEnd => true,
            // As in `f(*list)`.
            Token::Mul | Token::Pow => !follows_operand,
            _ => matches!(token, Token::TemplateData(_)),
        };
        let negates = matches!((&token, next), (Token::Minus, Some(Token::Ident(_) | Token::ParenOpen)));
        let sign = sign(&token).filter(|(_, sign)| match *sign {
            "-" => follows_operand,
            _ => !(is_name && matches!(token, Token::Ident(_))),
        });
        if is_boundary || closes {
            chains.end_from(0, source, &mut edits)?;
            if closes {
                chains = outer.pop().unwrap_or_default();
                chains.cover(&place, false);
            }
        } else if let Some((level, sign)) = sign {
            if sign == "not_in" {
                place.end = tokens.next().and_then(Result::ok).map_or(place.end, |(_, span)| span.end_offset as usize);
            }
            let tighter = (level as usize + 1).min(Level::Tighter as usize);
            chains.end_from(tighter, source, &mut edits)?;
            chains.0[..tighter].iter_mut().for_each(|chain| chain.cover(&place));
            if !matches!(level, Level::Joining | Level::Tighter) {
                chains.0[level as usize].signs.push((place, sign));
            }
        } else {
            chains.cover(&place, matches!(token, Token::Str("0")));
            if negates {
                chains.0[Level::Tighter as usize].signs.push((place, "-"));
            }
            if opens {
                outer.push(std::mem::take(&mut chains));
            }
        }
        // What follows a test's name is its argument, as in `is above -1`.
        follows_operand =
            !(is_boundary || sign.is_some() || opens || is_test || matches!(token, Token::Minus | Token::Dot));
    }
    chains.end_from(0, source, &mut edits)?;
    Ok(edits)
}

fn sign(token: &Token) -> Option<(Level, &'static str)> {
    Some(match token {
        Token::Lt => (Level::Comparison, "<"),
        Token::Lte => (Level::Comparison, "<="),
        Token::Gt => (Level::Comparison, ">"),
        Token::Gte => (Level::Comparison, ">="),
        Token::Eq => (Level::Comparison, "=="),
        Token::Ne => (Level::Comparison, "!="),
        Token::Ident("in") => (Level::Comparison, "in"),
        Token::Ident("not") => (Level::Comparison, "not_in"),
        Token::Plus => (Level::Sum, "+"),
        Token::Minus => (Level::Sum, "-"),
        Token::Tilde => (Level::Joining, "~"),
        Token::Mul => (Level::Product, "*"),
        Token::Div => (Level::Product, "/"),
        Token::FloorDiv => (Level::Product, "//"),
        Token::Mod => (Level::Product, "%"),
        Token::Pow | Token::Pipe | Token::Ident("is") => (Level::Tighter, ""),
        _ => return None,
    })
}

impl Chains {
    fn cover(&mut self, place: &Range<usize>, is_padding: bool) {
        for chain in &mut self.0 {
            chain.cover(place);
            chain.is_padding |= is_padding;
        }
    }

    fn end_from(&mut self, first: usize, source: &str, edits: &mut Vec<Edit>) -> Result<(), String> {
        for (level, chain) in self.0.iter_mut().enumerate().skip(first).rev() {
            let Chain { place, signs, is_padding } = std::mem::take(chain);
            // A sign that lacks its right side is left to be refused: a call would allow the comma.
            let is_whole = |place: &Range<usize>| signs.last().is_some_and(|(sign, _)| sign.end < place.end);
            let Some(place) = place.filter(is_whole) else { continue };
            let close = (place.end..place.end, ")".to_owned());
            let orders = signs.iter().filter(|(_, sign)| sign.starts_with(['<', '>'])).count();
            if orders > 0 && orders < signs.len() {
                let chain = lingshu_core::excerpt(&source[place]);
                return Err(format!("`{chain}` joins different comparisons. Put `and` between them"));
            } else if level == Level::Tighter as usize {
                edits.extend(signs.into_iter().flat_map(|(at, _)| [(at, format!(" {OPERATE}(0,'-',")), close.clone()]));
            } else if level == Level::Comparison as usize || !is_padding {
                let mut calls = 1;
                for (index, (at, sign)) in signs.into_iter().enumerate() {
                    let is_full = level != Level::Comparison as usize && index == calls * SIGNS_IN_A_CALL;
                    calls += usize::from(is_full);
                    edits.push((at, format!("{},'{sign}',", if is_full { ")" } else { "" })));
                }
                edits.extend([(place.start..place.start, format!(" {OPERATE}(").repeat(calls)), close]);
            }
        }
        Ok(())
    }
}

impl Chain {
    fn cover(&mut self, place: &Range<usize>) {
        self.place.get_or_insert(place.clone()).end = place.end;
    }
}
