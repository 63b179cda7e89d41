//! An agent that another program serves.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

/// It holds no key: each caller brings their own.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(default, deny_unknown_fields)]
#[schema(as = OutsideAgent)]
pub struct Outside {
    /// It takes a POST of JSON.
    pub url: String,
    pub protocol: OutsideProtocol,
    pub auth: OutsideAuth,
    /// The header that carries the key, for `auth: header`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub header: Option<String>,
    /// A request's body.
    #[schema(value_type = Object)]
    pub example: Value,
    /// Where the body holds the message, such as `query` or `messages.0.content`.
    pub message: String,
    /// Where the reply holds the answer, such as `answer`.
    pub answer: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum OutsideProtocol {
    #[default]
    Json,
    /// Its `messages` also carry a conversation's earlier turns.
    Openai,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum OutsideAuth {
    #[default]
    None,
    Bearer,
    Header,
}
