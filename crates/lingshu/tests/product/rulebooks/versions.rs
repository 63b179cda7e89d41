use lingshu_core::Id;
use lingshu_store::{AgentRow, Changes, Page};

use super::*;

async fn row(server: &Server, agent: &Agent) -> AgentRow {
    let space = text(&server.list("/users").await[0]["space"]).parse().unwrap();
    AgentRow::clone(&server.app.engine.store.agent(space, &agent.id).await.unwrap().unwrap())
}

#[tokio::test]
async fn every_change_is_a_version_and_a_rollback_is_another() {
    let server = Server::new().await;
    let agent = Agent::new(&server, "a").await;
    let rule = agent.add("resource", "Mind the memory").await;
    agent.ok("PUT", "?source=assistant", json!({"name": "a", "soul": "Count twice."})).await;
    agent.ok("PUT", "", json!({"name": "a", "soul": "Count twice.", "skills": ["file.read"]})).await;
    agent.ok("PUT", "", agent.get("").await).await;
    agent.ok("PUT", &at(&rule), changed(&rule, json!({"enabled": false}))).await;
    agent.add("safety", "No web").await;
    agent.add("experience", "Later").await;
    assert_eq!(agent.ok("POST", "/versions/2/rollback", Value::Null).await["kept_safety"], json!(["No web"]));
    assert_eq!(
        lines(&agent.list("/versions").await, "number source author safety summary"),
        [
            "8 user admin false Rolled back to version 2",
            "7 user admin false Added the rule `Later`",
            "6 user admin true Added the rule `No web`",
            "5 user admin false Switched off the rule `Mind the memory`",
            "4 user admin false Changed the settings",
            "3 assistant admin false Changed the soul",
            "2 user admin false Added the rule `Mind the memory`",
            "1 user admin false Created the agent",
        ]
    );
    assert_eq!(lines(&agent.list("/rules").await, "text state"), ["No web on", "Mind the memory on"]);
    assert_eq!(lines(&[agent.get("").await], "soul skills"), ["Count. []"]);

    let fourth = agent.get("/versions/4").await;
    assert!(
        text(&fourth["soul"]).contains("Count twice.") && text(&fourth["memory"]).contains("- Mind the memory\n\n")
    );
    assert!(text(&fourth["settings"]).contains("file.read") && !text(&fourth["settings"]).contains("Count"));
    for missing in ["0", "9", "x"] {
        assert_eq!(agent.refusal("GET", &format!("/versions/{missing}"), Value::Null).await, "404 not_found");
    }
}

#[tokio::test]
async fn a_rollback_to_a_name_that_is_now_taken_changes_nothing() {
    let server = Server::new().await;
    let agent = Agent::new(&server, "a").await;
    agent.ok("PUT", "", json!({"name": "b"})).await;
    agent.add("experience", "Stay").await;
    Agent::new(&server, "a").await;
    assert_eq!(agent.refusal("POST", "/versions/1/rollback", Value::Null).await, "409 name_taken");
    assert_eq!((agent.version().await, agent.texts().await), (3, vec!["Stay".to_owned()]));
}

#[tokio::test]
async fn an_agent_from_before_versions_can_be_rolled_back_to_what_it_was() {
    let server = Server::new().await;
    let document = json!({"name": "old", "soul": "As ever."}).to_string();
    let like = row(&server, &Agent::new(&server, "a").await).await;
    let (old, mut changes) =
        (AgentRow { id: Id::generate(), name: "old".into(), document, ..like }, Changes::default());
    changes.insert(&old);
    server.app.engine.store.commit(changes).await.unwrap();

    let agent = Agent { client: server.admin.clone(), id: old.id.to_string(), path: format!("/agents/{}", old.id) };
    agent.ok("PUT", "", json!({"name": "old", "soul": "Anew."})).await;
    assert_eq!(lines(&agent.list("/versions").await, "number source author"), ["2 user admin", "1 system null"]);
    agent.ok("POST", "/versions/1/rollback", Value::Null).await;
    assert_eq!(agent.get("").await["soul"], "As ever.");
}

#[tokio::test]
async fn an_admin_prunes_but_never_the_newest_ten() {
    let server = Server::new().await;
    let (agent, members) = (Agent::new(&server, "a").await, Agent::new(&server.new_member("ann").await, "a").await);
    for number in 2..=13 {
        agent.ok("PUT", "", json!({"name": "a", "soul": format!("Soul {number}.")})).await;
    }
    let prune = "/versions/prune";
    assert_eq!(members.refusal("POST", prune, json!({"keep": 10})).await, "403 forbidden");
    assert_eq!(agent.refusal("POST", prune, json!({"keep": 9})).await, "422 out_of_range");
    for removed in [3, 0] {
        assert_eq!(agent.ok("POST", prune, json!({"keep": 10})).await["removed"], removed);
    }
    assert_eq!(agent.refusal("POST", "/versions/3/rollback", Value::Null).await, "404 not_found");
    assert_eq!(agent.ok("POST", "/versions/4/rollback", Value::Null).await["number"], 14);
    assert_eq!(agent.get("").await["soul"], "Soul 4.");
    let stored = server.app.engine.store.agent_versions(&row(&server, &agent).await, Page::ALL).await.unwrap();
    assert!(stored.items.len() == 11 && !format!("{stored:?}").contains("Soul 3."));
}

#[tokio::test]
async fn a_version_stores_only_what_changed() {
    let server = Server::new().await;
    let agent = Agent::new(&server, "a").await;
    let list = String::from_iter((0..300).map(|number| format!("- Lesson {number}\n")));
    agent.ok("PUT", "/files/memory.md", json!({"text": format!("## Experience\n{list}")})).await;
    let (before, rules) = (agent.memory().await, agent.list("/rules").await);
    agent.add("resource", "First").await;
    agent.ok("POST", &format!("{}/move", at(&rules[0])), json!({})).await;
    agent.ok("DELETE", &at(&rules[150]), Value::Null).await;
    let stored = server.app.engine.store.agent_versions(&row(&server, &agent).await, Page::ALL).await.unwrap();
    assert!(stored.items.iter().filter_map(|version| version.way_back.as_ref()).all(|stored| stored.len() < 400));
    assert_eq!(agent.get("/versions/2").await["memory"], before);
}

#[tokio::test]
async fn a_save_that_brings_in_a_conflict_is_audited_once() {
    let server = Server::new().await;
    let agent = Agent::new(&server, "a").await;
    agent.ok("PUT", "", json!({"name": "a", "role": "read_only_analysis", "skills": ["file.write"]})).await;
    agent.add("experience", "Mondays are slow").await;
    let overridden = audited(&server, "/audit", "agent.conflict_override").await;
    assert!(matches!(&overridden[..], [only] if only.contains("file.write")), "{overridden:?}");
}
