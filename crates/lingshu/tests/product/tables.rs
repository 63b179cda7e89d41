//! Tables that are too large for a step's row.

use std::convert::Infallible;
use std::time::Duration;

use axum::body::Body;
use axum::routing::get;
use serde_json::{Value, json};

use crate::support::*;

const ROWS: &str = "{{ steps.big.output.rows }}";

async fn with_database(server: Server) -> Server {
    server.request("PUT", "/files/content?path=empty.db").body("").send().await.unwrap().error_for_status().unwrap();
    server.post("/connections", json!({"name": "db", "kind": "sql", "config": {"url": "sqlite:empty.db"}})).await;
    server
}

/// The step `big`, whose rows have a number `n`, its last `digit`, and a `filler` of that many bytes.
fn query(rows: usize, filler: usize) -> Value {
    let sql = format!(
        "with recursive c(n) as (select 1 union all select n + 1 from c where n < {rows})
         select n, n % 10 as digit, printf('%.*c', {filler}, 'x') as filler from c"
    );
    json!({"id": "big", "skill": "sql.query", "with": {"connection": "db", "sql": sql}})
}

/// On disk, but within what templates may load.
fn spilled() -> Value {
    query(2000, 1000)
}

fn too_large_to_load() -> Value {
    query(600, 100_000)
}

fn total(rows: &str) -> Value {
    let summaries = json!([{"function": "sum", "column": "n", "name": "sum"}]);
    json!({"id": "total", "skill": "table.group", "with": {"rows": rows, "summaries": summaries}})
}

fn assert_fails(run: &Value, saying: &str) {
    assert!(run["status"] == "failed" && text(&run["error"]).contains(saying), "{} {}", run["status"], run["error"]);
}

#[tokio::test]
async fn a_spilled_table_is_a_plain_list_to_templates_sub_tasks_and_the_api() {
    let server = with_database(Server::new().await).await;
    let uses = json!([
        "{{ steps.big.output.rows | length }}",
        "{{ steps.big.output.rows[-1].n }}",
        "{{ steps.big.output.rows | map(attribute='n') | sum }}",
        "{% for row in steps.big.output.rows[:2] %}{{ row.n }}{% endfor %}",
        "{{ (steps.big.output | tojson).count is undefined and steps.big.output.rows | tojson | length > 2000000 }}",
    ]);
    let each = with(set("each", json!("{{ item.digit }}")), json!({"for_each": "steps.big.output.rows[8:11]"}));
    let run = server.run(json!({"steps": [spilled(), set("uses", uses), each, set("copy", json!(ROWS))]})).await;
    let outputs = column(run["steps"].as_array().unwrap(), "output");
    assert_eq!((outputs[1], outputs[2]), (&json!([2000, 2000, 2_001_000, "12", true]), &json!([9, 0, 1])));
    assert!(outputs[0]["rows"][1999]["n"] == 2000 && outputs[0]["rows"] == *outputs[3]);

    let inner = server.task(json!({"name": "inner", "steps": [spilled()]})).await;
    let follow = json!({"triggers": [{"after": inner}], "steps": [total("{{ input.after.output.rows }}")]});
    let follower = server.started_task(follow).await;
    let call = json!({"id": "big", "skill": "task.run", "with": {"task": "inner"}});
    assert_eq!(server.run(json!({"steps": [call, total(ROWS)]})).await["output"]["rows"][0]["sum"], 2_001_000);
    finish(&server, &inner, json!({})).await;
    let followed = server.until(text(&server.runs(&follower).await[0]["id"]), "succeeded").await;
    assert_eq!(followed["output"]["rows"][0]["sum"], 2_001_000);
}

#[tokio::test]
async fn past_the_limit_only_table_steps_take_it_and_the_api_gives_its_start_and_a_download() {
    let server = with_database(Server::new().await).await;
    let counted = with(total(ROWS), json!({"when": "steps.big.output.rows"}));
    let run = server.run(json!({"steps": [too_large_to_load(), counted]})).await;
    assert_eq!(run["output"]["rows"], json!([{"sum": 180_300}]));
    let shown = &run["steps"][0]["output"];
    assert_eq!((shown.get("rows"), &shown["count"], &shown["first_rows"][1]["n"]), (None, &json!(600), &json!(2)));
    let csv = server.request("GET", text(&shown["download"])).send().await.unwrap().text().await.unwrap();
    assert!(csv.lines().count() == 601 && csv.lines().last().unwrap().starts_with("600,0,xxx"));
    let stranger = server.new_member("stranger").await;
    assert_eq!(stranger.refusal("GET", text(&shown["download"]), Value::Null).await, "404 not_found");

    // Each is tried alone, with the run above as its sample.
    let trial = async |step: Value| {
        let request = json!({"step": step["id"], "document": {"steps": [too_large_to_load(), step]}, "samples": {"big": run["id"]}});
        server.post("/trials?wait=60", request).await
    };
    assert_eq!(trial(total("{{ steps.big.output }}")).await["output"], run["output"]);
    assert_eq!(trial(set("a", json!("{{ steps.big.output.rows | length }}"))).await["output"], 600);
    let single =
        "{% set rows = steps.big.output.rows %}{{ rows[-1].n }} {{ (rows | first).n }} {{ rows[600] is defined }}";
    assert_eq!(trial(set("a", json!(single))).await["output"], "600 1 false");
    for step in [
        set("a", json!(ROWS)),
        set("a", json!("{{ steps.big.output | tojson }}")),
        set("a", json!("{{ steps.big.output.rows[:50] | map(attribute='n') | list | default('none') }}")),
        set("a", json!("{% for row in steps.big.output.rows %}x{% else %}none{% endfor %}")),
        with(set("a", json!(1)), json!({"when": "steps.big.output.rows | selectattr('n') | list"})),
    ] {
        assert_fails(&trial(step).await, "over the limit of 2000000 cells or 48 MiB");
    }
    // A trial would take only the first item.
    let each = with(set("a", json!(1)), json!({"for_each": ROWS}));
    assert_fails(&server.run(json!({"steps": [too_large_to_load(), each]})).await, "over the limit of 2000000 cells");
    server.task(json!({"name": "inner", "steps": [too_large_to_load()]})).await;
    let call = json!({"id": "a", "skill": "task.run", "with": {"task": "inner"}});
    assert_fails(&server.run(json!({"steps": [call]})).await, "over the limit of 2000000 cells");
}

