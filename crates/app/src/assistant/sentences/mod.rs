//! Reads common sentences into rules, with no model. It never guesses: the grammar must take every word, and all
//! readings must agree.

mod grammar;
mod lexer;
mod words;

use lingshu_core::Period;
use lingshu_gate::{Enforce, Names, OnTimeout, RuleCaps, RuleCondition, RuleTarget};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::grammar::{CIRCUMSTANCES, Circumstance, DEMANDS, Demand, Measure, Object};
pub(super) use self::lexer::words;
pub(super) use self::words::Word;
use self::words::{Moment, Written};

const MOST_WORDS: usize = 40;

/// What a sentence has the gate do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub(super) struct Reading {
    pub when: Option<RuleCondition>,
    pub enforce: Option<Enforce>,
}

pub(super) fn read(sentence: &str, is_skill: &dyn Fn(&str) -> bool) -> Option<Reading> {
    let words = words(sentence.trim().trim_end_matches(['.', '。', '．', '!', '！', ';', '；']), is_skill);
    if words.len() > MOST_WORDS || words.contains(&Word::Unknown) {
        return None;
    }
    let mut readings = Vec::new();
    gather(&words, &RuleCondition::default(), &mut readings);
    readings.dedup();
    readings.pop().filter(|_| readings.is_empty())
}

fn gather(words: &[Word], when: &RuleCondition, readings: &mut Vec<Reading>) {
    let condition = Some(when).filter(|when| **when != RuleCondition::default());
    let demands = DEMANDS.meanings(words).into_iter().filter_map(|demand| enforce(demand, words, condition.is_some()));
    readings.extend(demands.map(|enforce| Reading { when: condition.cloned(), enforce: Some(enforce) }));
    take_circumstance(words, when, readings);
}

/// It may begin the sentence, end it, or follow a "never".
fn take_circumstance(words: &[Word], when: &RuleCondition, readings: &mut Vec<Reading>) {
    for start in 0..words.len() {
        let is_free = start == 0 || words[start - 1] == Word::Not;
        for end in (start + 1..=words.len()).filter(|end| is_free || *end == words.len()) {
            let clause = &words[start..end];
            for circumstance in CIRCUMSTANCES.meanings(clause) {
                if let Some(when) = narrowed(when.clone(), circumstance, clause) {
                    // An "and" at the end must join two circumstances, and not two clauses.
                    let go_on = if clause[0] == Word::And && !is_free { take_circumstance } else { gather };
                    go_on(&[&words[..start], &words[end..]].concat(), &when, readings);
                }
            }
        }
    }
}

/// The one quantity among them.
fn amount(words: &[Word]) -> Option<f64> {
    words.iter().find_map(|word| match word {
        Word::Number(amount) | Word::Span(amount) | Word::Size(amount) | Word::Percent(amount) => Some(*amount),
        _ => None,
    })
}

fn whole<T: TryFrom<u64>>(words: &[Word]) -> Option<T> {
    amount(words).filter(|amount| amount.fract() == 0. && *amount < 1e15).and_then(|n| (n as u64).try_into().ok())
}

fn names(words: &[Word]) -> Vec<String> {
    words.iter().filter_map(Word::name).map(str::to_owned).collect()
}

impl Word {
    pub(super) fn name(&self) -> Option<&str> {
        match self {
            Word::Skill(name) | Word::Host(name) | Word::Path(name) | Word::Name(name) => Some(name),
            _ => None,
        }
    }
}

/// None if it names one kind of circumstance twice.
fn narrowed(mut when: RuleCondition, circumstance: Circumstance, words: &[Word]) -> Option<RuleCondition> {
    let is_first = match circumstance {
        Circumstance::Cpu => when.cpu_above.replace(whole(words)?).is_none(),
        Circumstance::Memory => when.memory_above.replace(whole(words)?).is_none(),
        // "Never run more than 3 at once" is a cap.
        Circumstance::Runs if !words.iter().any(|word| matches!(word, Word::If | Word::Then | Word::And)) => false,
        Circumstance::Runs => when.runs_above.replace(whole(words)?).is_none(),
        Circumstance::Hours => when.hours.replace(hours(words)?).is_none(),
        Circumstance::Weekdays => when.weekdays.replace(weekdays(words)).is_none(),
        Circumstance::Reachable => when.reachable.replace(names(words).pop()?).is_none(),
        Circumstance::Unreachable => when.unreachable.replace(names(words).pop()?).is_none(),
    };
    is_first.then_some(when)
}

