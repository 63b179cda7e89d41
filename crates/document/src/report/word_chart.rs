//! A chart that Word draws itself, so the server needs no fonts. Its figures lie in a workbook, where they can be edited.

use rust_xlsxwriter::{Workbook, XlsxError, column_number_to_name};

use super::chart::{Chart, Series, Shape, colour};
use super::word::OFFICE;
use crate::xml::escape;

const DRAWING: &str = "http://schemas.openxmlformats.org/drawingml/2006";
/// DrawingML's units in a twentieth of a point.
const UNITS: usize = 635;

/// What stands in the document. `width` is in twentieths of a point.
pub fn drawing(chart: &Chart, number: usize, link: &str, width: usize) -> String {
    let height = if chart.is_sideways() { (1200 + chart.marks() * 320).clamp(3000, 8400) } else { 4200 };
    let (width, height, about) = (width * UNITS, height * UNITS, chart.description());
    format!(
        r#"<w:drawing><wp:inline xmlns:wp="{DRAWING}/wordprocessingDrawing"><wp:extent cx="{width}" cy="{height}"/>
<wp:docPr id="{number}" name="Chart{number}" descr="{}"/><a:graphic xmlns:a="{DRAWING}/main"><a:graphicData uri="{DRAWING}/chart">
<c:chart xmlns:c="{DRAWING}/chart" r:id="{link}"/></a:graphicData></a:graphic></wp:inline></w:drawing>"#,
        escape(&about)
    )
}

pub fn workbook(chart: &Chart) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 0, &chart.label_name)?.write_column(1, 0, &chart.labels)?;
    for (series, column) in chart.series.iter().zip(1..) {
        sheet.write(0, column, &series.name)?.write_column(1, column, series.values.iter().copied())?;
    }
    workbook.save_to_buffer()
}

