//! Separates the time from the request around it: 提醒我…, "remind me to…".
//!
//! Leftover words are dropped only if they are recognisably a request and nothing in them could be about
//! time. A refusal costs the user a second try; a dropped condition costs them a wrong schedule.

use std::ops::Range;

use super::clause::Clause;
use super::grammar;
use super::words::Token;
use super::words::Word::{self, *};
use crate::error::Refusal;

/// Words that may stand before a clause, and after one, without changing it.
const OPENERS: [Word; 8] = [At, On, In, Of, The, During, Comma, Filler];
const CLOSERS: [Word; 4] = [Of, Throughout, Comma, Filler];

/// Clauses with nothing but connectives between them.
struct Run {
    clauses: Vec<Clause>,
    tokens: Range<usize>,
}

struct Sentence<'a> {
    text: &'a str,
    tokens: &'a [Token<'a>],
}

pub(super) fn time_clauses(text: &str, tokens: &[Token]) -> Result<Vec<Clause>, Refusal> {
    let sentence = Sentence { text, tokens };
    let mut runs = sentence.runs()?;
    sentence.drop_descriptions(&mut runs);
    if runs.is_empty() {
        return Err(if tokens.is_empty() { Refusal::NoSchedule } else { sentence.refuse(0..tokens.len()) });
    }
    let starts = runs.iter().map(|run| run.tokens.start).chain([tokens.len()]);
    let ends = [0].into_iter().chain(runs.iter().map(|run| run.tokens.end));
    if let Some(gap) = ends.zip(starts).map(|(end, start)| end..start).find(|gap| !sentence.is_request(gap.clone())) {
        return Err(sentence.refuse(gap));
    }
    for (index, run) in runs.iter().enumerate() {
        if !sentence.belongs(run, &runs[..index]) {
            return Err(sentence.refuse(run.tokens.clone()));
        }
    }
    Ok(runs.into_iter().flat_map(|run| run.clauses).collect())
}

