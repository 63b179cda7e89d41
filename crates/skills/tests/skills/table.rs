use lingshu_gate::FailureKind::Permanent;
use serde_json::{Value, json};

use crate::space::Space;

const CLEAN: &str = "设备名称,编号,运行小时\n一号给水泵,007,12.5\n二号送风机,012,\n三号磨煤机,013,-3\n";

pub async fn read(bytes: impl AsRef<[u8]>, mut args: Value) -> (Value, String) {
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
        format!("{CLEAN}合 计,,9.5\n制表：运行部,,审核：生产部\n注：不含检修"),
        CLEAN.replace("三号", "一车间小计,,12.5\n三号") + "二车间,小计,-3\nTotal,3,9.5",
        CLEAN.replace("一号", ",,h\n一号"),
        CLEAN.replace("一号", ",-,-\n一号"),
        CLEAN.replace("一号", "单位,-,（小时）\n一号"),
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
    let (_, log) = read("Costs\nitem,cost\na,5\nb,12%\nc,1205", json!({})).await;
    assert!(log.contains("Row 2 was taken as the header") && log.contains("`12%` in row 4"), "{log}");
    assert!(read("pump,1.5\nfan,2", json!({})).await.1.contains("If the file has no header"));
}

#[tokio::test]
async fn options_settle_what_a_file_leaves_open() {
    let args = json!({"header_row": 3, "delimiter": ":", "skip_last": 1, "text_columns": ["phone"]});
    let (output, _) = read("date:today\n\nphone:n\n13800000000:2\nthe end", args).await;
    assert_eq!(output["rows"], json!([{"phone": "13800000000", "n": 2}]));
}

#[tokio::test]
async fn doubtful_totals_and_units_are_as_the_user_says() {
    let (total, units) = ("a,b\nTotal,5\nx,5", "a,b\nname,kW\nx,1\ny,2\nz,3");
    let cases = [
        (total, json!({"totals": "skip"}), 1),
        (total, json!({"totals": "keep"}), 2),
        ("a,b\nx,5\nTotal,5", json!({"totals": "keep"}), 2),
        (units, json!({"skip_first": 1}), 3),
        (units, json!({"text_columns": ["b"]}), 4),
        // These only look alike.
        ("a,b\nw,N/A\nx,1\ny,2\nz,3", json!({}), 4),
        ("a,b,c\n,off,4\nx,1,5", json!({}), 2),
        ("a,b\nsum,adds up\nmax,the largest", json!({}), 2),
        ("a,b\nNote: late,1\nx,2", json!({}), 2),
    ];
    for (text, args, count) in cases {
        assert_eq!(read(text, args).await.0["count"], count, "{text}");
    }
}

