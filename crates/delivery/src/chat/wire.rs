//! Requests to chat services, and what their answers mean.

use std::time::Duration;

use lingshu_core::excerpt;
use lingshu_gate::{Call, Failure};
use lingshu_net::header::{CONTENT_TYPE, HeaderValue};
use lingshu_net::multipart::{Form, Part};
use lingshu_net::{Body, Method, Request, Response, StatusCode, Url, read_start, retry_after};
use serde_json::Value;

use crate::{Attachment, Error, Message};

/// After a 429 that names no wait.
const USUAL_WAIT: Duration = Duration::from_secs(10);

pub fn json(url: Url, body: impl Into<Body>) -> Request {
    let mut request = Request::new(Method::POST, url);
    request.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json; charset=utf-8"));
    *request.body_mut() = Some(body.into());
    request
}

pub async fn post(service: &'static str, url: Url, body: Value, call: &Call) -> Result<Reply, Error> {
    Ok(Reply::read(service, call.outbound().send(json(url, body.to_string())).await?).await)
}

pub async fn upload(service: &'static str, url: Url, form: Form, call: &Call) -> Result<Reply, Error> {
    Ok(Reply::read(service, call.outbound().send_form(Request::new(Method::POST, url), form).await?).await)
}

pub fn form_with(field: &'static str, file: &Attachment) -> Result<Form, Failure> {
    let part = Part::bytes(file.bytes.clone()).file_name(file.name.clone()).mime_str(file.media_type());
    Ok(Form::new().part(field, part.map_err(Failure::permanent)?))
}

pub struct Reply {
    service: &'static str,
    pub status: StatusCode,
    wait: Option<Duration>,
    /// Null unless it is JSON.
    pub json: Value,
    text: String,
}

/// What a service's code for a failure means.
pub enum Meaning {
    /// With the remedy.
    Credentials(&'static str),
    Refused(&'static str),
    Throttled(Duration),
    Busy,
    Unknown,
}

impl Reply {
    pub async fn read(service: &'static str, mut response: Response) -> Reply {
        let (status, body) = (response.status(), read_start(&mut response).await);
        let wait = retry_after(response.headers()).or((status == StatusCode::TOO_MANY_REQUESTS).then_some(USUAL_WAIT));
        let json = serde_json::from_slice(&body).unwrap_or_default();
        Reply { service, status, wait, json, text: String::from_utf8_lossy(&body).into_owned() }
    }

    /// For the services that report a failure as a `code` other than 0, mostly with HTTP 200.
    pub fn judge(self, [code, words]: [&str; 2], meaning: fn(i64) -> Meaning, call: &Call) -> Result<Value, Error> {
        match self.json[code].as_i64() {
            Some(0) if self.status.is_success() => Ok(self.json),
            Some(code @ (..0 | 1..)) => Err(self.refusal(code, words, meaning(code), call)),
            _ => Err(self.unexpected(call)),
        }
    }

    pub fn refusal(&self, code: i64, words: &str, meaning: Meaning, call: &Call) -> Error {
        let (service, said) = (self.service, quotable(self.json[words].as_str().unwrap_or_default(), call));
        let message = format!("{service} refused it with code {code} (`{said}`)");
        Error::Failed(match meaning {
            Meaning::Credentials(remedy) => return Error::Credentials(format!("{message}. {remedy}")),
            Meaning::Refused(remedy) => Failure::permanent(format!("{message}. {remedy}")),
            Meaning::Throttled(wait) => Failure { retry_after: Some(wait), ..Failure::not_applied(message) },
            Meaning::Busy => Failure::not_applied(message),
            Meaning::Unknown => Failure::of_status(self.status.as_u16(), self.wait, message),
        })
    }

    /// An answer that does not say, in the service's own way, how it went.
    pub fn unexpected(&self, call: &Call) -> Error {
        let (service, status, said) = (self.service, self.status, quotable(&self.text, call));
        if status.is_success() {
            let message =
                format!("the answer `{said}` is not one that {service} gives. Check the connection's address");
            return Failure::uncertain(message).into();
        }
        let message = format!("{service} did not take the message: {status} (`{said}`)");
        match status.as_u16() {
            401 | 403 => Error::Credentials(message),
            status => Failure::of_status(status, self.wait, message).into(),
        }
    }
}

fn quotable(words: &str, call: &Call) -> String {
    // In this order, since a secret that was cut in two would not be found.
    let mut words = words.to_owned();
    call.redact_message(&mut words);
    words.chars().take(300).map(|letter| if letter == '`' || letter.is_control() { ' ' } else { letter }).collect()
}

pub fn refuse_files(service: &str, message: &Message) -> Result<(), Failure> {
    if message.attachments.is_empty() {
        return Ok(());
    }
    Err(Failure::permanent(format!(
        "{service} robots cannot carry files. Remove the attachments, or send them by e-mail"
    )))
}

pub fn refuse_files_under(bytes: usize, service: &str, message: &Message) -> Result<(), Failure> {
    let Some(file) = message.attachments.iter().find(|file| file.bytes.len() < bytes) else { return Ok(()) };
    Err(Failure::permanent(format!("`{}` is empty or nearly so, and {service} takes no such file", file.name)))
}

/// The people to mention, who must be named one by one: no value stands for everyone.
pub fn mentions<'a>(message: &'a Message, is_one: fn(&str) -> bool, remedy: &str) -> Result<&'a [String], Failure> {
    match message.to.iter().find(|name| name.len() > 64 || !is_one(name)) {
        Some(other) => Err(Failure::permanent(format!("`{}` cannot be mentioned here. {remedy}", excerpt(other)))),
        None => Ok(&message.to),
    }
}

pub fn mentions_by_phone(message: &Message) -> Result<&[String], Failure> {
    let is_phone = |text: &str| text.chars().all(|letter| letter.is_ascii_digit() || "+-".contains(letter));
    mentions(message, is_phone, "Give group members' mobile numbers")
}

pub const CHECK_ADDRESS: &str = "Copy the robot's address into the connection again";
