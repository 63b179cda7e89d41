//! The formats themselves are tested in their own crate.

use lingshu_gate::FailureKind::Permanent;
use serde_json::json;

use crate::space::Space;

#[tokio::test]
async fn a_report_is_written_filled_in_and_read() {
    let space = Space::new();
    let rows = json!([{"name": "{{items.name}}", "hours": 3, "left out": 1}]);
    let sections = json!([
        {"heading": "{{unit}}", "rows": rows, "columns": ["name", "hours"]},
        {"rows": rows, "show": "pie", "label": "name", "values": ["hours"]},
    ]);
    let written =
        space.output("report.write", json!({"path": "a/form.docx", "title": "周报", "sections": sections})).await;
    assert_eq!(written["bytes"], space.folder.path().join("a/form.docx").metadata().unwrap().len());

    let values = json!({"unit": "一车间", "items": [{"name": "泵"}, {"name": "阀"}], "spare": 1});
    space.output("document.fill", json!({"template": "a/form.docx", "path": "b.docx", "values": values})).await;
    assert!(space.log().contains("no placeholder for `spare`"));
    let read = space.as_member("").output("document.read", json!({"path": "b.docx"})).await;
    assert_eq!(read["text"], "# 周报\n\n# 一车间\n\n| name | hours |\n| --- | --- |\n| 泵 | 3 |\n| 阀 | 3 |");

    let onto_itself = json!({"template": "a/form.docx", "path": "a/../a/form.docx", "values": values});
    space.fails("document.fill", onto_itself, Permanent, "would replace the form").await;
    space
        .fails("document.fill", json!({"template": "a/form.docx", "path": "c.docx"}), Permanent, "`unit`, `items.name`")
        .await;
    assert!(!space.folder.path().join("c.docx").exists());
}

#[tokio::test]
async fn a_pdf_is_read_by_pages_and_its_pictures_are_named() {
    let space = Space::new();
    space.put("daily.pdf", include_bytes!("../../../document/tests/fixtures/daily.pdf"));
    let first = space.output("document.read", json!({"path": "daily.pdf", "pages": 1})).await;
    assert_eq!(first, json!({"text": "设备巡检日报 2027\n名称\t数量\n水泵\t12", "page_count": 3, "scanned_pages": []}));
    assert_eq!(
        space.output("document.read", json!({"path": "daily.pdf", "pages": "2-"})).await["scanned_pages"],
        json!([3])
    );
    assert!(space.log().contains("were not read: 3"));
    space
        .fails("document.read", json!({"path": "daily.pdf", "pages": 9}), Permanent, "`daily.pdf`: there is no page 9")
        .await;
}

#[tokio::test]
async fn a_report_names_the_section_that_is_wrong() {
    let args = json!({"path": "a.md", "title": "T", "sections": [{"text": "fine"}, {"show": "bar"}]});
    Space::new().fails("report.write", args, Permanent, "section 2: a table or a chart needs `rows`").await;
}
