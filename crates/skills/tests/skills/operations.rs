use lingshu_gate::FailureKind::Permanent;
use serde_json::{Value, json};

use crate::space::Space;

/// A table of one column, `a`.
fn single(cells: Value) -> Value {
    cells.as_array().unwrap().iter().map(|cell| json!({"a": cell})).collect()
}

async fn rows(skill: &str, args: Value) -> Value {
    let space = Space::new();
    space.rows(&space.output(skill, args).await).into()
}

fn repairs() -> Value {
    json!([
        {"单位": "一连", "设备": "泵", "状态": "正常", "费用": 0.1, "日期": "2027-01-04"},
        {"单位": "二连", "设备": "风机", "状态": "故障", "费用": null, "日期": "2027-01-31T16:00:00+08:00"},
        {"单位": " 一连 ", "设备": "泵", "状态": "故障", "费用": 0.2, "日期": "2027/2/1"},
        {"单位": "一连", "设备": "车", "状态": "正常", "费用": "", "日期": "N/A"},
    ])
}

#[tokio::test]
async fn a_filter_compares_as_an_office_user_expects() {
    let numbers = json!([7, "7", "007", 7.5, "10", null, " ", "N/A"]);
    let dates = json!(["2027-01-31", "2027-01-31T16:00:00+08:00", "2027年2月1日"]);
    let ids = json!(["110101199003070011", "110101199003070012"]);
    let words = json!(["Pump A", "水泵", null]);
    let cases = [
        (&numbers, "is", json!("7"), json!([7, "7"])),
        (&numbers, "is", json!("7.50"), json!([7.5])),
        (&numbers, "greater", json!(7), json!([7.5, "10"])),
        (&numbers, "less", json!("1,000"), json!([7, "7", "007", 7.5, "10"])),
        (&numbers, "empty", json!(null), json!([null, " "])),
        (&dates, "at_most", json!("2027/1/31"), json!(["2027-01-31", "2027-01-31T16:00:00+08:00"])),
        (&dates, "is", json!("2027-02-01"), json!(["2027年2月1日"])),
        (&dates, "is", json!("2027-01-31T08:00:00Z"), json!(["2027-01-31T16:00:00+08:00"])),
        (&ids, "greater", ids[0].clone(), json!([ids[1]])),
        (&ids, "is", json!(110101199003070011_i64), json!([ids[0]])),
        (&words, "contains", json!("pump"), json!(["Pump A"])),
        (&words, "ends_with", json!("泵"), json!(["水泵"])),
        (&words, "is_not", json!("水泵"), json!(["Pump A", null])),
    ];
    for (cells, test, value, kept) in cases {
        let args = json!({"rows": single(cells.clone()), "where": [{"column": "a", "test": test, "value": value}]});
        assert_eq!(rows("table.filter", args).await, single(kept), "{test} {value}");
    }

    let space = Space::new();
    let either = json!([
        {"column": "日期", "test": "at_least", "value": "2027-02-01"},
        {"column": "设备", "test": "one_of", "values": ["风机", "船"]},
    ]);
    for (needed, count) in [("any", 2), ("all", 0)] {
        let output = space.output("table.filter", json!({"rows": repairs(), "where": either, "match": needed})).await;
        assert_eq!((&output["count"], &output["columns"][4]), (&json!(count), &json!("日期")));
    }
    assert!(space.log().contains("`N/A` in column `日期` cannot be compared"));
    let hot = json!({"rows": [{"t": "--"}, {"t": "85℃"}], "where": [{"column": "t", "test": "greater", "value": 80}]});
    space.fails("table.filter", hot, Permanent, "`85℃` in column `t`").await;
    let misspelt = json!({"rows": repairs(), "where": [{"column": "设备名", "test": "filled"}]});
    space.fails("table.filter", misspelt, Permanent, "Did you mean `设备`?").await;
    assert_eq!(rows("table.filter", json!({"rows": [], "where": either})).await, json!([]));
}

