use lingshu_document::read;
use serde_json::json;

use crate::{assert_has, assert_refused, fill, fill_cells, fixture, package, part};

fn document(body: &str, others: &[(&str, &str)]) -> Vec<u8> {
    let mut parts = vec![("document", format!("<w:document><w:body>{body}</w:body></w:document>"))];
    parts.extend(others.iter().map(|(name, xml)| (*name, format!("<w:{name}>{xml}</w:{name}>"))));
    package("wordprocessingml.document", &parts)
}

/// `/` parts its runs.
fn runs(text: &str) -> String {
    text.split('/').map(|run| format!("<w:r><w:t>{run}</w:t></w:r>")).collect()
}

fn paragraph(properties: &str, text: &str) -> String {
    format!("<w:p><w:pPr>{properties}</w:pPr>{}</w:p>", runs(text))
}

fn table(rows: &[&[&str]]) -> String {
    let cell = |text: &&str| format!("<w:tc>{}</w:tc>", paragraph("", text));
    let rows = rows.iter().map(|cells| format!("<w:tr>{}</w:tr>", cells.iter().map(cell).collect::<String>()));
    format!("<w:tbl>{}</w:tbl>", rows.collect::<String>())
}

/// As Word writes it: twice.
fn text_box(text: &str) -> String {
    let content = format!("<w:txbxContent>{}</w:txbxContent>", paragraph("", text));
    format!(
        "<w:p><w:r><mc:AlternateContent><mc:Choice>{content}</mc:Choice><mc:Fallback>{content}</mc:Fallback></mc:AlternateContent></w:r></w:p>"
    )
}

fn text(file: &[u8]) -> String {
    read(file, "").unwrap().text
}

