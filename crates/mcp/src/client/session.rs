//! One conversation with a server. Nothing here sends a call twice.

use std::sync::Arc;
use std::time::Duration;

use lingshu_gate::{Call, Failure, FailureKind};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, ClientConfig, ClientRequest, ErrorCode, Implementation,
    PaginatedRequestParams, ProtocolVersion,
};
use rmcp::service::{ClientCacheConfig, ClientInitializeError, NotificationContext, RunningService};
use rmcp::{ClientHandler, RoleClient, ServiceError, serve_client};
use serde_json::{Map, Value};
use tokio::sync::Notify;
use tokio::time::timeout;

use super::link::{LARGEST_MESSAGE, Link, closed, failure_of};
use super::piped::Piped;
use super::remote::not_mcp;
use super::{Endpoint, Outcome, streamable};

const MOST_TOOLS: usize = 1000;
const PATIENCE: Duration = Duration::from_secs(20);
/// A program may have to fetch itself first.
const PATIENCE_WITH_PROGRAMS: Duration = Duration::from_secs(50);
const PING_PATIENCE: Duration = Duration::from_secs(10);
/// With these a server says that it never began.
const REFUSALS: [ErrorCode; 4] =
    [ErrorCode::PARSE_ERROR, ErrorCode::INVALID_REQUEST, ErrorCode::METHOD_NOT_FOUND, ErrorCode::INVALID_PARAMS];

pub struct Tool {
    pub name: String,
    pub title: Option<String>,
    pub description: String,
    /// Of its arguments.
    pub schema: Value,
}

/// It is closed when dropped.
pub struct Session {
    service: RunningService<RoleClient, Handler>,
    link: Link,
    /// Rung when the tools may have changed.
    pub(super) changes: Arc<Notify>,
}

/// It declares no capability, so a server gets no model, no files and no questions answered.
struct Handler(Arc<Notify>);

impl ClientHandler for Handler {
    fn get_info(&self) -> ClientConfig {
        ClientConfig::new(Default::default(), Implementation::new("Lingshu", env!("CARGO_PKG_VERSION")))
            .with_protocol_version(ProtocolVersion::LATEST_WITH_INITIALIZE)
    }

    async fn on_tool_list_changed(&self, _: NotificationContext<RoleClient>) {
        self.0.notify_one();
    }
}

impl Session {
    /// With the server's tools. No tool has been called, so no failure is uncertain.
    pub async fn open(endpoint: Endpoint, owner: &Call) -> Result<(Session, Vec<Tool>), Failure> {
        let patience = if matches!(endpoint, Endpoint::Stdio(_)) { PATIENCE_WITH_PROGRAMS } else { PATIENCE };
        let opened = async {
            let session = within(patience, Session::greet(endpoint, owner)).await?;
            let tools = session.tools().await?;
            Ok::<_, Failure>((session, tools))
        };
        opened.await.map_err(|failure| match failure.kind {
            FailureKind::Uncertain => Failure::not_applied(failure.message),
            _ => failure,
        })
    }

    async fn greet(endpoint: Endpoint, owner: &Call) -> Result<Session, Failure> {
        let (link, changes) = (Link::default(), Arc::new(Notify::new()));
        let handler = Handler(changes.clone());
        let greeted = match endpoint {
            Endpoint::Http(remote) => serve_client(handler, streamable::transport(remote, link.clone())).await,
            Endpoint::Sse(remote) => serve_client(handler, Piped::over_sse(remote, link.clone()).await?).await,
            Endpoint::Stdio(program) => {
                serve_client(handler, Piped::to_process(program, owner, link.clone()).await?).await
            }
        };
        let service = greeted.map_err(|error| match (link.reason(), error) {
            (Some(reason), _) => Failure::not_applied(reason),
            (_, ClientInitializeError::TransportError { error, .. }) => failure_of(error),
            (_, ClientInitializeError::JsonRpcError(error)) => Failure::permanent(refusal(&error.message)),
            _ => not_mcp(),
        })?;
        service.set_response_cache_config(ClientCacheConfig::disabled()).await;
        Ok(Session { service, link, changes })
    }

