//! `file.copy`, `file.move` and `file.delete`.

use lingshu_core::Effect;
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec};
use lingshu_storage::{Place, Selection, Transfer, remove};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::choice::Choice;
use super::{KINDS, location, open};
use crate::form::{Widget, label};

pub const OUTPUTS: &[[&str; 3]] = &[
    ["path", "First file", "第一个文件"],
    ["paths", "All the files", "全部文件"],
    ["count", "Number of files", "文件数"],
];

#[derive(Deserialize, JsonSchema)]
pub struct Origin {
    /// Your space's files, if left empty.
    #[schemars(transform = location())]
    pub connection: Option<String>,
    /// A folder is taken whole, with the folders inside it, unless you choose among its files by name or time.
    #[schemars(transform = label("File or folder", "文件或文件夹").help("如不按名称或时间筛选，文件夹会连同子文件夹整个处理。")
        .file_at_location().example("inbox"))]
    pub path: String,
    #[serde(flatten)]
    pub choice: Choice,
}

#[derive(Deserialize, JsonSchema)]
pub struct Destination {
    /// Your space's files, if left empty.
    #[schemars(transform = label("Destination", "目标位置").help("不选则为本空间的文件。").connections(&KINDS))]
    to_connection: Option<String>,
    /// Missing folders are created. End a folder's name with / to put one file in it.
    #[schemars(transform = label("To", "目标路径").help("缺少的文件夹会自动创建。要把单个文件放进文件夹，请以 / 结尾。")
        .widget(Widget::Path).example("done/"))]
    pub to: String,
    /// Otherwise a name that is taken fails the step.
    #[serde(default)]
    #[schemars(transform = label("Replace files of the same name", "覆盖同名文件").help("否则遇到同名文件时步骤会失败。"))]
    pub overwrite: bool,
}

impl Destination {
    /// Nothing if it is where the files come from, so that an SSH host's channels are not taken twice.
    pub async fn open_apart<'a>(&self, from: Option<&str>, call: &'a Call) -> Result<Option<Place<'a>>, Failure> {
        let to = self.to_connection.as_deref();
        if to == from { Ok(None) } else { open(call, to).await.map(Some) }
    }
}

pub fn answer(paths: Vec<String>) -> Answer {
    Answer::Done(json!({"path": paths.first(), "paths": paths, "count": paths.len()}))
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Args {
    #[serde(flatten)]
    origin: Origin,
    #[serde(flatten)]
    destination: Destination,
}

impl Args {
    async fn transfer(self, moves: bool, call: &Call) -> Result<Answer, Failure> {
        let Args { origin, destination } = self;
        let from = open(call, origin.connection.as_deref()).await?;
        let to = destination.open_apart(origin.connection.as_deref(), call).await?;
        let selection = Selection::of(&from, &origin.path, &origin.choice.filter_or_whole(call)?).await?;
        if moves {
            spare_the_top(&selection, &origin, call)?;
        }
        let transfer =
            Transfer { from: &from, to: to.as_ref().unwrap_or(&from), overwrite: destination.overwrite, moves };
        transfer.run(&selection, &destination.to).await.map(answer)
    }
}

/// A template that gave an empty path must not take everything away.
pub fn spare_the_top(selection: &Selection, origin: &Origin, call: &Call) -> Result<(), Failure> {
    if selection.named.path.is_empty() && origin.choice.filter(call)?.is_empty() {
        return Err(Failure::permanent(
            "the top folder is not taken away whole. To take its files, give the pattern *",
        ));
    }
    Ok(())
}

pub struct Copy;

impl Skill for Copy {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "file.copy",
        group: Group::Files,
        title: Label { en: "Copy files", zh: "复制文件" },
        description: Label {
            en: "Copies files, also to or from a server or an object store.",
            zh: "复制文件，也可上传到服务器或对象存储，或从那里下载。",
        },
        effect: Effect::Write,
        outputs: OUTPUTS,
    };

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        args.transfer(false, call).await
    }
}

pub struct Move;

impl Skill for Move {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "file.move",
        group: Group::Files,
        title: Label { en: "Move files", zh: "移动文件" },
        description: Label {
            en: "Moves or renames files, also from one location to another.",
            zh: "移动或重命名文件，也可以移到另一个位置。",
        },
        effect: Effect::Write,
        outputs: OUTPUTS,
    };

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        args.transfer(true, call).await
    }
}

pub struct Delete;

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct DeleteArgs {
    #[serde(flatten)]
    origin: Origin,
    #[serde(default)]
    #[schemars(transform = label("Go on if it does not exist", "不存在时不算失败"))]
    missing_ok: bool,
}

impl Skill for Delete {
    type Args = DeleteArgs;

    const SPEC: Spec = Spec {
        name: "file.delete",
        group: Group::Files,
        title: Label { en: "Delete files", zh: "删除文件" },
        description: Label {
            en: "Deletes a file, or a folder's old files, for good.",
            zh: "永久删除一个文件，或清理文件夹中的旧文件。",
        },
        effect: Effect::Destructive,
        outputs: OUTPUTS,
    };

    async fn call(&self, DeleteArgs { origin, missing_ok }: DeleteArgs, call: &Call) -> Result<Answer, Failure> {
        let (place, filter) = (open(call, origin.connection.as_deref()).await?, origin.choice.filter(call)?);
        if missing_ok && place.stat(&origin.path).await?.is_none() {
            return Ok(answer(Vec::new()));
        }
        let selection = Selection::of(&place, &origin.path, &filter).await?;
        spare_the_top(&selection, &origin, call)?;
        if !selection.named.is_file() && filter.is_empty() && !filter.recursive {
            let path = &origin.path;
            return Err(Failure::permanent(format!(
                "`{path}` is a folder. To delete all that it holds, set `recursive`"
            )));
        }
        remove(&place, &selection).await?;
        Ok(answer(selection.files.into_iter().map(|file| file.path).collect()))
    }
}
