use serde_json::{Value, json};

use crate::support::*;

const WRONG: &str = "name: 错\nsteps:\n  - id: a\n    skill: data.sett\n  - id: b\n    skil: data.set\n";

#[tokio::test]
async fn schedule_prints_its_reading_or_exits_with_2() {
    let home = tempfile::tempdir().unwrap();
    let read = async |words| {
        lingshu(home.path(), &["schedule", words, "--after", "2026-09-30T12:00:00+08:00", "--count", "2", "--json"])
            .output("")
            .await
    };
    let reading: Value = serde_json::from_str(&read("每月最后一个工作日下午五点").await.stdout).unwrap();
    assert_eq!(reading["next"], json!(["2026-09-30T17:00:00+08:00", "2026-10-30T17:00:00+08:00"]));
    assert!(text(&reading["description"]).contains("工作日"));
    let refused = read("每天吃完饭").await;
    assert!(refused.code == 2 && refused.stdout.is_empty() && !refused.stderr.is_empty());
}

#[tokio::test]
async fn run_exits_with_0_only_on_success_and_places_problems_on_their_lines() {
    let (home, mock) = (tempfile::tempdir().unwrap(), Mock::new().await);
    let files = [
        ("wrong.yaml", WRONG.to_owned()),
        ("child.yaml", json!({"name": "c", "steps": [set("a", json!("{{ input.n + 1 }}"))]}).to_string()),
        (
            "parent.yaml",
            "name: p\nsteps:\n- {id: a, skill: task.run, with: {task: child.yaml, input: '{{ input }}'}}".to_owned(),
        ),
        ("ask.yaml", "name: p\nsteps:\n- {id: a, skill: flow.approve, with: {message: Go}}".to_owned()),
        ("call.yaml", "name: p\nsteps:\n- {id: a, skill: http.request, with: {connection: c, url: /ok}}".to_owned()),
        ("c.yaml", format!("- {{name: c, kind: http, config: {{base_url: '{}'}}}}", mock.url)),
    ];
    files.iter().for_each(|(name, content)| std::fs::write(home.path().join(name), content).unwrap());
    let run = async |args: &[&str]| lingshu(home.path(), &[&["run"], args].concat()).output("").await;

    let done = run(&["parent.yaml", "--input", r#"{"n": 41}"#]).await;
    assert!(
        (done.code, done.stdout.as_str()) == (0, "42\n") && done.stderr.contains("a: succeeded"),
        "{}",
        done.stderr
    );
    let failed = run(&["parent.yaml", "--json"]).await;
    assert_eq!((failed.code, &serde_json::from_str::<Value>(&failed.stdout).unwrap()["status"]), (1, &json!("failed")));
    assert!(run(&["ask.yaml"]).await.stderr.contains("no terminal"));
    assert_eq!((run(&["call.yaml", "--connections", "c.yaml"]).await.code, mock.count("/ok")), (0, 1));

    let wrong = run(&["wrong.yaml"]).await;
    let places: Vec<_> =
        wrong.stderr.lines().map(|line| line.split(": ").take(2).collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(places, ["wrong.yaml:4 steps[0].skill", "wrong.yaml:5 steps[1].skill", "wrong.yaml:6 steps[1].skil"]);
    assert_eq!(
        [wrong.code, run(&["absent.yaml"]).await.code, run(&["child.yaml", "--input", "[1]"]).await.code],
        [2; 3]
    );
}

#[tokio::test]
async fn tasks_runs_and_logs_are_managed_on_a_server() {
    let (process, mock) = (Process::new().await, Mock::new().await);
    let document =
        json!({"name": "日报", "triggers": [{"schedule": "每年1月1日9点"}], "steps": [mock.get("fetch", "/fail/1")]});
    std::fs::write(process.home.path().join("task.yaml"), document.to_string()).unwrap();
    std::fs::write(process.home.path().join("wrong.yaml"), WRONG).unwrap();
    let cli = async |line: &str| process.command(&line.split(' ').collect::<Vec<_>>()).output(PASSWORD).await;
    let ok = async |line: &str| {
        let output = cli(line).await;
        assert_eq!(output.code, 0, "{line}: {}", output.stderr);
        output.stdout
    };

    assert!(cli("tasks list").await.stderr.contains("lingshu login"));
    ok("login").await;
    let wrong = cli("tasks create wrong.yaml").await;
    assert!(wrong.code == 2 && wrong.stderr.contains("wrong.yaml:4: steps[0].skill"), "{}", wrong.stderr);
    assert!(ok("tasks create task.yaml --start").await.contains("started"));
    ok("tasks update 日报 task.yaml").await;
    assert!(ok("tasks copy 日报").await.contains("日报-副本"));
    ok("tasks delete 日报-副本").await;
    assert_eq!(ok("tasks list").await.lines().count(), 2);

    assert_eq!(cli("tasks run 日报").await.code, 1);
    let runs: Value = serde_json::from_str(&ok("runs list --task 日报 --status failed --json").await).unwrap();
    let run = text(&runs[0]["id"]);
    assert!(ok(&format!("runs resume {run}")).await.contains("\"status\": 200"));
    assert!(ok(&format!("runs show {run}")).await.contains("fetch"));
    let logs = ok(&format!("logs {run}")).await;
    assert!(logs.contains("error fetch: failed") && logs == ok(&format!("logs --follow {run}")).await, "{logs}");
    assert!(ok("tasks stop 日报").await.contains("stopped"));
    assert_eq!(ok("tasks versions 日报").await.lines().count(), 3);
    assert!(ok("tasks restore 日报 1 --json").await.contains("\"version\": 3"));
    assert_eq!(ok("tasks slots 日报 --json").await.trim(), "[]");

    let ask = "name: ask\nsteps:\n- {id: a, skill: flow.approve, with: {message: Go}}\n- {id: b, skill: flow.sleep, with: {duration: 1d}}";
    std::fs::write(process.home.path().join("ask.yaml"), ask).unwrap();
    ok("tasks reset 日报").await;
    assert_eq!(ok("tasks state 日报 --json").await.trim(), "[]");
    ok("tasks create ask.yaml").await;
    let waiting = ok("tasks run ask --detach").await;
    let pending = async || serde_json::from_str::<Vec<Value>>(&ok("approvals list --json").await).unwrap().pop();
    let approval = eventually("the approval", pending).await;
    assert!(ok(&format!("approvals approve {}", text(&approval["id"]))).await.contains("approved"));
    assert!(ok(&format!("runs cancel {}", waiting.trim())).await.contains("cancelled by admin"));

    let connections = format!("- {{name: desk, kind: http, config: {{base_url: '{}'}}}}", mock.url);
    std::fs::write(process.home.path().join("connections.yaml"), connections).unwrap();
    assert!(ok("connections add connections.yaml").await.contains("desk"));
    ok("connections delete desk").await;
    assert_eq!(ok("connections list --json").await.trim(), "[]");
    ok("logout").await;
    assert_eq!(cli("runs list").await.code, 1);
}