impl Sentence<'_> {
    fn runs(&self) -> Result<Vec<Run>, Refusal> {
        let mut runs: Vec<Run> = Vec::new();
        let (mut at, mut last_end) = (0, 0);
        while at < self.tokens.len() {
            let Some((clause, end)) = grammar::clause(self.text, self.tokens, at) else {
                at += 1;
                continue;
            };
            if !clause.is_possible() {
                return Err(Refusal::Impossible(self.quote(at..end)));
            } else if matches!(clause, Clause::AmbiguousGap) {
                return Err(Refusal::WhichGap(self.quote(at..end)));
            }
            let between = || self.tokens[last_end..at].iter().map(|token| token.word);
            let is_connective = |word: Word| word == And || OPENERS.contains(&word) || CLOSERS.contains(&word);
            let closers = self.tokens[end..].iter().take_while(|token| CLOSERS.contains(&token.word)).count();
            match runs.last_mut() {
                Some(run) if between().all(is_connective) => {
                    run.clauses.extend(between().any(|word| word == Comma).then_some(Clause::Comma));
                    run.clauses.extend(between().any(|word| word == And).then_some(Clause::And));
                    run.clauses.push(clause);
                    run.tokens.end = end + closers;
                }
                _ => {
                    let openers = between().rev().take_while(|word| OPENERS.contains(word)).count();
                    runs.push(Run { clauses: vec![clause], tokens: at - openers..end + closers });
                }
            }
            (at, last_end) = (end, end);
        }
        Ok(runs)
    }

    /// Gives back to the request the time words that only describe a thing: the weekly report, 明天的天气.
    fn drop_descriptions(&self, runs: &mut Vec<Run>) {
        let says_when = |run: &Run| run.clauses.iter().any(Clause::is_about_the_clock);
        let says_which_days =
            |clause: &Clause| clause.is_about_days() || matches!(clause, Clause::Step(_) | Clause::Delay(_));
        let days_are_settled = runs.iter().any(|run| says_when(run) && run.clauses.iter().any(says_which_days));
        runs.retain(|run| {
            let follows_a_verb = self.word_before(run.tokens.start).is_some_and(|word| word != Ask);
            let is_a_syllable =
                matches!(run.clauses[..], [Clause::Parts(_)]) && self.quote(run.tokens.clone()).chars().count() == 1;
            let describes = is_a_syllable
                || self.word(run.tokens.end) == Some(Topic)
                || (self.word(run.tokens.end - 1) == Some(Of) && run.tokens.end < self.tokens.len());
            let is_description = describes
                && run.tokens.start > 0
                && days_are_settled
                && !says_when(run)
                && run.clauses.iter().all(|clause| clause.is_about_days() || matches!(clause, Clause::Parts(_)));
            // 喝一点水 is "a little water".
            let is_a_little = follows_a_verb && self.quote(run.tokens.clone()) == "一点";
            !is_description && !is_a_little
        });
    }

    /// Whether leftover words are a request, and nothing more.
    fn is_request(&self, gap: Range<usize>) -> bool {
        let tokens = &self.tokens[gap.clone()];
        let Some(last) = tokens.last() else { return true };
        let (follows_time, precedes_time) = (gap.start > 0, gap.end < self.tokens.len());
        let is_plain = |word: Word| matches!(word, Unknown | Filler | Comma | Ask | Verb | Topic | Measure);
        let is_verb = |token: &Token| matches!(token.word, Ask | Verb) || (token.word == Topic && follows_time);
        let was_asked = self.tokens[..gap.start].iter().any(|token| matches!(token.word, Ask | Verb));
        let continues_the_request = was_asked
            && (matches!(tokens[0].text, "to" | "about" | "that")
                || (tokens[0].is_chinese() && is_plain(tokens[0].word)));
        // Up to its verb, a request is too close to the time to hold even a harmless word.
        let opens_well = continues_the_request
            || tokens
                .iter()
                .position(is_verb)
                .is_some_and(|verb| tokens[..verb].iter().all(|token| is_plain(token.word)));
        let ends_well = !precedes_time || is_plain(last.word) || self.text[last.start..].starts_with("一个");
        // "Remind me on my birthday".
        let names_an_occasion =
            tokens.windows(2).any(|pair| pair[0].word == Ask && matches!(pair[1].word, On | At | In | From));
        opens_well && ends_well && !names_an_occasion && !gap.into_iter().any(|index| self.limits_time(index))
    }

    /// Whether a leftover word might be a condition on the time, wherever it stands.
    fn limits_time(&self, index: usize) -> bool {
        let next = self.word(index + 1);
        let counts_time = matches!(next, Some(Seconds(_) | Unit(_) | MonthMark | DateMark | Working));
        match self.tokens[index].word {
            Vague | Except | Before | Later | Until | During | Throughout | Between | Gap | Zone(_) => true,
            // 工作时 is "while at work".
            HourMark => self.tokens[index].text == "时" && matches!(next, None | Some(Comma)),
            // A 不要 with nothing after it takes back some of the runs: 睡觉不要.
            Qualifier if self.tokens[index].text == "不" => {
                let rest = self.tokens[index + 1..].iter().take_while(|token| token.word != Comma);
                rest.map(|token| token.text).all(|text| "用 要 必 需 了 啦 吧 哦".contains(text))
            }
            Excepted | Past => self.tokens[index].text.chars().count() > 1,
            Number(_) | Decimal(_) | Ordinal(_) if self.tokens[index].is_digits() => {
                let counts_things = self.text[self.tokens[index].end()..].trim_start().starts_with('个')
                    && matches!(next, Some(Unknown | Topic));
                next != Some(Measure) && !counts_things
            }
            Number(_) | Ordinal(_) | A | Half | Other => counts_time,
            _ => false,
        }
    }

    /// Whether a run is part of the time, and not something that the request merely mentions.
    fn belongs(&self, run: &Run, earlier: &[Run]) -> bool {
        let has = |run: &Run, test: fn(&Clause) -> bool| run.clauses.iter().any(test);
        // In 每天9点，周末休息 the verb is about the weekend.
        let next = self.tokens.get(run.tokens.end).filter(|_| self.word(run.tokens.end - 1) != Some(Comma));
        let ends_in_a_subject = matches!(run.clauses[..], [.., Clause::Day(_)])
            && has(run, Clause::is_about_the_clock)
            && next.is_some_and(|next| next.is_chinese() && next.word != Ask);
        let only_limits = run.clauses.iter().all(|clause| {
            matches!(clause, Clause::Count(_) | Clause::Except(_) | Clause::Until(_) | Clause::Span(..) | Clause::Comma)
                || matches!(clause, Clause::Since { time: None, .. })
        });
        let any_earlier = |test| earlier.iter().any(|run| has(run, test));
        let is_at_an_edge = run.tokens.end == self.tokens.len() || self.word_before(run.tokens.start) == Some(Ask);
        let supplies_the_clock = has(run, Clause::is_about_the_clock) && !any_earlier(Clause::is_about_the_clock);
        let supplies_the_frequency = matches!(run.clauses[0], Clause::Every { .. } | Clause::Repeats | Clause::Step(_));
        let repeats_the_days = has(run, Clause::is_about_days) && any_earlier(Clause::is_about_days);
        let completes = is_at_an_edge && !repeats_the_days && (supplies_the_clock || supplies_the_frequency);
        !ends_in_a_subject && (earlier.is_empty() || only_limits || completes)
    }

    fn word(&self, index: usize) -> Option<Word> {
        self.tokens.get(index).map(|token| token.word)
    }

    fn word_before(&self, index: usize) -> Option<Word> {
        self.word(index.checked_sub(1)?)
    }

    fn quote(&self, tokens: Range<usize>) -> String {
        self.text[self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end()].to_owned()
    }

    fn refuse(&self, tokens: Range<usize>) -> Refusal {
        Refusal::NotUnderstood(self.quote(tokens))
    }
}
