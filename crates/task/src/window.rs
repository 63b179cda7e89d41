//! A for-each: a bounded window of calls that moves along the items.

use lingshu_core::{Status, excerpt};
use minijinja::value::ValueKind;
use serde_json::Value;

use crate::driver::{Ending, MOST_OUTPUT_BYTES};

const MOST_ITEMS: usize = 100_000;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Gravity {
    #[default]
    None,
    Tolerated,
    Halting,
    NeedsDecision,
}

#[derive(Default)]
pub(crate) struct Window {
    items: Vec<minijinja::Value>,
    /// The items that have been started or have ended.
    taken: Vec<bool>,
    next: usize,
    active: usize,
    outputs: Vec<Value>,
    bytes: usize,
    has_handles: bool,
    /// The first failure of the worst gravity so far.
    failure: Option<(Status, String)>,
    gravity: Gravity,
}

impl Window {
    pub fn over(list: &minijinja::Value, only_first: bool) -> Result<Window, String> {
        let items = list.try_iter().ok().filter(|_| matches!(list.kind(), ValueKind::Seq | ValueKind::Iterable));
        let items = items.ok_or_else(|| format!("for_each: `{}` is not a list", excerpt(&list.to_string())))?;
        let items: Vec<_> = items.take(if only_first { 1 } else { MOST_ITEMS + 1 }).collect();
        let count = items.len();
        if count > MOST_ITEMS {
            return Err(format!("for_each: the list is past the limit of {MOST_ITEMS} items"));
        }
        Ok(Window { items, taken: vec![false; count], outputs: vec![Value::Null; count], ..Window::default() })
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn item(&self, index: usize) -> minijinja::Value {
        self.items[index].clone()
    }

    pub fn is_busy(&self) -> bool {
        self.active > 0
    }

    pub fn take(&mut self, index: usize) -> Result<(), String> {
        *self.taken.get_mut(index).ok_or("for_each: the list is not the one that this step began with")? = true;
        self.active += 1;
        Ok(())
    }

    pub fn take_next(&mut self, concurrency: usize) -> Option<usize> {
        self.next += self.taken[self.next..].iter().take_while(|taken| **taken).count();
        let has_room = self.gravity < Gravity::Halting && self.active < concurrency;
        (has_room && self.take(self.next).is_ok()).then_some(self.next)
    }

    pub fn settle(&mut self, index: usize, ending: Ending, passes: bool) {
        self.active -= 1;
        self.bytes += ending.bytes;
        self.has_handles |= ending.has_handles;
        if self.bytes <= MOST_OUTPUT_BYTES {
            self.outputs[index] = ending.output;
        } else {
            self.outputs = Vec::new();
        }
        let gravity = match ending.status {
            Status::Succeeded | Status::Skipped => Gravity::None,
            Status::Interrupted => Gravity::NeedsDecision,
            _ if passes => Gravity::Tolerated,
            _ => Gravity::Halting,
        };
        if gravity > self.gravity {
            self.gravity = gravity;
            self.failure = Some((ending.status, format!("item {index}: {}", ending.error.unwrap_or_default())));
        }
    }

    /// The loop's output is the list of its items' outputs. Past the limit that list is left out,
    /// which is a failure only if a later step reads it; each item keeps its own record.
    pub fn close(self, is_read: bool) -> Ending {
        if self.gravity < Gravity::Halting && self.taken.contains(&false) {
            return Ending::new(Status::Cancelled, Some("stopped early, because the run had failed".to_owned()));
        }
        let is_whole = self.outputs.len() == self.items.len();
        if is_read && !is_whole && self.gravity < Gravity::Halting {
            let limit = MOST_OUTPUT_BYTES >> 20;
            return Ending::failed(format!("the items' outputs are together past the limit of {limit} MiB"));
        }
        let (status, error) = self.failure.map_or((Status::Succeeded, None), |(status, error)| (status, Some(error)));
        let output = if is_whole { Value::Array(self.outputs) } else { Value::Null };
        Ending { status, output, bytes: self.bytes, has_handles: self.has_handles, error }
    }
}
