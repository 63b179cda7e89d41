use std::io::{Cursor, Write};

use lingshu_pack::{Files, Pack};
use zip::write::SimpleFileOptions;

const PLAIN: &str = "---\nname: sales\ndescription: 汇总一周的销售数据，并按地区排序。\n---\n\n# 步骤\n\nRun it.\n";

fn read(front: &str) -> Result<Pack, String> {
    Pack::from_file(format!("---\n{front}\n---\nBody").into_bytes(), "SKILL.md")
}

fn needs(front: &str) -> Vec<String> {
    let pack = read(&format!("name: n\ndescription: d\n{front}")).unwrap();
    pack.manifest.needs.iter().map(|need| format!("{:?} {need}", need.kind)).collect()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn paths(zip: Vec<u8>) -> Result<Vec<String>, String> {
    Pack::from_file(zip, "a.zip").map(|pack| pack.into_files().into_keys().collect())
}

fn replaced(bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
        bytes.splice(at..at + old.len(), new.iter().copied());
    }
    bytes
}

#[test]
fn every_way_of_saving_the_text_gives_the_same_pack() {
    let wide = [0xff, 0xfe].into_iter().chain(PLAIN.encode_utf16().flat_map(u16::to_le_bytes)).collect();
    let texts = [format!("\u{feff}{PLAIN}"), PLAIN.replace('\n', "\r\n"), PLAIN.replace('\n', "\r")];
    let encoded = [encoding_rs::GBK.encode(PLAIN).0.into_owned(), wide];
    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        let pack = Pack::from_file(bytes, "SKILL.md").unwrap();
        assert_eq!(pack.manifest.description, "汇总一周的销售数据，并按地区排序。");
        assert_eq!((&*pack.instructions, &pack.files()["SKILL.md"][..]), ("# 步骤\n\nRun it.", PLAIN.as_bytes()));
    }
    for word in ["天气", "发票"] {
        let text = format!("---\nname: a\ndescription: {word}\n---");
        let pack = Pack::from_file(encoding_rs::GBK.encode(&text).0.into_owned(), "SKILL.md").unwrap();
        assert_eq!(pack.manifest.description, word);
    }
}

#[test]
fn requirements_are_found_wherever_authors_put_them() {
    for front in [
        "requires:\n  bins: [jq]\n  env: [KEY]",
        "metadata:\n  requires: {bins: jq, env: 'KEY, HOME'}",
        "metadata:\n  clawdbot:\n    requires:\n      bins:\n        - jq\n      env:\n        - name: KEY\n        - {name: MORE, required: false}",
        "metadata: {\n  // why\n  openclaw: {requires: {bins: ['jq',], env: [\"KEY\"],},},\n}",
        "metadata: '{\"openclaw\": {\"requires\": {\"bins\": [\"jq\"], \"env\": [\"KEY\"]}}}'",
        "note: use when: asked\nmetadata: {a: {requires: {bins: [jq]}}, b: {requires: {bins: [jq], env: [KEY]}}}",
    ] {
        assert_eq!(needs(front), ["Program jq", "Variable KEY"], "{front}");
    }
    assert_eq!(
        needs("metadata: {x: {os: [darwin, linux], requires: {anyBins: [a, b], anyEnv: [C, D], config: [e.f]}}}"),
        ["Setting e.f", "Program a | b", "Variable C | D", "System darwin | linux"]
    );
    let optional = read("name: n\ndescription: d\nprimaryEnv: KEY").unwrap().manifest;
    assert_eq!((optional.needs, optional.variables), (vec![], vec!["KEY".to_owned()]));
}

#[test]
fn slips_are_forgiven_only_where_the_meaning_is_plain() {
    let description = read("name: n\ndescription: Use when: asked\n  for it").unwrap().manifest.description;
    assert_eq!(description, "Use when: asked for it");
    let unnamed = zip(&[("weather/SKILL.md", b"---\ndescription: d\n---")]);
    assert_eq!(Pack::from_file(unnamed, "a.zip").unwrap().manifest.name, "weather");
    for (front, complaint) in [
        ("description: d", "needs a `name`"),
        ("name: n", "needs a `description`"),
        ("name: n\ndescription: d\nname: m", "line 4: this key is given twice"),
        ("name: n\ndescription：d\nx: 1", "line 3: there is a full-width colon"),
        ("name: n\ndescription: d\nmetadata: {requires: {bins: [jq}", "SKILL.md: "),
        ("name: n\ndescription: d\n  requires:\n    bins: [jq]", "SKILL.md: "),
        ("name: n\ndescription: d\nrequires: {env: [MY KEY]}", "cannot name a variable"),
    ] {
        let error = read(front).err().unwrap_or_default();
        assert!(error.contains(complaint), "{front}: {error}");
    }
    for text in ["", "# Title", "---\nname: n\ndescription: d\n"] {
        assert!(Pack::from_file(text.into(), "SKILL.md").err().unwrap().contains("two lines of ---"));
    }
}

