//! Columns that are worked out from others in the same row.

use lingshu_core::excerpt;
use lingshu_gate::Failure;
use lingshu_table::values::{Amount, Moment};
use lingshu_table::{Cell, Column, Reader, Row};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{Held, amount};
use crate::form::{Hints, Widget, label};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Formula {
    #[schemars(length(min = 1), transform = label("Name of the result", "结果的列名"))]
    name: String,
    #[schemars(transform = label("Column", "列").widget(Widget::Column))]
    column: String,
    #[schemars(transform = label("Operation", "运算").choices(OPERATORS))]
    operation: Operator,
    #[schemars(transform = only_for(..=Operator::Join as usize, label("Another column", "另一列").widget(Widget::Column)))]
    other_column: Option<String>,
    #[serde(default)]
    #[schemars(extend("type" = ["string", "number", "null"]))]
    #[schemars(transform = only_for(..=Operator::Join as usize, label("Or a value", "或一个固定值")))]
    value: Value,
    #[schemars(range(max = 20), transform = only_for(..=Operator::PercentOf as usize, label("Decimal places", "小数位数"))
        .when("operation", "round"))]
    decimals: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Operator {
    Plus,
    Minus,
    Times,
    Divide,
    PercentOf,
    DaysUntil,
    IfEmpty,
    Join,
    Round,
    Day,
    Month,
    Year,
}

/// In the same order: arithmetic, then the others that take a second value, then those that take none.
const OPERATORS: &[[&str; 3]] = &[
    ["plus", "plus", "加"],
    ["minus", "minus", "减"],
    ["times", "times", "乘以"],
    ["divide", "divided by", "除以"],
    ["percent_of", "as a percentage of", "占另一值的百分比"],
    ["days_until", "days from it until", "到另一日期的天数"],
    ["if_empty", "or, if it is empty", "为空时改用"],
    ["join", "followed by, as text", "后接文字"],
    ["round", "rounded", "四舍五入"],
    ["day", "its date alone", "取日期"],
    ["month", "its month", "取年月"],
    ["year", "its year", "取年份"],
];

fn only_for(operators: std::ops::RangeToInclusive<usize>, hints: Hints) -> Hints {
    OPERATORS[operators].iter().fold(hints, |hints, [operator, ..]| hints.when("operation", operator))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Given(usize),
    Computed(usize),
}

struct Computed {
    formula: Formula,
    column: Column,
    operands: (Place, Option<Place>),
}

/// A table with computed columns beside its own.
pub struct Sheet {
    rows: Reader,
    computed: Vec<Computed>,
    number: usize,
}

pub struct Line<'a>(&'a Row, Vec<Cell<'static>>);

impl Line<'_> {
    pub fn get(&self, place: Place) -> Cell<'_> {
        match place {
            Place::Given(index) => self.0.get(index),
            Place::Computed(index) => self.1[index].clone(),
        }
    }
}

impl Sheet {
    pub fn new(rows: Reader) -> Sheet {
        Sheet { rows, computed: Vec::new(), number: 0 }
    }

    pub fn add(&mut self, formula: Formula) -> Result<(), Failure> {
        let Formula { name, column, operation, other_column, value, .. } = &formula;
        if *operation <= Operator::Join && other_column.is_some() != value.is_null() {
            return Err(Failure::permanent(format!("`{name}` needs either another column or a value")));
        }
        let operands = (self.find(column)?, other_column.as_ref().map(|name| self.find(name)).transpose()?);
        let type_name = match operation {
            Operator::IfEmpty => &self.column(operands.0).type_name,
            Operator::Join | Operator::Month => "text",
            Operator::Day => "date",
            _ => "number",
        };
        self.computed.push(Computed { column: Column::new(name, type_name), formula, operands });
        Ok(())
    }

    pub fn find(&mut self, name: &str) -> Result<Place, Failure> {
        self.latest(name).map_or_else(|| self.rows.column(name).map(Place::Given), Ok)
    }

    fn latest(&self, name: &str) -> Option<Place> {
        self.computed.iter().rposition(|computed| computed.column.name == name).map(Place::Computed)
    }

