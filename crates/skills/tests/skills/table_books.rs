//! Workbooks. Those in `fixtures` were saved by other programs: see the script there.

use std::io::{Cursor, Seek, Write};

use lingshu_gate::FailureKind::Permanent;
use lingshu_table::formats;
use rust_xlsxwriter::{Format, Workbook, Worksheet};
use serde_json::{Value, json};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::space::Space;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn holding(bytes: impl AsRef<[u8]>) -> Space {
    let space = Space::new();
    space.put("t.xls", bytes);
    space
}

async fn read(bytes: impl AsRef<[u8]>, mut args: Value) -> (Value, String) {
    let space = holding(bytes);
    args["path"] = "t.xls".into();
    (space.output("table.read", args).await["rows"].take(), space.log())
}

/// Each merge is its first row and column, and its last.
fn sheet(name: &str, rows: Value, merges: &[(u32, u16, u32, u16)]) -> Worksheet {
    let mut sheet = Worksheet::new();
    for &(top, left, bottom, right) in merges {
        sheet.merge_range(top, left, bottom, right, "", &Format::new()).unwrap();
    }
    for (row, cells) in (0..).zip(rows.as_array().unwrap()) {
        for (column, cell) in (0..).zip(cells.as_array().unwrap()) {
            match cell.as_f64() {
                Some(number) => sheet.write(row, column, number),
                None => sheet.write(row, column, cell.as_str()),
            }
            .unwrap();
        }
    }
    sheet.set_name(name).unwrap();
    sheet
}

fn book(sheets: impl IntoIterator<Item = Worksheet>) -> Vec<u8> {
    let mut book = Workbook::new();
    sheets.into_iter().for_each(|sheet| book.push_worksheet(sheet));
    book.save_to_buffer().unwrap()
}

#[tokio::test]
async fn excel_dates_are_dates_and_a_plain_number_stays_one() {
    let (rows, log) = read(fixture("dates.xlsx"), json!({"sheet": "台账"})).await;
    assert_eq!(rows, json!([{"设备": "一号泵", "检修日期": "2026-07-02", "下次检修": "2026-07-02", "读数": 46205}]));
    assert!(log.contains("Row 2 was taken as the header"), "{log}");
}

#[tokio::test]
async fn every_kind_of_workbook_gives_the_rows_of_a_clean_csv() {
    let clean = "编号,身份证号,日期,开始,时刻,时长,金额\n\
                 0007,110101199003070011,2026-07-02,2026-07-02 08:30:00,08:30:00,36:15:00,0.3\n\
                 1204,11010119900307002X,2026-11-25,2026-11-25 00:00:00,23:59:59,00:45:00,1204\n";
    let (expected, _) = read(clean, json!({})).await;
    assert_eq!(expected[0]["编号"], "0007");
    for name in ["kinds.xlsx", "kinds-1904.xlsx", "kinds.xls", "kinds-1904.xls"] {
        assert_eq!(read(fixture(name), json!({})).await.0, expected, "{name}");
    }
}

#[tokio::test]
async fn formulas_give_their_saved_results_and_errors_are_null() {
    let (rows, log) = read(fixture("formulas.xlsx"), json!({})).await;
    assert_eq!(
        rows,
        json!([{"n": 4, "share": 2.5, "ok": true, "note": "x4"}, {"n": 0, "share": null, "ok": false, "note": null}])
    );
    assert!(log.contains("`#DIV/0!` in row 3"), "{log}");
    let args = json!({"path": "t.xls"});
    holding(fixture("formulas-unsaved.xlsx")).fails("table.read", args, Permanent, "cell B2 has no saved result").await;
}

