//! The chat services on loopback, as strict as their documents: formats, signatures, sizes and rates.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::http::{HeaderMap, StatusCode, Uri};
use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use lingshu_core::{Id, Time};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::net::TcpListener;

use crate::support::eventually;

pub const SIGNING: &str = "SEC0f1e2d3c4b5a";

/// What becomes of a request, in place of the service's own judgement.
pub enum Turn {
    Usual,
    Answer(u16, Value),
    Hang,
}

#[derive(Clone)]
pub struct Services {
    pub url: String,
    /// No other test has it, since rate limits are shared by the whole process.
    pub token: String,
    seen: Arc<Mutex<Seen>>,
}

#[derive(Default)]
struct Seen {
    script: VecDeque<Turn>,
    requests: usize,
    /// With the robot or chat that took each.
    taken: Vec<(String, Instant, Value)>,
    uploads: Vec<Value>,
}

struct Asked {
    path: String,
    query: HashMap<String, String>,
    headers: HeaderMap,
    raw: String,
    body: Value,
}

type Verdict = Result<Value, (u16, Value)>;

impl Services {
    pub async fn new() -> Services {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (url, token) = (format!("http://{}", listener.local_addr().unwrap()), format!("token{}", Id::generate()));
        let services = Services { url, token, seen: Arc::default() };
        let router = axum::Router::new().fallback(axum::routing::post(answer)).with_state(services.clone());
        tokio::spawn(axum::serve(listener, router).into_future());
        services
    }

    pub fn secret(&self, kind: &str) -> String {
        let Services { url, token, .. } = self;
        match kind {
            "feishu" => format!("{url}/open-apis/bot/v2/hook/{token} {SIGNING}"),
            "dingtalk" => format!("{url}/robot/send?access_token={token} {SIGNING}"),
            "wecom" => format!("{url}/cgi-bin/webhook/send?key={token}"),
            "telegram" => format!("12345:{token}"),
            _ => format!("{url}/hook/{token} whsec_{}", BASE64_STANDARD.encode(SIGNING)),
        }
    }

    pub fn config(&self, kind: &str) -> Value {
        match kind {
            "telegram" => json!({"chat_id": "7", "url": self.url}),
            "feishu" | "dingtalk" => json!({"keyword": "值班"}),
            _ => json!({}),
        }
    }

    pub fn script(&self, turns: impl IntoIterator<Item = Turn>) {
        self.seen.lock().script.extend(turns);
    }

    pub fn requests(&self) -> usize {
        self.seen.lock().requests
    }

    pub async fn until_asked(&self, times: usize) {
        eventually("requests", async || (self.requests() >= times).then_some(())).await;
    }

    /// Each has `text` or `file`, and `to`.
    pub fn messages(&self) -> Vec<Value> {
        self.seen.lock().taken.iter().map(|(.., message)| message.clone()).collect()
    }

    pub fn texts(&self) -> Vec<String> {
        self.messages().iter().filter_map(|message| message["text"].as_str().map(str::to_owned)).collect()
    }
}

async fn answer(
    State(services): State<Services>,
    Query(query): Query<HashMap<String, String>>,
    uri: Uri,
    headers: HeaderMap,
    raw: Bytes,
) -> (StatusCode, Json<Value>) {
    let (body, raw) = (serde_json::from_slice(&raw).unwrap_or_default(), String::from_utf8(raw.into()).unwrap());
    let asked = Asked { path: uri.path().to_owned(), query, headers, raw, body };
    let verdict = {
        let mut seen = services.seen.lock();
        seen.requests += 1;
        match seen.script.pop_front().unwrap_or(Turn::Usual) {
            Turn::Usual => Some(seen.judge(&asked, &services.token)),
            Turn::Answer(status, body) => Some(Err((status, body))),
            Turn::Hang => None,
        }
    };
    let Some(verdict) = verdict else { return std::future::pending().await };
    let (status, body) = verdict.map_or_else(|refusal| refusal, |body| (200, body));
    (StatusCode::from_u16(status).unwrap(), Json(body))
}

