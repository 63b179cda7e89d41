//! Confinement to some files by Landlock, which needs no privilege and nothing installed.

use std::io;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};

use super::system;
use crate::Isolation;
use crate::job::View;

/// Not all of /proc, which would show the server's command line.
const FIGURES: [&str; 6] =
    ["/proc/self", "/proc/cpuinfo", "/proc/loadavg", "/proc/meminfo", "/proc/stat", "/proc/uptime"];
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

type Rights = BitFlags<AccessFs>;

fn all_rights(isolation: Isolation) -> Rights {
    AccessFs::from_all(if isolation == Isolation::Landlock { ABI::V6 } else { ABI::V2 })
}

/// Fails unless the kernel can enforce it.
pub fn ruleset(isolation: Isolation) -> Result<RulesetCreated, RulesetError> {
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    if isolation == Isolation::Landlock {
        return required.handle_access(all_rights(isolation))?.scope(Scope::from_all(ABI::V6))?.create();
    }
    // The second version only adds the right to move files between folders.
    let first = required.handle_access(AccessFs::from_all(ABI::V1))?;
    first.set_compatibility(CompatLevel::BestEffort).handle_access(all_rights(isolation))?.create()
}

pub fn enter(view: &View, isolation: Isolation) -> io::Result<()> {
    let (read, all) = (AccessFs::from_read(ABI::V1), all_rights(isolation));
    let mut grants = vec![(view.temp.clone(), all)];
    grants.extend(FIGURES.map(|path| (path.into(), read)));
    grants.extend(DEVICES.map(|path| (path.into(), AccessFs::ReadFile | AccessFs::WriteFile)));
    let hidden = system::hidden(view);
    for (_, real) in system::readable(view) {
        grant_around(&real, read, &hidden, &mut grants);
    }
    grant_around(&view.folder, all, &view.hidden, &mut grants);

    let rules = grants.into_iter().flat_map(|(path, rights)| path_beneath_rules([path], rights));
    let entered = ruleset(isolation).and_then(|ruleset| ruleset.add_rules(rules)?.restrict_self());
    entered.map(drop).map_err(io::Error::other)
}

/// A right reaches all that is below its folder, so one that holds something hidden is granted entry by entry.
fn grant_around(path: &Path, rights: Rights, hidden: &[PathBuf], grants: &mut Vec<(PathBuf, Rights)>) {
    let within = Vec::from_iter(hidden.iter().filter(|hidden| hidden.starts_with(path)));
    if within.is_empty() {
        return grants.push((path.to_owned(), rights));
    }
    if within.iter().any(|hidden| *hidden == path) {
        return;
    }
    if !within.iter().any(|hidden| hidden.is_dir()) {
        grants.push((path.to_owned(), AccessFs::ReadDir.into()));
    }
    // A rule on a link would grant what it leads to.
    let entries = std::fs::read_dir(path).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink())) {
        grant_around(&entry.path(), rights, hidden, grants);
    }
}
