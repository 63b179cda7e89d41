//! The shipped examples, as the README runs them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use lingshu_store::testing::{execute, new_database};
use serde_json::{Value, json};

use crate::support::smtp::{LOGIN, Smtp};
use crate::support::*;

pub fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name)
}

pub fn read(name: &str) -> Value {
    lingshu_task::yaml::parse(&std::fs::read_to_string(example(name)).unwrap()).unwrap()
}

fn connection(name: &str) -> Value {
    read("connections.yaml").as_array().unwrap().iter().find(|one| one["name"] == name).unwrap().clone()
}

pub async fn serve(router: axum::Router) -> String {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, router).into_future());
    url
}

/// An Ollama whose reply is its prompt.
async fn parrot() -> String {
    let repeat_prompt = async |axum::Json(request): axum::Json<Value>| {
        let prompt = &request["messages"].as_array().unwrap().last().unwrap()["content"];
        format!(
            "{}\n",
            json!({"message": {"role": "assistant", "content": prompt}, "done": true, "done_reason": "stop"})
        )
    };
    serve(axum::Router::new().route("/api/chat", axum::routing::post(repeat_prompt))).await
}

pub async fn upload(client: &Client, path: &str, content: &str) {
    let request = client.request("PUT", &format!("/files/content?overwrite=true&path={path}"));
    request.body(content.to_owned()).send().await.unwrap().error_for_status().unwrap();
}

/// Runs it to a success, and gives all the notifications so far, newest first.
async fn told_after(client: &Client, task: &str, input: Value) -> Vec<String> {
    let run = finish(client, task, input).await;
    assert_eq!(run["status"], "succeeded", "{run}");
    lines(&client.list("/notifications").await, "message")
}

