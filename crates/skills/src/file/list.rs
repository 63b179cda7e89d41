//! `file.list`.

use std::time::Duration;

use lingshu_core::{Effect, Time};
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec, off_thread};
use lingshu_storage::{Filter, Selection};
use lingshu_table::{Cell, Column, Sink};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::choice::Choice;
use super::{local_time, location, open, zone};
use crate::form::label;

/// Some stores count time in whole seconds.
const TICK: Duration = Duration::from_millis(1100);
const COLUMNS: [(&str, &str); 4] =
    [("name", "text"), ("path", "text"), ("size", "number"), ("modified_at", "datetime")];

pub struct List;

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Args {
    /// Your space's files, if left empty.
    #[schemars(transform = location())]
    connection: Option<String>,
    /// The top folder, if left empty.
    #[serde(default)]
    #[schemars(transform = label("Folder", "文件夹").help("不填则为最上层文件夹。").example("inbox"))]
    path: String,
    #[serde(flatten)]
    choice: Choice,
}

impl Skill for List {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "file.list",
        group: Group::Files,
        title: Label { en: "List files", zh: "列出文件" },
        description: Label {
            en: "Lists a folder's files, by name or by when they changed.",
            zh: "列出文件夹中的文件，可按名称或修改时间筛选。",
        },
        effect: Effect::Read,
        outputs: &[
            ["columns", "Column names", "列名"],
            ["types", "Column types", "各列类型"],
            ["rows", "Files", "文件列表"],
            ["count", "Number of files", "文件数"],
            ["latest", "Time of the latest change", "最近修改时间"],
        ],
    };

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let place = open(call, args.connection.as_deref()).await?;
        let mut filter = Filter { expects_folder: true, ..args.choice.filter(call)? };
        let mut files = Selection::of(&place, &args.path, &filter).await?.files;
        // A time in the future, from a wrong clock, would hide every file until then.
        let horizon = Time::now() + Duration::from_secs(3600);
        let latest = files.iter().map(|file| file.modified_at).filter(|at| *at < horizon).max();
        if let Some(latest) = latest.filter(|at| args.choice.changed_since.is_some() && Time::now() < *at + 2 * TICK) {
            // More files may yet get that very time, and a list of what changed since would miss them.
            tokio::time::sleep(TICK).await;
            filter.changed_before = filter.changed_before.or(Some(Time(latest.0 + 1)));
            files = Selection::of(&place, &args.path, &filter).await?.files;
        }
        let (zone, shelf) = (zone(call), call.shelf());
        off_thread(move || {
            let mut sink = Sink::new(&shelf, COLUMNS.map(|(name, type_name)| Column::new(name, type_name)));
            for file in &files {
                let (size, changed) = (file.size.unwrap_or_default() as i64, local_time(file.modified_at, &zone));
                let text = |text: &str| Cell::Text(text.to_owned().into());
                sink.push([text(file.name()), text(&file.path), Cell::Int(size), text(&changed)])?;
            }
            let mut output = sink.finish()?;
            output["latest"] = json!(latest.or(filter.changed_after).map(|at| local_time(at, &zone)));
            Ok(Answer::Done(output))
        })
        .await
    }
}
