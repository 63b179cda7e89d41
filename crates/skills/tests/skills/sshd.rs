//! A real OpenSSH server with keys of its own. The test holds the port and starts `sshd -i` for each
//! caller, so there is no race for the port, and connections can be counted and cut.
#![allow(dead_code, reason = "several test programs share this file")]

use std::fs;
use std::net::{Shutdown, TcpStream};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

pub const ACCOUNT: &str = "lingshu-guest";
pub const ACCOUNT_PASSWORD: &str = "correct horse 电池";
const PASSWORD_HASH: &str =
    "$6$lingshutest$sOvo6rMeCxlwqPrhovi4hG0h5R05fgNN69CxgxcmW8gFoD6DnRePq4sYf6wF5LLFg.CwCowADAvEf/EqM2yMm/";

/// As root, sshd runs in a mount namespace of its own, where alone the guest's account exists and logins are recorded.
const LAUNCH: &str = r#"
rm turn-away 2>/dev/null && exit
serve='exec /usr/sbin/sshd -i -f "$PWD/sshd_config" -E "$PWD/log"'
[ "$(id -u)" = 0 ] || eval "$serve"
exec unshare --mount sh -ec "mount -t tmpfs none /run; mkdir -m 755 /run/sshd; mount -t tmpfs none /var/log
  for name in passwd shadow pam.d; do mount --bind \$name /etc/\$name; done; $serve"
"#;

pub struct Sshd {
    port: u16,
    own: TempDir,
    folder: TempDir,
    callers: Arc<Mutex<Vec<TcpStream>>>,
    listening: JoinHandle<()>,
}

fn output(program: &str, arguments: &[&str], folder: &Path) -> String {
    let output = Command::new(program).args(arguments).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

impl Sshd {
    pub async fn start() -> Sshd {
        Sshd::with("").await
    }

    /// `settings` are lines of `sshd_config`.
    pub async fn with(settings: &str) -> Sshd {
        let (own, listener) = (TempDir::new().unwrap(), TcpListener::bind("127.0.0.1:0").await.unwrap());
        let (port, path) = (listener.local_addr().unwrap().port(), own.path().to_owned());
        let write = |name: &str, text: String| fs::write(path.join(name), text).unwrap();
        // With a home of its own, a login reads none of the user's start-up files and leaves no history.
        let place = path.display();
        write(
            "sshd_config",
            format!(
                "{settings}\nHostKey {place}/host\nAuthorizedKeysFile {place}/authorized\nStrictModes no\n\
                 PermitRootLogin prohibit-password\nSubsystem sftp internal-sftp\nLogLevel VERBOSE\n\
                 SetEnv HOME={place} HISTFILE=\n"
            ),
        );
        let accounts = fs::read_to_string("/etc/passwd").unwrap();
        write("passwd", format!("{accounts}{ACCOUNT}:x:54321:54321::/:/bin/sh\n"));
        write("shadow", format!("root:*:::::::\n{ACCOUNT}:{PASSWORD_HASH}:::::::\n"));
        fs::create_dir(path.join("pam.d")).unwrap();
        let rules = "auth required pam_unix.so nodelay\naccount required pam_permit.so\nsession required pam_permit.so";
        write("pam.d/sshd", format!("{rules}\n"));

        let callers = Arc::<Mutex<Vec<TcpStream>>>::default();
        let listening = tokio::spawn(serve(listener, path, callers.clone()));
        let sshd = Sshd { port, own, folder: TempDir::new().unwrap(), callers, listening };
        sshd.change_host_key();
        sshd.new_key("user", &["-t", "ed25519", "-N", ""]);
        sshd
    }

    /// Of a connection that logs in as the current user, with [`Sshd::key`].
    pub fn config(&self) -> Value {
        let (username, host_key) = (output("id", &["-un"], self.own.path()), self.fingerprint());
        json!({"host": "127.0.0.1", "port": self.port, "username": username, "auth": "key", "host_key": host_key})
    }

    pub fn key(&self) -> String {
        self.read("user")
    }

    /// An empty folder for the test's own files.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn fingerprint(&self) -> String {
        output("ssh-keygen", &["-lf", "host.pub"], self.own.path()).split(' ').nth(1).unwrap().to_owned()
    }

    /// Makes a key that may log in, with these options of `ssh-keygen`.
    pub fn new_key(&self, name: &str, options: &[&str]) -> String {
        output("ssh-keygen", &[&["-f", name], options].concat(), self.own.path());
        let authorized = self.read("authorized") + &self.read(&format!("{name}.pub"));
        fs::write(self.own.path().join("authorized"), authorized).unwrap();
        self.read(name)
    }

    pub fn change_host_key(&self) {
        let _ = fs::remove_file(self.own.path().join("host"));
        output("ssh-keygen", &["-f", "host", "-t", "ed25519", "-N", ""], self.own.path());
    }

    /// How many there have been.
    pub fn connections(&self) -> usize {
        self.callers.lock().len()
    }

    /// Hangs up on the next caller.
    pub fn turn_away_one(&self) {
        fs::write(self.own.path().join("turn-away"), "").unwrap();
    }

    pub fn cut_connections(&self) {
        self.callers.lock().iter().for_each(|socket| _ = socket.shutdown(Shutdown::Both));
    }

    pub fn log(&self) -> String {
        self.read("log")
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.own.path().join(name)).unwrap_or_default()
    }
}

async fn serve(listener: TcpListener, folder: PathBuf, callers: Arc<Mutex<Vec<TcpStream>>>) {
    while let Ok((socket, _)) = listener.accept().await {
        let socket = socket.into_std().unwrap();
        socket.set_nonblocking(false).unwrap();
        socket.set_nodelay(true).unwrap();
        let end = || OwnedFd::from(socket.try_clone().unwrap());
        let mut sshd = tokio::process::Command::new("sh");
        let mut sshd = sshd.args(["-c", LAUNCH]).current_dir(&folder).stdin(end()).stdout(end()).spawn().unwrap();
        callers.lock().push(socket.try_clone().unwrap());
        tokio::spawn(async move { (sshd.wait().await, socket.shutdown(Shutdown::Both)) });
    }
}

impl Drop for Sshd {
    fn drop(&mut self) {
        self.listening.abort();
        self.cut_connections();
        if std::thread::panicking() {
            eprintln!("sshd's log:\n{}", self.log());
        }
    }
}
