//! Offering tools over streamable HTTP. There are no sessions: each request stands alone, with its own caller.

use std::sync::Arc;

use axum::body::Body;
use axum::http::{Request, Response};
use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, CallToolResult, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::streamable_http_server::{StreamableHttpServerConfig, StreamableHttpService};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::{Map, Value};

pub struct Tool {
    pub name: String,
    pub title: String,
    pub description: String,
    pub schema: Map<String, Value>,
    pub is_read_only: bool,
}

/// What the caller's model reads.
pub enum Outcome {
    Done(Value),
    Failed(Value),
}

/// An error of the protocol, which is for the caller's program.
pub enum Refusal {
    BadRequest(String),
    Internal(String),
}

/// What one caller may use.
pub trait Toolbox: Clone + Send + Sync + 'static {
    /// A page, and the cursor of the next.
    fn list(&self, cursor: Option<String>)
    -> impl Future<Output = Result<(Vec<Tool>, Option<String>), Refusal>> + Send;

    fn call(&self, name: &str, arguments: Map<String, Value>) -> impl Future<Output = Result<Outcome, Refusal>> + Send;
}

/// The request must be authenticated and bounded already.
pub async fn answer(toolbox: impl Toolbox, request: Request<Body>) -> Response<Body> {
    // The list of hosts guards servers that ask for no key against DNS rebinding, and would refuse a proxy's name.
    let config = StreamableHttpServerConfig::default()
        .disable_allowed_hosts()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(usize::MAX);
    let sessions = Arc::new(NeverSessionManager::default());
    let service = StreamableHttpService::new(move || Ok(Handler(toolbox.clone())), sessions, config);
    service.handle(request).await.map(Body::new)
}

struct Handler<T>(T);

impl From<Refusal> for ErrorData {
    fn from(refusal: Refusal) -> ErrorData {
        match refusal {
            Refusal::BadRequest(message) => ErrorData::invalid_params(message, None),
            Refusal::Internal(message) => ErrorData::internal_error(message, None),
        }
    }
}

impl<T: Toolbox> ServerHandler for Handler<T> {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("lingshu", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        request: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let (tools, next_cursor) = self.0.list(request.and_then(|request| request.cursor)).await?;
        let tools = tools.into_iter().map(|Tool { name, title, description, schema, is_read_only }| {
            let hints = ToolAnnotations::new().read_only(is_read_only);
            rmcp::model::Tool::new(name, description, schema).with_title(title).with_annotations(hints)
        });
        let page =
            ListToolsResult::with_all_items(tools.collect()).with_ttl_ms(0).with_cache_scope(CacheScope::Private);
        Ok(ListToolsResult { next_cursor, ..page })
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let result = match self.0.call(&request.name, request.arguments.unwrap_or_default()).await? {
            Outcome::Done(value) => CallToolResult::structured(value),
            Outcome::Failed(value) => CallToolResult::structured_error(value),
        };
        Ok(result.into())
    }
}
