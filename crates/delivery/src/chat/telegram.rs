//! A Telegram bot.

use std::time::Duration;

use lingshu_gate::{Call, Failure};
use lingshu_net::Url;
use serde_json::json;

use super::text::Room;
use super::wire::{self, Meaning, Reply};
use super::{Pace, Piece, Rate, Service};
use crate::{Error, Message};

const NAME: &str = "Telegram";
const PERSON: &[Rate] = &[Rate::per_second(1)];
const GROUP: &[Rate] = &[Rate::per_second(1), Rate::per_minute(20)];
const ROOM: Room = Room { most: 4096, weight: char::len_utf16 };

pub struct Telegram {
    pub server: Url,
    pub token: String,
    /// For a message that names none.
    pub chat: String,
}

impl Service for Telegram {
    fn pieces<'a>(&self, message: &'a Message) -> Result<Vec<Piece<'a>>, Failure> {
        wire::refuse_files_under(1, NAME, message)?;
        let mut pieces = ROOM.parts(message, "", &[])?;
        pieces.extend(Piece::files(message));
        Ok(pieces)
    }

    fn chats<'a>(&'a self, message: &'a Message) -> Vec<&'a str> {
        if message.to.is_empty() { vec![&self.chat] } else { message.to.iter().map(String::as_str).collect() }
    }

    fn pace(&self, chat: &str) -> Pace {
        Pace::new(&[&self.token, chat], if chat.starts_with(['-', '@']) { GROUP } else { PERSON })
    }

    async fn post(&self, chat: &str, piece: &Piece<'_>, call: &Call) -> Result<(), Error> {
        let reply = match piece.file {
            None => {
                // For a preview, Telegram would visit the links that are in the data.
                let body = json!({"chat_id": chat, "text": piece.text, "link_preview_options": {"is_disabled": true}});
                wire::post(NAME, self.address("sendMessage"), body, call).await?
            }
            Some(file) => {
                let form = wire::form_with("document", file)?.text("chat_id", chat.to_owned());
                wire::upload(NAME, self.address("sendDocument"), form, call).await?
            }
        };
        judge(&reply, call)
    }
}

impl Telegram {
    /// Proves the token, and that the bot knows its chat, without sending anything.
    pub async fn check(&self, call: &Call) -> Result<(), Error> {
        judge(&wire::post(NAME, self.address("getChat"), json!({"chat_id": self.chat}), call).await?, call)
    }

    fn address(&self, method: &str) -> Url {
        let mut url = self.server.clone();
        if let Ok(mut path) = url.path_segments_mut() {
            path.pop_if_empty().extend([&format!("bot{}", self.token), method]);
        }
        url
    }
}

fn judge(reply: &Reply, call: &Call) -> Result<(), Error> {
    if reply.json["ok"] == true {
        return Ok(());
    }
    let Some(code) = reply.json["error_code"].as_i64() else { return Err(reply.unexpected(call)) };
    let details = &reply.json["parameters"];
    if let Some(moved) = details["migrate_to_chat_id"].as_i64() {
        return Err(Failure::permanent(format!("the group has the new chat id {moved}. Use that instead")).into());
    }
    let meaning = match (code, details["retry_after"].as_u64()) {
        (_, Some(seconds)) => Meaning::Throttled(Duration::from_secs(seconds)),
        (401 | 404, _) => Meaning::Credentials("Copy the bot's token into the connection again"),
        (400 | 403, _) => {
            Meaning::Refused("Check the chat id, and that the bot is in that group or that person has started it")
        }
        _ => Meaning::Unknown,
    };
    Err(reply.refusal(code, "description", meaning, call))
}
