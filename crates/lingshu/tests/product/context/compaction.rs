use std::time::Duration;

use super::*;

fn asked_to_summarise(model: &Model) -> Vec<String> {
    model.background_requests().iter().map(|request| text(&request["messages"][1]["content"]).to_owned()).collect()
}

#[tokio::test]
async fn at_six_turns_four_are_summarised_and_two_are_kept() {
    let (model, server) = strict_model(ROOMY).await;
    model.script_background([say("first four"), say("next four")]);
    let agent = server.agent(json!({"model": {"name": "own"}, "budget": {"run_calls": 1}})).await;
    let chat = text(&server.post("/conversations", json!({"agent": agent})).await["id"]).to_owned();
    turns(&server, &chat, 1..=5).await;
    assert!(model.background_requests().is_empty());
    turns(&server, &chat, 6..=7).await;
    let four = Vec::from_iter((1..=4).map(|number| format!("User: m{number}\nAssistant: ok"))).join("\n\n");
    let four = four + "\n\nSummarise the text above in a few sentences.";
    assert_eq!((asked_to_summarise(&model), &model.background_requests()[0]["model"]), (vec![four], &json!("own")));
    let told = model.told("user");
    assert!(told[0].starts_with("<context>") && told[0].ends_with("first four\n</context>\n\nm5"), "{}", told[0]);
    assert_eq!(told[1..], ["m6", "m7"]);

    turns(&server, &chat, 8..=10).await;
    let summaries = server.list(&format!("/conversations/{chat}/summaries")).await;
    assert_eq!(lines(&summaries, "turns text"), ["4 next four", "4 first four"]);
    let (state, runs) =
        (compacted(&server, &chat).await, server.list(&format!("/conversations/{chat}/messages")).await);
    assert_eq!((text(&state["summary"]), &state["through"]), ("first four\n\nnext four", &runs[2]["id"]));
    assert_eq!(server.get("/models/usage").await["today"]["calls"], 12);
    let refused = server.refusal("PUT", "/harness/context", json!({"keep_turns": 6})).await;
    assert_eq!(refused, "422 out_of_range");
}

#[tokio::test]
async fn long_turns_are_summarised_sooner() {
    let (model, server) = strict_model(ROOMY).await;
    configure(&server, json!({"compact_at_tokens": 1000, "recall": false})).await;
    let chat = server.conversation(json!([]), "none").await;
    for letter in ["甲", "乙", "丙", "丁"] {
        turn(&server, &chat, &letter.repeat(400)).await;
    }
    assert!(asked_to_summarise(&model)[0].contains('甲') && !asked_to_summarise(&model)[0].contains('乙'));
    assert_eq!(model.told("user")[1..], ["丙".repeat(400), "丁".repeat(400)]);
}

#[tokio::test]
async fn the_answer_is_summarised_though_its_attachment_is_too_long_to_be() {
    let (model, server) = strict_model(3000).await;
    configure(&server, json!({"budget": 3000})).await;
    server.request("PUT", "/files/content?path=a.txt").body("甲".repeat(5000)).send().await.unwrap();
    let chat = server.conversation(json!(["file.read"]), "none").await;
    model.script([say("七号泵要换"), say("ok")]);
    let message = json!({"text": "哪台要换？", "attachments": ["a.txt"]});
    server.post(&format!("/conversations/{chat}/messages?wait=60"), message).await;
    turns(&server, &chat, 2..=6).await;
    let asked = asked_to_summarise(&model).remove(0);
    assert!(asked.starts_with("User: 哪台要换？") && asked.contains("[…]\nAssistant: 七号泵要换"), "{asked}");
    assert_eq!(model.refusals(), [""; 0]);
}

#[tokio::test]
async fn a_summary_that_fails_loses_nothing_and_is_tried_again_after_a_growing_pause() {
    let (model, server) = strict_model(ROOMY).await;
    model.script_background([Reply::Status(500), say(" "), Reply::Cut("half of"), Reply::Broken("ha"), say("whole")]);
    let chat = server.conversation(json!([]), "none").await;
    turns(&server, &chat, 1..=6).await;
    let mut last = 6;
    for (failures, (why, pause)) in [("500", 60), ("empty", 120), ("cut off", 240), ("", 480)].into_iter().enumerate() {
        let state = compacted(&server, &chat).await;
        assert!(text(&state["error"]).contains(why) && state["through"].is_null(), "{state}");
        server.skip(pause - 1);
        let run = turn(&server, &chat, &format!("m{}", last + 1)).await;
        assert_eq!(model.told("user"), Vec::from_iter((1..=last + 1).map(|number| format!("m{number}"))));
        assert_eq!(notes(&requests(&server, &run).await[0], "compaction"), ["failed"]);
        assert_eq!(model.background_requests().len(), failures + 1);
        server.skip(1);
        last += 2;
        turn(&server, &chat, &format!("m{last}")).await;
    }
    let state = compacted(&server, &chat).await;
    assert_eq!((text(&state["summary"]), &state["error"]), ("whole\n\nwhole\n\nwhole", &Value::Null));
}

#[tokio::test]
async fn a_summary_under_way_holds_no_turn_and_a_crash_loses_nothing() {
    let (model, mut server) = strict_model(ROOMY).await;
    model.script_background([Reply::Stalled("…"), say("after all")]);
    let chat = server.conversation(json!([]), "none").await;
    turns(&server, &chat, 1..=5).await;
    server.ask(&chat, "m6").await;
    eventually("the summary to be asked for", async || model.background_requests().pop()).await;
    assert_eq!(server.ask(&chat, "m7").await["status"], "succeeded");
    server.restart(Duration::ZERO).await;
    turn(&server, &chat, "m8").await;
    assert_eq!(model.told("user").len(), 8);
    assert_eq!(compacted(&server, &chat).await["summary"], "after all");
}

