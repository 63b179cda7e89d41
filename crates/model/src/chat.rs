//! A request and its reply, whatever the protocol.

use serde_json::{Value, json};

#[derive(Clone, Debug, Default)]
pub struct Chat {
    pub messages: Vec<Message>,
    /// Asks for JSON of this shape. Not every server obeys, so the caller validates.
    pub schema: Option<Value>,
    pub temperature: Option<f64>,
    pub max_tokens: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Message {
    pub role: Role,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    System,
    User,
}

#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub text: String,
    pub reasoning: String,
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

impl Chat {
    /// Fewer tokens than any tokenizer makes of ordinary text of this length.
    pub fn fewest_tokens(&self) -> u64 {
        self.count(u8::is_ascii_alphanumeric) / 8 + self.wide_characters() / 3
    }

    /// A generous guess.
    pub(crate) fn likely_tokens(&self) -> u64 {
        // Many tokenizers give each digit and each mark a token of its own.
        let marks = self.count(|byte| byte.is_ascii_digit() || byte.is_ascii_punctuation());
        self.count(u8::is_ascii_alphabetic) / 3 + marks + self.wide_characters()
    }

    pub(crate) fn messages_as_json(&self) -> Value {
        let role = |role| match role {
            Role::System => "system",
            Role::User => "user",
        };
        self.messages.iter().map(|message| json!({"role": role(message.role), "content": message.text})).collect()
    }

    /// Counted by their first bytes. These are the Chinese characters, among others.
    fn wide_characters(&self) -> u64 {
        self.count(|&byte| byte >= 0xe0)
    }

    fn count(&self, wanted: impl Fn(&u8) -> bool) -> u64 {
        self.messages.iter().flat_map(|message| message.text.bytes()).filter(wanted).count() as u64
    }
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
