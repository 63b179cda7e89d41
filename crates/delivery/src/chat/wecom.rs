//! A WeCom group's robot.

use std::time::Duration;

use lingshu_gate::{Call, Failure, FailureKind};
use serde_json::{Value, json};

use super::text::Room;
use super::wire::{self, Meaning, Reply};
use super::{Hook, Pace, Piece, Rate, Service};
use crate::{Attachment, Error, Message};

const NAME: &str = "WeCom";
const RATES: &[Rate] = &[Rate::per_minute(20)];
const ROOM: Room = Room { most: 2048, weight: char::len_utf8 };

pub struct WeCom {
    pub hook: Hook,
}

impl Service for WeCom {
    fn pieces<'a>(&self, message: &'a Message) -> Result<Vec<Piece<'a>>, Failure> {
        wire::refuse_files_under(6, NAME, message)?;
        let mut pieces = ROOM.parts(message, "", wire::mentions_by_phone(message)?)?;
        pieces.extend(Piece::files(message));
        Ok(pieces)
    }

    fn pace(&self, _: &str) -> Pace {
        Pace::new(&[self.hook.url.as_str()], RATES)
    }

    async fn post(&self, _: &str, piece: &Piece<'_>, call: &Call) -> Result<(), Error> {
        let body = match piece.file {
            None => {
                json!({"msgtype": "text", "text": {"content": piece.text, "mentioned_mobile_list": piece.mentions}})
            }
            Some(file) => json!({"msgtype": "file", "file": {"media_id": self.upload(file, call).await?}}),
        };
        judge(wire::post(NAME, self.hook.url.clone(), body, call).await?, call).map(drop)
    }
}

impl WeCom {
    async fn upload(&self, file: &Attachment, call: &Call) -> Result<Value, Error> {
        let mut url = self.hook.url.join("upload_media").map_err(Failure::permanent)?;
        url.query_pairs_mut().extend_pairs(self.hook.url.query_pairs()).append_pair("type", "file");
        match wire::upload(NAME, url, wire::form_with("media", file)?, call).await.and_then(|reply| judge(reply, call))
        {
            // Nobody sees an upload until a message names it.
            Err(Error::Failed(failure)) if failure.kind == FailureKind::Uncertain => {
                Err(Failure::not_applied(failure.message).into())
            }
            answer => Ok(answer?["media_id"].take()),
        }
    }
}

fn judge(reply: Reply, call: &Call) -> Result<Value, Error> {
    let meaning = |code| match code {
        -1 => Meaning::Busy,
        93000 => Meaning::Credentials(wire::CHECK_ADDRESS),
        45009 | 45033 => Meaning::Throttled(Duration::from_secs(62)),
        _ => Meaning::Unknown,
    };
    reply.judge(["errcode", "errmsg"], meaning, call)
}
