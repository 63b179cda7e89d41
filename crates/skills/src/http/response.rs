//! Turns a response into a step's output or failure.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use encoding_rs::Encoding;
use lingshu_core::Level;
use lingshu_gate::{Call, Failure, LIGHT_WORK, Redactor, off_thread, off_thread_unless};
use lingshu_net::header::{CONTENT_TYPE, HeaderMap};
use lingshu_net::{Method, Response, Url, read_body, read_start, retry_after};
use serde_json::{Map, Value};

use super::compression::{self, Compression};
use super::echo::refuse_echo;
use crate::{number, text};

pub const SIZE_LIMIT: usize = 32 << 20;

enum Body {
    Readable { value: Value, damaged: bool },
    Binary { base64: String },
}

pub async fn output(mut response: Response, call: &Call) -> Result<Value, Failure> {
    let bytes = bytes(&mut response, SIZE_LIMIT).await?;
    let (kind, mut output) = (content_type(response.headers()), head(&response));
    let redactor = call.file_redactor();
    match off_thread_unless(bytes.len() <= LIGHT_WORK, move || body(&bytes, &kind, redactor)).await? {
        Body::Readable { value, damaged } => {
            if damaged {
                call.log(Level::Warn, "Some bytes of the response do not fit its charset, and were replaced with �.");
            }
            output.insert("body".into(), value);
        }
        Body::Binary { base64 } => {
            output.extend([("body".into(), base64.into()), ("encoding".into(), "base64".into())])
        }
    }
    Ok(output.into())
}

pub fn head(response: &Response) -> Map<String, Value> {
    let mut head = Map::with_capacity(3);
    head.insert("status".into(), response.status().as_u16().into());
    head.insert("headers".into(), headers(response.headers()).into());
    head
}

/// The whole body, of at most `limit` bytes once its compression is undone.
pub async fn bytes(response: &mut Response, limit: usize) -> Result<Vec<u8>, Failure> {
    let sent = read_body(response, limit).await?;
    if sent.is_empty() {
        return Ok(sent);
    }
    let Some(compression) = Compression::of(response.headers())? else { return Ok(sent) };
    off_thread(move || {
        let mut bytes = Vec::new();
        compression.undo(&sent[..]).take(limit as u64 + 1).read_to_end(&mut bytes).map_err(compression::damaged)?;
        if bytes.len() > limit { Err(lingshu_net::Error::TooLarge { limit }.into()) } else { Ok(bytes) }
    })
    .await
}

pub async fn failure(method: &Method, mut response: Response) -> Failure {
    let mut start = read_start(&mut response).await;
    if let Ok(Some(compression)) = Compression::of(response.headers()) {
        let sent = std::mem::take(&mut start);
        // It may well be cut short, and is only quoted.
        let _ = compression.undo(&sent[..]).take(LIGHT_WORK as u64).read_to_end(&mut start);
    }
    let (said, _) = decode(&start, &content_type(response.headers()));
    let mut message = format!("{method} {} answered {}", place(response.url()), response.status());
    if !said.trim().is_empty() && !said.contains('\0') {
        message.extend([": ", said.trim()]);
    }
    Failure::of_status(response.status().as_u16(), retry_after(response.headers()), message)
}

/// An address without its query, which often holds a token.
pub fn place(url: &Url) -> String {
    url.origin().ascii_serialization() + url.path()
}

fn headers(headers: &HeaderMap) -> Map<String, Value> {
    let mut all = Map::with_capacity(headers.keys_len());
    for (name, value) in headers {
        let (text, _) = value.to_str().map_or_else(|_| decode(value.as_bytes(), ""), |text| (text.to_owned(), false));
        if let Value::String(joined) = all.entry(name.as_str()).or_insert_with(|| String::new().into()) {
            *joined = if joined.is_empty() { text } else { format!("{joined}, {text}") };
        }
    }
    all
}

pub fn content_type(headers: &HeaderMap) -> String {
    headers.get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok()).unwrap_or_default().to_ascii_lowercase()
}

pub fn is_media(kind: &str) -> bool {
    let media = ["image/", "audio/", "video/", "application/pdf", "application/zip"];
    media.iter().any(|start| kind.starts_with(start)) && !kind.contains("xml")
}

fn body(bytes: &[u8], kind: &str, redactor: Redactor) -> Result<Body, Failure> {
    let binary = || refuse_echo(bytes, redactor).map(|()| Body::Binary { base64: BASE64_STANDARD.encode(bytes) });
    if !bytes.is_empty() && is_media(kind) {
        return binary();
    }
    let (text, damaged) = decode(bytes, kind);
    if text.contains('\0') {
        return binary();
    }
    // Many servers send JSON as text/plain or text/html.
    let may_be_json = kind.contains("json") || text.trim_start().starts_with(['{', '[']);
    let parsed = if may_be_json { number::parse_json(&text)? } else { None };
    Ok(Body::Readable { value: parsed.unwrap_or(Value::String(text)), damaged })
}

pub fn decode(bytes: &[u8], kind: &str) -> (String, bool) {
    let charset = kind.split(';').find_map(|part| part.trim().strip_prefix("charset="));
    let declared = charset.and_then(|label| Encoding::for_label_no_replacement(label.trim_matches('"').as_bytes()));
    text::decode(bytes, declared.or_else(|| text::utf8_if_valid(bytes)))
}
