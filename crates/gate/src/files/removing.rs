//! A step's process can nest folders deeper than any stack, so those far down are moved up before they are removed.

use std::ffi::OsStr;
use std::io;

use cap_std::fs::Dir;
use lingshu_core::Id;

const MOST_DEPTH: usize = 32;

pub fn remove_tree(parent: &Dir, name: &OsStr) -> io::Result<()> {
    let top = parent.open_dir(name)?;
    while clear(&top, &top, 0)? {}
    drop(top);
    parent.remove_dir(name)
}

/// Tells whether anything was moved to `top` instead.
fn clear(folder: &Dir, top: &Dir, depth: usize) -> io::Result<bool> {
    let mut has_moved = false;
    for entry in folder.entries()? {
        let entry = entry?;
        if !entry.file_type()?.is_dir() {
            entry.remove_file()?;
        } else if depth < MOST_DEPTH {
            has_moved |= clear(&entry.open_dir()?, top, depth + 1)?;
            entry.remove_dir()?;
        } else {
            folder.rename(entry.file_name(), top, Id::generate().to_string())?;
            has_moved = true;
        }
    }
    Ok(has_moved)
}
