//! Standard input and Ctrl-C, in a form that can be waited on and given up.

use std::collections::VecDeque;
use std::io::BufRead;

use tokio::sync::mpsc::{Receiver, channel};

const MOST_READ_AHEAD: usize = 1000;

#[derive(Default)]
pub struct Lines {
    /// Nothing is read until a line is wanted, so a script's own input is left alone.
    reader: Option<Receiver<String>>,
    set_aside: VecDeque<String>,
}

impl Lines {
    pub async fn next(&mut self) -> Option<String> {
        match self.set_aside.pop_front() {
            None => self.reader().recv().await,
            line => line,
        }
    }

    /// The first that is typed from now on. Those typed ahead were meant as messages, and stay so.
    pub fn answer(&mut self) -> impl Future<Output = Option<String>> {
        while let Some(line) = self.reader.as_mut().and_then(|reader| reader.try_recv().ok()) {
            self.set_aside.push_back(line);
        }
        async move { self.reader().recv().await }
    }

    /// Drops those typed ahead.
    pub fn forget(&mut self) {
        drop(self.answer());
        self.set_aside.clear();
    }

    fn reader(&mut self) -> &mut Receiver<String> {
        self.reader.get_or_insert_with(|| {
            let (sender, receiver) = channel(MOST_READ_AHEAD);
            std::thread::spawn(move || {
                let mut lines = std::io::stdin().lock().split(b'\n').map_while(Result::ok);
                lines.try_for_each(|line| sender.blocking_send(lingshu_app::decode(&line, None).0))
            });
            receiver
        })
    }
}

pub struct Interrupts(Receiver<()>);

impl Interrupts {
    /// One that comes while the last is still unheeded ends the program, so a silent server cannot hold it.
    pub fn listen() -> Interrupts {
        let (sender, receiver) = channel(1);
        tokio::spawn(async move {
            while tokio::signal::ctrl_c().await.is_ok() {
                if sender.try_send(()).is_err() {
                    std::process::exit(1);
                }
            }
            // Ctrl-C keeps its usual meaning.
            std::future::pending::<()>().await;
        });
        Interrupts(receiver)
    }

    pub async fn next(&mut self) {
        self.0.recv().await;
    }
}
