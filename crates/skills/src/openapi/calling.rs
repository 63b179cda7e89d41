//! Calls an imported operation, as `http.request` would.

use lingshu_core::{Effect, Id, excerpt};
use lingshu_gate::{Answer, Call, Definition, Failure, Runner, is_light, off_thread_unless};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use url::Url;

use super::arguments::{Argument, Place, Style};
use crate::http::{self, Args, Attachment, BodyType, Client, Method, plain};

const SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b',');

#[derive(Deserialize, Serialize)]
pub struct Recipe {
    pub connection: Id,
    pub method: Method,
    pub base_path: String,
    pub path: String,
    pub body_type: Option<BodyType>,
    pub media_type: Option<String>,
    /// Even one with no fields.
    pub needs_body: bool,
    pub arguments: Vec<Argument>,
}

pub struct Operations;

impl Runner for Operations {
    const KIND: &str = super::KIND;
    const OUTPUTS: &[[&str; 3]] = &[
        ["status", "Status code", "状态码"],
        ["headers", "Headers", "响应头"],
        ["body", "Body", "响应内容"],
        ["path", "Saved file", "保存的文件"],
        ["bytes", "Size in bytes", "字节数"],
    ];

    fn effect(&self, definition: &Definition, args: &Value) -> Effect {
        let saves = |argument: &Value| {
            argument["place"] == "save_as" && argument["key"].as_str().is_some_and(|key| !args[key].is_null())
        };
        let saves_a_file = definition.recipe["arguments"].as_array().into_iter().flatten().any(saves);
        if definition.effect == Effect::Read && saves_a_file { Effect::Write } else { definition.effect }
    }

    async fn call(&self, definition: &Definition, mut given: Value, call: &Call) -> Result<Answer, Failure> {
        let recipe = Recipe::deserialize(&definition.recipe).map_err(Failure::permanent)?;
        let client = Client::new(call, Some(&recipe.connection.to_string())).await?;
        let (base, schema) = (client.address("")?, definition.schema.clone());
        let args = off_thread_unless(is_light(&given), move || {
            fit(&mut given, &schema);
            recipe.request(given, &base)
        });
        http::perform(args.await?, &client).await.map(Answer::Done)
    }
}

impl Recipe {
    fn request(self, mut given: Value, base: &Url) -> Result<Args, Failure> {
        let mut args = Args { method: Some(self.method), url: self.address(base), ..Args::default() };
        let mut fields = Map::new();
        for Argument { key, name, place, style } in self.arguments {
            match (place, given.get_mut(&key).map(Value::take)) {
                (_, None) => {}
                (Place::Field, Some(value)) if self.body_type == Some(BodyType::Json) => {
                    drop(fields.insert(name, value))
                }
                (_, Some(Value::Null)) if place != Place::Path => {}
                (Place::Field, Some(value @ Value::Object(_))) => drop(fields.insert(name, value)),
                (Place::Field, Some(value)) => fields.extend(spread(name, value, style)),
                (Place::Query, Some(value)) => args.query.extend(spread(name, value, style)),
                (Place::Header, Some(value)) => args.headers.extend(spread(name, value, style)),
                (Place::Path, Some(value)) => {
                    args.url = args.url.replace(&format!("{{{name}}}"), &segment(&key, &value)?)
                }
                (Place::Attachment, Some(value)) => {
                    let paths = value.as_array().map_or(std::slice::from_ref(&value), Vec::as_slice);
                    args.files.extend(paths.iter().map(|path| Attachment { field: name.clone(), path: plain(path) }));
                }
                (Place::Body, Some(Value::String(text))) if self.body_type == Some(BodyType::Json) => {
                    args.body = Some(Value::String(text).to_string().into());
                }
                (Place::Body, Some(value)) => args.body = Some(value),
                (Place::File, Some(path)) => args.file = Some(plain(&path)),
                (Place::SaveAs, Some(path)) => args.save_as = Some(plain(&path)),
            }
        }
        if !fields.is_empty() || self.needs_body && args.file.is_none() {
            args.body
                .get_or_insert_with(|| Map::new().into())
                .as_object_mut()
                .into_iter()
                .for_each(|body| body.append(&mut fields));
        }
        if args.body.is_some() || args.file.is_some() || !args.files.is_empty() {
            args.body_type = self.body_type;
            args.headers.extend(self.media_type.map(|kind| ("content-type".to_owned(), kind.into())));
        }
        Ok(args)
    }

    /// The document's whole path if the connection's is the start of it. Otherwise the connection's takes
    /// the place of the document's server.
    fn address(&self, base: &Url) -> String {
        let whole = format!("{}{}", self.base_path, self.path);
        let rest = whole
            .strip_prefix(base.path().trim_end_matches('/'))
            .filter(|rest| rest.is_empty() || rest.starts_with('/'));
        rest.unwrap_or(&self.path).to_owned()
    }
}

/// A value never changes which operation is called.
fn segment(key: &str, value: &Value) -> Result<String, Failure> {
    match joined(value, ',') {
        text if value.is_null() || matches!(&*text, "" | "." | "..") => Err(Failure::permanent(format!(
            "`{}` is a part of the address, so it cannot be empty or only dots",
            excerpt(key)
        ))),
        text => Ok(utf8_percent_encode(&text, SEGMENT).to_string()),
    }
}

fn spread(name: String, value: Value, style: Style) -> Map<String, Value> {
    match (style, value) {
        (Style::Repeated, Value::Object(fields)) => fields,
        (Style::Brackets, Value::Object(fields)) => {
            fields.into_iter().map(|(key, value)| (format!("{name}[{key}]"), value)).collect()
        }
        (Style::Joined(between), value) => Map::from_iter([(name, joined(&value, between).into())]),
        (Style::Json, value) => Map::from_iter([(name, value.to_string().into())]),
        (_, value) => Map::from_iter([(name, value)]),
    }
}

fn joined(value: &Value, between: char) -> String {
    let parts = match value {
        Value::Array(items) => Vec::from_iter(items.iter().map(plain)),
        Value::Object(fields) => fields.iter().flat_map(|(key, value)| [key.clone(), plain(value)]).collect(),
        other => return plain(other),
    };
    parts.join(&between.to_string())
}

/// Gives a number or a text the type that the service expects. A long id goes as a number, digit for digit.
pub fn fit(value: &mut Value, schema: &Value) {
    match value {
        Value::Number(number) if schema["x-text"] == true => *value = number.to_string().into(),
        Value::String(digits) if schema.get("pattern").is_some() => {
            let whole = digits.parse::<i64>().map(Value::from).or_else(|_| digits.parse::<u64>().map(Value::from));
            *value = whole.unwrap_or_else(|_| crate::number::number_or_text(digits));
        }
        Value::Array(items) => items.iter_mut().for_each(|item| fit(item, &schema["items"])),
        Value::Object(fields) => fields.iter_mut().for_each(|(name, field)| fit(field, &schema["properties"][name])),
        _ => {}
    }
}
