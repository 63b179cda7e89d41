//! Commands, scripts and JavaScript. They run in the best sandbox that the machine has, and again in the others.

mod commands;
mod guards;
mod javascript;
mod scripts;
mod trees;

use std::time::Duration;

use lingshu_skills::Isolation;
use serde_json::json;

use crate::space::Space;

/// What a script prints, errors included, however it ends.
async fn said(space: &Space, script: &str) -> String {
    let output = space.output("shell.run", json!({"script": format!("exec 2>&1\n{script}\ntrue")})).await;
    output["stdout"].as_str().unwrap().trim_end().to_owned()
}

async fn until(what: &str, holds: impl Fn() -> bool) {
    let wait = async {
        while !holds() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(120), wait).await.unwrap_or_else(|_| panic!("gave up waiting for {what}"));
}

fn again_under(sandbox: &str) {
    let mut tests = std::process::Command::new(std::env::current_exe().unwrap());
    let output = tests.args(["code::", "--skip", "again_under"]).env("LINGSHU_SANDBOX", sandbox).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && report.contains("the_sandbox_is_the_one_asked_for ... ok"), "{report}");
}

#[test]
#[ignore = "needs bubblewrap"]
fn again_under_bubblewrap() {
    again_under("bubblewrap");
}

#[test]
#[ignore = "needs Landlock"]
fn again_under_early_landlock() {
    again_under("early_landlock");
}

#[test]
#[ignore = "needs the Landlock of Linux 6.12"]
fn again_under_landlock() {
    again_under("landlock");
}

#[tokio::test]
async fn the_sandbox_is_the_one_asked_for() {
    let isolation = Isolation::in_force().await;
    assert_ne!(isolation, Isolation::None, "these tests need Landlock or bubblewrap");
    std::env::var("LINGSHU_SANDBOX").into_iter().for_each(|asked| assert_eq!(json!(isolation), asked));
}
