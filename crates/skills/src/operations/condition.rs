//! A test of one cell, as filters and summaries use it.

use std::cmp::Ordering;
use std::collections::HashSet;

use lingshu_core::excerpt;
use lingshu_gate::Failure;
use lingshu_table::values::{Amount, Field, Meaning, Moment};
use lingshu_table::{Cell, Reader, Row};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use crate::form::{Hints, Widget, label};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    #[schemars(transform = label("Column", "列").widget(Widget::Column))]
    column: String,
    #[serde(default)]
    #[schemars(extend("default" = "is"), transform = label("Test", "条件").choices(TESTS))]
    test: Test,
    #[serde(default)]
    #[schemars(extend("type" = ["string", "number", "boolean", "null"]), transform = value_hints())]
    value: Value,
    #[serde(default)]
    #[schemars(transform = label("Values", "这些值").widget(Widget::Lines).when("test", "one_of").when("test", "none_of"))]
    values: Vec<Value>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Test {
    #[default]
    Is,
    IsNot,
    Greater,
    AtLeast,
    Less,
    AtMost,
    Contains,
    Lacks,
    StartsWith,
    EndsWith,
    OneOf,
    NoneOf,
    Empty,
    Filled,
}

/// Those that take one value come first.
const TESTS: &[[&str; 3]] = &[
    ["is", "is", "等于"],
    ["is_not", "is not", "不等于"],
    ["greater", "is more than, or after", "大于（晚于）"],
    ["at_least", "is at least, or from", "大于或等于（不早于）"],
    ["less", "is less than, or before", "小于（早于）"],
    ["at_most", "is at most, or up to", "小于或等于（不晚于）"],
    ["contains", "contains", "包含"],
    ["lacks", "does not contain", "不包含"],
    ["starts_with", "starts with", "开头是"],
    ["ends_with", "ends with", "结尾是"],
    ["one_of", "is one of", "是其中之一"],
    ["none_of", "is none of", "不是其中任何一个"],
    ["empty", "is empty", "为空"],
    ["filled", "is not empty", "不为空"],
];

fn value_hints() -> Hints {
    TESTS[..Test::OneOf as usize].iter().fold(label("Value", "值"), |hints, [test, ..]| hints.when("test", test))
}

/// A condition that is ready for the rows of one table.
pub struct Check {
    column: String,
    field: Field,
    wanted: Wanted,
    is_negated: bool,
    /// A cell that could not be compared with the bound: one with a digit, if there is any.
    odd: Option<String>,
}

enum Wanted {
    Among(Choices),
    Beyond(Meaning, fn(Ordering) -> bool),
    Part(String, fn(&str, &str) -> bool),
}

#[derive(Default)]
struct Choices {
    texts: HashSet<String>,
    numbers: HashSet<String>,
    /// In order, and apart by how finely they are written: as days, local times and instants.
    moments: [Vec<Moment>; 3],
}

impl Condition {
    pub fn prepare_all(conditions: Vec<Condition>, rows: &mut Reader) -> Result<Vec<Check>, Failure> {
        conditions.into_iter().map(|condition| condition.prepare(rows)).collect()
    }

    fn prepare(self, rows: &mut Reader) -> Result<Check, Failure> {
        let Condition { column, test, value, values } = self;
        let (field, takes_many) = (Field::find(rows, &column)?, matches!(test, Test::OneOf | Test::NoneOf));
        if (takes_many && values.is_empty() && !value.is_null())
            || (!takes_many && value.is_null() && !values.is_empty())
        {
            let key = if takes_many { "values" } else { "value" };
            return Err(Failure::permanent(format!("the condition on `{column}` needs `{key}`")));
        }
        let value = Cell::from(&value);
        let beyond = |holds| match Meaning::of(&value) {
            Meaning::Blank => {
                Err(Failure::permanent(format!("the condition on `{column}` has nothing to compare with")))
            }
            bound => Ok(Wanted::Beyond(bound, holds)),
        };
        let wanted = match test {
            Test::Is | Test::IsNot => Wanted::Among(Choices::of([value])),
            Test::OneOf | Test::NoneOf => Wanted::Among(Choices::of(values.iter().map(Cell::from))),
            Test::Empty | Test::Filled => Wanted::Among(Choices::of([Cell::Null])),
            Test::Greater => beyond(Ordering::is_gt)?,
            Test::AtLeast => beyond(Ordering::is_ge)?,
            Test::Less => beyond(Ordering::is_lt)?,
            Test::AtMost => beyond(Ordering::is_le)?,
            Test::Contains | Test::Lacks => Wanted::Part(value.text().to_lowercase(), |text, part| text.contains(part)),
            Test::StartsWith => Wanted::Part(folded(&value), |text, part| text.starts_with(part)),
            Test::EndsWith => Wanted::Part(folded(&value), |text, part| text.ends_with(part)),
        };
        let is_negated = matches!(test, Test::IsNot | Test::NoneOf | Test::Filled | Test::Lacks);
        Ok(Check { column, field, wanted, is_negated, odd: None })
    }
}

impl Check {
    pub fn holds(&mut self, row: &Row) -> bool {
        let cell = row.get(self.field.index);
        let holds = match &self.wanted {
            Wanted::Among(choices) => choices.has(&cell, &self.field),
            Wanted::Part(part, holds) => holds(&folded(&cell), part),
            Wanted::Beyond(..) if cell.is_blank() => false,
            Wanted::Beyond(bound, holds) => {
                let meaning = Meaning::of(&cell);
                let order = meaning.compare(bound);
                if order.is_none() && (self.odd.is_none() || !meaning.may_be_blank()) {
                    self.odd = Some(excerpt(&cell.text()));
                }
                order.is_some_and(holds)
            }
        };
        holds != self.is_negated
    }

    /// A mark such as `--` stands for a blank. But `85℃` is a value, whose row may have been meant.
    pub fn finish(self, warnings: &mut Vec<String>) -> Result<(), Failure> {
        let Check { column, odd: Some(cell), .. } = self else { return Ok(()) };
        if cell.contains(char::is_numeric) {
            return Err(Failure::permanent(format!(
                "`{cell}` in column `{column}` cannot be compared with the value. Write both as plain numbers, or as \
                 dates that begin with the year"
            )));
        }
        warnings.push(format!(
            "Cells such as `{cell}` in column `{column}` cannot be compared with the value, and did not match."
        ));
        Ok(())
    }
}

impl Choices {
    fn of<'a>(cells: impl IntoIterator<Item = Cell<'a>>) -> Choices {
        let mut choices = Choices::default();
        for cell in cells {
            choices.texts.insert(folded(&cell));
            choices.numbers.extend(Amount::of(&cell).map(|amount| amount.to_string()));
            if let Some(moment) = Moment::of(&cell) {
                choices.moments[usize::from(moment.time.is_some()) + usize::from(moment.offset.is_some())].push(moment);
            }
        }
        choices.moments.iter_mut().for_each(|moments| moments.sort_by_key(Moment::instant));
        choices
    }

    fn has(&self, cell: &Cell, field: &Field) -> bool {
        match (field.number(cell), Moment::of(cell)) {
            (Some(amount), _) => self.numbers.contains(&amount.to_string()),
            (_, Some(moment)) => {
                self.moments.iter().any(|moments| moments.binary_search_by(|one| moment.compare(one).reverse()).is_ok())
            }
            _ => self.texts.contains(&folded(cell)),
        }
    }
}

fn folded(cell: &Cell) -> String {
    cell.text().trim().to_lowercase()
}