#[tokio::test]
async fn counts_of_days_are_dates_where_the_column_shows_it() {
    let cases = [
        ("检修日期", "46205", "46206", json!({}), json!("2026-07-02")),
        ("DueDate", "46205", "46206.5", json!({}), json!("2026-07-02 00:00:00")),
        ("a", "46205.354166667", "2026/7/3", json!({}), json!("2026-07-02 08:30:00")),
        ("a", "46205", "2026-07-03", json!({}), json!("2026-07-02")),
        ("a", "25569", "46206", json!({"date_columns": ["a"]}), json!("1970-01-01")),
        ("candidates", "46205", "46206", json!({}), json!(46205)),
        ("time", "46205", "12", json!({}), json!(46205)),
        ("Past due", "46205", "46206", json!({"number_columns": ["Past due"]}), json!(46205)),
    ];
    for (name, first, second, args, expected) in cases {
        let (output, _) = read(format!("id,{name}\nx,{first}\ny,{second}"), args).await;
        assert_eq!(output["rows"][0][name], expected, "{name}: {first}, {second}");
    }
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
        ("a,b\nx,5\n合计,6", "row 3 is called `合计`"),
        ("a,b\nTotal,5\nx,5", "`totals`"),
        ("a,b\nname,kW\nx,1\ny,2\nz,3", "row 2 has `kW` above the values of column `b`"),
        ("a,运行时间\nx,46205", "`46205` in row 2 could be a number"),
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

#[tokio::test]
async fn the_last_row_of_a_large_file_still_decides_its_columns() {
    let space = Space::new();
    let body: String = (0..40_000).map(|row| format!("{row},{row}.5,,pump number {row}\n")).collect();
    let text = format!("code,hours,late,name\n{body}007,1,2,一号给水泵在运行中\n");
    space.put("t.csv", encoding_rs::GBK.encode(&text).0);
    let output = space.output("table.read", json!({"path": "t.csv"})).await;
    assert!(output["rows"].is_object(), "the rows should be in a file");
    assert_eq!(output["types"], json!(["text", "number", "number", "text"]));
    let rows = space.rows(&output);
    assert_eq!(rows[1], json!({"code": "1", "hours": 1.5, "late": null, "name": "pump number 1"}));
    assert_eq!(rows[40_000], json!({"code": "007", "hours": 1, "late": 2, "name": "一号给水泵在运行中"}));
}

#[tokio::test]
async fn groups_details_and_units_around_the_names_are_not_data() {
    let cases = [
        ("Pump,,Load,\nname,site,low,high\na,x,1,2", json!({}), json!({"name": "a", "site": "x", "low": 1, "high": 2})),
        ("Unit:,North\nname,low\na,1", json!({}), json!({"name": "a", "low": 1})),
        (
            "name,Jan,,Feb,\n,in,out,in,out\na,1,2,3,4",
            json!({}),
            json!({"name": "a", "Jan_in": 1, "Jan_out": 2, "Feb_in": 3, "Feb_out": 4}),
        ),
        ("name,load\n,kW\na,1", json!({"skip_first": 1}), json!({"name": "a", "load": 1})),
    ];
    for (text, args, row) in cases {
        assert_eq!(read(text, args).await.0["rows"], json!([row]), "{text}");
    }
    let (output, _) = read("a,b\n5,(1)\n(3.5),(2)\n2-,(3)\n−1,(4)", json!({})).await;
    assert_eq!(
        output["rows"],
        json!([{"a": 5, "b": "(1)"}, {"a": -3.5, "b": "(2)"}, {"a": -2, "b": "(3)"}, {"a": -1, "b": "(4)"}])
    );
}

#[tokio::test]
async fn dates_that_could_be_misread_stay_as_written_until_their_order_is_given() {
    let text = "a,b,c\n2026/7/2 8:30,02.07.2026,2 Jul 2026\n2026年11月25日,03.07.2026,\"November 25, 2026\"";
    let (output, log) = read(text, json!({})).await;
    assert_eq!(output["rows"][0], json!({"a": "2026-07-02 08:30:00", "b": "02.07.2026", "c": "2026-07-02"}));
    assert_eq!(read("version,n\n2026.9.6,1", json!({})).await.0["rows"][0]["version"], "2026.9.6");
    assert!(log.contains("`02.07.2026` in row 2"), "{log}");
    assert_eq!(
        read(text, json!({"dates": "day_first"})).await.0["rows"],
        json!([
            {"a": "2026-07-02 08:30:00", "b": "2026-07-02", "c": "2026-07-02"},
            {"a": "2026-11-25", "b": "2026-07-03", "c": "2026-11-25"},
        ])
    );
}

#[tokio::test]
async fn json_is_a_list_lines_or_a_list_under_a_key() {
    let (first, second) = (r#"{"id": 110101199003070011, "n": 1.5}"#, r#"{"n": "2", "tags": ["x"], "ok": true}"#);
    let rows = json!([
        {"id": "110101199003070011", "n": 1.5, "tags": null, "ok": null},
        {"id": null, "n": "2", "tags": ["x"], "ok": true},
    ]);
    let two = format!(r#"{{"old": [{{"n": 0}}], "new": [{first}, {second}]}}"#);
    let cases = [
        (format!("\u{feff}[\n{first},\n{second}\n]"), json!({})),
        (format!("{first}\r\n\r\n{second}\r\n"), json!({})),
        (format!(r#"{{"code": 0, "names": ["n"], "data": {{"none": [], "items": [{first}, {second}]}}}}"#), json!({})),
        (two.clone(), json!({"sheet": "new"})),
    ];
    for (text, args) in cases {
        assert_eq!(read(&text, args).await.0["rows"], rows, "{text}");
    }
    let space = Space::new();
    let refused = [
        (&*two, "several lists: old, new"),
        ("[{\"a\": 1},\n{\"a\": }]", "line 2"),
        ("{\"a\": 1}\n{\"a\": 2}\n{\"a\"", "line 3"),
        ("[{\"a\": 1}, 2]", "row 2 is not an object"),
        ("{\"error\": \"denied\"}", "not a list of objects"),
    ];
    for (text, saying) in refused {
        space.put("t.json", text);
        space.fails("table.read", json!({"path": "t.json"}), Permanent, saying).await;
    }
    assert!(read(r#"{"items": [], "links": [{"a": 1}]}"#, json!({})).await.1.contains("List `links` was read"));
    space.put("t.json", r#"{"items": []}"#);
    assert_eq!(space.output("table.read", json!({"path": "t.json"})).await["count"], 0);
}

#[tokio::test]
async fn bytes_that_are_not_text_name_their_row() {
    let space = Space::new();
    let wide = format!("a\n{}", ",".repeat(5000));
    let cases: [(&[u8], _); 3] = [
        (b"a,b\n1,2\n\xff,3", "row 3 has bytes"),
        (b"a\0,\0b\0", "utf-16le"),
        (wide.as_bytes(), "row 2 is over the limit"),
    ];
    for (bytes, saying) in cases {
        space.put("t.csv", bytes);
        space.fails("table.read", json!({"path": "t.csv", "encoding": "utf-8"}), Permanent, saying).await;
    }
}

#[tokio::test]
async fn details_as_wide_as_the_table_are_no_header() {
    for above in
        ["设备日报\n单位：一车间,填报人：张三,日期：2027-01-04", "单位：一车间,第1页,内部", "Report,Daily,North\n"]
    {
        let (output, log) = read(&format!("{above}\n名称,型号,数量\n泵,A,1\n阀,B,2"), json!({})).await;
        assert_eq!((&output["columns"], &output["count"]), (&json!(["名称", "型号", "数量"]), &json!(2)), "{above}");
        assert!(log.contains("header"), "{log}");
    }
    for text in ["名称,数量\n\n泵,1\n阀,2", "名称,数量\n\n泵,无\n阀,无", "dc:name,dc:size\n泵,1\n阀,2"]
    {
        assert_eq!(read(text, json!({})).await.0["count"], 2, "{text}");
    }
}

#[tokio::test]
async fn a_line_break_in_a_name_is_a_space() {
    assert_eq!(read("名称,\"金额\r\n(元)\"\n泵,1", json!({})).await.0["columns"], json!(["名称", "金额 (元)"]));
}

#[tokio::test]
async fn a_large_file_keeps_its_order_and_names_its_fault() {
    let (space, rows) = (Space::new(), String::from_iter((0..60_000).map(|n| format!("{n},一号水泵正常\n"))));
    space.put("sound.csv", format!("n,state\n{rows}"));
    let read = space.rows(&space.output("table.read", json!({"path": "sound.csv"})).await);
    assert!(read.len() == 60_000 && read.iter().enumerate().all(|(n, row)| row["n"] == n));
    space.put("open.csv", format!("n,state\n{rows}1,\"open"));
    space.fails("table.read", json!({"path": "open.csv"}), Permanent, "row 60002 opens a quote").await;
}
