use super::*;
use crate::support::embedder::{Embedder, Mood, until_embedded};

impl Scene {
    /// Of what the model is sent for that message in a new conversation with that agent, the reminders.
    async fn recalled_by(&self, agent: &str, asked: &str) -> Vec<String> {
        let chat = self.server.post("/conversations", json!({"agent": agent})).await;
        self.turn_in(text(&chat["id"]), asked, say("ok")).await;
        let sent = [self.model.told("system"), self.model.told("user")].concat().join("\n");
        sent.lines().filter_map(|line| Some(line[line.find("When asked")?..].to_owned())).collect()
    }

    async fn recalled(&self, asked: &str) -> Vec<String> {
        self.recalled_by(&self.agent, asked).await
    }
}

#[tokio::test]
async fn an_incident_is_recalled_in_similar_situations_until_it_is_deleted() {
    let scene = Scene::new().await;
    scene.turn("请帮我汇总本周的设备故障", read("故障.csv")).await;
    let run = scene.turn("How long is the main conveyor belt?", say("5 inches")).await;
    scene.correct(&run, "Give lengths in \"mm\".").await;
    scene.incidents(2).await;

    let failure = r#"When asked "请帮我汇总本周的设备故障", your call of file_read met this error: "there is no file `故障.csv`""#;
    let correction = r#"When asked "How long is the main conveyor belt?", you were corrected by the user: "Give lengths in \"mm\".""#;
    for similar in ["汇总一下上个月的设备故障", "设备故障有哪些？"] {
        assert_eq!(scene.recalled(similar).await, [failure], "{similar}");
    }
    assert_eq!(scene.recalled("how long is the second conveyor belt").await, [correction]);
    for unrelated in [
        "请帮我写一封请假邮件",
        "本周食堂的菜单和开饭时间是什么",
        "How is the weather?",
        "Who wrote the main safety manual for new staff?",
    ] {
        assert_eq!(scene.recalled(unrelated).await, [""; 0], "{unrelated}");
    }

    scene.set(json!({"recall": false})).await;
    assert!(scene.recalled("设备故障有哪些？").await.is_empty());
    scene.set(json!({})).await;
    assert_eq!(scene.recalled("设备故障有哪些？").await, [failure]);
    scene.server.ok("DELETE", "/incidents?kind=skill_failure", Value::Null).await;
    assert!(scene.recalled("设备故障有哪些？").await.is_empty());
}

#[tokio::test]
async fn a_situation_that_keeps_going_wrong_recalls_three_incidents() {
    let scene = Scene::new().await;
    for name in ["a", "b", "c", "d", "e"] {
        scene.turn("summarise the equipment faults", read(name)).await;
    }
    scene.incidents(5).await;
    assert_eq!(scene.recalled("summarise the equipment faults of last March").await.len(), 3);
}

#[tokio::test]
async fn an_agent_recalls_its_own_tasks_but_not_another_agents_or_a_skill_that_it_has_lost() {
    let scene = Scene::new().await;
    let step = json!({"id": "a", "skill": "file.read", "with": {"path": "pay.csv"}});
    scene.server.run(json!({"name": "monthly payroll", "agent": scene.agent, "steps": [step]})).await;
    scene.incidents(1).await;
    assert_eq!(scene.recalled("do the monthly payroll").await.len(), 1);
    let other = scene.server.agent(json!({"skills": ["file.*"]})).await;
    assert!(scene.recalled_by(&other, "do the monthly payroll").await.is_empty());

    let path = format!("/agents/{}", scene.agent);
    scene.server.ok("PUT", &path, with(scene.server.get(&path).await, json!({"skills": ["file.list"]}))).await;
    assert!(scene.recalled("do the monthly payroll").await.is_empty());
}

#[tokio::test]
async fn with_an_embedder_it_is_recalled_by_meaning() {
    let scene = Scene::new().await;
    scene.set(json!({"similarity": 0.4})).await;
    let embedder = Embedder::new().await;
    embedder.serve(&scene.server, "openai").await;
    scene.turn("查一下泵的状态", read("state")).await;
    scene.incidents(1).await;
    until_embedded(&scene.server).await;
    assert_eq!(scene.recalled("is the pump running?").await.len(), 1);
    assert!(scene.recalled("is there any coffee?").await.is_empty());

    embedder.turn(Mood::Down);
    let run = scene.turn("泵的状态", say("ok")).await;
    assert!(scene.model.told("user").pop().unwrap().contains("When asked"));
    let request = scene.server.list(&format!("/runs/{run}/requests")).await.remove(0);
    assert_eq!(lines(request["stages"][4]["notes"].as_array().unwrap(), "kind"), ["keyword_only"]);
}

#[tokio::test]
async fn an_outage_is_recalled_whenever_the_embedder_is_down() {
    let (scene, embedder) = (Scene::new().await, Embedder::new().await);
    embedder.serve(&scene.server, "openai").await;
    let reminder = async || {
        scene.turn("where is the manual?", say("ok")).await;
        let told = scene.model.told("user").pop().unwrap();
        told.lines().find(|line| line.contains("The embedding model is down")).map(str::to_owned)
    };
    embedder.turn(Mood::Down);
    scene.server.add_text(&scene.server.collection("手册").await, "泵", "水泵每月保养").await;
    scene.incidents(1).await;
    let told = reminder().await.unwrap();
    assert!(told.contains("503") && !told.contains("own-key"), "{told}");

    scene.set(json!({"recall": false})).await;
    assert_eq!(reminder().await, None);
    scene.set(json!({})).await;
    assert_eq!(reminder().await, Some(told));
    embedder.turn(Mood::Well);
    until_embedded(&scene.server).await;
    assert_eq!(reminder().await, None);
}