#[tokio::test]
async fn merged_cells_read_as_a_person_reads_them() {
    let rows = json!([
        [],
        [null, "月报"],
        [null, "车间", "一月", null, "二月", null, "定额"],
        [null, null, "进", "出", "进", "出"],
        [null, "甲", 1, 2, 3, 4, 50],
        [null, null, 5, 6, 7, 8],
        [null, "制表：运行部"],
    ]);
    let merges = [
        (1, 1, 1, 6),
        (2, 1, 3, 1),
        (2, 2, 2, 3),
        (2, 4, 2, 5),
        (2, 6, 3, 6),
        (4, 1, 5, 1),
        (4, 6, 5, 6),
        (6, 1, 6, 6),
    ];
    let bytes = book([sheet("a", rows, &merges)]);
    let expected = json!([
        {"车间": "甲", "一月_进": 1, "一月_出": 2, "二月_进": 3, "二月_出": 4, "定额": 50},
        {"车间": "甲", "一月_进": 5, "一月_出": 6, "二月_进": 7, "二月_出": 8, "定额": null},
    ]);
    for args in [json!({}), json!({"header_row": 3}), json!({"header_row": 4})] {
        let (rows, log) = read(&bytes, args).await;
        assert_eq!(rows, expected);
        assert!(log.contains("merged into row 6") && log.contains("left out, the first at row 7"), "{log}");
    }
}

#[tokio::test]
async fn typed_values_are_mended_and_lost_digits_are_reported() {
    let rows = json!([
        ["id", "day", "either", "n"],
        [110101199003070000.0, "2026.7.2", "1/2/2026", "1,204"],
        [5, "2026年11月25日", "3/4/2026", 2, "check"]
    ]);
    let (rows, log) = read(book([sheet("a", rows, &[])]), json!({})).await;
    assert_eq!(
        rows[0],
        json!({"id": "110101199003070000", "day": "2026-07-02", "either": "1/2/2026", "n": 1204, "column_5": null})
    );
    assert!(
        ["only 15 digits", "`1/2/2026` in row 2", "`check` under no name"].iter().all(|part| log.contains(part)),
        "{log}"
    );
}

#[tokio::test]
async fn a_sheet_is_never_a_silent_guess() {
    let table = |name, n| sheet(name, json!([["a", "n"], ["x", n]]), &[]);
    let hidden = || {
        let mut sheet = table("old", 9);
        sheet.set_hidden(true);
        sheet
    };
    let (rows, log) =
        read(book([sheet("notes", json!([["Read me"]]), &[]), hidden(), table("data", 1)]), json!({})).await;
    assert!(rows[0]["n"] == 1 && log.contains("Sheet `data` was read"), "{log}");

    let bytes = book([table("一月", 1), hidden(), table("Feb ", 2), table("1", 3)]);
    for (sheet, n) in [(json!("一月"), 1), (json!(2), 2), (json!("feb"), 2), (json!(1), 3), (json!("old"), 9)] {
        assert_eq!(read(&bytes, json!({"sheet": sheet})).await.0[0]["n"], n, "{sheet}");
    }
    let space = holding(bytes);
    space.fails("table.read", json!({"path": "t.xls"}), Permanent, "several sheets are filled: 一月, Feb , 1").await;
    space.fails("table.read", json!({"path": "t.xls", "sheet": 4}), Permanent, "there is no sheet `4`").await;
}

