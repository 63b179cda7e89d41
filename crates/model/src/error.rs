use std::time::Duration;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Net(#[from] lingshu_net::Error),
    #[error("the model server answered {status}: {message}")]
    Status { status: u16, retry_after: Option<Duration>, message: String },
    #[error("the model failed while it was replying: {0}")]
    Failed(String),
    #[error("the model's reply broke off before its end")]
    Unfinished,
    #[error("the model `{0}` cannot see images. Choose a vision model")]
    Blind(String),
    #[error("the answer is not in this provider's protocol. Check the model's `provider` and `url`. It began: {0}")]
    Garbled(String),
    #[error(
        "the prompt has at least {tokens} tokens, and the model's context window holds {window}. Shorten it, or \
         raise `context_size` in a model connection"
    )]
    PromptTooLong { tokens: u64, window: u32 },
    #[error("the model kept repeating itself, so its reply was stopped")]
    Babbling,
    #[error("the model's reply was stopped at the size limit of {} MiB", crate::writing::LONGEST_REPLY >> 20)]
    Endless,
    #[error("the model `{0}` is not made for embedding. Choose one that is, such as bge-m3")]
    NoEmbedder(String),
    #[error("the model's server did not answer with one usable vector for each text")]
    BadVectors,
    /// By the listener.
    #[error("{0}")]
    Halted(String),
}

impl Error {
    /// Fewer or shorter texts may do better. llama.cpp answers one that is too long with 500.
    pub fn may_be_the_input(&self) -> bool {
        matches!(self, Error::Status { status: 400 | 413 | 422 | 500, .. } | Error::BadVectors)
    }

    /// The model never began on the request.
    pub fn is_refusal(&self) -> bool {
        use lingshu_net::Error::{Closed, Invalid, Refused, Screened, Unreachable};
        let was_not_sent =
            matches!(self, Error::Net(Refused { .. } | Closed(_) | Screened(_) | Invalid(_) | Unreachable(_)));
        was_not_sent || matches!(self, Error::Status { .. } | Error::Blind(_) | Error::PromptTooLong { .. })
    }
}
