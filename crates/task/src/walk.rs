//! The graph driver: told how steps ended, it says what to do next.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;
use lingshu_core::Status;
use minijinja::context;
use minijinja::value::Serde;
use serde_json::Value;

use crate::arguments::Arguments;
use crate::driver::{Driver, Ending, Move, Position};
use crate::graph::{self, Decision, State};
use crate::plan::{Plan, Step};
use crate::scope::{Facts, Scope};
use crate::tables::{LoadRows, Tables};
use crate::trial::Sample;
use crate::window::Window;

pub struct Walk {
    plan: Arc<Plan>,
    states: Vec<State>,
    loops: IndexMap<usize, Window>,
    /// Records of items whose loop is yet to be opened again; `None` for one still under way.
    restored: HashMap<usize, Vec<(usize, Option<Ending>)>>,
    results: IndexMap<String, minijinja::Value>,
    scope: Scope,
    tables: Arc<Tables>,
    failure: Option<(Status, String)>,
    handler_error: Option<String>,
    timed_out: bool,
    degraded: bool,
}

impl Walk {
    pub fn new(plan: Arc<Plan>, facts: Facts, load: LoadRows) -> Walk {
        let (mut scope, tables) = (Scope::new(facts), Tables::new(load));
        if let Some(given) = &plan.given {
            let samples = given.samples.iter().map(|(id, Sample { status, output, has_handles, error })| {
                (id.clone(), step_result(tables.output(output.clone(), *has_handles), *status, error.clone()))
            });
            (scope.steps, scope.error) = (minijinja::Value::from_pairs(samples), given.error.clone());
        }
        Walk {
            states: vec![State::Pending; plan.steps.len()],
            plan,
            loops: IndexMap::new(),
            restored: HashMap::new(),
            results: IndexMap::new(),
            scope,
            tables,
            failure: None,
            handler_error: None,
            timed_out: false,
            degraded: false,
        }
    }

    fn passes(&self, position: Position, status: Status) -> bool {
        match status {
            Status::Succeeded | Status::Skipped => true,
            Status::Failed | Status::TimedOut => self.step(position).continue_on_error,
            _ => false,
        }
    }

    fn scope_at(&self, position: Position) -> minijinja::Value {
        self.scope.value(position.item().map(|index| (index, self.loops[&position.node()].item(index))))
    }

    /// The first failure names the run's, unless a later one needs a person's decision.
    fn fail(&mut self, node: Option<usize>, status: Status, message: String) {
        let outranks = |(first, _): &(Status, _)| status == Status::Interrupted && *first != status;
        if self.failure.as_ref().is_none_or(outranks) {
            let step = node.map(|node| self.plan.steps[node].id.as_str());
            self.scope.error = Some(context! { step, status => status.to_string(), message => message.as_str() });
            self.failure = Some((status, message));
        }
    }

    fn start(&mut self, node: usize) -> Move {
        self.states[node] = State::Active;
        let position = Position::new(node, None);
        if !self.step(position).filters_items
            && let Some(ending) = self.condition(position)
        {
            return Move::Record(position, ending);
        }
        if !self.is_loop(position) {
            return Move::Call(position);
        }
        match self.open(node) {
            Ok(count) => Move::Open(position, count),
            Err(why) => {
                self.loops.shift_remove(&node);
                Move::Record(position, Ending::failed(why))
            }
        }
    }

    /// How the step ends if its `when` keeps it from running.
    fn condition(&self, position: Position) -> Option<Ending> {
        let when = self.step(position).when.as_ref()?;
        match self.tables.guard(|| when.evaluate(&self.scope_at(position)).map(|verdict| verdict.is_true())) {
            Ok(true) => None,
            Ok(false) => Some(Ending::new(Status::Skipped, None)),
            Err(why) => Some(Ending::failed(format!("when: {why}"))),
        }
    }

    fn open(&mut self, node: usize) -> Result<usize, String> {
        let scope = self.scope.value(None);
        let list = || match &self.plan.steps[node].for_each {
            Some(Arguments::Expression(expression)) => expression.evaluate(&scope),
            Some(written) => written.render(&scope, &mut Vec::new()).map(|list| Serde(list).into()),
            None => Ok(minijinja::Value::UNDEFINED),
        };
        let window = self.tables.guard(|| Ok(Window::over(&list()?, self.plan.given.is_some())));
        let window = window.map_err(|why| format!("for_each: {why}"))??;
        let count = window.len();
        self.loops.insert(node, window);
        for (index, ending) in self.restored.remove(&node).unwrap_or_default() {
            self.loops[&node].take(index)?;
            if let Some(ending) = ending {
                self.settle(Position::new(node, Some(index)), ending);
            }
        }
        Ok(count)
    }

    fn advance_loop(&mut self, nth: usize) -> Option<Move> {
        let (&node, window) = self.loops.get_index_mut(nth)?;
        let step = &self.plan.steps[node];
        let may_go_on = self.failure.is_none() || node >= self.plan.main;
        if may_go_on && let Some(index) = window.take_next(step.concurrency) {
            let position = Position::new(node, Some(index));
            let ending = if step.filters_items { self.condition(position) } else { None };
            return Some(ending.map_or(Move::Call(position), |ending| Move::Record(position, ending)));
        }
        if window.is_busy() {
            return None;
        }
        let (_, window) = self.loops.shift_remove_index(nth)?;
        Some(Move::Record(Position::new(node, None), window.close(self.plan.used[node])))
    }
}

