//! What a query asks for. It is only ever text: no sign in it has a meaning.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use jieba_rs::Jieba;

use crate::terms::{Run, grams, is_han, pieces, plain, runs, stem, terms};

static DICTIONARY: LazyLock<Jieba> = LazyLock::new(Jieba::new);

/// In the dictionary's counts. Some 260 characters are more frequent.
const COMMON: usize = 15_000;
/// A pair that is rarer than this, such as 猫叫, is as likely to be two words.
const DOUBTFUL: usize = 10;
/// A word in letters has one term where a Chinese one has three, so that term weighs more.
const SPELT: f32 = 1.5;
/// The letters that begin a part number.
const LONGEST_PREFIX: usize = 4;

const STOP_WORDS: &str = "\
    a about all also am an and any are as at be been but by can could d did didn do does doesn don for from had has \
    have he hello her here hi him his how i if in into is isn it its just ll m me my no not of ok okay on or our please \
    re s she should so some t than thank thanks that the their them then there these they this those to us ve was we \
    were what when where which who whom whose why will with would yes you your \
    的 了 是 在 和 与 及 或 也 都 就 还 又 把 被 让 给 对 从 向 为 以 于 之 其 这 那 哪 谁 啥 吗 呢 吧 啊 呀 嗯 哦 我 你 您 他 她 它 \
    有 不 没 个 些 着 过 得 地 请 要 会 能 很 好 帮 查 什么 怎么 怎样 怎么样 怎么办 如何 为什么 为何 多少 哪个 哪些 哪里 哪儿 哪一 哪种 \
    这个 那个 这些 那些 这样 那样 这是 我们 你们 他们 一个 一下 一些 查一下 是否 是不是 有没有 不是 就是 可以 请问 时候 没有 以及 还是 \
    但是 然后 如果 因为 所以 你好 您好 谢谢";

/// What finding a term in a passage shows.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// It only adds to the score of a passage that is found by another.
    #[default]
    None,
    /// It finds a passage if the query has nothing better.
    Weak,
    Enough,
}

#[derive(Default)]
struct Terms(BTreeMap<String, (f32, Evidence)>);

pub(crate) struct Wanted {
    pub term: String,
    pub weight: f32,
    /// Whether a passage that has it is a match.
    pub finds: bool,
}

pub struct Query(pub(crate) Vec<Wanted>);

impl Query {
    /// The first one in Chinese loads the dictionary.
    pub fn new(text: &str) -> Query {
        let (mut terms, plain) = (Terms::default(), plain(text));
        let runs = Vec::from_iter(runs(&plain));
        for run in &runs {
            match run {
                Run::Unspaced(run) => terms.add_unspaced(run),
                Run::Compound(run) => terms.add_compound(run),
            }
        }
        // `XJ 200` may stand for `XJ-200`.
        for pair in runs.windows(2) {
            if let [Run::Compound(word), Run::Compound(number)] = pair
                && word.len() <= LONGEST_PREFIX
                && word.chars().all(char::is_alphabetic)
                && evidence(word) != Evidence::None
                && number.starts_with(char::is_numeric)
            {
                terms.add_joined(&pieces(&format!("{word}{number}")).1);
            }
        }
        let best = terms.0.values().fold(Evidence::Weak, |best, &(_, evidence)| best.max(evidence));
        let wanted = |(term, (weight, evidence))| Wanted { term, weight, finds: evidence == best };
        Query(terms.0.into_iter().map(wanted).collect())
    }

    /// How much of it the text has, from 0 to 1. Unlike a score, that does not depend on any other text.
    pub fn share_in(&self, text: &str) -> f32 {
        let terms = terms(text);
        let held: HashSet<&str> = terms.split(' ').collect();
        let weights = self.0.iter().map(|wanted| (wanted.weight, held.contains(&*wanted.term)));
        let (found, whole) = weights.fold((0.0_f32, 0.0_f32), |(found, whole), (weight, is_held)| {
            (if is_held { found + weight } else { found }, whole + weight)
        });
        found / whole.max(f32::MIN_POSITIVE)
    }
}

