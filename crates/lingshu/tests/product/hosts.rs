//! Approval before a call, the hosts' state and activity, and terminals, against a real sshd.

use std::pin::Pin;
use std::time::Duration;

use eventsource_stream::Eventsource;
use futures_util::{Stream, StreamExt};
use serde_json::{Value, json};
use sshd::Sshd;

use crate::support::model::{Model, call, say};
use crate::support::*;

fn connection(sshd: &Sshd, changes: Value) -> Value {
    json!({"name": "box", "kind": "ssh", "config": with(sshd.config(), changes), "secret": sshd.key()})
}

async fn connect(client: &Client, sshd: &Sshd, changes: Value) -> String {
    text(&client.post("/connections", connection(sshd, changes)).await["id"]).to_owned()
}

/// A dangerous step that adds a line to the file `runs` each time, and then does `rest`.
fn counted(sshd: &Sshd, rest: &str) -> Value {
    let command = format!("cd \"$folder\"; echo ran >> runs; rm -rf old; {rest}");
    let arguments = json!({"connection": "box", "command": command, "variables": {"folder": sshd.folder()}});
    json!({"id": "clean", "skill": "ssh.run", "with": arguments})
}

fn count(sshd: &Sshd) -> usize {
    std::fs::read_to_string(sshd.folder().join("runs")).unwrap_or_default().lines().count()
}

async fn approval(client: &Client, run: &str) -> Value {
    eventually("an approval", async || client.list("/approvals").await.into_iter().find(|one| one["run"] == run)).await
}

async fn decide(client: &Client, run: &str, decision: &str) {
    let path = format!("/approvals/{}", text(&approval(client, run).await["id"]));
    client.post(&path, json!({"decision": decision})).await;
}

struct Events(Pin<Box<dyn Stream<Item = Value>>>);

impl Events {
    async fn of(client: &Client, path: &str) -> Events {
        let response = client.request("GET", &format!("{path}/events")).send().await.unwrap();
        assert_eq!(response.headers()["x-accel-buffering"], "no");
        let events = response.bytes_stream().eventsource();
        Events(Box::pin(events.map(|event| serde_json::from_str(&event.unwrap().data).unwrap())))
    }

    async fn next(&mut self) -> Option<Value> {
        tokio::time::timeout(Duration::from_secs(60), self.0.next()).await.unwrap()
    }

    async fn shows(&mut self, wanted: &str) {
        let mut screen = String::new();
        while !screen.contains(wanted) {
            screen += text(&self.next().await.unwrap()["text"]);
        }
    }

    /// The reason, if it gives one.
    async fn end(mut self) -> Value {
        let mut last = Value::Null;
        while let Some(event) = self.next().await {
            last = event["reason"].clone();
        }
        last
    }
}

async fn terminal(client: &Client, host: &str) -> (String, Events) {
    let opened = client.post(&format!("/hosts/{host}/terminals"), json!({"columns": 80, "rows": 24})).await;
    let path = format!("/terminals/{}", text(&opened["id"]));
    let events = Events::of(client, &path).await;
    (path, events)
}

async fn until_no_terminals(client: &Client) {
    eventually("no terminals", async || (client.list("/hosts").await[0]["terminals"] == 0).then_some(())).await;
}

#[tokio::test]
#[ignore = "needs sshd"]
async fn sshd_gets_a_dangerous_command_once_if_approved_and_otherwise_never() {
    let (mut server, sshd) = (Server::new().await, Sshd::start().await);
    connect(&server, &sshd, json!({})).await;
    let step = with(counted(&sshd, "echo done"), json!({"timeout": "5m", "retries": 3}));
    let task = server.task(json!({"steps": [step]})).await;
    let mut runs = Vec::new();
    for _ in 0..4 {
        runs.push(server.submit(&task, json!({})).await);
        assert_eq!(server.until(runs.last().unwrap(), "waiting").await["waiting_for"], "approval");
    }
    let exact = format!("export folder='{}'\n{}", sshd.folder().display(), text(&step["with"]["command"]));
    assert!(text(&approval(&server, &runs[0]).await["message"]).ends_with(&exact));
    // The step's own time limit is for the command, not for the person.
    server.restart(Duration::from_secs(3600)).await;
    assert_eq!(sshd.connections(), 0);

    decide(&server, &runs[0], "approve").await;
    let approved = server.until(&runs[0], "succeeded").await;
    assert_eq!((steps(&approved), text(&approved["output"]["stdout"])), (vec!["clean succeeded 1".into()], "done\n"));
    decide(&server, &runs[1], "reject").await;
    assert_eq!(server.until(&runs[1], "failed").await["error"], "step `clean`: rejected by admin");
    server.post(&format!("/runs/{}/cancel", runs[2]), Value::Null).await;
    server.until(&runs[2], "cancelled").await;
    server.skip(24 * 3600);
    server.until(&runs[3], "timed_out").await;
    assert!(server.list("/approvals").await.is_empty());

    server.resume(&runs[1], None).await;
    approval(&server, &runs[1]).await;
    assert_eq!(count(&sshd), 1);
}

