//! What picks a run's steps. A driver is pure, and can be rebuilt at any moment from the steps' records.

use lingshu_core::Status;
use serde_json::{Map, Value};

use crate::Step;

pub const MOST_OUTPUT_BYTES: usize = 64 << 20;
const ITEM_BITS: u32 = 20;

/// A step's key within its run. It sorts in the order of steps, with a loop's items after the loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub i64);

impl Position {
    /// The positions of steps, as opposed to items, are multiples of this.
    pub const STRIDE: i64 = 1 << ITEM_BITS;

    pub fn new(node: usize, item: Option<usize>) -> Position {
        Position(((node << ITEM_BITS) + item.map_or(0, |index| index + 1)) as i64)
    }

    pub fn node(self) -> usize {
        self.0 as usize >> ITEM_BITS
    }

    pub fn item(self) -> Option<usize> {
        (self.0 as usize & ((1 << ITEM_BITS) - 1)).checked_sub(1)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    pub status: Status,
    pub output: Value,
    /// The size of the output as JSON.
    pub bytes: usize,
    /// Its `rows`, or those of its items, may be handles of tables on disk.
    pub has_handles: bool,
    pub error: Option<String>,
}

impl Ending {
    pub fn new(status: Status, error: Option<String>) -> Ending {
        Ending { status, output: Value::Null, bytes: 0, has_handles: false, error }
    }

    pub fn failed(error: String) -> Ending {
        Ending::new(Status::Failed, Some(error))
    }
}

#[derive(Debug, PartialEq)]
pub enum Move {
    /// Call the step's skill, and `settle` it in the end.
    Call(Position),
    /// A loop over this many items has begun.
    Open(Position, usize),
    /// Record this ending, which needed no call, and `settle` it.
    Record(Position, Ending),
    /// The run is over.
    End(Ending),
}

/// The methods that have a body are for drivers with loops, a failure handler or state.
pub trait Driver: Send + Sync {
    /// `None` until some step has been settled. A `Record` must be settled before asking again.
    fn next_move(&mut self) -> Option<Move>;

    fn settle(&mut self, position: Position, ending: Ending);

    /// Takes in a step's record, in the order of positions; `None` if it is still under way.
    /// Call `reopen` after the last one.
    fn restore(&mut self, position: Position, ending: Option<Ending>);

    fn step(&self, position: Position) -> &Step;

    /// `fetch`, or `send[3]` for an item.
    fn path(&self, position: Position) -> String;

    /// `lent` receives the handles of the tables that the step may open.
    fn arguments(&self, position: Position, lent: &mut Vec<Value>) -> Result<Value, String>;

    /// Whether resuming the run does this step again, given how it ended.
    fn is_redone(&self, position: Position, status: Status) -> bool;

    /// The run will fail whatever its main steps still do.
    fn is_failing(&self) -> bool;

    fn is_degraded(&self) -> bool;

    /// The step whose output is the run's, unless the last move gives that.
    fn last(&self) -> Option<Position> {
        None
    }

    /// Whether the checker has rejected the plan that this call is a part of.
    fn is_rejected(&self, _: Position) -> bool {
        false
    }

    /// What a turn was asked.
    fn message(&self) -> &str {
        ""
    }

    /// What later turns of a conversation should know of this run, once it has ended.
    fn recollection(&self) -> Option<Value> {
        None
    }

    /// Whether `restore` needs this step's output. Ask in the order of positions.
    fn needs_output(&self, _: Position) -> bool {
        true
    }

    fn reopen(&mut self) -> Result<(), String> {
        Ok(())
    }

    fn is_handler(&self, _: Position) -> bool {
        false
    }

    fn is_loop(&self, _: Position) -> bool {
        false
    }

    /// Before any template is rendered.
    fn set_state(&mut self, _: Map<String, Value>) {}

    /// The run's time limit has passed: nothing more of the main steps starts.
    fn time_out(&mut self, message: String);

    /// Before the first move: a step that the run cannot succeed without, and to which there is an `objection`.
    /// It must then be settled as failed.
    fn refuse(&mut self, _objection: &dyn Fn(&Step) -> Option<String>) -> Option<(Position, String)> {
        None
    }

    /// The status of a step that the task's time limit cuts short. It must never count as passed.
    fn status_at_deadline(&self, _: Position) -> Status {
        Status::Cancelled
    }
}
