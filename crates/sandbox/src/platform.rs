//! Systems for which there is no sandbox, and on which nothing is measured.

use std::collections::BTreeMap;
use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};

use lingshu_gate::Usage;

use crate::job::View;
use crate::supervisor::Sample;
use crate::{Isolation, child};

pub fn offers(_: Isolation) -> bool {
    false
}

pub fn can_start(_program: &std::path::Path, _added: &[std::path::PathBuf]) -> bool {
    true
}

pub fn own_binary() -> io::Result<Command> {
    std::env::current_exe().map(Command::new)
}

pub fn restrain() -> io::Result<()> {
    Ok(())
}

pub fn allow_only_computing() -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn become_program(argv: &[String], env: &BTreeMap<String, String>, view: &View, _: Isolation) -> io::Result<()> {
    let mut command = Command::new(&argv[0]);
    command.args(&argv[1..]).current_dir(&view.folder).env_remove(child::ROLE);
    command.envs(["HOME", "TMPDIR", "TMP", "TEMP"].map(|name| (name, &view.temp))).envs(env);
    child::say_ready()?;
    let status = command.status().inspect_err(|error| eprintln!("{}: {error}", argv[0]));
    std::process::exit(status.map_or(127, |status| status.code().unwrap_or(KILLED)))
}

const KILLED: i32 = 137;

pub struct Tree(Child);

impl Tree {
    pub fn plant(
        mut command: Command,
        _on_exit: impl FnOnce(),
    ) -> io::Result<(Tree, ChildStdin, ChildStdout, ChildStderr)> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut first = command.spawn()?;
        let (stdin, stdout, stderr) = child::pipes(&mut first);
        Ok((Tree(first), stdin, stdout, stderr))
    }

    pub fn look(&mut self) -> Sample {
        let status = self.0.try_wait().ok().flatten();
        Sample { exit_code: status.map(|status| status.code().unwrap_or(KILLED)), processes: 1 }
    }

    pub fn usage(&self) -> Option<Usage> {
        None
    }

    pub fn fell(&mut self) {
        let id = self.0.id();
        let _ = if cfg!(windows) {
            Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output()
        } else {
            Command::new("/bin/kill").args(["-s", "KILL", "--", &format!("-{id}")]).output()
        };
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
