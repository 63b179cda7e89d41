//! The agent driver. A turn goes in rounds: the model is asked, and then all the tools that it called are run at once.
//! If the checker is to judge those calls, its step comes between. Round 0 reads the attachments.

use std::collections::{BTreeMap, BTreeSet};

use lingshu_core::Status;
use lingshu_task::{Author, Driver, Ending, Move, Position, Step};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::sources::{KNOWLEDGE_SEARCH, Sources};
use crate::{Check, Exchange, Judgement, ReviewTerms, Thinking, Thought, ToolCall, Transcript, TurnInput, clip};

pub const THINK: &str = "agent.think";
pub const CHECK: &str = "agent.check";
pub const REVIEW: &str = "agent.review";
/// Takes the place of `THINK` in the turns of an agent that only passes messages on.
pub const OUTSIDE: &str = "agent.outside";
/// Stands for the skill of a call that names none of the tools.
pub const UNKNOWN: &str = "agent.unknown";

pub const MOST_ATTACHMENTS: usize = 16;
/// A round's places: the thought; its calls, or else a review and the calls that this judges; and last the check.
/// So a position alone says what its step is.
const PLACES: usize = 64;
const CHECK_PLACE: usize = PLACES - 1;
const MOST_CALLS: usize = 32;
/// One call too many has a place too, at which it is refused.
const REVIEW_PLACE: usize = MOST_CALLS + 2;
const MOST_JUDGED_CALLS: usize = 24;
/// Of one call with the same arguments.
const WARNED_AT: usize = 3;
const MOST_REPEATS: usize = 5;
const MOST_OBJECTIONS: usize = 2;
const THINK_RETRIES: u32 = 2;

const LONGEST_RESULT: usize = 24_000;
const LONGEST_ATTACHMENT: usize = 64_000;
const LONGEST_RECALLED_RESULT: usize = 2000;
const NO_RESULT: &str = "Error: the turn was stopped, and this call may or may not have been made.";
const UNJUDGED: &str = "Error: the checker gave no verdict, so this call was not made.";

/// The arguments of the step that checks an answer.
#[derive(Serialize, Deserialize)]
pub struct Checking {
    pub check: Check,
    pub text: String,
    /// The skills of which a call has succeeded.
    pub used: BTreeSet<String>,
}

/// Makes a step, with its skill's usual time limit.
type MakeStep = Box<dyn Fn(Author, &str) -> Step + Send + Sync>;

struct Node {
    step: Step,
    /// None for a step whose arguments are worked out when it starts.
    call: Option<ToolCall>,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Pending,
    Active,
    Ended(Status),
}

pub struct Turn {
    input: TurnInput,
    /// Each resume grants the limits afresh.
    allowance: usize,
    make_step: MakeStep,
    nodes: BTreeMap<Position, Node>,
    attached: Vec<String>,
    exchanges: Vec<Exchange>,
    /// Of the latest review.
    terms: Option<ReviewTerms>,
    /// The checker's reasons, since it last approved.
    rejections: Vec<String>,
    sources: Sources,
    checked: Option<Value>,
    failure: Option<Ending>,
}

fn at(round: usize, place: usize) -> Position {
    Position::new(round * PLACES + place, None)
}

fn split(position: Position) -> (usize, usize) {
    (position.node() / PLACES, position.node() % PLACES)
}

fn is_review(position: Position) -> bool {
    split(position).1 == REVIEW_PLACE
}

/// None for a picture, which the model is shown as it is.
fn reader_of(path: &str) -> Option<&'static str> {
    match path.rsplit('.').next().unwrap_or_default().to_lowercase().as_str() {
        "png" | "jpg" | "jpeg" | "gif" | "webp" => None,
        "pdf" | "docx" => Some("document.read"),
        "xlsx" | "xlsm" | "xlsb" | "xls" | "ods" => Some("table.read"),
        _ => Some("file.read"),
    }
}

impl Turn {
    pub fn new(input: TurnInput, resumes: usize, make_step: MakeStep) -> Turn {
        let mut turn = Turn {
            attached: vec![String::new(); input.attachments.len()],
            input,
            allowance: resumes + 1,
            make_step,
            nodes: BTreeMap::new(),
            exchanges: Vec::new(),
            terms: None,
            rejections: Vec::new(),
            sources: Sources::default(),
            checked: None,
            failure: None,
        };
        for (index, path) in turn.input.attachments.clone().into_iter().enumerate() {
            if let Some(skill) = reader_of(&path) {
                let call = ToolCall { arguments: json!({"path": path}), ..ToolCall::default() };
                turn.add(at(0, index + 1), Author::Driver, skill, Some(call));
            }
        }
        turn
    }