#[tokio::test]
async fn sorting_knows_numbers_dates_and_pinyin_and_puts_blanks_last() {
    let sorted = json!([
        -2.5,
        0,
        "9",
        10,
        "110101199003070011",
        "110101199003070012",
        "2027/9/1",
        "2027-10-01",
        "apple",
        "Pump 2",
        "pump 10",
        "李四",
        "王五",
        "鑫源",
        "张三"
    ]);
    let ascending = sorted.as_array().unwrap();
    let mixed = Vec::from_iter((0..15).map(|nth| &ascending[nth * 7 % 15]));
    for (order, mut expected) in
        [("ascending", ascending.clone()), ("descending", ascending.iter().rev().cloned().collect())]
    {
        expected.push(Value::Null);
        let cells = [&Value::Null].into_iter().chain(mixed.clone()).cloned().collect();
        let args = json!({"rows": single(cells), "by": [{"column": "a", "order": order}]});
        assert_eq!(rows("table.sort", args).await, single(expected.into()));
    }
}

#[tokio::test]
async fn times_months_and_measures_sort_and_compare_by_what_they_mean() {
    let lists = [
        ["12:30 AM", "9:00 AM", "1:00 PM"],
        ["上午9:00", "下午1:00", "下午10:00"],
        ["Dec 31, 2026", "Jan 5, 2027", "Feb 1, 2027"],
        ["2027/1/4 9:00 AM", "2027/1/4 1:00 PM", "2027/1/10 8:00 AM"],
        ["Dec 2026", "Jan 2027", "Feb 2027"],
        ["-12℃", "-5℃", "3℃"],
        ["2.25 kW", "2.5 kW", "10 kW"],
    ];
    for [low, middle, high] in lists {
        let mixed = single(json!([high, low, middle]));
        let sorted = rows("table.sort", json!({"rows": mixed, "by": [{"column": "a"}]})).await;
        assert_eq!(sorted, single(json!([low, middle, high])));
        let above = json!({"rows": mixed, "where": [{"column": "a", "test": "greater", "value": middle}]});
        assert_eq!(rows("table.filter", above).await, single(json!([high])));
    }
}

#[tokio::test]
async fn a_sort_larger_than_its_memory_is_merged_in_order_and_leaves_only_its_result() {
    let space = Space::new();
    let filler = "x".repeat(100_000);
    let list = Vec::from_iter((0..400).map(|nth| json!({"key": nth * 7 % 10, "nth": nth, "filler": filler})));
    let output = space.output("table.sort", json!({"rows": list, "by": [{"column": "key"}]})).await;
    let sorted = space.rows(&output);
    assert!(sorted.len() == 400 && sorted.is_sorted_by_key(|row| (row["key"].as_i64(), row["nth"].as_i64())));
    let run = std::fs::read_dir(space.blobs.path()).unwrap().next().unwrap().unwrap();
    assert_eq!(std::fs::read_dir(run.path()).unwrap().count(), 1);
}

