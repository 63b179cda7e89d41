//! Connections of kind `ssh`.

use lingshu_core::{Field, Problem};
use lingshu_gate::{Call, Connection, Failure, Label};
use lingshu_ssh::{Credential, DANGEROUS, Error, Host, Target, is_fingerprint};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::connection::{About, Config};
use crate::form::{Widget, label};
use crate::{Finding, Verdict};

/// In the stored secret, it stands between a key and its passphrase.
const DIVIDER: char = '\0';
/// A shorter line of a key's file tells nothing, and may well be found elsewhere.
const TELLING_LENGTH: usize = 40;
const KEY: Label = Label { en: "Private key", zh: "私钥" };
const KEY_HELP: Label = Label {
    en: "Paste the whole file, such as id_ed25519, with its BEGIN and END lines.",
    zh: "请粘贴整个私钥文件（如 id_ed25519）的内容，包括 BEGIN 和 END 两行。",
};

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend("x-long-secret" = {"when": {"auth": "key"}, "label": KEY, "help": KEY_HELP}))]
pub struct SshConfig {
    /// The host's name or IP address.
    #[schemars(transform = label("Host", "主机地址").example("192.168.1.20"))]
    host: String,
    #[serde(default = "usual_port")]
    #[schemars(range(min = 1), transform = label("Port", "端口"))]
    port: u16,
    #[schemars(length(min = 1), transform = label("User name", "用户名"))]
    username: String,
    /// What the secret is.
    #[serde(default)]
    #[schemars(transform = label("Log in with", "登录方式")
        .choices(&[["password", "Password", "密码"], ["key", "Private key", "私钥"]]))]
    auth: Auth,
    /// Only if the key has one. It is stored encrypted, with the key.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("Passphrase", "私钥口令").help("私钥设有口令时才需填写，将与私钥一起加密保存。")
        .widget(Widget::Password).when("auth", "key"))]
    passphrase: Option<String>,
    /// Test the connection to fill this in. No credentials are sent to a host with another key.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("Host key fingerprint", "主机密钥指纹")
        .help("点击“测试连接”即可获取。指纹不符时，不会向主机发送任何凭据。").example("SHA256:…"))]
    host_key: Option<String>,
    /// File steps cannot leave it. The account's home folder, if left empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(transform = label("Folder for file steps", "文件步骤可用的文件夹")
        .help("文件步骤只能使用其中的文件。不填则为该账号的主目录。").example("/data/exchange"))]
    pub(crate) root: Option<String>,
    /// A step waits for approval if one of its commands has all the words of a line. An empty box restores the usual list.
    #[serde(default = "usual_dangers")]
    #[schemars(length(max = 200), transform = label("Commands that need approval", "需要审批的命令")
        .help("步骤中的某条命令含有其中一行的全部词语时，须经审批才会执行。留空则恢复默认列表。").advanced())]
    pub(super) dangerous: Vec<String>,
    /// For Windows and network devices. Commands are sent as they are, and take no variables.
    #[serde(default)]
    #[schemars(transform = label("The host has no Unix shell", "主机没有 Unix shell")
        .help("适用于 Windows 和网络设备。命令将原样发送，且不能使用变量。").advanced())]
    pub(super) no_shell: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Auth {
    #[default]
    Password,
    Key,
}

fn usual_port() -> u16 {
    22
}

fn usual_dangers() -> Vec<String> {
    DANGEROUS.lines().map(str::to_owned).collect()
}

impl Config for SshConfig {
    const KIND: &str = "ssh";
    const ABOUT: About = About {
        title: Label { en: "SSH host", zh: "SSH 主机" },
        description: Label {
            en: "A server on which tasks run commands, or whose files they use.",
            zh: "任务可以在这台服务器上执行命令、读写文件。",
        },
        secret: Label { en: "Password", zh: "密码" },
        secret_help: Label { en: "The account's password on the host.", zh: "该账号在主机上的登录密码。" },
    };