pub fn part(chart: &Chart) -> String {
    let series: String = chart.series.iter().enumerate().map(|(index, one)| series(chart, index, one)).collect();
    let (ids, axes) = (r#"<c:axId val="1"/><c:axId val="2"/>"#, axes(chart));
    let direction = if chart.is_sideways() { "bar" } else { "col" };
    let plot = match chart.shape {
        Shape::Bar => format!(
            r#"<c:barChart><c:barDir val="{direction}"/><c:grouping val="clustered"/><c:varyColors val="0"/>{series}<c:gapWidth val="70"/>{ids}</c:barChart>{axes}"#
        ),
        Shape::Line => format!(
            r#"<c:lineChart><c:grouping val="standard"/><c:varyColors val="0"/>{series}<c:marker val="1"/>{ids}</c:lineChart>{axes}"#
        ),
        Shape::Pie => format!(r#"<c:pieChart><c:varyColors val="1"/>{series}<c:firstSliceAng val="0"/></c:pieChart>"#),
    };
    let (side, grey) = (if chart.shape == Shape::Pie { "r" } else { "b" }, fill("52606D"));
    format!(
        r#"<c:chartSpace xmlns:c="{DRAWING}/chart" xmlns:a="{DRAWING}/main" xmlns:r="{OFFICE}"><c:roundedCorners val="0"/>
<c:chart><c:autoTitleDeleted val="1"/><c:plotArea><c:layout/>{plot}<c:spPr><a:noFill/></c:spPr></c:plotArea>
<c:legend><c:legendPos val="{side}"/><c:overlay val="0"/></c:legend><c:plotVisOnly val="1"/><c:dispBlanksAs val="gap"/></c:chart>
<c:spPr><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>
<c:txPr><a:bodyPr/><a:lstStyle/><a:p><a:pPr><a:defRPr sz="900">{grey}</a:defRPr></a:pPr></a:p></c:txPr>
<c:externalData r:id="rId1"><c:autoUpdate val="0"/></c:externalData></c:chartSpace>"#
    )
}

fn fill(colour: &str) -> String {
    format!(r#"<a:solidFill><a:srgbClr val="{colour}"/></a:solidFill>"#)
}

/// Cells of the workbook, with a copy of their values. `kind` is `str` or `num`.
fn cells(kind: &str, range: String, values: Vec<Option<String>>) -> String {
    let point = |(index, value): (usize, &Option<String>)| {
        Some(format!(r#"<c:pt idx="{index}"><c:v>{}</c:v></c:pt>"#, escape(value.as_ref()?)))
    };
    let (count, points): (_, String) = (values.len(), values.iter().enumerate().filter_map(point).collect());
    format!(
        r#"<c:{kind}Ref><c:f>Sheet1!{range}</c:f><c:{kind}Cache><c:ptCount val="{count}"/>{points}</c:{kind}Cache></c:{kind}Ref>"#
    )
}

fn series(chart: &Chart, index: usize, series: &Series) -> String {
    let (column, last, own) = (column_number_to_name(index as u16 + 1), chart.labels.len() + 1, fill(colour(index)));
    let name = cells("str", format!("${column}$1"), vec![Some(series.name.clone())]);
    let labels = cells("str", format!("$A$2:$A${last}"), chart.labels.iter().cloned().map(Some).collect());
    let values = series.values.iter().map(|value| value.map(|value| value.to_string())).collect();
    let values = cells("num", format!("${column}$2:${column}${last}"), values);
    let slice = |index: usize| {
        let (fill, edge) = (fill(colour(index)), fill("FFFFFF"));
        format!(
            r#"<c:dPt><c:idx val="{index}"/><c:bubble3D val="0"/><c:spPr>{fill}<a:ln>{edge}</a:ln></c:spPr></c:dPt>"#
        )
    };
    let (look, position, end) = match chart.shape {
        Shape::Bar => (format!(r#"<c:spPr>{own}</c:spPr><c:invertIfNegative val="0"/>"#), "outEnd", ""),
        Shape::Line => {
            let size = if chart.labels.len() <= 60 { 5 } else { 2 };
            let look = format!(
                r#"<c:spPr><a:ln w="22225">{own}</a:ln></c:spPr><c:marker><c:symbol val="circle"/><c:size val="{size}"/><c:spPr>{own}<a:ln>{own}</a:ln></c:spPr></c:marker>"#
            );
            (look, "t", r#"<c:smooth val="0"/>"#)
        }
        Shape::Pie => ((0..chart.labels.len()).map(slice).collect(), "outEnd", ""),
    };
    let is_pie = chart.shape == Shape::Pie;
    let any = |test: fn(f64) -> bool| series.values.iter().flatten().copied().any(test);
    let format = match chart.shape {
        Shape::Pie => "0.0%",
        _ if any(|number| number.abs() >= 1.0) && any(|number| number.fract() != 0.0) => "0.0#",
        _ => "General",
    };
    let (shows_value, shows_share) = (u8::from(!is_pie && chart.shows_values()), u8::from(is_pie));
    format!(
        r#"<c:ser><c:idx val="{index}"/><c:order val="{index}"/><c:tx>{name}</c:tx>{look}
<c:dLbls><c:numFmt formatCode="{format}" sourceLinked="0"/><c:dLblPos val="{position}"/><c:showLegendKey val="0"/><c:showVal val="{shows_value}"/>
<c:showCatName val="0"/><c:showSerName val="0"/><c:showPercent val="{shows_share}"/><c:showBubbleSize val="0"/></c:dLbls>
<c:cat>{labels}</c:cat><c:val>{values}</c:val>{end}</c:ser>"#
    )
}

fn axes(chart: &Chart) -> String {
    // Bars on their side are listed from the top, with the scale still beneath them.
    let (order, labels_at, values_at, crossing) =
        if chart.is_sideways() { ("maxMin", "l", "b", "max") } else { ("minMax", "b", "l", "autoZero") };
    let from_zero = if chart.shape == Shape::Bar && chart.numbers().all(|number| number >= 0.0) {
        r#"<c:min val="0"/>"#
    } else {
        ""
    };
    let (no_ticks, axis, grid) =
        (r#"<c:majorTickMark val="none"/><c:minorTickMark val="none"/>"#, fill("9AA5B1"), fill("E6EAEF"));
    format!(
        r#"<c:catAx><c:axId val="1"/><c:scaling><c:orientation val="{order}"/></c:scaling><c:delete val="0"/><c:axPos val="{labels_at}"/>
{no_ticks}<c:tickLblPos val="low"/><c:spPr><a:ln>{axis}</a:ln></c:spPr><c:crossAx val="2"/><c:crosses val="autoZero"/></c:catAx>
<c:valAx><c:axId val="2"/><c:scaling><c:orientation val="minMax"/>{from_zero}</c:scaling><c:delete val="0"/><c:axPos val="{values_at}"/>
<c:majorGridlines><c:spPr><a:ln>{grid}</a:ln></c:spPr></c:majorGridlines><c:numFmt formatCode="General" sourceLinked="0"/>
{no_ticks}<c:tickLblPos val="nextTo"/><c:spPr><a:ln><a:noFill/></a:ln></c:spPr>
<c:crossAx val="1"/><c:crosses val="{crossing}"/><c:crossBetween val="between"/></c:valAx>"#
    )
}
