//! `script.run`, which is also what a step calls when its skill is the path of a script.

use std::io::Read;

use lingshu_core::Effect;
use lingshu_gate::{Answer, Call, Failure, Files, Group, Label, Skill, Spec, off_thread};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::command::{Command, OUTPUTS, TIME_LIMIT};
use super::shell::shell;
use crate::form::{Widget, label};

pub struct RunScript;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("x-timeout" = TIME_LIMIT))]
pub struct ScriptArgs {
    /// A .py or .sh file, or another whose first line begins with #!.
    #[schemars(extend("x-template" = "code"), transform = label("Script file", "脚本文件")
        .help(".py 或 .sh 文件，或者第一行以 #! 开头的其他文件。").widget(Widget::File).example("scripts/report.py"))]
    path: String,
    /// The script gets them together, as JSON in its first argument.
    #[schemars(transform = label("Parameters", "参数").help("全部参数合成一个 JSON，作为脚本的第一个命令行参数。").widget(Widget::Pairs))]
    params: Option<Map<String, Value>>,
}

impl Skill for RunScript {
    type Args = ScriptArgs;

    const SPEC: Spec = Spec {
        name: "script.run",
        group: Group::Code,
        title: Label { en: "Run a script file", zh: "运行脚本文件" },
        description: Label {
            en: "Runs a Python or shell script from your files.",
            zh: "运行你的文件中的 Python 或 Shell 脚本。",
        },
        effect: Effect::Write,
        outputs: OUTPUTS,
    };

    async fn call(&self, args: ScriptArgs, call: &Call) -> Result<Answer, Failure> {
        let files = call.files();
        let mut argv = off_thread(move || invocation(&files, &args.path)).await?;
        argv.push(Value::Object(args.params.unwrap_or_default()).to_string());
        Command { argv, ..Command::default() }.run(call).await
    }
}

/// An uploaded file is not executable, so its interpreter is named for it. Blocks.
pub(super) fn invocation(files: &Files, path: &str) -> Result<Vec<String>, Failure> {
    let script = files.locate(path)?.to_string_lossy().into_owned();
    let mut start = Vec::new();
    files.open(path).and_then(|(file, _)| file.take(256).read_to_end(&mut start)).map_err(Failure::not_applied)?;
    let start = String::from_utf8_lossy(&start);
    let named = start.strip_prefix("#!").and_then(|rest| rest.lines().next()).unwrap_or_default();
    let is = |ending| path.to_lowercase().ends_with(ending);
    let interpreter = match Vec::from_iter(named.split_whitespace()) {
        // Its first line may well name the Python of its author's machine.
        _ if is(".py") => vec![if cfg!(windows) { "python" } else { "python3" }],
        _ if is(".sh") && start.contains("\r\n") => {
            return Err(Failure::permanent(format!(
                "`{path}` has Windows line endings, which a shell misreads. Save it with Unix (LF) line endings"
            )));
        }
        named if named.is_empty() && (is(".sh") || is(".bash")) => vec![shell()],
        named if named.is_empty() && [".js", ".mjs", ".cjs"].into_iter().any(is) => vec!["node"],
        named if named.is_empty() && !start.starts_with("\x7fELF") => {
            return Err(Failure::permanent(format!(
                "`{path}` does not say what runs it. End its name in .py or .sh, or begin it with a line such as \
                 #!/usr/bin/env node"
            )));
        }
        named => named,
    };
    Ok(interpreter.into_iter().map(str::to_owned).chain([script]).collect())
}
