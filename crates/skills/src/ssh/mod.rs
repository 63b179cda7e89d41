//! `ssh.run`: a command on a host, whose values travel as variables and never as code.

mod config;
mod transcript;

pub use config::SshConfig;
use lingshu_core::{Effect, Level};
use lingshu_gate::{
    Answer, Call, Connection, Failure, FailureKind, Group, LIGHT_WORK, Label, Skill, Spec, off_thread_unless,
};
use lingshu_ssh::{Command, Exit, Progress, Script, Stream, Target, find_danger};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use self::transcript::Transcript;
use crate::code::{accepted_exit_codes, exit_failure};
use crate::connection::Config;
use crate::form::{Widget, label};
use crate::text::{as_text, decode};

const QUOTED_LINES: usize = 5;

/// Where an `ssh` connection leads, and how to log in there.
pub fn target(connection: &Connection, call: &Call) -> Result<Target, Failure> {
    SshConfig::of(connection)?.target(connection, call)
}

/// The host's SFTP server, on a login from the pool that commands use.
pub async fn sftp(connection: &Connection, call: &Call) -> Result<Stream, Failure> {
    Ok(Stream::open(&target(connection, call)?, call.outbound()).await?)
}

pub struct Run;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Args {
    /// The name of an ssh connection.
    #[schemars(transform = label("Host", "主机").connection("ssh"))]
    connection: String,
    /// One or more lines of shell. Write "$name" where a variable belongs.
    #[schemars(length(min = 1), extend("x-template" = "code"))]
    #[schemars(transform = label("Command", "命令").help("一行或多行 shell 命令。需要变量的地方写 \"$名称\"。")
        .widget(Widget::Code).example("df -h \"$folder\""))]
    command: String,
    /// Values for the command, which arrive as plain text. A name begins with a small letter.
    #[serde(default)]
    #[schemars(extend("x-template" = "parts"), transform = label("Variables", "变量").help("传给命令的值，只会被当作文本。名称以小写英文字母开头。")
        .widget(Widget::Pairs))]
    variables: Map<String, Value>,
    /// Besides 0. For example, grep ends with 1 when it finds nothing.
    #[serde(default)]
    #[schemars(transform = accepted_exit_codes())]
    accepted_exit_codes: Vec<u32>,
}

impl Args {
    fn script(&self) -> Result<Script, Failure> {
        Script::new(
            &self.command,
            self.variables.iter().map(|(name, value)| (name.clone(), as_text(value.clone()))).collect(),
        )
    }
}

impl Skill for Run {
    type Args = Args;

    const SPEC: Spec = Spec {
        name: "ssh.run",
        group: Group::Network,
        title: Label { en: "Run a command on a host", zh: "在主机上执行命令" },
        description: Label {
            en: "Runs a command over SSH, and gives what it printed.",
            zh: "通过 SSH 执行命令，并取得它的输出。",
        },
        effect: Effect::Destructive,
        outputs: &[
            ["stdout", "Output", "输出"],
            ["stderr", "Error output", "错误输出"],
            ["exit_code", "Exit code", "退出码"],
        ],
    };

    async fn question(&self, args: &Args, call: &Call) -> Result<Option<String>, Failure> {
        let connection = call.connection(&args.connection, SshConfig::KIND).await?;
        let (config, script) = (SshConfig::of(&connection)?, args.script()?);
        // So that no part of a key is shown in the question.
        config.target(&connection, call)?;
        let judged = script.to_judge()?;
        off_thread_unless(judged.len() < LIGHT_WORK / 8, move || {
            Ok(find_danger(&judged, &config.dangerous).map(|danger| {
                let (name, address) = (&connection.name, config.address());
                let question =
                    format!("Run this on `{name}` ({address})? `{danger}` is on its list of dangerous commands.");
                [question, script.written()].join("\n\n")
            }))
        })
        .await
    }

    async fn call(&self, args: Args, call: &Call) -> Result<Answer, Failure> {
        let connection = call.connection(&args.connection, SshConfig::KIND).await?;
        let (config, script) = (SshConfig::of(&connection)?, args.script()?);
        let target = config.target(&connection, call)?;
        let mut command = match (config.no_shell, args.variables.is_empty()) {
            (false, _) => Command::in_shell(&target, call.outbound(), &script).await?,
            (true, true) => Command::as_it_is(&target, call.outbound(), &script.written()).await?,
            (true, false) => return Err(Failure::permanent("a host with no Unix shell takes no variables")),
        };
        let mut transcript = Transcript::begin(call, connection.id, script.written());
        let exit = loop {
            match command.next().await? {
                Progress::Wrote(pipe, bytes) => transcript.add(pipe, &bytes)?,
                Progress::Ended(exit) => break exit,
            }
        };
        transcript.exit_code = if let Exit::Code(code) = exit { Some(code) } else { None };
        let pipes = transcript.finish();
        let is_light = pipes.iter().all(|bytes| bytes.len() < LIGHT_WORK);
        let [(stdout, is_damaged), (stderr, _)] =
            off_thread_unless(is_light, move || Ok(pipes.map(|bytes| decode(&bytes, None)))).await?;
        if is_damaged {
            call.log(Level::Warn, "Some of the output is not text, and was replaced. Pass binary data through base64.");
        }
        match exit {
            Exit::Code(code) if code == 0 || args.accepted_exit_codes.contains(&code) => {
                Ok(Answer::Done(json!({"stdout": stdout, "stderr": stderr, "exit_code": code})))
            }
            Exit::Code(code) => {
                let failure =
                    exit_failure(code.into(), last_lines(&stderr).or(last_lines(&stdout)).unwrap_or_default());
                // A dangerous command was approved for one go, and a retry would keep that approval.
                let is_final =
                    failure.kind == FailureKind::NotApplied && !matches!(self.question(&args, call).await, Ok(None));
                Err(if is_final { Failure::permanent(failure.message) } else { failure })
            }
            Exit::Signal(name) => Err(Failure::uncertain(format!("the command was ended by the signal {name}"))),
        }
    }
}

fn last_lines(text: &str) -> Option<&str> {
    let text = text.trim();
    let start = text.rmatch_indices('\n').nth(QUOTED_LINES - 1).map_or(0, |(at, _)| at + 1);
    Some(&text[start..]).filter(|lines| !lines.is_empty())
}