#[tokio::test]
#[ignore = "needs sshd"]
async fn sshd_approval_covers_one_unchanged_call_that_reached_the_host() {
    let (server, sshd, other) = (Server::new().await, Sshd::start().await, Sshd::start().await);
    let host = connect(&server, &other, json!({})).await;
    let step = with(counted(&sshd, "exit 7"), json!({"retries": 1, "backoff": "1m"}));
    let run = server.submit(&server.task(json!({"steps": [step]})).await, json!({})).await;
    approval(&server, &run).await;
    server.ok("PUT", &format!("/connections/{host}"), connection(&sshd, json!({}))).await;
    decide(&server, &run, "approve").await;
    assert!(text(&approval(&server, &run).await["message"]).contains(&format!(":{})", sshd.config()["port"])));

    sshd.turn_away_one();
    decide(&server, &run, "approve").await;
    let is_retrying = async || (server.get(&format!("/runs/{run}")).await["waiting_for"] == "retry").then_some(());
    eventually("a retry", is_retrying).await;
    server.skip(120);
    assert_eq!(server.until(&run, "failed").await["error"], "step `clean`: the command ended with exit code 7");

    server.resume(&run, None).await;
    approval(&server, &run).await;
    assert_eq!((count(&sshd), other.connections()), (1, 0));
}

#[tokio::test]
#[ignore = "needs sshd"]
async fn sshd_is_trusted_by_a_person_and_shows_what_tasks_run() {
    let (mut server, sshd) = (Server::new().await, Sshd::start().await);
    let host = connect(&server, &sshd, json!({"host_key": null})).await;
    assert_eq!(server.list("/hosts").await[0]["last_login"], Value::Null);
    let tested = server.post(&format!("/connections/{host}/test"), Value::Null).await;
    assert_eq!(lines(&[tested], "code host_key"), [format!("unknown_host_key {}", sshd.fingerprint())]);
    assert_eq!(server.list("/hosts").await[0]["last_login"]["code"], "unknown_host_key");
    let trust = format!("/hosts/{host}/trust");
    assert_eq!(server.refusal("POST", &trust, json!({"host_key": "yes"})).await, "422 bad_fingerprint");
    server.post(&trust, json!({"host_key": sshd.fingerprint()})).await;
    server.restart(Duration::ZERO).await;

    let mut events = Events::of(&server, &format!("/hosts/{host}")).await;
    let secret = sshd.key().lines().nth(3).unwrap().to_owned();
    let arguments = json!({"connection": "box", "command": format!("echo {secret}; sleep 600")});
    let task =
        server.task(json!({"name": "巡检", "steps": [{"id": "a", "skill": "ssh.run", "with": arguments}]})).await;
    let run = server.submit(&task, json!({})).await;
    let began = events.next().await.unwrap();
    assert_eq!(lines(&[began], "run task command"), [format!("{run} 巡检 echo [secret]; sleep 600")]);
    assert_eq!(events.next().await.unwrap()["line"], "[secret]");
    let is_logged =
        async || server.list(&format!("/runs/{run}/logs")).await.into_iter().find(|line| line["message"] == "[secret]");
    eventually("the line in the live log", is_logged).await;
    assert_eq!(lines(&server.list("/hosts").await, "logins busy"), ["1 1"]);
    server.skip(600);
    assert!(text(&server.until(&run, "timed_out").await["error"]).contains("time limit"));
    assert_eq!(lines(&[events.next().await.unwrap()], "kind exit_code"), ["ended null"]);

    sshd.change_host_key();
    assert_eq!(server.post(&format!("/connections/{host}/test"), Value::Null).await["code"], "changed_host_key");
    assert_eq!(server.refusal("POST", &trust, json!({"host_key": sshd.fingerprint()})).await, "409 already_pinned");
}

