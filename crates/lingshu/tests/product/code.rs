//! Code steps as a server and `lingshu run` carry them out.

use std::fs::{self, File};
use std::path::Path;

use serde_json::{Value, json};

use crate::support::*;

/// A process in a session of its own holds a lock on the file `held` for as long as it lives.
const HOLD: &str = "setsid flock held sh -c 'echo holding; sleep 300' & wait";

fn task(skill: &str, with: Value) -> Value {
    json!({"name": "code", "steps": [{"id": "a", "skill": skill, "with": with}]})
}

async fn until_logged(client: &Client, run: &str, message: &str) {
    let is_there =
        async || client.list(&format!("/runs/{run}/logs")).await.iter().any(|line| line["message"] == message);
    eventually(message, async || is_there().await.then_some(())).await;
}

async fn until_released(data: &Path) {
    let held =
        fs::read_dir(data.join("files")).unwrap().find_map(|it| File::open(it.unwrap().path().join("held")).ok());
    eventually("the processes to end", async || held.as_ref().unwrap().try_lock().ok()).await;
}

#[tokio::test]
async fn a_command_has_thirty_seconds_and_its_usage_is_kept_even_then() {
    let server = Server::new().await;
    let script = format!("python3 -c 'import time\nwhile time.process_time() < 0.4: pass'; {HOLD}");
    let run = server.submit(&server.task(task("shell.run", json!({"script": script}))).await, json!({})).await;
    until_logged(&server, &run, "holding").await;
    server.skip(30);
    let step = &server.until(&run, "timed_out").await["steps"][0];
    assert!(text(&step["error"]).contains("30s"), "{step}");
    assert!(step["cpu_ms"].is_i64() && step["peak_memory_bytes"].as_i64() > Some(0), "{step}");
    until_released(&server.config.location.data).await;
}

#[tokio::test]
async fn cancelling_ends_every_process() {
    let server = Server::new().await;
    let run = server.submit(&server.task(task("shell.run", json!({"script": HOLD}))).await, json!({})).await;
    until_logged(&server, &run, "holding").await;
    server.post(&format!("/runs/{run}/cancel"), json!({})).await;
    until_released(&server.config.location.data).await;
}

#[tokio::test]
async fn endless_javascript_meets_its_time_limit() {
    let server = Server::new().await;
    let endless = task("js.run", json!({"code": "console.log('begun'); for (;;);"}));
    let run = server.submit(&server.task(endless).await, json!({})).await;
    until_logged(&server, &run, "begun").await;
    server.skip(30);
    assert_eq!(server.until(&run, "timed_out").await["steps"][0]["effect"], "read");
}

#[tokio::test]
async fn templates_are_refused_where_they_would_be_code() {
    let server = Server::new().await;
    for (skill, with) in [
        ("shell.run", json!({"script": "echo {{ input.x }} '{{.Names}}'"})),
        ("shell.run", json!({"command": ["{{ input.x }}", "a"]})),
        ("shell.run", json!({"command": "{{ input.x }}"})),
        ("shell.run", json!({"script": "true", "env": "{{ input.x }}"})),
        ("js.run", json!({"code": "return {{ input.x }}"})),
        ("script.run", json!({"path": "{{ input.x }}"})),
        ("{{ input.x }}.py", json!({})),
    ] {
        assert_eq!(server.refusal("POST", "/tasks", task(skill, with)).await, "422 template_not_allowed");
    }
    let fine = task("shell.run", json!({"command": ["echo", "{{ input.x }}"]}));
    assert_eq!(finish(&server, &server.task(fine).await, json!({"x": "$(id)"})).await["output"]["stdout"], "$(id)\n");
    let braces = server.run(task("shell.run", json!({"script": "echo '{{.Names}}'"}))).await;
    assert_eq!(braces["output"]["stdout"], "{{.Names}}\n");
}

#[tokio::test]
async fn a_skill_may_be_the_path_of_a_script() {
    let server = Server::new().await;
    let mut document = task("脚本/sum.py", json!({"numbers": [1, "{{ input.n }}"]}));
    document["steps"].as_array_mut().unwrap().push(set("b", json!("{{ steps.a.output.json.sum }}")));
    assert_eq!(server.post("/tasks", document.clone()).await["warnings"][0]["code"], "unknown_script");
    let code = "import json, sys\nprint(json.dumps({'sum': sum(json.loads(sys.argv[1])['numbers'])}))";
    server.run(task("file.write", json!({"path": "脚本/sum.py", "content": code}))).await;
    let run = finish(&server, &server.task(document).await, json!({"n": 41})).await;
    assert_eq!(run["output"], 42, "{run}");
    assert_eq!(run["steps"][0]["cpu_ms"], run["steps"][0]["output"]["cpu_ms"]);
}

#[tokio::test]
async fn code_is_given_the_rows_of_a_large_table() {
    let steps = json!([
        {"id": "make", "skill": "shell.run", "with": {"script": "(echo n; seq 60000) > n.csv"}},
        {"id": "read", "skill": "table.read", "with": {"path": "n.csv"}},
        {"id": "last", "skill": "js.run",
            "with": {"input": {"rows": "{{ steps.read.output.rows }}"}, "code": "return input.rows.at(-1)"}},
    ]);
    assert_eq!(Server::new().await.run(json!({"name": "rows", "steps": steps})).await["output"], json!({"n": 60000}));
}

