//! `/sent`: a request of the latest turn, as the model got it.

use anyhow::{Result, bail};
use serde_json::Value;

use crate::BadInput;
use crate::output::{self, text};
use crate::remote::client::Client;

/// The last one, unless it is named by its `number`. Only its body goes to standard output.
pub async fn show(client: &Client, conversation: Option<&str>, number: &str) -> Result<()> {
    let turn = match conversation {
        Some(id) => client.list(&format!("/conversations/{id}/messages"), &[], 1).await?.pop(),
        None => None,
    };
    let Some(turn) = turn else { bail!(BadInput("nothing has been sent in this conversation".to_owned())) };
    let path = format!("/runs/{}/requests", text(&turn["id"]));
    let requests = client.list(&path, &[], usize::MAX).await?;
    let count = requests.len();
    let number = if number.is_empty() { count } else { number.parse().unwrap_or(0) };
    let Some(request) = requests.get(number.wrapping_sub(1)) else {
        bail!(BadInput(format!("there is no such request; the latest turn has {count}")));
    };
    let request = client.get(&format!("{path}/{}", text(&request["id"]))).await?;

    let [id, step, model, tokens] = ["id", "step", "model", "tokens"].map(|key| text(&request[key]));
    let budget = request["budget"].as_u64().map(|budget| format!(" of {budget}")).unwrap_or_default();
    eprintln!("Request {number} of {count} ({step}, {id}) for {model}: about {tokens} tokens{budget}");
    for stage in request["stages"].as_array().into_iter().flatten() {
        let notes = Vec::from_iter(stage["notes"].as_array().into_iter().flatten().map(note));
        let line = format!("  {:<12}{:>8}  {}", text(&stage["name"]), text(&stage["tokens"]), notes.join(", "));
        eprintln!("{}", line.trim_end());
    }
    if request["error"].is_string() {
        eprintln!("It failed: {}", text(&request["error"]));
    }
    request.get("body").map_or(Ok(()), output::json)
}

fn note(note: &Value) -> String {
    match &note["detail"] {
        Value::Null => text(&note["kind"]),
        detail => format!("{} ({})", text(&note["kind"]), text(detail)),
    }
}
