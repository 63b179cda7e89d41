//! Forwarding, to sockets of the test's own and to a real rsyslog.

use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::io::AsyncReadExt;
use tokio::net::{TcpListener, UdpSocket};
use tokio::process::{Child, Command};

use super::make_task;
use crate::support::*;

async fn forward(server: &Server, transport: &str, port: u16, authority: Option<String>) {
    let syslog = json!({"transport": transport, "host": "127.0.0.1", "port": port, "authority": authority});
    server.ok("PUT", "/audit/settings", json!({"syslog": syslog})).await;
}

async fn until(server: &Server, state: &str) -> Value {
    eventually(state, async || Some(server.get("/audit/forwarding").await).filter(|now| now["state"] == state)).await
}

fn entry_in(message: &str) -> Value {
    serde_json::from_str(message.split_once('\u{feff}').unwrap().1).unwrap()
}

#[tokio::test]
async fn what_a_receiver_did_not_read_is_sent_again_even_after_a_restart() {
    let (mut server, listener) = (Server::new().await, TcpListener::bind("127.0.0.1:0").await.unwrap());
    assert_eq!(server.get("/audit/forwarding").await["state"], "off");
    let bad = json!({"syslog": {"transport": "tcp", "host": "tcp://log"}});
    assert_eq!(server.refusal("PUT", "/audit/settings", bad).await, "422 bad_value");
    forward(&server, "tcp", listener.local_addr().unwrap().port(), None).await;
    // It takes one byte, and dies.
    listener.accept().await.unwrap().0.read_u8().await.unwrap();
    let failing = until(&server, "failing").await;
    assert!(failing["behind"] == 1 && text(&failing["error"]).starts_with("could not send to tcp://127.0.0.1"));
    make_task(&server, "设备日报").await;
    server.app.close_audit().await;
    server.restart(Duration::ZERO).await;

    let mut received = String::new();
    while !received.contains("设备日报") {
        received.clear();
        listener.accept().await.unwrap().0.read_to_string(&mut received).await.unwrap();
    }
    let (mut rest, mut messages) = (received.as_str(), Vec::new());
    while let Some((length, after)) = rest.split_once(' ') {
        let message;
        (message, rest) = after.split_at(length.parse().unwrap());
        messages.push(entry_in(message));
    }
    assert_eq!(column(&messages, "action"), ["audit.settings", "task.create"]);
    assert!(received.contains(" <110>1 2027-01-04T02:00:00.000Z ") && received.contains(" lingshu - task.create - "));
    tokio::spawn(async move {
        while let Ok((mut socket, _)) = listener.accept().await {
            let _ = socket.read_to_end(&mut Vec::new()).await;
        }
    });
    assert_eq!(until(&server, "working").await["behind"], 0);
}

#[tokio::test]
async fn a_datagram_holds_one_entry_however_long_its_detail() {
    let (server, socket) = (Server::new().await, UdpSocket::bind("127.0.0.1:0").await.unwrap());
    forward(&server, "udp", socket.local_addr().unwrap().port(), None).await;
    let long =
        lingshu_store::AuditRow::new(Default::default(), "login.failed", None, &"长\n".repeat(9000), server.now());
    server.app.engine.store.audit_soon(&long);
    let mut buffer = vec![0; 65_536];
    socket.recv(&mut buffer).await.unwrap();
    let length = socket.recv(&mut buffer).await.unwrap();
    let message = str::from_utf8(&buffer[..length]).unwrap();
    assert!(length <= 2048 && message.starts_with("<108>1 ") && !message.contains('\n'), "{message}");
    assert!(text(&entry_in(message)["detail"]).ends_with('…'));
}

struct Rsyslog {
    folder: TempDir,
    /// For UDP, TCP and TLS.
    ports: [u16; 3],
}

impl Rsyslog {
    async fn prepare() -> Rsyslog {
        let folder = tempfile::tempdir().unwrap();
        let new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";
        let signed = "-CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
        for (name, more) in [("ca", ""), ("own", signed)] {
            let line = format!("{new} -subj /CN={name} -keyout {name}.key -out {name}.pem {more}");
            let made = Command::new("openssl").args(line.split_whitespace()).current_dir(&folder).output().await;
            assert!(made.unwrap().status.success());
        }
        let free = [(); 3].map(|()| std::net::TcpListener::bind("127.0.0.1:0").unwrap());
        let (ports @ [udp, tcp, tls], at) =
            (free.map(|free| free.local_addr().unwrap().port()), folder.path().display());
        let config = format!(
            r#"global(workDirectory="{at}" defaultNetstreamDriverCAFile="{at}/ca.pem"
                defaultNetstreamDriverCertFile="{at}/own.pem" defaultNetstreamDriverKeyFile="{at}/own.key")
            module(load="imudp") module(load="imtcp")
            input(type="imudp" address="127.0.0.1" port="{udp}")
            input(type="imtcp" address="127.0.0.1" port="{tcp}")
            input(type="imtcp" address="127.0.0.1" port="{tls}" streamDriver.name="ossl" streamDriver.mode="1"
                streamDriver.authMode="anon")
            template(name="parsed" type="string" string="%protocol-version% %syslogfacility% %app-name% %msgid% %msg%\n")
            action(type="omfile" file="{at}/log" template="parsed")"#
        );
        std::fs::write(folder.path().join("config"), config).unwrap();
        Rsyslog { folder, ports }
    }

    fn start(&self) -> Child {
        let mut command = Command::new("/usr/sbin/rsyslogd");
        command.args(["-n", "-i", "NONE", "-f"]).arg(self.folder.path().join("config")).stdin(Stdio::null());
        command.kill_on_drop(true).spawn().unwrap()
    }

    fn read(&self, file: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.folder.path().join(file)).unwrap_or_default()).into_owned()
    }

    async fn until_it_has(&self, task: &str) {
        let is_it =
            |line: &&str| line.starts_with("1 13 lingshu task.create ") && line.contains(task) && line.ends_with('}');
        let entry = eventually(task, async || self.read("log").lines().find(is_it).map(entry_in)).await;
        assert_eq!((text(&entry["detail"]), text(&entry["hash"]).len()), (task, 64));
    }
}

#[tokio::test]
#[ignore = "needs rsyslog and openssl"]
async fn rsyslog_reads_entries_over_each_transport_and_misses_none_in_an_outage() {
    let (server, rsyslog) = (Server::new().await, Rsyslog::prepare().await);
    let (mut process, [udp, tcp, tls]) = (rsyslog.start(), rsyslog.ports);
    for (transport, port) in [("tcp", tcp), ("tls", tls), ("udp", udp)] {
        forward(&server, transport, port, Some(rsyslog.read("ca.pem"))).await;
        make_task(&server, &format!("日报 {transport}")).await;
        rsyslog.until_it_has(&format!("日报 {transport}")).await;
        until(&server, "working").await;
    }
    forward(&server, "tls", tls, None).await;
    assert!(text(&until(&server, "failing").await["error"]).contains("certificate"));
    for (transport, port) in [("tcp", tcp), ("tls", tls)] {
        forward(&server, transport, port, Some(rsyslog.read("ca.pem"))).await;
        until(&server, "working").await;
        process.kill().await.unwrap();
        make_task(&server, &format!("中断 {transport}")).await;
        until(&server, "failing").await;
        process = rsyslog.start();
        rsyslog.until_it_has(&format!("中断 {transport}")).await;
    }
}
