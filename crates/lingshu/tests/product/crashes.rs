//! The real binary, killed.

use std::collections::HashMap;
use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::*;

const ROUNDS: u64 = 24;
const CLIENTS: usize = 8;

fn every_second(step: Value) -> Value {
    json!({"triggers": [{"schedule": "* * * * * *"}], "overlap": "allow", "missed": "all", "steps": [step]})
}

fn assert_one_slot_a_second(slots: &[Value]) {
    let seconds: Vec<i64> = slots.iter().map(|slot| time(text(&slot["due_at"])).0 / 1000).collect();
    assert_eq!(seconds, Vec::from_iter(seconds[0]..seconds[0] + slots.len() as i64));
}

/// Submits until the server dies, and gives the runs that it accepted.
async fn load(client: Client, task: &str) -> Vec<String> {
    let mut accepted = Vec::new();
    while accepted.len() < 2000 {
        let Ok(response) = client.request("POST", &format!("/tasks/{task}/runs")).send().await else { break };
        let Ok(run) = response.json::<Value>().await else { break };
        accepted.push(text(&run["id"]).to_owned());
    }
    accepted
}

#[tokio::test(flavor = "multi_thread")]
async fn under_load_no_kill_loses_a_run_repeats_a_step_doubles_a_slot_or_replays_a_write() {
    let (mut process, mock) = (Process::new().await, Mock::new().await);
    let mut client = Client::logged_in(&process.url, "admin").await;
    let path = |step: &str| format!("/ok/{{{{ run.id }}}}/{step}");
    let read = |id| mock.get(id, &path(id));
    let reads = client.task(json!({"steps": [read("1"), read("2"), read("3")]})).await;
    let writes = client.task(json!({"retries": 2, "steps": [read("1"), mock.post("2", &path("2")), read("3")]})).await;
    let ticks = client.started_task(every_second(mock.post("tick", "/ok/tick/{{ slot.time }}"))).await;

    let mut accepted = Vec::new();
    for round in 0..ROUNDS {
        let before = mock.hits().len();
        let clients = join_all((0..CLIENTS).map(|n| load(client.clone(), if n % 2 == 0 { &reads } else { &writes })));
        let kill = async {
            eventually("some load", async || (mock.hits().len() > before + 40).then_some(())).await;
            tokio::time::sleep(Duration::from_millis(round * 37 % 150)).await;
            process.kill().await;
        };
        accepted.extend(tokio::join!(clients, kill).0.concat());
        process.start().await;
        client.url.clone_from(&process.url);
    }
    client.post(&format!("/tasks/{ticks}/stop"), Value::Null).await;
    let all_ended =
        async || Some(client.list("/runs").await).filter(|runs| runs.iter().all(|run| !run["ended_at"].is_null()));
    let runs = eventually("every run to end", all_ended).await;
    let runs: HashMap<&str, &Value> = runs.iter().map(|run| (text(&run["id"]), run)).collect();
    let mut hits: HashMap<String, Vec<String>> = HashMap::new();
    for path in mock.paths() {
        let (owner, step) = path["/ok/".len()..].split_once('/').unwrap();
        hits.entry(owner.to_owned()).or_default().push(step.to_owned());
    }

    assert!(accepted.iter().all(|id| runs.contains_key(id.as_str())), "an accepted run is lost");
    let (mut repeated_reads, mut interrupted) = (0, 0);
    for (id, run) in runs.iter().filter(|(_, run)| run["task"] != *ticks) {
        let mut steps = hits[*id].clone();
        // A step is finished once its successor has begun, and must then never be seen again.
        assert!(steps.is_sorted(), "{id}: {steps:?}");
        assert!(run["task"] == *reads || steps.iter().filter(|step| *step == "2").count() <= 1, "{id}: {steps:?}");
        steps.dedup();
        repeated_reads += hits[*id].len() - steps.len();
        if run["status"] == "interrupted" && run["task"] == *writes {
            interrupted += 1;
            assert!(!steps.contains(&"3".to_owned()), "{id}: {steps:?}");
        } else {
            assert_eq!((text(&run["status"]), steps.concat().as_str()), ("succeeded", "123"), "{run}");
        }
    }
    assert!(repeated_reads > 0 && interrupted > 0, "no kill landed inside a step");

    let (slots, mut fired) = (client.slots(&ticks).await, hits["tick"].clone());
    assert_one_slot_a_second(&slots);
    assert_eq!(column(&slots, "run"), column(&client.runs(&ticks).await, "id"));
    fired.sort();
    assert!(fired.windows(2).all(|pair| pair[0] != pair[1]), "a slot fired twice");
    println!(
        "{ROUNDS} kills: {} accepted, {interrupted} interrupted, {repeated_reads} reads redone, {} slots",
        accepted.len(),
        slots.len()
    );
}

#[tokio::test]
async fn a_second_server_on_the_same_data_refuses_to_start() {
    let (process, mock) = (Process::new().await, Mock::new().await);
    let client = Client::logged_in(&process.url, "admin").await;
    let task = client.started_task(every_second(mock.get("tick", "/ok"))).await;
    let second = process.command(&["serve"]).output("").await;
    assert!(second.code == 1 && second.stderr.contains("another Lingshu server"), "{}", second.stderr);
    mock.until_hit("/ok", 3).await;
    client.post(&format!("/tasks/{task}/stop"), Value::Null).await;
    let slots = client.slots(&task).await;
    client.until(text(&slots.last().unwrap()["run"]), "succeeded").await;
    assert_one_slot_a_second(&slots);
    assert_eq!(mock.count("/ok"), slots.len());
}

#[tokio::test]
async fn a_killed_run_does_not_keep_its_worker() {
    let (mut process, mock) = (Process::prepare().await, Mock::new().await);
    process.environment.push(("LINGSHU_WORKERS", "1".to_owned()));
    process.start().await;
    let mut client = Client::logged_in(&process.url, "admin").await;
    let task = client.task(json!({"steps": [mock.post("a", "/{{ input.path }}")]})).await;
    let first = client.submit(&task, json!({"path": "hang"})).await;
    mock.until_hit("/hang", 1).await;
    let second = client.submit(&task, json!({"path": "ok"})).await;
    client.until(&second, "queued").await;

    process.kill().await;
    process.start().await;
    client.url.clone_from(&process.url);
    client.until(&first, "interrupted").await;
    client.until(&second, "succeeded").await;
    assert_eq!(mock.paths(), ["/hang", "/ok"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_polite_stop_under_load_interrupts_nothing() {
    let (mut process, mock) = (Process::new().await, Mock::new().await);
    let mut client = Client::logged_in(&process.url, "admin").await;
    let send = with(mock.post("a", "/ok"), json!({"for_each": "range(300)", "concurrency": 8}));
    let run = client.submit(&client.task(json!({"steps": [send]})).await, json!({})).await;
    mock.until_hit("/ok", 20).await;
    assert!(process.terminate().await);
    process.start().await;
    client.url.clone_from(&process.url);
    client.until(&run, "succeeded").await;
    assert_eq!(mock.count("/ok"), 300);
}