#[tokio::test]
async fn a_summary_gives_up_the_servers_only_seat_to_a_turn_and_stops_at_a_daily_budget() {
    let (model, server) = strict_model(ROOMY).await;
    model.script_background([Reply::Stalled("…")]);
    let config = json!({"provider": "openai", "url": model.url, "model": "one", "concurrency": 1});
    server.post("/connections", json!({"name": "one", "kind": "model", "config": config})).await;
    let agent = server.agent(json!({"model": {"connection": "one"}, "budget": {"daily_calls": 9}})).await;
    let chat = text(&server.post("/conversations", json!({"agent": agent})).await["id"]).to_owned();
    turns(&server, &chat, 1..=5).await;
    server.ask(&chat, "m6").await;
    eventually("the summary to be asked for", async || model.background_requests().pop()).await;
    turn(&server, &chat, "m7").await;
    assert_eq!(compacted(&server, &chat).await["error"], "the model's server was needed for other requests");
    server.skip(60);
    turn(&server, &chat, "m8").await;
    assert!(text(&compacted(&server, &chat).await["error"]).ends_with("its daily budget of 9 model calls"));
}

/// Six turns: parallel calls, a cancelled call, a crashed one, a failed model, a stopped reply, and two rounds.
async fn troubled_history(server: &mut Server, model: &Model, mock: &Mock) -> String {
    let chat = server.conversation(json!(["http.request", "data.set"]), "none").await;
    let set = |value: &str| ("data_set", json!({"value": value.repeat(40)}));
    let hold = ("http_request", json!({"url": format!("{}/hold", mock.url), "method": "POST"}));
    model.script([calls(&[set("一"), set("二"), ("missing", json!({}))]), say("ok")]);
    server.ask(&chat, "parallel").await;

    for crashes in [false, true] {
        model.script([calls(&[set("三"), hold.clone()])]);
        let (held, run) = (mock.count("/hold"), server.send(&chat, "held").await);
        mock.until_hit("/hold", held + 1).await;
        if crashes {
            server.restart(Duration::ZERO).await;
        } else {
            server.post(&format!("/runs/{run}/cancel"), Value::Null).await;
        }
        let has_ended =
            async || Some(server.get(&format!("/runs/{run}")).await).filter(|run| run["ended_at"].is_string());
        eventually("the turn to end", has_ended).await;
    }

    model.script([calls(&[set("四")]), Reply::Status(400)]);
    assert_eq!(server.ask(&chat, "failed").await["status"], "failed");
    model.script([Reply::Stalled("…")]);
    let (asked, run) = (model.ids().len(), server.send(&chat, "stopped").await);
    model.until_asked(asked + 1).await;
    server.post(&format!("/runs/{run}/cancel"), Value::Null).await;
    server.until(&run, "cancelled").await;
    model.script([calls(&[set("五")]), calls(&[set("六"), set("七")]), say("ok")]);
    turn(server, &chat, "rounds").await;
    chat
}

#[tokio::test]
async fn calls_stay_with_their_results_wherever_compaction_cuts() {
    let ((model, mut server), mock) = (strict_model(ROOMY).await, Mock::new().await);
    // Those of each turn of the history.
    let results = [3, 2, 2, 1, 0, 3];
    for cut in 1..=6 {
        configure(&server, json!({"compact": false, "recall": false})).await;
        let chat = troubled_history(&mut server, &model, &mock).await;
        configure(&server, json!({"compact_at_turns": 7, "keep_turns": 7 - cut, "recall": false})).await;
        model.script_background([Reply::Status(500), say("summary")]);
        turn(&server, &chat, "fails to compact").await;
        server.skip(60);
        configure(&server, json!({"compact_at_turns": 8, "keep_turns": 8 - cut, "recall": false})).await;
        turn(&server, &chat, "compacts").await;
        assert_eq!((model.told("user").len(), model.told("tool").len()), (8, 11), "cut {cut}");

        configure(&server, json!({"compact": false, "recall": false})).await;
        turn(&server, &chat, "goes on").await;
        let kept: usize = results[cut..].iter().sum();
        assert_eq!((model.told("user").len(), model.told("tool").len()), (9 - cut, kept), "cut {cut}");
        assert_eq!(asked_to_summarise(&model).pop().unwrap().matches("\nTool ").count(), 11 - kept, "cut {cut}");
    }
    assert_eq!(model.refusals(), [""; 0]);
}

#[tokio::test]
async fn calls_stay_with_their_results_wherever_the_budget_cuts() {
    let ((model, mut server), mock) = (strict_model(ROOMY).await, Mock::new().await);
    configure(&server, json!({"compact": false, "recall": false})).await;
    let chat = troubled_history(&mut server, &model, &mock).await;
    let run = turn(&server, &chat, "all").await;
    let whole = requests(&server, &run).await[0]["tokens"].as_u64().unwrap();
    configure(&server, json!({"compact": false, "recall": false, "budget": whole + 100})).await;
    model.be_strict(whole as usize + 100);
    // Each new turn is smaller than any of the history's, so it pushes out one at most.
    let mut seen = std::collections::BTreeSet::from([model.told("tool").len()]);
    while !seen.contains(&0) {
        turn(&server, &chat, &"字".repeat(50)).await;
        seen.insert(model.told("tool").len());
    }
    assert_eq!(Vec::from_iter(seen), [0, 3, 4, 6, 8, 11]);
    assert_eq!(model.refusals(), [""; 0]);
}
