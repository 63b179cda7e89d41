//! A plan for one step of a document, with samples standing in for the steps before it.

use std::collections::{BTreeMap, HashSet};

use lingshu_core::{Field, MOST_PROBLEMS, Problem, Status, excerpt, suggest};
use minijinja::context;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::document::Document;
use crate::graph;
use crate::inputs::Inputs;
use crate::plan::{Plan, Skills, Step, compile_step};

/// How an earlier step once ended.
#[derive(Serialize, Deserialize)]
pub struct Sample {
    pub status: Status,
    pub output: Value,
    #[serde(default)]
    pub has_handles: bool,
    pub error: Option<String>,
}

/// An earlier step whose result the tried one reads.
pub struct Source {
    pub id: String,
    /// The tried step would be reached even if this one had failed.
    pub may_fail: bool,
}

/// What a trial's templates see of the steps that it does not run.
#[derive(Default)]
pub(crate) struct Given {
    pub samples: BTreeMap<String, Sample>,
    pub error: Option<minijinja::Value>,
}

pub struct Trial {
    pub document: Document,
    pub plan: Plan,
    pub sources: Vec<Source>,
}

impl Trial {
    /// Only that step's own problems bar it.
    pub fn compile(value: &Value, id: &str, skills: &Skills) -> Result<Trial, Vec<Problem>> {
        let (document, mut whole, mut problems) = Plan::compile_fully(value, skills);
        let written = Vec::from_iter(document.all_steps());
        let node = written.iter().position(|(_, step)| step.id == id);
        let bars = |problem: &Problem| {
            let is_own = node.is_some_and(|node| problem.field.is_within(&written[node].0));
            is_own || problem.field.0.is_empty() || problem.code == "too_many"
        };
        problems.retain(bars);
        problems.truncate(MOST_PROBLEMS);
        if !problems.is_empty() {
            return Err(problems);
        }
        let Some(node) = node else {
            let remedy = suggest(id, written.iter().map(|(_, step)| step.id.as_str()));
            let message = format!("there is no step `{}`", excerpt(id));
            return Err(vec![Field::new("step").problem("unknown_step", message, remedy)]);
        };

        let (field, step) = &written[node];
        let mut uses = Vec::new();
        compile_step(step, field, skills, &mut uses, &mut Vec::new());
        let variables = uses.into_iter().flat_map(|(_, variables)| variables).collect();
        let reads = Reads { variables, text: serde_json::json!([step.with, step.when, step.for_each]).to_string() };

        let (is_handler, ancestry) = (node >= whole.main, graph::ancestry(&whole.needs, node));
        let source = |(other, earlier): (usize, &Step)| {
            let is_handled = is_handler && other < whole.main;
            ((is_handled || ancestry[other].is_some()) && reads.has("steps", &earlier.id))
                .then(|| Source { id: earlier.id.clone(), may_fail: is_handled || earlier.continue_on_error })
        };
        let sources = whole.steps.iter().enumerate().filter_map(source).collect();

        if let Some(inputs) = &mut whole.inputs {
            let unread = inputs.declared.iter_mut().filter(|(name, _)| !reads.has("input", name));
            unread.for_each(|(_, input)| input.required = Some(false));
            **inputs = Inputs::compile(&inputs.declared.clone(), inputs.events.clone(), &mut Vec::new());
        }
        let error = is_handler.then(|| {
            let step = document.steps.last().map(|last| last.id.as_str());
            context! { step, status => "failed", message => "an example of an error, for this trial" }
        });
        let mut step = whole.steps.swap_remove(node);
        (step.retries, step.own_retries, step.continue_on_error) = (0, 0, false);
        let given = Some(Given { error, ..Given::default() });
        let plan = Plan { steps: vec![step], main: 1, needs: vec![Vec::new()], used: vec![false], given, ..whole };
        Ok(Trial { document, plan, sources })
    }

    pub fn with_samples(mut self, samples: BTreeMap<String, Sample>) -> Plan {
        self.plan.given.get_or_insert_default().samples = samples;
        self.plan
    }
}

/// What one step's templates name.
struct Reads {
    variables: HashSet<String>,
    text: String,
}

impl Reads {
    fn has(&self, root: &str, key: &str) -> bool {
        // The template engine reports `steps["a-b"]` as plain `steps`, so the text has to tell.
        let is_quoted = |quote| self.text.contains(&format!("{root}[{quote}{key}{quote}]"));
        let is_whole = !self.text.contains(&format!("{root}['")) && !self.text.contains(&format!("{root}[\\\""));
        self.variables.iter().any(|variable| match variable.split_once('.') {
            Some((first, rest)) => first == root && rest.split('.').next() == Some(key),
            None => variable == root && (is_whole || ["'", "\\\""].into_iter().any(is_quoted)),
        })
    }
}
