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
}