/// For a search without an index: what a text must hold, once it is `plain` and in lower case. An English word loses
/// its ending. The first query in Chinese loads the dictionary.
pub fn parts_to_find(query: &str) -> Vec<String> {
    let (plain, mut words) = (plain(query), Vec::new());
    for run in runs(&plain) {
        match run {
            Run::Unspaced(run) => words.extend(DICTIONARY.cut(run, false).into_iter().map(|token| token.word)),
            Run::Compound(run) => words.extend(pieces(run).0),
        }
    }
    if words.iter().any(|word| evidence(word) != Evidence::None) {
        words.retain(|word| evidence(word) != Evidence::None);
    }
    let root = |word: &str| {
        let (word, stem) = (word.to_lowercase(), stem(word));
        word.chars().zip(stem.chars()).take_while(|(written, stemmed)| written == stemmed).map(|pair| pair.0).collect()
    };
    words.into_iter().map(root).collect()
}

/// Stop words count for little.
fn worth(evidence: Evidence) -> f32 {
    if evidence == Evidence::None { 0.2 } else { 1.0 }
}

fn evidence(word: &str) -> Evidence {
    // IT, US and WHO are names.
    let is_name = word.len() > 1 && word != "OK" && word.bytes().all(|byte| byte.is_ascii_uppercase());
    if !is_name && STOP_WORDS.split(' ').any(|stop| stop.eq_ignore_ascii_case(word)) {
        return Evidence::None;
    }
    let is_rare = || word.contains(is_han) && DICTIONARY.suggest_freq(word) < COMMON;
    if word.chars().count() > 1 || is_rare() { Evidence::Enough } else { Evidence::Weak }
}

impl Terms {
    fn add(&mut self, term: impl Into<String>, weight: f32, evidence: Evidence) {
        let known = self.0.entry(term.into()).or_default();
        *known = (known.0.max(weight), known.1.max(evidence));
    }

    fn add_unspaced(&mut self, run: &str) {
        let words = match run.contains(is_han) {
            true => DICTIONARY.cut(run, false).into_iter().map(|token| token.word).collect(),
            false => vec![run],
        };
        // The last character of the word before, and whether it stood alone.
        let mut before = None;
        for word in words {
            let (evidence, pairs) = (evidence(word), grams(word, 2).count());
            let is_lone = pairs == 0 && evidence != Evidence::None;
            if pairs == 0 {
                self.add(word, worth(evidence), evidence);
            } else {
                let is_doubtful = pairs == 1 && word.contains(is_han) && DICTIONARY.suggest_freq(word) < DOUBTFUL;
                for letter in grams(word, 1) {
                    let alone = if is_doubtful { self::evidence(letter).min(evidence) } else { Evidence::None };
                    self.add(letter, worth(evidence) / 2.0, alone);
                }
                grams(word, 2).for_each(|pair| self.add(pair, worth(evidence) / (pairs as f32).sqrt(), evidence));
            }
            if let Some(((last, was_lone), first)) = before.zip(word.chars().next()) {
                // Two lone characters are often a name that the dictionary lacks.
                let evidence = if was_lone && is_lone { Evidence::Enough } else { Evidence::None };
                self.add(format!("{last}{first}"), 0.5, evidence);
            }
            before = word.chars().last().map(|last| (last, is_lone));
        }
    }

    fn add_compound(&mut self, run: &str) {
        let (pieces, joined) = pieces(run);
        for piece in pieces {
            let evidence = evidence(piece);
            // The 200 of `XJ-200` is not any 200.
            let is_fragment = !joined.is_empty() && piece.starts_with(char::is_numeric);
            self.add(stem(piece), SPELT * worth(evidence), if is_fragment { Evidence::None } else { evidence });
        }
        self.add_joined(&joined);
    }

    fn add_joined(&mut self, joined: &[String]) {
        joined.iter().for_each(|word| self.add(stem(word), SPELT, Evidence::Enough));
    }
}