#[tokio::test]
async fn groups_are_summed_up() {
    let summaries = json!([
        {"function": "count"},
        {"function": "sum", "column": "费用", "name": "合计"},
        {"function": "average", "column": "费用"},
        {"function": "max", "column": "日期", "name": "最近"},
        {"function": "distinct", "column": "设备", "name": "种类"},
        {"function": "join", "column": "设备", "name": "清单", "separator": "、"},
        {"function": "share", "name": "完好率", "decimals": 1, "where": [{"column": "状态", "value": "正常"}]},
    ]);
    let expected = json!([
        {"单位": "一连", "count": 3, "合计": 0.3, "费用_平均值": 0.15, "最近": "2027/2/1", "种类": 2, "清单": "泵、泵、车", "完好率": 66.7},
        {"单位": "二连", "count": 1, "合计": 0, "费用_平均值": null, "最近": "2027-01-31T16:00:00+08:00", "种类": 1, "清单": "风机", "完好率": 0},
    ]);
    assert_eq!(rows("table.group", json!({"rows": repairs(), "by": ["单位"], "summaries": summaries})).await, expected);
    let nothing = rows("table.group", json!({"rows": [], "summaries": summaries})).await;
    assert_eq!((&nothing[0]["count"], &nothing[0]["完好率"]), (&json!(0), &Value::Null));

    let sum = json!([{"function": "sum", "column": "a", "name": "a"}]);
    for (cells, total) in [
        (json!(["110101199003070011", 1]), json!("110101199003070012")),
        (json!(["12345678901234567890.123456789012345", 0.1]), json!("12345678901234567890.223456789012345")),
        (json!([9007199254740991_i64, 2]), json!("9007199254740993")),
        (json!([1e-9, 2e-9, -1]), json!(-0.999999997)),
        (json!([0.30000000000000004, 100]), json!(100.3)),
        (json!(vec![0.01; 1000]), json!(10)),
    ] {
        assert_eq!(rows("table.group", json!({"rows": single(cells), "summaries": sum})).await, json!([{"a": total}]));
    }
    let odd = json!({"rows": single(json!([1, "N/A"])), "summaries": sum});
    Space::new().fails("table.group", odd, Permanent, "`N/A` in row 2 of column `a` is not a number").await;
}

#[tokio::test]
async fn a_join_matches_numbers_with_their_text_and_blanks_with_nothing() {
    let space = Space::new();
    let other = json!([{"id": "1", "a": "泵"}, {"id": "2", "a": "车"}, {"id": 2.0, "a": "船"}, {"id": null, "a": "无"}, {"id": 7, "a": "炮"}]);
    let matched = [json!({"a": 1, "a_2": "泵"}), json!({"a": 2, "a_2": "车"}), json!({"a": 2, "a_2": "船"})];
    let all = [&matched[..], &[json!({"a": null, "a_2": null}), json!({"a": "007", "a_2": null})]].concat();
    for (keep, expected) in
        [("matched", json!(matched)), ("all", json!(all)), ("unmatched", single(json!([null, "007"])))]
    {
        let on = json!([{"column": "a", "other_column": "id"}]);
        let args = json!({"rows": single(json!([1, 2, null, "007"])), "other": other, "on": on, "keep": keep});
        assert_eq!(space.output("table.join", args).await["rows"], expected);
    }
    assert!(space.log().contains("such as `2`, match several"));
}

#[tokio::test]
async fn duplicates_are_removed_and_the_order_is_kept() {
    let cells = single(json!(["1.10", "1.1", "2027-01-04", 1.1, "2027/1/4", "A", "a", null, ""]));
    let first = single(json!(["1.10", "1.1", "2027-01-04", "A", "a", null]));
    assert_eq!(rows("table.dedupe", json!({"rows": cells})).await, first);
    let last = rows("table.dedupe", json!({"rows": repairs(), "by": ["单位"], "keep": "last"})).await;
    assert_eq!(last, json!([repairs()[1], repairs()[3]]));
    let decimals = json!({"columns": ["a"], "types": ["numeric"], "rows": single(json!(["1.10", 1.1]))});
    assert_eq!(rows("table.dedupe", json!({"rows": decimals})).await, single(json!(["1.10"])));
}

