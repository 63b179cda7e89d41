use lingshu_core::Id;
use serde_json::json;

use super::{said, until};
use crate::space::Space;

/// Sleepers that try to get away, known by a name of their own.
struct Strays(String);

impl Strays {
    fn new() -> Strays {
        Strays(format!("stray-{}-{}", std::process::id(), Id::generate()))
    }

    fn script(&self) -> String {
        format!(
            r#"echo 'trap "" TERM HUP; echo >> started; exec -a {} sleep 300' > stray.sh
            bash stray.sh & setsid bash stray.sh & (setsid nohup bash stray.sh > /dev/null 2>&1 &)
            until [ "$(cat started 2> /dev/null | wc -l)" = 3 ]; do sleep 0.02; done
            echo "$TMPDIR""#,
            self.0
        )
    }

    fn count(&self) -> usize {
        let names =
            std::fs::read_dir("/proc").unwrap().filter_map(|it| std::fs::read(it.ok()?.path().join("cmdline")).ok());
        names.filter(|name| name.starts_with(self.0.as_bytes())).count()
    }
}

#[tokio::test]
async fn nothing_outlives_the_command() {
    let (space, strays) = (Space::new(), Strays::new());
    let temp = said(&space, &strays.script()).await;
    assert_eq!(strays.count(), 0);
    assert!(temp == "/tmp" || !std::path::Path::new(&temp).exists(), "{temp}");
}

#[tokio::test]
async fn dropping_the_call_ends_every_process() {
    let (space, strays) = (Space::new(), Strays::new());
    tokio::select! {
        ended = space.call("shell.run", json!({"script": strays.script() + "; wait"})) => panic!("{ended:?}"),
        () = until("three processes", || strays.count() == 3) => {}
    }
    until("their end", || strays.count() == 0).await;
}
