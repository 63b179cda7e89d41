use lingshu_gate::FailureKind::Permanent;
use serde_json::{Value, json};

use crate::space::Space;

const CLEAN: &str = "设备名称,编号,运行小时\n一号给水泵,007,12.5\n二号送风机,012,\n三号磨煤机,013,-3\n";

async fn read(bytes: impl AsRef<[u8]>, mut args: Value) -> (Value, String) {
    let space = Space::new();
    space.put("t.csv", bytes);
    args["path"] = "t.csv".into();
    (space.output("table.read", args).await, space.log())
}

#[tokio::test]
async fn files_as_people_save_them_give_the_same_rows() {
    let expected = json!({
        "columns": ["设备名称", "编号", "运行小时"],
        "types": ["text", "text", "number"],
        "rows": [
            {"设备名称": "一号给水泵", "编号": "007", "运行小时": 12.5},
            {"设备名称": "二号送风机", "编号": "012", "运行小时": null},
            {"设备名称": "三号磨煤机", "编号": "013", "运行小时": -3},
        ],
        "count": 3,
    });
    let texts = [
        CLEAN.to_owned(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', ";"),
        format!("sep=~\n{}", CLEAN.replace(',', "~")),
        format!("设备日报, 一月\n\n{}", CLEAN.replace(',', "\t")),
        format!("设备日报,,\n制表：运行部,,\n,,\n{CLEAN},,\n"),
        format!("设备日报\n{CLEAN}"),
        CLEAN.replace('\n', ",,\n\n"),
        CLEAN.replace(',', " ,\u{3000}").replace("\u{3000}007 ", " \"007\""),
        CLEAN.replace("012,", "=\"012\""),
        CLEAN.replace("三号", "设备名称,编号,运行小时\n三号"),
    ];
    let utf16 = format!("\u{feff}{}", CLEAN.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([encoding_rs::GBK.encode(CLEAN).0.into(), utf16]) {
        assert_eq!(read(&bytes, json!({})).await.0, expected, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[tokio::test]
async fn no_value_and_no_column_is_lost() {
    let cases = [
        ("id,n\n110101199003070011,1\n5,2", json!([{"id": "110101199003070011", "n": 1}, {"id": "5", "n": 2}])),
        ("a,a,a_2\n1,2,3", json!([{"a": 1, "a_3": 2, "a_2": 3}])),
        (",a,b\n0,x,y", json!([{"column_1": 0, "a": "x", "b": "y"}])),
        ("a;b\n1,5;\"x;\r\ny\"", json!([{"a": 1.5, "b": "x;\ny"}])),
        ("tags\nx\ny;z\nw", json!([{"tags": "x"}, {"tags": "y;z"}, {"tags": "w"}])),
        ("a,b,c\n1.5E-03,12E3,1.10101E+17", json!([{"a": 0.0015, "b": "12E3", "c": "1.10101E+17"}])),
        ("a,b\n", json!([])),
    ];
    for (text, rows) in cases {
        assert_eq!(read(text, json!({})).await.0["rows"], rows, "{text}");
    }
    let (_, log) = read("Costs\nitem,cost\na,5\nb,12%\n合计,1205", json!({})).await;
    assert!(log.contains("Row 2 was taken as the header") && log.contains("`12%` in row 4"), "{log}");
    assert!(log.contains("Row 5 looks like a total"), "{log}");
    assert!(read("pump,1.5\nfan,2", json!({})).await.1.contains("If the file has no header"));
}

#[tokio::test]
async fn options_settle_what_a_file_leaves_open() {
    let args = json!({"header_row": 3, "delimiter": ":", "skip_last": 1, "text_columns": ["phone"]});
    let (output, _) = read("date:today\n\nphone:n\n13800000000:2\nthe end", args).await;
    assert_eq!(output["rows"], json!([{"phone": "13800000000", "n": 2}]));
}

#[tokio::test]
async fn a_file_that_cannot_be_read_right_names_its_row() {
    let cases = [
        ("a,b\r\n1,2\r\n\r\n3,4,5\r\n6,7", "row 4 has `5` in column 3"),
        ("a,b\n1,2\n3,\"open\n4,5\n", "row 3 opens a quote"),
        ("a,b\r1,2\rmade today", "row 3 has only `made today`"),
        ("date,today,\na,b,c\n1,2,3\n", "`header_row`"),
        ("名称，数量\n泵，3\n", "plain commas"),
        ("a;b\nx;1.204\n", "`1.204` in row 2 could be read in two ways"),
        (" \n,,\n", "empty"),
    ];
    let space = Space::new();
    for (text, saying) in cases {
        space.put("t.csv", text);
        space.fails("table.read", json!({"path": "t.csv"}), Permanent, saying).await;
    }
}

#[tokio::test]
async fn amounts_are_numbers_however_a_spreadsheet_saved_them() {
    let files = [
        "n,x\n1204,-31000.75",
        "n,x\n\"1,204\",\"-31,000.75\"",
        "n,x\n１２０４,－３１０００．７５",
        "n;x\n1204;-31000,75",
        "n;x\n1.204;-31.000,75",
        "n;x\n1 204;-31 000,75",
        "n;x\n1,204;-31000.75",
    ];
    for text in files {
        assert_eq!(read(text, json!({})).await.0["rows"], json!([{"n": 1204, "x": -31000.75}]), "{text}");
    }
    assert_eq!(read("a;b\nx;1.204", json!({"decimal": "point"})).await.0["rows"][0]["b"], 1.204);
    assert_eq!(read("ids,b\n\"1,2\",0.125", json!({})).await.0["rows"], json!([{"ids": "1,2", "b": 0.125}]));
    assert_eq!(read("ip;x\n192.168.100.200;1,5", json!({})).await.0["rows"][0]["ip"], "192.168.100.200");
}
