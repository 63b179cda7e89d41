use std::fs;
use std::io::{Cursor, Write};

use lingshu_gate::FailureKind::Permanent;
use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::space::Space;

type Zip = ZipWriter<Cursor<Vec<u8>>>;

/// With a harmless file first, so that a refusal which came late would leave it behind.
fn zip(add: impl FnOnce(&mut Zip, SimpleFileOptions)) -> Vec<u8> {
    let (mut zip, options) = (Zip::new(Cursor::default()), SimpleFileOptions::default());
    zip.start_file("first.txt", options).unwrap();
    add(&mut zip, options);
    zip.finish().unwrap().into_inner()
}

fn named(name: &str, content: &[u8]) -> Vec<u8> {
    zip(|zip, options| {
        zip.start_file(name, options).unwrap();
        zip.write_all(content).unwrap();
    })
}

fn patched(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
        bytes[at..at + new.len()].copy_from_slice(new);
    }
    bytes
}

#[tokio::test]
async fn chinese_names_survive_both_ways() {
    let space = Space::new();
    // As Windows writes them: in GBK, where the second byte of 乗 is that of a backslash.
    let gbk = encoding_rs::GBK.encode("报表\\乗客.txt").0;
    space.put("in.zip", patched(named("NNNNNNNNN.txt", b"hello"), b"NNNNNNNNN.txt", &gbk));
    let unpacked = space.output("file.extract", json!({"path": "in.zip", "to": "out"})).await;
    assert_eq!(unpacked["paths"], json!(["out/first.txt", "out/报表/乗客.txt"]));
    space.fails("file.extract", json!({"path": "in.zip", "to": "out"}), Permanent, "exists already").await;

    let pack = json!({"path": "out", "to": "out/all.zip", "overwrite": true});
    for _ in 0..2 {
        assert_eq!(space.output("file.archive", pack.clone()).await["count"], 2);
    }
    let mut packed = zip::ZipArchive::new(fs::File::open(space.folder.path().join("out/all.zip")).unwrap()).unwrap();
    let entry = packed.by_name("报表/乗客.txt").unwrap();
    assert_ne!(entry.flags().as_u16() & 1 << 11, 0, "the name is not marked as UTF-8");
    assert_eq!(std::io::read_to_string(entry).unwrap(), "hello");
}

#[tokio::test]
async fn an_unfit_archive_is_refused_before_anything_is_written() {
    let space = Space::new();
    let size = 12_345_678u32;
    let bomb = patched(named("zeros", &vec![0; size as usize]), &size.to_le_bytes(), &(1u32 << 30).to_le_bytes());
    for (archive, saying) in [
        (named("../up.txt", b"x"), "leads outside"),
        (named("a\\..\\..\\up.txt", b"x"), "leads outside"),
        (named("/tmp/rooted.txt", b"x"), "leads outside"),
        (named("C:\\rooted.txt", b"x"), "leads outside"),
        (zip(|zip, options| zip.add_symlink("link", "..", options).unwrap()), "is a link"),
        (named("./first.txt", b"x"), "two files of one name"),
        (bomb, "unpacking limit of 256 MiB"),
        (b"Rar!\x1a\x07".to_vec(), "not a zip archive"),
    ] {
        space.put("in.zip", archive);
        space.fails("file.extract", json!({"path": "in.zip", "to": "a/b"}), Permanent, saying).await;
        assert_eq!(fs::read_dir(space.folder.path()).unwrap().count(), 1, "{saying}");
    }
}

#[tokio::test]
async fn an_entry_that_is_larger_than_it_says_leaves_no_file() {
    let (space, size) = (Space::new(), 12_345_678u32);
    space.put("in.zip", patched(named("zeros", &vec![0; size as usize]), &size.to_le_bytes(), &100u32.to_le_bytes()));
    let failure = space.fails("file.extract", json!({"path": "in.zip", "to": "out"}), Permanent, "is damaged").await;
    assert!(failure.message.starts_with("1 of 2 files were done"));
    assert_eq!(fs::read_dir(space.folder.path().join("out")).unwrap().count(), 1);
}
