//! `lingshu chat` and `lingshu run`, on the real binary.

use serde_json::{Value, json};

use crate::support::model::*;
use crate::support::*;

async fn started(model: &Model) -> (Process, Client) {
    let (mut process, client) = super::crashes::started(model).await;
    process.environment.push(("LINGSHU_TOKEN", client.token.clone()));
    (process, client)
}

fn write() -> Reply {
    call("file_write", json!({"path": "a.txt", "content": "x"}))
}

#[tokio::test]
async fn piped_lines_are_messages_and_standard_output_has_only_the_answers() {
    let replies =
        [call("file_list", json!({})), say("一\u{1b}[2J\u{9b}"), Reply::Broken("ha"), say("two"), say("more")];
    let model = Model::new(replies).await;
    let (process, client) = started(&model).await;
    client.agent(json!({"soul": "You help."})).await;
    let chat = process
        .command(&["chat"])
        .output("你好\n\n/tmp/a is what?\n/new\nafresh\n/agent helper\nhi\n/exit\nunsent")
        .await;
    assert_eq!((chat.code, &*chat.stdout), (0, "一\u{fffd}[2J\u{fffd}\ntwo\nmore\nmore\n"), "{}", chat.stderr);
    assert!(chat.stderr.starts_with("hm\n→ file.list {}\n✓ file.list"), "{}", chat.stderr);
    let chats = client.list("/conversations").await;
    assert_eq!(column(&chats, "title"), ["hi", "afresh", "你好"]);
    assert!(model.told("system")[0].starts_with("You help."));

    let again = process.command(&["chat", "--conversation", text(&chats[1]["id"]), "--json", "again"]).output("").await;
    assert_eq!(serde_json::from_str::<Value>(&again.stdout).unwrap()["output"]["text"], "more");
    assert_eq!(model.told("user"), ["afresh", "again"]);
}

