use super::*;

impl Scene {
    async fn suggested(&self, keys: &str) -> Vec<String> {
        lines(&self.server.list("/suggestions").await, keys)
    }

    /// The path of the latest.
    async fn suggestion(&self) -> String {
        format!("/suggestions/{}", self.suggested("id").await[0])
    }
}

#[tokio::test]
async fn the_same_failure_twice_proposes_a_note_which_waits_for_a_person() {
    let scene = Scene::new().await;
    let (server, plain) = (&scene.server, scene.standing_prompt(&scene.chat).await);
    scene.turn("go", read("day-1")).await;
    scene.turn("go", read("plan")).await;
    scene.incidents(2).await;
    assert!(scene.suggested("id").await.is_empty());

    scene.turn_in(&server.conversation(json!(["file.read"]), "none").await, "go", read("day-2")).await;
    scene.incidents(3).await;
    assert_eq!(
        scene.suggested("rule skill agent count text").await,
        ["repeated_failure file.read null 2 Calls have failed with the error “there is no file `day-2`”. \
          Rule out that cause before you call it."]
    );
    assert_eq!(scene.standing_prompt(&scene.chat).await, plain);

    let apply = scene.suggestion().await + "/apply";
    assert_eq!(server.refusal("POST", &apply, json!({})).await, "422 bad_value");
    assert_eq!(server.refusal("POST", &apply, json!({"text": ""})).await, "422 missing");
    server.post(&apply, json!({"text": "List the folder first."})).await;
    assert!(scene.standing_prompt(&scene.chat).await.contains("\n- file_read: List the folder first."));
    assert_eq!(server.refusal("POST", &apply, json!({"text": "Again."})).await, "404 not_found");

    scene.turn("go", read("day-3")).await;
    scene.incidents(4).await;
    assert!(scene.suggested("id").await.is_empty());
}

#[tokio::test]
async fn the_same_validation_error_twice_proposes_a_note_in_the_users_language() {
    let scene = Scene::new().await;
    for _ in 0..2 {
        scene.turn("读文件", call("file_read", json!({}))).await;
        scene.turn("read it", call("file_raed", json!({}))).await;
    }
    scene.incidents(4).await;
    assert_eq!(
        scene.suggested("rule skill agent").await,
        [format!("repeated_validation_error null {}", scene.agent), "repeated_validation_error file.read null".into()]
    );
    let texts = scene.suggested("text").await;
    assert!(texts[0].ends_with("Did you mean `file_read`?”. Call only the tools that you are offered."), "{texts:?}");
    assert!(texts[1].starts_with("调用曾多次被拒绝") && texts[1].contains("`path` is missing"), "{texts:?}");
    let english = lines(&scene.server.list("/suggestions?language=en").await, "text");
    assert!(
        english[1].starts_with("Calls have been refused") && english[1].contains("`path` is missing"),
        "{english:?}"
    );
}

#[tokio::test]
async fn a_correction_proposes_a_note_on_the_turns_skill_or_for_its_agent() {
    let scene = Scene::new().await;
    let chat = scene.server.conversation(json!(["file.list", "progress.update"]), "none").await;
    let listing = calls(&[("file_list", json!({})), ("progress_update", json!({"note": "已列出", "open": false}))]);
    scene.correct(&scene.turn_in(&chat, "列出文件", listing).await, "只列 3 个").await;
    scene.correct(&scene.turn("how long?", say("5 inches")).await, "Use millimetres.").await;
    assert_eq!(
        scene.suggested("rule skill agent text").await,
        [format!("correction null {} Use millimetres.", scene.agent), "correction file.list null 只列 3 个".into()]
    );
    scene.server.post(&(scene.suggestion().await + "/apply"), json!({"text": "Use millimetres."})).await;
    scene.server.post(&(scene.suggestion().await + "/apply"), json!({"agent": scene.agent, "text": "少列"})).await;
    assert!(scene.standing_prompt(&scene.chat).await.contains("\n- Use millimetres.\n- 少列"));
}

#[tokio::test]
async fn a_dismissed_one_stays_away_even_when_its_incident_is_deleted_and_recurs() {
    let scene = Scene::new().await;
    let fail_twice = async || {
        scene.turn("go", calls(&[("file_read", json!({"path": "a1"})), ("file_read", json!({"path": "a2"}))])).await;
        scene.incidents(2).await;
    };
    fail_twice().await;
    scene.server.post(&(scene.suggestion().await + "/dismiss"), Value::Null).await;
    scene.server.ok("DELETE", "/incidents", Value::Null).await;
    fail_twice().await;
    assert!(scene.suggested("id").await.is_empty() && scene.server.list("/skill-notes").await.is_empty());
}

#[tokio::test]
async fn a_proposed_note_hides_nothing_from_its_reader() {
    let scene = Scene::new().await;
    for _ in 0..2 {
        scene.turn("go", read("a\u{e0041}\u{200b}\u{202e}\u{2028}b")).await;
    }
    scene.incidents(2).await;
    let proposed = scene.suggested("text").await.remove(0);
    assert!(proposed.contains("`a b`"), "{proposed:?}");
}

#[tokio::test]
async fn a_failed_destructive_call_that_no_tier_covers_proposes_a_pattern() {
    let scene = Scene::new().await;
    let server = &scene.server;
    let delete = || call("file_delete", json!({"path": "old"}));
    scene.turn("write", call("file_write", json!({"path": "../a", "content": ""}))).await;
    scene.turn("tidy up", delete()).await;
    scene.incidents(2).await;
    assert_eq!(scene.suggested("rule text").await, ["unguarded_call file.delete"]);

    let tier = json!({"name": "files", "action": "allow", "skills": ["file.*"]});
    server.ok("PUT", "/harness/guard", json!({"tiers": [tier]})).await;
    assert!(scene.suggested("id").await.is_empty());
    server.ok("PUT", "/harness/guard", json!({})).await;

    let apply = scene.suggestion().await + "/apply";
    assert_eq!(server.refusal("POST", &apply, json!({"text": "sql.*"})).await, "422 bad_pattern");
    server.post(&apply, json!({"text": "*.delete"})).await;
    let tiers = server.get("/harness/guard").await["tiers"].clone();
    assert_eq!(tiers, json!([{"name": "destructive", "action": "ask", "skills": ["*.delete"]}]));
    scene.model.script([delete(), say("ok")]);
    server.send(&scene.chat, "tidy up").await;
    assert!(text(&server.approval().await["message"]).contains("file.delete"));

    server.ok("PUT", "/harness/guard", json!({})).await;
    assert!(scene.suggested("id").await.is_empty());
}
