//! Keeps what a command writes, and shows it line by line in the log and among the host's activity.

use std::sync::Arc;

use lingshu_core::{Id, Level, Time};
use lingshu_gate::{Call, Failure, LogBudget};
use lingshu_ssh::{Happening, Host, Pipe};

use crate::decode;

const MOST_BYTES: usize = 8 << 20;

pub struct Transcript<'a> {
    call: &'a Call,
    host: Arc<Host>,
    id: Id,
    /// Of each pipe: its bytes, and how many of them have been shown.
    pipes: [(Vec<u8>, usize); 2],
    budget: LogBudget,
    pub exit_code: Option<u32>,
}

impl<'a> Transcript<'a> {
    pub fn begin(call: &'a Call, connection: Id, mut command: String) -> Transcript<'a> {
        let (host, id) = (Host::of(connection), Id::generate());
        call.redact_text(&mut command);
        host.activity.tell(id, Happening::Began { run: call.run(), at: Time::now(), command });
        Transcript { call, host, id, pipes: Default::default(), budget: LogBudget::default(), exit_code: None }
    }

    /// Only whole lines are shown, so that no secret and no character is cut in two.
    pub fn add(&mut self, pipe: Pipe, bytes: &[u8]) -> Result<(), Failure> {
        if self.pipes.iter().map(|(kept, _)| kept.len()).sum::<usize>() + bytes.len() > MOST_BYTES {
            return Err(Failure::uncertain(format!(
                "the command was stopped at the output limit of {} MiB. Have it write to a file instead",
                MOST_BYTES >> 20
            )));
        }
        let (kept, _) = &mut self.pipes[pipe as usize];
        let lines_end = bytes.iter().rposition(|byte| *byte == b'\n').map(|last| kept.len() + last + 1);
        kept.extend(bytes);
        lines_end.into_iter().for_each(|end| self.show(pipe, end));
        Ok(())
    }

    /// The output, and the errors.
    pub fn finish(mut self) -> [Vec<u8>; 2] {
        self.show_rest();
        std::mem::take(&mut self.pipes).map(|(kept, _)| kept)
    }

    fn show_rest(&mut self) {
        [Pipe::Output, Pipe::Errors].into_iter().for_each(|pipe| self.show(pipe, self.pipes[pipe as usize].0.len()));
    }

    fn show(&mut self, pipe: Pipe, end: usize) {
        let start = std::mem::replace(&mut self.pipes[pipe as usize].1, end);
        for line in self.pipes[pipe as usize].0[start..end].split_inclusive(|byte| *byte == b'\n') {
            if self.budget.is_spent() {
                return;
            }
            let level = if matches!(pipe, Pipe::Errors) { Level::Warn } else { Level::Info };
            let (level, mut line) = self.budget.spend(level, decode(line.trim_ascii_end(), None).0);
            self.call.redact_text(&mut line);
            self.call.log(level, &line);
            self.host.activity.tell(self.id, Happening::Wrote { line });
        }
    }
}

impl Drop for Transcript<'_> {
    fn drop(&mut self) {
        self.host.activity.tell(self.id, Happening::Ended { exit_code: self.exit_code });
    }
}
