//! A request and its reply, whatever the protocol.

use std::ops::AddAssign;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::Protocol;

/// Models differ, from a few hundred to a few thousand.
const TOKENS_OF_AN_IMAGE: u64 = 2000;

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
    pub images: Vec<Image>,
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

    pub(crate) fn likely_tokens(&self) -> u64 {
        let likely = |it: &Message| likely_tokens(&it.text) + TOKENS_OF_AN_IMAGE * it.images.len() as u64;
        self.messages.iter().map(likely).sum()
    }

    pub(crate) fn messages_as_json(&self, protocol: Protocol) -> Value {
        self.messages.iter().map(|message| message.as_json(protocol)).collect()
    }
}

impl Message {
    pub fn new(role: Role, text: String) -> Message {
        Message { role, text, images: Vec::new() }
    }

    fn as_json(&self, protocol: Protocol) -> Value {
        let Message { role, text, images } = self;
        let role = match role {
            Role::System => "system",
            Role::User => "user",
        };
        match protocol {
            _ if images.is_empty() => json!({"role": role, "content": text}),
            Protocol::Ollama => {
                json!({"role": role, "content": text, "images": Vec::from_iter(images.iter().map(|it| &it.base64))})
            }
            Protocol::OpenAi => {
                let image = |Image { kind, base64 }: &Image| json!({"type": "image_url", "image_url": {"url": format!("data:image/{kind};base64,{base64}")}});
                let words = (!text.is_empty()).then(|| json!({"type": "text", "text": text}));
                json!({"role": role, "content": Vec::from_iter(images.iter().map(image).chain(words))})
            }
        }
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
