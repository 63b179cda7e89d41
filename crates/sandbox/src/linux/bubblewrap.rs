//! Confinement by bubblewrap, which builds the program a file system and a process table of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::os::fd::IntoRawFd;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::io::{FdFlags, fcntl_setfd};

use super::{seccomp, system};
use crate::Isolation;
use crate::job::View;

pub const TEMP: &str = "/tmp";
const PLACES: [&str; 3] = ["/usr/bin/bwrap", "/usr/local/bin/bwrap", "/bin/bwrap"];

/// Being installed is not enough: a container or a security policy may deny it namespaces.
pub fn works() -> bool {
    let trial = bubblewrap(&["--ro-bind", "/", "/"]).args(["/bin/sh", "-c", ":"]).output();
    trial.is_ok_and(|output| output.status.success())
}

/// To be followed by the program. For a launcher only, since it leaves a file open for bubblewrap to inherit.
pub fn command(view: &View, variables: &BTreeMap<String, String>) -> io::Result<Command> {
    let mut command = bubblewrap(view.network.then_some("--share-net").as_slice());
    command.arg("--bind").arg(&view.temp).arg(TEMP).arg("--bind").arg(&view.temp).arg("/dev/shm");
    // After the temporary folder, which would cover any that lie in /tmp.
    let (mut masks, hidden) = (Vec::new(), system::hidden(view));
    for (name, real) in system::readable(view) {
        command.arg("--ro-bind").arg(&real).arg(&name);
        for inside in outermost(&hidden, &real) {
            mask(&mut command, &real.join(inside), &name.join(inside), &mut masks);
        }
    }
    command.arg("--bind").arg(&view.folder).arg(&view.folder).arg("--chdir").arg(&view.folder);
    let within = outermost(&view.hidden, &view.folder);
    // A mount cannot be renamed, which would leave the hidden thing uncovered the next time.
    let above = BTreeSet::from_iter(within.iter().flat_map(|inside| inside.ancestors().skip(1)));
    for folder in above.into_iter().filter(|inside| inside.parent().is_some()).map(|inside| view.folder.join(inside)) {
        command.arg("--bind").arg(&folder).arg(&folder);
    }
    for path in within.into_iter().map(|inside| view.folder.join(inside)) {
        mask(&mut command, &path, &path, &mut masks);
    }
    // These are held in memory, so nothing may be written to them.
    for place in masks.iter().map(PathBuf::as_path).chain(["/proc", "/dev", "/"].map(Path::new)) {
        command.arg("--remount-ro").arg(place);
    }
    // Not as bubblewrap's own environment, where LD_PRELOAD would act outside the sandbox.
    for (name, value) in variables {
        command.args(["--setenv", name, value]);
    }
    command.arg("--seccomp").arg(filter_file(view)?.to_string());
    Ok(command)
}

fn bubblewrap(options: &[&str]) -> Command {
    let mut command = Command::new(PLACES.into_iter().find(|place| Path::new(place).exists()).unwrap_or(PLACES[0]));
    command.env_clear().args(["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]);
    command.args(options).args(["--proc", "/proc", "--dev", "/dev"]);
    command
}

/// The hidden places in `folder` that no other covers, each from there.
fn outermost<'a>(hidden: &'a [PathBuf], folder: &Path) -> BTreeSet<&'a Path> {
    let all = BTreeSet::from_iter(hidden.iter().filter_map(|path| path.strip_prefix(folder).ok()));
    all.iter().copied().filter(|path| !path.ancestors().skip(1).any(|above| all.contains(above))).collect()
}

fn mask(command: &mut Command, real: &Path, name: &Path, masks: &mut Vec<PathBuf>) {
    if real.is_dir() {
        command.arg("--tmpfs").arg(name);
        masks.push(name.to_owned());
    } else {
        command.args(["--ro-bind", "/dev/null"]).arg(name);
    }
}

fn filter_file(view: &View) -> io::Result<i32> {
    let (reader, mut writer) = io::pipe()?;
    for step in seccomp::for_program(Isolation::Bubblewrap, view)? {
        writer.write_all(&[&step.code.to_ne_bytes()[..], &[step.jt, step.jf], &step.k.to_ne_bytes()].concat())?;
    }
    fcntl_setfd(&reader, FdFlags::empty())?;
    Ok(reader.into_raw_fd())
}
