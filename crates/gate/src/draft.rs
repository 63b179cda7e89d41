//! A model's reply while it is being written. Followers see it as best they can; only the finished step is a record.

use tokio::sync::watch;

#[derive(Clone, Debug, Default)]
pub struct Words {
    /// Of the step that is writing.
    pub position: i64,
    /// Changes whenever the words begin anew. In between they only grow.
    pub take: u32,
    pub text: String,
    pub reasoning: String,
}

#[derive(Clone, Default)]
pub struct Draft(watch::Sender<Words>);

impl Draft {
    pub fn begin(&self, position: i64) {
        self.0.send_modify(|words| *words = Words { position, take: words.take + 1, ..Words::default() });
    }

    /// Takes back what has been said so far.
    pub fn begin_again(&self) {
        let position = self.0.borrow().position;
        self.begin(position);
    }

    pub fn add(&self, text: &str, reasoning: &str) {
        self.0.send_modify(|words| {
            words.text += text;
            words.reasoning += reasoning;
        });
    }

    pub fn follow(&self) -> watch::Receiver<Words> {
        self.0.subscribe()
    }
}
