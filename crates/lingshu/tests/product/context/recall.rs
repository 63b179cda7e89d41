use std::time::Duration;

use super::*;
use crate::support::embedder::{Embedder, Mood, until_embedded};

const FACT: &str = "三号仓库的门禁密码是 7391，负责人是仓储组。";
const QUESTION: &str = "三号仓库的门禁密码是多少？";
const BUDGET: usize = 4000;

fn small_talk(number: usize) -> String {
    let topic = ["报销流程", "会议室的预订", "仓库的盘点", "打印机的密码", "本周的排班"][number % 5];
    format!(
        "第 {number} 件事：请说明{topic}是怎样安排的，有多少人参加。{}",
        "顺便记下今天的天气。".repeat(number % 7 * 3)
    )
}

/// The turns follow one another without waiting for compaction. Every tenth calls two tools.
async fn long_conversation(model: &Model, server: &Server, turns: usize) -> (String, Value) {
    configure(server, json!({"budget": BUDGET})).await;
    let chat = server.conversation(json!(["data.set"]), "none").await;
    for number in 1..turns {
        let both = [("data_set", json!({"value": number})), ("data_set", json!({"value": "表".repeat(300)}))];
        model.script((number % 10 == 0).then(|| calls(&both)).into_iter().chain([say("好的")]));
        let run = server.ask(&chat, &if number == 3 { FACT.to_owned() } else { small_talk(number) }).await;
        assert_eq!(run["status"], "succeeded", "turn {number}: {}", run["error"]);
    }
    compacted(server, &chat).await;
    let run = turn(server, &chat, QUESTION).await;
    let mut told = model.told("user");
    let last = told.pop().unwrap();
    assert!(last.contains(FACT) && last.ends_with(QUESTION) && !told.concat().contains("7391"), "{last}");
    assert_eq!(model.refusals(), [""; 0]);
    (chat, run)
}

#[tokio::test(flavor = "multi_thread")]
async fn five_hundred_turns_stay_within_their_budget_and_a_fact_from_the_third_is_recalled() {
    let (model, server) = strict_model(BUDGET).await;
    // It keeps nothing of what it is given, and is wordy.
    model.script_background([Reply::Whole(vec![json!({"content": "谈了一些日常安排。".repeat(12)})])]);
    let (chat, run) = long_conversation(&model, &server, 500).await;
    assert_eq!(run["steps"][0]["output"]["forgotten"], false);
    assert!(requests(&server, &run).await[0]["tokens"].as_u64() <= Some(BUDGET as u64));
    let summaries = server.list(&format!("/conversations/{chat}/summaries")).await;
    assert!(summaries.iter().map(|summary| summary["turns"].as_u64().unwrap()).sum::<u64>() >= 495);
    assert!(text(&compacted(&server, &chat).await["summary"]).chars().count() < BUDGET / 5);
    let sent = model.requests();
    assert!(sent.iter().all(|request| request["messages"][0] == sent[0]["messages"][0]));
}

#[tokio::test]
async fn the_fact_is_recalled_though_every_summary_fails() {
    let (model, server) = strict_model(BUDGET).await;
    model.script_background([Reply::Status(500)]);
    let (_, run) = long_conversation(&model, &server, 70).await;
    assert_eq!(model.background_requests().len(), 1);
    assert_eq!(notes(&requests(&server, &run).await[0], "compaction"), ["failed", "left_out"]);
}

