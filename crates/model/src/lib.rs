//! Clients for Ollama's native API and for OpenAI-compatible servers.
//!
//! Replies are streamed, and count only once their end marker has come. Dropping a call closes its
//! connection, which tells the server to stop generating.

mod audio;
mod chat;
mod embed;
mod error;
mod ollama;
mod openai;
mod seats;
mod survey;
mod wire;
mod writing;

pub use audio::Recording;
pub use chat::{Chat, Finish, Image, Message, Reply, Role, Tool, ToolCall, Usage, Witness, likely_tokens};
pub use error::Error;
use lingshu_net::{Outbound, Url};
use schemars::JsonSchema;
pub use seats::Seat;
use serde::{Deserialize, Serialize};
pub use survey::{InstalledModel, Survey};
use writing::Writing;
pub use writing::{Listener, Piece};

const LONGEST_PLACEHOLDER_KEY: usize = 11;

// All but Ollama speak OpenAI's protocol, and differ in how they treat reasoning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Provider {
    Ollama,
    DeepSeek,
    DashScope,
    Vllm,
    LlamaCpp,
    OpenAi,
}

/// A model on a server. It has no `Debug`, so its key cannot be printed.
pub struct Model {
    pub provider: Provider,
    pub url: Url,
    pub name: String,
    pub key: Option<String>,
    /// In tokens. Without it, Ollama is given a window that fits the request.
    pub context_size: Option<u32>,
    /// The most requests that its server is sent at once.
    pub concurrency: Option<u32>,
}

impl Model {
    pub async fn chat(&self, outbound: &Outbound, chat: &Chat) -> Result<Reply, Error> {
        self.stream(outbound, chat, &mut |_: Piece<'_>| Ok(())).await
    }

    pub async fn stream(&self, outbound: &Outbound, chat: &Chat, listener: Listener<'_>) -> Result<Reply, Error> {
        let mut writing = Writing::new(listener);
        match self.provider {
            Provider::Ollama => ollama::chat(self, outbound, chat, &mut writing).await?,
            _ => openai::chat(self, outbound, chat, &mut writing).await?,
        }
        Ok(writing.finish())
    }

    /// Local servers take any key, and people give words such as `ollama` or `none`.
    pub fn has_placeholder_key(&self) -> bool {
        self.key.as_ref().is_some_and(|key| key.len() <= LONGEST_PLACEHOLDER_KEY)
    }

    /// Whether the server takes our key and has this model. Some list their models to anyone, so
    /// an OpenAI-compatible one is asked for a few tokens instead.
    pub async fn check(&self, outbound: &Outbound) -> Result<(), Error> {
        match self.provider {
            Provider::Ollama => ollama::show(self, outbound).await.map(drop),
            _ => {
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
