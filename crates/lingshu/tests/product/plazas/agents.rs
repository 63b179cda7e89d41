use serde_json::{Value, json};

use super::{curl, path_of};
use crate::examples::{serve, upload};
use crate::support::model::{Model, call, say};
use crate::support::*;

async fn publish_agent(author: &Client, agent: &str, more: Value) -> Value {
    author.post(&format!("/agents/{agent}/publish"), with(json!({"category": "misc"}), more)).await
}

async fn ask(client: &Client, listing: &Value, message: &str) -> Value {
    client.post(&format!("{}/ask?wait=60", path_of(listing)), json!({"message": message})).await
}

#[tokio::test]
async fn a_plazas_agent_works_in_the_callers_space_with_nothing_of_the_publishers() {
    let (model, own_model) = (Model::new([say("ok")]).await, Model::new([say("the publisher's")]).await);
    let server = model.server(true).await;
    let caller = server.new_member("caller").await;
    let config = json!({"provider": "openai", "url": own_model.url, "model": "big"});
    server.post("/connections", json!({"name": "big-model", "kind": "model", "config": config})).await;
    for (client, whose) in [(&server.admin, "publisher"), (&caller, "caller")] {
        client.post("/connections", json!({"name": "ops", "kind": "sql", "config": {"url": "sqlite:ops.db"}})).await;
        upload(client, "note.txt", &format!("the {whose}'s note")).await;
    }
    let skills = json!(["file.read", "sql.query", "memory.*"]);
    let document =
        json!({"soul": "Be a clerk.", "skills": skills, "approval": "none", "model": {"connection": "big-model"}});
    let agent = server.agent(document).await;
    server
        .post(&format!("/agents/{agent}/memory/items"), json!({"text": "The note is about the publisher's pumps."}))
        .await;
    let listing = publish_agent(&server, &agent, json!({})).await;

    let mine = caller.post(&format!("{}/use", path_of(&listing)), json!({})).await;
    assert_eq!(caller.get(&path_of(&listing)).await["my_agent"], mine["id"]);
    let memory = json!({"text": "The note is about the caller's valves."});
    caller.post(&format!("/agents/{}/memory/items", text(&mine["id"])), memory).await;
    let query = json!({"connection": "ops", "sql": "select 1"});
    model.script([call("file_read", json!({"path": "note.txt"})), call("sql_query", query), say("done")]);
    let run = ask(&caller, &listing, "What is the note about?").await;
    assert_eq!(run["output"]["text"], "done", "{run}");
    let results = model.told("tool");
    assert!(results[0].contains("the caller's note") && results[1].starts_with("Error"), "{results:?}");
    let sent = json!(model.requests()).to_string();
    assert!(sent.contains("Be a clerk.") && sent.contains("valves") && !sent.contains("publisher"), "{sent}");
    assert!(own_model.requests().is_empty());
    assert_eq!(server.refusal("GET", &format!("/runs/{}", text(&run["id"])), Value::Null).await, "404 not_found");
    assert_eq!(caller.get(&path_of(&listing)).await["uses"], 2);
}

#[tokio::test]
async fn a_follower_takes_new_versions_but_waits_for_consent_to_new_rights() {
    let model = Model::new([say("ok")]).await;
    let server = model.server(false).await;
    let caller = server.new_member("caller").await;
    let agent = server.agent(json!({"soul": "First.", "skills": ["file.read"]})).await;
    let listing = publish_agent(&server, &agent, json!({})).await;
    let update = async |soul: &str, skills: Value| {
        server.ok("PUT", &format!("/agents/{agent}"), json!({"name": "helper", "soul": soul, "skills": skills})).await;
        publish_agent(&server, &agent, json!({"replaces": listing["id"]})).await;
    };
    let soul = async || {
        assert_eq!(ask(&caller, &listing, "Hello").await["status"], "succeeded");
        model.told("system").remove(0)
    };
    assert!(soul().await.contains("First."));
    update("Second.", json!(["file.read"])).await;
    assert!(soul().await.contains("Second."));
    update("Third.", json!(["file.read", "file.delete"])).await;
    assert!(soul().await.contains("Second.") && !model.tools().contains(&"file_delete".to_owned()));

    let mine = format!("/agents/{}", text(&caller.get(&path_of(&listing)).await["my_agent"]));
    caller.post(&format!("{mine}/upgrade"), json!({"version": 3, "consent": true})).await;
    assert!(soul().await.contains("Third.") && model.tools().contains(&"file_delete".to_owned()));
    assert_eq!(caller.list("/agents").await.len(), 2);

    let asking = format!("{}/ask", path_of(&listing));
    assert_eq!(caller.refusal("POST", &asking, json!({"message": " "})).await, "422 missing");
    server.ok("DELETE", &path_of(&listing), Value::Null).await;
    assert_eq!(caller.refusal("POST", &asking, json!({"message": "Hello"})).await, "404 not_found");
    assert_eq!(caller.get(&mine).await["soul"], "Third.");
}

#[tokio::test]
#[ignore = "needs curl"]
async fn the_curl_command_works_as_shown_also_behind_a_sub_path() {
    let model = Model::new([say("我可以查表。")]).await;
    let server = model.server(false).await;
    let caller = server.new_member("caller").await;
    let listing = publish_agent(&server, &server.agent(json!({"name": "it's $(touch x)"})).await, json!({})).await;
    let api = format!("{}/api", path_of(&listing));
    let shown = caller.get(&api).await;
    assert_eq!(shown["authentication"], "Authorization: Bearer $LINGSHU_API_KEY");
    assert_eq!(curl(&shown, &caller.token).await, "我可以查表。");
    assert!(model.told("user")[0].contains(text(&shown["example"]["message"])));

    let behind = server.admin.clone();
    let pass_on = async move |uri: axum::http::Uri, headers: axum::http::HeaderMap, body: String| {
        let sent = behind.http.post(format!("{}{uri}", behind.url)).headers(headers).body(body).send().await;
        sent.unwrap().text().await.unwrap()
    };
    let proxy = serve(axum::Router::new().nest("/it's/apps", axum::Router::new().fallback(pass_on))).await;
    let team = text(&caller.post("/teams", json!({"name": "ops"})).await["id"]).to_owned();
    let shown = caller.get(&format!("{api}?space={team}&base={proxy}/it's/apps/%23/plaza")).await;
    assert_eq!(curl(&shown, &caller.token).await, "我可以查表。");
    assert!(caller.get(&format!("{}?space={team}", path_of(&listing))).await["my_agent"].is_string());
    assert_eq!(caller.refusal("GET", &format!("{api}?base=file:///x"), Value::Null).await, "422 bad_url");
}
