//! From a document to a plan that is ready to run, with every problem found on the way.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use lingshu_core::{Channel, Field, MOST_PROBLEMS, Period, Problem, Schema, excerpt, suggest};
use serde_json::{Map, Value};

use crate::arguments::{Arguments, Use, bad_template};
use crate::document::{Document, StepDocument, Trigger};
use crate::inputs::Inputs;
use crate::references::Visible;
use crate::template::Expression;
use crate::trial::Given;
use crate::{graph, script, slots, state};

pub const MOST_DOCUMENT_BYTES: usize = 1 << 20;
pub const MOST_STEPS: usize = 1000;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(600);
const DEFAULT_BACKOFF: Duration = Duration::from_secs(1);
const LONGEST_BACKOFF: Duration = Duration::from_secs(600);

/// Each skill's name and the schema of its `with`.
pub type Skills<'a> = BTreeMap<&'a str, &'a Schema>;

#[derive(Default)]
pub struct Plan {
    pub timeout: Option<Duration>,
    /// The one that governs its steps, by name or id.
    pub agent: Option<String>,
    pub confined: bool,
    pub asked_in: BTreeSet<Channel>,
    /// The slots that are still open. It cannot run while there are any.
    pub(crate) open_slots: BTreeSet<String>,
    /// What it remembers: each name, with its value for the first run.
    pub state: Map<String, Value>,
    /// The main steps, then the failure handler's.
    pub(crate) steps: Vec<Step>,
    pub(crate) main: usize,
    pub(crate) needs: Vec<Vec<usize>>,
    /// Whether some template reads each step's result.
    pub(crate) used: Vec<bool>,
    pub(crate) inputs: Option<Box<Inputs>>,
    /// Only a trial has it.
    pub(crate) given: Option<Given>,
}

/// Who chose a step, which says how far the gate trusts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Person,
    Model,
    /// The driver itself, such as to ask the model.
    Driver,
}

pub struct Step {
    pub id: String,
    pub author: Author,
    pub skill: String,
    /// The limit on one call.
    pub timeout: Duration,
    /// The limit on a sleep, an approval or a sub-task: only one that the step itself names.
    pub wait_timeout: Option<Duration>,
    pub retries: u32,
    /// For a sub-task, whose steps have retries already: only those that the step itself names.
    pub own_retries: u32,
    pub idempotent: bool,
    /// The name under which its output is kept for the next run.
    pub remembers: Option<String>,
    /// In an imported task, its arguments as they are written, which bound what it may reach.
    pub written: Option<Box<Value>>,
    backoff: Duration,
    pub(crate) continue_on_error: bool,
    pub(crate) concurrency: usize,
    pub(crate) with: Arguments,
    pub(crate) when: Option<Expression>,
    /// `when` names the item, so it is asked for each one.
    pub(crate) filters_items: bool,
    pub(crate) for_each: Option<Arguments>,
}

impl Step {
    /// For a driver that works out the arguments itself. `schema` is the skill's.
    pub fn plain(author: Author, skill: &str, schema: Option<&Schema>) -> Step {
        let usual_limit = schema.and_then(|schema| schema.json().get("x-timeout"));
        Step {
            id: String::new(),
            author,
            skill: skill.to_owned(),
            timeout: usual_limit.and_then(|limit| Period(limit.clone()).duration().ok()).unwrap_or(DEFAULT_TIMEOUT),
            wait_timeout: None,
            retries: 0,
            own_retries: 0,
            idempotent: false,
            remembers: None,
            written: None,
            backoff: DEFAULT_BACKOFF,
            continue_on_error: false,
            concurrency: 1,
            with: Arguments::Literal(Value::Null),
            when: None,
            filters_items: false,
            for_each: None,
        }
    }

    /// The wait after this many failures.
    pub fn backoff(&self, failures: u32) -> Duration {
        let doubled = self.backoff.saturating_mul(1 << failures.saturating_sub(1).min(20));
        doubled.min(LONGEST_BACKOFF.max(self.backoff))
    }
}

