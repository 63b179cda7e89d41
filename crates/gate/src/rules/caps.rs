//! The limits that rules set. Of several, the lowest holds.

use std::sync::Arc;
use std::time::Duration;

use lingshu_core::{Field, Problem};

use super::{OnTimeout, RuleCaps};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cap<T> {
    pub most: T,
    /// The words of the rule that sets it.
    pub rule: Arc<str>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Caps {
    pub stop_after: Option<Cap<Duration>>,
    pub pause_after: Option<Cap<Duration>>,
    pub warn_after: Option<Cap<Duration>>,
    pub retries: Option<Cap<u32>>,
    pub tokens: Option<Cap<u64>>,
    pub memory_mb: Option<Cap<u64>>,
    pub concurrency: Option<Cap<u32>>,
}

impl Caps {
    pub(super) fn new(written: &RuleCaps, rule: &Arc<str>, at: &Field) -> Result<Caps, Problem> {
        fn cap<T>(most: Option<T>, rule: &Arc<str>) -> Option<Cap<T>> {
            most.map(|most| Cap { most, rule: rule.clone() })
        }
        let bad_time = |why: String| at.key("time").problem("bad_period", why, "Write it like 30s, 10m, 2h or 1d.");
        let time = written.time.as_ref().map(|time| time.duration().map_err(bad_time)).transpose()?;
        if time.map_or(written.on_timeout.is_some(), |time| time.is_zero()) {
            return Err(bad_time("the rule names no time".to_owned()));
        }
        let time_to = |action| cap(time.filter(|_| written.on_timeout.unwrap_or_default() == action), rule);
        let caps = Caps {
            stop_after: time_to(OnTimeout::Stop),
            pause_after: time_to(OnTimeout::Pause),
            warn_after: time_to(OnTimeout::Continue),
            retries: cap(written.retries, rule),
            tokens: cap(written.tokens, rule),
            memory_mb: cap(written.memory_mb, rule),
            concurrency: cap(written.concurrency, rule),
        };
        if caps == Caps::default() {
            return Err(at.problem("empty", "the rule sets no limit", "Fill it in, or remove it."));
        }
        Ok(caps)
    }

    pub(super) fn tighten(&mut self, other: &Caps) {
        fn lower<T: Ord + Clone>(ours: &mut Option<Cap<T>>, theirs: &Option<Cap<T>>) {
            if theirs.as_ref().is_some_and(|theirs| ours.as_ref().is_none_or(|ours| theirs.most < ours.most)) {
                ours.clone_from(theirs);
            }
        }
        lower(&mut self.stop_after, &other.stop_after);
        lower(&mut self.pause_after, &other.pause_after);
        lower(&mut self.warn_after, &other.warn_after);
        lower(&mut self.retries, &other.retries);
        lower(&mut self.tokens, &other.tokens);
        lower(&mut self.memory_mb, &other.memory_mb);
        lower(&mut self.concurrency, &other.concurrency);
    }
}
