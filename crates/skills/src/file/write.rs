//! `file.write`, `file.append` and `file.replace`.

use encoding_rs::{Encoding, UTF_8};
use lingshu_core::{Effect, excerpt};
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec, off_thread};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use super::content::{SAMPLE, SIZE_LIMIT, encoding_named, encoding_of, to_bytes, to_text, too_large};
use super::{location, open};
use crate::form::{Widget, label};

const OUTPUTS: &[[&str; 3]] = &[["path", "File", "文件"], ["bytes", "Size in bytes", "字节数"]];

pub struct Write;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WriteArgs {
    /// Your space's files, if left empty.
    #[schemars(transform = location())]
    connection: Option<String>,
    /// A file of this name is replaced, and missing folders are created.
    #[schemars(transform = label("Save as", "保存为").help("同名文件会被覆盖，缺少的文件夹会自动创建。")
        .replaced().example("reports/today.txt"))]
    path: String,
    /// Text is written as it is; anything else as JSON.
    #[schemars(transform = label("Content", "内容").help("文本按原样写入，其他数据写成 JSON。").widget(Widget::Text))]
    content: Value,
    /// Such as gbk. It is utf-8 if left out.
    #[schemars(transform = label("Encoding", "文字编码").help("如 gbk。不填则为 utf-8。").advanced())]
    encoding: Option<String>,
}

impl Skill for Write {
    type Args = WriteArgs;

    const SPEC: Spec = Spec {
        name: "file.write",
        group: Group::Files,
        title: Label { en: "Write a file", zh: "写入文件" },
        description: Label { en: "Creates or replaces a file.", zh: "新建或覆盖一个文件。" },
        effect: Effect::Write,
        outputs: OUTPUTS,
    };

    async fn call(&self, args: WriteArgs, call: &Call) -> Result<Answer, Failure> {
        let encoding = encoding_named(args.encoding.as_deref())?.unwrap_or(UTF_8);
        let bytes = off_thread(move || match args.content {
            Value::String(text) => to_bytes(&text, encoding),
            other => to_bytes(&format!("{other:#}\n"), encoding),
        });
        let (bytes, place) = (bytes.await?, open(call, args.connection.as_deref()).await?);
        let _turn = place.turn(&args.path).await;
        let (path, size) = place.write(&args.path, Box::new(&bytes[..])).await?;
        Ok(Answer::Done(json!({"path": path, "bytes": size})))
    }
}

pub struct Append;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AppendArgs {
    /// Your space's files, if left empty.
    #[schemars(transform = location())]
    connection: Option<String>,
    /// It is created if it does not exist.
    #[schemars(transform = label("File", "文件").help("文件不存在时会自动创建。").widget(Widget::Path).example("logs/status.txt"))]
    path: String,
    /// It goes on a line of its own. Anything but text is written as JSON.
    #[schemars(transform = label("Content", "内容").help("另起一行写入。文本以外的数据写成 JSON。").widget(Widget::Text))]
    content: Value,
    #[serde(default)]
    #[schemars(transform = label("Add no line breaks", "不自动换行").advanced())]
    exact: bool,
    /// Such as gbk. If left out it is the file's own, or utf-8 for a new one.
    #[schemars(transform = label("Encoding", "文字编码").help("如 gbk。不填则沿用文件原有的编码，新文件为 utf-8。").advanced())]
    encoding: Option<String>,
}

impl Skill for Append {
    type Args = AppendArgs;

    const SPEC: Spec = Spec {
        name: "file.append",
        group: Group::Files,
        title: Label { en: "Add to a file", zh: "追加到文件" },
        description: Label { en: "Adds text to the end of a file.", zh: "在文件末尾追加内容。" },
        effect: Effect::Write,
        outputs: OUTPUTS,
    };

