//! Path confinement, on a temporary folder that holds the root and what lies beside it.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use lingshu_gate::{FailureKind, Files};

const LIMIT: usize = 1 << 20;

fn refused(files: &Files, path: &str, reason: &str) {
    for failure in
        [files.read(path, LIMIT).unwrap_err(), files.write(path, b"x").unwrap_err(), files.locate(path).unwrap_err()]
    {
        assert_eq!(failure.kind, FailureKind::Permanent);
        assert!(failure.message.contains(reason), "{path}: {}", failure.message);
    }
}

#[test]
fn the_first_write_creates_the_root_and_every_spelling_finds_the_file() {
    let home = tempfile::tempdir().unwrap();
    let root = home.path().join("spaces/one");
    let files = Files::new(root.clone(), Vec::new());
    assert!(files.read("a.txt", LIMIT).unwrap_err().message.contains("there is no file"));
    assert!(!root.exists());

    assert_eq!(files.write("./报表/new/../a.txt", b"hello").unwrap(), "报表/a.txt");
    symlink(root.join("报表"), root.join("link")).unwrap();
    for path in ["报表/a.txt", "link/a.txt", root.join("报表/a.txt").to_str().unwrap()] {
        assert_eq!(files.read(path, LIMIT).unwrap(), b"hello");
    }
    assert!(files.read("报表/a.txt", 4).unwrap_err().message.contains("file size limit"));
}

#[test]
fn a_write_replaces_the_file_whole_and_leaves_nothing_behind() {
    let home = tempfile::tempdir().unwrap();
    let files = Files::new(home.path().into(), Vec::new());
    files.write("sub/a.txt", b"old").unwrap();
    let path = home.path().join("sub/a.txt");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    let reader = fs::File::open(&path).unwrap();

    files.write("sub/a.txt", b"new").unwrap();
    assert_eq!(std::io::read_to_string(reader).unwrap(), "old");
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    refused(&files, "sub", "is a folder");
    refused(&files, "", "is a folder");
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 1);
}

#[test]
fn no_path_leaves_the_root() {
    let home = tempfile::tempdir().unwrap();
    let (root, beside) = (home.path().join("one"), home.path().join("one-more"));
    fs::create_dir(&root).unwrap();
    fs::create_dir(&beside).unwrap();
    fs::write(beside.join("a.txt"), "theirs").unwrap();
    symlink(&beside, root.join("folder")).unwrap();
    symlink("../one-more/a.txt", root.join("file")).unwrap();
    symlink("../one-more/later", root.join("dangling")).unwrap();

    let files = Files::new(root, Vec::new());
    let absolute = beside.join("a.txt");
    for path in ["../one-more/a.txt", "x/../../new", absolute.to_str().unwrap(), "folder/a.txt", "folder/new/b", "file"]
    {
        refused(&files, path, "leads outside");
    }
    assert!(files.write("dangling/b.txt", b"x").is_err());
    files.write("dangling", b"x").unwrap();
    assert_eq!(fs::read_dir(&beside).unwrap().count(), 1);
    assert_eq!(fs::read(absolute).unwrap(), b"theirs");
}

#[test]
fn forbidden_files_are_refused_under_any_name() {
    let home = tempfile::tempdir().unwrap();
    let at = |name| home.path().join(name);
    fs::write(at("own.db"), "rows").unwrap();
    symlink("own.db", at("soft")).unwrap();
    fs::hard_link(at("own.db"), at("hard")).unwrap();

    let files = Files::new(home.path().into(), vec![at("own.db"), at("keys")]);
    for path in ["own.db", "x/../own.db", "own.db-wal", "soft", "hard", "keys/master"] {
        refused(&files, path, "Lingshu's own");
    }
    assert_eq!(files.write("keys.txt", b"x").unwrap(), "keys.txt");
}
