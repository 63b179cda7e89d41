use std::time::Duration;

use super::*;

#[tokio::test]
async fn a_note_is_in_the_prompt_where_its_skill_is_offered_and_its_agent_works() {
    let mut scene = Scene::new().await;
    let reader = scene.server.conversation(json!(["file.read"]), "none").await;
    let plain = scene.standing_prompt(&scene.chat).await;
    let mut ids = Vec::new();
    for draft in [
        json!({"skill": "file.read", "text": "周报在\nreports/ 下"}),
        json!({"skill": "http.request", "text": "Use the intranet."}),
        json!({"skill": "sql.query", "text": "Nobody has this."}),
        json!({"agent": scene.agent, "text": "Use millimetres."}),
    ] {
        ids.push(format!("/skill-notes/{}", text(&scene.server.post("/skill-notes", draft).await["id"])));
    }
    let notes =
        |prompt: String| Vec::from_iter(prompt.lines().filter_map(|it| it.strip_prefix("- ")).map(str::to_owned));
    assert_eq!(
        notes(scene.standing_prompt(&scene.chat).await),
        ["file_read: 周报在 reports/ 下", "http_request: Use the intranet.", "Use millimetres."]
    );
    assert_eq!(notes(scene.standing_prompt(&reader).await), ["file_read: 周报在 reports/ 下"]);

    scene.server.ok("PUT", &ids[0], json!({"skill": "file.read", "agent": scene.agent, "text": "Changed."})).await;
    scene.server.ok("DELETE", &ids[1], Value::Null).await;
    assert!(notes(scene.standing_prompt(&reader).await).is_empty());
    scene.server.restart(Duration::ZERO).await;
    assert_eq!(notes(scene.standing_prompt(&scene.chat).await), ["file_read: Changed.", "Use millimetres."]);

    scene.set(json!({"notes": false})).await;
    assert_eq!(scene.standing_prompt(&scene.chat).await, plain);
}

#[tokio::test]
async fn notes_are_checked_and_bounded() {
    let server = Server::new().await;
    let mut last = Value::Null;
    for _ in 0..10 {
        last = server.post("/skill-notes", json!({"skill": "file.read", "text": "x"})).await;
    }
    for (draft, refusal) in [
        (json!({"text": "x"}), "422 missing"),
        (json!({"skill": "file.raed", "text": "x"}), "422 unknown_skill"),
        (json!({"skill": "file.list", "text": " "}), "422 missing"),
        (json!({"skill": "file.list", "text": "x".repeat(501)}), "422 out_of_range"),
        (json!({"skill": "file.read", "text": "x"}), "409 too_many_notes"),
    ] {
        assert_eq!(server.refusal("POST", "/skill-notes", draft).await, refusal);
    }
    server.ok("PUT", &format!("/skill-notes/{}", text(&last["id"])), json!({"skill": "file.read", "text": "y"})).await;

    let skills = server.list("/skills").await;
    for skill in skills.iter().filter(|skill| skill["name"] != "file.read").take(30).cycle().take(90) {
        server.post("/skill-notes", json!({"skill": skill["name"], "text": "x"})).await;
    }
    let one_more = json!({"agent": server.agent(json!({})).await, "text": "x"});
    assert_eq!(server.refusal("POST", "/skill-notes", one_more).await, "409 too_many_notes");
}