impl Plan {
    /// The plan may be run only if there are no problems. Triggers are checked by `Triggers::read`.
    pub fn compile(value: &Value, skills: &Skills) -> (Document, Plan, Vec<Problem>) {
        let (document, plan, mut problems) = Plan::compile_fully(value, skills);
        problems.truncate(MOST_PROBLEMS);
        (document, plan, problems)
    }

    pub(crate) fn compile_fully(value: &Value, skills: &Skills) -> (Document, Plan, Vec<Problem>) {
        let (document, mut problems) = Document::read(value);
        let mut found = Vec::new();
        check_labels(&document, &mut found);
        let mut plan = if document.steps.len() + document.on_failure.len() > MOST_STEPS {
            let message = format!("a task has at most {MOST_STEPS} steps");
            found.push(Field::new("steps").problem("too_many", message, "Use `for_each`, or move some to a sub-task."));
            Plan::default()
        } else {
            Plan::build(&document, skills, &mut found)
        };
        // A malformed value was left out while reading; do not report it again as missing.
        found.retain(|new| !problems.iter().any(|old| old.field.0.is_empty() || new.field.is_within(&old.field)));
        problems.extend(found);
        if document.imported {
            let open = slots::in_document(value, &Field::default());
            problems.splice(..0, open.iter().map(|(field, name)| slots::problem(field, name)));
            slots::excuse(&mut problems);
            plan.open_slots = open.into_iter().map(|(_, name)| name).collect();
        }
        (document, plan, problems)
    }

    pub fn check_slots(&self) -> Result<(), Vec<Problem>> {
        let names = Vec::from_iter(self.open_slots.iter().map(String::as_str));
        if names.is_empty() { Ok(()) } else { Err(vec![slots::problem(&Field::default(), &names.join("`, `"))]) }
    }

    /// Checks a run's input against the declarations, and fills in their defaults.
    pub fn complete_input(&self, given: Map<String, Value>) -> Result<Value, Vec<Problem>> {
        self.check_slots()?;
        match &self.inputs {
            Some(inputs) => inputs.complete(given),
            None => Ok(Value::Object(given)),
        }
    }

    fn build(document: &Document, skills: &Skills, problems: &mut Vec<Problem>) -> Plan {
        let written: Vec<(Field, &StepDocument)> = document.all_steps().collect();
        let ids: Vec<&str> = written.iter().map(|(_, step)| step.id.as_str()).collect();
        let main = document.steps.len();
        let needs = link(&written, &ids, main, problems);
        let inputs = document.inputs.as_ref().filter(|declared| !declared.is_empty());
        let inputs = inputs.map(|declared| {
            Box::new(Inputs::compile(declared, document.triggers.iter().filter_map(Trigger::event).collect(), problems))
        });
        let input_names: Option<Vec<&str>> = inputs.as_ref().map(|all| all.names().collect());
        let state = state::declare(document, skills, problems);
        let state_names = Vec::from_iter(state.keys().map(String::as_str));
        let timeout = time_limit(&document.timeout, &Field::new("timeout"), problems);

        let (mut steps, mut used) = (Vec::new(), vec![false; ids.len()]);
        for (node, (field, written)) in written.iter().enumerate() {
            check_id(&written.id, &ids[..node], &field.key("id"), problems);
            let mut uses = Vec::new();
            let mut step = compile_step(written, field, skills, &mut uses, problems);
            step.timeout = step.wait_timeout.or(timeout).unwrap_or(step.timeout);
            step.written = document.imported.then(|| Box::new(written.with.clone().unwrap_or_default().into()));
            step.retries = written.retries.or(document.retries).unwrap_or(0);

            let ancestry = LazyCell::new(|| graph::ancestry(&needs, node));
            let earlier = |other: usize| (other < main && node >= main) || ancestry[other].is_some();
            for (place, variables) in uses {
                let has_item = written.for_each.is_some() && !place.is_within(&field.key("for_each"));
                let inputs = input_names.as_deref();
                let visible = Visible {
                    ids: &ids,
                    earlier: &earlier,
                    inputs,
                    state: &state_names,
                    has_item,
                    has_error: node >= main,
                };
                let mut variables = Vec::from_iter(variables);
                variables.sort();
                let faults = variables.iter().filter_map(|name| visible.check(name, &place, &mut used).err());
                problems.extend(faults.take(MOST_PROBLEMS.saturating_sub(problems.len())));
            }
            steps.push(step);
        }
        let (agent, confined, asked_in) = (document.agent.clone(), document.confined, document.asked_in.clone());
        Plan { timeout, agent, confined, asked_in, state, steps, main, needs, used, inputs, ..Plan::default() }
    }
}