#[tokio::test]
async fn columns_are_chosen_computed_and_renamed() {
    let compute = json!([
        {"name": "费用", "column": "费用", "operation": "times", "value": "3"},
        {"name": "占比", "column": "费用", "operation": "percent_of", "value": 0.9, "decimals": 2},
        {"name": "月份", "column": "日期", "operation": "month"},
        {"name": "天数", "column": "日期", "operation": "days_until", "value": "2027-02-01"},
    ]);
    let mut args = json!({
        "rows": repairs(), "columns": ["费用", "设备"], "compute": compute, "rename": [{"column": "设备", "name": "名称"}], "first": 2,
    });
    let expected = json!([
        {"费用": 0.3, "名称": "泵", "占比": 33.33, "月份": "2027-01", "天数": 28},
        {"费用": null, "名称": "风机", "占比": null, "月份": "2027-01", "天数": 1},
    ]);
    assert_eq!(rows("table.select", args.clone()).await.to_string(), expected.to_string());
    args["first"].take();
    Space::new().fails("table.select", args, Permanent, "`N/A` in row 4 of column `日期` is not a date").await;

    for (cell, operation, value, result) in [
        (json!(0.3), "divide", json!(0.1), json!(3)),
        (json!(1), "divide", json!(0), json!(null)),
        (json!(2.5), "round", json!(null), json!(3)),
        (json!(null), "minus", json!(2), json!(-2)),
        (json!("220202398006140022"), "divide", json!(2), json!("110101199003070011")),
        (json!(""), "if_empty", json!("无"), json!("无")),
    ] {
        let compute = json!([{"name": "a", "column": "a", "operation": operation, "value": value}]);
        assert_eq!(
            rows("table.select", json!({"rows": [{"a": cell}], "compute": compute})).await,
            json!([{"a": result}])
        );
    }
}

#[tokio::test]
async fn percentages_and_money_are_numbers() {
    let table = |cells: Value| cells.as_array().unwrap().iter().map(|cell| json!({"v": cell})).collect::<Value>();
    let above = |cells: &Value, bound: Value| json!({"rows": cells, "where": [{"column": "v", "test": "greater", "value": bound}]});
    let growth = table(json!(["-20%", "3%", "8.5%", "8.25%", "-5%"]));
    assert_eq!(rows("table.filter", above(&growth, json!("8.3%"))).await, table(json!(["8.5%"])));
    assert_eq!(rows("table.filter", above(&table(json!([0.79, 0.81])), json!("80%"))).await, table(json!([0.81])));
    Space::new().fails("table.filter", above(&growth, json!(8)), Permanent, "cannot be compared").await;
    Space::new()
        .fails("table.filter", above(&table(json!([66.7])), json!("80%")), Permanent, "cannot be compared")
        .await;
    let money = table(json!(["¥1,200", "￥80", "-¥900"]));
    let sorted = rows("table.sort", json!({"rows": money, "by": [{"column": "v"}]})).await;
    assert_eq!(sorted, table(json!(["-¥900", "￥80", "¥1,200"])));
    let sum = json!([{"function": "sum", "column": "v"}]);
    assert_eq!(rows("table.group", json!({"rows": money, "summaries": sum})).await, json!([{"v_sum": 380}]));
}

#[tokio::test]
async fn a_total_is_never_counted_twice() {
    let (costs, sum) = (
        json!([{"项目": "泵", "金额": 5}, {"项目": "合 计", "金额": 5}]),
        json!([{"function": "sum", "column": "金额"}]),
    );
    Space::new().fails("table.group", json!({"rows": costs, "summaries": sum}), Permanent, "row 2 is a total").await;
    let apart = rows("table.group", json!({"rows": costs, "by": ["项目"], "summaries": sum})).await;
    assert_eq!(apart[0], json!({"项目": "泵", "金额_合计": 5}));
}

#[tokio::test]
async fn more_groups_than_are_held_at_once_keep_their_order_and_all_their_rows() {
    // A hundred summaries make each group large.
    let (space, groups) = (Space::new(), 12_000);
    let costs = Vec::from_iter((0..2 * groups).map(|n| json!({"k": n % groups, "v": n})));
    let mut summaries = vec![json!({"function": "count"}); 99];
    summaries.push(json!({"function": "sum", "column": "v"}));
    let output = space.output("table.group", json!({"rows": costs, "by": ["k"], "summaries": summaries})).await;
    let rows = space.rows(&output);
    assert_eq!(rows.len(), groups);
    assert!(
        rows.iter().enumerate().all(|(n, row)| row["k"] == n && row["count"] == 2 && row["v_sum"] == 2 * n + groups)
    );
}