#[test]
fn a_document_reads_as_it_is_shown() {
    let changed = format!(
        r#"<w:p>{}<w:del>{}</w:del><w:ins>{}</w:ins><w:moveFrom>{1}</w:moveFrom><w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>
        <w:r><w:instrText>PAGE</w:instrText><w:sym w:font="Wingdings 2" w:char="0052"/><w:footnoteReference w:id="7"/></w:r></w:p>"#,
        runs("A &amp; B "),
        runs("old"),
        runs("new")
    );
    let body =
        [paragraph(r#"<w:pStyle w:val="2"/>"#, "概/况"), changed, table(&[&["a", "b"], &["1|2", ""]]), text_box("box")];
    let styles = r#"<w:style w:styleId="2"><w:name w:val="heading 2"/></w:style>"#;
    let notes = format!(r#"<w:footnote w:id="7">{}</w:footnote>"#, paragraph("", "note"));
    assert_eq!(
        text(&document(&body.concat(), &[("styles", styles), ("footnotes", &notes)])),
        "## 概况\n\nA & B new☑[^1]\n\n| a | b |\n| --- | --- |\n| 1\\|2 |  |\n\nbox\n\n[^1]: note"
    );
}

#[test]
fn clauses_get_the_numbers_that_word_shows() {
    let numbering = r#"<w:abstractNum w:abstractNumId="0">
        <w:lvl w:ilvl="0"><w:start w:val="10"/><w:numFmt w:val="chineseCounting"/><w:lvlText w:val="第%1条"/></w:lvl>
        <w:lvl w:ilvl="1"><w:numFmt w:val="lowerRoman"/><w:lvlText w:val="(%2)"/></w:lvl></w:abstractNum>
        <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
        <w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="109"/></w:lvlOverride></w:num>"#;
    let item = |(list, level)| {
        paragraph(&format!(r#"<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list}"/></w:numPr>"#), "x")
    };
    let body = [(1, 0), (1, 1), (1, 1), (1, 0), (1, 1), (2, 0), (2, 0), (0, 0)].map(item).concat();
    let lines = ["第十条 x", "  (i) x", "  (ii) x", "第十一条 x", "  (i) x", "第一百零九条 x", "第一百一十条 x", "x"];
    assert_eq!(text(&document(&body, &[("numbering", numbering)])), lines.join("\n\n"));
}

#[test]
fn other_files_are_refused_with_the_cause() {
    let whole = document(&paragraph("", "text"), &[]);
    let locked: Vec<u8> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut bomb = whole.clone();
    let entry = bomb.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[entry + 24..entry + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    let cases = [
        (Vec::new(), "empty"),
        (b"plain text".to_vec(), "neither"),
        (fixture("form.xlsx"), "neither"),
        (b"\xD0\xCF\x11\xE0 ".to_vec(), "old format"),
        ([b"\xD0\xCF\x11\xE0", &locked[..]].concat(), "password"),
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (document("<w:p>", &[]), "damaged"),
        (document("<w:p><w:r><w:drawing/></w:r></w:p>", &[]), "no text"),
        (document(&"<a>".repeat(10_000), &[]), "128 levels"),
        (bomb, "limit of 128 MiB"),
    ];
    for (file, cause) in cases {
        assert_refused(read(&file, ""), cause);
    }
    assert_refused(read(&whole, "1"), "no fixed pages");
}

#[test]
fn placeholders_are_filled_wherever_they_are_and_however_they_are_split() {
    let bold = format!(
        "<w:p>{}<w:r><w:rPr><w:b/></w:rPr><w:t>{{</w:t></w:r>{}</w:p>",
        runs("单位："),
        runs("{单/位}/}、{{ a.b }}。")
    );
    let form = document(&[bold, text_box("｛｛单位｝｝")].concat(), &[("header", &paragraph("", "{{单位}}"))]);
    let filled = fill(&form, "a.docx", json!({"单位": "<一> & {{a.b}}", "a": {"b": "x\r\ny\tz"}})).unwrap();
    assert_eq!(text(&filled), "单位：<一> & {{a.b}}、x\ny\tz。\n\n<一> & {{a.b}}");
    let xml = part(&filled, "document.xml");
    assert_has(&xml, &[r#"<w:b/></w:rPr><w:t xml:space="preserve">&lt;一"#, "x</w:t><w:br/>", "y</w:t><w:tab/>"]);
    assert!(!xml.contains('｛'));
    assert_has(&part(&filled, "header.xml"), &["&lt;一&gt; &amp;"]);
}

#[test]
fn rows_and_paragraphs_repeat_for_a_list() {
    let rows = table(&[&["No", "Name"], &["{{l.#}}", "{{l./name}}"], &["{{unit}}", "{{l.note}}"], &["End", ""]]);
    let form = document(&(rows + &paragraph("", "{{l.name}};")), &[]);
    let filled = |list| text(&fill(&form, "a.docx", json!({"unit": "U", "l": list})).unwrap());
    let (head, end) = ("| No | Name |\n| --- | --- |", "| End |  |");
    assert_eq!(
        filled(json!([{"name": "a", "note": 0.1 + 0.2}, {"name": "b"}])),
        format!("{head}\n| 1 | a |\n| U | 0.3 |\n| 2 | b |\n| U |  |\n{end}\n\na;\n\nb;")
    );
    assert_eq!(filled(json!({"rows": [], "count": 0})), format!("{head}\n|  |  |\n| U |  |\n{end}\n\n;"));
}

#[test]
fn a_form_that_would_be_left_unfinished_is_refused() {
    let form = |text| document(&paragraph("", text), &[]);
    let values = || json!({"l": [{"a": 1}], "m": [{"a": 1}]});
    assert_refused(fill(&form("{{名称}} {{l.b}} {{名称}}"), "a.docx", values()), "no value: `名称`, `l.b`.");
    assert_refused(fill(&form("{{l}}"), "a.docx", values()), "`l` has rows");
    assert_refused(fill(&form("{{l.a}} {{m.a}}"), "a.docx", values()), "`m.a` names a list");
    assert_refused(fill(&form("none"), "a.docx", values()), "no placeholders");
    assert_refused(fill(&form("{{l.a}}"), "a.pdf", values()), "must end in .docx");
    assert_refused(fill_cells(&form("none"), "a.docx", json!({}), json!({"A1": 1})), "no cell addresses");
}
