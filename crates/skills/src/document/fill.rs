use base64::prelude::{BASE64_STANDARD, Engine};
use lingshu_core::{Effect, Level};
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec, off_thread};
use lingshu_sandbox::{Function, compute};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{WRITTEN, in_file, pack, save, unpack};
use crate::form::{Widget, label};

pub const LARGEST_FORM: usize = 32 << 20;

pub struct Fill;

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// Your own Word (.docx) or Excel (.xlsx) file. It is not changed.
    #[schemars(transform = label("Form", "模板文件").help("你自己的 Word（.docx）或 Excel（.xlsx）文件。它不会被修改。")
        .widget(Widget::File).example("forms/inspection.docx"))]
    template: String,
    /// The filled copy, with the same ending as the form.
    #[schemars(transform = label("Save as", "保存为").help("填好的文件，扩展名与模板相同。").replaced()
        .example("reports/inspection.docx"))]
    path: String,
    /// `unit` fills {{unit}} in the form. If `items` is rows, a table row with {{items.name}} repeats for each, and
    /// {{items.#}} numbers them.
    #[serde(default)]
    #[schemars(transform = label("Values", "填入的内容")
        .help("名为“单位”的值会填入模板中的 {{单位}}。如果“明细”是数据行，写有 {{明细.名称}} 的表格行会逐行重复，{{明细.#}} 是序号。")
        .values_for("template"))]
    values: Map<String, Value>,
    /// For an Excel form without placeholders: name each value by its cell, such as B3 or Sheet2!C4.
    #[serde(default)]
    #[schemars(transform = label("Values by cell", "按单元格填入")
        .help("用于没有占位符的 Excel 模板：名称写单元格地址，如 B3 或 Sheet2!C4。").widget(Widget::Pairs))]
    cells: Map<String, Value>,
}

impl Skill for Fill {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "document.fill",
        group: Group::Files,
        title: Label { en: "Fill in a Word or Excel form", zh: "填写 Word 或 Excel 模板" },
        description: Label {
            en: "Fills in a copy of your own form, keeping its formatting.",
            zh: "把数据填入你自己的模板并另存，保留原有格式。",
        },
        effect: Effect::Write,
        outputs: WRITTEN,
    };

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let (files, template, path) = (call.files(), args.template.clone(), args.path.clone());
        let input = off_thread(move || {
            if files.locate(&args.path).ok() == Some(files.locate(&args.template)?) {
                return Err(Failure::permanent("the filled copy would replace the form. Save it under another name"));
            }
            pack(&args, files.read(&args.template, LARGEST_FORM)?)
        });
        let filled = compute::<Filling>(input.await?, call).await;
        let (copy, unused) = filled.map_err(|failure| in_file(&template, failure))?;
        if !unused.is_empty() {
            let names = unused.join("`, `");
            call.log(Level::Warn, format!("The form has no placeholder for `{names}`."));
        }
        let (files, shelf) = (call.files(), call.shelf());
        off_thread(move || save(&files, &shelf, &path, &BASE64_STANDARD.decode(copy).map_err(Failure::permanent)?))
            .await
    }
}

pub struct Filling;

impl Function for Filling {
    const NAME: &str = "document.fill";
    const MOST_MEMORY: u64 = 1 << 30;
    /// The copy in base64, and the names of the values that it had no place for.
    type Output = (String, Vec<String>);

    fn run(input: Vec<u8>) -> Result<Self::Output, String> {
        let (args, form): (Args, _) = unpack(&input)?;
        let filled = lingshu_document::fill(form, &args.path, &args.values, &args.cells);
        filled.map(|filled| (BASE64_STANDARD.encode(filled.bytes), filled.unused)).map_err(|failure| failure.message)
    }
}

pub async fn placeholders(form: Vec<u8>, call: &Call) -> Result<Vec<String>, Failure> {
    compute::<Surveying>(form, call).await
}

pub struct Surveying;

impl Function for Surveying {
    const NAME: &str = "document.placeholders";
    const MOST_MEMORY: u64 = Filling::MOST_MEMORY;
    type Output = Vec<String>;

    fn run(form: Vec<u8>) -> Result<Vec<String>, String> {
        lingshu_document::placeholders(&form).map_err(|failure| failure.message)
    }
}