fn hmac(key: &str, message: &str) -> String {
    let mac = Hmac::<sha2::Sha256>::new_from_slice(key.as_bytes()).unwrap().chain_update(message);
    BASE64_STANDARD.encode(mac.finalize().into_bytes())
}

fn is_recent(stamp: &str, milliseconds_each: i64) -> bool {
    stamp.parse::<i64>().is_ok_and(|time| (time * milliseconds_each - Time::now().0).abs() < 3_600_000)
}

impl Asked {
    fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    fn parameter(&self, name: &str) -> &str {
        self.query.get(name).map_or("", String::as_str)
    }

    /// A form field's file name and content.
    fn field(&self, name: &str) -> (&str, &str) {
        assert!(self.headers.contains_key("content-length"));
        let boundary = self.header("content-type").strip_prefix("multipart/form-data; boundary=").unwrap();
        let part = self.raw.split(boundary).find(|part| part.contains(&format!("; name=\"{name}\""))).unwrap();
        let (head, content) = part.split_once("\r\n\r\n").unwrap();
        let file = head.split_once("filename=\"").map_or("", |(_, rest)| rest.split('"').next().unwrap());
        (file, content.strip_suffix("\r\n--").unwrap())
    }
}

impl Seen {
    fn judge(&mut self, asked: &Asked, token: &str) -> Verdict {
        assert!(asked.body.is_null() || asked.header("content-type").starts_with("application/json"));
        match asked.path.split('/').nth(1).unwrap() {
            "open-apis" => self.feishu(asked, token),
            "robot" => self.dingtalk(asked, token),
            "cgi-bin" => self.wecom(asked, token),
            "hook" => self.webhook(asked),
            _ => self.telegram(asked, token),
        }
    }

    fn has_room(&self, robot: &str, most: usize, seconds: u64) -> bool {
        let recent =
            |(to, at, _): &&(String, Instant, Value)| to == robot && at.elapsed() < Duration::from_secs(seconds);
        self.taken.iter().filter(recent).count() < most
    }

    fn take(&mut self, robot: &str, message: Value) {
        self.taken.push((robot.to_owned(), Instant::now(), message));
    }

    fn feishu(&mut self, asked: &Asked, token: &str) -> Verdict {
        let need =
            |holds: bool, code: i64| if holds { Ok(()) } else { Err((200, json!({"code": code, "msg": asked.path}))) };
        let (body, stamp) = (&asked.body, asked.body["timestamp"].as_str().unwrap_or_default());
        need(asked.path == format!("/open-apis/bot/v2/hook/{token}"), 19001)?;
        need(is_recent(stamp, 1000) && body["sign"] == hmac(&format!("{stamp}\n{SIGNING}"), ""), 19021)?;
        need(body["msg_type"] == "text" && asked.raw.len() <= 20_000, 9499)?;
        need(body["content"]["text"].as_str().unwrap().contains("值班"), 19024)?;
        need(self.has_room("feishu", 5, 1) && self.has_room("feishu", 100, 60), 11232)?;
        self.take("feishu", json!({"text": body["content"]["text"]}));
        Ok(json!({"code": 0, "msg": "success", "data": {}}))
    }

    fn dingtalk(&mut self, asked: &Asked, token: &str) -> Verdict {
        let (body, stamp) = (&asked.body, asked.parameter("timestamp"));
        asked.need(asked.parameter("access_token") == token, 300001)?;
        let is_signed = asked.parameter("sign") == hmac(SIGNING, &format!("{stamp}\n{SIGNING}"));
        asked.need(
            is_recent(stamp, 1) && is_signed && body["text"]["content"].as_str().unwrap().contains("值班"),
            310000,
        )?;
        asked.need(body["msgtype"] == "text" && asked.raw.len() <= 20_000, 460101)?;
        asked.need(self.has_room("dingtalk", 20, 60), 130101)?;
        assert_ne!(body["at"]["isAtAll"], true);
        self.take("dingtalk", json!({"text": body["text"]["content"], "to": body["at"]["atMobiles"]}));
        Ok(json!({"errcode": 0, "errmsg": "ok"}))
    }

