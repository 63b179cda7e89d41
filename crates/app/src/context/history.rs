//! Turns as a model reads them.

use lingshu_agent::{Earlier, Exchange, Thought, Transcript};
use lingshu_core::Id;
use lingshu_gate::{Call, Failure, off_thread_unless};
use lingshu_model::{Image, Message, Role, ToolCall, likely_tokens};
use lingshu_store::TurnRow;

use super::tokens::clip_to;
use crate::Result;

pub struct EarlierTurn {
    /// Its run, unless the caller keeps the history.
    pub id: Option<Id>,
    pub transcript: Transcript,
}

pub fn given(Earlier { message, images, answer }: Earlier) -> EarlierTurn {
    let answer = Exchange { thought: Thought { text: answer, ..Thought::default() }, ..Exchange::default() };
    EarlierTurn { id: None, transcript: Transcript { message, images, exchanges: vec![answer] } }
}

pub fn stored(row: TurnRow) -> Result<EarlierTurn> {
    Ok(EarlierTurn { id: Some(row.id), transcript: transcript_of(row)? })
}

pub fn transcript_of(row: TurnRow) -> Result<Transcript> {
    Ok(match row.recollection {
        Some(json) => serde_json::from_str(&json)?,
        None => Transcript { message: row.message.unwrap_or_default(), ..Transcript::default() },
    })
}

pub async fn pictures(transcript: &Transcript, call: &Call) -> std::result::Result<Vec<Image>, Failure> {
    let (files, paths) = (call.files(), transcript.images.clone());
    off_thread_unless(paths.is_empty(), move || lingshu_skills::llm::images(&files, &paths)).await
}

/// As plain text, to be summarised or searched.
pub fn words(transcript: &Transcript) -> String {
    let mut lines = vec![format!("User: {}", transcript.message)];
    for Exchange { thought, results, .. } in &transcript.exchanges {
        lines.extend((!thought.text.is_empty()).then(|| format!("Assistant: {}", thought.text)));
        let calls = thought.calls.iter().zip(results);
        lines.extend(calls.map(|(call, result)| format!("Tool {} {}: {result}", call.name, call.arguments)));
    }
    lines.join("\n")
}

/// Where they are too many, as with a long attachment, the answer is kept and what comes before it is cut.
pub fn words_within(transcript: &Transcript, room: u64) -> String {
    let mut text = words(transcript);
    let answer =
        transcript.exchanges.last().filter(|last| last.thought.calls.is_empty() && !last.thought.text.is_empty());
    if let Some(answer) = answer.filter(|_| likely_tokens(&text) > room) {
        let mut end = format!("\nAssistant: {}", answer.thought.text);
        text.truncate(text.len().saturating_sub(end.len()));
        clip_to(&mut end, room.saturating_sub(likely_tokens(&text)).max(room / 2));
        clip_to(&mut text, room.saturating_sub(likely_tokens(&end) + 1));
        text += &end;
    }
    text
}

/// Each call is followed by its result, so a turn is valid wherever a prompt begins.
pub fn messages(transcript: &Transcript, has_ended: bool) -> Vec<Message> {
    let mut said = vec![Message::new(Role::User, transcript.message.clone())];
    for Exchange { thought, results, objection } in &transcript.exchanges {
        let calls = Vec::from_iter(thought.calls.iter().map(|call| ToolCall {
            id: call.id.clone(),
            name: call.name.clone(),
            arguments: call.arguments.to_string(),
        }));
        let reasoning = if calls.is_empty() { String::new() } else { thought.reasoning.clone() };
        said.push(Message { reasoning, calls: calls.clone(), ..Message::new(Role::Assistant, thought.text.clone()) });
        for (call, result) in calls.into_iter().zip(results) {
            said.push(Message {
                calls: vec![ToolCall { arguments: String::new(), ..call }],
                ..Message::new(Role::Tool, result.clone())
            });
        }
        let objection = objection.iter().map(|why| format!("The work is not done: {why}. Finish it now."));
        said.extend(objection.map(|text| Message::new(Role::User, text)));
    }
    // Many chat templates refuse two messages of the user in a row.
    if has_ended && said.last().is_some_and(|last| last.role != Role::Assistant) {
        said.push(Message::new(Role::Assistant, "[This turn was stopped before I had answered.]".to_owned()));
    }
    said
}
