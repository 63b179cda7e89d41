//! E-mail, through an SMTP server.

mod letter;
mod session;

pub use letter::mailbox;
use lettre::Address;
pub use lettre::message::Mailbox;
use lingshu_gate::{Call, Failure, off_thread};
use session::Session;

use crate::{Delivery, Error, Message, fingerprint, shortfall};

#[derive(Clone, Copy, PartialEq)]
pub enum Security {
    Tls,
    /// It fails rather than go on unencrypted.
    StartTls,
    None,
}

pub struct Server {
    pub host: String,
    pub port: u16,
    pub security: Security,
    /// A user name and its password.
    pub login: Option<(String, String)>,
    /// In PEM. It is trusted besides the system's.
    pub authority: Option<String>,
    pub from: Mailbox,
}

impl Server {
    /// Logs in, and leaves again.
    pub async fn check(&self, call: &Call) -> Result<(), Error> {
        Session::open(self, call).await?.close().await;
        Ok(())
    }

    /// One mail to all. A recipient whom the server refuses keeps no other from getting it.
    pub async fn deliver(&self, message: Message, call: &Call) -> Result<Delivery, Error> {
        let recipients = letter::recipients(&message.to)?;
        let (marks, all) = (call.marks().await?, recipients.len());
        let mark = |address: &Address| fingerprint(&[address.as_ref()]);
        let owed = recipients.iter().map(|recipient| recipient.email.clone());
        let owed = Vec::from_iter(owed.filter(|address| !marks.contains(&mark(address))));
        if owed.is_empty() {
            return Ok(Delivery::Done { parts: 1 });
        }
        let (from, key) = (self.from.clone(), call.idempotency_key());
        let letter = off_thread(move || letter::compose(from, recipients, message, &key)).await?;

        let mut session = Session::open(self, call).await?;
        session.begin(&self.from.email, &owed).await?;
        let (mut accepted, mut missed) = (Vec::new(), Vec::new());
        for address in &owed {
            match session.add_recipient(address).await? {
                None => accepted.push(mark(address)),
                Some(refusal) => missed.push((address.as_ref(), refusal)),
            }
        }
        if !accepted.is_empty() {
            session.send(&letter).await?;
            call.mark(accepted).await?;
        }
        session.close().await;
        shortfall(missed, all)?;
        Ok(Delivery::Done { parts: 1 })
    }
}

fn unusable(error: impl std::fmt::Display) -> Failure {
    Failure::permanent(format!("the mail cannot be made: {error}"))
}