#[tokio::test]
async fn memory_knowledge_notes_and_a_conversation_share_one_budget() {
    const BUDGET: usize = 7000;
    let (model, server) = strict_model(BUDGET).await;
    model.script_background([say(&"谈了仓库的盘点和打印机的密码。".repeat(30))]);
    configure(&server, json!({"budget": BUDGET})).await;
    let begin = async || server.post("/conversations", json!({})).await;
    let (other, chat) = (begin().await, begin().await);
    let memory = format!("/agents/{}/memory/items", text(&chat["agent"]));
    let (other, chat) = (text(&other["id"]), text(&chat["id"]));
    server.post(&memory, json!({"text": "喜欢简短的回答", "profile": true})).await;
    server.post(&memory, json!({"text": "三号仓库的门禁密码每年更换，换成多少不记在这里。".repeat(40)})).await;
    server.post("/skill-notes", json!({"skill": "file.read", "text": "先列出文件"})).await;
    server.add_text(&server.collection("规章制度").await, "门禁", "进出仓库要登记。").await;
    server.ok("PUT", &format!("/conversations/{chat}/progress"), json!({"text": "还差盘点"})).await;
    let mut run = Value::Null;
    for number in 1..=20 {
        turn(&server, other, &small_talk(number)).await;
        run = turn(&server, chat, &if number == 3 { FACT.to_owned() } else { small_talk(number) }).await;
    }
    let correction = "说门禁密码之前，先问三号仓库的负责人";
    server.post(&format!("/runs/{}/corrections", text(&run["id"])), json!({"text": correction})).await;

    let run = turn(&server, chat, QUESTION).await;
    let (system, last) = (model.told("system").remove(0), model.told("user").pop().unwrap());
    assert!(["喜欢简短的回答", "先列出文件", "规章制度"].iter().all(|part| system.contains(part)), "{system}");
    assert!(["还差盘点", correction, FACT, "From your memory"].iter().all(|part| last.contains(part)), "{last}");
    assert!(requests(&server, &run).await[0]["tokens"].as_u64() <= Some(BUDGET as u64));
    let sent = model.requests();
    let stable = |request: &Value| format!("{} {}", request["tools"], request["messages"][0]);
    assert!(sent.iter().all(|request| stable(request) == stable(&sent[0])));
    assert_eq!(model.refusals(), [""; 0]);
}

/// Its first turn holds the fact, and has been summarised.
async fn chat_with_a_past(server: &Server, skills: Value, approval: &str) -> String {
    let chat = server.conversation(skills, approval).await;
    turn(server, &chat, FACT).await;
    turns(server, &chat, 2..=6).await;
    chat
}

#[tokio::test]
async fn later_rounds_repeat_what_the_first_recalled_also_after_a_restart() {
    let (model, mut server) = strict_model(ROOMY).await;
    let chat = chat_with_a_past(&server, json!(["data.set"]), "all").await;
    model.script([call("data_set", json!({"value": 1})), say("7391")]);
    let run = server.send(&chat, QUESTION).await;
    server.approval().await;
    let first = model.told("user");
    server.restart(Duration::ZERO).await;
    server.decide("approve").await;
    let run = server.until(&run, "succeeded").await;
    assert!(first[2].contains(FACT) && model.told("user") == first);
    let sent = requests(&server, &run).await;
    assert_eq!((notes(&sent[0], "recall").len(), notes(&sent[1], "recall")), (0, vec!["skipped".to_owned()]));

    turn(&server, &chat, "thanks").await;
    assert_eq!(model.told("user")[2..], [QUESTION, "thanks"]);
}

#[tokio::test]
async fn recall_is_cached_until_there_is_more_to_find_and_goes_with_its_conversation() {
    let (model, server) = strict_model(ROOMY).await;
    let chat = chat_with_a_past(&server, json!([]), "none").await;
    let mut cached = Vec::new();
    for _ in 7..=11 {
        let run = turn(&server, &chat, QUESTION).await;
        cached.push(notes(&requests(&server, &run).await[0], "recall") == ["cached"]);
        assert!(model.told("user").pop().unwrap().contains(FACT));
    }
    assert_eq!(cached, [false, true, true, true, false]);

    turn(&server, &server.conversation(json!([]), "none").await, QUESTION).await;
    assert_eq!(model.told("user"), [QUESTION]);
    server.ok("DELETE", &format!("/conversations/{chat}"), Value::Null).await;
    let space = text(&server.get("/auth/me").await["space"]).parse().unwrap();
    assert!(server.app.find(space, &[chat.parse().unwrap()], QUESTION, None).await.unwrap().hits.is_empty());
}

