//! A parsed schedule, and the questions that it answers.

use std::cmp::Reverse;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::days::Verdict;
use crate::error::Refusal;
use crate::rule::{Rule, Search};
use crate::{Calendar, Error, Lang, cron, describe, notes, phrase, text};

const MAX_CHARACTERS: usize = 500;

#[derive(Clone, Debug)]
pub struct Schedule {
    pub(crate) plan: Plan,
    pub(crate) zone: TimeZone,
    /// The text named its own zone, so the description names it too.
    pub(crate) names_zone: bool,
    kind: Kind,
}

#[derive(Clone, Debug)]
pub(crate) enum Plan {
    At(Timestamp),
    /// Slot n is always `first + n * seconds`, so nothing can make it drift.
    Interval {
        first: Timestamp,
        seconds: u32,
    },
    /// Fires whenever any of the rules does.
    Rules(Box<[Rule]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Follows the wall clock. It may have a last firing.
    Recurring,
    /// Follows elapsed time.
    Interval,
    Once,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    pub at: Timestamp,
    /// The holiday because of which this slot does not fire.
    pub holiday: Option<String>,
}

impl Schedule {
    /// Reads cron or plain words. The same text, zone and anchor always give the same schedule.
    ///
    /// Relative times and intervals count from `anchor`. Whatever has no firing after it is refused.
    pub fn parse(text: &str, zone: &TimeZone, anchor: Timestamp) -> Result<Schedule, Error> {
        if let Some((limit, _)) = text.char_indices().nth(MAX_CHARACTERS) {
            return Err(Refusal::TooLong(MAX_CHARACTERS).explain(Lang::of(&text[..limit])));
        }
        Self::read(text, zone, whole_second(anchor)).map_err(|refusal| refusal.explain(Lang::of(text)))
    }

    fn read(text: &str, zone: &TimeZone, anchor: Timestamp) -> Result<Schedule, Refusal> {
        let normal = text::normalise(text);
        let (plan, named_zone) = if cron::is_meant(&normal) {
            (Plan::Rules([cron::parse(&normal)?].into()), None)
        } else {
            phrase::parse(&normal, zone, anchor)?
        };
        let names_zone = named_zone.is_some();
        let zone = named_zone.unwrap_or_else(|| zone.clone());
        let kind = plan.check(&zone, anchor)?;
        Ok(Schedule { plan, zone, names_zone, kind })
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The zone that the text named, or else the one that it was parsed in.
    pub fn zone(&self) -> &TimeZone {
        &self.zone
    }

    /// The next slot strictly after `after`, including those that only a holiday keeps from firing.
    pub fn next_slot(&self, after: Timestamp, calendar: &Calendar) -> Option<Slot> {
        self.plan.next(after, Search { zone: &self.zone, calendar, at_least: Verdict::Holiday })
    }

    /// The next firing strictly after `after`.
    pub fn next_after(&self, after: Timestamp, calendar: &Calendar) -> Option<Timestamp> {
        self.plan.next(after, Search { zone: &self.zone, calendar, at_least: Verdict::Fires }).map(|slot| slot.at)
    }

    pub fn upcoming<'a>(&'a self, after: Timestamp, calendar: &'a Calendar) -> impl Iterator<Item = Timestamp> + 'a {
        let mut last = after;
        std::iter::from_fn(move || {
            last = self.next_after(last, calendar)?;
            Some(last)
        })
    }

    /// The schedule in words, made from what the evaluator runs and not from the text.
    pub fn describe(&self, lang: Lang) -> String {
        describe::schedule(self, lang, describe::Length::Whole)
    }

    /// The same without an interval's first firing, which is soon long past.
    pub fn summarise(&self, lang: Lang) -> String {
        describe::schedule(self, lang, describe::Length::Short)
    }

    pub fn uses_calendar(&self) -> bool {
        self.rules().iter().any(|rule| rule.days.uses_calendar())
    }

    /// What might surprise the user about the next `count` firings.
    pub fn notes(&self, after: Timestamp, count: usize, calendar: &Calendar, lang: Lang) -> Vec<String> {
        notes::about(self, after, count, calendar, lang)
    }

    pub(crate) fn rules(&self) -> &[Rule] {
        match &self.plan {
            Plan::Rules(rules) => rules,
            Plan::At(_) | Plan::Interval { .. } => &[],
        }
    }
}

impl Plan {
    fn next(&self, after: Timestamp, search: Search) -> Option<Slot> {
        let after = whole_second(after);
        let firing = |at| Slot { at, holiday: None };
        match self {
            Plan::At(at) | Plan::Interval { first: at, .. } if *at > after => Some(firing(*at)),
            Plan::At(_) => None,
            Plan::Interval { first, seconds } => {
                let (first, step) = (first.as_second(), i64::from(*seconds));
                let passed = (after.as_second() - first) / step;
                Timestamp::from_second(first + (passed + 1) * step).ok().map(firing)
            }
            Plan::Rules(rules) => {
                let matches = rules.iter().filter_map(|rule| rule.next(after, search));
                let (at, found) = matches.min_by_key(|(at, found)| (*at, Reverse(found.verdict)))?;
                let holiday = search.calendar.holiday(found.day).filter(|_| found.verdict == Verdict::Holiday);
                Some(Slot { at, holiday: holiday.map(str::to_owned) })
            }
        }
    }

    /// Refuses a plan of which any part never fires, and says which kind the others are.
    fn check(&self, zone: &TimeZone, anchor: Timestamp) -> Result<Kind, Refusal> {
        let search = Search { zone, calendar: &Calendar::default(), at_least: Verdict::Fires };
        let rules = match self {
            Plan::At(at) => return if *at > anchor { Ok(Kind::Once) } else { Err(Refusal::Past) },
            Plan::Interval { .. } => return Ok(Kind::Interval),
            Plan::Rules(rules) => rules,
        };
        if let Some(idle) = rules.iter().find(|rule| rule.next(anchor, search).is_none()) {
            return Err(if idle.days.is_finite() { Refusal::Past } else { Refusal::Never });
        }
        let second_firing = || self.next(self.next(anchor, search)?.at, search);
        let once = rules.iter().all(|rule| rule.days.is_finite()) && second_firing().is_none();
        Ok(if once { Kind::Once } else { Kind::Recurring })
    }
}

/// Rounds down, also before 1970.
pub(crate) fn whole_second(at: Timestamp) -> Timestamp {
    Timestamp::from_second(at.as_second() - i64::from(at.subsec_nanosecond() < 0)).unwrap_or(at)
}
