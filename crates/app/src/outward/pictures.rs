//! Pictures that come within a request become files of the space, as a chat's attachments are.

use base64::prelude::{BASE64_STANDARD, Engine};
use lingshu_agent::MOST_ATTACHMENTS;
use lingshu_gate::{ATTACHMENTS, Files};
use lingshu_model::Image;

use crate::accounts::digest;
use crate::{Error, Kind, Result};

const ENDINGS: [&str; 5] = ["png", "jpeg", "jpg", "gif", "webp"];

/// Gives their paths. Each is named by its content, since a client sends it again with every later message.
pub(super) fn keep(files: &Files, urls: &[String]) -> Result<Vec<String>> {
    if urls.len() > MOST_ATTACHMENTS {
        let message = format!("a message has at most {MOST_ATTACHMENTS} pictures");
        return Err(Error::bad_field("messages", "out_of_range", message, "Send less at once."));
    }
    let keep_one = |url: &String| {
        let (ending, bytes) = decode(url).ok_or_else(|| {
            let remedy = "Send a PNG, JPEG, GIF or WebP image as a base64 `data:` URL.";
            Error::bad_field("messages", "bad_picture", "that picture cannot be read, and none is downloaded", remedy)
        })?;
        let path = format!("{ATTACHMENTS}/{}.{ending}", &digest(url)[..32]);
        if !files.read(&path, bytes.len()).is_ok_and(|kept| kept == bytes) {
            files.write(&path, &bytes).map_err(|why| Error::new(Kind::Unavailable, "unavailable", why.message))?;
        }
        Ok(path)
    };
    urls.iter().map(keep_one).collect()
}

fn decode(url: &str) -> Option<(&str, Vec<u8>)> {
    let (ending, data) = url.strip_prefix("data:image/")?.split_once(";base64,")?;
    let bytes = BASE64_STANDARD.decode(data).ok()?;
    (ENDINGS.contains(&ending) && Image::new(&bytes).is_some()).then_some((ending, bytes))
}
