//! BM25 with the statistics of the corpora that are searched together, and the cosines of all their vectors.
//!
//! The two are added as scores, not as ranks, and meaning counts for as much as the best keyword match leaves
//! unexplained. So a weak model cannot spoil a good match, and where no words match the model decides.

use std::collections::HashMap;
use std::sync::Arc;

use lingshu_core::Id;

use crate::index::{Contents, hash};
use crate::{Error, Index, Query, Vector};

const K1: f32 = 0.9;
const B: f32 = 0.6;
/// A query is searched by its most telling terms.
const MOST_TERMS: usize = 100;
/// So many keyword matches go on to be compared by meaning.
const CANDIDATES: usize = 500;
/// What a cosine of 1 is worth when no word matches, and when all do.
const MOST_FOR_MEANING: f32 = 0.5;
const LEAST_FOR_MEANING: f32 = 0.05;

type WordScores = HashMap<Id, f32, foldhash::fast::FixedState>;

pub struct Meaning {
    pub vector: Arc<Vector>,
    /// The least cosine that makes a match of a passage which no word finds.
    pub threshold: f32,
}

#[derive(Debug)]
pub struct Match {
    pub passage: Id,
    /// From 0 to 1.
    pub score: f32,
}

/// The weights of all of a query's terms add up to 1, so a score is about the share of it that a passage has.
struct Weighed<'a> {
    term: &'a str,
    weight: f32,
    finds: bool,
}

/// The best first, and of equals the latest.
pub fn rank(
    indexes: &[Arc<Index>],
    query: &Query,
    meaning: Option<&Meaning>,
    limit: usize,
) -> Result<Vec<Match>, Error> {
    let (terms, usual_length) = weigh(indexes, query)?;
    let mut matches = Vec::new();
    for index in indexes {
        matches.append(&mut by_words(&index.contents.read(), &terms, usual_length)?);
    }
    if let Some(meaning) = meaning {
        keep_best(&mut matches, CANDIDATES.max(limit));
        let unexplained = 1.0 - matches.first().map_or(0.0, |best| best.score);
        let weight = (MOST_FOR_MEANING * unexplained).max(LEAST_FOR_MEANING);
        let by_words = WordScores::from_iter(matches.drain(..).map(|found| (found.passage, found.score)));
        for index in indexes {
            matches.extend(with_meaning(&index.contents.read(), &by_words, meaning, weight));
        }
    }
    keep_best(&mut matches, limit);
    matches.iter_mut().for_each(|found| found.score = 1.0 - (-2.0 * found.score).exp());
    Ok(matches)
}

fn keep_best(matches: &mut Vec<Match>, count: usize) {
    let order = |a: &Match, b: &Match| b.score.total_cmp(&a.score).then(b.passage.cmp(&a.passage));
    if matches.len() > count {
        matches.select_nth_unstable_by(count, order);
        matches.truncate(count);
    }
    matches.sort_unstable_by(order);
}

/// Also gives the mean length of a passage.
fn weigh<'a>(indexes: &[Arc<Index>], query: &'a Query) -> Result<(Vec<Weighed<'a>>, f32), Error> {
    let (mut count, mut length, mut holders) = (0usize, 0f64, vec![0u32; query.0.len()]);
    let hashes = Vec::from_iter(query.0.iter().map(|wanted| hash(&wanted.term)));
    for index in indexes {
        let contents = index.contents.read();
        for segment in &contents.segments {
            (count, length) = (count + segment.ids.len(), length + segment.total_length());
            for (holders, wanted) in holders.iter_mut().zip(&query.0) {
                *holders += segment.passages_with(&wanted.term)?;
            }
        }
        for passage in contents.unsealed.values() {
            (count, length) = (count + 1, length + passage.hashes.len() as f64);
            holders.iter_mut().zip(&hashes).for_each(|(holders, hash)| *holders += passage.times(*hash).min(1));
        }
    }
    let (mut terms, mut whole) = (Vec::new(), 0.0);
    for (wanted, holders) in query.0.iter().zip(holders) {
        let weight = wanted.weight * ((count as f32 + 1.0) / (holders.max(1) as f32 + 0.5)).ln();
        whole += weight;
        terms.extend((holders > 0).then_some(Weighed { term: &wanted.term, weight, finds: wanted.finds }));
    }
    terms.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    terms.truncate(MOST_TERMS);
    terms.iter_mut().for_each(|term| term.weight /= whole);
    Ok((terms, (length / count.max(1) as f64).max(1.0) as f32))
}

fn by_words(contents: &Contents, terms: &[Weighed], usual_length: f32) -> Result<Vec<Match>, Error> {
    let mut matches = Vec::new();
    if !terms.iter().any(|term| term.finds) {
        return Ok(matches);
    }
    let per_term = K1 * B / usual_length;
    let gain =
        |times: u32, length: f32| times as f32 * (K1 + 1.0) / (times as f32 + K1 * (1.0 - B) + per_term * length);
    for segment in &contents.segments {
        let mut scores = vec![(0.0, false); segment.ids.len()];
        for Weighed { term, weight, finds } in terms {
            segment.each_with(term, |at, times| {
                let (score, is_found) = &mut scores[at];
                *score += weight * gain(times, segment.lengths[at]);
                *is_found |= finds;
            })?;
        }
        let found = scores.into_iter().enumerate().filter(|(at, (_, is_found))| *is_found && segment.is_live[*at]);
        matches.extend(found.map(|(at, (score, _))| Match { passage: segment.ids[at], score }));
    }
    let hashes = Vec::from_iter(terms.iter().map(|term| hash(term.term)));
    for (id, passage) in &contents.unsealed {
        let (mut score, mut is_found) = (0.0, false);
        for (term, hash) in terms.iter().zip(&hashes) {
            let times = passage.times(*hash);
            score += term.weight * gain(times, passage.hashes.len() as f32);
            is_found |= term.finds && times > 0;
        }
        matches.extend(is_found.then_some(Match { passage: *id, score }));
    }
    Ok(matches)
}

fn with_meaning(contents: &Contents, by_words: &WordScores, meaning: &Meaning, weight: f32) -> Vec<Match> {
    let cosines = meaning.vector.cosines();
    let judge = |(id, vector): (&Id, &Option<Vector>)| {
        let words = by_words.get(id).copied();
        let cosine = vector.as_ref().map(&cosines);
        let (words, cosine) = match (words, cosine) {
            (Some(words), Some(cosine)) => (words, cosine),
            // Until a passage has a vector, its words speak for its meaning.
            (Some(words), None) => (words, words.min(1.0)),
            (None, cosine) => (0.0, cosine.filter(|cosine| *cosine >= meaning.threshold)?),
        };
        Some(Match { passage: *id, score: words + weight * cosine.max(0.0) })
    };
    contents.passages.iter().filter_map(judge).collect()
}
