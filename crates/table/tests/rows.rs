use std::path::Path;

use lingshu_core::Id;
use lingshu_gate::Shelf;
use lingshu_table::{Cell, Column, Sink, Table};
use serde_json::{Value, json};
use tempfile::TempDir;

fn files(folder: &Path) -> usize {
    std::fs::read_dir(folder.join(Id(7).to_string())).map_or(0, Iterator::count)
}

fn filled(shelf: &Shelf, cells: &[Value], rows: usize) -> Sink {
    let mut sink = Sink::new(shelf, cells.iter().map(|_| Column::new("a", "other")));
    (0..rows).for_each(|_| sink.push(cells).unwrap());
    sink
}

#[test]
fn every_value_comes_back_the_same_from_memory_and_from_a_file() {
    let cells = json!([null, true, false, 0, -1, 128, i64::MIN, i64::MAX, u64::MAX.to_string(), 1.0, -0.1, "", "泵".repeat(9000), [1, {"b": 2}]]);
    let cells = cells.as_array().unwrap();
    let blobs = TempDir::new().unwrap();
    let shelf = Shelf::new(blobs.path(), Id(7), []);
    for (count, spills) in [(0, false), (3, false), (100, true)] {
        let output = filled(&shelf, cells, count).finish().unwrap();
        assert_eq!((shelf.holds(&output["rows"]), files(blobs.path())), (spills, usize::from(spills)));
        assert_eq!((&output["count"], &output["columns"][2]), (&json!(count), &json!("a_3")));
        let rows = Table::try_from(output).unwrap().open(&shelf).unwrap().into_json().unwrap();
        assert_eq!(rows.len(), count);
        assert!(rows.iter().all(|row| row.as_object().unwrap().values().eq(cells)));
    }
}

#[test]
fn a_handle_opens_only_for_a_call_that_was_lent_it() {
    let blobs = TempDir::new().unwrap();
    let output = filled(&Shelf::new(blobs.path(), Id(7), []), &[json!("x".repeat(999))], 2000).finish().unwrap();
    let table = Table::try_from(output["rows"].clone()).unwrap();
    assert!(table.open(&Shelf::new(blobs.path(), Id(7), [])).is_err());
    assert_eq!(
        table.open(&Shelf::new(blobs.path(), Id(8), [&output["rows"]])).unwrap().into_json().unwrap().len(),
        2000
    );
}

#[test]
fn an_unfinished_table_leaves_no_file() {
    let blobs = TempDir::new().unwrap();
    let sink = filled(&Shelf::new(blobs.path(), Id(7), []), &[json!("x".repeat(999))], 2000);
    assert_eq!(files(blobs.path()), 1);
    drop(sink);
    assert_eq!(files(blobs.path()), 0);
}

#[test]
fn a_list_has_every_key_as_a_column() {
    let list = json!([{"name": "fan", "hours": null}, {"hours": 2, "ok": true}, {"name": 5}]);
    let mut reader = Table::try_from(list).unwrap().open(&Shelf::default()).unwrap();
    let expected = [Column::new("name", "other"), Column::new("hours", "number"), Column::new("ok", "boolean")];
    assert_eq!(reader.columns(), expected);
    assert_eq!(reader.column("huors").unwrap_err().message, "there is no column `huors`. Did you mean `hours`?");
    assert!(reader.next_row().unwrap().unwrap().cells().eq(["fan".into(), Cell::Null, Cell::Null]));
    assert!(Table::try_from(json!([1, 2])).is_err());
}
