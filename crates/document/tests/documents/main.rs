//! The fixtures were made with ReportLab, pypdf and XlsxWriter. Other inputs are built here, as small as they can be.

mod excel_forms;
mod pdf;
mod reports;
mod word;

use std::fmt::Debug;
use std::io::{Cursor, Read, Write};

use lingshu_gate::Failure;
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// An Office file of this content type. The first part is the main one; each other is named after its kind.
fn package(content_type: &str, parts: &[(&str, String)]) -> Vec<u8> {
    let link = |kind: &str, part: &str| format!(r#"<Relationship Id="{part}" Type="x/{kind}" Target="{part}.xml"/>"#);
    let links: String = parts[1..].iter().map(|(name, _)| link(name, name)).collect();
    let mut all = vec![
        (
            "[Content_Types].xml".to_owned(),
            format!(r#"<Types><Override ContentType="{content_type}.main+xml"/></Types>"#),
        ),
        ("_rels/.rels".to_owned(), format!("<Relationships>{}</Relationships>", link("officeDocument", parts[0].0))),
        (format!("_rels/{}.xml.rels", parts[0].0), format!("<Relationships>{links}</Relationships>")),
    ];
    all.extend(parts.iter().map(|(name, xml)| (format!("{name}.xml"), xml.clone())));
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in all {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn part(file: &[u8], name: &str) -> String {
    let mut text = String::new();
    ZipArchive::new(Cursor::new(file)).unwrap().by_name(name).unwrap().read_to_string(&mut text).unwrap();
    text
}

fn fill(form: &[u8], path: &str, values: Value) -> Result<Vec<u8>, Failure> {
    fill_cells(form, path, values, json!({}))
}

fn fill_cells(form: &[u8], path: &str, values: Value, cells: Value) -> Result<Vec<u8>, Failure> {
    lingshu_document::fill(form, path, values.as_object().unwrap(), cells.as_object().unwrap())
        .map(|filled| filled.bytes)
}

#[track_caller]
fn assert_has(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "`{piece}` is not in {text}");
    }
}

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T, Failure>, saying: &str) {
    assert_has(&result.unwrap_err().message, &[saying]);
}
