//! Draws a chart for a web page. The page's style sheet gives the fonts and the greys.

use std::f64::consts::TAU;

use super::chart::{Chart, Shape, colour, figure, share};
use super::width;
use crate::xml::escape;

const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 300.0;
/// Of a digit.
const LETTER: f64 = 7.0;

pub fn render(chart: &Chart) -> String {
    let mut svg = String::new();
    let (class, [width, height], legend): (_, _, Vec<String>) = if chart.shape == Shape::Pie {
        let whole = chart.numbers().sum();
        pie(chart, whole, &mut svg);
        let entry = |(label, value): (&String, &Option<f64>)| {
            let value = value.unwrap_or(0.0);
            format!("<span>{}</span><b>{}</b><b>{}</b>", escape(label), figure(value), share(value, whole))
        };
        ("pie", [240.0, 240.0], chart.labels.iter().zip(&chart.series[0].values).map(entry).collect())
    } else {
        let plot = Plot::new(chart);
        plot.axes(&mut svg);
        plot.marks(&mut svg);
        ("plot", [WIDTH, plot.height], chart.series.iter().map(|series| escape(&series.name).into_owned()).collect())
    };
    let keyed = |(index, entry)| format!(r#"<li><i style="background:#{}"></i>{entry}</li>"#, colour(index));
    let (legend, about): (String, _) = (legend.iter().enumerate().map(keyed).collect(), chart.description());
    format!(
        r#"<figure class="{class}"><svg viewBox="0 0 {width} {height}" role="img" aria-label="{}">{svg}</svg><ul>{legend}</ul></figure>"#,
        escape(&about)
    )
}

fn pie(chart: &Chart, whole: f64, svg: &mut String) {
    let rim =
        |part: f64| format!("{:.2},{:.2}", 120.0 + 116.0 * (part * TAU).sin(), 120.0 - 116.0 * (part * TAU).cos());
    let mut start = 0.0;
    for (index, value) in chart.series[0].values.iter().enumerate() {
        let Some(part) = value.map(|value| value / whole).filter(|part| *part > 0.0) else { continue };
        // In two halves, since one arc cannot close a circle.
        let arcs =
            format!("{}A116,116,0,0,1,{}A116,116,0,0,1,{}", rim(start), rim(start + part / 2.0), rim(start + part));
        let centre = if part < 1.0 { "120,120L" } else { "" };
        *svg += &format!(r##"<path d="M{centre}{arcs}Z" fill="#{}">{}</path>"##, colour(index), tip(chart, 0, index));
        start += part;
    }
}

fn tip(chart: &Chart, series: usize, index: usize) -> String {
    let (label, series) = (escape(&chart.labels[index]), &chart.series[series]);
    format!("<title>{label} · {} {}</title>", escape(&series.name), figure(series.values[index].unwrap_or(0.0)))
}

fn text(svg: &mut String, [x, y]: [f64; 2], anchor: &str, text: &str) {
    *svg += &format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, escape(text));
}

/// Round numbers that span `low` to `high`.
fn ticks(low: f64, high: f64, are_whole: bool) -> Vec<f64> {
    let (low, high) = if high - low > high.abs() * 1e-9 + 1e-100 { (low, high) } else { (low.min(0.0), high.max(1.0)) };
    let least = ((high - low) / 5.0).max(if are_whole { 1.0 } else { 0.0 });
    let unit = 10_f64.powf(least.log10().floor());
    let step =
        [1.0, 2.0, 5.0].map(|factor| factor * unit).into_iter().find(|step| *step >= least).unwrap_or(10.0 * unit);
    ((low / step).floor() as i64..=(high / step).ceil() as i64).map(|nth| nth as f64 * step).collect()
}

fn tick_text(tick: f64) -> String {
    format!("{tick:.11e}").parse().unwrap_or(tick).to_string()
}

/// A chart with axes.
struct Plot<'a> {
    chart: &'a Chart,
    is_sideways: bool,
    ticks: Vec<f64>,
    left: f64,
    right: f64,
    height: f64,
}

