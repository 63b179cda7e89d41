//! The transports that receive on one stream and send on another: a process's pipes, and the older SSE.

use std::sync::Arc;

use futures_util::future::{BoxFuture, ready};
use futures_util::stream::{self, BoxStream};
use futures_util::{FutureExt, Stream, StreamExt, TryFutureExt, TryStreamExt};
use lingshu_gate::{Call, Failure};
use lingshu_net::header::HeaderMap;
use lingshu_sandbox::Resident;
use rmcp::RoleClient;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use tokio::io::AsyncWriteExt;
use tokio::sync::mpsc;
use tokio_util::codec::{AnyDelimiterCodec, AnyDelimiterCodecError, FramedRead};
use tokio_util::io::StreamReader;

use super::link::{Fault, LARGEST_MESSAGE, Link, closed, read_message, too_large};
use super::remote::{Remote, events, has_events, not_mcp, successful};

type Sender = Box<dyn Fn(ClientJsonRpcMessage) -> BoxFuture<'static, Result<(), Failure>> + Send>;

pub struct Piped {
    send: Sender,
    incoming: BoxStream<'static, ServerJsonRpcMessage>,
}

impl Piped {
    /// The process ends when this is dropped.
    pub async fn to_process(program: Resident, owner: &Call, link: Link) -> Result<Piped, Failure> {
        let (mut input, output) = program.start(owner).await?;
        // A task does the writing, so that a dropped call leaves no half of a line.
        let (queue, mut lines) = mpsc::channel::<String>(1);
        tokio::spawn(async move {
            while let Some(line) = lines.recv().await
                && input.write_all(line.as_bytes()).await.is_ok()
            {}
        });
        let send: Sender = Box::new(move |message| {
            let queue = queue.clone();
            Box::pin(async move {
                let line = serde_json::to_string(&message).map_err(Failure::permanent)? + "\n";
                queue.send(line).await.map_err(|_| Failure::not_applied(closed()))
            })
        });
        let chunks = stream::try_unfold(output, |mut output| async move {
            let chunk = output.read().await.map_err(|ended| std::io::Error::other(ended.message))?;
            Ok::<_, std::io::Error>(Some((std::io::Cursor::new(chunk), output)))
        });
        let codec = AnyDelimiterCodec::new_with_max_length(b"\n".into(), Vec::new(), LARGEST_MESSAGE);
        let texts = FramedRead::new(StreamReader::new(Box::pin(chunks)), codec).map(|line| match line {
            Ok(line) => Ok(String::from_utf8_lossy(&line).into_owned()),
            Err(AnyDelimiterCodecError::MaxChunkLengthExceeded) => Err(too_large()),
            Err(AnyDelimiterCodecError::Io(ended)) => Err(ended.to_string()),
        });
        Ok(Piped { send, incoming: messages(texts, link) })
    }

    /// The stream's first event names the address that takes messages.
    pub async fn over_sse(remote: Remote, link: Link) -> Result<Piped, Failure> {
        let response = successful(remote.listen(HeaderMap::new()).await?).await?;
        if !has_events(&response) {
            return Err(not_mcp());
        }
        let mut events = events(response, link.clone()).try_filter(|event| ready(event.data.is_some()));
        let first = events.next().await.and_then(Result::ok).filter(|event| event.event.as_deref() == Some("endpoint"));
        let url = first.and_then(|event| remote.url.join(event.data?.trim()).ok()).ok_or_else(not_mcp)?;
        let remote = Arc::new(remote);
        let send: Sender = Box::new(move |message| {
            let (remote, url) = (remote.clone(), url.clone());
            async move { successful(remote.post(url, &message, HeaderMap::new()).await?).await.map(drop) }.boxed()
        });
        let texts =
            events.map(|event| event.map(|event| event.data.unwrap_or_default()).map_err(|_| closed().to_owned()));
        Ok(Piped { send, incoming: messages(texts, link) })
    }
}

/// Whatever ends the texts ends the link.
fn messages(
    texts: impl Stream<Item = Result<String, String>> + Send + 'static,
    link: Link,
) -> BoxStream<'static, ServerJsonRpcMessage> {
    let read = |text: String| read_message(text).map_err(|failure| failure.message);
    let all = texts.and_then(read).chain(stream::iter([Err(closed().to_owned())]));
    let sound = all.scan((), move |(), message| ready(message.map_err(|reason| link.end(reason)).ok()));
    sound.filter_map(ready).boxed()
}

impl Transport<RoleClient> for Piped {
    type Error = Fault;

    fn send(&mut self, message: ClientJsonRpcMessage) -> impl Future<Output = Result<(), Fault>> + Send + 'static {
        (self.send)(message).map_err(Fault)
    }

    fn receive(&mut self) -> impl Future<Output = Option<ServerJsonRpcMessage>> + Send {
        self.incoming.next()
    }

    fn close(&mut self) -> impl Future<Output = Result<(), Fault>> + Send {
        self.incoming = stream::empty().boxed();
        ready(Ok(()))
    }
}
