//! A Feishu or Lark group's custom robot.

use std::time::Duration;

use lingshu_core::Time;
use lingshu_gate::{Call, Failure};
use serde_json::json;

use super::hook::signature;
use super::text::Room;
use super::wire::{self, Meaning};
use super::{Hook, Pace, Piece, Rate, Service};
use crate::{Error, Message};

const NAME: &str = "Feishu";
const RATES: &[Rate] = &[Rate::per_second(5), Rate::per_minute(100)];

pub struct Feishu {
    pub hook: Hook,
    pub keyword: String,
}

impl Service for Feishu {
    fn pieces<'a>(&self, message: &'a Message) -> Result<Vec<Piece<'a>>, Failure> {
        wire::refuse_files(NAME, message)?;
        let is_open_id =
            |text: &str| text.strip_prefix("ou_").is_some_and(|id| id.bytes().all(|b| b.is_ascii_alphanumeric()));
        let mentions = wire::mentions(message, is_open_id, "Give group members' open ids, which begin with ou_")?;
        Room::in_request(20_000, mentions).parts(message, &self.keyword, mentions)
    }

    fn pace(&self, _: &str) -> Pace {
        Pace::new(&[self.hook.url.as_str()], RATES)
    }

    async fn post(&self, _: &str, piece: &Piece<'_>, call: &Call) -> Result<(), Error> {
        let Piece { text, mentions, .. } = piece;
        let tags = String::from_iter(mentions.iter().map(|id| format!("<at user_id=\"{id}\"></at>")));
        let mut body = json!({"msg_type": "text", "content": {"text": tags + text}});
        if let Some(key) = &self.hook.signing_key {
            let seconds = (Time::now().0 / 1000).to_string();
            let sign = sign(&seconds, key);
            call.conceal(&sign);
            (body["timestamp"], body["sign"]) = (seconds.into(), sign.into());
        }
        let reply = wire::post(NAME, self.hook.url.clone(), body, call).await?;
        reply.judge(["code", "msg"], meaning, call).map(drop)
    }
}

fn sign(seconds: &str, key: &str) -> String {
    signature(format!("{seconds}\n{key}").as_bytes(), &[])
}

fn meaning(code: i64) -> Meaning {
    match code {
        19001 => Meaning::Credentials(wire::CHECK_ADDRESS),
        19021 => Meaning::Credentials("Check the connection's signing secret, and this server's clock"),
        19022 => Meaning::Refused("Add this server's public address to the robot's allowed addresses"),
        19024 => Meaning::Refused("Put one of the robot's keywords in the connection"),
        11232 | 99991400 => Meaning::Throttled(Duration::from_secs(20)),
        _ => Meaning::Unknown,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_secret_is_in_the_key_and_the_message_is_empty() {
        assert_eq!(super::sign("1700000000", "SECtest"), "G7XpBpG8NgG02fJOAhX6FRAObIljmFoxVReo8I62pEk=");
    }
}
