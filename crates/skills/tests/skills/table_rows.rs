//! Which rows of a table file are data, and what its numbers mean.

use serde_json::{Value, json};

use crate::space::Space;
use crate::table::read;

const COSTS: &str = "部门,人数,金额\n一车间,3,120.5\n二车间,4,80\n三车间,5,99.5\n";

async fn refused(text: &str, saying: &str) {
    let space = Space::new();
    space.put("t.csv", text);
    space.fails("table.read", json!({"path": "t.csv"}), lingshu_gate::FailureKind::Permanent, saying).await;
}

async fn column(name: &str, cells: &[&str]) -> Value {
    let text = String::from_iter(cells.iter().map(|cell| format!("\nx,{cell}")));
    let (output, _) = read(format!("id,{name}{text}"), json!({})).await;
    output["rows"].as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

#[tokio::test]
async fn totals_and_signatures_are_left_out_however_they_are_worded() {
    let clean = read(COSTS, json!({})).await.0;
    let labels = ["合计（元）", "合计金额", "共计3条", "Total (USD)", "Total for East", "本年累计", "Grand Total:"];
    let ends = [
        "合计,12,300\n本年累计,90,4100\n平均,4,100",
        "Prepared by: Finance,,",
        "制表：,财务部,",
        "注：\n1、不含税\n2、单位为元",
    ];
    let texts = [
        COSTS.replace("三车间", "东区 汇总,7,200.5\n三车间") + "西区 汇总,5,99.5\n总计,12,300",
        COSTS.replace("三车间", "East Total,7,200.5\n三车间") + "West Total,5,99.5\nGrand Total,12,300",
        COSTS.replace("一车间", "合计,12,300\n一车间"),
    ];
    let labelled = labels.map(|label| format!("{COSTS}{label},12,300"));
    for text in labelled.into_iter().chain(ends.map(|end| format!("{COSTS}{end}"))).chain(texts) {
        assert_eq!(read(&text, json!({})).await.0, clean, "{text}");
    }
}

#[tokio::test]
async fn a_row_that_only_looks_like_a_total_or_units_is_never_dropped() {
    let kept = [
        (format!("{COSTS}总计划科,12,7"), 4),
        (format!("{COSTS}Total nitrogen,2,7"), 4),
        ("room,seats\nLobby,TBD\nHall,40\nLab,12\nShop,8".into(), 4),
    ];
    for (text, count) in kept {
        assert_eq!(read(&text, json!({})).await.0["count"], count, "{text}");
    }
    for text in ["班次,产量\n夜班,停产\n早班,40\n中班,12\n晚班,8", "组,工时\nA,休\nB,40\nC,12\nD,8"] {
        refused(text, "`skip_first: 0`").await;
        assert_eq!(read(text, json!({"skip_first": 0})).await.0["count"], 4, "{text}");
    }
    refused("brand,sites,sales\nShell,1,500\nBP,2,700\nTotal,3,90", "could be data or a total").await;
}

#[tokio::test]
async fn a_zero_that_means_something_keeps_its_column_as_text() {
    assert_eq!(column("a", &["2026.1", "2026.10"]).await, json!(["2026.1", "2026.10"]));
    assert_eq!(column("月份", &["2026.09", "2026.10"]).await, json!(["2026.09", "2026.10"]));
    assert_eq!(column("a", &["12.50", "3.1"]).await, json!([12.5, 3.1]));
    assert_eq!(column("金额", &["12.50", "12.5"]).await, json!([12.5, 12.5]));
}

#[tokio::test]
async fn a_name_tells_days_from_amounts() {
    for name in ["出生日期", "Date of birth"] {
        assert_eq!(column(name, &["25569", "33000"]).await, json!(["1970-01-01", "1990-05-07"]), "{name}");
    }
    for name in ["Value at due date", "Amount due", "Sales to date"] {
        assert_eq!(column(name, &["46205", "33000"]).await, json!([46205, 33000]), "{name}");
    }
}
