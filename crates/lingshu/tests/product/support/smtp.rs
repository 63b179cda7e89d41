//! A real mail server, aiosmtpd.

use std::process::Stdio;

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

pub const LOGIN: &str = "密码 secret";

pub struct Smtp {
    folder: TempDir,
    pub ports: Value,
    _child: Child,
}

impl Smtp {
    pub async fn start() -> Smtp {
        let (folder, mut command) = (tempfile::tempdir().unwrap(), Command::new("/usr/bin/python3"));
        command.args(["-c", include_str!("smtp.py")]).current_dir(&folder).stdout(Stdio::piped()).kill_on_drop(true);
        let mut child = command.spawn().unwrap();
        let ports = BufReader::new(child.stdout.take().unwrap()).lines().next_line().await.unwrap();
        Smtp { folder, ports: serde_json::from_str(&ports.expect("aiosmtpd starts")).unwrap(), _child: child }
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(file)).unwrap_or_default()
    }

    pub fn config(&self, security: &str) -> Value {
        let (port, from) = (&self.ports[security], "灵枢 <robot@example.com>");
        json!({"host": "127.0.0.1", "port": port, "security": security, "from": from, "ca": self.read("ca.pem")})
    }

    pub fn mails(&self) -> Vec<Value> {
        self.read("mails").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
