//! The MQTT trigger, against a real Mosquitto.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::arrivals::{outputs_through, until_notified, until_watch};
use crate::support::*;

const SECRET: &str = "broker-password";
const NEW_CERTIFICATE: &str = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";

/// It keeps its ports and its sessions when it is started again.
struct Mosquitto {
    folder: TempDir,
    port: u16,
    tls_port: u16,
    process: Option<Child>,
}

impl Mosquitto {
    async fn new() -> Mosquitto {
        loop {
            let held = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
            let [port, tls_port] = held.map(|held| held.local_addr().unwrap().port());
            let mut broker = Mosquitto { folder: TempDir::new().unwrap(), port, tls_port, process: None };
            broker.shell(&format!(
                "{NEW_CERTIFICATE} -subj /CN=authority -keyout ca.key -out ca.pem
                 {NEW_CERTIFICATE} -subj /CN=localhost -keyout key.pem -out cert.pem -CA ca.pem -CAkey ca.key \
                   -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:false
                 mosquitto_passwd -b -c passwords plant {SECRET}
                 printf '%s\n' \"user $(id -un)\" 'password_file passwords' 'persistence true' 'log_type all' \
                   'listener {port} 127.0.0.1' 'listener {tls_port} 127.0.0.1' 'certfile cert.pem' 'keyfile key.pem' > conf"
            ));
            // Otherwise something else has taken one of its ports.
            if broker.start().await {
                return broker;
            }
        }
    }

    async fn start(&mut self) -> bool {
        let log = fs::File::create(self.folder.path().join("log")).unwrap();
        let mut command = Command::new("/usr/sbin/mosquitto");
        self.process = Some(command.args(["-c", "conf"]).current_dir(&self.folder).stderr(log).spawn().unwrap());
        eventually("the broker", async || match self.process.as_mut()?.try_wait().unwrap() {
            Some(_) => Some(false),
            None => (self.read("log").contains("running") && TcpStream::connect(("127.0.0.1", self.port)).is_ok())
                .then_some(true),
        })
        .await
    }

    fn stop(&mut self) {
        let mut process = self.process.take().unwrap();
        self.shell(&format!("kill {}", process.id()));
        process.wait().unwrap();
    }

    fn shell(&self, script: &str) {
        let done =
            Command::new("sh").args(["-ec", script]).current_dir(&self.folder).stdin(Stdio::null()).output().unwrap();
        assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    fn publish(&self, options: &str, payload: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join("payload"), payload).unwrap();
        let port = self.port;
        self.shell(&format!(
            "mosquitto_pub -h 127.0.0.1 -p {port} -u plant -P {SECRET} -q 1 -t plant/1 {options} < payload"
        ));
    }

    fn connection(&self, secret: &str) -> Value {
        let config = json!({"url": format!("mqtt://127.0.0.1:{}", self.port), "username": "plant"});
        json!({"name": "broker", "kind": "mqtt", "config": config, "secret": secret})
    }

    /// Stopping any sooner would rightly bring the last message again.
    async fn until_acknowledged(&self) {
        let counts = || {
            ["Sending PUBLISH to lingshu", "Received PUBACK from lingshu"]
                .map(|line| self.read("log").matches(line).count())
        };
        eventually("acknowledgements", async || matches!(counts(), [sent, answered] if sent == answered).then_some(()))
            .await;
    }
}

impl Drop for Mosquitto {
    fn drop(&mut self) {
        self.process.iter_mut().for_each(|process| _ = process.kill().and_then(|()| process.wait()));
    }
}

async fn listening(client: &Client) -> String {
    let trigger = json!({"mqtt": {"connection": "broker", "topic": "plant/+"}});
    client.started_task(json!({"triggers": [trigger], "steps": [set("a", json!("{{ input.message.payload }}"))]})).await
}

