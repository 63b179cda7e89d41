use eventsource_stream::Eventsource;
use futures_util::StreamExt;
use serde_json::{Value, json};

use crate::support::model::*;
use crate::support::*;

#[tokio::test]
async fn a_turn_calls_its_tools_and_gives_their_results_back() {
    let write = call("file_write", json!({"path": "a.txt", "content": "灵枢"}));
    let model = Model::new([write, call("file_read", json!({"path": "a.txt"})), say("写好了")]).await;
    let server = model.server(false).await;
    let run = server.ask(&server.conversation(json!(["file.write", "file.read"]), "none").await, "写").await;
    assert_eq!((&run["output"], &run["degraded"]), (&json!({"text": "写好了"}), &json!(false)), "{run}");
    assert_eq!(
        lines(run["steps"].as_array().unwrap(), "id skill"),
        [
            "reply_1 agent.think",
            "call_1_1 file.write",
            "reply_2 agent.think",
            "call_2_1 file.read",
            "reply_3 agent.think"
        ]
    );
    assert_eq!(model.tools(), ["file_read", "file_write"]);
    assert!(model.told("system")[0].starts_with("Be brief.\n\nToday is Monday 2027-01-04 in Asia/Shanghai."));
    assert!(model.told("tool")[1].contains("\"content\":\"灵枢\""));
    let messages = model.requests()[1]["messages"].clone();
    assert_eq!((&messages[2]["reasoning_content"], &messages[3]["tool_call_id"]), (&json!("hm"), &json!("id0")));
}

#[tokio::test]
async fn the_calls_of_one_reply_run_at_once() {
    let mock = Mock::new().await;
    let get = |path| ("http_request", json!({"url": format!("{}/hold/{path}", mock.url)}));
    let model = Model::new([calls(&[get("a"), get("b")])]).await;
    let server = model.server(true).await;
    let run = server.send(&server.conversation(json!(["http.*"]), "none").await, "go").await;
    mock.until_hit("/hold/a", 1).await;
    mock.until_hit("/hold/b", 1).await;
    assert_eq!(server.get(&format!("/runs/{run}")).await["status"], "running");
}

#[tokio::test]
async fn bad_calls_go_back_to_the_model_to_mend() {
    let bad = [("data_set", json!("{\"value\": ")), ("data_set", json!({"valeu": 1})), ("data_sett", json!({}))];
    let model = Model::new([calls(&bad), call("data_set", json!({"value": "{{ 1 + 1 }}"})), say("done")]).await;
    let server = model.server(false).await;
    let run = server.ask(&server.conversation(json!(["data.set"]), "none").await, "go").await;
    assert_eq!((&run["status"], &run["degraded"]), (&json!("succeeded"), &json!(false)));
    let told = model.told("tool");
    assert!(told[0].starts_with("Error: the arguments are not a whole JSON object"), "{told:?}");
    assert!(told[1].contains("Did you mean `value`?") && told[2].contains("Did you mean `data_set`?"), "{told:?}");
    assert_eq!(told[3], "{{ 1 + 1 }}");
}

#[tokio::test]
async fn a_turn_that_goes_nowhere_fails() {
    let model = Model::new([call("data_set", json!({"value": 1}))]).await;
    let server = model.server(false).await;
    let chat = server.conversation(json!(["data.set"]), "none").await;
    let run = server.ask(&chat, "go").await;
    assert!(run["status"] == "failed" && text(&run["error"]).starts_with("no progress"), "{run}");
    assert_eq!(model.requests().len(), 6);

    model.script((2..100).map(|value| call("data_set", json!({"value": value}))));
    let run = server.ask(&chat, "go").await;
    assert_eq!(run["error"], "the agent had no answer after its limit of 20 rounds");
    assert_eq!(model.requests().len(), 26);

    model.script([say("at last")]);
    server.resume(text(&run["id"]), None).await;
    assert_eq!(server.until(text(&run["id"]), "succeeded").await["output"]["text"], "at last");
}

#[tokio::test]
async fn a_stream_without_its_end_fails_and_a_retry_keeps_the_message_and_the_work() {
    let model = Model::new([call("file_append", json!({"path": "a", "content": "x"})), Reply::Broken("half")]).await;
    let server = model.server(false).await;
    let run = server.send(&server.conversation(json!(["file.*"]), "none").await, "my words").await;
    server.pass(60).await;
    let failed = server.until(&run, "failed").await;
    assert_eq!(
        (&failed["error"], &failed["input"]["text"]),
        (&json!("the model's reply broke off before its end"), &json!("my words"))
    );
    assert_eq!((&failed["steps"][2]["output"]["text"], &failed["steps"][2]["attempts"]), (&json!("half"), &json!(3)));

    model.script([Reply::Status(503), say("whole")]);
    server.resume(&run, None).await;
    server.pass(60).await;
    assert_eq!(steps(&server.until(&run, "succeeded").await)[1], "call_1_1 succeeded 1");
}

#[tokio::test]
async fn words_are_streamed_to_whoever_joins_and_are_kept_when_the_turn_is_stopped() {
    let model = Model::new([Reply::Stalled("正在"), say("好")]).await;
    let server = model.server(false).await;
    let chat = server.conversation(json!([]), "none").await;
    let run = server.send(&chat, "first").await;
    for _ in 0..2 {
        let response = server.request("GET", &format!("/runs/{run}/events")).send().await.unwrap();
        let (mut events, mut words) = (response.bytes_stream().eventsource(), String::new());
        while words != "正在" {
            let event = events.next().await.unwrap().unwrap();
            if event.event == "delta" {
                words += text(&serde_json::from_str::<Value>(&event.data).unwrap()["text"]);
            }
        }
    }
    let path = format!("/conversations/{chat}/messages");
    assert_eq!(server.refusal("POST", &path, json!({"text": "and"})).await, "409 turn_running");
    server.post(&format!("/runs/{run}/cancel"), Value::Null).await;
    assert_eq!(server.until(&run, "cancelled").await["steps"][0]["output"]["text"], "正在");

    server.ask(&chat, "second").await;
    assert_eq!(model.told("user"), ["first", "second"]);
    assert_eq!(server.refusal("POST", &format!("/runs/{run}/resume"), Value::Null).await, "409 not_resumable");
}

