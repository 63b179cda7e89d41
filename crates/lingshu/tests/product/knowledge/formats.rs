use serde_json::{Value, json};

use super::{file, path_of};
use crate::support::*;

fn fixture(path: &str) -> Vec<u8> {
    let (package, name) = path.split_once('/').unwrap();
    std::fs::read(format!("{}/../{package}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn gbk(text: &str) -> Vec<u8> {
    encoding_rs::GBK.encode(text).0.into_owned()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[tokio::test]
async fn each_kind_of_file_gives_its_words() {
    let server = Server::new().await;
    let files = server.collection("files").await;
    let page =
        "<html><meta charset=gbk><title>检修通知</title><nav>首页</nav><script>x()</script><p>备件 AB_12 已到货</p>";
    let cases = [
        ("a.txt", gbk("一号水泵的轴承温度过高，\r\n已经停机检修。"), "一号水泵的轴承温度过高，\n已经停机检修。"),
        ("a.md", utf16("# 规程\n\n先断电"), "# 规程\n\n先断电"),
        ("a.htm", gbk(page), "检修通知\n\n备件 AB_12 已到货"),
        ("b.htm", br"<p>R&amp;D: $5, \\nas\a `x <code>\\b\*</code> *".to_vec(), r"R&D: $5, \\nas\a `x `\\b\*` *"),
        (
            "a.csv",
            gbk("设备名称;故障说明\r\n一号水泵;\"轴承过热\r\n已经停机\""),
            "设备名称; 故障说明\n设备名称: 一号水泵; 故障说明: 轴承过热 已经停机",
        ),
        ("a.xls", "<table><tr><td>part<td>bin<tr><td>007<td>A</table>".into(), "part; bin\npart: 007; bin: A"),
    ];
    for (name, bytes, wanted) in cases {
        let document = server.add_form(&files, file(name, bytes)).await;
        assert_eq!(server.passages_of(&files, &document).await, [wanted], "{document}");
    }

    let report = json!({"path": "r.docx", "title": "周报", "sections": [{"text": "锅炉运行正常"}]});
    server.run(json!({"steps": [{"id": "a", "skill": "report.write", "with": report}]})).await;
    let word = server.request("GET", "/files/content?path=r.docx").send().await.unwrap().bytes().await.unwrap();
    let cases = [
        ("r.docx", word.to_vec(), &["锅炉运行正常"][..]),
        ("misnamed.txt", fixture("document/daily.pdf"), &["水泵", "Second page, café"]),
        ("a.xlsx", fixture("skills/dates.xlsx"), &["[台账] 设备: 一号泵; 检修日期: 2026-07-02", "[备件] ", "轴承"]),
        ("b.xls", fixture("skills/kinds.xls"), &["编号: 0007; 身份证号: 110101199003070011"]),
    ];
    for (name, bytes, wanted) in cases {
        let document = server.add_form(&files, file(name, bytes)).await;
        let words = server.passages_of(&files, &document).await.join("\n");
        assert!(wanted.iter().all(|part| words.contains(part)), "{document} {words}");
    }
    let partly = server.list(&format!("{files}/documents?name=misnamed.txt")).await;
    assert_eq!(partly[0]["warnings"], json!(["These pages are pictures, and any words in those were not read: 3."]));
    assert_eq!(server.add_text(&files, "copied.pdf", "Taken out of a PDF").await["status"], "ready");
}

#[tokio::test]
async fn a_table_is_cut_between_its_rows_and_each_passage_names_the_columns() {
    let server = Server::new().await;
    let stock = server.collection("stock").await;
    let rows = String::from_iter((0..200).map(|number| format!("P{number},{number}\n")));
    let table = format!("part,stock\n{rows}P200,{}", "Some are on loan. ".repeat(60));
    let passages = server.passages_of(&stock, &server.add_text(&stock, "stock.csv", &table).await).await;
    let (long, short): (Vec<_>, Vec<_>) = passages.iter().partition(|passage| passage.contains("loan"));
    let lines = short.iter().flat_map(|passage| passage.lines()).skip(1);
    assert!(lines.eq((0..200).map(|number| format!("part: P{number}; stock: {number}"))), "{short:?}");
    assert!(short.len() > 5 && short.iter().all(|passage| passage.len() <= 500));
    assert!(long.len() > 2 && long.iter().all(|passage| passage.starts_with("part: P200; ")), "{long:?}");
    assert!(long.iter().all(|passage| passage.contains("stock: ")), "{long:?}");

    // The child that reads it can start no thread, as the reader of large files does elsewhere.
    let wide = format!("part,note\nP1,a{}\nP2,last", " ".repeat(2 << 20));
    let passages = server.passages_of(&stock, &server.add_text(&stock, "wide.csv", &wide).await).await;
    assert_eq!(passages, ["part; note\npart: P1; note: a\npart: P2; note: last"]);
}

#[tokio::test]
async fn a_document_that_cannot_be_read_fails_alone_with_the_reason() {
    let server = Server::new().await;
    let files = server.collection("files").await;
    let cases = [
        ("scan.pdf", fixture("document/scan.pdf"), "scanned pictures"),
        ("locked.pdf", fixture("document/locked.pdf"), "password"),
        ("locked.xlsx", fixture("skills/locked.xlsx"), "password"),
        ("half.pdf", fixture("document/daily.pdf")[..900].to_vec(), "damaged"),
        ("half.xlsx", fixture("skills/dates.xlsx")[..900].to_vec(), "damaged"),
        ("false.docx", b"words".to_vec(), "neither a Word document"),
        ("false.xlsx", b"words".to_vec(), "not an Excel workbook"),
        ("empty.txt", Vec::new(), "empty"),
        ("blank.md", b" \n".to_vec(), "no text"),
        ("drawn.html", b"<title>App</title><script>draw()</script>".to_vec(), "no text"),
        ("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".to_vec(), "it is not text"),
        ("cut.txt", "一号水泵的轴承温度过高，已经停机".as_bytes()[..40].to_vec(), "do not fit the file's encoding"),
        ("short.txt", "水泵停机".as_bytes()[..11].to_vec(), "do not fit the file's encoding"),
        (
            "gbk.txt",
            b"\xcb\xae\xb1\xc3\xb5\xc4\xce\xc2\xb6\xc8\xb9\xfd\xb8\xdf\xc1".to_vec(),
            "do not fit the file's encoding",
        ),
        ("stray.csv", ["设备名称,故障说明\n一号水泵,".as_bytes(), b"\xff"].concat(), "do not fit the file's encoding"),
        ("long.txt", vec![b'a'; 33 << 20], "limit of 32 MiB"),
    ];
    for (name, bytes, reason) in &cases {
        let document = server.add_form(&files, file(name, bytes.clone())).await;
        assert!(document["status"] == "failed" && text(&document["error"]).contains(reason), "{document}");
    }
    let western = server.add_form(&files, file("menu.txt", *b"Un th\xe9 ou un caf\xe9")).await;
    assert_eq!(server.passages_of(&files, &western).await, ["Un thé ou un café"]);
    assert_eq!(server.add_text(&files, "good", "sound words").await["status"], "ready");
    assert_eq!(server.found_in(&files, "words").await, ["good"]);

    let failed = server.list(&format!("{files}/documents?failed=true")).await;
    assert_eq!(failed.len(), cases.len());
    let retried = server.post(&format!("{}/retry", path_of(&files, &failed[1])), Value::Null).await;
    assert!(retried["status"] != "failed" && retried["error"].is_null(), "{retried}");
    assert_eq!(server.settled(&files, &retried).await, failed[1]);
}