    fn add(&mut self, position: Position, author: Author, skill: &str, call: Option<ToolCall>) {
        let mut step = (self.make_step)(author, skill);
        step.retries = if [THINK, REVIEW].contains(&skill) { THINK_RETRIES } else { 0 };
        self.nodes.insert(position, Node { step, call, state: State::Pending });
    }

    /// A thought or a check.
    fn add_own(&mut self, position: Position) {
        let thinker = if self.input.relay.is_some() { OUTSIDE } else { THINK };
        self.add(position, Author::Driver, if split(position).1 == CHECK_PLACE { CHECK } else { thinker }, None);
    }

    fn relayed(&self, connection: &str) -> Value {
        let TurnInput { instructions, history, .. } = &self.input;
        let message = Vec::from_iter(instructions.iter().cloned().chain([self.transcript().message])).join("\n\n");
        let history =
            Vec::from_iter(history.iter().map(|said| json!({"message": said.message, "answer": said.answer})));
        json!({"connection": connection, "message": message, "history": history})
    }

    fn transcript(&self) -> Transcript {
        let (mut message, mut images) = (self.input.text.clone(), Vec::new());
        for (path, text) in self.input.attachments.iter().zip(&self.attached) {
            message += &format!("\n\n<attachment path={}>\n{text}\n</attachment>", json!(path));
            images.extend(reader_of(path).is_none().then(|| path.clone()));
        }
        Transcript { message, images, exchanges: self.exchanges.clone() }
    }

    /// How often the call has been made, counting once for each round.
    fn repeats(&self, call: &ToolCall) -> usize {
        let is_same = |other: &ToolCall| (&other.name, &other.arguments) == (&call.name, &call.arguments);
        self.exchanges.iter().filter(|exchange| exchange.thought.calls.iter().any(is_same)).count()
    }

    fn take_thought(&mut self, round: usize, output: Value) {
        let (mut start, mut most, mut meanwhile) = (0, MOST_CALLS, NO_RESULT);
        if let Ok(terms) = ReviewTerms::deserialize(&output["review"]) {
            (start, most, meanwhile) = (REVIEW_PLACE, MOST_JUDGED_CALLS, UNJUDGED);
            self.terms = Some(terms);
            self.add(at(round, REVIEW_PLACE), Author::Driver, REVIEW, None);
        }
        let mut thought: Thought = serde_json::from_value(output).unwrap_or_default();
        if thought.calls.len() > most {
            thought.calls.truncate(most + 1);
            thought.calls[most].problem =
                Some(format!("a reply makes at most {most} calls, so this one and any later ones were not made"));
        }
        for (index, call) in thought.calls.iter().enumerate() {
            let skill = call.skill.as_deref().unwrap_or(UNKNOWN);
            self.add(at(round, start + index + 1), Author::Model, skill, Some(call.clone()));
        }
        let results = vec![meanwhile.to_owned(); thought.calls.len()];
        self.exchanges.push(Exchange { thought, results, objection: None });
    }

    /// A rejected plan's calls fail without being made, so each has a result.
    fn take_judgement(&mut self, round: usize, output: Value) {
        let Judgement { approved, reason } = serde_json::from_value(output).unwrap_or_default();
        if approved {
            self.exchanges[round - 1].results.fill(NO_RESULT.to_owned());
            self.rejections.clear();
            return;
        }
        let problem = format!("the checker rejected the plan, so none of its calls was made: {reason}");
        self.exchanges[round - 1].results.fill(format!("Error: {problem}"));
        for call in self.nodes.range_mut(at(round, 0)..).filter_map(|(_, node)| node.call.as_mut()) {
            call.problem.get_or_insert_with(|| problem.clone());
        }
        self.rejections.push(reason);
    }

    fn out_of_revisions(&self) -> Option<String> {
        let (terms, reason) = (self.terms?, self.rejections.last()?);
        (self.rejections.len() >= (terms.revisions as usize + 1) * self.allowance)
            .then(|| format!("the agent found no plan that the checker approves: {reason}"))
    }

    fn take_result(&mut self, round: usize, index: usize, ending: Ending) {
        let mut result = told(ending, LONGEST_RESULT);
        if self.repeats(&self.exchanges[round - 1].thought.calls[index]) >= WARNED_AT {
            result += "\n[You have made this very call several times. Try another way, or give your answer.]";
        }
        self.exchanges[round - 1].results[index] = result;
    }

    fn take_passages(&mut self, round: usize, index: usize, output: Value) {
        for (index, output) in self.sources.add(round, index, output) {
            self.take_result(round, index, Ending { output, ..Ending::new(Status::Succeeded, None) });
        }
    }

