//! What a tool has answered.

use lingshu_gate::Failure;
use rmcp::model::CallToolResult;
use serde_json::Value;

pub struct Outcome {
    pub content: Vec<Content>,
    /// Its structured content.
    pub data: Option<Value>,
    /// The tool ran, and says that it failed.
    pub is_error: bool,
}

pub enum Content {
    Text(String),
    File { media_type: String, base64: String },
}

impl Outcome {
    pub(super) fn of(result: CallToolResult) -> Result<Outcome, Failure> {
        let blocks = result.content.into_iter().map(|block| serde_json::to_value(block).map(Content::of));
        Ok(Outcome {
            content: blocks.collect::<Result<_, _>>().map_err(Failure::permanent)?,
            data: result.structured_content,
            is_error: result.is_error == Some(true),
        })
    }
}

impl Content {
    /// Pictures, sounds and embedded resources name their parts alike. A link is named, and never followed.
    fn of(mut block: Value) -> Content {
        let mut block = block.get_mut("resource").map(Value::take).unwrap_or(block);
        let mut take = |key| serde_json::from_value::<String>(block.get_mut(key)?.take()).ok();
        match (take("text"), take("data").or_else(|| take("blob"))) {
            (Some(text), _) => Content::Text(text),
            (_, Some(base64)) => Content::File { media_type: take("mimeType").unwrap_or_default(), base64 },
            _ => Content::Text(Vec::from_iter(["name", "uri"].into_iter().filter_map(take)).join(": ")),
        }
    }
}
