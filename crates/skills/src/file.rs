//! `file.read` and `file.write`.

use lingshu_core::Effect;
use lingshu_gate::{Answer, Call, Failure, Files, Group, Label, Skill, Spec, off_thread};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::form::{Widget, label};
use crate::text;

const SIZE_LIMIT: usize = 32 << 20;

pub struct Read;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadArgs {
    /// The file, such as notes/today.txt.
    #[schemars(transform = label("File", "文件").widget(Widget::File).example("notes/today.txt"))]
    path: String,
    /// Such as utf-8 or gbk. It is detected if left out.
    #[schemars(transform = label("Encoding", "文字编码").help("如 utf-8 或 gbk。不填则自动识别。").advanced())]
    encoding: Option<String>,
}

impl Skill for Read {
    type Args = ReadArgs;

    const SPEC: Spec = Spec {
        name: "file.read",
        group: Group::Files,
        title: Label { en: "Read a file", zh: "读取文件" },
        description: Label { en: "Reads a text file.", zh: "读取一个文本文件。" },
        effect: Effect::Read,
        outputs: &[["content", "Content", "内容"]],
    };

    async fn call(&self, args: ReadArgs, call: &Call) -> Result<Answer, Failure> {
        let files = call.files();
        let content = off_thread(move || read_text(&files, &args.path, args.encoding.as_deref())).await?;
        Ok(Answer::Done(Value::from_iter([("content", content)])))
    }
}

/// Blocks.
pub fn read_text(files: &Files, path: &str, encoding: Option<&str>) -> Result<String, Failure> {
    let declared = encoding.map(text::encoding_named);
    let (text, damaged) = text::decode(&files.read(path, SIZE_LIMIT)?, declared.transpose()?);
    if text.contains('\0') {
        return Err(Failure::permanent(format!(
            "`{path}` is not a text file. Save a spreadsheet as CSV first; for UTF-16 without a byte order mark, add \
             `encoding: utf-16le`"
        )));
    }
    if damaged {
        let line = text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count() + 1;
        return Err(Failure::permanent(format!(
            "line {line} of `{path}` has bytes that do not fit its encoding. Save it as UTF-8, or give the right `encoding`"
        )));
    }
    Ok(text)
}

pub struct Write;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WriteArgs {
    /// A file of this name is replaced, and missing folders are created.
    #[schemars(transform = label("Save as", "保存为").help("同名文件会被覆盖，缺少的文件夹会自动创建。")
        .replaced().example("reports/today.txt"))]
    path: String,
    /// Text is written as it is, in UTF-8; anything else as JSON.
    #[schemars(transform = label("Content", "内容").help("文本按原样以 UTF-8 写入，其他数据写成 JSON。").widget(Widget::Text))]
    content: Value,
}

impl Skill for Write {
    type Args = WriteArgs;

    const SPEC: Spec = Spec {
        name: "file.write",
        group: Group::Files,
        title: Label { en: "Write a file", zh: "写入文件" },
        description: Label { en: "Creates or replaces a file.", zh: "新建或覆盖一个文件。" },
        effect: Effect::Write,
        outputs: &[["path", "File", "文件"], ["bytes", "Size in bytes", "字节数"]],
    };

    async fn call(&self, args: WriteArgs, call: &Call) -> Result<Answer, Failure> {
        let files = call.files();
        off_thread(move || {
            let content = match args.content {
                Value::String(text) => text,
                other => format!("{other:#}\n"),
            };
            if content.len() > SIZE_LIMIT {
                let limit = SIZE_LIMIT >> 20;
                return Err(Failure::permanent(format!(
                    "the content is larger than the file size limit of {limit} MiB"
                )));
            }
            let path = files.write(&args.path, content.as_bytes())?;
            Ok(Answer::Done(json!({"path": path, "bytes": content.len()})))
        })
        .await
    }
}
