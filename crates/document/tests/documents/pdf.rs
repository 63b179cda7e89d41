use lingshu_document::{Text, read};
use lingshu_gate::Failure;
use lopdf::{Dictionary, Document, Object, Stream, dictionary};

use crate::{assert_refused, fixture};

/// One page, whose font is `/F` and which can draw itself as `/X`.
fn page(font: Dictionary, content: &str) -> Result<Text, Failure> {
    let mut pdf = Document::new();
    let (pages, content) = (pdf.new_object_id(), pdf.add_object(Stream::new(dictionary! {}, content.into())));
    let resources = dictionary! { "Font" => dictionary! { "F" => font }, "XObject" => dictionary! { "X" => content } };
    let page = pdf.add_object(dictionary! { "Type" => "Page", "Parent" => pages, "Contents" => content });
    let tree = dictionary! { "Type" => "Pages", "Kids" => vec![page.into()], "Count" => 1, "Resources" => resources };
    pdf.objects.insert(pages, tree.into());
    let root = pdf.add_object(dictionary! { "Type" => "Catalog", "Pages" => pages });
    pdf.trailer.set("Root", root);
    let mut bytes = Vec::new();
    pdf.save_to(&mut bytes).unwrap();
    read(&bytes, "")
}

fn composite(encoding: &str, ordering: &str) -> Dictionary {
    let descendant = dictionary! { "CIDSystemInfo" => dictionary! { "Ordering" => Object::string_literal(ordering) } };
    dictionary! { "Subtype" => "Type0", "Encoding" => encoding, "DescendantFonts" => vec![descendant.into()] }
}

fn western() -> Dictionary {
    dictionary! { "Subtype" => "Type1", "Encoding" => "WinAnsiEncoding" }
}

#[test]
fn pages_give_their_lines_nested_content_and_fields() {
    let (first, second) = ("设备巡检日报 2027\n名称\t数量\n水泵\t12", "Second page, café\nNested content\nTyped in");
    let whole = read(&fixture("daily.pdf"), "").unwrap();
    assert_eq!((whole.text, whole.page_count, whole.scanned_pages), (format!("{first}\n\n{second}"), Some(3), vec![3]));
    assert_eq!(read(&fixture("daily.pdf"), "2").unwrap().text, second);
    assert_eq!(read(&fixture("daily.pdf"), "2，1-9").unwrap().text, format!("{first}\n\n{second}"));
    // Only printing and copying are restricted, and it opens without a password.
    assert_eq!(read(&fixture("restricted.pdf"), "1").unwrap().text, first);
}

#[test]
fn chinese_is_read_in_each_encoding_and_drawn_twice_is_bold() {
    let text = |font, shown| page(font, &format!("BT /F 10 Tf {shown} ET % end")).unwrap().text;
    assert_eq!(text(composite("GBK-EUC-H", "GB1"), "<D6D041CEC4> Tj"), "中A文");
    assert_eq!(text(composite("Identity-H", "GB1"), "<03AC> Tj"), "啊");
    assert_eq!(text(composite("ETen-B5-H", "CNS1"), "<A4A4A4E5> Tj"), "中文");
    let twice = "[<4E2D> 5 <2F42>] TJ 0.2 0.2 Td [<4E2D> 5 <2F42>] TJ 20 0 Td <6587> Tj";
    assert_eq!(text(composite("UniGB-UCS2-H", "GB1"), twice), "中文文");
    assert_eq!(text(western(), "[(ker) 30 (ned) -300 (word)] TJ 0 -12 Td (next) Tj"), "kerned word\nnext");
    assert_eq!(text(western(), "/Span <</ActualText (true)>> BDC (a) Tj (b) Tj EMC"), "true");
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let daily = fixture("daily.pdf");
    assert_refused(read(&fixture("locked.pdf"), ""), "password");
    assert_refused(read(&fixture("scan.pdf"), ""), "scanned pictures");
    assert_refused(read(&daily, "3"), "scanned pictures");
    assert_refused(read(&daily, "4"), "no page 4: the last is 3");
    assert_refused(read(&daily, "3-1"), "not a range");
    assert_refused(read(&daily[..daily.len() / 2], ""), "damaged");
    assert_refused(page(composite("Identity-H", "Identity"), "BT /F 9 Tf <00240025> Tj ET"), "fonts on page 1");
    assert_refused(page(western(), "BT /F 9 Tf <D6D0CEC4D6D0CEC4D6D0CEC4> Tj ET"), "fonts on page 1");
    assert_refused(page(western(), "BT /F 9 Tf (start) Tj ) (lost) Tj ET"), "damaged");
    assert_refused(page(western(), "/X Do"), "damaged");
}