#[tokio::test]
async fn code_lives_in_the_runs_time_zone() {
    let server = Server::new().await;
    assert_eq!(server.run(task("js.run", json!({"code": "return new Date(0).getHours()"}))).await["output"], 8);
    assert_eq!(server.run(task("shell.run", json!({"script": "date -d @0 +%H"}))).await["output"]["stdout"], "08\n");
}

#[tokio::test]
async fn a_members_processes_have_the_network_while_an_admin_grants_it() {
    let server = Server::new().await;
    let (member, address) = (server.new_member("member").await, server.url.replace("http://", "").replace(':', "/"));
    let connect = member.task(task("shell.run", json!({"script": format!(": > /dev/tcp/{address}")}))).await;
    assert_eq!(finish(&member, &connect, json!({})).await["status"], "failed");
    for (granted, status) in [(true, "succeeded"), (false, "failed")] {
        server.ok("PATCH", "/settings", json!({"process_network": granted})).await;
        assert_eq!(finish(&member, &connect, json!({})).await["status"], status);
    }
}

#[tokio::test]
async fn with_no_sandbox_only_admins_run_code() {
    let mut server = Process::prepare().await;
    server.environment.push(("LINGSHU_SANDBOX", "none".to_owned()));
    server.start().await;
    let admin = Client::logged_in(&server.url, "admin").await;
    assert_eq!(admin.get("/server/sandbox").await["isolation"], "none");
    let member = admin.new_member("member").await;
    for document in [task("shell.run", json!({"script": "true"})), task("js.run", json!({"code": "return 1"}))] {
        assert_eq!(admin.run(document.clone()).await["status"], "succeeded");
        assert!(text(&member.run(document).await["error"]).contains("install bubblewrap"));
    }
}

#[tokio::test]
async fn steps_run_after_the_binary_was_replaced() {
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    fs::hard_link(env!("CARGO_BIN_EXE_lingshu"), home.path().join("lingshu")).unwrap();
    let mut document = task("shell.run", json!({"script": "rm lingshu; echo not a program > lingshu"}));
    document["steps"]
        .as_array_mut()
        .unwrap()
        .push(json!({"id": "b", "skill": "js.run", "with": {"code": "return 42"}}));
    fs::write(home.path().join("task.yaml"), document.to_string()).unwrap();
    let mut command = tokio::process::Command::new(home.path().join("lingshu"));
    let output = command.args(["run", "task.yaml"]).current_dir(&home).output().await.unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), "42", "{output:?}");
}

/// The data folder lies in a folder of programs, as it would under /usr, and then under the current folder.
async fn own_data_is_hidden_and_death_ends_all(sandbox: &str) {
    let mut server = Process::prepare().await;
    let home = server.home.path().to_owned();
    server.environment.push(("LINGSHU_SANDBOX", sandbox.to_owned()));
    server.environment.push(("LINGSHU_SANDBOX_PROGRAMS", home.display().to_string()));
    fs::create_dir(home.join("out")).unwrap();
    fs::write(home.join("out/manual"), "text").unwrap();
    std::os::unix::fs::symlink("data", home.join("shortcut")).unwrap();
    server.start().await;
    let admin = Client::logged_in(&server.url, "admin").await;
    assert_eq!(admin.get("/server/sandbox").await["isolation"], sandbox);
    admin.run(task("file.write", json!({"path": "private", "content": "text"}))).await;
    let theirs = fs::read_dir(home.join("data/files")).unwrap().next().unwrap().unwrap().path().join("private");

    let script = format!(
        "cd {home:?}; for file in out/manual data/secret.key shortcut/secret.key data/lingshu.db data/logs/* {theirs:?} $MORE
        do grep -q . $file 2> /dev/null && echo $file; done; ls data/logs 2> /dev/null; echo $LINGSHU_ADMIN_PASSWORD"
    );
    let member = admin.new_member("member").await;
    let read_only = "python3 -c 'import os; os.open(\"out/manual\", os.O_TRUNC)' 2> /dev/null; cat out/manual";
    let run = member.run(task("shell.run", json!({"script": format!("echo > mine; {script}; {read_only}")}))).await;
    assert_eq!(run["output"]["stdout"], "out/manual\n\ntext", "{run}");

    fs::write(home.join("secrets.yaml"), "[]").unwrap();
    let with = json!({"script": format!("{script}; echo made > out/new"), "env": {"MORE": "secrets.yaml"}});
    fs::write(home.join("task.yaml"), task("shell.run", with).to_string()).unwrap();
    let mut local = server.command(&["run", "task.yaml", "--connections", "secrets.yaml", "--json"]);
    local.0.env_remove("LINGSHU_SANDBOX_PROGRAMS");
    let output = local.output("").await;
    let run: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(run["output"]["stdout"], "out/manual\n\n", "{run}");
    assert_eq!(fs::read(home.join("out/new")).unwrap(), b"made\n");

    let run = member.submit(&member.task(task("shell.run", json!({"script": HOLD}))).await, json!({})).await;
    until_logged(&member, &run, "holding").await;
    server.kill().await;
    until_released(&home.join("data")).await;
}

#[tokio::test]
#[ignore = "needs the Landlock of Linux 6.12"]
async fn a_server_under_landlock() {
    own_data_is_hidden_and_death_ends_all("landlock").await;
    own_data_is_hidden_and_death_ends_all("early_landlock").await;
}

#[tokio::test]
#[ignore = "needs bubblewrap"]
async fn a_server_under_bubblewrap() {
    own_data_is_hidden_and_death_ends_all("bubblewrap").await;
}
