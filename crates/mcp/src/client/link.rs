//! What a session shares with its transport: whether the way to the server still stands, and if not, why.

use std::sync::Arc;

use lingshu_gate::{Failure, LIGHT_WORK, off_thread_unless};
use lingshu_table::number::parse_json;
use rmcp::model::ServerJsonRpcMessage;
use rmcp::transport::DynamicTransportError;
use rmcp::transport::streamable_http_client::StreamableHttpError;
use serde_json::Value;
use tokio::sync::SetOnce;

pub const LARGEST_MESSAGE: usize = 16 << 20;

#[derive(Clone, Default)]
pub struct Link(Arc<SetOnce<String>>);

impl Link {
    /// The first reason stands.
    pub fn end(&self, reason: impl ToString) {
        let _ = self.0.set(reason.to_string());
    }

    pub fn reason(&self) -> Option<&str> {
        self.0.get().map(String::as_str)
    }

    pub async fn ended(&self) -> &str {
        self.0.wait().await
    }
}

pub fn too_large() -> String {
    format!("the MCP server sent a message past the limit of {} MiB", LARGEST_MESSAGE >> 20)
}

pub fn closed() -> &'static str {
    "the MCP server closed the connection"
}

/// Long numbers become text, as they do everywhere.
pub async fn read_json(text: String) -> Result<Option<Value>, Failure> {
    off_thread_unless(text.len() < LIGHT_WORK, move || parse_json(&text)).await
}

/// None for what is no message, such as a banner.
pub async fn read_message(text: String) -> Result<Option<ServerJsonRpcMessage>, Failure> {
    Ok(read_json(text).await?.and_then(|json| serde_json::from_value(json).ok()))
}

/// A failure on its way through the SDK.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Fault(pub Failure);

pub fn failure_of(DynamicTransportError { error, .. }: DynamicTransportError) -> Failure {
    match (error.downcast_ref::<Fault>(), error.downcast_ref::<StreamableHttpError<Fault>>()) {
        (Some(fault), _) | (_, Some(StreamableHttpError::Client(fault))) => fault.0.clone(),
        _ => Failure::uncertain(error),
    }
}
