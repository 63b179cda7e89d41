//! A DingTalk group's custom robot.

use std::time::Duration;

use lingshu_core::Time;
use lingshu_gate::{Call, Failure};
use serde_json::json;

use super::hook::signature;
use super::text::Room;
use super::wire::{self, Meaning};
use super::{Hook, Pace, Piece, Rate, Service};
use crate::{Error, Message};

const NAME: &str = "DingTalk";
const RATES: &[Rate] = &[Rate::per_minute(20)];
/// How long a robot that went too fast is shut out.
const BLOCK: Duration = Duration::from_secs(610);

pub struct DingTalk {
    pub hook: Hook,
    pub keyword: String,
}

impl Service for DingTalk {
    fn pieces<'a>(&self, message: &'a Message) -> Result<Vec<Piece<'a>>, Failure> {
        wire::refuse_files(NAME, message)?;
        let mentions = wire::mentions_by_phone(message)?;
        Room::in_request(20_000, mentions).parts(message, &self.keyword, mentions)
    }

    fn pace(&self, _: &str) -> Pace {
        Pace::new(&[self.hook.url.as_str()], RATES)
    }

    async fn post(&self, _: &str, piece: &Piece<'_>, call: &Call) -> Result<(), Error> {
        let Piece { text, mentions, .. } = piece;
        let body =
            json!({"msgtype": "text", "text": {"content": text}, "at": {"atMobiles": mentions, "isAtAll": false}});
        let mut url = self.hook.url.clone();
        if let Some(key) = &self.hook.signing_key {
            let milliseconds = Time::now().0.to_string();
            let sign = sign(&milliseconds, key);
            call.conceal(&sign);
            url.query_pairs_mut().append_pair("timestamp", &milliseconds).append_pair("sign", &sign);
        }
        let reply = wire::post(NAME, url, body, call).await?;
        reply.judge(["errcode", "errmsg"], meaning, call).map(drop)
    }
}

fn sign(milliseconds: &str, key: &str) -> String {
    signature(key.as_bytes(), &[format!("{milliseconds}\n{key}").as_bytes()])
}

fn meaning(code: i64) -> Meaning {
    match code {
        -1 => Meaning::Busy,
        300001 | 300005 | 400101 => Meaning::Credentials(wire::CHECK_ADDRESS),
        310000 => {
            Meaning::Credentials("Make the connection's signing secret and keyword match the robot's security settings")
        }
        130101 | 410100 => Meaning::Throttled(BLOCK),
        _ => Meaning::Unknown,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_secret_is_the_key_and_is_in_the_message() {
        assert_eq!(super::sign("1700000000000", "SECtest"), "aZLLrriXgn05YbwaGR7knYsLeJADjr9NwLaNNKpxh4g=");
    }
}
