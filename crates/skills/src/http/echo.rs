//! Keeps a secret that a server repeats out of the files that it sends.

use std::io::{self, Write};

use lingshu_gate::{Failure, Redactor};

/// Passes a file on with its secrets replaced, which only text can bear.
pub struct Screened<W> {
    target: W,
    redactor: Redactor,
    is_binary: bool,
}

impl<W: Write> Screened<W> {
    /// `is_binary` tells what is known before the bytes are seen.
    pub fn new(target: W, redactor: Redactor, is_binary: bool) -> Screened<W> {
        Screened { target, redactor, is_binary }
    }

    /// Tells whether anything was replaced, once all is flushed. After a failure the target must be thrown away.
    pub fn verdict(&self) -> Result<bool, Failure> {
        if self.is_binary && self.redactor.has_replaced() {
            return Err(Failure::permanent(
                "the server sent a file that holds the connection's secret. Replacing that would damage the file, so it \
                was not kept. Have the server leave the secret out",
            ));
        }
        Ok(self.redactor.has_replaced())
    }
}

impl<W: Write> Write for Screened<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A PDF may be all text, but finds its parts by their offsets.
        self.is_binary = self.is_binary || bytes.starts_with(b"%PDF-") || bytes.contains(&0);
        self.target.write_all(&self.redactor.push(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.target.write_all(&self.redactor.flush())
    }
}

/// For a binary answer that is whole in memory.
pub fn refuse_echo(bytes: &[u8], redactor: Redactor) -> Result<(), Failure> {
    let mut screened = Screened::new(io::sink(), redactor, true);
    screened.write_all(bytes).and_then(|()| screened.flush()).map_err(Failure::permanent)?;
    screened.verdict().map(drop)
}
