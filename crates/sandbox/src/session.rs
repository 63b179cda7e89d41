//! The server's side of one job. Dropping it closes the supervisor's input, which ends every process.

use std::io;

use lingshu_core::Level;
use lingshu_gate::{Call, Failure, LogBudget, Usage};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};

use crate::child::{self, READY, SUPERVISOR};
use crate::job::{End, Job, MOST_PROCESSES, Report, tag};

/// A little more than the log keeps of a line, so that it is the log that marks the cut.
const LONGEST_LINE: usize = 10 << 10;

#[derive(Default)]
pub struct Ended {
    /// 128 and more for a signal, as a shell has it.
    pub exit_code: i32,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// Where the system tells it.
    pub usage: Option<Usage>,
}

/// Gives what the log is to show of a line, which is from standard error if the flag is set.
pub type Show<'a> = &'a (dyn Fn(&[u8], bool) -> Option<(Level, String)> + Sync);

pub struct Session<'a> {
    call: &'a Call,
    show: Show<'a>,
    /// In bytes, for each of the two streams.
    most_output: usize,
    /// Each stream so far, with where its unfinished line begins.
    streams: [(Vec<u8>, usize); 2],
    budget: LogBudget,
}

impl<'a> Session<'a> {
    pub fn new(call: &'a Call, most_output: usize, show: Show<'a>) -> Session<'a> {
        Session { call, show, most_output, streams: Default::default(), budget: LogBudget::default() }
    }

    pub async fn run(mut self, mut job: Job, input: Vec<u8>) -> Result<Ended, Failure> {
        let cap = self.call.processes().memory_mb.filter(|cap| cap.most << 20 <= job.most_memory);
        job.most_memory = cap.as_ref().map_or(job.most_memory, |cap| cap.most << 20);
        let mut supervisor = Supervisor::start(&job, input).await?;
        let earlier = self.call.meter().read().unwrap_or_default();
        let (end, usage) = loop {
            let (tag, bytes) = supervisor.frame().await?;
            if tag != tag::REPORT {
                self.take_in(&bytes, tag == tag::STDERR)?;
                continue;
            }
            let Report { usage, end } = Report::read(&bytes)?;
            usage.into_iter().for_each(|usage| self.call.meter().set(earlier.then(usage)));
            if let Some(end) = end {
                break (end, usage);
            }
        };
        let _ = supervisor.process.wait().await;
        [false, true].into_iter().for_each(|is_error| self.log_line(is_error, self.streams[is_error as usize].0.len()));
        let [(stdout, _), (stderr, _)] = self.streams;
        if let (End::TooMuchMemory, Some(lingshu_gate::Cap { most, rule })) = (&end, cap) {
            return Err(Failure::permanent(format!(
                "it went past the {most} MiB of memory that the rule “{rule}” allows"
            )));
        }
        Ok(Ended { exit_code: end.exit_code(&stderr, job.most_memory)?, stdout, stderr, usage })
    }

    fn take_in(&mut self, bytes: &[u8], is_error: bool) -> Result<(), Failure> {
        let (stream, _) = &mut self.streams[is_error as usize];
        let offset = stream.len();
        if offset + bytes.len() > self.most_output {
            let limit = self.most_output >> 20;
            return Err(Failure::permanent(format!("its output went past the limit of {limit} MiB")));
        }
        stream.extend_from_slice(bytes);
        if !self.budget.is_spent() {
            let ends = bytes.iter().enumerate().filter(|(_, byte)| matches!(byte, b'\n' | b'\r'));
            ends.for_each(|(index, _)| self.log_line(is_error, offset + index));
        }
        Ok(())
    }

    fn log_line(&mut self, is_error: bool, end: usize) {
        let (stream, start) = &mut self.streams[is_error as usize];
        let line = &stream[std::mem::replace(start, end + 1)..end];
        let line = &line[..line.len().min(LONGEST_LINE)];
        if self.budget.is_spent() || line.is_empty() {
            return;
        }
        let Some((level, text)) = (self.show)(line, is_error) else { return };
        let (level, text) = self.budget.spend(level, text);
        self.call.log(level, text);
    }
}

pub struct Supervisor {
    process: Child,
    frames: BufReader<ChildStdout>,
}

impl Supervisor {
    pub async fn start(job: &Job, input: Vec<u8>) -> Result<Supervisor, Failure> {
        let mut process = spawn(job, input).await.map_err(not_started)?;
        let mut frames = BufReader::new(process.stdout.take().expect("it is piped"));
        let mut chatter = Vec::new();
        frames.read_until(READY, &mut chatter).await.map_err(lost)?;
        if !chatter.ends_with(&[READY]) {
            let said = process.wait_with_output().await.map_err(not_started)?.stderr;
            return Err(not_started(String::from_utf8_lossy(&said).trim()));
        }
        Ok(Supervisor { process, frames })
    }

    /// The next, with its tag.
    pub async fn frame(&mut self) -> Result<(u8, Vec<u8>), Failure> {
        let tag = self.frames.read_u8().await.map_err(lost)?;
        let mut bytes = vec![0; self.frames.read_u64().await.map_err(lost)? as usize];
        self.frames.read_exact(&mut bytes).await.map_err(lost)?;
        Ok((tag, bytes))
    }

    pub fn take_input(&mut self) -> ChildStdin {
        self.process.stdin.take().expect("it is piped")
    }
}

impl Report {
    pub fn read(frame: &[u8]) -> Result<Report, Failure> {
        serde_json::from_slice(frame).map_err(lost)
    }
}

impl End {
    pub fn exit_code(self, stderr: &[u8], most_memory: u64) -> Result<i32, Failure> {
        match self {
            End::Exited(code) => Ok(code),
            End::NotStarted => Err(not_started(String::from_utf8_lossy(stderr).trim())),
            End::TooMuchMemory => Err(too_much_memory(most_memory)),
            End::TooManyProcesses => {
                Err(Failure::permanent(format!("it went past the limit of {MOST_PROCESSES} processes and threads")))
            }
        }
    }
}

async fn spawn(job: &Job, input: Vec<u8>) -> io::Result<Child> {
    let mut command = Command::from(child::command(SUPERVISOR, job)?);
    // Out of reach of a Ctrl-C that is meant for the server.
    #[cfg(unix)]
    command.process_group(0);
    let mut supervisor = command.spawn()?;
    let pipe = supervisor.stdin.as_mut().expect("it is piped");
    let message = [child::block(&serde_json::to_vec(job)?), child::block(&input)].concat();
    // If it has died already, it has said why.
    let _ = pipe.write_all(&message).await;
    Ok(supervisor)
}

pub fn too_much_memory(limit: u64) -> Failure {
    Failure::permanent(format!("it went past the memory limit of {} MiB", limit >> 20))
}

fn not_started(cause: impl std::fmt::Display) -> Failure {
    Failure::not_applied(format!("the process could not be started: {cause}"))
}

fn lost(cause: impl std::fmt::Display) -> Failure {
    Failure::uncertain(format!("the process was ended from outside: {cause}"))
}