    /// Why the calls of the last thought are not to be made.
    fn objection_to_calls(&self) -> Option<String> {
        let calls = &self.exchanges.last()?.thought.calls;
        let most = MOST_REPEATS * self.allowance;
        if let Some(call) = calls.iter().find(|call| self.repeats(call) > most) {
            let name = lingshu_core::excerpt(call.skill.as_ref().unwrap_or(&call.name));
            return Some(format!("no progress: the model kept calling `{name}` with the same arguments"));
        }
        // Nobody would read their results.
        self.out_of_rounds()
    }

    fn out_of_rounds(&self) -> Option<String> {
        let rounds = self.input.rounds as usize * self.allowance;
        (self.exchanges.len() >= rounds).then(|| format!("the agent had no answer after its limit of {rounds} rounds"))
    }

    /// With no step under way or left to start: the next one, or else how the turn ends.
    fn go_on(&self) -> Result<Position, Ending> {
        let round = self.exchanges.len();
        let Some(Exchange { thought, objection, .. }) = self.exchanges.last().filter(|it| it.thought.calls.is_empty())
        else {
            return self.out_of_revisions().map_or(Ok(at(round + 1, 0)), |why| Err(Ending::failed(why)));
        };
        if let Some(objection) = objection {
            let objections = self.exchanges.iter().filter(|exchange| exchange.objection.is_some()).count();
            if objections >= MOST_OBJECTIONS * self.allowance || self.out_of_rounds().is_some() {
                return Err(Ending::failed(format!("the result failed its check: {objection}")));
            }
            return Ok(at(round + 1, 0));
        }
        if self.input.check.is_some() && self.checked.is_none() {
            return Ok(at(round, CHECK_PLACE));
        }
        let mut output = json!({"text": thought.text});
        if let Some(json) = self.checked.as_ref().and_then(|checked| checked.get("json")) {
            output["json"] = json.clone();
        }
        let sources = self.sources.cited_in(&thought.text);
        if !sources.is_empty() {
            output["sources"] = sources.into();
        }
        Err(Ending { output, ..Ending::new(Status::Succeeded, None) })
    }
}

/// How a call ended, in words for the model.
fn told(Ending { status, output, error, .. }: Ending, most_bytes: usize) -> String {
    let mut text = match (status, output) {
        (Status::Succeeded, Value::String(text)) => text,
        (Status::Succeeded, output) => output.to_string(),
        (Status::Skipped, _) => "A person chose to go on without this call. Do not make it again.".to_owned(),
        (Status::Cancelled | Status::Interrupted, _) => NO_RESULT.to_owned(),
        _ => format!("Error: {}", error.unwrap_or_default()),
    };
    clip(&mut text, most_bytes);
    text
}

impl Driver for Turn {
    fn next_move(&mut self) -> Option<Move> {
        let latest = || self.nodes.iter().rev().take(PLACES);
        let pending = latest().filter(|(_, node)| node.state == State::Pending).map(|(position, _)| *position).min();
        let is_busy = latest().any(|(_, node)| node.state == State::Active);
        let is_judging = latest().any(|(position, node)| node.state == State::Active && is_review(*position));
        let position = match (&self.failure, pending) {
            _ if is_judging => return None,
            (Some(_), _) | (None, None) if is_busy => return None,
            (Some(failure), _) => return Some(Move::End(failure.clone())),
            (None, Some(position)) => position,
            (None, None) => match self.go_on() {
                Ok(position) => {
                    self.add_own(position);
                    position
                }
                Err(ending) => return Some(Move::End(ending)),
            },
        };
        let leads_to_a_call = self.step(position).author == Author::Model || is_review(position);
        if let Some(why) = self.objection_to_calls().filter(|_| leads_to_a_call) {
            return Some(Move::End(Ending::failed(why)));
        }
        let node = self.nodes.get_mut(&position)?;
        node.state = State::Active;
        Some(match node.call.as_ref().and_then(|call| call.problem.clone()) {
            Some(problem) => Move::Record(position, Ending::failed(problem)),
            None => Move::Call(position),
        })
    }