#[tokio::test]
async fn a_copy_of_a_handle_is_only_data() {
    let server = with_database(Server::new().await).await;
    let run = server.run(json!({"steps": [spilled(), total(ROWS)]})).await;
    let handle = &run["steps"][1]["input"]["rows"];
    assert!(handle["file"].is_string());
    let copy = json!({"columns": handle["columns"], "types": handle["types"], "rows": handle, "count": 2000});

    let seen = server.run(json!({"steps": [set("big", copy.clone()), set("seen", json!(ROWS))]})).await;
    assert_eq!((&seen["steps"][0]["output"], &seen["output"]), (&copy, handle));
    assert_fails(&server.run(json!({"steps": [set("big", copy), total(ROWS)]})).await, "this is not a table");
    let task = server.task(json!({"steps": [total("{{ input.rows }}")]})).await;
    assert_fails(&finish(&server, &task, json!({"rows": handle})).await, "this is not a table");
}

#[tokio::test]
async fn the_tables_of_a_loop_outlast_a_restart_and_a_resume_and_go_with_their_task() {
    let (mut server, mock) = (with_database(Server::new().await).await, Mock::new().await);
    let steps = json!([
        with(spilled(), json!({"for_each": [1, 2]})),
        sleep("nap", "1h"),
        mock.get("once", "/fail/1"),
        with(total("{{ item.rows }}"), json!({"for_each": "steps.big.output"})),
    ]);
    let task = server.task(json!({"retries": 0, "steps": steps})).await;
    let id = server.submit(&task, json!({})).await;
    server.until(&id, "waiting").await;
    server.restart(Duration::from_secs(3600)).await;
    server.until(&id, "failed").await;
    server.resume(&id, None).await;
    let run = server.until(&id, "succeeded").await;
    assert_eq!(column(run["output"].as_array().unwrap(), "rows"), [&json!([{"sum": 2_001_000}]); 2]);
    assert_eq!(run["steps"][0]["output"][1]["rows"][1999]["n"], 2000);

    let folder = server.config.location.data.join("blobs").join(&id);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
    server.ok("DELETE", &format!("/tasks/{task}"), Value::Null).await;
    eventually("the tables' removal", async || (!folder.exists()).then_some(())).await;
}

#[tokio::test]
async fn an_empty_table_keeps_its_columns_from_step_to_step() {
    let server = with_database(Server::new().await).await;
    let none =
        json!({"id": "none", "skill": "table.filter", "with": {"rows": ROWS, "where": [{"column": "n", "value": 0}]}});
    let unique = json!({"id": "unique", "skill": "table.dedupe", "with": {"rows": "{{ steps.none.output.rows }}"}});
    let run = server.run(json!({"steps": [query(3, 1), none, unique]})).await;
    assert_eq!((&run["output"]["columns"], &run["output"]["rows"]), (&json!(["n", "digit", "filler"]), &json!([])));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_huge_query_and_an_endless_body_do_not_hold_up_a_task_that_fires_every_second() {
    let server = with_database(Server::new().await).await;
    let piece = Ok::<_, Infallible>(&[b'x'; 65_536][..]);
    let endless =
        axum::Router::new().route("/", get(async move || Body::from_stream(futures_util::stream::repeat(piece))));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, endless).into_future());

    let small =
        server.started_task(json!({"triggers": [{"schedule": "every second"}], "steps": [set("a", json!(1))]})).await;
    let submit = async |steps: Value| server.submit(&server.task(json!({"steps": steps})).await, json!({})).await;
    // It would take far longer than this test, so it is at work throughout.
    let unending = submit(json!([with(query(usize::MAX >> 1, 1), json!({"timeout": "1d"}))])).await;
    let large = submit(json!([query(5_000_000, 1), set("count", json!("{{ steps.big.output.count }}"))])).await;
    let fetch = submit(json!([{"id": "a", "skill": "http.request", "with": {"url": url}}])).await;
    let folder = server.config.location.data.join("blobs").join(&unending);
    let files = || std::fs::read_dir(&folder).map_or(0, Iterator::count);
    eventually("the rows to reach the disk", async || (files() == 1).then_some(())).await;

    for second in 1..=5 {
        server.skip(1);
        let has_run =
            async || (column(&server.runs(&small).await, "status") == vec!["succeeded"; second]).then_some(());
        eventually("the small task's run", has_run).await;
    }
    assert_eq!(server.get(&format!("/runs/{unending}")).await["status"], "running");
    server.post(&format!("/runs/{unending}/cancel"), Value::Null).await;
    eventually("the unfinished table's removal", async || (files() == 0).then_some(())).await;
    assert_fails(&server.until(&fetch, "failed").await, "limit");
    // Its events end when it does, however slow the machine.
    server.request("GET", &format!("/runs/{large}/events")).send().await.unwrap().bytes().await.unwrap();
    assert_eq!(server.until(&large, "succeeded").await["output"], 5_000_000);
}
