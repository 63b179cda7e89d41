//! A request and its reply, whatever the protocol.

use std::ops::AddAssign;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::{Model, Provider};

/// Models differ, from a few hundred to a few thousand.
const TOKENS_OF_AN_IMAGE: u64 = 2000;

/// Is shown each body just as it is sent.
pub type Witness = Arc<dyn Fn(&Value) + Send + Sync>;

#[derive(Clone, Default)]
pub struct Chat {
    pub messages: Vec<Message>,
    /// Asks for JSON of this shape. Not every server obeys, so the caller validates.
    pub schema: Option<Value>,
    pub temperature: Option<f64>,
    pub max_tokens: Option<u32>,
    pub tools: Vec<Tool>,
    /// As the model likes unless named.
    pub thinking: Option<bool>,
    /// It goes in `X-Request-Id`, so it changes nothing that a server has cached.
    pub id: Option<String>,
    pub witness: Option<Witness>,
}

#[derive(Clone, Debug)]
pub struct Tool {
    pub name: String,
    pub description: String,
    /// A JSON Schema.
    pub parameters: Value,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ToolCall {
    pub id: String,
    pub name: String,
    /// As the model wrote them, which may not be JSON.
    pub arguments: String,
}

#[derive(Clone, Debug)]
pub struct Message {
    pub role: Role,
    pub text: String,
    pub images: Vec<Image>,
    /// The assistant's.
    pub reasoning: String,
    /// Those that the assistant made, or the one that a tool answers.
    pub calls: Vec<ToolCall>,
}

#[derive(Clone, Debug)]
pub struct Image {
    kind: &'static str,
    base64: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    System,
    User,
    Assistant,
    Tool,
}

#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub text: String,
    pub reasoning: String,
    pub calls: Vec<ToolCall>,
    pub finish: Finish,
    pub usage: Usage,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Finish {
    #[default]
    Whole,
    /// Cut off by the token limit or by the end of the context window.
    Length,
    /// Stopped by the server for the reason that it gave, such as a content filter.
    Stopped(String),
}

/// As the server counted, if it said.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub input_tokens: Option<u64>,
    pub output_tokens: Option<u64>,
}

impl AddAssign for Usage {
    fn add_assign(&mut self, more: Usage) {
        self.input_tokens = self.input_tokens.zip(more.input_tokens).map(|(sum, more)| sum.saturating_add(more));
        self.output_tokens = self.output_tokens.zip(more.output_tokens).map(|(sum, more)| sum.saturating_add(more));
    }
}

impl Chat {
    /// Fewer tokens than any tokenizer makes of ordinary text of this length.
    pub fn fewest_tokens(&self) -> u64 {
        let fewest = |text: &str| count(text, u8::is_ascii_alphanumeric) / 8 + wide_characters(text) / 3;
        self.messages.iter().map(|message| fewest(&message.text)).sum()
    }

    pub fn likely_tokens(&self) -> u64 {
        let tools = self.tools.iter().map(|tool| likely_tokens(&tool.as_json().to_string()));
        self.messages.iter().map(Message::likely_tokens).chain(tools).sum()
    }

    /// The part of a request that both protocols spell alike, but for the messages' own form.
    pub(crate) fn body(&self, model: &Model) -> Value {
        let messages = Vec::from_iter(self.messages.iter().map(|message| message.as_json(model.provider)));
        let mut body = json!({"model": model.name, "messages": messages, "stream": true});
        if !self.tools.is_empty() {
            body["tools"] = self.tools.iter().map(Tool::as_json).collect();
        }
        body
    }
}

impl Tool {
    fn as_json(&self) -> Value {
        let Tool { name, description, parameters } = self;
        json!({"type": "function", "function": {"name": name, "description": description, "parameters": parameters}})
    }
}

impl ToolCall {
    fn as_json(&self, provider: Provider) -> Value {
        let ToolCall { id, name, arguments } = self;
        let arguments = match provider {
            Provider::Ollama => serde_json::from_str(arguments).unwrap_or(json!({})),
            _ => json!(arguments),
        };
        json!({"id": id, "type": "function", "function": {"name": name, "arguments": arguments}})
    }
}

