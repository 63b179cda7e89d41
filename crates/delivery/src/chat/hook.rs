//! An address that is itself the right to send, and the key that signs for it.

use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use lingshu_gate::Call;
use lingshu_net::Url;
use sha2::Sha256;

/// A part of an address that is shorter than this is a word such as `webhook`, and no token.
const SHORTEST_TOKEN: usize = 12;

pub struct Hook {
    pub url: Url,
    pub signing_key: Option<String>,
}

impl Hook {
    /// The address and, after white space, the signing secret if there is one.
    pub fn parse(secret: &str) -> Option<Hook> {
        let mut words = secret.split_whitespace();
        let url = Url::parse(words.next()?).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
        let signing_key = words.next().map(str::to_owned);
        (words.next().is_none() && !url.authority().contains('@')).then_some(Hook { url, signing_key })
    }

    /// A server may repeat any piece of it.
    pub fn conceal(&self, call: &Call) {
        let values = self.url.query_pairs().map(|(_, value)| value);
        let pieces = self.url.path().split('/').map(Into::into).chain(values);
        pieces.filter(|piece| piece.len() >= SHORTEST_TOKEN).for_each(|token| call.conceal(&token));
        [self.url.as_str()].into_iter().chain(self.signing_key.as_deref()).for_each(|whole| call.conceal(whole));
    }
}

/// HMAC-SHA256, in base64.
pub fn signature(key: &[u8], message: &[&[u8]]) -> String {
    let mut mac = Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes a key of any length");
    message.iter().for_each(|piece| mac.update(piece));
    BASE64_STANDARD.encode(mac.finalize().into_bytes())
}
