//! Getting a message to people: by e-mail, through chat services' robots, or to a webhook.
//!
//! Each piece that arrives is marked in the step's record, so another attempt sends only the rest.

pub mod chat;
pub mod mail;

use std::time::Duration;

use lingshu_gate::{Failure, FailureKind};
use sha2::{Digest, Sha256};

/// Breaks up text that the other side would take for markup.
const INVISIBLE_SPACE: char = '\u{200b}';

#[derive(Clone, Default)]
pub struct Message {
    /// One line, or empty.
    pub title: String,
    pub text: String,
    /// What they are depends on the channel.
    pub to: Vec<String>,
    pub attachments: Vec<Attachment>,
}

#[derive(Clone)]
pub struct Attachment {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Attachment {
    fn media_type(&self) -> &'static str {
        mime_guess::from_path(&self.name).first_raw().unwrap_or("application/octet-stream")
    }
}

pub enum Delivery {
    /// In this many pieces for each recipient.
    Done { parts: usize },
    /// The service takes no more for so long. Deliver the same message again then.
    Later(Duration),
}

pub enum Error {
    /// The other side does not accept the password, token or signature.
    Credentials(String),
    Failed(Failure),
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Error {
        Error::Failed(failure)
    }
}

impl From<lingshu_net::Error> for Error {
    fn from(error: lingshu_net::Error) -> Error {
        Error::Failed(error.into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error {
            Error::Credentials(message) => Failure::permanent(message),
            Error::Failed(failure) => failure,
        }
    }
}

/// A short name for these texts that does not give them away.
fn fingerprint(texts: &[&str]) -> String {
    hex::encode(&Sha256::digest(texts.join("\0"))[..16])
}

/// One failure for the recipients who were `missed`, out of `all`. The gravest of them decides its kind.
fn shortfall(missed: Vec<(&str, Failure)>, all: usize) -> Result<(), Failure> {
    let names = Vec::from_iter(missed.iter().map(|(name, _)| *name)).join("`, `");
    let gravity = |(_, failure): &(_, Failure)| match failure.kind {
        FailureKind::Permanent => 0,
        FailureKind::NotApplied => 1,
        FailureKind::Uncertain => 2,
    };
    let Some((_, mut failure)) = missed.into_iter().max_by_key(gravity) else { return Ok(()) };
    if all > 1 {
        failure.message = format!("only `{names}` did not get it: {}", failure.message);
    }
    Err(failure)
}