#[tokio::test]
#[ignore = "needs sshd"]
async fn sshd_terminal_takes_input_in_order_and_is_its_openers_alone() {
    let (server, sshd) = (Server::new().await, Sshd::start().await);
    let host = connect(&server, &sshd, json!({})).await;
    let (path, mut screen) = terminal(&server, &host).await;
    let input = format!("{path}/input");
    let first = json!({"seq": 0, "text": "echo $((6 * 7))", "size": {"columns": 132, "rows": 40}});
    assert_eq!(server.refusal("POST", &input, json!({"seq": 1, "text": "early"})).await, "409 out_of_order");
    server.post(&input, first.clone()).await;
    server.post(&input, first).await;
    server.post(&input, json!({"seq": 1, "text": "$(printf '\\345\\217\\260') $(stty size)\r"})).await;
    screen.shows("42台 40 132").await;

    let stranger = server.new_member("stranger").await;
    for (method, end, body) in
        [("GET", "/events", Value::Null), ("POST", "/input", json!({"seq": 2})), ("DELETE", "", Value::Null)]
    {
        assert_eq!(stranger.refusal(method, &format!("{path}{end}"), body).await, "404 not_found");
    }
    assert_eq!(server.refusal("GET", &format!("{path}/events"), Value::Null).await, "409 already_read");

    let others = [terminal(&server, &host).await, terminal(&server, &host).await, terminal(&server, &host).await];
    let fifth = server.refusal("POST", &format!("/hosts/{host}/terminals"), json!({"columns": 80, "rows": 24})).await;
    assert_eq!(fifth, "429 too_many_terminals");
    server.post(&input, json!({"seq": 2, "text": "exit\r"})).await;
    assert_eq!(screen.end().await, "exited");
    let [(closed, closed_screen), left, (_, idle)] = others;
    server.ok("DELETE", &closed, Value::Null).await;
    assert_eq!(closed_screen.end().await, "closed");
    drop(left);
    eventually("one terminal", async || (server.list("/hosts").await[0]["terminals"] == 1).then_some(())).await;
    server.skip(1800);
    assert_eq!(idle.end().await, "idle");
    let audit = lines(&server.list("/audit").await, "action detail");
    for action in ["terminal.open box", "terminal.close box"] {
        assert_eq!(audit.iter().filter(|line| *line == action).count(), 4);
    }
}

#[tokio::test]
#[ignore = "needs sshd"]
async fn sshd_terminal_replaces_a_secret_that_comes_in_two_packets() {
    let (server, sshd) = (Server::new().await, Sshd::start().await);
    let (path, mut screen) = terminal(&server, &connect(&server, &sshd, json!({})).await).await;
    let key = sshd.key();
    let (start, rest) = key.lines().nth(3).unwrap().split_at(30);
    let typed = format!("printf %s '{start}'; sleep 0.01; echo '{rest}' done\r");
    server.post(&format!("{path}/input"), json!({"seq": 0, "text": typed})).await;
    screen.shows("[secret] done").await;
}

#[tokio::test]
#[ignore = "needs sshd"]
async fn sshd_terminal_ends_when_its_user_loses_access() {
    let (server, sshd) = (Server::new().await, Sshd::start().await);
    let member = server.new_member("member").await;
    let host = connect(&member, &sshd, json!({})).await;
    let allow = async |allowed: Value| server.ok("PATCH", "/settings", json!({"outbound_allow": allowed})).await;
    let size = json!({"columns": 80, "rows": 24});
    assert_eq!(member.refusal("POST", &format!("/hosts/{host}/terminals"), size).await, "409 no_shell");

    allow(json!(["127.0.0.1"])).await;
    let (_, screen) = terminal(&member, &host).await;
    allow(json!([])).await;
    assert_eq!(screen.end().await, "revoked");

    allow(json!(["127.0.0.1"])).await;
    let (_, screen) = terminal(&member, &host).await;
    member.ok("PUT", &format!("/connections/{host}"), connection(&sshd, json!({}))).await;
    assert_eq!(screen.end().await, "revoked");

    let (_, screen) = terminal(&member, &host).await;
    sshd.cut_connections();
    assert_eq!(screen.end().await, "disconnected");

    let (_, screen) = terminal(&member, &host).await;
    let key = member.list("/api-keys").await[0]["id"].clone();
    member.ok("DELETE", &format!("/api-keys/{}", text(&key)), Value::Null).await;
    screen.end().await;
    until_no_terminals(&Client::logged_in(&server.url, "member").await).await;
}

#[tokio::test]
#[ignore = "needs sshd"]
async fn sshd_of_a_team_shows_no_conversations_commands_and_closes_a_demoted_members_terminal() {
    let model =
        Model::new([call("ssh_run", json!({"connection": "box", "command": "echo whispered"})), say("Done.")]).await;
    let (server, sshd) = (model.server(true).await, Sshd::start().await);
    let Team { id, admin, editor, .. } = server.team("ops").await;
    let host = connect(&admin, &sshd, json!({})).await;
    admin.ok("PUT", "/harness/guard", json!({"tiers": []})).await;
    editor.ask(&editor.conversation(json!(["ssh.run"]), "none").await, "Say it.").await;
    editor
        .run(
            json!({"steps": [{"id": "a", "skill": "ssh.run", "with": {"connection": "box", "command": "echo aloud"}}]}),
        )
        .await;
    for (client, first) in [(&editor, "echo whispered"), (&admin, "echo aloud")] {
        assert_eq!(Events::of(client, &format!("/hosts/{host}")).await.next().await.unwrap()["command"], first);
    }

    let (path, screen) = terminal(&editor, &host).await;
    assert_eq!(admin.refusal("POST", &format!("{path}/input"), json!({"seq": 0})).await, "404 not_found");
    admin.ok("PATCH", &format!("/teams/{id}/members/{}", editor.user_id().await), json!({"role": "viewer"})).await;
    screen.end().await;
    until_no_terminals(&admin).await;
}