impl Message {
    pub fn new(role: Role, text: String) -> Message {
        Message { role, text, images: Vec::new(), reasoning: String::new(), calls: Vec::new() }
    }

    pub fn likely_tokens(&self) -> u64 {
        let texts = [&self.text, &self.reasoning].into_iter().chain(self.calls.iter().map(|call| &call.arguments));
        texts.map(|text| likely_tokens(text)).sum::<u64>() + TOKENS_OF_AN_IMAGE * self.images.len() as u64
    }

    fn as_json(&self, provider: Provider) -> Value {
        let Message { role, text, images, reasoning, calls } = self;
        let name = match role {
            Role::System => "system",
            Role::User => "user",
            Role::Assistant => "assistant",
            Role::Tool => "tool",
        };
        let mut message = json!({"role": name, "content": text});
        match provider {
            _ if images.is_empty() => {}
            Provider::Ollama => message["images"] = images.iter().map(|image| image.base64.as_str()).collect(),
            _ => {
                let image = |Image { kind, base64 }: &Image| json!({"type": "image_url", "image_url": {"url": format!("data:image/{kind};base64,{base64}")}});
                let words = (!text.is_empty()).then(|| json!({"type": "text", "text": text}));
                message["content"] = images.iter().map(image).chain(words).collect();
            }
        }
        match (role, provider, calls.first()) {
            (_, _, None) => {}
            (Role::Tool, Provider::Ollama, Some(call)) => message["tool_name"] = json!(call.name),
            (Role::Tool, _, Some(call)) => message["tool_call_id"] = json!(call.id),
            _ => message["tool_calls"] = calls.iter().map(|call| call.as_json(provider)).collect(),
        }
        // Reasoning goes back with the calls that it led to. DeepSeek wants the key in every reply, even if empty.
        if *role == Role::Assistant && (!calls.is_empty() || provider == Provider::DeepSeek) {
            let keys: &[&str] = match provider {
                Provider::Ollama => &["thinking"],
                // Its older releases know only the second.
                Provider::Vllm => &["reasoning", "reasoning_content"],
                _ => &["reasoning_content"],
            };
            keys.iter().for_each(|key| message[*key] = json!(reasoning));
        }
        message
    }
}

impl Image {
    /// None, unless it is of a format that models take.
    pub fn new(bytes: &[u8]) -> Option<Image> {
        let kind = match bytes {
            [0x89, b'P', b'N', b'G', ..] => "png",
            [0xff, 0xd8, 0xff, ..] => "jpeg",
            [b'G', b'I', b'F', b'8', ..] => "gif",
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "webp",
            _ => return None,
        };
        Some(Image { kind, base64: BASE64_STANDARD.encode(bytes) })
    }
}

/// A generous guess.
pub fn likely_tokens(text: &str) -> u64 {
    // Many tokenizers give each digit and each mark a token of its own.
    let marks = count(text, |byte| byte.is_ascii_digit() || byte.is_ascii_punctuation());
    // The first bytes of letters such as the Cyrillic ones.
    let letters = count(text, |&byte| byte.is_ascii_alphabetic() || (0xc0..0xe0).contains(&byte));
    letters / 3 + marks + wide_characters(text)
}

/// Counted by their first bytes. These are the Chinese characters, among others.
fn wide_characters(text: &str) -> u64 {
    count(text, |&byte| byte >= 0xe0)
}

fn count(text: &str, wanted: impl Fn(&u8) -> bool) -> u64 {
    text.bytes().filter(wanted).count() as u64
}

impl Finish {
    pub(crate) fn from_reason(reason: &str) -> Finish {
        match reason {
            "length" | "max_tokens" | "model_length" => Finish::Length,
            "content_filter" | "sensitive" | "insufficient_system_resource" | "abort" | "error" | "network_error" => {
                Finish::Stopped(reason.to_owned())
            }
            _ => Finish::Whole,
        }
    }
}
