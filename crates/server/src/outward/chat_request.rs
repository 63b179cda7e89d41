//! Reading OpenAI's chat request. What would change the meaning of the answer is honoured or refused; how the
//! model samples is the agent's own setting, and is passed over.

use lingshu_app::{Asked, Error, Inquiry, Result};
use serde::Deserialize;
use serde_json::{Map, Value, json};

#[derive(Deserialize)]
pub(super) struct ChatRequest {
    pub model: String,
    messages: Vec<Message>,
    pub stream: Option<bool>,
    pub stream_options: Option<StreamOptions>,
    response_format: Option<Format>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

#[derive(Deserialize)]
pub(super) struct StreamOptions {
    pub include_usage: Option<bool>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Format {
    Text,
    JsonObject,
    JsonSchema { json_schema: NamedSchema },
}

#[derive(Deserialize)]
struct NamedSchema {
    schema: Option<Value>,
}

#[derive(Deserialize)]
struct Message {
    role: String,
    #[serde(default)]
    content: Value,
    tool_calls: Option<Vec<Value>>,
}

const NO_TOOLS: (&str, &str) =
    ("an agent calls its own tools, and cannot call the client's", "Switch off tool calling in the client.");
const ONLY_TEXT: (&str, &str) =
    ("only text and the user's pictures can be sent here", "Attach other files in Lingshu's own chat.");
const NOT_OFFERED: (&str, &str) = ("an agent cannot honour this parameter", "Leave it out.");

fn unsupported(field: &str, (message, remedy): (&str, &str)) -> Error {
    Error::bad_field(field, "unsupported_parameter", message, remedy)
}

impl Message {
    /// Only the user's may hold pictures.
    fn read(&self, field: &str) -> Result<Asked> {
        let parts = match &self.content {
            Value::Null => &[][..],
            Value::Array(parts) => parts.as_slice(),
            one => std::slice::from_ref(one),
        };
        let mut read = Asked::default();
        for part in parts {
            let picture = part["image_url"]["url"].as_str().or(part["image_url"].as_str());
            match (part.as_str().or(part["text"].as_str()), picture) {
                (Some(text), _) => add_paragraph(&mut read.text, text),
                (_, Some(url)) if self.role == "user" => read.pictures.push(url.to_owned()),
                _ => return Err(unsupported(field, ONLY_TEXT)),
            }
        }
        Ok(read)
    }
}

fn add_paragraph(text: &mut String, more: &str) {
    if !more.trim().is_empty() {
        text.extend([if text.is_empty() { "" } else { "\n\n" }, more]);
    }
}

impl ChatRequest {
    fn refuse_what_cannot_be_honoured(&self) -> Result<()> {
        let forbids_tools = self.others.get("tool_choice").is_some_and(|choice| choice == "none");
        for (name, value) in &self.others {
            let is_unset = [Value::Null, json!([]), json!(""), json!(false), json!({})].contains(value);
            match name.as_str() {
                _ if is_unset => {}
                "tools" | "functions" if !forbids_tools => return Err(unsupported(name, NO_TOOLS)),
                "n" if *value == 1 => {}
                "modalities" if *value == json!(["text"]) => {}
                "n" | "modalities" | "audio" | "stop" | "logprobs" | "logit_bias" | "web_search_options" => {
                    return Err(unsupported(name, NOT_OFFERED));
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub fn into_inquiry(self) -> Result<Inquiry> {
        self.refuse_what_cannot_be_honoured()?;
        let schema = match self.response_format {
            None | Some(Format::Text) => None,
            Some(Format::JsonObject) => Some(json!({"type": "object"})),
            Some(Format::JsonSchema { json_schema }) => Some(json_schema.schema.unwrap_or(json!({}))),
        };
        let mut inquiry = Inquiry { agent: self.model, schema, ..Inquiry::default() };
        for (index, message) in self.messages.iter().enumerate() {
            let (field, role) = (format!("messages[{index}]"), message.role.as_str());
            if matches!(role, "tool" | "function") || message.tool_calls.as_ref().is_some_and(|all| !all.is_empty()) {
                return Err(unsupported(&field, NO_TOOLS));
            }
            let said = message.read(&field)?;
            match (role, inquiry.history.last_mut()) {
                ("system" | "developer" | "assistant", _) if said.is_empty() => {}
                ("system" | "developer", _) => inquiry.instructions.push(said.text),
                ("user", _) => {
                    add_paragraph(&mut inquiry.asked.text, &said.text);
                    inquiry.asked.pictures.extend(said.pictures);
                }
                ("assistant", Some((_, answer))) if inquiry.asked.is_empty() => add_paragraph(answer, &said.text),
                ("assistant", _) => {
                    let mut asked = std::mem::take(&mut inquiry.asked);
                    // A greeting answers nothing, but models' servers want the user to speak first.
                    asked.text.extend(asked.text.is_empty().then_some('…'));
                    inquiry.history.push((asked, said.text));
                }
                _ => return Err(unsupported(&field, ("that is not a role", "Use system, user or assistant."))),
            }
        }
        if inquiry.asked.is_empty() {
            let message = "the messages must end with one of the user";
            return Err(Error::bad_field("messages", "missing", message, "Write something."));
        }
        Ok(inquiry)
    }
}
