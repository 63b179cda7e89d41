//! Any system's own address, signed in the manner of Standard Webhooks (standardwebhooks.com).

use base64::prelude::{BASE64_STANDARD, Engine};
use lingshu_core::Time;
use lingshu_gate::{Call, Failure, off_thread};
use lingshu_net::Outbound;
use serde_json::json;

use super::hook::signature;
use super::{Hook, Pace, Piece, Service, wire};
use crate::{Attachment, Error, Message};

pub struct Webhook {
    pub hook: Hook,
    /// The call's, which may also trust a private CA.
    pub outbound: Outbound,
}

impl Service for Webhook {
    fn pieces<'a>(&self, message: &'a Message) -> Result<Vec<Piece<'a>>, Failure> {
        Ok(vec![Piece::text(message, String::new(), &[])])
    }

    fn pace(&self, _: &str) -> Pace {
        Pace::new(&[self.hook.url.as_str()], &[])
    }

    async fn post(&self, _: &str, piece: &Piece<'_>, call: &Call) -> Result<(), Error> {
        let (id, seconds) = (call.idempotency_key(), (Time::now().0 / 1000).to_string());
        let (message, key, head) = (piece.of.clone(), self.hook.signing_key.clone(), format!("{id}.{seconds}."));
        let (body, signed) = off_thread(move || {
            let body = body_of(&message);
            let signed = key.map(|key| sign(&key, &head, &body));
            Ok((body, signed))
        })
        .await?;
        let mut request = wire::json(self.hook.url.clone(), body);
        let headers = [("idempotency-key", id.clone()), ("webhook-id", id), ("webhook-timestamp", seconds)];
        for (name, value) in headers.into_iter().chain(signed.map(|signed| ("webhook-signature", signed))) {
            request.headers_mut().insert(name, value.try_into().map_err(Failure::permanent)?);
        }
        let reply = wire::Reply::read("Webhook", self.outbound.send(request).await?).await;
        if reply.status.is_success() { Ok(()) } else { Err(reply.unexpected(call)) }
    }
}

fn body_of(Message { title, text, to, attachments }: &Message) -> String {
    let file = |file: &Attachment| json!({"name": file.name, "content_type": file.media_type(), "base64": BASE64_STANDARD.encode(&file.bytes)});
    let attachments = Vec::from_iter(attachments.iter().map(file));
    json!({"title": title, "message": text, "to": to, "attachments": attachments}).to_string()
}

fn sign(key: &str, head: &str, body: &str) -> String {
    let decoded = key.strip_prefix("whsec_").and_then(|encoded| BASE64_STANDARD.decode(encoded).ok());
    format!("v1,{}", signature(decoded.as_deref().unwrap_or(key.as_bytes()), &[head.as_bytes(), body.as_bytes()]))
}
