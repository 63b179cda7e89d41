//! The shapes of sentences, as regular expressions over the names of words. Both languages share them.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use strum::VariantNames;

use super::words::Word;
use crate::assistant::pattern;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Measure {
    Time,
    Retries,
    Tokens,
    Memory,
    Concurrency,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Object {
    Skills,
    Hosts,
    Paths,
    Writes,
    /// Only with a condition.
    Everything,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Demand {
    Cap(Measure),
    Deny(Object),
    Ask(Object),
    Warn(Object),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Circumstance {
    Cpu,
    Memory,
    Runs,
    Hours,
    Weekdays,
    Reachable,
    Unreachable,
}

pub(super) struct Shapes<T>(Vec<(T, Regex)>);

impl<T: Copy> Shapes<T> {
    fn new(shapes: impl IntoIterator<Item = (T, String)>) -> Shapes<T> {
        let name = pattern("[A-Z][A-Za-z]+");
        let compile = |shape: String| {
            let spelt = name.replace_all(&shape, |found: &Captures<'_>| {
                assert!(Word::VARIANTS.contains(&&found[0]), "{}", &found[0]);
                format!("(?:{};)", &found[0])
            });
            pattern(&format!("(?x)^(?:{spelt})$"))
        };
        Shapes(shapes.into_iter().map(|(meaning, shape)| (meaning, compile(shape))).collect())
    }

    /// Of the shapes that take all of these words.
    pub(super) fn meanings(&self, words: &[Word]) -> Vec<T> {
        let names = String::from_iter(words.iter().flat_map(|word| [word.into(), ";"]));
        self.0.iter().filter(|(_, shape)| shape.is_match(&names)).map(|(meaning, _)| *meaning).collect()
    }
}

const SO: &str = "After? Then? Comma? Then?";
const WARN: &str = "Must? Promptly* Warn Person?";
const CONSENT: &str = "First? Person? Approval (Person | Approval)* First?";

/// "At most so much". `around` are the words that may stand anywhere in it.
fn ceiling(around: &str, amount: &str) -> String {
    let any = format!("(Agent | Task | Run | Each | Allow | Must | {around})*");
    format!(
        "{any} (Not {any} Over | (Most | Limit | Only) ({any} (Most | Limit))?) {any} To? {amount} {any}
        | {any} (Limit | Must) {any} (Within {amount} | {amount} Within) {any}
        | {any} {amount} {any} (Most | Limit) {any}"
    )
}

/// "Past so much, do this".
fn trigger(around: &str, past: &str, action: &str) -> String {
    let (any, act) = (format!("(Agent | Task | Run | Each | {around})"), format!("Must? Promptly* ({action})"));
    let what = "Task? Run? Task? Promptly?";
    format!(
        "{any}* If? {any}* ({past}) {any}* {SO} Task? {act} {what}
        | {act} ({what} If | Each? (Task | Run | Script)) {any}* ({past}) {any}*"
    )
}

fn caps() -> Vec<(Measure, String)> {
    let late = "Stop | Pause (Task? Run? And Approval)? | Continue (Run? (And | But)? Warn)?
        | Warn Person? (Comma? (And | But) Continue)?";
    let time = [
        ceiling("Time | Timeout | Finish | Use", "Span"),
        trigger("Time | Use", "(Over | Reach) Span | Span OrMore", late),
        "(Each | Task | Run)* Span After Comma? Then? Timeout? Promptly* (Stop | Pause) Task? Run?".to_owned(),
        "Promptly? (Stop | Pause | Timeout) Each? (Task | Run)? Promptly? After Span".to_owned(),
        "(Each | Task | Run | Allow)* (Timeout Time? Allow* To? Span | Span Timeout) (Each | Task | Run)*".to_owned(),
    ];
    let (failing, times) = ("If? Task? Run? Fail After? Then? Comma?", "Number (Times | Retry | $)");
    let retries = [
        format!("({failing})? ({})", ceiling("Retry | Fail | Promptly", times)),
        format!("({failing})? Not Allow? Promptly? Retry Promptly? (Fail Task?)?"),
        trigger("Retry", "Over Number (Times | Retry)", "Stop"),
        "Stop Task? After Number Retry".to_owned(),
    ];
    let spent = |around: &str, amount: &str| {
        [ceiling(around, amount), trigger(around, &format!("(Over | Reach) {amount}"), "Stop")].join("|")
    };
    vec![
        (Measure::Time, time.join("|")),
        (Measure::Retries, retries.join("|")),
        (Measure::Tokens, spent("Tokens | Use", "Number")),
        (Measure::Memory, spent("Memory | Use | Script", "Size")),
        (Measure::Concurrency, ceiling("Concurrent", "Number")),
    ]
}

/// Each with its verbs, and what they act on. A skill or a host needs no verb.
fn objects() -> [(Object, &'static str, String); 3] {
    let list = |one: &str| format!("({one}) ((Comma | Comma? And | Comma? Or) ({one}))*");
    let (skills, hosts, paths) = (list("Skill"), list("Host"), list("Path"));
    let (named_hosts, named_paths) = (list("Host | Name"), list("Path | Name"));
    let inside = "(Within? Folder)? Within?";
    [
        (Object::Skills, "(Use | Run | Access)?", format!("Tool? {skills} Tool?")),
        (Object::Hosts, "(Use | Access)?", format!("({hosts} | Site {named_hosts} | {named_hosts} Site)")),
        (
            Object::Paths,
            "(Access | Read | Write | Read (And | Or) Write)",
            format!("(Folder? Within? {paths} {inside} | Folder+ {named_paths} | {named_paths} Folder {inside})"),
        ),
    ]
}

pub(super) static DEMANDS: LazyLock<Shapes<Demand>> = LazyLock::new(|| {
    let mut shapes = Vec::from_iter(caps().into_iter().map(|(measure, shape)| (Demand::Cap(measure), shape)));
    let never = "Agent? Not Allow? Agent? To?";
    let objects = objects().map(|(object, verb, what)| {
        shapes.push((Demand::Deny(object), format!("{what} Comma? Not Allow? {verb} | Not {what} {verb}")));
        (object, format!("{verb} To? {what}"))
    });
    for (object, call) in objects.into_iter().chain([(Object::Writes, "Write".to_owned())]) {
        let ask = format!(
            "Each? {call} ((Before | Then) Comma? Must* | Must+) {CONSENT}
            | Before {call} Comma? Must* {CONSENT}
            | Agent? Must* {CONSENT} Before Each? {call}
            | Must {CONSENT} To? {call}
            | {never} {call} Without {CONSENT}
            | Without {CONSENT} Comma? {never} {call}"
        );
        let warn = format!("{WARN} If Agent? {call} | If? Each? Agent? {call} (Then | Comma) {SO} {WARN}");
        let deny = format!("{never} {call} | {call} Not Allow?");
        shapes.extend([(Demand::Deny(object), deny), (Demand::Ask(object), ask), (Demand::Warn(object), warn)]);
    }
    shapes.push((Demand::Deny(Object::Everything), format!("{never} (Run Task? | Use Tool)")));
    shapes.push((Demand::Warn(Object::Everything), WARN.to_owned()));
    Shapes::new(shapes)
});

pub(super) static CIRCUMSTANCES: LazyLock<Shapes<Circumstance>> = LazyLock::new(|| {
    let load = |what: &str| format!("(Machine | Site)? {what} Use? ((Over | Reach) Percent | Percent OrMore)");
    let runs = "(Task | Run)* Concurrent (Task | Run)* Over Number (Task | Run)*
        | Over Number (Concurrent (Task | Run)+ | (Task | Run) (Run | Run? Concurrent))";
    let shapes = [
        (Circumstance::Cpu, load("Cpu")),
        (Circumstance::Memory, load("Memory")),
        (Circumstance::Runs, runs.to_owned()),
        (Circumstance::Hours, "During? Daily? (From? Clock To | From Clock And) Daily? Clock During?".to_owned()),
        (Circumstance::Weekdays, "During? Each? From? Days (To Days | ((Comma | And | Or)? Days)*) During?".to_owned()),
        (Circumstance::Reachable, "Site? (Host | Name) Reachable".to_owned()),
        (Circumstance::Unreachable, "Site? (Host | Name) Unreachable | Unreachable (Host | Name)".to_owned()),
    ];
    Shapes::new(shapes.map(|(meaning, shape)| {
        // "On Sundays and from 22:00 to 06:00" means either, which no condition can say.
        let opening = if matches!(meaning, Circumstance::Hours | Circumstance::Weekdays) { "If" } else { "And | If" };
        (meaning, format!("(Comma? If | {opening})? ({shape}) Then? Comma? Then?"))
    }))
});
