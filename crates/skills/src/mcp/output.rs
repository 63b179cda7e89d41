//! A tool's answer as a step's output. Pictures and other bytes become files.

use base64::prelude::{BASE64_STANDARD, Engine};
use lingshu_gate::{Call, Failure, Files, Redactor};
use lingshu_mcp::{Content, Outcome};
use serde_json::{Value, json};

use crate::http::refuse_echo;
use crate::parse_json;

pub const OUTPUTS: &[[&str; 3]] =
    &[["text", "Text", "文本"], ["data", "Structured data", "结构化数据"], ["files", "Saved files", "保存的文件"]];

const MOST_FILES: usize = 100;

pub struct Place {
    files: Files,
    /// What the paths of the files begin with.
    stem: String,
    redactor: Redactor,
    is_for_model: bool,
}

impl Place {
    pub fn of(server: &str, call: &Call) -> Place {
        Place {
            files: call.files(),
            stem: format!("mcp/{server}/{}", call.idempotency_key()),
            redactor: call.file_redactor(),
            is_for_model: call.principal().is_some_and(|principal| principal.confined),
        }
    }

    fn save(&self, number: usize, media_type: &str, base64: &str) -> Result<Value, Failure> {
        let damaged = |_| Failure::permanent("the tool ran, but a file in its answer is damaged");
        let bytes = BASE64_STANDARD.decode(base64).map_err(damaged)?;
        refuse_echo(&bytes, self.redactor.clone())?;
        let path = self.files.write(&format!("{}-{number}.{}", self.stem, ending(media_type)), &bytes)?;
        Ok(json!({"path": path, "type": media_type, "bytes": bytes.len()}))
    }
}

/// It blocks.
pub fn of(Outcome { content, data, is_error }: Outcome, place: &Place) -> Result<Value, Failure> {
    let (mut texts, mut files) = (Vec::new(), Vec::new());
    for part in content {
        match part {
            Content::Text(text) => texts.push(text),
            Content::File { media_type, base64 } => files.push((media_type, base64)),
        }
    }
    let mut text = texts.join("\n");
    if is_error {
        let said = data.filter(|_| text.is_empty()).map_or(text, |data| data.to_string());
        return Err(Failure::permanent(format!("the tool reported an error: {said}")));
    }
    if files.len() > MOST_FILES {
        return Err(Failure::permanent(format!(
            "the tool ran, but its answer is past the limit of {MOST_FILES} files"
        )));
    }
    let saved = files.iter().zip(1..).map(|((media_type, base64), number)| place.save(number, media_type, base64));
    let saved = saved.collect::<Result<Vec<_>, _>>()?;
    let written = parse_json(&text)?.filter(|json| json.is_object() || json.is_array());
    // A model need not read the same thing twice.
    if place.is_for_model && written.is_some() && (data.is_none() || data == written) {
        text.clear();
    }
    Ok(json!({"text": text, "data": data.or(written), "files": saved}))
}

fn ending(media_type: &str) -> &'static str {
    let known = mime_guess::get_mime_extensions_str(media_type).unwrap_or_default();
    let is_usual = |ending: &&&str| media_type.ends_with(**ending) || ["txt", "mp3"].contains(*ending);
    known.iter().find(is_usual).or(known.first().filter(|_| !media_type.ends_with("octet-stream"))).unwrap_or(&"bin")
}
