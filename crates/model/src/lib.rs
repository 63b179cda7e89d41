//! Clients for Ollama's native API and for OpenAI-compatible servers.
//!
//! Replies are streamed, and count only once their end marker has come. Dropping a call closes its
//! connection, which tells the server to stop generating.

mod audio;
mod chat;
mod error;
mod ollama;
mod openai;
mod reasoning;
mod wire;

pub use audio::Recording;
pub use chat::{Chat, Finish, Image, Message, Reply, Role, Tool, ToolCall, Usage, likely_tokens};
pub use error::Error;
use lingshu_net::{Outbound, Url};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Ollama,
    OpenAi,
}

/// A model on a server. It has no `Debug`, so its key cannot be printed.
pub struct Model {
    pub protocol: Protocol,
    pub url: Url,
    pub name: String,
    pub key: Option<String>,
    /// In tokens. Without it, Ollama is given a window that fits the request.
    pub context_size: Option<u32>,
}

/// Is given each piece of text and of reasoning as it comes.
pub type Listener<'a> = &'a (dyn Fn(&str, &str) + Sync);

impl Model {
    pub async fn chat(&self, outbound: &Outbound, chat: &Chat) -> Result<Reply, Error> {
        self.stream(outbound, chat, &|_, _| {}).await
    }

    pub async fn stream(&self, outbound: &Outbound, chat: &Chat, listener: Listener<'_>) -> Result<Reply, Error> {
        let mut reply = match self.protocol {
            Protocol::Ollama => ollama::chat(self, outbound, chat, listener).await?,
            Protocol::OpenAi => openai::chat(self, outbound, chat, listener).await?,
        };
        reasoning::separate(&mut reply);
        Ok(reply)
    }

    /// Whether the server takes our key and has this model. Some list their models to anyone, so
    /// an OpenAI-compatible one is asked for a few tokens instead.
    pub async fn check(&self, outbound: &Outbound) -> Result<(), Error> {
        match self.protocol {
            Protocol::Ollama => ollama::show(self, outbound).await.map(drop),
            Protocol::OpenAi => {
                let messages = vec![Message::new(Role::User, "Say OK.".to_owned())];
                self.chat(outbound, &Chat { messages, max_tokens: Some(16), ..Chat::default() }).await.map(drop)
            }
        }
    }

    /// Some servers cut a long prompt without a word, so one that cannot fit is not sent.
    fn check_fit(&self, chat: &Chat, window: u32) -> Result<(), Error> {
        match chat.fewest_tokens() {
            tokens if tokens > u64::from(window) => Err(Error::PromptTooLong { tokens, window }),
            _ => Ok(()),
        }
    }
}