#[tokio::test]
async fn a_turn_goes_on_when_recall_has_passed_its_time_limit_or_its_embedder_is_down() {
    let ((model, server), embedder) = (strict_model(ROOMY).await, Embedder::new().await);
    embedder.serve(&server, "openai").await;
    let chat = chat_with_a_past(&server, json!([]), "none").await;
    until_embedded(&server).await;

    assert_eq!(server.get("/harness/context").await["recall_seconds"], 8);
    // Sooner than a search gives up on its embedder.
    configure(&server, json!({"recall_seconds": 3})).await;
    embedder.turn(Mood::Stalled);
    let run = server.send(&chat, QUESTION).await;
    eventually("the question to be embedded", async || (embedder.times_given(QUESTION) > 0).then_some(())).await;
    server.skip(3);
    let run = server.until(&run, "succeeded").await;
    assert_eq!(notes(&requests(&server, &run).await[0], "recall"), ["timed_out"]);
    assert_eq!(model.told("user").pop().unwrap(), QUESTION);

    embedder.turn(Mood::Down);
    let run = turn(&server, &chat, QUESTION).await;
    assert_eq!(notes(&requests(&server, &run).await[0], "recall"), ["keyword_only"]);
    assert!(model.told("user").pop().unwrap().contains(FACT));
}

#[tokio::test]
async fn memory_that_was_searched_by_keyword_alone_says_so() {
    let ((model, server), embedder) = (strict_model(ROOMY).await, Embedder::new().await);
    embedder.serve(&server, "openai").await;
    server.ok("PUT", "/harness/experience", json!({"recall": false})).await;
    let chat = server.post("/conversations", json!({})).await;
    server.post(&format!("/agents/{}/memory/items", text(&chat["agent"])), json!({"text": FACT})).await;
    until_embedded(&server).await;
    embedder.turn(Mood::Down);
    let run = turn(&server, text(&chat["id"]), QUESTION).await;
    assert_eq!(notes(&requests(&server, &run).await[0], "recall"), ["keyword_only"]);
    assert!(model.told("user").pop().unwrap().contains("7391"));
}

#[tokio::test]
async fn tasks_and_other_programs_have_recall_which_shows_a_change_at_the_next_turn() {
    let (model, server) = strict_model(ROOMY).await;
    server.agent(json!({})).await;
    // Each would be such a change.
    server.ok("PUT", "/harness/memory", json!({"task_notes": false})).await;
    let step = json!({"id": "a", "skill": "agent.run", "with": {"agent": "helper", "message": QUESTION}});
    let task = server.task(json!({"steps": [step]})).await;
    let body = json!({"model": "helper", "messages": [{"role": "user", "content": QUESTION}]});
    let is_recalled = async || {
        let run = finish(&server, &task, json!({})).await;
        let (in_task, url) = (model.told("user").concat(), format!("{}/v1/chat/completions", server.url));
        let answer = server.http.post(url).bearer_auth(&server.token).json(&body).send().await.unwrap();
        assert_eq!((answer.status().as_u16(), model.told("user").concat()), (200, in_task.clone()));
        (in_task.contains("7391"), json!({"id": run["steps"][0]["child"]}))
    };
    let (before, turn) = is_recalled().await;
    let correction = server.post(&format!("/runs/{}/corrections", text(&turn["id"])), json!({"text": FACT})).await;
    let ((first, _), (second, turn)) = (is_recalled().await, is_recalled().await);
    assert_eq!(notes(&requests(&server, &turn).await[0], "recall"), ["cached"]);
    server.ok("DELETE", &format!("/incidents/{}", text(&correction["id"])), Value::Null).await;
    assert_eq!([before, first, second, is_recalled().await.0], [false, true, true, false]);
}