impl Document {
    /// The main steps and then the failure handler's, each with its place in the document.
    pub fn all_steps(&self) -> impl Iterator<Item = (Field, &StepDocument)> {
        [("steps", &self.steps), ("on_failure", &self.on_failure)].into_iter().flat_map(|(section, steps)| {
            steps.iter().enumerate().map(move |(index, step)| (Field::new(section).index(index), step))
        })
    }
}

fn check_labels(document: &Document, problems: &mut Vec<Problem>) {
    if document.name.trim().is_empty() {
        problems.push(Field::new("name").problem("missing", "the task has no name", "Add `name`."));
    }
    for (key, text) in [("name", Some(&document.name)), ("category", document.category.as_ref())] {
        if text.is_some_and(|text| text.contains(char::is_control)) {
            problems.push(Field::new(key).problem("bad_text", "it holds a control character", "Keep it to one line."));
        }
    }
    if document.steps.is_empty() {
        problems.push(Field::new("steps").problem("missing", "the task has no steps", "Add at least one."));
    }
}

fn check_id(id: &str, taken: &[&str], field: &Field, problems: &mut Vec<Problem>) {
    if id.is_empty() {
        problems.push(field.problem("missing", "the step has no id", "Add `id`, a short name such as `fetch`."));
    } else if !id.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter)) {
        problems.push(field.problem("bad_id", format!("`{id}` cannot be an id"), "Use letters, digits, _ and -."));
    } else if taken.contains(&id) {
        problems.push(field.problem("duplicate_id", format!("two steps are called `{id}`"), "Rename one of them."));
    }
}

fn time_limit(period: &Option<Period>, field: &Field, problems: &mut Vec<Problem>) -> Option<Duration> {
    let problem = match period.as_ref()?.duration() {
        Ok(duration) if !duration.is_zero() => return Some(duration),
        Ok(_) => "a time limit of zero leaves no time".to_owned(),
        Err(message) => message,
    };
    problems.push(field.problem("bad_period", problem, "Write it like 30s, 10m, 2h or 1d."));
    None
}

/// What each step needs: the ones it lists, or else the one above it in its section.
fn link(steps: &[(Field, &StepDocument)], ids: &[&str], main: usize, problems: &mut Vec<Problem>) -> Vec<Vec<usize>> {
    let mut needs = Vec::new();
    for (node, (field, step)) in steps.iter().enumerate() {
        let section = if node < main { 0..main } else { main..ids.len() };
        let Some(listed) = &step.needs else {
            needs.push(Vec::from_iter((node > section.start).then(|| node - 1)));
            continue;
        };
        let find = |(index, id): (usize, &String)| {
            let found = section.clone().find(|&other| ids[other] == id);
            if found.is_none() && problems.len() < MOST_PROBLEMS {
                let message = format!("there is no step `{}` in this list of steps", excerpt(id));
                let remedy = suggest(id, ids[section.clone()].iter().copied());
                problems.push(field.key("needs").index(index).problem("unknown_step", message, remedy));
            }
            found
        };
        needs.push(listed.iter().enumerate().filter_map(find).collect());
    }
    for ring in graph::cycles(&needs) {
        let names: Vec<&str> = ring.iter().chain(&ring[..1]).map(|&node| ids[node]).collect();
        let message = format!("these steps wait for each other in a cycle: {}", names.join(" → "));
        let remedy = "Remove one of those needs. A step without `needs` waits for the one above it.";
        problems.push(steps[ring[0]].0.key("needs").problem("cycle", message, remedy));
    }
    needs
}

