//! The real binary.

use std::path::Path;
use std::process::Stdio;

use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, Command};

use super::{PASSWORD, test_database};

pub struct Output {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

pub struct Lingshu(pub Command);

/// A command that sees `home` as its home and current folder, and nothing of the user's own.
pub fn lingshu(home: &Path, args: &[&str]) -> Lingshu {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lingshu"));
    command.args(args).current_dir(home).env_clear().env("HOME", home).env("TZ", "UTC").kill_on_drop(true);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    Lingshu(command)
}

impl Lingshu {
    pub async fn output(mut self, input: &str) -> Output {
        let mut child = self.0.spawn().unwrap();
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes()).await;
        let output = child.wait_with_output().await.unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Output { code: output.status.code().unwrap(), stdout, stderr }
    }
}

/// `lingshu serve`, on a port of the system's choosing.
pub struct Process {
    pub home: TempDir,
    pub url: String,
    /// What it logged while starting.
    pub log: String,
    pub environment: Vec<(&'static str, String)>,
    child: Option<Child>,
}

impl Process {
    pub async fn prepare() -> Process {
        let mut environment =
            vec![("LINGSHU_DATA", "data".to_owned()), ("LINGSHU_ADMIN_PASSWORD", PASSWORD.to_owned())];
        environment.extend(test_database().await.map(|url| ("LINGSHU_DATABASE", url)));
        Process { home: tempfile::tempdir().unwrap(), url: String::new(), log: String::new(), environment, child: None }
    }

    pub async fn new() -> Process {
        let mut process = Process::prepare().await;
        process.start().await;
        process
    }

    pub fn command(&self, args: &[&str]) -> Lingshu {
        let mut command = lingshu(self.home.path(), args);
        command.0.envs(self.environment.clone()).env("LINGSHU_LISTEN", "127.0.0.1:0").env("LINGSHU_SERVER", &self.url);
        command
    }

    pub async fn start(&mut self) {
        let mut child = self.command(&["serve"]).0.spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        self.log.clear();
        self.url = loop {
            let line = lines.next_line().await.unwrap().unwrap_or_else(|| panic!("the server stopped: {}", self.log));
            self.log += &format!("{line}\n");
            if let Some((_, rest)) = line.split_once("listening on ") {
                break rest.split(',').next().unwrap().to_owned();
            }
        };
        tokio::spawn(async move {
            while let Ok(Some(line)) = lines.next_line().await {
                eprintln!("server: {line}");
            }
        });
        self.child = Some(child);
    }

    /// SIGKILL.
    pub async fn kill(&mut self) {
        self.child.take().unwrap().kill().await.unwrap();
    }

    /// SIGTERM; true if it then exits cleanly.
    pub async fn terminate(&mut self) -> bool {
        let mut child = self.child.take().unwrap();
        Command::new("sh").args(["-c", &format!("kill {}", child.id().unwrap())]).status().await.unwrap();
        child.wait().await.unwrap().success()
    }
}
