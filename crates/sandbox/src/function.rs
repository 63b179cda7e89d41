//! A function of ours in a child that can do nothing but compute, so that no input can harm the server.

use std::io::{self, BufWriter, Read, Write};

use lingshu_core::Level;
use lingshu_gate::{Call, Failure, LIGHT_WORK, off_thread_unless};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::job::{Job, Work};
use crate::session::Session;
use crate::{Isolation, child, platform};

const MOST_OUTPUT: usize = 64 << 20;
const STACK: usize = 64 << 20;
/// A line on standard error that begins with one of these is for the log, at that level.
const MARKS: [(u8, Level); 3] = [(1, Level::Info), (2, Level::Warn), (3, Level::Error)];

pub trait Function {
    const NAME: &str;
    const MOST_MEMORY: u64 = 512 << 20;

    type Output: Serialize + DeserializeOwned + Send + 'static;

    /// Runs in the child while it may still open files.
    fn prepare() {}

    /// Runs in the child, which has no files, sockets or threads.
    fn run(input: Vec<u8>) -> Result<Self::Output, String>;
}

/// What [`crate::serve_if_child`] needs to know of a function.
#[derive(Clone, Copy)]
pub struct Entry {
    name: &'static str,
    prepare: fn(),
    answer: fn(Vec<u8>, &mut dyn Write) -> serde_json::Result<()>,
}

pub fn entry<F: Function>() -> Entry {
    Entry { name: F::NAME, prepare: F::prepare, answer: |input, to| serde_json::to_writer(to, &F::run(input)) }
}

/// It has no time limit of its own: dropping the future ends the child.
pub async fn compute<F: Function>(input: Vec<u8>, call: &Call) -> Result<F::Output, Failure> {
    let (work, timezone) = (Work::Function(F::NAME.to_owned()), call.processes().timezone);
    let job = Job { work, isolation: Isolation::in_force().await, most_memory: F::MOST_MEMORY, timezone };
    let show = |line: &[u8], is_error: bool| {
        let (_, level) = MARKS.into_iter().find(|(mark, _)| is_error && line[0] == *mark)?;
        Some((level, String::from_utf8_lossy(&line[1..]).into_owned()))
    };
    let ended = Session::new(call, MOST_OUTPUT, &show).run(job, input).await?;
    if ended.exit_code != 0 {
        let code = ended.exit_code;
        return Err(Failure::permanent(format!("the process that worked on it crashed, with exit code {code}")));
    }
    off_thread_unless(ended.stdout.len() < LIGHT_WORK, move || {
        let answer: Result<F::Output, String> = serde_json::from_slice(&ended.stdout).map_err(Failure::permanent)?;
        answer.map_err(Failure::permanent)
    })
    .await
}

/// From inside a function, to its step's log.
pub(crate) fn log(level: Level, text: &str) {
    let mark = MARKS.into_iter().find(|(_, marked)| *marked == level).map_or(1, |(mark, _)| mark);
    let lines: String = text.lines().map(|line| format!("{}{line}\n", char::from(mark))).collect();
    let _ = io::stderr().write_all(lines.as_bytes());
}

pub(crate) fn serve(name: &str, functions: &[Entry], isolation: Isolation) -> io::Result<()> {
    let entry =
        *functions.iter().find(|entry| entry.name == name).expect("every function is given to `serve_if_child`");
    let work = move || {
        (entry.prepare)();
        let confined = platform::allow_only_computing();
        if isolation != Isolation::None {
            confined?;
        }
        child::say_ready()?;
        let (mut input, mut output) = (Vec::new(), BufWriter::new(io::stdout()));
        io::stdin().read_to_end(&mut input)?;
        (entry.answer)(input, &mut output)?;
        output.flush()
    };
    std::thread::Builder::new().stack_size(STACK).spawn(work)?.join().map_err(|_| io::ErrorKind::Other)?
}
