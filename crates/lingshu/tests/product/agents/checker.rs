//! The checker, which judges a plan before any of its calls is made.

use std::time::Duration;

use serde_json::{Value, json};

use super::over_openai;
use crate::support::model::*;
use crate::support::*;

fn verdict(approved: bool, reason: &str) -> Reply {
    say(&json!({"reason": reason, "approved": approved}).to_string())
}

fn write(path: &str) -> (&'static str, Value) {
    ("file_write", json!({"path": path, "content": "x"}))
}

fn list() -> (&'static str, Value) {
    ("file_list", json!({}))
}

async fn appoint(client: &Client, provider: &str, url: &str, settings: Value) {
    let config = json!({"provider": provider, "url": url, "model": "chat"});
    client.post("/connections", json!({"name": "judge", "kind": "model", "config": config})).await;
    client.ok("PUT", "/harness/checker", with(json!({"plans": "all", "connection": "judge"}), settings)).await;
}

/// The checker, the server, and a conversation whose agent may use no connection.
async fn start(model: &Model, verdicts: impl IntoIterator<Item = Reply>, settings: Value) -> (Model, Server, String) {
    let (judge, server) = (Model::new(verdicts).await, model.server(false).await);
    appoint(&server, "openai", &judge.url, settings).await;
    let agent = server.agent(json!({"skills": ["file.*"], "connections": [], "approval": "none"})).await;
    let chat = server.post("/conversations", json!({"agent": agent, "approval": "none"})).await;
    (judge, server, text(&chat["id"]).to_owned())
}

#[tokio::test]
async fn a_rejected_plan_goes_back_whole_and_an_approved_one_runs() {
    let model = Model::new([say("which?"), calls(&[list(), write("bad")]), calls(&[write("good")]), say("done")]).await;
    let verdicts = [verdict(false, "wrong file"), verdict(true, "fine")];
    let (judge, server, chat) = start(&model, verdicts, json!({"instructions": "Mind the names."})).await;
    server.ask(&chat, "write a file").await;
    server.ok("PUT", &format!("/conversations/{chat}/progress"), json!({"text": "one file is left"})).await;
    let run = server.ask(&chat, "the good one").await;
    let rejected = ["reply_1 succeeded 1", "review_1 succeeded 1", "call_1_1 failed 0", "call_1_2 failed 0"];
    let approved = ["reply_2 succeeded 1", "review_2 succeeded 1", "call_2_1 succeeded 1", "reply_3 succeeded 1"];
    assert_eq!(steps(&run), [rejected, approved].concat());
    assert_eq!(lines(&[run["steps"][1]["output"].clone()], "approved reason model"), ["false wrong file chat"]);
    assert_eq!([server.has_file("bad").await, server.has_file("good").await], [false, true]);
    let told = "Error: the checker rejected the plan, so none of its calls was made: wrong file";
    assert_eq!(model.told("tool")[..2], [told; 2]);

    assert!(judge.told("system")[0].ends_with("Mind the names."));
    assert!(judge.requests()[1]["response_format"].to_string().contains("approved"));
    let case: Value = serde_json::from_str(&judge.told("user")[0]).unwrap();
    assert_eq!(case["conversation"], json!([{"user": "write a file", "agent": "which?"}]));
    assert_eq!([&case["request"], &case["calls_so_far"][1]["result"]], ["the good one", told]);
    assert_eq!(case["agents_own_progress_note"], "[open]\none file is left");
    assert_eq!(case["plan"], json!([{"skill": "file.write", "arguments": write("good").1}]));
}

#[tokio::test]
async fn only_the_plans_that_the_setting_names_cost_anything() {
    let model = Model::new([calls(&[list()]), calls(&[list(), write("a")]), say("done")]).await;
    let (judge, server, chat) = start(&model, [verdict(true, "")], json!({"plans": "writing"})).await;
    let ids = lines(server.ask(&chat, "go").await["steps"].as_array().unwrap(), "id").join(" ");
    assert_eq!(ids, "reply_1 call_1_1 reply_2 review_2 call_2_1 call_2_2 reply_3");

    server.ok("PUT", "/harness/checker", json!({})).await;
    model.script([calls(&[write("b")]), say("done")]);
    assert_eq!(steps(&server.ask(&chat, "go").await).len(), 3);
    assert_eq!(judge.requests().len(), 1);
    let unknown = json!({"plans": "all", "connection": "gone"});
    assert_eq!(server.refusal("PUT", "/harness/checker", unknown).await, "422 unknown_connection");
}

