//! `pack.use`, `pack.run` and `pack.save`. Every request of the default agent carries these, so they say very little.

use std::collections::BTreeMap;

use lingshu_core::Effect;
use lingshu_gate::{Answer, Barrier, Call, Failure, Group, Label, Principal, Registry, Skill, Spec, off_thread};
use lingshu_pack::{Files, MAIN_FILE, Pack as Contents};
use lingshu_skills::form::{Widget, label};
use lingshu_skills::packed::{Packed, Work};
use lingshu_skills::{COMMAND_OUTPUTS, VARIABLE_KIND};
use lingshu_store::PackRow;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::prompt::{position_of, require_available};
use super::saving::{PackContent, Provenance, changed};
use super::shelf::{bindings_of, files_of, find_file};
use super::{PackCheck, PackFile};
use crate::App;
use crate::backend::Backend;

type Result<T> = std::result::Result<T, Failure>;

pub(crate) fn register(registry: &mut Registry, backend: &Backend) {
    registry.add(Use(backend.clone()));
    registry.add(Run(backend.clone()));
    registry.add(Save(backend.clone()));
}

async fn permitted(app: &App, by: &Principal, name: &str) -> Result<PackRow> {
    let mut rows = app.permitted_packs(by).await?;
    let row = rows.swap_remove(position_of(name, &rows)?);
    app.store.note_use(row.space_id, row.id, app.engine.now());
    Ok(row)
}

fn given(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}

struct Use(Backend);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct UseArgs {
    #[schemars(transform = label("Skill pack", "技能包").widget(Widget::Pack))]
    pack: String,
    #[schemars(transform = label("One of its files, in place of its instructions", "改为读取其中的文件").widget(Widget::PackFile))]
    file: Option<String>,
}

impl Skill for Use {
    type Args = UseArgs;

    const SPEC: Spec = Spec {
        name: "pack.use",
        group: Group::Ai,
        title: Label { en: "Read a skill pack", zh: "读取技能包" },
        description: Label {
            en: "Reads a skill pack's instructions, or one of its files.",
            zh: "读取技能包的说明，或其中的一个文件。",
        },
        effect: Effect::Read,
        outputs: &[["text", "Text", "文本"]],
    };

    async fn call(&self, args: UseArgs, call: &Call) -> Result<Answer> {
        let (app, by) = self.0.enter(call).await?;
        let row = permitted(&app, by, &args.pack).await?;
        let text = match given(args.file) {
            Some(path) => {
                let text = app.read_pack_file(&row, &app.pack_version(&row, None).await?, &path).await?;
                text.ok_or_else(|| Failure::permanent("that file is not text of at most 1 MiB. Read it with a script"))?
            }
            None => {
                require_available(&app.judge_pack(&row, Some(by)).await?)?;
                app.briefing(&row, call).await?
            }
        };
        Ok(Answer::Done(json!({"text": text})))
    }
}

struct Run(Backend);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("x-timeout" = "120s"))]
struct RunArgs {
    #[schemars(extend("x-template" = "never"), transform = label("Skill pack", "技能包").widget(Widget::Pack))]
    pack: String,
    #[schemars(extend("x-template" = "never"), transform = label("Script", "脚本").widget(Widget::PackScript))]
    script: Option<String>,
    #[serde(default)]
    #[schemars(transform = label("Arguments, one to a line", "参数（每行一个）").widget(Widget::Lines))]
    args: Vec<Value>,
    #[schemars(extend("x-template" = "code"))]
    #[schemars(transform = label("Commands, in place of a script", "命令（用来代替脚本）").widget(Widget::Code)
        .example("python3 \"$PACK_DIR/scripts/report.py\" \"$1\""))]
    command: Option<String>,
    /// Besides those that the pack's connections fill.
    #[serde(default)]
    #[schemars(extend("x-template" = "parts"))]
    #[schemars(transform = label("Variables", "变量").help("技能包的连接已填入的变量不必再填。").widget(Widget::Pairs).advanced())]
    env: BTreeMap<String, Value>,
    #[serde(default)]
    #[schemars(transform = label("Standard input", "标准输入").widget(Widget::Text).advanced())]
    stdin: Value,
}

impl Skill for Run {
    type Args = RunArgs;

    const SPEC: Spec = Spec {
        name: "pack.run",
        group: Group::Code,
        title: Label { en: "Run a skill pack's script", zh: "运行技能包脚本" },
        description: Label {
            en: "Runs a skill pack's script, or else a shell command for it.",
            zh: "运行技能包中的脚本，或者为它运行一条命令。",
        },
        effect: Effect::Write,
        outputs: COMMAND_OUTPUTS,
    };

