use std::io::Cursor;

use calamine::{Data, DataType, Reader, Xlsx};
use serde_json::{Value, json};

use crate::{assert_has, assert_refused, fill, fill_cells, fixture, package, part};

fn values() -> Value {
    json!({"单位": "一车间 & 库房", "日期": "2027-01-04", "说明": "正常\n_x000D_", "明细": [
        {"名称": "水泵", "数量": 12, "备注": "=1+1", "到货": "2027-01-02"},
        {"名称": "00123", "数量": "3.50", "备注": null},
        {"名称": "110101199003071234", "数量": 1, "到货": "2027-01-03T12:00:00+08:00"},
    ]})
}

/// Each cell as another reader sees it: text in quotes, and a date as its serial number after `@`.
fn cells(file: &[u8], sheet: &str, addresses: &str) -> String {
    let range = Xlsx::new(Cursor::new(file)).unwrap().worksheet_range(sheet).unwrap();
    let cell = |address: &str| {
        let place = (address[1..].parse::<u32>().unwrap() - 1, u32::from(address.as_bytes()[0] - b'A'));
        match range.get_value(place).unwrap_or(&Data::Empty) {
            Data::String(text) => format!("{text:?}"),
            Data::DateTime(date) => format!("@{}", date.as_f64()),
            other if other.is_empty() => "-".to_owned(),
            other => other.to_string(),
        }
    };
    addresses.split(' ').map(cell).collect::<Vec<_>>().join(" ")
}

#[test]
fn values_land_as_their_types_and_text_stays_text() {
    let filled = fill(&fixture("form.xlsx"), "a.xlsx", values()).unwrap();
    let read = |addresses| cells(&filled, "明细 表", addresses);
    assert_eq!(read("A1 A2 D2"), r#""一车间 & 库房领料单" "日期：2027-01-04" @46391"#);
    assert_eq!(read("A4 B4 C4 D4 F4"), r#"1 "水泵" 12 "=1+1" @46389"#);
    assert_eq!(read("A5 B5 C5 D5 F5"), r#"2 "00123" 3.5 - -"#);
    assert_eq!(read("B6 F6 A7 A9"), r#""110101199003071234" @46390.5 "合计" "说明：正常\n_x000D_""#);
    assert_has(&part(&filled, "xl/styles.xml"), &[r#"wrapText="1""#]);
    assert_has(&part(&filled, "xl/worksheets/sheet1.xml"), &["&amp;12 一车间 &amp;&amp; 库房"]);
    assert_has(&part(&filled, "xl/drawings/drawing1.xml"), &["盖章 一车间"]);
}

#[test]
fn everything_below_a_repeated_row_moves_with_it() {
    let filled = fill(&fixture("form.xlsx"), "a.xlsx", values()).unwrap();
    let has = |name, pieces| assert_has(&part(&filled, &format!("xl/{name}.xml")), pieces);
    has("worksheets/sheet1", &["<f>C6*(1+H2)</f></c>", "<f>SUM(G$4:G5)</f>", "<f>SUM(C4:C6)</f>", "<f>SUM(G4:G6)</f>"]);
    has(
        "worksheets/sheet1",
        &[r#"ref="D6:E6""#, r#"ref="A7:B7""#, r#"count="5""#, r#"sqref="C4:C6""#, r#"sqref="B4:B6""#],
    );
    has("worksheets/sheet2", &["!G7</f>"]);
    has("workbook", &["!$A$1:$H$28<", "!$3:$3<", r#"fullCalcOnLoad="1""#]);
    has("charts/chart1", &["!$C$4:$C$6<"]);
    has("drawings/drawing1", &["<xdr:row>10</xdr:row>"]);
    has("comments1", &[r#"ref="A9""#]);
}

#[test]
fn only_references_change_in_formulas() {
    let formulas = [
        (r#"IF(A3="A3",LOG10(A3),1E3)"#, r#"IF(A4=&quot;A3&quot;,LOG10(A4),1E3)"#),
        ("明细（1）!A3+Other!A3+[1]明细（1）!A3", "明细（1）!A4+Other!A3+[1]明细（1）!A3"),
        ("SUM(A:A,2:3,$A$1:$A$2)+T3[A3]+A3税率", "SUM(A:A,2:4,$A$1:$A$3)+T3[A3]+A3税率"),
    ];
    let cells: String =
        formulas.iter().map(|(formula, _)| format!("<x:c><x:f>{formula}</x:f><x:v>0</x:v></x:c>")).collect();
    let sheet = format!(
        r#"<x:worksheet><x:sheetData><x:row>{cells}</x:row>
        <x:row><x:c t="inlineStr"><x:is><x:t>{{{{l.a}}}}</x:t></x:is></x:c><x:c><x:f t="shared" si="0" ref="B2:B3">B1+A2</x:f></x:c></x:row>
        <x:row><x:c r="B3"><x:f t="shared" si="0"/></x:c></x:row></x:sheetData><x:rowBreaks><x:brk id="2"/></x:rowBreaks></x:worksheet>"#
    );
    let book = r#"<workbook><sheets><sheet name="明细（1）" r:id="worksheet"/></sheets><extLst/></workbook>"#;
    let form =
        package("spreadsheetml.template", &[("book", book.into()), ("worksheet", sheet), ("calcChain", "<c/>".into())]);
    let filled = fill(&form, "a.xlsx", json!({"l": [{"a": true}, {"a": 2}]})).unwrap();
    let sheet = part(&filled, "worksheet.xml");
    assert_has(&sheet, &formulas.map(|(_, moved)| moved));
    assert_has(&sheet, &[r#"r="B3"><x:f>B2+A3<"#, r#"r="B4"><x:f>B2+A4<"#, r#"t="b"><x:v>1<"#, r#"<x:brk id="3"/>"#]);
    assert_has(&part(&filled, "book.xml"), &[r#"</sheets><calcPr fullCalcOnLoad="1"/><extLst/>"#]);
    assert_has(&part(&filled, "[Content_Types].xml"), &["spreadsheetml.sheet.main"]);
    assert!(!part(&filled, "_rels/book.xml.rels").contains("calcChain"));
}

#[test]
fn values_go_to_addresses() {
    let fill = |cells| fill_cells(&fixture("form.xlsx"), "a.xlsx", values(), cells);
    let given = json!({"B7": "{{单位}}", "汇总!b2": "2027-03-01", "'汇总'!$B$3": 42, "汇总!A4": [{"a": "13800138000", "b": "7", "c": 1.5}, {"c": 2}]});
    let filled = fill(given).unwrap();
    assert_eq!(cells(&filled, "明细 表", "B9"), r#""{{单位}}""#);
    assert_eq!(cells(&filled, "汇总", "B2 B3 A4 B4 D4 A5 C5"), r#"@46447 "42" "13800138000" 7 1.5 - 2"#);

    assert_refused(fill(json!({"汇总!B1": 1})), "cell B1 is in the way");
    assert_refused(fill(json!({"A6": [1, 2]})), "cell A7 is in the way");
    assert_refused(fill(json!({"Totals!A1": 1})), "no sheet `Totals`");
    assert_refused(fill(json!({"A0": 1})), "not a cell's address");
    assert_refused(fill(json!({"J1": "x".repeat(40_000)})), "cell J1 is longer");
}
