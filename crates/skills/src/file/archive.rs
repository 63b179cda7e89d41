//! `file.archive` and `file.extract`.

use lingshu_core::{Effect, Level};
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec};
use lingshu_storage::{Selection, Transfer, pack, unpack};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::content::encoding_named;
use super::transfer::{Destination, OUTPUTS, Origin, answer, spare_the_top};
use super::{location, open, zone};
use crate::form::label;

pub struct Archive;

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[schemars(transform = reword("to", label("Save as", "保存为").example("archive/2027-01.zip")))]
pub struct ArchiveArgs {
    #[serde(flatten)]
    origin: Origin,
    #[serde(flatten)]
    destination: Destination,
    /// Only once the archive is safely stored.
    #[serde(default)]
    #[schemars(transform = label("Delete the files afterwards", "压缩后删除原文件").help("压缩包保存成功后才会删除。"))]
    remove: bool,
}

/// Gives a shared property the words that fit this skill.
fn reword(name: &'static str, mut hints: crate::form::Hints) -> impl FnMut(&mut schemars::Schema) {
    move |schema| {
        let property = schema.pointer_mut(&format!("/properties/{name}")).map(<&mut schemars::Schema>::try_from);
        let Some(Ok(property)) = property else { return };
        ["description", "x-help"].into_iter().for_each(|key| _ = property.remove(key));
        schemars::transform::Transform::transform(&mut hints, property);
    }
}

impl Skill for Archive {
    type Args = ArchiveArgs;

    const SPEC: Spec = Spec {
        name: "file.archive",
        group: Group::Files,
        title: Label { en: "Make a zip archive", zh: "压缩文件" },
        description: Label { en: "Packs files into one zip archive.", zh: "把文件打包成一个 zip 压缩包。" },
        effect: Effect::Destructive,
        outputs: &[
            ["path", "Archive", "压缩包"],
            ["bytes", "Size in bytes", "字节数"],
            ["count", "Number of files", "文件数"],
        ],
    };

    fn effect(&self, args: &ArchiveArgs) -> Effect {
        if args.remove { Effect::Destructive } else { Effect::Write }
    }

    async fn call(&self, args: ArchiveArgs, call: &Call) -> Result<Answer, Failure> {
        let ArchiveArgs { origin, destination, remove } = args;
        let from = open(call, origin.connection.as_deref()).await?;
        let to = destination.open_apart(origin.connection.as_deref(), call).await?;
        let transfer =
            Transfer { from: &from, to: to.as_ref().unwrap_or(&from), overwrite: destination.overwrite, moves: remove };
        let mut selection = Selection::of(&from, &origin.path, &origin.choice.filter_or_whole(call)?).await?;
        if remove {
            spare_the_top(&selection, &origin, call)?;
        }
        let itself = transfer.to.address_of(&destination.to);
        selection.files.retain(|file| from.address_of(&file.path) != itself);
        if selection.files.is_empty() {
            call.log(Level::Warn, "There were no such files, so no archive was made.");
            return Ok(Answer::Done(json!({"path": null, "bytes": 0, "count": 0})));
        }
        let (path, bytes) = pack(&transfer, &selection, &destination.to, &zone(call)).await?;
        Ok(Answer::Done(json!({"path": path, "bytes": bytes, "count": selection.files.len()})))
    }
}

pub struct Extract;

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[schemars(transform = reword("to", label("Into the folder", "解压到文件夹").example("unpacked")))]
pub struct ExtractArgs {
    /// Your space's files, if left empty.
    #[schemars(transform = location())]
    connection: Option<String>,
    #[schemars(transform = label("Archive", "压缩包").file_at_location().example("inbox/reports.zip"))]
    path: String,
    #[serde(flatten)]
    destination: Destination,
    /// For names that are not in UTF-8. It is gbk if left out.
    #[schemars(transform = label("Encoding of the names", "文件名编码").help("用于不是 UTF-8 的文件名。不填则为 gbk。").advanced())]
    encoding: Option<String>,
}

impl Skill for Extract {
    type Args = ExtractArgs;

    const SPEC: Spec = Spec {
        name: "file.extract",
        group: Group::Files,
        title: Label { en: "Unpack a zip archive", zh: "解压文件" },
        description: Label { en: "Unpacks a zip archive into a folder.", zh: "把 zip 压缩包解压到文件夹。" },
        effect: Effect::Write,
        outputs: OUTPUTS,
    };

    async fn call(&self, args: ExtractArgs, call: &Call) -> Result<Answer, Failure> {
        let ExtractArgs { connection, path, destination, encoding } = args;
        let legacy = encoding_named(encoding.as_deref())?.unwrap_or(encoding_rs::GBK);
        let from = open(call, connection.as_deref()).await?;
        let to = destination.open_apart(connection.as_deref(), call).await?;
        let transfer =
            Transfer { from: &from, to: to.as_ref().unwrap_or(&from), overwrite: destination.overwrite, moves: false };
        unpack(&transfer, &path, &destination.to, legacy).await.map(answer)
    }
}
