//! The process between the server and a job. It outlives both, for as long as it takes to tidy up.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::child::{self, LAUNCHER};
use crate::job::{End, Job, MOST_PROCESSES, Report, Work, tag};
use crate::platform::Tree;

const LOOK_EVERY: Duration = Duration::from_millis(100);
const LOOK_AT_RESIDENTS_EVERY: Duration = Duration::from_secs(1);

enum News {
    Exited,
    /// The server has closed its pipe, by choice or by dying.
    Abandoned,
}

/// What a look at the processes showed.
#[derive(Default)]
pub struct Sample {
    /// The first process's, if it has ended.
    pub exit_code: Option<i32>,
    pub processes: u64,
}

pub fn supervise(mut job: Job, mut server: File) -> io::Result<()> {
    let (mut temp, mut is_resident) = (None, false);
    if let Work::Program { view, .. } = &mut job.work {
        let parent = temp.insert(private_folder()?).path();
        // One level down, so that the way in is closed by a folder that the program cannot touch.
        view.temp = parent.canonicalize()?.join("tmp");
        std::fs::create_dir(&view.temp)?;
        is_resident = view.is_resident;
    }
    let (tell, news) = mpsc::channel();
    let (instructions, exited) = (child::block(&serde_json::to_vec(&job)?), tell.clone());
    child::say_ready()?;
    let (mut tree, mut stdin, stdout, stderr) =
        Tree::plant(child::command(LAUNCHER, &job)?, move || drop(exited.send(News::Exited)))?;

    thread::spawn(move || {
        // Only now, or the input's size would count towards the launcher's peak memory.
        if let Ok(input) = child::read_block(&mut server) {
            if is_resident {
                // If it stops reading, the server's end shows when a report cannot be sent.
                let _ = stdin.write_all(&instructions).and_then(|()| io::copy(&mut server, &mut stdin));
            } else {
                thread::spawn(move || stdin.write_all(&instructions).and_then(|()| stdin.write_all(&input)));
            }
            let _ = io::copy(&mut server, &mut io::sink());
        }
        tell.send(News::Abandoned)
    });
    let errors = thread::spawn(move || relay(stderr, tag::STDERR));
    let output = thread::spawn(move || {
        let mut stdout = BufReader::new(stdout);
        let has_started = child::await_ready(&mut stdout).unwrap_or(false);
        let _ = relay(stdout, tag::STDOUT);
        has_started
    });

    let pause = if is_resident { LOOK_AT_RESIDENTS_EVERY } else { LOOK_EVERY };
    let end = watch(&mut tree, &news, pause, job.most_memory);
    tree.fell();
    drop(temp);
    let Some(end) = end else { return Ok(()) };
    let (has_started, _) = (output.join().unwrap_or(false), errors.join());
    report(&tree, Some(if has_started { end } else { End::NotStarted }))
}

fn private_folder() -> io::Result<tempfile::TempDir> {
    let mut folder = tempfile::Builder::new();
    #[cfg(unix)]
    folder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    folder.prefix("lingshu-step-").tempdir()
}

/// Nothing if nobody is left to tell.
fn watch(tree: &mut Tree, news: &mpsc::Receiver<News>, pause: Duration, most_memory: u64) -> Option<End> {
    loop {
        if let Ok(News::Abandoned) = news.recv_timeout(pause) {
            return None;
        }
        let Sample { exit_code, processes } = tree.look();
        if let Some(code) = exit_code {
            return Some(End::Exited(code));
        }
        if tree.usage().is_some_and(|usage| usage.peak_memory_bytes as u64 > most_memory) {
            return Some(End::TooMuchMemory);
        }
        if processes > MOST_PROCESSES {
            return Some(End::TooManyProcesses);
        }
        report(tree, None).ok()?;
    }
}

fn relay(mut from: impl Read, tag: u8) -> io::Result<()> {
    let mut buffer = vec![0; 64 << 10];
    loop {
        match from.read(&mut buffer)? {
            0 => return Ok(()),
            length => send(tag, &buffer[..length])?,
        }
    }
}

fn report(tree: &Tree, end: Option<End>) -> io::Result<()> {
    send(tag::REPORT, &serde_json::to_vec(&Report { usage: tree.usage(), end })?)
}

fn send(tag: u8, bytes: &[u8]) -> io::Result<()> {
    let mut server = io::stdout().lock();
    server.write_all(&[tag])?;
    server.write_all(&child::block(bytes))?;
    server.flush()
}
