//! How much of a command's output its step's log shows.

use lingshu_core::Level;

const MOST_LINES: usize = 5000;
const MOST_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct LogBudget {
    lines: usize,
    bytes: usize,
}

impl LogBudget {
    /// Once it is, no more lines are to be shown.
    pub fn is_spent(&self) -> bool {
        self.lines > MOST_LINES || self.bytes > MOST_BYTES
    }

    /// Gives the line or, if it is one too many, a warning in its place.
    pub fn spend(&mut self, level: Level, line: String) -> (Level, String) {
        (self.lines, self.bytes) = (self.lines + 1, self.bytes + line.len());
        if self.is_spent() {
            return (Level::Warn, "The rest is too long for the log; the step's output has it all.".to_owned());
        }
        (level, line)
    }
}
