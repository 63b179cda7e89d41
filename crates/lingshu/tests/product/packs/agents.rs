use serde_json::{Value, json};

use super::skill_md;
use crate::support::model::*;
use crate::support::*;

async fn chat(server: &Server, agent: Value) -> String {
    let agent = server.agent(agent).await;
    text(&server.post("/conversations", json!({"agent": agent, "approval": "none"})).await["id"]).to_owned()
}

#[tokio::test]
async fn a_prompt_has_only_descriptions_until_a_pack_is_used_or_pinned() {
    let uses =
        [json!({"pack": "listed"}), json!({"pack": "listed", "file": "{baseDir}/a.md"}), json!({"pack": "barred"})];
    let uses = uses.into_iter().chain([json!({"pack": "lacking"})]).map(|arguments| ("pack_use", arguments));
    let model = Model::new([calls(&Vec::from_iter(uses)), say("done")]).await;
    let server = model.server(false).await;
    for (name, front) in [("pinned", ""), ("barred", ""), ("lacking", "requires: {env: [KEY]}")] {
        server.pack(name, front, json!({})).await;
    }
    server.pack("listed", "", json!({"a.md": "Details."})).await;
    let agent = json!({"skills": ["pack.use"], "packs": ["listed", "lacking"], "pinned": ["pinned"]});
    server.ask(&chat(&server, agent).await, "go").await;

    let (system, results) = (model.told("system").remove(0), model.told("tool"));
    assert!(system.contains("Steps of pinned.") && system.contains("- listed: About listed."), "{system}");
    assert!(!["Steps of listed", "barred", "lacking", "pack-writer"].iter().any(|it| system.contains(it)), "{system}");
    for (result, expected) in results.iter().zip(["Steps of listed.", "Details.", "no pack `barred`", "lacks KEY"]) {
        assert!(result.contains(expected), "{result}");
    }
    assert_eq!(results.len(), 4);
}

#[tokio::test]
async fn packs_cost_a_request_little_however_many_there_are() {
    let model = Model::new([say("pong")]).await;
    let server = model.server(false).await;
    let conversation = chat(&server, json!({"name": "with", "skills": ["pack.*", "data.set"]})).await;
    server.ask(&chat(&server, json!({"skills": ["data.set"]})).await, "ping").await;
    server.ask(&conversation, "ping").await;
    let [bare, with_packs] = [0, 1].map(|index| model.requests()[index].to_string().len());
    assert!((500..1200).contains(&(with_packs - bare)), "{} {}", with_packs - bare, model.requests()[1]);

    for number in 0..120 {
        server.pack(&format!("{}-{number}", "long-name".repeat(8)), "", json!({})).await;
    }
    server.pack("the-last", "", json!({})).await;
    model.script([call("pack_use", json!({"pack": "LAST"})), say("found")]);
    server.ask(&conversation, "ping").await;
    let system = model.told("system").remove(0);
    assert!(system.len() < 4600 && !system.contains("the-last") && system.contains("a keyword"), "{system}");
    assert!(model.told("tool")[0].contains("The nearest are: the-last"));
}

#[tokio::test]
async fn an_agent_saves_a_pack_only_with_approval_and_gains_no_key_by_it() {
    let save = |name: &str| {
        let skill_md = skill_md(name, "requires: {env: [KEY]}", "Mine.");
        call("pack_save", json!({"skill_md": skill_md, "files": {"a.sh": "echo $KEY"}}))
    };
    let model = Model::new([call("pack_use", json!({"pack": "pack-writer"})), save("new"), say("saved")]).await;
    let server = model.server(false).await;
    server.key("KEY", "a-long-secret").await;
    server.pack("barred", "", json!({})).await;
    let keyed = server.pack("keyed", "", json!({"kept.md": "kept"})).await;
    server.bind(&keyed, json!({"KEY": "KEY"})).await;
    let conversation = chat(&server, json!({"skills": ["pack.*"], "packs": ["pack-writer", "keyed"]})).await;

    let run = server.send(&conversation, "write one").await;
    assert!(text(&server.approval().await["message"]).starts_with("Save the new skill pack `new`?"));
    assert_eq!(server.list("/packs").await.len(), 3);
    server.decide("approve").await;
    server.until(&run, "succeeded").await;
    assert!(model.told("tool")[0].contains("pack_save"));
    assert_eq!(server.list("/packs").await[0]["missing"], json!(["KEY"]));

    for (decision, version) in [("reject", 1), ("approve", 2)] {
        model.script([save("barred"), save("keyed"), say("done")]);
        let run = server.send(&conversation, "change them").await;
        assert!(text(&server.approval().await["message"]).contains("`keyed`? Its scripts can read KEY."));
        server.decide(decision).await;
        server.until(&run, "succeeded").await;
        assert!(model.told("tool").iter().rev().nth(1).unwrap().contains("`barred` may not be changed"));
        assert_eq!(server.get(&keyed).await["version"], version);
    }
    let latest = server.list(&format!("{keyed}/versions")).await.remove(0);
    assert_eq!((&latest["agent"], latest["files"].as_array().unwrap().len()), (&json!("helper"), 3));
}

#[tokio::test]
async fn an_approval_to_run_a_script_covers_no_other_version_of_its_pack() {
    let model = Model::new([call("pack_run", json!({"pack": "tool"})), say("done")]).await;
    let server = model.server(false).await;
    let pack = server.pack("tool", "", json!({"a.sh": "echo one"})).await;
    let run = server.send(&server.conversation(json!(["pack.run"]), "dangerous").await, "go").await;
    server.approval().await;
    server.ok("PATCH", &pack, json!({"files": {"a.sh": "echo two"}})).await;
    for (decision, version) in [("approve", 1), ("reject", 2)] {
        let asked = server.decide(decision).await;
        assert!(text(&asked["message"]).starts_with(&format!("this runs version {version} of the skill pack `tool`")));
    }
    assert_eq!(steps(&server.until(&run, "succeeded").await)[1], "call_1_1 failed 0");
}

#[tokio::test]
async fn a_step_has_an_agent_follow_a_pack_that_every_agent_above_it_permits() {
    let model = Model::new([say("done")]).await;
    let server = model.server(false).await;
    server.pack("style", "", json!({})).await;
    server.agent(json!({})).await;
    server.agent(json!({"name": "strict", "skills": ["*"], "packs": []})).await;
    let steps =
        json!([{"id": "a", "skill": "agent.run", "with": {"agent": "helper", "message": "go", "pack": "style"}}]);
    assert_eq!(server.run(json!({"steps": steps})).await["status"], "succeeded");
    assert!(model.told("system")[0].contains("Steps of style."));
    let refused = server.run(json!({"agent": "strict", "steps": steps})).await;
    assert!(text(&refused["error"]).contains("no pack `style` that may be used here"), "{refused}");
}
