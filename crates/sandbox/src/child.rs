//! Our own binary as a child: how it is started, and what it does then.

use std::fs::File;
use std::io::{self, BufRead, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};

use crate::job::{Job, Work};
use crate::{Entry, function, platform, supervisor};

pub const ROLE: &str = "LINGSHU_CHILD";
pub const SUPERVISOR: &str = "supervisor";
pub const LAUNCHER: &str = "launcher";

/// A child writes this once it is under way. Whatever came before is a test harness's chatter.
pub const READY: u8 = 0;

/// Never returns in a process that this crate started. Call it first thing in `main`; a test binary calls it
/// from a test named `child_process`, which the arguments below select.
pub fn serve_if_child(functions: &[Entry]) {
    let Some(role) = std::env::var_os(ROLE) else { return };
    let outcome = unbuffered_stdin().and_then(|mut stdin| {
        let job = serde_json::from_slice(&read_block(&mut stdin)?)?;
        if role == SUPERVISOR {
            return supervisor::supervise(job, stdin);
        }
        drop(stdin);
        launch(job, functions)
    });
    if let Err(error) = &outcome {
        let _ = writeln!(io::stderr(), "{error}");
    }
    std::process::exit(i32::from(outcome.is_err()));
}

fn launch(job: Job, functions: &[Entry]) -> io::Result<()> {
    platform::restrain()?;
    match job.work {
        Work::Function(name) => function::serve(&name, functions, job.isolation),
        Work::Program { argv, env, view } => platform::become_program(&argv, &env, &view, job.isolation),
    }
}

/// It inherits only what our binary may need in order to start.
pub fn command(role: &str, job: &Job) -> io::Result<Command> {
    let mut command = platform::own_binary()?;
    let kept = ["LD_LIBRARY_PATH", "SYSTEMROOT", "TMPDIR", "TMP", "TZDIR"];
    command.env_clear().envs(kept.into_iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
    command.envs(job.timezone.iter().map(|zone| ("TZ", zone))).env(ROLE, role);
    command.args(["child_process", "--exact", "--nocapture"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    Ok(command)
}

pub fn pipes(child: &mut Child) -> (ChildStdin, ChildStdout, ChildStderr) {
    let mut pipes = || Some((child.stdin.take()?, child.stdout.take()?, child.stderr.take()?));
    pipes().expect("`command` asks for all three")
}

fn unbuffered_stdin() -> io::Result<File> {
    #[cfg(unix)]
    let copy = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let copy = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    copy.map(File::from)
}

pub fn say_ready() -> io::Result<()> {
    io::stdout().write_all(&[READY]).and_then(|()| io::stdout().flush())
}

/// False if the child ended first.
pub fn await_ready(output: &mut impl BufRead) -> io::Result<bool> {
    let mut chatter = Vec::new();
    output.read_until(READY, &mut chatter).map(|_| chatter.ends_with(&[READY]))
}

/// Bytes behind their length.
pub fn block(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u64).to_be_bytes(), bytes].concat()
}

/// Reads no further, since what follows may be a program's own input.
pub fn read_block(from: &mut File) -> io::Result<Vec<u8>> {
    let mut length = [0; 8];
    from.read_exact(&mut length)?;
    let mut bytes = vec![0; u64::from_be_bytes(length) as usize];
    from.read_exact(&mut bytes).map(|()| bytes)
}