    async fn call(&self, args: AppendArgs, call: &Call) -> Result<Answer, Failure> {
        let (place, path) = (open(call, args.connection.as_deref()).await?, args.path);
        let declared = encoding_named(args.encoding.as_deref())?;
        let _turn = place.turn(&path).await;
        let size = place.stat(&path).await?.and_then(|file| file.size).unwrap_or_default();
        let head = place.bytes(&path, 0, SAMPLE.min(size as usize)).await?;
        let tail = place.bytes(&path, size.saturating_sub(4), 4.min(size as usize)).await?;
        let bytes = off_thread(move || {
            let encoding = encoding_of(&head, declared, size <= SAMPLE as u64);
            let mut text = args.content.as_str().map_or_else(|| args.content.to_string(), str::to_owned);
            if !args.exact && !text.is_empty() {
                let newline = if tail.ends_with(&to_bytes("\r\n", encoding)?) { "\r\n" } else { "\n" };
                let is_blank = size == Encoding::for_bom(&head).map_or(0, |(_, length)| length as u64);
                let before = if is_blank || tail.ends_with(&to_bytes("\n", encoding)?) { "" } else { newline };
                text = format!("{before}{text}{}", if text.ends_with('\n') { "" } else { newline });
            }
            to_bytes(&text, encoding)
        });
        let bytes = bytes.await?;
        let size = size + bytes.len() as u64;
        Ok(Answer::Done(json!({"path": place.append(&path, bytes).await?, "bytes": size})))
    }
}

pub struct Replace;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReplaceArgs {
    /// Your space's files, if left empty.
    #[schemars(transform = location())]
    connection: Option<String>,
    #[schemars(transform = label("File", "文件").file_at_location().example("notes/today.txt"))]
    path: String,
    /// It is matched exactly, wherever it occurs.
    #[schemars(length(min = 1), transform = label("Find", "查找").help("按原样匹配，所有出现之处都会替换。").widget(Widget::Text))]
    find: String,
    /// Leave it empty to remove the text.
    #[serde(default)]
    #[schemars(transform = label("Replace with", "替换为").help("留空则删除找到的文字。").widget(Widget::Text))]
    replacement: String,
    #[serde(default)]
    #[schemars(transform = label("Go on if it is not found", "找不到时不算失败"))]
    missing_ok: bool,
    /// Such as utf-8 or gbk. It is detected if left out.
    #[schemars(transform = label("Encoding", "文字编码").help("如 utf-8 或 gbk。不填则自动识别。").advanced())]
    encoding: Option<String>,
}

impl Skill for Replace {
    type Args = ReplaceArgs;

    const SPEC: Spec = Spec {
        name: "file.replace",
        group: Group::Files,
        title: Label { en: "Replace text in a file", zh: "替换文件中的文字" },
        description: Label {
            en: "Finds text in a file and replaces it, keeping the file's encoding.",
            zh: "在文件中查找并替换文字，保持文件原有的编码。",
        },
        effect: Effect::Write,
        outputs: &[["path", "File", "文件"], ["count", "Replacements made", "替换次数"]],
    };

    async fn call(&self, args: ReplaceArgs, call: &Call) -> Result<Answer, Failure> {
        let (place, path) = (open(call, args.connection.as_deref()).await?, args.path.clone());
        place.check_writable()?;
        let _turn = place.turn(&path).await;
        let (before, _) = place.file(&path).await?;
        let old = place.whole(&path, SIZE_LIMIT).await?;
        let (count, new) = off_thread(move || args.apply(&old)).await?;
        if count > 0 {
            if place.file(&path).await?.0.version != before.version {
                return Err(Failure::not_applied(format!(
                    "`{}` changed meanwhile, so it was left where it is",
                    before.path
                )));
            }
            place.write(&path, Box::new(&new[..])).await?;
        }
        Ok(Answer::Done(json!({"path": before.path, "count": count})))
    }
}

impl ReplaceArgs {
    fn apply(&self, old: &[u8]) -> Result<(usize, Vec<u8>), Failure> {
        let encoding = encoding_of(old, encoding_named(self.encoding.as_deref())?, true);
        let text = to_text(old, &self.path, Some(encoding))?;
        // A form gives plain line breaks, whichever kind the file has.
        let is_windows = text.contains("\r\n") && text.matches("\r\n").count() == text.matches('\n').count();
        let [find, replacement] = [&self.find, &self.replacement]
            .map(|typed| if is_windows { typed.replace("\r\n", "\n").replace('\n', "\r\n") } else { typed.clone() });
        let count = text.matches(&find).count();
        if count == 0 && !self.missing_ok {
            return Err(Failure::permanent(format!("`{}` is not in `{}`", excerpt(&self.find), self.path)));
        }
        if count.saturating_mul(replacement.len()) > SIZE_LIMIT {
            return Err(too_large());
        }
        let mark = &old[..Encoding::for_bom(old).map_or(0, |(_, length)| length)];
        Ok((count, [mark, &to_bytes(&text.replace(&find, &replacement), encoding)?].concat()))
    }
}
