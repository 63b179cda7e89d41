//! Requests to a server on the network. They all stay on its origin, so its secrets do too.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use futures_util::StreamExt;
use futures_util::stream::BoxStream;
use lingshu_gate::Failure;
use lingshu_net::header::{ACCEPT, CONTENT_TYPE, HeaderMap, HeaderValue, LOCATION};
use lingshu_net::{Method, Outbound, Request, Response, Url, read_start, retry_after};
use rmcp::model::ClientJsonRpcMessage;
use sse_stream::{Sse, SseStream};

use super::link::{LARGEST_MESSAGE, Link, too_large};

const MOST_REDIRECTS: usize = 3;

pub type Events = BoxStream<'static, Result<Sse, sse_stream::Error>>;

#[derive(Clone, PartialEq)]
pub struct Remote {
    pub url: Url,
    pub headers: HeaderMap,
    pub outbound: Outbound,
}

impl Remote {
    pub(super) async fn post(
        &self,
        url: Url,
        message: &ClientJsonRpcMessage,
        mut headers: HeaderMap,
    ) -> Result<Response, Failure> {
        headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        headers.insert(ACCEPT, HeaderValue::from_static("application/json, text/event-stream"));
        let mut request = Request::new(Method::POST, url);
        *request.body_mut() = Some(serde_json::to_vec(message).map_err(Failure::permanent)?.into());
        self.send(request, headers).await
    }

    pub(super) async fn listen(&self, mut headers: HeaderMap) -> Result<Response, Failure> {
        headers.insert(ACCEPT, HeaderValue::from_static("text/event-stream"));
        self.send(Request::new(Method::GET, self.url.clone()), headers).await
    }

    pub(super) async fn send(&self, mut request: Request, headers: HeaderMap) -> Result<Response, Failure> {
        *request.headers_mut() = self.headers.clone();
        request.headers_mut().extend(headers);
        let mut redirects = 0;
        loop {
            if request.url().origin() != self.url.origin() {
                let origin = request.url().origin().ascii_serialization();
                return Err(Failure::permanent(format!(
                    "the MCP server points to {origin}, which is another server. If you trust it, give its address"
                )));
            }
            let response = self.outbound.send(request.try_clone().expect("the body is in memory")).await?;
            let is_moved = matches!(response.status().as_u16(), 307 | 308) && redirects < MOST_REDIRECTS;
            let location = response.headers().get(LOCATION).filter(|_| is_moved);
            match location.and_then(|to| request.url().join(to.to_str().ok()?).ok()) {
                Some(next) => (*request.url_mut(), redirects) = (next, redirects + 1),
                None => return Ok(response),
            }
        }
    }
}

pub async fn successful(mut response: Response) -> Result<Response, Failure> {
    let (status, wait) = (response.status(), retry_after(response.headers()));
    let said = match status.as_u16() {
        200..300 => return Ok(response),
        401 | 403 => "the credentials are wrong, missing or not enough".to_owned(),
        404 | 405 => "check the address and the transport".to_owned(),
        _ => String::from_utf8_lossy(&read_start(&mut response).await).trim().to_owned(),
    };
    let message = format!("the MCP server answered {status}: {said}");
    Err(match status.as_u16() {
        // It may have failed after the tool had done its work.
        500 => Failure::uncertain(message),
        status => Failure::of_status(status, wait, message),
    })
}

pub fn has_events(response: &Response) -> bool {
    response.headers().get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"text/event-stream"))
}

/// One that is too large ends the link.
pub fn events(response: Response, link: Link) -> Events {
    let pending = Arc::new(AtomicUsize::new(0));
    let counted = pending.clone();
    let bytes = response.bytes_stream().map(move |chunk| {
        let chunk = chunk.map_err(lingshu_net::Error::from)?;
        if counted.fetch_add(chunk.len(), Relaxed) + chunk.len() > LARGEST_MESSAGE {
            link.end(too_large());
            return Err(lingshu_net::Error::TooLarge { limit: LARGEST_MESSAGE });
        }
        Ok(chunk)
    });
    SseStream::from_bytes_stream(bytes).inspect(move |_| pending.store(0, Relaxed)).boxed()
}

pub fn not_mcp() -> Failure {
    Failure::uncertain("the answer is not that of an MCP server. Check the address and the transport")
}
