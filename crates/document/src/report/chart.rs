//! A chart's figures, checked, and the choices about its look that all formats share.

use lingshu_core::excerpt;
use lingshu_table::{Cell, Kind, Reader};

use super::{one_line, width};
use crate::{Result, refuse, shown};

const COLOURS: [&str; 12] = [
    "2F6DB5", "E8853A", "3E9E74", "C9504F", "8667B8", "3AA6BD", "C9A227", "D173A6", "7C8794", "8A6248", "8DB654",
    "1F3F6E",
];
const MOST_POINTS: usize = 5000;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Bar,
    Line,
    Pie,
}

pub struct Chart {
    pub shape: Shape,
    pub label_name: String,
    pub labels: Vec<String>,
    pub series: Vec<Series>,
}

pub struct Series {
    pub name: String,
    /// An empty cell is a gap, not a zero.
    pub values: Vec<Option<f64>>,
}

pub fn colour(index: usize) -> &'static str {
    COLOURS[index % COLOURS.len()]
}

impl Chart {
    /// By default the first column gives the labels, and the other columns of numbers give the values.
    /// There is no chart if there is nothing to draw.
    pub fn new(shape: Shape, mut rows: Reader, label: Option<&str>, values: &[String]) -> Result<Option<Chart>> {
        let label = label.map_or(Ok(0), |name| rows.column(name))?;
        let mut chosen = values.iter().map(|name| rows.column(name)).collect::<Result<Vec<_>>>()?;
        let most = if shape == Shape::Pie { COLOURS.len() } else { MOST_POINTS };
        if rows.count() > most {
            let count = rows.count();
            return refuse(format!(
                "this chart shows at most {most} rows, and there are {count}. Group or filter them first"
            ));
        }
        if rows.count() == 0 || rows.columns().is_empty() {
            return Ok(None);
        }
        if chosen.is_empty() {
            chosen = columns_of_numbers(&mut rows)?.into_iter().filter(|index| *index != label).collect();
        }
        if !(1..=if shape == Shape::Pie { 1 } else { COLOURS.len() }).contains(&chosen.len()) {
            return refuse(format!(
                "choose the columns of `values`: one for a pie chart, and up to {} for others",
                COLOURS.len()
            ));
        }
        let name = |index: usize| excerpt(&one_line(&rows.columns()[index].name));
        let series = chosen.iter().map(|index| Series { name: name(*index), values: Vec::new() }).collect();
        let mut chart = Chart { shape, label_name: name(label), labels: Vec::new(), series };
        while let Some(row) = rows.next_row()? {
            chart.labels.push(excerpt(&one_line(&shown(&row.get(label)))));
            for (Series { name, values }, cell) in
                chart.series.iter_mut().zip(chosen.iter().map(|index| row.get(*index)))
            {
                let number = cell.text().trim().parse().ok().filter(|number: &f64| number.abs() < 1e100);
                let (row, text) = (chart.labels.len(), excerpt(&cell.text()));
                if number.is_none() && !cell.is_blank() {
                    return refuse(format!("row {row} has `{text}` in `{name}`, and a chart needs a number"));
                }
                if shape == Shape::Pie && number.is_some_and(|number| number < 0.0) {
                    return refuse(format!(
                        "row {row} has `{text}` in `{name}`, and a pie chart cannot show less than 0"
                    ));
                }
                values.push(number);
            }
        }
        let is_drawable = chart.numbers().any(|number| number != 0.0 || shape != Shape::Pie);
        Ok(is_drawable.then_some(chart))
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        self.series.iter().flat_map(|series| &series.values).flatten().copied()
    }

    /// The least value and the greatest.
    pub fn range(&self) -> (f64, f64) {
        (self.numbers().fold(f64::MAX, f64::min), self.numbers().fold(f64::MIN, f64::max))
    }

    /// Bars lie on their side when their labels would not fit beneath them.
    pub fn is_sideways(&self) -> bool {
        let widest = self.labels.iter().map(|label| width(label)).max().unwrap_or(0);
        self.shape == Shape::Bar && self.marks() <= 48 && (widest + 2) * self.labels.len() > 88
    }

    /// Whether there is room to write each value beside its mark.
    pub fn shows_values(&self) -> bool {
        let widest = self.numbers().map(|number| figure(number).len()).max().unwrap_or(0);
        self.is_sideways()
            || ((self.shape == Shape::Bar || self.series.len() == 1) && (widest + 3) * self.marks() <= 96)
    }

    pub fn marks(&self) -> usize {
        self.labels.len() * self.series.len()
    }

    /// For those who cannot see it.
    pub fn description(&self) -> String {
        let names: Vec<&str> = self.series.iter().map(|series| series.name.as_str()).collect();
        format!("{} / {}", names.join(", "), self.label_name)
    }
}

fn columns_of_numbers(rows: &mut Reader) -> Result<Vec<usize>> {
    let mut has_numbers: Vec<bool> = rows.columns().iter().map(|column| column.kind() == Kind::Number).collect();
    while let Some(row) = rows.next_row()? {
        has_numbers
            .iter_mut()
            .zip(row.cells())
            .for_each(|(has, cell)| *has |= matches!(cell, Cell::Int(_) | Cell::Float(_)));
    }
    rows.rewind();
    Ok((0..has_numbers.len()).filter(|index| has_numbers[*index]).collect())
}

/// A number beside a mark or an axis: to two decimals, or three digits if it is small.
pub fn figure(number: f64) -> String {
    let rounded = if number.abs() < 1.0 { format!("{number:.2e}") } else { format!("{number:.2}") };
    (rounded.parse().unwrap_or(number) + 0.0).to_string()
}

pub fn share(part: f64, whole: f64) -> String {
    format!("{:.1}%", part / whole * 100.0)
}
