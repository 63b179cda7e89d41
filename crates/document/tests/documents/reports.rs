use lingshu_document::read;
use lingshu_document::report::{Report, Shape};
use lingshu_table::Reader;
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::{Value, json};

use crate::{assert_has, assert_refused, part};

const HOSTILE: &str = "<script>x</script> ![p](http://a/p.png) [l](javascript:x) a|b `c` *d* &amp; \\";

fn rows(rows: Value) -> Reader {
    Reader::of_list(serde_json::from_value(rows).unwrap()).unwrap()
}

fn write(path: &str, text: &str, data: Value) -> Vec<u8> {
    let mut report = Report::new(path, "周报").unwrap();
    report.add_heading("概况").unwrap();
    report.add_text(text).unwrap();
    report.add_table(rows(data.clone()), &[]).unwrap();
    for shape in [Shape::Bar, Shape::Line, Shape::Pie] {
        report.add_chart(shape, rows(data.clone()), None, &[]).unwrap();
    }
    report.into_bytes().unwrap()
}

fn sample(path: &str) -> Vec<u8> {
    let text =
        "# 结论\n**总体：**平稳，见[手册](https://example.org/a b)[手册](https://example.org)\n\n3. 甲\n   - 乙\n4. 丙";
    write(
        path,
        text,
        json!([{"设备": "水泵", "故障": 3}, {"设备": "两\n行", "故障": 1}, {"设备": "风机", "故障": null}]),
    )
}

fn utf8(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

#[test]
fn markdown_draws_charts_as_tables_with_bars() {
    let table = "| 设备 | 故障 |\n| --- | ---: |\n| 水泵 | 3 |\n| 两<br>行 | 1 |\n| 风机 |  |";
    let start = "# 周报\n\n## 概况\n\n### 结论\n\n**总体：**平稳";
    assert_has(&utf8(sample("a.md")), &[start, "3. 甲\n   - 乙\n4. 丙", table, "| 两 行 | 1 | ██████ 25.0% |"]);
}

#[test]
fn a_page_holds_its_charts() {
    let page = utf8(sample("a.HTML"));
    assert_has(
        &page,
        &[r#"lang="zh-CN""#, "<h3>结论</h3>", "<strong>总体：</strong>", r#"<ol start="3">"#, "<b>75.0%</b>"],
    );
    assert_eq!(page.matches("<svg").count(), 3);
    // Two bars, two points and two slices: the empty cell is no zero.
    assert_eq!(page.matches("· 故障").count(), 6);
}

#[test]
fn word_gets_styles_lists_and_charts_of_its_own() {
    let file = sample("a.docx");
    let text = read(&file, "").unwrap().text;
    assert_has(&text, &["# 周报\n\n# 概况\n\n## 结论\n\n总体：平稳", "3. 甲\n\n- 乙\n\n4. 丙", "| 两<br>行 | 1 |"]);
    assert_has(&part(&file, "word/document.xml"), &["<w:tblHeader/>", r#"<c:chart "#]);
    assert_has(
        &part(&file, "word/_rels/document.xml.rels"),
        &[r#"Target="https://example.org/" TargetMode="External""#],
    );
    assert_has(
        &part(&file, "word/charts/chart4.xml"),
        &["<c:barChart>", "Sheet1!$B$2:$B$4", r#"<c:pt idx="1"><c:v>1<"#],
    );
    assert_has(&part(&file, "word/charts/chart6.xml"), &["<c:pieChart>"]);
}

#[test]
fn data_and_text_never_become_markup() {
    let text = format!("{HOSTILE}\n\n<img src=x>\n\n\\![a](http://a/b) \\<i> [b](data:text/html,x)\n\\# no heading");
    let report = |path| write(path, &text, json!([{HOSTILE: HOSTILE, "n\u{1}": 1}]));
    let page = utf8(report("a.html"));
    for markup in ["<script", "<img", "<i>", "href=\"j", "href=\"d"] {
        assert!(!page.contains(markup), "{markup}");
    }
    let (markdown, mut shown) = (utf8(report("a.md")), String::new());
    for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }) => {
                panic!("{event:?} in {markdown}")
            }
            Event::Start(Tag::Link { dest_url, .. }) => assert_eq!(&*dest_url, "http://a/b"),
            Event::Text(text) => shown += &text,
            _ => {}
        }
    }
    assert_has(&shown, &[HOSTILE, "# no heading"]);
    assert_has(&read(&report("a.docx"), "").unwrap().text, &[&HOSTILE.replace('|', "\\|")]);
}

#[test]
fn odd_figures_still_draw() {
    for numbers in
        [vec![0.0], vec![5.0, 5.0], vec![-3.0, -3.0], vec![1e-300, 2e-300], vec![1e15, 1e15 + 1.0], vec![-1e90, 1e90]]
    {
        let data: Value = numbers.iter().map(|number| json!({"a": "x", "n": number})).collect();
        let mut report = Report::new("a.html", "Title").unwrap();
        for shape in [Shape::Bar, Shape::Line] {
            report.add_chart(shape, rows(data.clone()), None, &[]).unwrap();
        }
        let page = utf8(report.into_bytes().unwrap());
        assert!(page.contains("<svg") && !page.contains("NaN") && !page.contains("inf"), "{numbers:?}");
    }
    assert_eq!(utf8(write("a.md", "", json!([]))).matches("（无数据）").count(), 4);
}

#[test]
fn what_cannot_be_shown_is_refused() {
    let report = || Report::new("a.md", "Title").unwrap();
    let chart = |shape, data, values: &[String]| report().add_chart(shape, rows(data), None, values);
    assert_refused(Report::new("a.pdf", "Title").map(drop), "print the .html");
    assert_refused(
        chart(Shape::Bar, json!([{"a": "x", "n": 1}, {"a": "y", "n": "N/A"}]), &[]),
        "row 2 has `N/A` in `n`",
    );
    assert_refused(chart(Shape::Bar, json!([{"a": "x", "count": 1}]), &["cuont".into()]), "Did you mean `count`?");
    assert_refused(chart(Shape::Pie, json!([{"a": "x", "n": -1}]), &[]), "less than 0");
    assert_refused(chart(Shape::Pie, json!([{"a": "x", "n": 1, "m": 2}]), &[]), "one for a pie chart");
    assert_refused(chart(Shape::Pie, vec![json!({"a": "x", "n": 1}); 13].into(), &[]), "at most 12 rows");
    assert_refused(report().add_text(&">".repeat(100_000)), "nests deeper");
    assert_refused(report().add_text(&"x".repeat(17 << 20)), "16 MiB");
}
