//! Putting an approval to whoever is at the terminal.

use std::io::IsTerminal;

use serde_json::{Value, json};

use crate::output::harmless;

/// The decision, as the API takes it. With no terminal it is no: a piped line was written before the question was.
pub async fn ask(message: &str, answer: impl Future<Output = Option<String>>) -> Value {
    if !std::io::stdin().is_terminal() {
        return json!({"decision": "reject", "comment": "there is no terminal to ask at"});
    }
    eprint!("{}\nApprove? [y/N] ", harmless(message));
    let is_yes = answer.await.is_some_and(|answer| matches!(answer.trim().to_lowercase().as_str(), "y" | "yes" | "是"));
    json!({"decision": if is_yes { "approve" } else { "reject" }})
}
