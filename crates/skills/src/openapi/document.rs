//! Getting a document, reading it, and following its references.

use std::cell::Cell;

use lingshu_core::excerpt;
use lingshu_gate::{Call, Failure, off_thread};
use lingshu_net::Url;
use serde_json::Value;
use serde_saphyr::DuplicateKeyPolicy;

use crate::connection::unescape;
use crate::http::{Client, Draft, response};
use crate::protect_numbers;

const SIZE_LIMIT: usize = 16 << 20;
const LONGEST_CHAIN: usize = 16;
/// References let a small document describe an endless one, so the reading itself is counted.
const MOST_WORK: usize = 20_000_000;
const MOST_WORK_ON_ONE: usize = 200_000;

pub struct Document {
    pub root: Value,
    work: Cell<usize>,
    /// The work done before the present operation.
    earlier_work: Cell<usize>,
}

/// An address on the connection's server, or a path under its base, is fetched with its login.
pub async fn fetch(address: &str, connection: &str, call: &Call) -> Result<String, Failure> {
    let mut client = Client::new(call, Some(connection)).await?;
    if Url::parse(address).is_ok_and(|url| url.has_host()) && client.address(address).is_err() {
        client = Client::without_login(call);
    }
    let mut answer = client.succeed(Draft::get(client.address(address)?)).await?;
    let (bytes, kind) = (response::bytes(&mut answer, SIZE_LIMIT).await?, response::content_type(answer.headers()));
    let mut text = off_thread(move || Ok(response::decode(&bytes, &kind).0)).await?;
    // A short secret may well be a word of the document, which must not change.
    if client.secret().is_some_and(|secret| secret.len() >= 8) {
        call.redact_text(&mut text);
    }
    Ok(text)
}

impl Document {
    pub fn parse(text: &str) -> Result<Document, String> {
        let text = text.trim_start_matches('\u{feff}');
        if text.len() > SIZE_LIMIT {
            return Err(format!("the document is past the limit of {} MiB", SIZE_LIMIT >> 20));
        }
        let root: Result<Value, String> = match text.trim_start().chars().next() {
            Some('<') => return Err("this is a web page, not the document that it shows".to_owned()),
            Some('{') => serde_json::from_str(&protect_numbers(text)).map_err(|error| error.to_string()),
            _ => {
                let options = serde_saphyr::options! {
                    strict_booleans: true,
                    leading_zero_numbers_as_strings: true,
                    duplicate_keys: DuplicateKeyPolicy::LastWins,
                };
                serde_saphyr::from_str_with_options(text, options).map_err(|error| error.without_snippet().to_string())
            }
        };
        let root = root.map_err(|why| format!("the document cannot be read as JSON or YAML: {why}"))?;
        if !words(&root["openapi"], 9).starts_with('3') && !words(&root["swagger"], 9).starts_with('2') {
            return Err("this is not an OpenAPI 3 or Swagger 2 document".to_owned());
        }
        Ok(Document::of(root))
    }

    pub fn of(root: Value) -> Document {
        Document { root, work: Cell::new(0), earlier_work: Cell::new(0) }
    }

    /// What `value` refers to, or itself. Nothing outside the document is ever fetched.
    pub fn resolve<'a>(&'a self, mut value: &'a Value) -> Result<&'a Value, String> {
        for step in 0.. {
            self.spend(1);
            let Some(reference) = value["$ref"].as_str() else { break };
            self.spend(reference.len() / 16);
            // Some generators do not escape the names that they refer to.
            let find = |pointer: &str| self.root.pointer(&unescape(pointer)).or_else(|| self.root.pointer(pointer));
            let found = reference.strip_prefix('#').and_then(find).filter(|_| step < LONGEST_CHAIN);
            value = found.ok_or_else(|| format!("`{}` is not in the document", excerpt(reference)))?;
        }
        Ok(value)
    }

    pub fn spend(&self, work: usize) {
        self.work.set(self.work.get() + work);
    }

    pub fn begin_operation(&self) {
        self.earlier_work.set(self.work.get());
    }

    /// Whether the present operation has had its share.
    pub fn is_tangled(&self) -> bool {
        self.work.get() - self.earlier_work.get() > MOST_WORK_ON_ONE
    }

    pub fn is_spent(&self) -> bool {
        self.work.get() > MOST_WORK
    }

    /// The path of the server that the document names, such as `/api/v1`. Its host is never used.
    pub fn base_path(&self, item: &Value, operation: &Value) -> String {
        let server = [operation, item, &self.root].into_iter().find_map(|place| place["servers"].get(0));
        let written = server.map_or(&self.root["basePath"], |server| &server["url"]);
        let mut address = words(written, 500);
        for (name, variable) in server.and_then(|server| server["variables"].as_object()).into_iter().flatten().take(16)
        {
            address = address.replacen(&format!("{{{name}}}"), &words(&variable["default"], 100), 1);
        }
        let path = match address.split_once("//") {
            Some((_, rest)) => rest.find('/').map_or("", |start| &rest[start..]),
            None if address.starts_with('/') => &address,
            None => "",
        };
        path.trim_end_matches('/').to_owned()
    }
}

/// The start of a text or a number, on one line.
pub fn words(value: &Value, longest: usize) -> String {
    let text = match value {
        Value::String(text) => text.trim_start().chars().take(longest + 1).collect(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    };
    let line = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ").replace(char::is_control, "");
    match text.char_indices().nth(longest) {
        Some((end, _)) => line(&text[..end]) + "…",
        None => line(&text),
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