    fn wecom(&mut self, asked: &Asked, token: &str) -> Verdict {
        let body = &asked.body;
        asked.need(asked.parameter("key") == token, 93000)?;
        if asked.path == "/cgi-bin/webhook/upload_media" {
            let (name, content) = asked.field("media");
            asked.need(asked.parameter("type") == "file" && content.len() > 5, 44001)?;
            self.uploads.push(json!({"file": name, "content": content}));
            return Ok(json!({"errcode": 0, "errmsg": "ok", "media_id": (self.uploads.len() - 1).to_string()}));
        }
        asked.need(self.has_room("wecom", 20, 60), 45009)?;
        let message = match body["file"]["media_id"].as_str().filter(|_| body["msgtype"] == "file") {
            Some(id) => self.uploads[id.parse::<usize>().unwrap()].clone(),
            None => {
                asked.need(
                    body["msgtype"] == "text" && body["text"]["content"].as_str().unwrap().len() <= 2048,
                    40058,
                )?;
                json!({"text": body["text"]["content"], "to": body["text"]["mentioned_mobile_list"]})
            }
        };
        self.take("wecom", message);
        Ok(json!({"errcode": 0, "errmsg": "ok"}))
    }

    fn telegram(&mut self, asked: &Asked, token: &str) -> Verdict {
        let need = |holds: bool, code: u16, words: &str| {
            let wait = json!({"retry_after": (code == 429).then_some(1)});
            let refusal = json!({"ok": false, "error_code": code, "description": words, "parameters": wait});
            if holds { Ok(()) } else { Err((code, refusal)) }
        };
        let method = asked.path.strip_prefix(&format!("/bot12345:{token}/"));
        need(method.is_some(), 401, &asked.path)?;
        let chat = asked.body["chat_id"].as_str().unwrap_or_else(|| asked.field("chat_id").1);
        need(chat != "404", 400, "Bad Request: chat not found")?;
        let message = match method.unwrap() {
            "getChat" => return Ok(json!({"ok": true, "result": {}})),
            "sendDocument" => {
                json!({"to": chat, "file": asked.field("document").0, "content": asked.field("document").1})
            }
            method => {
                let length = asked.body["text"].as_str().unwrap().encode_utf16().count();
                assert!(method == "sendMessage" && asked.body["parse_mode"].is_null());
                need((1..=4096).contains(&length), 400, "Bad Request: message is too long")?;
                json!({"to": chat, "text": asked.body["text"]})
            }
        };
        need(self.has_room(chat, 1, 1), 429, "Too Many Requests")?;
        self.take(chat, message);
        Ok(json!({"ok": true, "result": {}}))
    }

    fn webhook(&mut self, asked: &Asked) -> Verdict {
        let [id, stamp, signature] =
            ["webhook-id", "webhook-timestamp", "webhook-signature"].map(|name| asked.header(name));
        if !is_recent(stamp, 1000)
            || signature != format!("v1,{}", hmac(SIGNING, &format!("{id}.{stamp}.{}", asked.raw)))
        {
            return Err((401, json!(asked.path)));
        }
        assert_eq!(asked.header("idempotency-key"), id);
        self.take("webhook", json!({"text": asked.body["message"], "body": asked.body, "key": id}));
        Ok(json!({}))
    }
}

impl Asked {
    /// DingTalk's and WeCom's way of refusing. It repeats the token, as a careless server might.
    fn need(&self, holds: bool, code: i64) -> Result<(), (u16, Value)> {
        if holds { Ok(()) } else { Err((200, json!({"errcode": code, "errmsg": format!("{:?}", self.query)}))) }
    }
}
