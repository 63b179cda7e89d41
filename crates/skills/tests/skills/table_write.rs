use std::io::Read;

use lingshu_gate::FailureKind::Permanent;
use serde_json::{Value, json};

use crate::space::Space;

fn awkward_rows() -> Value {
    json!([
        {"名称": "泵, \"甲\"\n二期", "id": "110101199003070011", "code": "007", "phone": "13800138000", "n": -1.5,
         "day": "2026-07-02", "at": "2026-07-02 08:30:00", "=x": "=1+1"},
        {"名称": "a;b|c", "id": "-5", "code": "3-1", "phone": "12.50", "n": 123456789012_i64,
         "day": null, "at": "2026-07-03 00:00:00", "=x": "'@cmd"},
    ])
}

fn text_of(space: &Space, path: &str) -> String {
    std::fs::read_to_string(space.folder.path().join(path)).unwrap()
}

#[tokio::test]
async fn what_was_written_is_read_back() {
    let space = Space::new();
    for path in ["out/t.csv", "t.tsv", "t.XLSX", "t.json", "t.jsonl"] {
        let written = space.output("table.write", json!({"path": path, "rows": awkward_rows()})).await;
        assert_eq!(written, json!({"path": path, "count": 2}));
        assert_eq!(space.output("table.read", json!({"path": path})).await["rows"], awkward_rows(), "{path}");
    }
    assert_eq!(space.log(), "");
}

#[tokio::test]
async fn excel_changes_no_cell_of_a_csv_and_works_out_none() {
    let space = Space::new();
    space
        .output("table.write", json!({"path": "t.csv", "rows": awkward_rows(), "columns": ["=x", "code", "id", "n"]}))
        .await;
    assert_eq!(
        text_of(&space, "t.csv"),
        "\u{feff}'=x,code,id,n\r\n'=1+1,\"007\t\",\"110101199003070011\t\",-1.5\r\n''@cmd,\"3-1\t\",\"-5\t\",123456789012\r\n"
    );
}

#[tokio::test]
async fn a_workbook_has_real_numbers_and_dates_under_a_frozen_header() {
    let space = Space::new();
    space.output("table.write", json!({"path": "t.xlsx", "rows": awkward_rows(), "sheet": "日报"})).await;
    let mut zip = zip::ZipArchive::new(std::fs::File::open(space.folder.path().join("t.xlsx")).unwrap()).unwrap();
    let mut xml = String::new();
    zip.by_name("xl/worksheets/sheet1.xml").unwrap().read_to_string(&mut xml).unwrap();
    for part in ["<v>46205", "<v>-1.5</v>", "<t>110101199003070011</t>", "state=\"frozen\"", "customWidth"] {
        assert!(xml.contains(part), "{part} in {xml}");
    }
    assert!(!xml.contains("<f>"));
    assert_eq!(space.output("table.read", json!({"path": "t.xlsx", "sheet": "日报"})).await["count"], 2);
}

#[tokio::test]
async fn no_rows_still_give_a_header() {
    let space = Space::new();
    space.put("in.csv", "a,b\n");
    let empty = space.output("table.read", json!({"path": "in.csv"})).await;
    space.output("table.write", json!({"path": "t.xlsx", "rows": empty})).await;
    assert_eq!(space.output("table.read", json!({"path": "t.xlsx"})).await, empty);
    space.output("table.write", json!({"path": "t.csv", "rows": [], "columns": ["a", "b"]})).await;
    assert_eq!(text_of(&space, "t.csv"), "\u{feff}a,b\r\n");
}

#[tokio::test]
async fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
    let space = Space::new();
    space.put("t.xlsx", "old");
    space.put("many.csv", "1\n".repeat(1_048_577));
    let many = space.output("table.read", json!({"path": "many.csv"})).await;
    let cases = [
        (json!({"rows": many["rows"]}), "at most 1048575 rows"),
        (json!({"rows": [{"a": "x"}, {"a": "x".repeat(32_768)}]}), "`a` in row 2 is over Excel's limit"),
        (json!({"rows": [{"a": 1}], "sheet": "1/2"}), "cannot name a sheet"),
        (json!({"rows": [{"name": 1}], "columns": ["nmae"]}), "Did you mean `name`?"),
    ];
    for (mut args, saying) in cases {
        args["path"] = "t.xlsx".into();
        space.fails("table.write", args, Permanent, saying).await;
    }
    space.fails("table.write", json!({"path": "t.xls", "rows": []}), Permanent, "End it in .xlsx").await;
    space.fails("table.write", json!({"path": "../t.csv", "rows": []}), Permanent, "leads outside").await;
    assert_eq!((text_of(&space, "t.xlsx"), space.folder.path().read_dir().unwrap().count()), ("old".into(), 2));
}
