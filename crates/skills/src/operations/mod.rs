//! What a form can do to a table. Each operation reads its rows once or twice, and holds as few as it can.

mod condition;
mod dedupe;
mod filter;
mod formula;
mod group;
mod join;
mod select;
mod sort;
mod summary;

use lingshu_core::{Effect, Level, excerpt};
use lingshu_gate::{Answer, Call, Failure, Group, Label, Registry, Shelf, Skill, Spec, off_thread};
use lingshu_table::values::Amount;
use lingshu_table::{Cell, OUTPUTS, Sink};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;

const MOST_HELD_BYTES: usize = 256 << 20;

pub fn register(registry: &mut Registry) {
    registry.add(Operator::<filter::Filter>::default());
    registry.add(Operator::<sort::Sort>::default());
    registry.add(Operator::<group::Grouping>::default());
    registry.add(Operator::<join::Join>::default());
    registry.add(Operator::<dedupe::Dedupe>::default());
    registry.add(Operator::<select::Select>::default());
}

/// The arguments of a skill that makes a table from others.
trait Operation: DeserializeOwned + JsonSchema + Send + 'static {
    const NAME: &str;
    const TITLE: Label;
    const DESCRIPTION: Label;

    /// It blocks. `warnings` are for the run's log.
    fn apply(self, shelf: &Shelf, warnings: &mut Vec<String>) -> Result<Sink, Failure>;
}

struct Operator<O>(std::marker::PhantomData<fn(O)>);

impl<O> Default for Operator<O> {
    fn default() -> Self {
        Operator(Default::default())
    }
}

impl<O: Operation> Skill for Operator<O> {
    type Args = O;

    const SPEC: Spec = Spec {
        name: O::NAME,
        group: Group::Data,
        title: O::TITLE,
        description: O::DESCRIPTION,
        effect: Effect::Read,
        outputs: OUTPUTS,
    };

    async fn call(&self, operation: O, call: &Call) -> Result<Answer, Failure> {
        let (shelf, mut warnings) = (call.shelf(), Vec::new());
        let (output, warnings) =
            off_thread(move || Ok((operation.apply(&shelf, &mut warnings)?.finish()?, warnings))).await?;
        warnings.into_iter().for_each(|warning| call.log(Level::Warn, warning));
        Ok(Answer::Done(output))
    }
}

/// The memory that an operation takes for what it has to remember.
#[derive(Default)]
struct Held(usize);

impl Held {
    /// What an entry in a map costs besides its contents.
    const ENTRY: usize = 72;

    fn add(&mut self, bytes: usize) -> Result<(), Failure> {
        self.0 += bytes;
        self.check(MOST_HELD_BYTES)
    }

    fn check(&self, most: usize) -> Result<(), Failure> {
        if self.0 > most {
            let limit = most >> 20;
            return Err(Failure::permanent(format!(
                "this step would have to remember more than the limit of {limit} MiB. Filter the rows, or use fewer columns"
            )));
        }
        Ok(())
    }
}

/// Nothing for a blank. To pass over anything else would give a wrong result in silence.
fn amount(cell: &Cell, column: &str, row: usize) -> Result<Option<Amount>, Failure> {
    match Amount::of(cell) {
        None if !cell.is_blank() => {
            let cell = excerpt(&cell.text());
            Err(Failure::permanent(format!(
                "`{cell}` in row {row} of column `{column}` is not a number. Mend it, or filter such rows out first"
            )))
        }
        amount => Ok(amount),
    }
}
