//! Speech to text, as OpenAI and the servers that follow it take it.

use futures_util::TryStreamExt;
use lingshu_net::{Outbound, read_body};
use reqwest::multipart::{Form, Part};

use crate::wire::{PIECE_LIMIT, garbled, piece, send};
use crate::{Error, Model};

const PATH: &str = "/audio/transcriptions";

pub struct Recording {
    pub bytes: Vec<u8>,
    /// Servers tell the format by it.
    pub ending: String,
    pub language: Option<String>,
    /// Names and terms to expect.
    pub hint: Option<String>,
}

impl Model {
    pub async fn transcribe(&self, outbound: &Outbound, recording: Recording) -> Result<String, Error> {
        let Recording { bytes, ending, language, hint } = recording;
        let fields = [
            ("model", Some(self.name.clone())),
            ("response_format", Some("json".to_owned())),
            ("language", language),
            ("prompt", hint),
        ];
        let fields = fields.into_iter().filter_map(|(name, value)| Some((name, value?)));
        let form = fields.fold(Form::new(), |form, (name, value)| form.text(name, value));
        let form = form.part("file", Part::bytes(bytes).file_name(format!("recording.{ending}")));
        let kind = format!("multipart/form-data; boundary={}", form.boundary());
        // Whole, since some servers take no body of unknown length.
        let body = form.into_stream().map_ok(Vec::from).try_concat().await.map_err(lingshu_net::Error::from)?;
        let path = self.url.path().trim_end_matches('/').trim_end_matches(PATH).to_owned() + PATH;
        let answer = read_body(&mut send(self, outbound, &path, &kind, body).await?, PIECE_LIMIT).await?;
        piece(&answer)?["text"].as_str().map(|text| text.trim().to_owned()).ok_or_else(|| garbled(&answer))
    }
}