fn hours(words: &[Word]) -> Option<String> {
    let mut moments = words.iter().filter_map(|word| if let Word::Clock(moment) = word { Some(*moment) } else { None });
    let (from, mut to) = (moments.next()?, moments.next()?);
    let is_clear = |moment: Moment| moment.written == Written::WithPart || !(60..13 * 60).contains(&moment.minutes);
    let is_ordered = to.minutes > from.minutes;
    match (is_clear(from), is_clear(to)) {
        // 下午2点到5点: the next time that the clock shows it.
        (true, false) if to.written == Written::Bare || from.written == Written::WithPart => {
            to.minutes = from.minutes + (to.minutes + 1440 - from.minutes - 1) % 720 + 1;
        }
        (true, _) => {}
        // 9点到18点 and 9:00-11:00, but neither 9点到6点 nor 2 to 5 pm.
        (false, true) if to.written != Written::WithPart => {}
        (false, false) if is_ordered && from.written == Written::WithColon => {}
        (false, _) => return None,
    }
    (from.minutes % 1440 != to.minutes % 1440).then(|| format!("{from}-{to}"))
}

fn weekdays(words: &[Word]) -> Vec<u32> {
    let ranges =
        words.iter().filter_map(|word| if let Word::Days(first, last) = *word { Some((first, last)) } else { None });
    let ranges = match Vec::from_iter(ranges)[..] {
        [(first, _), (_, last)] if words.contains(&Word::To) => vec![(first, last)],
        ref listed => listed.to_vec(),
    };
    (1..=7).filter(|day| ranges.iter().any(|(first, last)| (day + 7 - first) % 7 <= (last + 7 - first) % 7)).collect()
}

fn enforce(demand: Demand, words: &[Word], has_condition: bool) -> Option<Enforce> {
    let (target, nothing) = (|object| target(object, words, has_condition), Enforce::default());
    Some(match demand {
        Demand::Cap(measure) => Enforce { cap: Some(cap(measure, words)?), ..nothing },
        Demand::Deny(object) => Enforce { deny: Some(target(object)?), ..nothing },
        Demand::Ask(object) => Enforce { ask: Some(target(object)?), ..nothing },
        Demand::Warn(object) => Enforce { warn: Some(target(object)?), ..nothing },
    })
}

fn cap(measure: Measure, words: &[Word]) -> Option<RuleCaps> {
    let (has, mut caps) = (|word| words.contains(&word), RuleCaps::default());
    match measure {
        Measure::Time => {
            caps.time = Some(period(amount(words).filter(|seconds| *seconds > 0.)?));
            let actions = [
                (Word::Stop, OnTimeout::Stop),
                (Word::Pause, OnTimeout::Pause),
                (Word::Continue, OnTimeout::Continue),
                (Word::Warn, OnTimeout::Continue),
            ];
            caps.on_timeout = actions.into_iter().find_map(|(word, action)| has(word).then_some(action));
        }
        Measure::Retries if has(Word::Retry) => {
            caps.retries = Some(if amount(words).is_some() { whole(words)? } else { 0 })
        }
        Measure::Tokens if has(Word::Tokens) => caps.tokens = Some(whole(words)?),
        Measure::Memory if has(Word::Memory) => caps.memory_mb = Some(whole(words)?),
        Measure::Concurrency if has(Word::Concurrent) => caps.concurrency = Some(whole(words)?),
        _ => return None,
    }
    Some(caps)
}

/// A minute stays `60s`, as people mostly say it.
pub(super) fn period(seconds: f64) -> Period {
    let units = [(3600., "h"), (60., "m")].into_iter().find(|(unit, _)| seconds > 60. && seconds % unit == 0.);
    let (unit, name) = units.unwrap_or((1., "s"));
    Period(format!("{}{name}", (seconds / unit * 1000.).round() / 1000.).into())
}

fn target(object: Object, words: &[Word], has_condition: bool) -> Option<RuleTarget> {
    let named = Some(<[String; 1]>::try_from(names(words)).map_or_else(Names::Many, |[name]| Names::One(name)));
    let writes = (words.contains(&Word::Write) && !words.contains(&Word::Read)).then_some(true);
    let every = RuleTarget { writes, ..RuleTarget::default() };
    match object {
        Object::Skills => Some(RuleTarget { skill: named, ..every }),
        // Part of a site is no host and no file.
        _ if words.iter().any(|word| matches!(word, Word::Name(name) if name.contains(['/', '@']))) => None,
        Object::Hosts => Some(RuleTarget { host: named, ..every }),
        Object::Paths => Some(RuleTarget { path: named, ..every }),
        Object::Writes => Some(every),
        Object::Everything => has_condition.then_some(every),
    }
}