    pub fn column(&self, place: Place) -> &Column {
        match place {
            Place::Given(index) => &self.rows.columns()[index],
            Place::Computed(index) => &self.computed[index].column,
        }
    }

    pub fn computed(&self) -> Vec<Place> {
        let places = (0..self.computed.len()).map(Place::Computed);
        places.filter(|place| self.latest(&self.column(*place).name) == Some(*place)).collect()
    }

    /// A computed column stands where the one of its name stood, or else at the end.
    pub fn all(&self) -> Vec<Place> {
        let given = self.rows.columns().iter().enumerate();
        let mut all = Vec::from_iter(given.map(|(index, of)| self.latest(&of.name).unwrap_or(Place::Given(index))));
        all.extend(Vec::from_iter(self.computed().into_iter().filter(|place| !all.contains(place))));
        all
    }

    pub fn next_line(&mut self) -> Result<Option<Line<'_>>, Failure> {
        let Some(row) = self.rows.next_row()? else { return Ok(None) };
        self.number += 1;
        let (mut line, mut held) = (Line(row, Vec::new()), Held::default());
        for Computed { formula, operands: (first, second), .. } in &self.computed {
            let second = second.map_or(Cell::from(&formula.value), |place| line.get(place));
            let cell = formula.result(line.get(*first), second, self.number)?.into_owned();
            // Each could double the one before it.
            held.add(if let Cell::Text(text) = &cell { text.len() } else { 0 })?;
            line.1.push(cell);
        }
        Ok(Some(line))
    }
}

impl Formula {
    /// An empty cell counts as 0 in a sum or a difference, and otherwise gives an empty one.
    fn result<'a>(&self, first: Cell<'a>, second: Cell<'a>, row: usize) -> Result<Cell<'a>, Failure> {
        let other = self.other_column.as_ref().unwrap_or(&self.name);
        let day = || Ok::<_, Failure>(moment(&first, &self.column, row)?.map(|moment| moment.date));
        Ok(match self.operation {
            Operator::IfEmpty if first.is_blank() => second,
            Operator::IfEmpty => first,
            Operator::Join => format!("{}{}", first.text(), second.text()).into(),
            Operator::Day => day()?.map(|day| day.to_string()).into(),
            Operator::Month => day()?.map(|day| day.strftime("%Y-%m").to_string()).into(),
            Operator::Year => day()?.map(|day| i64::from(day.year())).into(),
            Operator::DaysUntil => {
                let span = day()?.zip(moment(&second, other, row)?);
                span.map(|(from, until)| from.duration_until(until.date).as_hours() / 24).into()
            }
            Operator::Round => {
                amount(&first, &self.column, row)?.map(|one| one.rounded(self.decimals.or(Some(0))).into_cell()).into()
            }
            _ => {
                let result = self.arithmetic(amount(&first, &self.column, row)?, amount(&second, other, row)?);
                result.map(|result| result.rounded(self.decimals).into_cell()).into()
            }
        })
    }

    fn arithmetic(&self, first: Option<Amount>, second: Option<Amount>) -> Option<Amount> {
        let or_zero = |amount: Option<Amount>| amount.unwrap_or(0.into());
        match self.operation {
            _ if first.is_none() && second.is_none() => None,
            Operator::Plus => Some(or_zero(first).plus(&or_zero(second))),
            Operator::Minus => Some(or_zero(first).minus(&or_zero(second))),
            Operator::Times => Some(first?.times(&second?)),
            Operator::PercentOf => first?.times(&100.into()).over(&second?),
            _ => first?.over(&second?),
        }
    }
}

fn moment(cell: &Cell, column: &str, row: usize) -> Result<Option<Moment>, Failure> {
    match Moment::of(cell) {
        None if !cell.is_blank() => {
            let cell = excerpt(&cell.text());
            Err(Failure::permanent(format!(
                "`{cell}` in row {row} of column `{column}` is not a date. Mend it, or filter such rows out first"
            )))
        }
        moment => Ok(moment),
    }
}
