//! `/v1/chat/completions`: a turn of the agent that `model` names.

use std::time::Duration;

use axum::Json;
use axum::extract::{FromRequest, Request, State};
use axum::http::HeaderMap;
use axum::response::sse::Event;
use axum::response::{IntoResponse, Response};
use futures_util::{Stream, StreamExt, stream};
use lingshu_app::{Error, Inquiry, Lease, Piece, Success, Tokens, WholeAnswer};
use lingshu_core::TeamRole;
use serde_json::{Value, json};

use super::Program;
use super::chat_request::ChatRequest;
use super::openai::OpenAiError;
use crate::Shared;
use crate::extract::Body;
use crate::problem::Reply;
use crate::routes::event_stream;

/// How long a stream's head waits for the first words, so that an early failure can still have its status.
const HEAD_PATIENCE: Duration = Duration::from_secs(10);

pub(super) async fn complete(
    State(app): Shared,
    program: Reply<Program>,
    headers: HeaderMap,
    request: Request,
) -> Result<Response, OpenAiError> {
    // No body is read for a stranger.
    let Program { actor } = program?;
    let mut lease = Lease::new(app.clone(), actor.clone(), TeamRole::Editor);
    let Body(request) = Body::<ChatRequest>::from_request(request, &()).await?;
    let (model, is_streamed) = (request.model.clone(), request.stream == Some(true));
    let wants_usage = request.stream_options.as_ref().is_some_and(|options| options.include_usage == Some(true));
    let is_retry = headers.get("x-stainless-retry-count").is_some_and(|count| count != "0");
    let inquiry = Inquiry { is_retry, ..request.into_inquiry()? };
    let answering = app.inquire(actor, inquiry).await.map_err(OpenAiError::of_model)?;

    let run = answering.run.to_string();
    let object = if is_streamed { "chat.completion.chunk" } else { "chat.completion" };
    let created = answering.created_at.0 / 1000;
    let frame = json!({"id": format!("chatcmpl-{run}"), "object": object, "created": created, "model": model});
    let response = if is_streamed {
        let pieces = stream::unfold((answering.pieces().boxed(), lease), |(mut pieces, mut lease)| async move {
            let piece = lease.during(pieces.next()).await.transpose()?.flatten();
            Some((piece, (pieces, lease)))
        });
        streamed(frame, pieces, wants_usage).await
    } else {
        lease.during(answering.whole()).await.flatten().map(|answer| Json(whole(frame, answer)).into_response())
    };
    Ok(([("x-request-id", run)], response.map_err(OpenAiError::from)).into_response())
}

fn whole(mut frame: Value, WholeAnswer { text, reasoning, success }: WholeAnswer) -> Value {
    let mut message = json!({"role": "assistant", "content": text, "refusal": null});
    if !reasoning.is_empty() {
        message["reasoning_content"] = json!(reasoning);
    }
    frame["choices"] = json!([{"index": 0, "message": message, "logprobs": null, "finish_reason": "stop"}]);
    (frame["usage"], frame["degraded"]) = (usage(success.usage), json!(success.degraded));
    frame
}

fn usage(Tokens { input_tokens, output_tokens }: Tokens) -> Value {
    let counted = input_tokens.zip(output_tokens);
    json!(counted.map(|(read, made)| {
        json!({"prompt_tokens": read, "completion_tokens": made, "total_tokens": read.saturating_add(made)})
    }))
}

fn chunk(frame: &Value, delta: Value, finish_reason: Option<&str>) -> String {
    let mut chunk = frame.clone();
    chunk["choices"] = json!([{"index": 0, "delta": delta, "finish_reason": finish_reason}]);
    chunk.to_string()
}

/// The data of a piece's events. Only a success has a `finish_reason` and the end marker.
fn events_of(frame: &Value, piece: Result<Piece, Error>, wants_usage: bool) -> Vec<String> {
    match piece {
        Ok(Piece::Words { text, reasoning }) => [("reasoning_content", reasoning), ("content", text)]
            .into_iter()
            .filter(|(_, words)| !words.is_empty())
            .map(|(key, words)| chunk(frame, json!({key: words}), None))
            .collect(),
        Ok(Piece::End(Success { usage: tokens, degraded })) => {
            let (mut last, mut counted) = (frame.clone(), frame.clone());
            last["degraded"] = json!(degraded);
            (counted["choices"], counted["usage"]) = (json!([]), usage(tokens));
            let counted = wants_usage.then(|| counted.to_string());
            [chunk(&last, json!({}), Some("stop"))].into_iter().chain(counted).chain(["[DONE]".to_owned()]).collect()
        }
        Err(error) => vec![OpenAiError::from(error).document().to_string()],
    }
}

async fn streamed(
    frame: Value,
    pieces: impl Stream<Item = Result<Piece, Error>> + Send + 'static,
    wants_usage: bool,
) -> Result<Response, Error> {
    let mut pieces = pieces.boxed();
    let first = tokio::time::timeout(HEAD_PATIENCE, pieces.next()).await.ok().flatten().transpose()?;
    let opening = chunk(&frame, json!({"role": "assistant", "content": ""}), None);
    let until_last = stream::unfold(Some(stream::iter(first.map(Ok)).chain(pieces)), |pieces| async move {
        let mut pieces = pieces?;
        let piece = pieces.next().await?;
        let rest = matches!(piece, Ok(Piece::Words { .. })).then_some(pieces);
        Some((piece, rest))
    });
    let data = until_last.flat_map(move |piece| stream::iter(events_of(&frame, piece, wants_usage)));
    let events = stream::iter([opening]).chain(data).map(|data: String| Ok(Event::default().data(data)));
    Ok(event_stream(events).into_response())
}