pub(crate) fn compile_step(
    step: &StepDocument,
    field: &Field,
    skills: &Skills,
    uses: &mut Vec<Use>,
    problems: &mut Vec<Problem>,
) -> Step {
    let with = compile_with(step, field, skills, uses, problems);
    problems.extend(step.for_each.as_ref().and_then(|_| overwriting(step, field, skills, uses)));
    let mut expression = |key: &str, source: &str| {
        let compiled = Expression::compile(source).map_err(|why| problems.push(bad_template(&field.key(key), why)));
        compiled.ok().inspect(|expression| uses.push((field.key(key), expression.variables())))
    };
    let when = step.when.as_ref().and_then(|when| expression("when", when.as_str().unwrap_or(&when.to_string())));
    let for_each = match &step.for_each {
        Some(Value::String(source)) => expression("for_each", source).map(Arguments::Expression),
        Some(list) => Some(Arguments::compile(list, &Value::Null, &field.key("for_each"), uses, problems)),
        None => None,
    };
    if step.concurrency.is_some() && step.for_each.is_none() {
        let message = "`concurrency` has no meaning without `for_each`";
        problems.push(field.key("concurrency").problem("unused_key", message, "Remove it, or add `for_each`."));
    }
    let skill = script::called_skill(&step.skill);
    Step {
        id: step.id.clone(),
        wait_timeout: time_limit(&step.timeout, &field.key("timeout"), problems),
        own_retries: step.retries.unwrap_or(0),
        idempotent: step.idempotent,
        remembers: state::name_of(step, skills).map(str::to_owned),
        backoff: time_limit(&step.backoff, &field.key("backoff"), problems).unwrap_or(DEFAULT_BACKOFF),
        continue_on_error: step.continue_on_error,
        concurrency: step.concurrency.unwrap_or(1) as usize,
        filters_items: when.as_ref().is_some_and(|when| when.variables().iter().any(|name| names_item(name))),
        with,
        when,
        for_each,
        ..Step::plain(Author::Person, skill, skills.get(skill).copied())
    }
}

fn names_item(variable: &str) -> bool {
    matches!(variable.split('.').next(), Some("item" | "index"))
}

/// A loop whose items all replace one file would keep only the last of them.
fn overwriting(step: &StepDocument, field: &Field, skills: &Skills, uses: &[Use]) -> Option<Problem> {
    let properties = skills.get(step.skill.as_str())?.json()["properties"].as_object()?;
    let is_replaced = |key: &&String| properties.get(*key).is_some_and(|property| property["x-replaces"] == true);
    let place = field.key("with").key(step.with.as_ref()?.keys().find(is_replaced)?);
    let varies = uses.iter().any(|(used, variables)| *used == place && variables.iter().any(|name| names_item(name)));
    let remedy = "Put a value of the current item in the name, or write the whole list in one step.";
    (!varies).then(|| place.problem("same_file", "each item would overwrite the file of the one before", remedy))
}

fn compile_with(
    step: &StepDocument,
    field: &Field,
    skills: &Skills,
    uses: &mut Vec<Use>,
    problems: &mut Vec<Problem>,
) -> Arguments {
    let (with, place) = (Value::Object(step.with.clone().unwrap_or_default()), field.key("with"));
    if script::is_script(&step.skill) {
        return script::arguments(&step.skill, &with, field, uses, problems);
    }
    let schema = skills.get(step.skill.as_str());
    let compiled =
        Arguments::compile(&with, schema.map_or(&Value::Null, |schema| schema.json()), &place, uses, problems);
    if let Some(schema) = schema {
        // What a template gives is known only at run time, when the gate checks it.
        let is_known = |problem: &Problem| {
            problem.code == "unknown_key" || !uses.iter().any(|(templated, _)| *templated == problem.field)
        };
        problems.extend(schema.problems(&with, &place).into_iter().filter(is_known));
    } else {
        let (code, message) = match step.skill.as_str() {
            "" => ("missing", "the step names no skill".to_owned()),
            name => ("unknown_skill", format!("there is no skill `{}`", excerpt(name))),
        };
        problems.push(field.key("skill").problem(code, message, suggest(&step.skill, skills.keys().copied())));
    }
    compiled
}
