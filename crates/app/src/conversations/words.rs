//! Following a model's reply while it is being written.

use std::time::Duration;

use futures_util::{Stream, StreamExt, stream};
use lingshu_core::Id;
use serde::Serialize;
use utoipa::ToSchema;

use crate::App;

/// Gathers a fast model's tokens into fewer events.
const BREATH: Duration = Duration::from_millis(15);

/// It may come after its step has ended, and is then out of date.
#[derive(Debug, Serialize, ToSchema)]
pub struct Delta {
    /// Of the step that is writing.
    pub position: i64,
    /// This is all that the step has written, in place of any earlier deltas. Otherwise it follows them.
    pub anew: bool,
    pub text: String,
    pub reasoning: String,
}

impl App {
    /// Begins with all that is written so far, and ends with the run. The caller has seen to it that the run is its own.
    pub(crate) fn deltas(&self, run: Id) -> impl Stream<Item = Delta> + use<> {
        stream::iter(self.engine.words(run)).flat_map(|mut words| {
            words.mark_changed();
            stream::unfold((words, (0, 0, 0), false), |(mut words, (take, text, reasoning), has_sent)| async move {
                if has_sent {
                    tokio::time::sleep(BREATH).await;
                }
                loop {
                    words.changed().await.ok()?;
                    let now = words.borrow_and_update();
                    let anew = now.take != take;
                    let (text, reasoning) = if anew { (0, 0) } else { (text, reasoning) };
                    if anew || (now.text.len(), now.reasoning.len()) != (text, reasoning) {
                        let (text, reasoning) = (now.text[text..].to_owned(), now.reasoning[reasoning..].to_owned());
                        let delta = Delta { position: now.position, anew, text, reasoning };
                        let (seen, has_words) = ((now.take, now.text.len(), now.reasoning.len()), !anew);
                        drop(now);
                        return Some((delta, (words, seen, has_words)));
                    }
                }
            })
        })
    }
}
