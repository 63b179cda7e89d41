//! What the two protocols share: a POST of JSON, answered line by line.

use lingshu_net::header::{AUTHORIZATION, CONTENT_TYPE, HeaderValue};
use lingshu_net::{Method, Outbound, Request, Response, read_body, read_start, retry_after};
use serde_json::Value;

use crate::{Chat, Error, Model};

/// Counted on the wire, where a token takes some 200 bytes.
const STREAM_LIMIT: usize = 64 << 20;
pub const PIECE_LIMIT: usize = 4 << 20;

pub async fn post(model: &Model, outbound: &Outbound, path: &str, body: &Value) -> Result<Response, Error> {
    send(model, outbound, path, "application/json", body.to_string().into()).await
}

pub async fn post_chat(
    model: &Model,
    outbound: &Outbound,
    path: &str,
    body: &Value,
    chat: &Chat,
) -> Result<Response, Error> {
    let mut request = posting(model, path, "application/json", body.to_string().into());
    if let Some(id) = chat.id.as_deref().and_then(|id| HeaderValue::try_from(id).ok()) {
        request.headers_mut().insert("x-request-id", id);
    }
    chat.witness.iter().for_each(|witness| witness(body));
    exchange(model, outbound, request).await
}

pub async fn send(
    model: &Model,
    outbound: &Outbound,
    path: &str,
    kind: &str,
    body: Vec<u8>,
) -> Result<Response, Error> {
    exchange(model, outbound, posting(model, path, kind, body)).await
}

fn posting(model: &Model, path: &str, kind: &str, body: Vec<u8>) -> Request {
    let mut request = request(model, Method::POST, path);
    request.headers_mut().extend(HeaderValue::try_from(kind).map(|kind| (CONTENT_TYPE, kind)));
    *request.body_mut() = Some(body.into());
    request
}

pub async fn get(model: &Model, outbound: &Outbound, path: &str) -> Result<Value, Error> {
    let mut response = exchange(model, outbound, request(model, Method::GET, path)).await?;
    piece(&read_body(&mut response, PIECE_LIMIT).await?)
}

fn request(model: &Model, method: Method, path: &str) -> Request {
    let mut url = model.url.clone();
    url.set_path(path);
    Request::new(method, url)
}

async fn exchange(model: &Model, outbound: &Outbound, mut request: Request) -> Result<Response, Error> {
    if let Some(key) = model.key.as_deref().filter(|key| !key.is_empty()) {
        let unfit = |_| lingshu_net::Error::Invalid("the model's key holds a line break".into());
        let mut value = HeaderValue::try_from(format!("Bearer {key}")).map_err(unfit)?;
        value.set_sensitive(true);
        request.headers_mut().insert(AUTHORIZATION, value);
    }
    let mut response = outbound.send(request).await?;
    if response.status().is_success() {
        return Ok(response);
    }
    let said = String::from_utf8_lossy(&read_start(&mut response).await).into_owned();
    let message = if response.status().is_redirection() {
        "it has moved. Give its new address as the model's `url`".to_owned()
    } else {
        serde_json::from_str(&said).ok().as_ref().and_then(error_in).unwrap_or(said)
    };
    Err(Error::Status { status: response.status().as_u16(), retry_after: retry_after(response.headers()), message })
}

/// One piece of a reply. An error can come as one, long after the status said 200.
pub fn piece(text: &[u8]) -> Result<Value, Error> {
    let piece = serde_json::from_slice(text).ok().filter(Value::is_object).ok_or_else(|| garbled(text))?;
    error_in(&piece).map_or(Ok(piece), |message| Err(Error::Failed(message)))
}

pub fn garbled(text: &[u8]) -> Error {
    Error::Garbled(String::from_utf8_lossy(text).into_owned())
}

fn error_in(answer: &Value) -> Option<String> {
    let error = answer.get("error").filter(|error| !error.is_null())?;
    Some(error.as_str().or(error["message"].as_str()).map_or_else(|| error.to_string(), str::to_owned))
}

/// Splits bytes rather than text, since a chunk may end inside a character.
pub struct Lines {
    response: Response,
    buffer: Vec<u8>,
    consumed: usize,
    received: usize,
}

impl Lines {
    pub fn new(response: Response) -> Lines {
        Lines { response, buffer: Vec::new(), consumed: 0, received: 0 }
    }

    /// The next line, trimmed.
    pub async fn next(&mut self) -> Result<Option<&[u8]>, Error> {
        let mut searched = self.consumed;
        let end = loop {
            if let Some(offset) = self.buffer[searched..].iter().position(|&byte| byte == b'\n') {
                break searched + offset + 1;
            }
            self.buffer.drain(..std::mem::take(&mut self.consumed));
            searched = self.buffer.len();
            let chunk = match self.response.chunk().await.map_err(lingshu_net::Error::from)? {
                Some(chunk) => chunk,
                None if self.buffer.is_empty() => return Ok(None),
                None => break searched,
            };
            self.received += chunk.len();
            for (size, limit) in [(self.received, STREAM_LIMIT), (searched, PIECE_LIMIT)] {
                if size > limit {
                    return Err(lingshu_net::Error::TooLarge { limit }.into());
                }
            }
            self.buffer.extend_from_slice(&chunk);
        };
        let start = std::mem::replace(&mut self.consumed, end);
        Ok(Some(self.buffer[start..end].trim_ascii()))
    }
}