#[test]
fn zips_load_as_sites_and_systems_make_them() {
    let (main, expected) = (PLAIN.as_bytes(), Ok(vec!["SKILL.md".to_owned(), "scripts/a.py".to_owned()]));
    for files in [
        &[("SKILL.md", main), ("scripts/a.py", b"")][..],
        &[("sales\\skill.md", main), ("sales\\scripts\\a.py", b""), ("sales\\Thumbs.db", b"")],
        &[("s/SKILL.md", main), ("s/scripts/a.py", b""), ("s/.DS_Store", b""), ("__MACOSX/s/._SKILL.md", b"")],
        &[("repo-main/README.md", b""), ("repo-main/s/SKILL.md", main), ("repo-main/s/scripts/a.py", b"")],
    ] {
        assert_eq!(paths(zip(files)), expected);
    }
    let chinese = replaced(&zip(&[("SKILL.md", main), ("NAME.md", b"")]), b"NAME", &encoding_rs::GBK.encode("说明").0);
    assert_eq!(paths(chinese).unwrap(), ["SKILL.md", "说明.md"]);
}

#[test]
fn an_archive_can_neither_escape_nor_explode() {
    let (main, large) = (("SKILL.md", PLAIN.as_bytes()), vec![0; 21 << 20]);
    let bomb = zip(&[main, ("zeros", &large)]);
    let lying = replaced(&bomb, &(large.len() as u32).to_le_bytes(), &9u32.to_le_bytes());
    let names = Vec::from_iter((0..1000).map(|n| n.to_string()));
    let many = Vec::from_iter(names.iter().map(|name| (&**name, &b""[..])).chain([main]));
    for (archive, complaint) in [
        (zip(&[main, ("../a", b"")]), "leads outside"),
        (zip(&[main, ("/a", b"")]), "leads outside"),
        (zip(&[main, ("a", b""), ("a/b", b"")]), "two files or folders"),
        (zip(&[("a/SKILL.md", main.1), ("b/SKILL.md", main.1)]), "several packs"),
        (zip(&[("a.md", main.1)]), "no SKILL.md"),
        (zip(&many), "at most 1000 files"),
        (bomb[..100].to_vec(), "not a zip archive"),
        (bomb, "past the unpacking limit"),
        (lying, "damaged"),
    ] {
        let error = paths(archive).unwrap_err();
        assert!(error.contains(complaint), "{complaint}: {error}");
    }
    for path in ["../a", "a/../../b", "/a", "C:\\a", "", "a\0"] {
        let files = Files::from([(main.0.to_owned(), main.1.to_vec()), (path.to_owned(), Vec::new())]);
        assert!(Pack::new(files, None).err().unwrap().contains("cannot name a file"), "{path}");
    }
}

#[test]
fn a_pack_comes_back_whole_from_its_zip_and_from_its_folder() {
    let files = [("SKILL.md", PLAIN.as_bytes()), ("图/a.png", &[0, 159, 13, 10]), ("examples/b/SKILL.md", b"other")];
    let (pack, folder) = (Pack::from_file(zip(&files), "a.zip").unwrap(), tempfile::tempdir().unwrap());
    assert_eq!(pack.files().len(), 3);
    assert_eq!(Pack::from_file(pack.to_zip().unwrap(), "a.zip").unwrap().files(), pack.files());
    pack.write_to(folder.path()).unwrap();
    assert_eq!(Pack::open(folder.path()).unwrap().files(), pack.files());
}

/// The folder holds published packs, and an `expected.jsonl` with the `dir`, `name` and `description` of each.
#[test]
#[ignore = "needs LINGSHU_TEST_PACKS"]
fn outside_data_packs_load() {
    let folder = std::path::PathBuf::from(std::env::var("LINGSHU_TEST_PACKS").unwrap());
    let cases = std::fs::read_to_string(folder.join("expected.jsonl")).unwrap();
    assert!(cases.lines().count() > 0);
    for line in cases.lines() {
        let expected: serde_json::Value = serde_json::from_str(line).unwrap();
        let read = Pack::open(&folder.join(expected["dir"].as_str().unwrap())).unwrap().manifest;
        assert_eq!([&expected["name"], &expected["description"]], [&read.name, &read.description]);
    }
}
