//! Linux. A program runs as the server's own user, perhaps root, so whatever that user may do by ownership alone
//! has to be taken away: `landlock` and `bubblewrap` take the files, and `seccomp` the rest.

mod bubblewrap;
mod landlock;
mod seccomp;
mod system;
mod tree;

use std::collections::BTreeMap;
use std::io;
use std::os::fd::RawFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use rustix::process::{self, Resource, Rlimit, Signal};
use rustix::thread::{self, CapabilitySet, CapabilitySets};
pub use seccomp::allow_only_computing;
pub use system::can_start;
pub use tree::Tree;

use crate::job::View;
use crate::{Isolation, child};

const LIMITS: [(Resource, u64); 3] = [(Resource::Core, 0), (Resource::Nofile, 4096), (Resource::Fsize, 8 << 30)];
/// Through a shell, so that a missing program is exit code 127 under every isolation.
const EXEC: [&str; 4] = ["/bin/sh", "-c", "exec \"$@\"", "sh"];

pub fn offers(isolation: Isolation) -> bool {
    match isolation {
        Isolation::Landlock | Isolation::EarlyLandlock => landlock::ruleset(isolation).is_ok(),
        Isolation::Bubblewrap => bubblewrap::works(),
        Isolation::None => true,
    }
}

/// The very binary that is running, even if an upgrade has replaced its file.
pub fn own_binary() -> io::Result<Command> {
    let mut command = Command::new("/proc/self/exe");
    command.arg0("lingshu-step");
    Ok(command)
}

/// What holds for a launcher under any isolation.
pub fn restrain() -> io::Result<()> {
    process::setsid()?;
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    // Whatever started the server may have left it files that are not closed on exec.
    let open = std::fs::read_dir("/proc/self/fd")?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    Vec::<RawFd>::from_iter(open).into_iter().filter(|&fd| fd > 2).for_each(|fd| _ = nix::unistd::close(fd));
    for (resource, most) in LIMITS {
        let most = Some(process::getrlimit(resource).maximum.map_or(most, |given| given.min(most)));
        process::setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    // When processors or memory run short, the server comes first.
    let _ = process::nice(5);
    let _ = std::fs::write("/proc/self/autogroup", "5");
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    Ok(())
}

/// Returns only with an error.
pub fn become_program(
    argv: &[String],
    env: &BTreeMap<String, String>,
    view: &View,
    isolation: Isolation,
) -> io::Result<()> {
    let variables = |temp: &Path| {
        let own = ["HOME", "TMPDIR"].map(|name| (name.to_owned(), temp.to_string_lossy().into_owned()));
        BTreeMap::from_iter(own.into_iter().chain(env.clone()))
    };
    let mut command = if isolation == Isolation::Bubblewrap {
        let mut command = bubblewrap::command(view, &variables(Path::new(bubblewrap::TEMP)))?;
        command.args(EXEC);
        command
    } else {
        // Now, since without its powers root may not pass through another user's folder.
        std::env::set_current_dir(&view.folder)?;
        let mut command = Command::new(EXEC[0]);
        command.args(&EXEC[1..]).env_clear().envs(variables(&view.temp));
        command
    };
    if matches!(isolation, Isolation::Landlock | Isolation::EarlyLandlock) {
        landlock::enter(view, isolation)?;
        // Landlock has set no_new_privs, so not even root gets these back by exec.
        let none = CapabilitySet::empty();
        thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
        seccompiler::apply_filter(&seccomp::for_program(isolation, view)?).map_err(io::Error::other)?;
    }
    child::say_ready()?;
    Err(command.args(argv).exec())
}
