//! A message as a mail.

use lettre::message::header::{ContentTransferEncoding, ContentType, HeaderName, HeaderValue};
use lettre::message::{Attachment, Body, Mailbox, MultiPart, SinglePart};
use lingshu_core::excerpt;
use lingshu_gate::Failure;

use super::unusable;
use crate::{INVISIBLE_SPACE, Message};

const LONGEST_BORROWED_SUBJECT: usize = 60;

/// `name@example.com`, or `Name <name@example.com>`.
pub fn mailbox(text: &str) -> Option<Mailbox> {
    text.trim().parse().ok().filter(|_| !text.trim().contains(char::is_control))
}

pub fn recipients(to: &[String]) -> Result<Vec<Mailbox>, Failure> {
    if to.is_empty() {
        return Err(Failure::permanent("an e-mail needs recipients. Name them here, or in the connection"));
    }
    let wrong = |text: &str| Failure::permanent(format!("`{}` is not an e-mail address", excerpt(text)));
    to.iter().map(|text| mailbox(text).ok_or_else(|| wrong(text))).collect()
}

/// `key` makes the Message-ID, by which mail programs know a mail that came twice.
pub fn compose(from: Mailbox, to: Vec<Mailbox>, message: Message, key: &str) -> Result<Vec<u8>, Failure> {
    let Message { mut title, text, attachments, .. } = message;
    if title.is_empty() {
        title.extend(text.trim().chars().take_while(|letter| !letter.is_control()).take(LONGEST_BORROWED_SUBJECT));
    }
    // Mail programs would decode what looks like an encoded word, line breaks and all.
    let title = title.replace("=?", &format!("={INVISIBLE_SPACE}?"));
    let id = format!("<{key}@{}>", Some(from.email.domain()).filter(|name| name.is_ascii()).unwrap_or("lingshu"));
    // So that nobody's out-of-office reply answers it.
    let automatic = HeaderValue::new(HeaderName::new_from_ascii_str("Auto-Submitted"), "auto-generated".to_owned());
    let head = lettre::Message::builder().from(from).subject(title).message_id(Some(id)).raw_header(automatic);
    let head = to.into_iter().fold(head, |head, recipient| head.to(recipient));

    let text = SinglePart::builder().header(ContentType::TEXT_PLAIN).body(in_base64(text.into())?);
    if attachments.is_empty() {
        return Ok(head.singlepart(text).map_err(unusable)?.formatted());
    }
    let mut parts = MultiPart::mixed().singlepart(text);
    for file in attachments {
        let media_type = ContentType::parse(file.media_type()).map_err(unusable)?;
        parts = parts.singlepart(Attachment::new(file.name).body(in_base64(file.bytes.into())?, media_type));
    }
    Ok(head.multipart(parts).map_err(unusable)?.formatted())
}

/// No server changes it, or finds a command in it.
fn in_base64(content: lettre::message::MaybeString) -> Result<Body, Failure> {
    Body::new_with_encoding(content, ContentTransferEncoding::Base64).map_err(|_| unusable("base64"))
}