    /// A variable such as BASH_ENV is as good as a command.
    fn stands_for(&self, args: &RunArgs) -> Option<&'static str> {
        (given(args.command.clone()).is_some() || !args.env.is_empty()).then_some("shell.run")
    }

    async fn version(&self, args: &RunArgs, call: &Call) -> Result<Option<String>> {
        let (app, by) = self.0.enter(call).await?;
        let PackRow { id, name, version, .. } = permitted(&app, by, &args.pack).await?;
        Ok(Some(format!("this runs version {version} of the skill pack `{name}` ({id})")))
    }

    async fn call(
        &self,
        RunArgs { pack, script, args, command, mut env, stdin }: RunArgs,
        call: &Call,
    ) -> Result<Answer> {
        let (app, by) = self.0.enter(call).await?;
        let row = permitted(&app, by, &pack).await?;
        let judged = app.judge_pack(&row, Some(by)).await?;
        require_available(&judged)?;
        let files = files_of(&app.pack_version(&row, None).await?)?;
        let work = match (given(script), given(command)) {
            (None, Some(_)) if !by.permits("shell.run") => {
                return Err(Failure::refused(
                    Barrier::Gate,
                    "an agent that may not use `shell.run` can run only a pack's scripts",
                ));
            }
            (None, Some(command)) => Work::Command(command),
            (Some(path), None) => Work::Script(find_file(&files, &path)?.path.clone()),
            (None, None) => Work::Script(only_script(&files)?),
            (Some(_), Some(_)) => return Err(Failure::permanent("give either `script` or `command`")),
        };
        // One such as BASH_ENV or NODE_OPTIONS is as good as a command.
        if !by.permits("shell.run") && env.keys().any(|name| !judged.variables.contains_key(name)) {
            return Err(Failure::refused(
                Barrier::Gate,
                "an agent that may not use `shell.run` can set only a pack's own variables",
            ));
        }
        let keys = bindings_of(&row)?;
        let is_own_work = matches!(work, Work::Command(_)) || !env.is_empty();
        if is_own_work && !keys.is_empty() && app.actor_behind(by).await?.is_in_team() {
            return Err(Failure::permanent(
                "in a team, a pack that is given keys runs only its own scripts, with no `command` or `env`",
            ));
        }
        for (name, key) in keys {
            if judged.variables.get(&name).is_some_and(Option::is_some) {
                env.insert(name, json!(call.connection(&key.to_string(), VARIABLE_KIND).await?.secret));
            }
        }
        let contents = app.pack_contents(&row, None).await?;
        let folder = off_thread(move || unpacked(&contents).map_err(Failure::not_applied)).await?;
        let answer = Packed { work, args, env, stdin }.run(folder.path(), call).await;
        let _ = tokio::task::spawn_blocking(move || folder.close()).await;
        answer
    }
}

fn only_script(files: &[PackFile]) -> Result<String> {
    match &Vec::from_iter(files.iter().filter(|file| file.script).map(|file| &*file.path))[..] {
        [only] => Ok(only.to_string()),
        [] => Err(Failure::permanent("this pack has no script. Give a `command`, or have an agent follow the pack")),
        many => Err(Failure::permanent(format!("name the `script` to run: {}", many[..many.len().min(30)].join(", ")))),
    }
}

/// A pack's files, in a private folder for the length of one call.
fn unpacked(contents: &Contents) -> std::io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let folder = builder.prefix("lingshu-pack-").tempdir()?;
    contents.write_to(folder.path()).map(|()| folder)
}

struct Save(Backend);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SaveArgs {
    #[schemars(transform = label("The text of SKILL.md", "SKILL.md 的内容").widget(Widget::Code))]
    skill_md: String,
    #[serde(default)]
    #[schemars(transform = label("Other files, each a path and its text", "其他文件（路径和内容）").widget(Widget::Pairs))]
    files: BTreeMap<String, Option<String>>,
}

impl SaveArgs {
    /// The pack that would be saved, and the one that it would follow.
    async fn draft(&self, app: &App, by: &Principal) -> Result<(Contents, Option<PackRow>)> {
        let changes = || {
            let files = self.files.clone().into_iter().chain([(MAIN_FILE.to_owned(), Some(self.skill_md.clone()))]);
            files.map(|(path, text)| (path, text.map_or(PackContent::Absent, PackContent::Text))).collect()
        };
        let alone = changed(Files::new(), changes(), None).await?;
        let name = &alone.manifest.name;
        let Some(old) = app.pack_rows(by.space).await?.into_iter().find(|row| row.name == *name) else {
            return Ok((alone, None));
        };
        if !by.may_use_pack(name) || old.space_id != by.space {
            return Err(Failure::permanent(format!("the pack `{name}` may not be changed here. Choose another name")));
        }
        Ok((changed(app.pack_contents(&old, None).await?.into_files(), changes(), None).await?, Some(old)))
    }
}

impl Skill for Save {
    type Args = SaveArgs;

    const SPEC: Spec = Spec {
        name: "pack.save",
        group: Group::Ai,
        title: Label { en: "Save a skill pack", zh: "保存技能包" },
        description: Label { en: "Saves a skill pack, once approved.", zh: "经审批后保存技能包。" },
        effect: Effect::Write,
        outputs: &[
            ["name", "Name", "名称"],
            ["version", "Version", "版本"],
            ["available", "Available", "是否可用"],
            ["missing", "What it lacks", "缺少的条件"],
        ],
    };

    async fn question(&self, args: &SaveArgs, call: &Call) -> Result<Option<String>> {
        let (app, by) = self.0.enter(call).await?;
        let (contents, old) = args.draft(&app, by).await?;
        let name = contents.manifest.name;
        let Some(old) = old else { return Ok(Some(format!("Save the new skill pack `{name}`?"))) };
        super::saving::refuse_if_keys_are_at_stake(&app.actor_behind(by).await?, &old)?;
        let (version, keys) = (old.version, Vec::from_iter(bindings_of(&old)?.into_keys()).join(", "));
        Ok(Some(match &*keys {
            "" => format!("Replace version {version} of the skill pack `{name}`?"),
            keys => format!("Replace version {version} of the skill pack `{name}`? Its scripts can read {keys}."),
        }))
    }

    async fn call(&self, args: SaveArgs, call: &Call) -> Result<Answer> {
        let (app, by) = self.0.enter(call).await?;
        let (contents, old) = args.draft(&app, by).await?;
        let provenance = Provenance { agent: call.agent().map(|agent| agent.name.clone()), restored_from: None };
        let row = app.save_pack(&app.actor_behind(by).await?, old, contents, provenance).await?;
        let PackCheck { name, available, missing, .. } = app.judge_pack(&row, Some(by)).await?.check;
        Ok(Answer::Done(json!({"name": name, "version": row.version, "available": available, "missing": missing})))
    }
}
