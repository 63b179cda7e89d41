//! A real S3 server, on loopback alone. `LINGSHU_TEST_WEED` names SeaweedFS's program, unless it is on the path.

use std::net::TcpListener;
use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::{Child, Command};

pub const SECRET_KEY: &str = "a/secret+key-of-the-test";
const PORTS: [&str; 8] = [
    "s3.port",
    "s3.port.grpc",
    "master.port",
    "master.port.grpc",
    "volume.port",
    "volume.port.grpc",
    "filer.port",
    "filer.port.grpc",
];

pub struct Seaweed {
    port: u16,
    process: Child,
    _folder: TempDir,
}

impl Seaweed {
    /// Returns once `can_write` has written a file with the `config` that it is given, which also makes the bucket.
    pub async fn start(can_write: impl AsyncFn(Value) -> bool) -> Seaweed {
        let ready = async {
            let mut store = Seaweed::launch();
            loop {
                if can_write(store.config("ready")).await {
                    return store;
                }
                // Something else has taken one of its ports.
                if store.process.try_wait().unwrap().is_some() {
                    store = Seaweed::launch();
                }
                tokio::time::sleep(Duration::from_millis(200)).await;
            }
        };
        tokio::time::timeout(Duration::from_secs(300), ready).await.expect("SeaweedFS did not start")
    }

    fn launch() -> Seaweed {
        let folder = TempDir::new().unwrap();
        let credentials = json!([{"accessKey": "lingshu", "secretKey": SECRET_KEY}]);
        let identity =
            json!({"name": "test", "credentials": credentials, "actions": ["Admin", "Read", "Write", "List"]});
        std::fs::write(folder.path().join("s3.json"), json!({"identities": [identity]}).to_string()).unwrap();
        let ports =
            PORTS.map(|_| TcpListener::bind("127.0.0.1:0").unwrap()).map(|held| held.local_addr().unwrap().port());
        let mut weed = Command::new(std::env::var("LINGSHU_TEST_WEED").unwrap_or("weed".into()));
        weed.args(["server", "-s3", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"])
            .args(["-master.peers=none", "-master.volumeSizeLimitMB=64", "-volume.max=32", "-volume.minFreeSpace=1MiB"])
            .args([
                "-s3.config=s3.json",
                "-s3.port.iceberg=0",
                "-s3.localSocket=s3.sock",
                "-filer.localSocket=filer.sock",
            ])
            .args(PORTS.iter().zip(ports).map(|(name, port)| format!("-{name}={port}")));
        let process = weed.current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::null()).kill_on_drop(true).spawn();
        Seaweed { port: ports[0], process: process.expect("SeaweedFS is not installed"), _folder: folder }
    }

    pub fn config(&self, prefix: &str) -> Value {
        let endpoint = format!("http://127.0.0.1:{}", self.port);
        json!({"endpoint": endpoint, "bucket": "office", "access_key": "lingshu", "prefix": prefix})
    }
}