#[tokio::test]
async fn every_example_is_a_sound_task_and_its_connections_are_listed() {
    let server = Server::new().await;
    for connection in read("connections.yaml").as_array().unwrap() {
        server.post("/connections", connection.clone()).await;
    }
    let names = std::fs::read_dir(example("")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    for name in Vec::from_iter(names.filter(|name| name.ends_with(".yaml") && name != "connections.yaml")) {
        assert_eq!(server.post("/tasks/check", read(&name)).await, json!({"problems": [], "warnings": []}), "{name}");
    }
}

#[tokio::test]
async fn the_status_poll_records_every_answer_and_tells_only_of_changes() {
    let (server, offline) = (Server::new().await, Arc::new(AtomicBool::new(false)));
    let is_offline = offline.clone();
    let devices = async move || {
        axum::Json(json!([{"name": "泵", "online": !is_offline.load(SeqCst)}, {"name": "fan", "online": true}]))
    };
    let url = serve(axum::Router::new().route("/devices", axum::routing::get(devices))).await;
    server
        .post("/connections", with(connection("monitor"), json!({"config": {"base_url": url, "auth": "bearer"}})))
        .await;
    server.post("/connections", connection("history")).await;
    let task = server.task(read("status-poll.yaml")).await;
    for is_offline in [false, true, true] {
        offline.store(is_offline, SeqCst);
        told_after(&server, &task, json!({})).await;
    }
    offline.store(false, SeqCst);
    assert_eq!(told_after(&server, &task, json!({})).await, ["Offline now: none", "Offline now: 泵"]);
    let query = json!({"connection": "history", "sql": "select count(*) as polls, sum(offline) as offline from polls"});
    let totals = server.run(json!({"steps": [{"id": "a", "skill": "sql.query", "with": query}]})).await;
    assert_eq!(totals["output"]["rows"], json!([{"polls": 4, "offline": 2}]));
}

#[tokio::test]
#[ignore = "needs aiosmtpd"]
async fn the_readiness_rate_arrives_by_mail() {
    let (server, smtp) = (Server::new().await, Smtp::start().await);
    let config = with(smtp.config("tls"), json!({"to": ["duty@example.com"]}));
    server.post("/connections", with(connection("mail"), json!({"config": config, "secret": LOGIN}))).await;
    upload(&server, "examples/equipment.csv", &std::fs::read_to_string(example("equipment.csv")).unwrap()).await;
    told_after(&server, &server.task(read("readiness-rate.yaml")).await, json!({})).await;
    let mail = smtp.mails().remove(0);
    assert_eq!(text(&mail["text"]).trim(), "Lowest: unit B, at 33.3%.");
    assert_eq!(
        [&mail["files"][0][0], &mail["files"][1][0]],
        ["readiness-2027-01-04.docx", "readiness-2027-01-04.xlsx"]
    );
    let rates = json!([{"unit": "B", "machines": 3, "ready %": 33.3}, {"unit": "A", "machines": 3, "ready %": 66.7}]);
    assert_eq!(server.get("/files/preview?path=reports/readiness-2027-01-04.xlsx").await["table"]["rows"], rates);
}

#[tokio::test]
async fn the_log_digest_sees_each_line_once() {
    let mut process = Process::prepare().await;
    process.environment.extend([("LINGSHU_MODEL_URL", parrot().await), ("LINGSHU_MODEL", "chat".to_owned())]);
    process.start().await;
    let client = Client::logged_in(&process.url, "admin").await;
    let (task, mut log, mut told) = (client.task(read("log-digest.yaml")).await, String::new(), Vec::new());
    for more in ["INFO up\nERROR 泵 stopped\n", "INFO calm\n", "WARN disk\n"] {
        log += more;
        upload(&client, "logs/app.log", &log).await;
        told = told_after(&client, &task, json!({})).await;
    }
    assert_eq!(
        Vec::from_iter(told.iter().map(|digest| digest.lines().next().unwrap())),
        ["WARN disk", "ERROR 泵 stopped"]
    );
}

#[tokio::test]
#[ignore = "needs seaweedfs"]
async fn the_monthly_archive_moves_only_old_reports() {
    let server = Server::new().await;
    let bucket = |config| with(connection("backup"), json!({"config": config, "secret": seaweed::SECRET_KEY}));
    let run_step = async |skill: &str, arguments: Value| {
        let task = server.task(json!({"name": skill, "steps": [{"id": "a", "skill": skill, "with": arguments}]})).await;
        let run = finish(&server, &task, json!({})).await;
        server.ok("DELETE", &format!("/tasks/{task}"), Value::Null).await;
        run["status"] == "succeeded"
    };
    let store = seaweed::Seaweed::start(async |config| {
        let trial = server.post("/connections", bucket(config)).await;
        let is_written = run_step("file.write", json!({"connection": "backup", "path": "a", "content": "a"})).await;
        server.ok("DELETE", &format!("/connections/{}", text(&trial["id"])), Value::Null).await;
        is_written
    })
    .await;
    server.post("/connections", bucket(store.config(""))).await;
    for name in ["old", "new"] {
        upload(&server, &format!("reports/{name}.txt"), name).await;
    }
    let space = server.config.location.data.join("files").join(text(&server.get("/auth/me").await["space"]));
    std::fs::File::open(space.join("reports/old.txt")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let told = told_after(&server, &server.task(read("monthly-archive.yaml")).await, json!({})).await;
    assert_eq!(told, ["1 reports are now in reports/2027-01-04.zip."]);
    assert_eq!(column(&server.list("/files?folder=reports").await, "name"), ["new.txt"]);
    assert!(
        run_step("file.extract", json!({"connection": "backup", "path": "reports/2027-01-04.zip", "to": "back"})).await
    );
    let back = server.list("/files?folder=back&recursive=true").await;
    assert_eq!(lines(&back, "name size"), ["old.txt 3"]);
}

#[tokio::test]
#[ignore = "needs sshd"]
async fn the_disk_check_tells_from_its_limit() {
    let (server, sshd) = (Server::new().await, sshd::Sshd::start().await);
    server
        .post("/connections", with(connection("app-server"), json!({"config": sshd.config(), "secret": sshd.key()})))
        .await;
    let task = server.task(read("disk-check.yaml")).await;
    assert!(told_after(&server, &task, json!({"limit": 101})).await.is_empty());
    let told = told_after(&server, &task, json!({"limit": 0})).await.remove(0);
    let used = told.strip_prefix("The disk of / is ").and_then(|rest| rest.strip_suffix("% full."));
    assert!(used.is_some_and(|used| used.parse::<u8>().is_ok()), "{told}");
    let run = server.submit(&task, json!({"folder": "/no such; folder"})).await;
    server.pass(600).await;
    assert_eq!(steps(&server.until(&run, "failed").await)[0], "used failed 3");
}

#[tokio::test]
async fn a_csv_becomes_a_report_with_no_model_or_network() {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir(home.path().join("examples")).unwrap();
    std::fs::copy(example("equipment.csv"), home.path().join("examples/equipment.csv")).unwrap();
    let output = lingshu(home.path(), &["run", example("equipment-report.yaml").to_str().unwrap()]).output("").await;
    assert_eq!(output.code, 0, "{}", output.stderr);
    let written: Value = serde_json::from_str(&output.stdout).unwrap();
    let report = std::fs::read_to_string(home.path().join(text(&written["path"]))).unwrap();
    assert!(report.contains("2 of 6 machines are faulty."), "{report}");
    assert!(report.contains("<svg") && report.contains("0013") && !report.contains("冷却泵"), "{report}");
}

/// Only the addresses and the schedule differ from the shipped files.
async fn fire_the_fault_brief(model_url: String) -> Value {
    let (mut process, desk, database) = (Process::prepare().await, Mock::new().await, new_database("postgres").await);
    execute(&database, &std::fs::read_to_string(example("equipment.sql")).unwrap()).await;
    process.environment.extend([("LINGSHU_MODEL_URL", model_url), ("LINGSHU_MODEL", "chat".to_owned())]);
    process.start().await;
    let client = Client::logged_in(&process.url, "admin").await;
    let [ops, mut posts] = ["ops", "desk"].map(connection);
    posts["config"]["base_url"] = json!(desk.url);
    client.post("/connections", with(ops, json!({"config": {"url": database}, "secret": null}))).await;
    client.post("/connections", posts).await;
    client.task(read("fault-brief.yaml")).await;
    let task = client.started_task(with(read("fault-brief.yaml"), json!({"triggers": [{"schedule": "2秒后"}]}))).await;

    let slot = eventually("the slot", async || client.slots(&task).await.pop()).await;
    assert_eq!(
        steps(&client.until(text(&slot["run"]), "succeeded").await),
        ["faults succeeded 1", "brief succeeded 1", "post succeeded 1"]
    );
    let posted = desk.hits().pop().unwrap();
    assert_eq!(posted.headers["authorization"], "Bearer the-desk-token");
    assert_eq!((posted.path.as_str(), &posted.body["faults"]), ("/messages", &json!(2)));
    posted.body["text"].clone()
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_fault_brief_fires_and_queries_postgres_with_a_mock_model() {
    let url = parrot().await;
    assert!(text(&fire_the_fault_brief(url).await).contains(r#"{"name":"Forklift","hours":975}"#));
}

#[tokio::test]
#[ignore = "needs PostgreSQL and Ollama"]
async fn the_fault_brief_fires_and_is_summarised_by_a_real_model() {
    let summary = fire_the_fault_brief(std::env::var("LINGSHU_TEST_OLLAMA").expect("LINGSHU_TEST_OLLAMA")).await;
    println!("{summary}");
    assert!(text(&summary).to_lowercase().contains("forklift"), "{summary}");
}