#[tokio::test]
#[ignore = "needs mosquitto"]
async fn each_message_starts_one_run_through_restarts_of_lingshu_and_of_mosquitto() {
    let (mut server, mut broker) = (Server::new().await, Mosquitto::new().await);
    broker.publish("-s --retain", "old news");
    server.post("/connections", broker.connection(SECRET)).await;
    let task = listening(&server).await;
    until_watch(&server, &task, "watching").await;
    broker.publish("-s --retain", r#"{"id": 12345678901234567890123, "温度": 36.5}"#);
    broker.publish("-s", b"\xff\x00");
    let mut expected = vec![json!({"id": "12345678901234567890123", "温度": 36.5}), json!("/wA=")];
    assert_eq!(outputs_through(&server, &task, json!("/wA=")).await, expected);

    broker.until_acknowledged().await;
    server.app.engine.stop(Duration::ZERO).await;
    broker.publish("-l", (1..=50).map(|n| format!("{n}\n")).collect::<String>());
    server.restart(Duration::ZERO).await;
    expected.extend((1..=50).map(Value::from));
    assert_eq!(outputs_through(&server, &task, json!(50)).await, expected);

    server.post(&format!("/tasks/{task}/stop"), Value::Null).await;
    broker.publish("-s", "while stopped");
    server.post(&format!("/tasks/{task}/start"), Value::Null).await;
    until_watch(&server, &task, "watching").await;
    broker.stop();
    until_notified(&server, "trigger_failing").await;
    eventually("its ports", async || broker.start().await.then_some(())).await;
    broker.publish("-s", "kept for it");
    expected.push(json!("kept for it"));
    assert_eq!(outputs_through(&server, &task, json!("kept for it")).await, expected);
    until_notified(&server, "trigger_recovered").await;
}

#[tokio::test]
#[ignore = "needs mosquitto"]
async fn mosquitto_refusals_and_an_oversized_message_are_told_of() {
    let (server, broker) = (Server::new().await, Mosquitto::new().await);
    let id = server.post("/connections", broker.connection("wrong")).await["id"].clone();
    assert_eq!(server.post(&format!("/connections/{}/test", text(&id)), Value::Null).await["code"], "bad_credentials");
    let task = listening(&server).await;
    assert!(text(&until_notified(&server, "trigger_failing").await[0]["message"]).contains("refused the user name"));
    server.ok("PUT", &format!("/connections/{}/secret", text(&id)), json!({"secret": SECRET})).await;
    until_watch(&server, &task, "watching").await;

    server.skip(3600);
    broker.publish("-s", vec![b'x'; 3 << 20]);
    broker.publish("-s", "next");
    assert_eq!(outputs_through(&server, &task, json!("next")).await, ["next"]);
    let told = lines(&server.list("/notifications").await, "message");
    assert!(told.iter().any(|message| message.contains("`plant/1` was larger than the limit")), "{told:?}");

    let member = server.new_member("member").await;
    member.post("/connections", broker.connection(SECRET)).await;
    let task = listening(&member).await;
    let error = eventually("a refusal", async || {
        member.get(&format!("/tasks/{task}")).await["watches"][0]["error"].as_str().map(str::to_owned)
    });
    assert!(error.await.contains("outbound policy"));
}

#[tokio::test]
#[ignore = "needs mosquitto"]
async fn mosquittos_certificate_must_be_trusted_and_bear_its_name() {
    let (server, broker) = (Server::new().await, Mosquitto::new().await);
    let authority = broker.read("ca.pem");
    for (host, authority, is_ok) in
        [("localhost", Some(&authority), true), ("localhost", None, false), ("127.0.0.1", Some(&authority), false)]
    {
        let url = format!("mqtts://plant:{SECRET}@{host}:{}", broker.tls_port);
        let connection = json!({"kind": "mqtt", "config": {"url": url, "ca": authority}});
        let tested = server.post("/connections/test", connection).await;
        assert!(tested["ok"] == is_ok && (is_ok || text(&tested["message"]).contains("certificate")), "{tested}");
    }
}
