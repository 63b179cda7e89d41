//! `shell.run`.

use std::path::Path;

use lingshu_core::Effect;
use lingshu_gate::{Answer, Call, Failure, Group, Label, Skill, Spec};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::command::{Command, OUTPUTS, TIME_LIMIT};
use crate::form::{Widget, label};
use crate::text::as_text;

pub struct RunShell;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("x-timeout" = TIME_LIMIT, "if" = {"required": ["command"]}, "else" = {"required": ["script"]}))]
pub struct ShellArgs {
    /// Shell commands, run in your files. Give them values as variables, and read those as "$NAME".
    #[schemars(extend("x-template" = "code"), transform = label("Script", "脚本")
        .help("在你的文件目录中运行的 Shell 命令。需要的值请放在变量里，用 \"$NAME\" 读取。")
        .widget(Widget::Code).example("grep -c \"$WORD\" logs/*.log"))]
    script: Option<String>,
    /// The environment's variables. Values from earlier steps go here.
    #[schemars(extend("x-template" = "parts"), transform = label("Variables", "变量")
        .help("环境变量。前面步骤的值请放在这里。").widget(Widget::Pairs))]
    env: Option<Map<String, Value>>,
    /// In place of a script: a program and its arguments, one to a line. No shell reads them.
    #[schemars(extend("x-template" = "parts"), transform = label("Program and arguments", "程序和参数")
        .help("用来代替脚本：第一行是程序，其后每行一个参数，不经过 Shell 解释。").widget(Widget::Lines).advanced())]
    command: Option<Vec<Value>>,
    /// Text is sent as it is; anything else as JSON.
    #[serde(default)]
    #[schemars(transform = label("Standard input", "标准输入").help("文本按原样传入，其他数据转成 JSON。")
        .widget(Widget::Text).advanced())]
    stdin: Value,
    /// Besides 0. For example, grep ends with 1 when it finds nothing.
    #[schemars(transform = super::accepted_exit_codes())]
    accepted_exit_codes: Option<Vec<i32>>,
    /// Such as utf-8 or gbk. It is detected if left out.
    #[schemars(transform = label("Encoding of the output", "输出的文字编码").help("如 utf-8 或 gbk。不填则自动识别。").advanced())]
    encoding: Option<String>,
    /// Only an admin may go above 2048.
    #[schemars(range(min = 64), transform = label("Memory limit in MiB", "内存上限（MiB）")
        .help("只有管理员可以超过 2048。").example("2048").advanced())]
    max_memory_mib: Option<u32>,
}

impl Skill for RunShell {
    type Args = ShellArgs;

    const SPEC: Spec = Spec {
        name: "shell.run",
        group: Group::Code,
        title: Label { en: "Run a command", zh: "运行命令" },
        description: Label {
            en: "Runs shell commands or a program on the server.",
            zh: "在服务器上运行 Shell 命令或程序。",
        },
        effect: Effect::Write,
        outputs: OUTPUTS,
    };

    async fn call(&self, args: ShellArgs, call: &Call) -> Result<Answer, Failure> {
        let argv = match (args.script, args.command.filter(|command| !command.is_empty())) {
            (Some(script), None) => vec![shell().to_owned(), "-c".to_owned(), "--".to_owned(), script],
            (None, Some(command)) => command.into_iter().map(as_text).collect(),
            _ => return Err(Failure::permanent("give either `script` or `command`")),
        };
        let command = Command {
            argv,
            env: args.env.into_iter().flatten().map(|(name, value)| (name, as_text(value))).collect(),
            stdin: as_text(args.stdin),
            accepted_exit_codes: args.accepted_exit_codes.unwrap_or_default(),
            encoding: args.encoding,
            max_memory_mib: args.max_memory_mib,
            readable: Vec::new(),
        };
        command.run(call).await
    }
}

pub fn shell() -> &'static str {
    if Path::new("/bin/bash").exists() { "bash" } else { "sh" }
}
