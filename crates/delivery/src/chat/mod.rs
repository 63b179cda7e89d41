//! Services that take messages over HTTP, a piece at a time and at a limited rate.

mod dingtalk;
mod feishu;
mod hook;
mod pace;
mod telegram;
mod text;
mod webhook;
mod wecom;
mod wire;

use std::time::Duration;

pub use dingtalk::DingTalk;
pub use feishu::Feishu;
pub use hook::Hook;
use lingshu_core::Level;
use lingshu_gate::{Call, Failure, FailureKind};
pub use pace::Pace;
use pace::Rate;
pub use telegram::Telegram;
pub use webhook::Webhook;
pub use wecom::WeCom;

use crate::{Attachment, Delivery, Error, Message, fingerprint, shortfall};

/// A longer wait is left to the engine, where it holds no worker.
const SHORT_WAIT: Duration = Duration::from_secs(2);

/// What one request carries.
pub struct Piece<'a> {
    of: &'a Message,
    /// A part of the message, or else the file's name.
    text: String,
    mentions: &'a [String],
    file: Option<&'a Attachment>,
}

impl<'a> Piece<'a> {
    fn text(of: &'a Message, text: String, mentions: &'a [String]) -> Piece<'a> {
        Piece { of, text, mentions, file: None }
    }

    fn files(of: &'a Message) -> impl Iterator<Item = Piece<'a>> {
        of.attachments.iter().map(move |file| Piece { of, text: file.name.clone(), mentions: &[], file: Some(file) })
    }
}

pub trait Service: Sync {
    /// Refuses, before anything is sent, what the service cannot carry.
    fn pieces<'a>(&self, message: &'a Message) -> Result<Vec<Piece<'a>>, Failure>;

    /// Each is sent all the pieces. A robot has only its own group.
    fn chats<'a>(&'a self, _: &'a Message) -> Vec<&'a str> {
        vec![""]
    }

    fn pace(&self, chat: &str) -> Pace;

    /// A failure that is not applied and names a wait is the service throttling.
    fn post(&self, chat: &str, piece: &Piece<'_>, call: &Call) -> impl Future<Output = Result<(), Error>> + Send;
}

/// A chat that fails keeps no other from getting the message.
pub async fn deliver(service: &impl Service, message: &Message, call: &Call) -> Result<Delivery, Error> {
    let (pieces, chats, marks) = (service.pieces(message)?, service.chats(message), call.marks().await?);
    let (mut missed, mut waits) = (Vec::new(), Vec::new());
    for &chat in &chats {
        for (index, piece) in pieces.iter().enumerate() {
            // With the text, since a connection that was changed meanwhile may divide it differently.
            let mark = fingerprint(&[chat, &index.to_string(), &piece.text]);
            if marks.contains(&mark) {
                continue;
            }
            match post_in_turn(service, chat, piece, call).await {
                Ok(None) => {
                    call.mark(vec![mark]).await?;
                    continue;
                }
                Ok(Some(wait)) => waits.push(wait),
                Err(error) if chats.len() == 1 && index == 0 => return Err(error),
                Err(error) => missed.push((chat, after_parts(error.into(), index, pieces.len()))),
            }
            break;
        }
    }
    let is_in_doubt = missed.iter().any(|(_, failure)| failure.kind == FailureKind::Uncertain);
    if let Some(wait) = waits.into_iter().min().filter(|_| !is_in_doubt) {
        call.log(Level::Info, "the rest has to wait for the service's rate limit");
        return Ok(Delivery::Later(wait));
    }
    shortfall(missed, chats.len())?;
    Ok(Delivery::Done { parts: pieces.len() })
}

fn after_parts(mut failure: Failure, sent: usize, parts: usize) -> Failure {
    if sent > 0 {
        failure.message = format!("{sent} of {parts} parts arrived and will not be sent again: {}", failure.message);
    }
    failure
}

/// Gives how long to wait, if the piece cannot be sent soon.
async fn post_in_turn(
    service: &impl Service,
    chat: &str,
    piece: &Piece<'_>,
    call: &Call,
) -> Result<Option<Duration>, Error> {
    let pace = service.pace(chat);
    loop {
        match pace.take_turn()? {
            Some(wait) if wait > SHORT_WAIT => return Ok(Some(wait)),
            Some(wait) => tokio::time::sleep(wait).await,
            None => match service.post(chat, piece, call).await {
                Ok(()) => {
                    pace.was_accepted();
                    return Ok(None);
                }
                Err(Error::Failed(Failure {
                    kind: FailureKind::NotApplied, retry_after: Some(wait), message, ..
                })) if pace.hold(wait) => {
                    call.log(Level::Warn, message);
                }
                Err(error) => return Err(error),
            },
        }
    }
}
