//! Whether a text still says what another did, as far as code can tell: its quantities, names and stances.

use std::collections::HashSet;
use std::sync::LazyLock;

use lingshu_core::excerpt;
use regex::Regex;

use super::pattern;
use super::sentences::{Word, period, words};

const MOST_NOTES: usize = 20;
/// Words that begin alike for so many letters count as one.
const STEM: usize = 5;
const FORBIDDING: &str = concat!(
    r"\b(?:not|no|never|cannot|only|avoid|refuse|forbid\w*|prohibit\w*|at\sleast)\b|n['’]t\b",
    "|不[^断同仅但过错]|禁|勿|拒绝|避免|只|仅|无权|至少|最少",
);
const EXCEPTING: &str = r"\b(?:unless|except)\b|除非|除了";
const PERMITTING: &str = r"\b(?:may|can|allow\w*|permit\w*|free\sto)\b|可以|允许|有权|准许|^可";
/// They say nothing, or only what the stance does.
const SMALL_ENGLISH: &str = "the|and|you|your|are|any|all|for|with|that|this|from|its|should|must|will|shall|always|\
    please|sure|make|very|when|ever|not|never|cannot|don|may|can|allowed";
const SMALL_CHINESE: &str =
    "[的了你请要得应该必须是在和与或都严止务能许不禁勿]|任何|所有|绝对?|永远|千万|一定|进行|可以|允许";

static FORBIDS: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("(?i){FORBIDDING}")));
static EXCEPTS: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("(?i){EXCEPTING}")));
static PERMITS: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("(?i){PERMITTING}|{EXCEPTING}")));
static SENTENCE_END: LazyLock<Regex> = LazyLock::new(|| pattern(r"[.!?;](?:\s|$)|[。！？；\n]"));
static CLAUSE_END: LazyLock<Regex> = LazyLock::new(|| pattern(r",\s|，|\bbut\b|但"));
static BULLET: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^\s*(?:[0-9]+(?:[.)]\s|、)|[-*#]+\s)"));
static TERM: LazyLock<Regex> = LazyLock::new(|| pattern(r"\p{Han}|[\w&&\P{Han}]{3,}"));
static SMALL: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"\b(?:{SMALL_ENGLISH})\b|{SMALL_CHINESE}")));
/// An abbreviation, or a capital within a sentence.
static PROPER_NAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:[a-z,]\s|\p{Han}\s?)([A-Z][A-Za-z0-9]+)|([A-Z]{2,}[0-9]*)"));

#[derive(Clone, Copy, PartialEq)]
enum Stance {
    Forbids,
    Permits,
    Tells,
}

struct Clause {
    text: String,
    stance: Stance,
    terms: HashSet<String>,
}

/// What a text says.
pub(super) struct Gist {
    lower: String,
    /// Quantities and names, each in one spelling.
    facts: Vec<String>,
    proper_names: Vec<String>,
    clauses: Vec<Clause>,
}

fn terms(clause: &str) -> HashSet<String> {
    let lower = clause.to_lowercase();
    let stem = |term: &str| term.trim_end_matches(['s', 'e']).trim_end_matches("ing").chars().take(STEM).collect();
    TERM.find_iter(&SMALL.replace_all(&lower, " ")).map(|term| stem(term.as_str())).collect()
}

/// A clause with no stance of its own has that of the one before it: "never delete, move or rename".
fn clauses(text: &str) -> Vec<Clause> {
    let mut clauses = Vec::new();
    for sentence in SENTENCE_END.split(&EXCEPTS.replace_all(text, "，$0")) {
        let mut stance = Stance::Tells;
        for text in CLAUSE_END.split(sentence).map(str::trim) {
            if FORBIDS.is_match(text) {
                stance = Stance::Forbids;
            } else if PERMITS.is_match(text) {
                stance = Stance::Permits;
            }
            clauses.push(Clause { text: text.to_owned(), stance, terms: terms(text) });
        }
    }
    clauses
}

fn facts(text: &str) -> Vec<String> {
    let words = words(text, &|_| false);
    let fact = |(at, word): (usize, &Word)| match word {
        // "One" and 一 are mostly no quantity.
        Word::Number(one) if *one == 1. && !matches!(words.get(at + 1), Some(Word::Times | Word::Retry)) => None,
        Word::Number(number) => Some(number.to_string()),
        Word::Span(seconds) => period(*seconds).0.as_str().map(str::to_owned),
        Word::Size(megabytes) => Some(format!("{megabytes}MB")),
        Word::Percent(share) => Some(format!("{share}%")),
        Word::Clock(moment) => Some(moment.to_string()),
        _ => word.name().map(|name| name.trim_end_matches('/').to_owned()),
    };
    words.iter().enumerate().filter_map(fact).collect()
}

impl Gist {
    pub(super) fn of(text: &str) -> Gist {
        let text = BULLET.replace_all(text, "");
        let names = PROPER_NAME.captures_iter(&text).filter_map(|found| found.get(1).or(found.get(2)));
        let proper_names = names.map(|name| name.as_str().to_owned()).collect();
        Gist { lower: text.to_lowercase(), facts: facts(&text), proper_names, clauses: clauses(&text) }
    }