    /// What the server calls itself, with its version.
    pub fn server(&self) -> String {
        let own = self.service.peer_info().and_then(|info| info.server_info.clone());
        own.map(|own| format!("{} {}", own.title.unwrap_or(own.name), own.version)).unwrap_or_default()
    }

    pub(super) async fn tools(&self) -> Result<Vec<Tool>, Failure> {
        within(PATIENCE, async {
            let (mut tools, mut cursor, mut bytes) = (Vec::new(), None, 0_usize);
            loop {
                let asked = PaginatedRequestParams::default().with_cursor(cursor);
                let page = self.answer(self.service.peer().list_tools(Some(asked))).await?;
                bytes += serde_json::to_vec(&page.tools).map_err(Failure::permanent)?.len();
                tools.extend(page.tools.into_iter().map(Tool::of));
                if tools.len() > MOST_TOOLS || bytes > LARGEST_MESSAGE {
                    let size = LARGEST_MESSAGE >> 20;
                    let message =
                        format!("the MCP server is past the limit of {MOST_TOOLS} tools or {size} MiB of them");
                    return Err(Failure::permanent(message));
                }
                cursor = page.next_cursor.filter(|cursor| !cursor.is_empty());
                if cursor.is_none() {
                    return Ok(tools);
                }
            }
        })
        .await
    }

    /// If this is dropped, the server is told to stop.
    pub async fn call(&self, tool: String, arguments: Map<String, Value>) -> Result<Outcome, Failure> {
        let request = CallToolRequestParams::new(tool).with_arguments(arguments);
        let answered = self.answer(self.service.peer().call_tool_once(request)).await;
        // A server that cannot tell of changes shows them by refusing a call.
        match answered.inspect_err(|_| self.changes.notify_one())? {
            CallToolResponse::Complete(result) => Outcome::of(result),
            _ => Err(not_mcp()),
        }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.link.reason().is_some() || self.service.is_transport_closed()
    }

    /// Even a refusal shows that the server is there and knows this session.
    pub(super) async fn answers(&self) -> bool {
        let ping = self.service.send_request(ClientRequest::PingRequest(Default::default()));
        match timeout(PING_PATIENCE, ping).await {
            Ok(Err(ServiceError::McpError(error))) => REFUSALS.contains(&error.code),
            answer => matches!(answer, Ok(Ok(_))),
        }
    }

    async fn answer<T>(&self, request: impl Future<Output = Result<T, ServiceError>>) -> Result<T, Failure> {
        let answered = tokio::select! {
            biased;
            answered = request => answered,
            _ = self.link.ended() => Err(ServiceError::TransportClosed),
        };
        answered.map_err(|error| match (error, self.link.reason()) {
            (ServiceError::McpError(error), _) if REFUSALS.contains(&error.code) => {
                Failure::permanent(refusal(&error.message))
            }
            (ServiceError::TransportSend(error), _) => failure_of(error),
            (_, Some(reason)) => Failure::uncertain(reason),
            (ServiceError::McpError(error), _) => Failure::uncertain(refusal(&error.message)),
            (ServiceError::TransportClosed, _) => Failure::uncertain(closed()),
            _ => not_mcp(),
        })
    }
}

impl Tool {
    fn of(tool: rmcp::model::Tool) -> Tool {
        Tool {
            name: tool.name.into(),
            title: tool.title.or(tool.annotations.and_then(|annotations| annotations.title)),
            description: tool.description.unwrap_or_default().into(),
            schema: Arc::unwrap_or_clone(tool.input_schema).into(),
        }
    }
}

fn refusal(said: &str) -> String {
    format!("the MCP server reported an error: {said}")
}

async fn within<T>(patience: Duration, work: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    let silence = || Failure::not_applied(format!("there was no answer within {} s", patience.as_secs()));
    timeout(patience, work).await.unwrap_or_else(|_| Err(silence()))
}
