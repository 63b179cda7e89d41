use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn a_step_template_is_its_makers_alone_in_every_space() {
    let server = Server::new().await;
    let (maker, other) = (server.new_member("maker").await, server.new_member("other").await);
    let team = maker.post("/teams", json!({"name": "ops"})).await;
    maker.post(&format!("/teams/{}/members", text(&team["id"])), json!({"username": "other", "role": "admin"})).await;
    let in_team = format!("/step-templates?space={}", text(&team["id"]));
    let draft = json!({"name": "昨日故障", "skill": "sql.query", "with": {"sql": "select 1", "params": {"day": "{{ slot.date }}"}}});
    let saved = maker.post(&in_team, draft.clone()).await;
    let path = format!("/step-templates/{}", text(&saved["id"]));
    assert_eq!(saved["with"], draft["with"]);
    assert_eq!(maker.list("/step-templates").await, [saved]);
    assert!(other.list(&in_team).await.is_empty());
    for stranger in [&other, &server.admin] {
        assert_eq!(stranger.refusal("PUT", &path, draft.clone()).await, "404 not_found");
        assert_eq!(stranger.refusal("DELETE", &path, Value::Null).await, "404 not_found");
    }

    let refusals = [
        (json!({}), "409 name_taken"),
        (json!({"name": " "}), "422 bad_name"),
        (json!({"skill": "sql.qeury"}), "422 unknown_skill"),
        (json!({"with": {"sql": "x".repeat(200_000)}}), "422 out_of_range"),
    ];
    for (change, expected) in refusals {
        assert_eq!(maker.refusal("POST", "/step-templates", with(draft.clone(), change)).await, expected);
    }
    maker.ok("PUT", &path, json!({"name": "tidy", "skill": "scripts/tidy.sh"})).await;
    assert_eq!(lines(&maker.list(&in_team).await, "name skill with"), ["tidy scripts/tidy.sh {}"]);
    maker.ok("DELETE", &path, Value::Null).await;
    assert!(maker.list("/step-templates").await.is_empty());
}
