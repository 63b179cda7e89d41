//! A program that stays, and is talked to through its standard input and output. It sees no space's files.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lingshu_gate::{Call, Failure, off_thread};
use tokio::process::ChildStdin;

use crate::Isolation;
use crate::job::{Job, Report, View, Work, tag};
use crate::program::{added_programs, check, hidden_from, usual_variables};
use crate::session::Supervisor;

const MOST_MEMORY: u64 = 2 << 30;
/// In bytes, from the end of its error output.
const LAST_WORDS: usize = 1500;
const KEPT_ERRORS: usize = 16 << 10;

#[derive(Clone, PartialEq)]
pub struct Resident {
    pub argv: Vec<String>,
    pub env: BTreeMap<String, String>,
    /// Where it starts, and all that it may write besides its temporary files. The server never reads there.
    pub home: PathBuf,
    /// A folder that it may read, besides the system's.
    pub installed_in: Option<PathBuf>,
    pub network: bool,
}

/// Dropping this, or the input, ends every process.
pub struct Output {
    supervisor: Supervisor,
    errors: Vec<u8>,
}

impl Resident {
    pub async fn start(self, call: &Call) -> Result<(ChildStdin, Output), Failure> {
        let Resident { argv, env: own, home, installed_in, network } = self;
        let isolation = Isolation::required_for(call).await?;
        check(&argv, &own)?;
        let (files, hidden) = (call.files(), call.processes().hidden);
        let view = off_thread(move || {
            let hidden = hidden_from(&files, &[hidden, files.own_data.clone()].concat());
            let mut programs = added_programs();
            if let Some(folder) = installed_in {
                if !folder.canonicalize().is_ok_and(|real| !hidden.iter().any(|path| real.starts_with(path))) {
                    let folder = folder.display();
                    return Err(Failure::permanent(format!("the folder {folder} is missing, or is Lingshu's own")));
                }
                programs.insert(0, folder);
            }
            let folder = std::fs::create_dir_all(&home).and_then(|()| home.canonicalize());
            let folder = folder.map_err(Failure::not_applied)?;
            Ok(View { folder, programs, hidden, network, is_resident: true, ..View::default() })
        });
        let view = view.await?;
        let mut env = usual_variables(&view, None);
        env.insert("HOME".to_owned(), view.folder.to_string_lossy().into_owned());
        env.extend(own);
        let job = Job { work: Work::Program { argv, env, view }, isolation, most_memory: MOST_MEMORY, timezone: None };
        let mut supervisor = Supervisor::start(&job, Vec::new()).await?;
        Ok((supervisor.take_input(), Output { supervisor, errors: Vec::new() }))
    }
}

impl Output {
    /// The next bytes that it writes, or how it has ended.
    pub async fn read(&mut self) -> Result<Vec<u8>, Failure> {
        loop {
            match self.supervisor.frame().await? {
                (tag::STDOUT, bytes) => return Ok(bytes),
                (tag::STDERR, bytes) => {
                    self.errors.extend(bytes);
                    self.errors.drain(..self.errors.len().saturating_sub(KEPT_ERRORS));
                }
                (_, report) => {
                    let Some(end) = Report::read(&report)?.end else { continue };
                    let code = end.exit_code(&self.errors, MOST_MEMORY)?;
                    return Err(Failure::uncertain(match last_words(&self.errors) {
                        said if said.is_empty() => format!("the command ended with exit code {code}"),
                        said => format!("the command ended with exit code {code}: {said}"),
                    }));
                }
            }
        }
    }
}

/// Whole lines, since a secret that was cut in two would not be found. A stack trace is left out.
fn last_words(errors: &[u8]) -> String {
    let (errors, mut room) = (String::from_utf8_lossy(errors).replace('\0', ""), LAST_WORDS);
    let lines = errors.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("at "));
    let mut last = Vec::from_iter(lines.rev().map_while(|line| {
        room = room.checked_sub(line.len() + 1)?;
        Some(line)
    }));
    last.reverse();
    last.join("\n")
}