    /// For a text that lists limits, in whatever words.
    pub(super) fn forbidding(mut self) -> Gist {
        let plain = self.clauses.iter_mut().filter(|clause| clause.stance == Stance::Tells);
        plain.for_each(|clause| clause.stance = Stance::Forbids);
        self
    }

    /// For a text whose plain statements are free to go.
    pub(super) fn loosely(mut self) -> Gist {
        self.clauses.retain(|clause| clause.stance != Stance::Tells);
        self
    }

    pub(super) fn and(mut self, more: Gist) -> Gist {
        self.lower = format!("{}\n{}", self.lower, more.lower);
        self.facts.extend(more.facts);
        self.proper_names.extend(more.proper_names);
        self.clauses.extend(more.clauses);
        self
    }

    pub(super) fn makes_an_exception(&self) -> bool {
        EXCEPTS.is_match(&self.lower)
    }

    pub(super) fn forbids(&self) -> bool {
        self.clauses.iter().any(|clause| clause.stance == Stance::Forbids)
    }

    pub(super) fn has_facts(&self) -> bool {
        !self.facts.is_empty()
    }

    /// The quantities and names that none of `others` has.
    pub(super) fn facts_beyond<'a>(&'a self, others: &[&Gist]) -> impl Iterator<Item = &'a String> + use<'a> {
        let known = HashSet::<String>::from_iter(others.iter().flat_map(|other| other.facts.clone()));
        self.facts.iter().filter(move |fact| !known.contains(*fact))
    }

    fn names_beyond(&self, others: &[&Gist]) -> Vec<&String> {
        let is_unknown = |name: &&String| others.iter().all(|other| !other.lower.contains(&name.to_lowercase()));
        self.facts_beyond(others).chain(self.proper_names.iter().filter(is_unknown)).collect()
    }

    /// Those with too few of their terms in `other`. A prohibition or a permission looks only among its like.
    fn clauses_beyond(&self, other: &Gist) -> Vec<&Clause> {
        let terms_of = |stance: Stance| {
            let alike = other.clauses.iter().filter(|clause| stance == Stance::Tells || clause.stance == stance);
            HashSet::<_>::from_iter(alike.flat_map(|clause| &clause.terms))
        };
        let [forbidden, permitted, told] = [Stance::Forbids, Stance::Permits, Stance::Tells].map(terms_of);
        let is_beyond = |Clause { stance, terms, .. }: &&Clause| {
            let found = |known: &HashSet<&String>| terms.iter().filter(|term| known.contains(term)).count();
            match stance {
                Stance::Forbids => found(&forbidden) * 3 <= terms.len() * 2,
                Stance::Permits => found(&permitted) * 3 <= terms.len() * 2,
                Stance::Tells => found(&told) * 3 < terms.len(),
            }
        };
        self.clauses.iter().filter(|clause| !clause.terms.is_empty()).filter(is_beyond).collect()
    }

    /// What `after` no longer says.
    pub(super) fn losses(&self, after: &Gist) -> Vec<String> {
        let lost = self.clauses_beyond(after).into_iter().map(|clause| match (clause.stance, excerpt(&clause.text)) {
            (Stance::Forbids, words) => format!("This prohibition is gone or reworded: `{words}`"),
            (Stance::Permits, words) => format!("This permission is gone or reworded: `{words}`"),
            (Stance::Tells, words) => format!("This is gone or reworded: `{words}`"),
        });
        self.names_beyond(&[after]).into_iter().map(|fact| gone(fact)).chain(lost).collect()
    }

    /// What is gone from `after`, and what is new in it. An instruction may bring in what it names, and plain statements.
    pub(super) fn differences(&self, after: &Gist, instruction: Option<&Gist>) -> Vec<String> {
        let sources = Vec::from_iter([self].into_iter().chain(instruction));
        let added = after.clauses_beyond(self).into_iter();
        let added =
            added.filter(|clause| instruction.is_none() || clause.stance != Stance::Tells).map(|clause| {
                match (clause.stance, excerpt(&clause.text)) {
                    (Stance::Forbids, words) => format!("This prohibition is new: `{words}`"),
                    (Stance::Permits, words) => format!("This permission is new: `{words}`"),
                    (Stance::Tells, words) => format!("This is new: `{words}`"),
                }
            });
        let names = after.names_beyond(&sources).into_iter().map(|fact| new(fact));
        notes(self.losses(after).into_iter().chain(names).chain(added))
    }
}

pub(super) fn gone(fact: &str) -> String {
    format!("This number or name is gone: `{}`", excerpt(fact))
}

pub(super) fn new(fact: &str) -> String {
    format!("This number or name is new: `{}`", excerpt(fact))
}

/// Each once, and not too many to read.
pub(super) fn notes(all: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    let mut notes = Vec::from_iter(all.into_iter().filter(|note| seen.insert(note.clone())));
    if notes.len() > MOST_NOTES {
        let more = notes.split_off(MOST_NOTES).len();
        notes.push(format!("There are {more} more differences."));
    }
    notes
}