    fn settle(&mut self, position: Position, ending: Ending) {
        let Some(node) = self.nodes.get_mut(&position) else { return };
        node.state = State::Ended(ending.status);
        let (skill, (round, place)) = (node.step.skill.clone(), split(position));
        if self.is_redone(position, ending.status) {
            let error = ending.error.clone().unwrap_or_default();
            let error = match place {
                0 => error,
                REVIEW_PLACE => format!("the checker gave no verdict, so no call was made: {error}"),
                _ => format!("`{skill}`: {error}"),
            };
            // A doubt outranks whatever else went wrong, since it needs a person.
            if self.failure.is_none() || ending.status == Status::Interrupted {
                let status = if ending.status == Status::Skipped { Status::Failed } else { ending.status };
                self.failure = Some(Ending::new(status, Some(error)));
            }
            return;
        }
        match (round, place) {
            (0, _) => self.attached[place - 1] = told(ending, LONGEST_ATTACHMENT),
            (_, 0) => self.take_thought(round, ending.output),
            (_, CHECK_PLACE) if ending.status == Status::Succeeded => self.checked = Some(ending.output),
            (_, CHECK_PLACE) => self.exchanges[round - 1].objection = Some(ending.error.unwrap_or_default()),
            (_, REVIEW_PLACE) => self.take_judgement(round, ending.output),
            _ if skill == KNOWLEDGE_SEARCH && ending.status == Status::Succeeded => {
                self.take_passages(round, place % REVIEW_PLACE - 1, ending.output)
            }
            _ => self.take_result(round, place % REVIEW_PLACE - 1, ending),
        }
    }

    fn restore(&mut self, position: Position, ending: Option<Ending>) {
        if !self.nodes.contains_key(&position) {
            self.add_own(position);
        }
        match ending {
            Some(ending) => self.settle(position, ending),
            None => _ = self.nodes.entry(position).and_modify(|node| node.state = State::Active),
        }
    }

    fn step(&self, position: Position) -> &Step {
        &self.nodes[&position].step
    }

    fn path(&self, position: Position) -> String {
        match split(position) {
            (0, place) => format!("attachment_{place}"),
            (round, 0) => format!("reply_{round}"),
            (round, CHECK_PLACE) => format!("check_{round}"),
            (round, REVIEW_PLACE) => format!("review_{round}"),
            (round, place) => format!("call_{round}_{}", place % REVIEW_PLACE),
        }
    }

    fn arguments(&self, position: Position, _: &mut Vec<Value>) -> Result<Value, String> {
        Ok(match (&self.nodes[&position].call, split(position).1) {
            (Some(call), _) => call.arguments.clone(),
            (None, CHECK_PLACE) => {
                let calls = self.nodes.values().filter(|node| node.step.author == Author::Model);
                let succeeded = calls.filter(|node| node.state == State::Ended(Status::Succeeded));
                json!(Checking {
                    check: self.input.check.clone().unwrap_or_default(),
                    text: self.exchanges.last().map(|last| last.thought.text.clone()).unwrap_or_default(),
                    used: succeeded.map(|node| node.step.skill.clone()).collect(),
                })
            }
            (None, _) => match &self.input.relay {
                Some(connection) => self.relayed(connection),
                None => json!(Thinking { turn: self.input.clone(), so_far: self.transcript() }),
            },
        })
    }

    /// A tool's failure is the model's to deal with.
    fn is_redone(&self, position: Position, status: Status) -> bool {
        match split(position) {
            (_, 0 | REVIEW_PLACE) => status != Status::Succeeded,
            _ => matches!(status, Status::Cancelled | Status::Interrupted),
        }
    }

    fn time_out(&mut self, message: String) {
        self.failure.get_or_insert(Ending::new(Status::TimedOut, Some(message)));
    }

    fn is_failing(&self) -> bool {
        self.failure.is_some()
    }

    /// A call failed, and no later round tried its skill again. Any later call may stand for one that named no tool.
    fn is_degraded(&self) -> bool {
        let calls = self.nodes.iter().filter(|(_, node)| node.call.is_some());
        let mut calls = calls.map(|(position, node)| (split(*position).0, node.step.skill.as_str(), node.state));
        let mut last_rounds = BTreeMap::new();
        for (round, skill, _) in calls.clone() {
            last_rounds.extend([(skill, round), (UNKNOWN, round)]);
        }
        calls.any(|(round, skill, state)| {
            round == last_rounds[skill] && matches!(state, State::Ended(status) if status.is_failure())
        })
    }

    fn is_rejected(&self, position: Position) -> bool {
        split(position).1 > REVIEW_PLACE && !self.rejections.is_empty()
    }

    fn message(&self) -> &str {
        &self.input.text
    }

    fn recollection(&self) -> Option<Value> {
        let mut transcript = self.transcript();
        transcript.clip_results(LONGEST_RECALLED_RESULT);
        // Only reasoning that led to calls is ever sent back.
        let answers = transcript.exchanges.iter_mut().filter(|exchange| exchange.thought.calls.is_empty());
        answers.for_each(|exchange| exchange.thought.reasoning.clear());
        transcript.exchanges.iter_mut().for_each(|exchange| exchange.thought.recalled.clear());
        self.input.conversation.map(|_| json!(transcript))
    }
}