#[tokio::test]
async fn a_long_result_is_cut_with_a_note_and_a_large_table_gives_its_start() {
    let sql = "with recursive c(n) as (select 1 union all select n + 1 from c where n < 200000) select n from c";
    let both =
        [("data_set", json!({"value": "长".repeat(9000)})), ("sql_query", json!({"connection": "db", "sql": sql}))];
    let model = Model::new([calls(&both), say("done")]).await;
    let server = model.server(false).await;
    server.request("PUT", "/files/content?path=empty.db").body("").send().await.unwrap();
    server.post("/connections", json!({"name": "db", "kind": "sql", "config": {"url": "sqlite:empty.db"}})).await;
    server.ask(&server.conversation(json!(["data.set", "sql.query"]), "none").await, "go").await;
    let told = model.told("tool");
    assert!(told[0].len() < 25_000 && told[0].contains("[Cut here"));
    assert!(told[1].contains("\"first_rows\":[{\"n\":1}") && told[1].contains("\"count\":200000"), "{}", told[1]);
    assert_eq!(
        model.requests()[0]["tools"][1]["function"]["parameters"]["properties"]["connection"]["enum"],
        json!(["db"])
    );
}

#[tokio::test]
async fn the_default_agent_asks_in_few_words_and_plain_mode_offers_no_tools() {
    let model = Model::new([say("pong")]).await;
    let server = model.server(false).await;
    server.post("/connections", json!({"name": "db", "kind": "sql", "config": {"url": "sqlite:a.db"}})).await;
    let chat = server.post("/conversations", json!({})).await;
    assert_eq!(chat["approval"], "dangerous");
    assert_eq!(server.ask(text(&chat["id"]), "ping").await["output"]["text"], "pong");
    let request = model.requests()[0].to_string();
    assert!(request.len() < 8000, "{} {request}", request.len());
    for tool in ["file_read", "sql_query", "notify_send", "task_create", "settings_change"] {
        assert!(model.tools().contains(&tool.to_owned()), "{tool}");
    }

    server.ok("PATCH", &format!("/conversations/{}", text(&chat["id"])), json!({"mode": "plain"})).await;
    server.ask(text(&chat["id"]), "ping").await;
    assert_eq!(model.requests()[1].get("tools"), None);
}

#[tokio::test]
async fn with_no_model_the_turn_says_how_to_add_one() {
    let server = Server::new().await;
    let run = server.ask(&server.conversation(json!([]), "none").await, "hello").await;
    assert!(text(&run["error"]).starts_with("no model is set up"), "{run}");
}

#[tokio::test]
async fn a_failure_that_no_later_round_made_good_degrades_the_turn() {
    let model = Model::new([say("")]).await;
    let server = model.server(false).await;
    server.agent(json!({"skills": ["file.read"]})).await;
    server.request("PUT", "/files/content?path=here").body("words").send().await.unwrap();
    let read = |path| ("file_read", json!({"path": path}));
    let cases = [
        (vec![], vec![calls(&[read("gone"), read("here")])], true),
        (vec![], vec![calls(&[read("gone")]), calls(&[read("here")])], false),
        (vec![], vec![call("file_raed", json!({}))], true),
        (vec!["gone", "here"], vec![], true),
        (vec!["here"], vec![], false),
    ];
    for (attachments, replies, degraded) in cases {
        model.script(replies.into_iter().chain([say("done")]));
        let arguments = json!({"agent": "helper", "message": "go", "attachments": attachments});
        let run = server.run(json!({"steps": [{"id": "a", "skill": "agent.run", "with": arguments}]})).await;
        assert_eq!((&run["status"], &run["degraded"]), (&json!("succeeded"), &json!(degraded)), "{run}");
    }
}

#[tokio::test]
async fn a_model_is_not_offered_the_state_that_only_a_task_can_keep() {
    let model = Model::new([say("ok")]).await;
    let server = model.server(false).await;
    server.ask(&server.conversation(json!(["data.set", "state.set"]), "none").await, "go").await;
    assert_eq!(model.tools(), ["data_set"]);
}

#[tokio::test]
async fn a_model_runs_a_task_by_its_name() {
    let runs = ["daily", "twin", "absent"].map(|name| ("task_run", json!({"task": name})));
    let model = Model::new([calls(&runs), say("done")]).await;
    let server = model.server(false).await;
    for name in ["daily", "twin", "twin"] {
        server.task(json!({"name": name, "steps": [set("a", json!("ran"))]})).await;
    }
    server.ask(&server.conversation(json!(["task.run", "data.set"]), "none").await, "go").await;
    assert_eq!(
        model.told("tool"),
        ["ran", "Error: several tasks are called `twin`", "Error: there is no task `absent`"]
    );
}

#[tokio::test]
async fn a_tool_says_plainly_what_it_requires() {
    let model = Model::new([say("done")]).await;
    let server = model.server(false).await;
    server.ask(&server.conversation(json!(["shell.run"]), "none").await, "go").await;
    let schema = model.requests()[0]["tools"][0]["function"]["parameters"].clone();
    assert_eq!((&schema["required"], schema.get("if")), (&json!(["script"]), None));
}
