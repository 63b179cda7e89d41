//! What a request sends: text, JSON, a form, or files that are read as they go.

use lingshu_gate::{Call, Failure, is_light, off_thread, off_thread_unless};
use lingshu_net::header::{CONTENT_LENGTH, CONTENT_TYPE, HeaderValue};
use lingshu_net::multipart::{Form, Part};
use lingshu_net::{Body, Outbound, Request, Response};
use serde::de::IgnoredAny;
use serde_json::{Map, Value};
use tokio::io::AsyncReadExt;
use tokio_util::io::ReaderStream;
use url::form_urlencoded;

use super::{Args, BodyType};

const FORM: &str = "application/x-www-form-urlencoded";
const MOST_PARTS: usize = 250;
const PIECE: usize = 64 << 10;

/// Text as it is, and anything else as JSON.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// A list repeats its key, and null leaves it out.
pub fn pairs(fields: &Map<String, Value>) -> impl Iterator<Item = (&str, String)> {
    fields.iter().flat_map(|(key, value)| {
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        values.iter().filter(|value| !value.is_null()).map(move |value| (key.as_str(), plain(value)))
    })
}

pub async fn set(request: &mut Request, body: Value, chosen: Option<BodyType>) -> Result<(), Failure> {
    let usual = match chosen {
        Some(BodyType::Form) => FORM,
        None if body.is_string() => "text/plain; charset=utf-8",
        _ => "application/json",
    };
    let kind = request.headers_mut().entry(CONTENT_TYPE).or_insert(HeaderValue::from_static(usual));
    let is_form = usual == FORM || kind.as_bytes().to_ascii_lowercase().starts_with(FORM.as_bytes());
    let encode = move |body| match body {
        Value::String(text) if chosen == Some(BodyType::Json) => match serde_json::from_str::<IgnoredAny>(&text) {
            Ok(_) => Ok(text),
            Err(error) => Err(Failure::permanent(format!("`body` is text that is not JSON: {error}"))),
        },
        Value::String(text) => Ok(text),
        Value::Object(fields) if is_form => {
            Ok(form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs(&fields)).finish())
        }
        _ if chosen == Some(BodyType::Form) => Err(not_fields()),
        other => Ok(other.to_string()),
    };
    *request.body_mut() = Some(off_thread_unless(is_light(&body), move || encode(body)).await?.into());
    Ok(())
}

pub fn not_fields() -> Failure {
    Failure::permanent("`body` must be fields with their values here")
}

/// Its files are opened anew each time that it is sent.
pub enum Upload {
    File(String),
    Form { fields: Vec<(String, String)>, files: Vec<(String, String)> },
}

impl Upload {
    /// Files need no `body_type`, but must not be left out because of one.
    pub fn of(args: &Args) -> Result<Option<Upload>, Failure> {
        match (args.body_type, &args.file, args.files.is_empty()) {
            (None | Some(BodyType::Json | BodyType::Form), None, true) => Ok(None),
            (None | Some(BodyType::File), Some(path), true) if args.body.is_none() => {
                Ok(Some(Upload::File(path.clone())))
            }
            (None | Some(BodyType::Multipart), None, _) => Upload::form(args).map(Some),
            _ => Err(Failure::permanent(
                "what is given does not fit `body_type`. Give `file` alone for one file, or `files` and `body` for a form with files",
            )),
        }
    }

    fn form(args: &Args) -> Result<Upload, Failure> {
        let fields = args.body.as_ref().map(|body| body.as_object().ok_or_else(not_fields)).transpose()?;
        let fields = Vec::from_iter(fields.into_iter().flat_map(pairs).map(|(name, text)| (name.to_owned(), text)));
        if fields.len() + args.files.len() > MOST_PARTS {
            return Err(Failure::permanent(format!("the form is past the limit of {MOST_PARTS} fields and files")));
        }
        Ok(Upload::Form {
            fields,
            files: args.files.iter().map(|file| (file.field.clone(), file.path.clone())).collect(),
        })
    }

    pub async fn send(&self, mut request: Request, outbound: &Outbound, call: &Call) -> Result<Response, Failure> {
        match self {
            Upload::File(path) => {
                let (body, size) = open(path, call).await?;
                request.headers_mut().entry(CONTENT_TYPE).or_insert(HeaderValue::from_static(media_type(path)));
                request.headers_mut().insert(CONTENT_LENGTH, size.into());
                *request.body_mut() = Some(body);
                Ok(outbound.send(request).await?)
            }
            Upload::Form { fields, files } => {
                // Names go as browsers send them, which is all that most servers understand.
                let form = Form::new().percent_encode_noop();
                let mut form = fields.iter().fold(form, |form, (name, text)| form.text(name.clone(), text.clone()));
                for (field, path) in files {
                    let ((body, size), name) = (open(path, call).await?, path.rsplit('/').next().unwrap_or(path));
                    let part = Part::stream_with_length(body, size).file_name(name.to_owned());
                    form = form.part(field.clone(), part.mime_str(media_type(path)).map_err(Failure::permanent)?);
                }
                // The right one names the boundary.
                request.headers_mut().remove(CONTENT_TYPE);
                Ok(outbound.send_form(request, form).await?)
            }
        }
    }
}

fn media_type(path: &str) -> &'static str {
    mime_guess::from_path(path).first_raw().unwrap_or("application/octet-stream")
}

/// A file that grows meanwhile is sent at the size that it has now.
async fn open(path: &str, call: &Call) -> Result<(Body, u64), Failure> {
    let (files, path) = (call.files(), path.to_owned());
    let (file, about) =
        off_thread(move || files.locate(&path).and_then(|_| files.open(&path).map_err(Failure::not_applied))).await?;
    let size = about.size.unwrap_or_default();
    Ok((Body::wrap_stream(ReaderStream::with_capacity(tokio::fs::File::from_std(file).take(size), PIECE)), size))
}