#[tokio::test]
async fn exports_that_only_claim_to_be_xls_are_read_by_what_they_hold() {
    let html = "<html><head><style>td { x: '<td>' }</style></head><table><tr><th colspan=3>设备运行日报表</tr>\n\
                <tr><th>车间名称<th>设备编号<th>备注</tr><tr><td rowspan=2>甲</td><td>007</td><td>a &amp;\n <b>b</b><br>c</td>\
                <tr><td>012</td><td>&nbsp;</td></tr></table></html>";
    let xml = r#"<?xml version="1.0"?><Workbook><Worksheet ss:Name="a"><Table><Column/>
        <Row><Cell><Data>车间名称</Data></Cell><Cell><Data>设备编号</Data></Cell><Cell><Data>备注</Data></Cell></Row>
        <Row><Cell ss:MergeDown="1"><Data>甲</Data></Cell><Cell><Data ss:Type="String">007</Data><Comment><Data>no</Data>
        </Comment></Cell><Cell><Data><![CDATA[a & b]]>&#10;c</Data></Cell></Row>
        <Row><Cell ss:Index="2"><Data>012</Data></Cell><Cell/></Row></Table></Worksheet></Workbook>"#;
    let tabs = "车间名称\t设备编号\t备注\n甲\t007\t\"a & b\nc\"\n甲\t012\t\n";
    let expected = json!([{"车间名称": "甲", "设备编号": "007", "备注": "a & b\nc"}, {"车间名称": "甲", "设备编号": "012", "备注": null}]);
    for bytes in [html.as_bytes(), &encoding_rs::GBK.encode(html).0, xml.as_bytes(), tabs.as_bytes()] {
        assert_eq!(read(bytes, json!({})).await.0, expected, "{}", String::from_utf8_lossy(bytes));
    }
    let shared = "<table><tr><td>a<td>fee<tr><td>x<td rowspan=2>50<tr><td>y</table>";
    assert_eq!(read(shared, json!({})).await.0, json!([{"a": "x", "fee": 50}, {"a": "y", "fee": null}]));
}

#[tokio::test]
async fn a_workbook_that_cannot_be_read_names_the_cause() {
    let zipped = |name: &str, size: usize| {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(&vec![b' '; size]).unwrap();
        zip.finish().unwrap().into_inner()
    };
    let mut altered = fixture("kinds.xlsx");
    let entry = altered.windows(13).rposition(|name| name == b"xl/styles.xml").unwrap();
    // The checksum that the archive's directory has for that part.
    altered[entry - 30] ^= 1;
    let cases = [
        (altered, "damaged or incomplete"),
        (fixture("locked.xlsx"), "password"),
        (fixture("kinds.xlsx")[..3000].to_vec(), "damaged or incomplete"),
        (fixture("kinds.xls")[..3000].to_vec(), "damaged or incomplete"),
        (b"<table><tr><td>a<tr><td>1".to_vec(), "breaks off in row 2"),
        (zipped("xl/workbook.xml", 34 << 20), "limit of 32 MiB"),
        (zipped("word/document.xml", 1), "Save it as XLSX or CSV"),
        (b"<html>Please log in</html>".to_vec(), "Save it as XLSX or CSV"),
        (book([Worksheet::new()]), "no visible sheet has anything"),
    ];
    for (bytes, saying) in cases {
        holding(bytes).fails("table.read", json!({"path": "t.xls"}), Permanent, saying).await;
    }
}

#[tokio::test]
async fn text_that_a_number_would_change_stays_text() {
    let bytes = book([sheet("a", json!([["clause", "n"], ["1.10", "1.5"], ["1.1", "1,200"]]), &[])]);
    let (rows, _) = read(&bytes, json!({})).await;
    assert_eq!(rows, json!([{"clause": "1.10", "n": 1.5}, {"clause": "1.1", "n": 1200}]));
    assert_eq!(read(&bytes, json!({"number_columns": ["clause"]})).await.0[0]["clause"], 1.1);
}

#[test]
fn no_flipped_bit_changes_the_rows() {
    let rows = |bytes: &[u8]| {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(bytes).unwrap();
        file.rewind().unwrap();
        let read = formats::read(file, "t.xlsx", &Default::default(), &Default::default(), &mut Vec::new());
        read.and_then(|sink| sink.finish())
    };
    let sound = fixture("kinds.xlsx");
    let expected = rows(&sound).unwrap();
    // Checksums cover the parts, so it is the directory at the end that is tried closely.
    let directory = sound.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    let bits = (0..directory * 8).step_by(101).chain((directory * 8..sound.len() * 8).step_by(7));
    for bit in bits.chain((sound.len() - 22) * 8..sound.len() * 8) {
        let mut bytes = sound.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(rows(&bytes).ok().is_none_or(|rows| rows == expected), "bit {bit}");
    }
}