    fn check(&mut self, secret: &mut Option<String>) -> Result<(), Problem> {
        let host = self.host.trim();
        self.host = host.parse::<std::net::Ipv6Addr>().map_or_else(|_| host.to_owned(), |ip| format!("[{ip}]"));
        if url::Host::parse(&self.host).is_err() {
            let remedy = "Give the name or the address alone, with no user name or port.";
            return Err(Field::new("config.host").problem("bad_host", "this is not a host's name or address", remedy));
        }
        self.host_key = self.host_key.take().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        if self.host_key.as_deref().is_some_and(|key| !is_fingerprint(key)) {
            let (message, remedy) = ("this is not a SHA256 fingerprint", "Leave it empty, and test the connection.");
            return Err(Field::new("config.host_key").problem("bad_fingerprint", message, remedy));
        }
        let passphrase = self.passphrase.take().filter(|passphrase| !passphrase.is_empty());
        let bad_secret = |message, remedy| Err(Field::new("secret").problem("bad_secret", message, remedy));
        let is_key = |secret: &str| secret.contains("PRIVATE KEY-----") || secret.contains("PuTTY-User-Key-File");
        match (self.auth, secret.as_mut().filter(|secret| !secret.is_empty())) {
            (Auth::Password, Some(password)) if is_key(password) => {
                bad_secret("this is a private key, not a password", "Choose to log in with a key.")
            }
            (Auth::Key, Some(key)) if !is_key(key) => {
                bad_secret("this is not a private key", "Paste the whole private key, not the .pub file.")
            }
            (Auth::Key, Some(key)) => {
                *key = Vec::from_iter(key.trim().lines().map(str::trim)).join("\n");
                key.extend(passphrase.map(|passphrase| format!("{DIVIDER}{passphrase}")));
                Ok(())
            }
            (Auth::Key, None) if passphrase.is_some() => {
                bad_secret("a passphrase is stored together with its key", "Paste the private key too.")
            }
            _ => Ok(()),
        }
    }

    async fn test(connection: &Connection, call: &Call) -> Result<Finding, Failure> {
        let target = SshConfig::of(connection)?.target(connection, call)?;
        let is_saved = connection.revision > 0;
        let host = if is_saved { Host::of(connection.id) } else { Host::new() };
        Ok(Finding::of_login(host.test(&target, call.outbound()).await))
    }
}

impl SshConfig {
    /// Such as `deploy@10.0.0.5:22`.
    pub fn address(&self) -> String {
        format!("{}@{}:{}", self.username, self.host, self.port)
    }

    /// It also keeps the parts of the secret out of whatever `call` shows.
    pub fn target(&self, connection: &Connection, call: &Call) -> Result<Target, Failure> {
        let missing = || Failure::permanent(format!("connection `{}` has no password or key", connection.name));
        let secret = connection.secret.as_deref().ok_or_else(missing)?;
        let credential = match self.auth {
            Auth::Password => Credential::Password(secret.to_owned()),
            Auth::Key => {
                let (key, passphrase) =
                    secret.split_once(DIVIDER).map_or((secret, None), |(key, rest)| (key, Some(rest)));
                let telling = key.lines().filter(|line| line.len() >= TELLING_LENGTH);
                telling.chain(passphrase).for_each(|part| call.conceal(part));
                Credential::Key { text: key.to_owned(), passphrase: passphrase.map(str::to_owned) }
            }
        };
        Ok(Target {
            connection: connection.id,
            revision: connection.revision,
            host: self.host.clone(),
            port: self.port,
            username: self.username.clone(),
            credential,
            host_key: self.host_key.clone(),
        })
    }
}

impl Finding {
    pub fn of_login(outcome: Result<(), Error>) -> Finding {
        let Err(error) = outcome else { return Verdict::Connected.because("the host accepted the login") };
        let (verdict, host_key) = match &error {
            Error::UnknownHostKey(key) => (Verdict::UnknownHostKey, Some(key.clone())),
            Error::ChangedHostKey(key) => (Verdict::ChangedHostKey, Some(key.clone())),
            Error::BadLogin | Error::NeedsMore => (Verdict::BadCredentials, None),
            Error::Late(_) => (Verdict::TimedOut, None),
            _ => (Verdict::Failed, None),
        };
        Finding { host_key, ..verdict.because(error) }
    }
}