impl Driver for Walk {
    fn next_move(&mut self) -> Option<Move> {
        if let Some(found) = (0..self.loops.len()).find_map(|nth| self.advance_loop(nth)) {
            return Some(found);
        }
        let (main, all) = (self.plan.main, self.states.len());
        match graph::decide(&self.plan.needs, &self.states, 0..main) {
            Decision::Start(node) if !self.timed_out => return Some(self.start(node)),
            Decision::Passed => return Some(Move::End(Ending::new(Status::Succeeded, None))),
            _ if self.states[..main].contains(&State::Active) => return None,
            _ => {}
        }
        match graph::decide(&self.plan.needs, &self.states, main..all) {
            Decision::Start(node) => Some(self.start(node)),
            Decision::Wait => None,
            Decision::Passed | Decision::Failed => {
                let (status, mut message) =
                    self.failure.clone().unwrap_or((Status::Failed, "a step was cancelled".to_owned()));
                if let Some(also) = &self.handler_error {
                    message = format!("{message} (the failure handler failed too: {also})");
                }
                Some(Move::End(Ending::new(status, Some(message))))
            }
        }
    }

    fn settle(&mut self, position: Position, ending: Ending) {
        let (node, passes) = (position.node(), self.passes(position, ending.status));
        if let Some(index) = position.item() {
            if let Some(window) = self.loops.get_mut(&node) {
                window.settle(index, ending, passes);
            }
            return;
        }
        self.states[node] = if passes { State::Passed } else { State::Failed };
        self.degraded |= passes && ending.status.is_failure();
        let id = self.plan.steps[node].id.clone();
        if !passes {
            let message = format!("step `{id}`: {}", ending.error.as_deref().unwrap_or_default());
            if self.is_handler(position) {
                self.handler_error.get_or_insert(message);
            } else if ending.status != Status::Cancelled {
                self.fail(Some(node), ending.status, message);
            }
        }
        if self.plan.used[node] {
            let output = self.tables.output(ending.output, ending.has_handles);
            self.results.insert(id, step_result(output, ending.status, ending.error));
            self.scope.steps = minijinja::Value::from_pairs(self.results.clone());
        }
    }

    fn restore(&mut self, position: Position, ending: Option<Ending>) {
        let node = position.node();
        match (position.item(), ending) {
            (Some(_), _) if self.states[node] == State::Passed => {}
            (Some(index), ending) => self.restored.entry(node).or_default().push((index, ending)),
            (None, Some(ending)) => self.settle(position, ending),
            (None, None) => self.states[node] = State::Active,
        }
    }

    fn step(&self, position: Position) -> &Step {
        &self.plan.steps[position.node()]
    }

    fn path(&self, position: Position) -> String {
        let id = &self.step(position).id;
        position.item().map_or_else(|| id.clone(), |index| format!("{id}[{index}]"))
    }

    fn arguments(&self, position: Position, lent: &mut Vec<Value>) -> Result<Value, String> {
        self.tables.guard(|| self.step(position).with.render(&self.scope_at(position), lent))
    }

    fn is_redone(&self, position: Position, status: Status) -> bool {
        self.is_handler(position) || !self.passes(position, status)
    }

    fn is_failing(&self) -> bool {
        self.failure.is_some()
    }

    fn is_degraded(&self) -> bool {
        self.degraded
    }

    fn last(&self) -> Option<Position> {
        Some(Position::new(self.plan.main - 1, None))
    }

    fn needs_output(&self, position: Position) -> bool {
        match position.item() {
            Some(_) => self.states[position.node()] != State::Passed,
            None => self.plan.used[position.node()],
        }
    }

    fn reopen(&mut self) -> Result<(), String> {
        for node in 0..self.states.len() {
            if self.states[node] == State::Active && self.is_loop(Position::new(node, None)) {
                self.open(node)?;
            }
        }
        Ok(())
    }

    fn is_handler(&self, position: Position) -> bool {
        position.node() >= self.plan.main
    }

    fn is_loop(&self, position: Position) -> bool {
        position.item().is_none() && self.step(position).for_each.is_some()
    }

    fn set_state(&mut self, values: serde_json::Map<String, Value>) {
        self.scope.state = Serde(values).into();
    }

    fn time_out(&mut self, message: String) {
        if self.states[..self.plan.main].iter().any(|state| *state != State::Passed) {
            self.timed_out = true;
            self.fail(None, Status::TimedOut, message);
        }
    }

    fn refuse(&mut self, objection: &dyn Fn(&Step) -> Option<String>) -> Option<(Position, String)> {
        let is_needed = |step: &Step| step.when.is_none() && step.for_each.is_none() && !step.continue_on_error;
        let mut needed = self.plan.steps[..self.plan.main].iter().enumerate().filter(|(_, step)| is_needed(step));
        let (node, reason) = needed.find_map(|(node, step)| Some((node, objection(step)?)))?;
        self.states[node] = State::Active;
        Some((Position::new(node, None), reason))
    }

    fn status_at_deadline(&self, position: Position) -> Status {
        if self.passes(position, Status::TimedOut) { Status::Cancelled } else { Status::TimedOut }
    }
}

fn step_result(output: minijinja::Value, status: Status, error: Option<String>) -> minijinja::Value {
    context! { output, status => status.to_string(), error }
}