#[tokio::test]
async fn the_checkers_verdict_and_the_guards_warning_are_shown() {
    let verdict = say(r#"{"reason": "harmless", "approved": true}"#);
    let model = Model::new([call("file_list", json!({})), verdict, say("done")]).await;
    let (process, client) = started(&model).await;
    client.ok("PUT", "/harness/checker", json!({"plans": "all"})).await;
    client.ok("PUT", "/harness/guard", json!({"mode": "warn", "channels": {"api": ["*"]}})).await;
    let chat = process.command(&["chat", "go"]).output("").await;
    assert_eq!((chat.code, &*chat.stdout), (0, "done\n"), "{}", chat.stderr);
    assert!(chat.stderr.contains("✓ checker: harmless\n→ file.list {}\n! the guard denies"), "{}", chat.stderr);
}

#[tokio::test]
async fn a_script_approves_nothing_and_stops_at_a_failure() {
    let model = Model::new([write(), say("refused"), Reply::Status(400)]).await;
    let (process, client) = started(&model).await;
    let chat = process.command(&["chat"]).output("write\ny\nunsent\n").await;
    assert_eq!((chat.code, &*chat.stdout), (1, "refused\n"), "{}", chat.stderr);
    assert!(chat.stderr.contains("no terminal to ask at") && chat.stderr.contains("turn failed"), "{}", chat.stderr);
    assert_eq!(model.told("user"), ["write", "y"]);

    let unknown = process.command(&["chat", "--agent", "Lingsu"]).output("").await;
    assert_eq!((unknown.code, &*unknown.stderr), (2, "there is no agent `Lingsu`. Did you mean `Lingshu`?\n"));
    assert_eq!(process.command(&["chat"]).output("/nwe").await.code, 2);
    assert_eq!(client.list("/conversations").await.len(), 1);
}

#[tokio::test]
async fn a_task_file_uses_the_default_agent_or_those_of_another_file() {
    let (model, home) = (Model::new([write(), say("written")]).await, tempfile::tempdir().unwrap());
    let task = |agent| format!("name: t\nsteps:\n- {{id: a, skill: agent.run, with: {{agent: {agent}, message: go}}}}");
    let files = [
        ("clerk.yaml", task("clerk")),
        ("default.yaml", task("Lingshu")),
        ("agents.yaml", "- {name: clerk, skills: [file.write], approval: none}".to_owned()),
    ];
    files.iter().for_each(|(name, content)| std::fs::write(home.path().join(name), content).unwrap());
    let run = async |args: &[&str]| {
        let mut command = lingshu(home.path(), &[&["run"], args].concat());
        command.0.envs(model.environment());
        command.output("").await
    };
    let missing = run(&["clerk.yaml"]).await;
    assert!(missing.code == 2 && missing.stderr.contains("clerk.yaml:3") && missing.stderr.contains("--agents"));
    let done = run(&["clerk.yaml", "--agents", "agents.yaml"]).await;
    assert!(done.code == 0 && done.stdout.contains("written") && home.path().join("a.txt").exists(), "{}", done.stderr);
    assert_eq!(run(&["default.yaml"]).await.code, 0);
    assert!(model.tools().contains(&"file_read".to_owned()) && !model.tools().contains(&"task_create".to_owned()));
}

#[cfg(target_os = "linux")]
mod at_a_keyboard {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::process::{Child, Command};

    use super::*;

    /// util-linux's `script` gives the command a real terminal.
    struct Terminal {
        child: Child,
        unread: Vec<u8>,
    }

    impl Terminal {
        fn chat(process: &Process) -> Terminal {
            let (mut script, pipe) = (Command::new("script"), std::process::Stdio::piped);
            script
                .args(["-qec", r#"exec "$BINARY" chat"#, "/dev/null"])
                .stdin(pipe())
                .stdout(pipe())
                .kill_on_drop(true);
            script.env_clear().envs(process.environment.clone()).env("HOME", process.home.path());
            script.env("BINARY", env!("CARGO_BIN_EXE_lingshu")).env("LINGSHU_SERVER", &process.url);
            Terminal { child: script.spawn().unwrap(), unread: Vec::new() }
        }

        async fn press(&mut self, keys: &str) {
            self.child.stdin.as_mut().unwrap().write_all(keys.as_bytes()).await.unwrap();
        }

        /// All that it shows, up to and with these words.
        async fn until(&mut self, words: &str) -> String {
            while !self.unread.ends_with(words.as_bytes()) {
                let next = self.child.stdout.as_mut().unwrap().read_u8();
                match tokio::time::timeout(std::time::Duration::from_secs(60), next).await {
                    Ok(Ok(byte)) => self.unread.push(byte),
                    _ => panic!("no {words:?} in {:?}", String::from_utf8_lossy(&self.unread)),
                }
            }
            String::from_utf8(std::mem::take(&mut self.unread)).unwrap()
        }
    }

    #[tokio::test]
    async fn words_stream_approvals_are_asked_and_ctrl_c_stops_only_the_turn() {
        let model = Model::new([Reply::Stalled("so\u{1b}]0;x\u{7} far"), write(), say("written")]).await;
        let (process, client) = started(&model).await;
        let mut terminal = Terminal::chat(&process);
        terminal.until("Lingshu> ").await;
        terminal.press("go\n").await;
        assert!(!terminal.until(" far").await.contains(['\u{1b}', '\u{7}']));
        terminal.press("\u{3}").await;
        assert!(terminal.until("Lingshu> ").await.contains("cancelled by admin"));

        terminal.press("write\n").await;
        let asked = terminal.until("Approve? [y/N] ").await;
        assert!(asked.contains("\u{1b}[2mhm\u{1b}[0m") && asked.contains("\"path\": \"a.txt\""), "{asked:?}");
        terminal.press("y\n").await;
        let ended = terminal.until("Lingshu> ").await;
        assert!(ended.contains("✓ file.write") && ended.matches("written").count() == 1, "{ended:?}");
        assert_eq!(client.request("GET", "/files/content?path=a.txt").send().await.unwrap().status(), 200);
        terminal.press("/exit\n").await;
        assert!(terminal.child.wait().await.unwrap().success());
    }

    #[tokio::test]
    async fn a_sub_agents_approval_is_asked_too_and_can_be_decided_elsewhere() {
        let delegate = call("agent_run", json!({"agent": "helper", "message": "write"}));
        let model = Model::new([delegate, write(), say("inner"), say("outer")]).await;
        let (process, client) = started(&model).await;
        client.agent(json!({"skills": ["file.write"]})).await;
        client.agent(json!({"name": "boss", "skills": ["agent.run", "file.write"]})).await;
        let mut terminal = Terminal::chat(&process);
        terminal.press("/agent boss\ngo\n").await;
        terminal.until("Approve? [y/N] ").await;
        client.decide("reject").await;
        // The two runs' events come in no fixed order, but all before the next prompt.
        let ended = terminal.until("boss> ").await;
        assert!(ended.contains("✗ file.write: rejected by admin"), "{ended:?}");
        assert!(ended.contains("outer") && !ended.contains("inner"), "{ended:?}");
    }
}

#[tokio::test]
async fn the_progress_note_is_written_shown_and_closed() {
    let model = Model::new([say("ok")]).await;
    let (process, _) = started(&model).await;
    let chat = process.command(&["chat"]).output("hi\n/progress 还差一项\n/progress done\n/progress").await;
    assert!(chat.stderr.ends_with("[open] 还差一项\n[done] 还差一项\n[done] 还差一项\n"), "{}", chat.stderr);
}
