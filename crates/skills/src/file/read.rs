//! `file.read`.

use lingshu_core::Effect;
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec, off_thread};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::content::{SIZE_LIMIT, encoding_named, to_text};
use super::piece::{Bookmark, Pieces};
use super::{location, open, present};
use crate::form::label;

const USUAL_LENGTH: usize = 8 << 20;

pub struct Read;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// Your space's files, if left empty.
    #[schemars(transform = location())]
    connection: Option<String>,
    /// The file, such as notes/today.txt.
    #[schemars(transform = label("File", "文件").file_at_location().example("notes/today.txt"))]
    path: String,
    /// To read only what is new, remember “Where to go on” and give it here. A number counts bytes.
    #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>", extend("type" = ["string", "integer", "null"], "minimum" = 0))]
    #[schemars(transform = label("Start from", "起始位置")
        .help("只读新增内容时，请记住本步骤的“下次起始位置”并填在这里。也可以填字节数。").advanced())]
    offset: Option<Value>,
    /// In bytes. The last line is always read to its end.
    #[schemars(range(min = 1, max = 16_777_216))]
    #[schemars(transform = label("How much to read", "读取长度").help("单位为字节。最后一行总会读完整。").advanced())]
    length: Option<usize>,
    /// Otherwise a piece leaves out a last line that may still be being written.
    #[serde(default)]
    #[schemars(transform = label("The file is complete", "文件已写完")
        .help("否则分段读取时，可能还没写完的最后一行会留到下次再读。").advanced())]
    complete: bool,
    /// Such as utf-8 or gbk. It is detected if left out.
    #[schemars(transform = label("Encoding", "文字编码").help("如 utf-8 或 gbk。不填则自动识别。").advanced())]
    encoding: Option<String>,
}

impl Skill for Read {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "file.read",
        group: Group::Files,
        title: Label { en: "Read a file", zh: "读取文件" },
        description: Label {
            en: "Reads a text file, or only the lines that are new in it.",
            zh: "读取一个文本文件，或只读取其中新增的行。",
        },
        effect: Effect::Read,
        outputs: &[
            ["content", "Content", "内容"],
            ["next_offset", "Where to go on", "下次起始位置"],
            ["more", "There is more", "还有未读内容"],
            ["rotated", "The file was begun anew", "文件已轮转"],
        ],
    };

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let (place, declared) =
            (open(call, args.connection.as_deref()).await?, encoding_named(args.encoding.as_deref())?);
        if args.offset.is_some() || args.length.is_some() {
            let pieces = Pieces { place: &place, call, declared, is_complete: args.complete };
            let from = Bookmark::parse(&args.offset.unwrap_or_default())?;
            return pieces.read(&args.path, from, args.length.unwrap_or(USUAL_LENGTH)).await.map(Answer::Done);
        }
        let bytes = place.whole(&args.path, SIZE_LIMIT).await?;
        off_thread(move || {
            let (content, next) = (to_text(&bytes, &args.path, declared)?, Bookmark::after(&bytes, bytes.len() as u64));
            Ok(Answer::Done(next.output(content, false, false)))
        })
        .await
    }
}
