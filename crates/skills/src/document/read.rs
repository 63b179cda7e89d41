use lingshu_core::{Effect, Level};
use lingshu_document::Text;
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec, off_thread};
use lingshu_sandbox::{Function, compute};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{in_file, pack, unpack};
use crate::form::label;

const SIZE_LIMIT: usize = 64 << 20;

pub struct Read;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// Your space's files, if left empty.
    #[schemars(transform = crate::file::location())]
    connection: Option<String>,
    /// A Word document (.docx) or a PDF that is not a scan.
    #[schemars(transform = label("File", "文件").help("Word 文档（.docx），或不是扫描件的 PDF。").file_at_location()
        .example("notices/latest.pdf"))]
    path: String,
    /// For a PDF. All pages are read if this is left out.
    #[schemars(transform = label("Pages", "页码范围").help("仅用于 PDF。不填则读取全部页面。").example("1-3, 7"))]
    #[schemars(with = "Option<String>", extend("type" = ["string", "integer", "null"]))]
    pages: Option<Pages>,
}

/// YAML makes a number of `pages: 3`.
#[derive(Deserialize)]
#[serde(untagged)]
enum Pages {
    One(u32),
    Ranges(String),
}

impl Skill for Read {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "document.read",
        group: Group::Files,
        title: Label { en: "Read a Word or PDF file", zh: "读取 Word 或 PDF" },
        description: Label {
            en: "Gives the text of a Word document or a PDF.", zh: "提取 Word 文档或 PDF 中的文字。"
        },
        effect: Effect::Read,
        outputs: &[
            ["text", "Text", "文字内容"],
            ["page_count", "Number of pages", "总页数"],
            ["scanned_pages", "Pages that are pictures", "图片页的页码"],
        ],
    };

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let file = crate::file::open(call, args.connection.as_deref()).await?.whole(&args.path, SIZE_LIMIT).await?;
        let pages = match args.pages {
            Some(Pages::One(page)) => page.to_string(),
            Some(Pages::Ranges(ranges)) => ranges,
            None => String::new(),
        };
        let input = off_thread(move || pack(&pages, file)).await?;
        let read = compute::<Reading>(input, call).await.map_err(|failure| in_file(&args.path, failure))?;
        read.warnings().into_iter().for_each(|warning| call.log(Level::Warn, warning));
        let Text { text, page_count, scanned_pages, .. } = read;
        Ok(Answer::Done(json!({"text": text, "page_count": page_count, "scanned_pages": scanned_pages})))
    }
}

pub struct Reading;

impl Function for Reading {
    const NAME: &str = "document.read";
    const MOST_MEMORY: u64 = 1 << 30;
    type Output = Text;

    fn run(input: Vec<u8>) -> Result<Text, String> {
        let (pages, file): (String, _) = unpack(&input)?;
        lingshu_document::read(file, &pages).map_err(|failure| failure.message)
    }
}
