//! The SDK's streamable HTTP transport, with requests that pass the outbound policy.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt};
use lingshu_gate::Failure;
use lingshu_net::header::{HeaderMap, HeaderName, HeaderValue};
use lingshu_net::{Method, Request, read_body};
use rmcp::model::ClientJsonRpcMessage;
use rmcp::transport::common::client_side_sse::ExponentialBackoff;
use rmcp::transport::streamable_http_client::{
    StreamableHttpClient, StreamableHttpClientTransport, StreamableHttpClientTransportConfig, StreamableHttpError,
    StreamableHttpPostResponse as Posted,
};

use super::link::{Fault, LARGEST_MESSAGE, Link, closed, read_json, read_message};
use super::remote::{Events, Remote, events, has_events, not_mcp, successful};

const SESSION: &str = "mcp-session-id";
/// Of taking up a broken stream again.
const MOST_TRIES: usize = 3;

type Headers = HashMap<HeaderName, HeaderValue>;
type Answer<T> = Result<T, StreamableHttpError<Fault>>;

#[derive(Clone)]
pub struct Client {
    remote: Arc<Remote>,
    link: Link,
}

pub fn transport(remote: Remote, link: Link) -> StreamableHttpClientTransport<Client> {
    // The SDK is not told the address, which may hold a secret.
    let (mut config, mut backoff) = (StreamableHttpClientTransportConfig::default(), ExponentialBackoff::default());
    backoff.max_times = Some(MOST_TRIES);
    config.retry_config = Arc::new(backoff);
    // A new session is the pool's to open, since the tools must be listed again.
    config.reinit_on_expired_session = false;
    StreamableHttpClientTransport::with_client(Client { remote: remote.into(), link }, config)
}

impl Client {
    async fn post(&self, message: ClientJsonRpcMessage, headers: HeaderMap) -> Result<Posted, Failure> {
        let had_session = headers.contains_key(SESSION);
        let response = self.remote.post(self.remote.url.clone(), &message, headers).await?;
        if had_session && response.status() == 404 {
            return Err(Failure::not_applied(closed()));
        }
        let mut response = successful(response).await?;
        let session = response.headers().get(SESSION).and_then(|id| id.to_str().ok()).map(str::to_owned);
        if response.status() == 202 || !matches!(message, ClientJsonRpcMessage::Request(_)) {
            return Ok(Posted::Accepted);
        }
        if has_events(&response) {
            return Ok(Posted::Sse(self.events(response), session));
        }
        let body = read_body(&mut response, LARGEST_MESSAGE).await.map_err(Failure::uncertain)?;
        let message = read_message(String::from_utf8_lossy(&body).into_owned()).await;
        Ok(Posted::Json(message.map_err(|failure| Failure::uncertain(failure.message))?.ok_or_else(not_mcp)?, session))
    }

    fn events(&self, response: lingshu_net::Response) -> Events {
        let link = self.link.clone();
        let protected = events(response, link.clone()).and_then(move |mut event| {
            let link = link.clone();
            async move {
                match read_json(event.data.take().unwrap_or_default()).await {
                    Ok(json) => event.data = json.map(|json| json.to_string()),
                    Err(failure) => link.end(failure.message),
                }
                Ok(event)
            }
        });
        protected.boxed()
    }
}

impl StreamableHttpClient for Client {
    type Error = Fault;

    async fn post_message(
        &self,
        _: Arc<str>,
        message: ClientJsonRpcMessage,
        session: Option<Arc<str>>,
        _: Option<String>,
        headers: Headers,
    ) -> Answer<Posted> {
        self.post(message, with(headers, [(SESSION, session.as_deref())])).await.map_err(fault)
    }

    async fn delete_session(&self, _: Arc<str>, session: Arc<str>, _: Option<String>, headers: Headers) -> Answer<()> {
        let request = Request::new(Method::DELETE, self.remote.url.clone());
        // A server that is gone has forgotten it anyway.
        let _ = self.remote.send(request, with(headers, [(SESSION, Some(&*session))])).await;
        Ok(())
    }

    async fn get_stream(
        &self,
        _: Arc<str>,
        session: Option<Arc<str>>,
        last_event: Option<String>,
        _: Option<String>,
        headers: Headers,
    ) -> Answer<Events> {
        let headers = with(headers, [(SESSION, session.as_deref()), ("last-event-id", last_event.as_deref())]);
        match self.remote.listen(headers).await.map_err(fault)? {
            response if response.status().is_success() && has_events(&response) => Ok(self.events(response)),
            _ => Err(StreamableHttpError::ServerDoesNotSupportSse),
        }
    }
}

fn with<const N: usize>(headers: Headers, more: [(&'static str, Option<&str>); N]) -> HeaderMap {
    let more = more.into_iter().filter_map(|(name, value)| Some((HeaderName::from_static(name), value?.parse().ok()?)));
    headers.into_iter().chain(more).collect()
}

fn fault(failure: Failure) -> StreamableHttpError<Fault> {
    StreamableHttpError::Client(Fault(failure))
}