impl Plot<'_> {
    const TOP: f64 = 20.0;
    const BOTTOM: f64 = 28.0;
    const LONGEST_LABEL: usize = 36;

    fn new(chart: &Chart) -> Plot<'_> {
        let (low, high) = chart.range();
        // A bar's length is its value, so it starts at zero. A line far from zero would be flat.
        let needs_zero = chart.shape == Shape::Bar || (low > 0.0 && low < high / 2.0);
        let (low, high) = if needs_zero { (low.min(0.0), high.max(0.0)) } else { (low, high) };
        let ticks = ticks(low, high, chart.numbers().all(|number| number.fract() == 0.0));
        let room = |widths: &mut dyn Iterator<Item = usize>| {
            widths.max().unwrap_or(0).min(Self::LONGEST_LABEL) as f64 * LETTER + 14.0
        };
        let for_labels = room(&mut chart.labels.iter().map(|label| width(label)));
        let for_values = room(&mut chart.numbers().map(|number| figure(number).len()));
        let is_sideways = chart.is_sideways();
        if is_sideways {
            let height = Self::TOP + Self::BOTTOM + (chart.marks() * 16 + chart.labels.len() * 10) as f64;
            return Plot { chart, is_sideways, ticks, left: for_labels, right: WIDTH - for_values, height };
        }
        let left = room(&mut ticks.iter().map(|tick| tick_text(*tick).len()));
        Plot { chart, is_sideways, ticks, left, right: WIDTH - 12.0, height: HEIGHT }
    }

    /// `place` counts along the labels, with the first from 0 to 1.
    fn point(&self, place: f64, value: f64) -> [f64; 2] {
        let (low, high) = (self.ticks[0], self.ticks[self.ticks.len() - 1]);
        let (along, up) = (place / self.chart.labels.len() as f64, (value - low) / (high - low));
        let (x, y) = if self.is_sideways { (up, along) } else { (along, 1.0 - up) };
        [self.left + x * (self.right - self.left), Self::TOP + y * (self.height - Self::TOP - Self::BOTTOM)]
    }

    fn axes(&self, svg: &mut String) {
        let labels = &self.chart.labels;
        let beneath = |svg: &mut String, x: f64, label: &str| {
            let half = width(label) as f64 * LETTER / 2.0;
            text(svg, [x.max(half).min(WIDTH - half), self.height - 9.0], "middle", label);
        };
        let beside = |svg: &mut String, y: f64, label: &str| text(svg, [self.left - 8.0, y + 4.0], "end", label);
        for &tick in &self.ticks {
            let ([x, y], [far_x, far_y]) = (self.point(0.0, tick), self.point(labels.len() as f64, tick));
            let class = if tick == 0.0 { "zero" } else { "grid" };
            *svg += &format!(r#"<path class="{class}" d="M{x:.1},{y:.1}L{far_x:.1},{far_y:.1}"/>"#);
            if self.is_sideways { beneath(svg, x, &tick_text(tick)) } else { beside(svg, y, &tick_text(tick)) }
        }
        let widest = labels.iter().map(|label| width(label)).max().unwrap_or(0).min(Self::LONGEST_LABEL);
        let needed = (widest + 1) as f64 * LETTER * labels.len() as f64 / (self.right - self.left);
        let every = if self.is_sideways { 1 } else { needed.ceil() as usize };
        for (index, label) in labels.iter().enumerate().step_by(every.max(1)) {
            let [x, y] = self.point(index as f64 + 0.5, self.ticks[0]);
            let mut label = label.clone();
            while width(&label) > Self::LONGEST_LABEL {
                label = label.chars().take(label.chars().count() - 2).chain(['…']).collect();
            }
            if self.is_sideways { beside(svg, y, &label) } else { beneath(svg, x, &label) }
        }
    }

    fn marks(&self, svg: &mut String) {
        let (chart, shows_values) = (self.chart, self.chart.shows_values());
        let all_bars = (0.72_f64).min(chart.marks() as f64 * if self.is_sideways { 1.0 } else { 0.1 });
        let thickness = all_bars / chart.series.len() as f64;
        for (nth, series) in chart.series.iter().enumerate() {
            let (colour, mut line) = (colour(nth), String::new());
            let is_gap = |index: usize| series.values.get(index).is_none_or(Option::is_none);
            for (index, value) in series.values.iter().enumerate() {
                let Some(value) = *value else { continue };
                let mut middle = index as f64 + 0.5;
                let tip = tip(chart, nth, index);
                if chart.shape == Shape::Bar {
                    middle += (nth as f64 + 0.5) * thickness - all_bars / 2.0;
                    let ([a, b], [c, d]) =
                        (self.point(middle - thickness * 0.47, 0.0), self.point(middle + thickness * 0.47, value));
                    *svg +=
                        &format!(r##"<path d="M{a:.2},{b:.2}H{c:.2}V{d:.2}H{a:.2}Z" fill="#{colour}">{tip}</path>"##);
                } else {
                    let ([x, y], is_first) = (self.point(middle, value), is_gap(index.wrapping_sub(1)));
                    line += &format!("{}{x:.1},{y:.1}", if is_first { 'M' } else { 'L' });
                    if chart.labels.len() <= 60 || (is_first && is_gap(index + 1)) {
                        *svg +=
                            &format!(r##"<circle cx="{x:.1}" cy="{y:.1}" r="3.5" fill="#{colour}">{tip}</circle>"##);
                    }
                }
                if shows_values {
                    let [x, y] = self.point(middle, if chart.shape == Shape::Bar { value.max(0.0) } else { value });
                    let (at, anchor) =
                        if self.is_sideways { ([x + 5.0, y + 4.0], "start") } else { ([x, y - 7.0], "middle") };
                    text(svg, at, anchor, &figure(value));
                }
            }
            if !line.is_empty() {
                *svg += &format!(r##"<path class="line" d="{line}" stroke="#{colour}"/>"##);
            }
        }
    }
}
