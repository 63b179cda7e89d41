//! Daily notes.

use super::*;

fn report() -> Value {
    json!([{"id": "ask", "skill": "agent.run", "with": {"agent": "helper", "message": "Check the boiler"}}])
}

impl Memory {
    async fn until_noted(&self, words: &str) {
        let look = async || self.search("Check the boiler").await.into_iter().find(|note| note.contains(words));
        eventually("a note", look).await;
    }
}

#[tokio::test]
async fn tomorrow_s_run_knows_of_yesterday_s() {
    let model = Model::new([say("It read 81."), say("It read 85.")]).await;
    let server = model.server(false).await;
    let memory = Memory::new(&server, "helper").await;
    memory.add("The boiler is safe up to 90").await;
    // Still the day before in UTC.
    let triggers = json!([{"schedule": "0 3 * * *"}]);
    server.started_task(json!({"name": "Rounds", "triggers": triggers, "steps": report()})).await;
    for reading in ["81", "85"] {
        server.pass(24 * 3600).await;
        memory.until_noted(reading).await;
    }
    let requests = model.requests();
    let second = requests[1].to_string();
    assert_eq!(requests.len(), 2);
    assert!(second.contains("2027-01-05: Rounds: Check the boiler → It read 81.") && second.contains("up to 90"));
    assert_eq!(lines(&memory.items("note").await, "day origin"), ["2027-01-05 task", "2027-01-06 task"]);

    server.ok("DELETE", &memory.at("/days/2027-01-05"), Value::Null).await;
    assert_eq!(memory.search("Rounds").await, ["Rounds: Check the boiler\n→ It read 85."]);
}

#[tokio::test]
async fn a_step_leaves_one_short_true_note_a_day_and_the_oldest_go() {
    let model = Model::new([say("first"), say(&"长".repeat(900)), Reply::Status(400), say("last")]).await;
    let server = model.server(false).await;
    let memory = Memory::new(&server, "helper").await;
    server.ok("PUT", "/harness/memory", json!({"notes_kept": 2})).await;
    let task = server.task(json!({"steps": report()})).await;
    let run = async |noted| {
        finish(&server, &task, json!({})).await;
        memory.until_noted(noted).await;
    };
    run("first").await;
    run("长").await;
    assert_eq!(memory.texts("note").await, [format!("test: Check the boiler\n→ {}…", "长".repeat(599))]);
    for noted in ["→ (failed) ", "last"] {
        server.skip(24 * 3600);
        run(noted).await;
    }
    assert_eq!(lines(&memory.items("note").await, "day"), ["2027-01-05", "2027-01-06"]);
}

#[tokio::test]
async fn a_conversation_s_summary_is_a_note_that_another_conversation_recalls() {
    let model = Model::new([say("ok")]).await;
    model.script_background([say("The audit was moved to Harbin.")]);
    let server = model.server(false).await;
    let memory = Memory::new(&server, "helper").await;
    // 07:00 on the 5th, and still the 4th in UTC.
    server.skip(21 * 3600);
    let chat = memory.chat("none").await;
    for number in 0..6 {
        server.ask(&chat, &format!("message {number}")).await;
    }
    eventually("the note to be found", async || memory.search("audit").await.pop()).await;
    assert_eq!(lines(&memory.items("note").await, "day source"), [format!("2027-01-05 {chat}")]);
    server.ask(&chat, "Where is the audit?").await;
    assert_eq!(model.requests().pop().unwrap().to_string().matches("Harbin").count(), 1);
    assert!(memory.prompt(&model, "Where is the audit?").await.contains("2027-01-05: The audit was moved to Harbin."));
    assert!(model.tools().contains(&"memory_search".to_owned()));
}