#[tokio::test]
async fn no_call_runs_that_the_checker_was_not_shown() {
    let many = Vec::from_iter((0..40).map(|number| write(&number.to_string())));
    let model = Model::new([calls(&many), say("done")]).await;
    let (judge, server, chat) = start(&model, [verdict(true, "")], json!({})).await;
    server.ask(&chat, "go").await;
    let case: Value = serde_json::from_str(&judge.told("user")[0]).unwrap();
    assert_eq!(case["plan"].as_array().unwrap().len(), 24);
    assert_eq!([server.has_file("23").await, server.has_file("24").await], [true, false]);
    assert!(model.told("tool")[24].contains("at most 24 calls"));
}

#[tokio::test]
async fn rejections_are_bounded_and_a_resume_grants_them_afresh() {
    let model = Model::new((0..9).map(|number| calls(&[write(&number.to_string())]))).await;
    let (judge, server, chat) = start(&model, [verdict(false, "no")], json!({"revisions": 1})).await;
    let run = server.ask(&chat, "go").await;
    assert_eq!(run["error"], "the agent found no plan that the checker approves: no");
    assert_eq!(judge.requests().len(), 2);
    server.resume(text(&run["id"]), None).await;
    server.settle().await;
    assert_eq!(steps(&server.until(text(&run["id"]), "failed").await).last().unwrap(), "call_4_1 failed 0");
}

#[tokio::test]
async fn no_verdict_is_no_approval_and_the_turn_can_go_on_later() {
    for reply in [Reply::Status(500), say("Looks fine."), say(r#"{"reason": "ok", "approved": "true"}"#)] {
        let model = Model::new([calls(&[write("a")]), say("done")]).await;
        let (judge, mut server, chat) = start(&model, [reply], json!({})).await;
        let id = server.send(&chat, "go").await;
        server.pass(60).await;
        let run = server.until(&id, "failed").await;
        assert!(text(&run["error"]).starts_with("the checker gave no verdict, so no call was made: "), "{run}");
        assert_eq!(steps(&run), ["reply_1 succeeded 1", "review_1 failed 3"]);
        assert!(!server.has_file("a").await);

        server.restart(Duration::ZERO).await;
        judge.script([verdict(true, "")]);
        server.resume(&id, None).await;
        server.until(&id, "succeeded").await;
        assert!(server.has_file("a").await);
    }
}

#[tokio::test]
async fn a_verdict_is_kept_across_a_restart_and_waives_no_approval() {
    let model = Model::new([calls(&[write("a")]), say("done")]).await;
    let (judge, mut server, _) = start(&model, [Reply::Stalled("{"), verdict(true, "")], json!({})).await;
    let id = server.send(&server.conversation(json!(["file.*"]), "dangerous").await, "go").await;
    judge.until_asked(1).await;
    server.restart(Duration::ZERO).await;
    server.approval().await;
    server.restart(Duration::ZERO).await;
    assert_eq!(server.decide("approve").await["step"], "call_1_1");
    server.until(&id, "succeeded").await;
    assert_eq!((judge.requests().len(), server.has_file("a").await), (2, true));
}

#[tokio::test]
async fn the_agents_own_model_can_judge_within_its_budget_and_unheard() {
    let model = Model::new([calls(&[write("a")]), verdict(true, "unheard"), say("done")]).await;
    let server = model.server(false).await;
    server.ok("PUT", "/harness/checker", json!({"plans": "all"})).await;
    server.agent(json!({"skills": ["file.*"], "approval": "none"})).await;
    let streamed = over_openai::stream(&server, json!({})).await.text().await.unwrap();
    assert!(streamed.contains("[DONE]") && !streamed.contains("unheard"), "{streamed}");
    assert_eq!(server.get("/models/usage").await["today"]["calls"], 3);

    server.ok("PUT", "/models/budgets", json!({"run_calls": 1})).await;
    model.script([calls(&[write("b")]), verdict(true, "")]);
    let run = server.ask(&server.conversation(json!(["file.*"]), "none").await, "go").await;
    assert!(text(&run["error"]).contains("budget") && !server.has_file("b").await, "{run}");
}

#[tokio::test]
#[ignore = "needs llama.cpp with a model named chat"]
async fn real_model_on_llama_cpp_gives_a_verdict_that_decides() {
    let url = std::env::var("LINGSHU_TEST_LLAMA").expect("LINGSHU_TEST_LLAMA is llama.cpp's address");
    let model = Model::new([calls(&[write("a.txt")]), say("done")]).await;
    let server = model.server(false).await;
    appoint(&server, "llamacpp", &format!("{url}/v1"), json!({})).await;
    let id = server.send(&server.conversation(json!(["file.*"]), "none").await, "Write x to a.txt.").await;
    // It may take minutes on a busy machine.
    server.request("GET", &format!("/runs/{id}/events")).send().await.unwrap().text().await.unwrap();
    let run = server.until(&id, "succeeded").await;
    assert_eq!(run["steps"][1]["output"]["approved"], server.has_file("a.txt").await, "{run}");
}
