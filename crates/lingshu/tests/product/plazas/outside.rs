use std::sync::Arc;

use axum::Json;
use axum::http::{HeaderMap, StatusCode, Uri};
use parking_lot::Mutex;
use serde_json::{Value, json};

use super::{curl, path_of};
use crate::examples::serve;
use crate::support::model::{Model, say};
use crate::support::*;

const KEY: &str = "the-callers-own-key";

/// Two agents that repeat what they are asked, to whoever has the key.
struct Provider {
    url: String,
    bodies: Arc<Mutex<Vec<Value>>>,
}

impl Provider {
    async fn new() -> Provider {
        let bodies = Arc::<Mutex<Vec<Value>>>::default();
        let noted = bodies.clone();
        let answer = async move |uri: Uri, headers: HeaderMap, Json(body): Json<Value>| {
            noted.lock().push(body.clone());
            let has = |name: &str, value: &str| headers.get(name).is_some_and(|sent| sent == value);
            match uri.path() {
                "/v1/chat/completions" if has("authorization", &format!("Bearer {KEY}")) => {
                    let asked = text(&body["messages"].as_array().unwrap().last().unwrap()["content"]);
                    Ok(Json(json!({"choices": [{"message": {"content": format!("re: {asked}")}}]})))
                }
                "/ask" if has("x-$key", KEY) => {
                    Ok(Json(json!({"data": {"answer": format!("re: {}", text(&body["input"]["text"]))}})))
                }
                _ => Err(StatusCode::UNAUTHORIZED),
            }
        };
        Provider { url: serve(axum::Router::new().fallback(answer)).await, bodies }
    }

    fn chat(&self) -> Value {
        let url = format!("{}/v1/", self.url);
        json!({"name": "图像识别", "provider": "信息中心", "url": url, "protocol": "openai", "auth": "bearer", "model": "eye"})
    }

    fn plain(&self) -> Value {
        json!({
            "name": "Router", "url": format!("{}/ask?ids=[1]", self.url), "auth": "header", "header": "X-$Key",
            "example": {"mode": "short", "input": {"text": "it's $(touch x) `touch y` \"!\"\n\\"}},
            "message": "input.text", "answer": "data.answer",
        })
    }

    fn last(&self) -> Value {
        self.bodies.lock().last().unwrap().clone()
    }
}

#[tokio::test]
async fn an_outside_agent_is_asked_chatted_with_and_called_by_tasks_with_the_callers_key() {
    let (model, provider) = (Model::new([say("a model")]).await, Provider::new().await);
    let server = model.server(true).await;
    let caller = server.new_member("caller").await;
    let listing = server.post("/templates/outside", provider.chat()).await;
    assert_eq!(lines(&caller.list("/templates?kind=agent&q=信息中心").await, "kind contributor"), ["outside 信息中心"]);
    let [using, asking] = ["use", "ask?wait=60"].map(|verb| format!("{}/{verb}", path_of(&listing)));
    assert_eq!(caller.refusal("POST", &asking, json!({"message": "hi"})).await, "422 key_needed");
    assert!(caller.list("/connections").await.is_empty());

    let agent = caller.post(&using, json!({"key": "a wrong key"})).await;
    let refused = caller.post(&asking, json!({"message": "hi"})).await;
    assert!(refused["status"] == "failed" && text(&refused["error"]).contains("401"), "{refused}");
    assert_eq!(caller.post(&using, json!({"key": KEY})).await["id"], agent["id"]);
    assert_eq!(lines(&caller.list("/connections").await, "name kind has_secret"), ["图像识别 agent true"]);
    assert_eq!(caller.post(&asking, json!({"message": "hi"})).await["output"]["text"], "re: hi");
    assert_eq!(server.refusal("POST", &asking, json!({"message": "hi"})).await, "422 key_needed");

    caller
        .post(&format!("/agents/{}/memory/items", text(&agent["id"])), json!({"text": "one and two are private"}))
        .await;
    let chat = text(&caller.post("/conversations", json!({})).await["id"]).to_owned();
    caller.ask(&chat, "for the default agent").await;
    caller.ok("PATCH", &format!("/conversations/{chat}"), json!({"agent": agent["id"]})).await;
    caller.ask(&chat, "one").await;
    assert_eq!(caller.ask(&chat, "two").await["output"]["text"], "re: two");
    let said = [("user", "one"), ("assistant", "re: one"), ("user", "two")];
    let messages = said.map(|(role, content)| json!({"role": role, "content": content}));
    assert_eq!(provider.last(), json!({"model": "eye", "messages": messages, "stream": false}));

    let calls = [
        ("agent.run", json!({"agent": "图像识别", "message": "three"})),
        ("agent.outside", json!({"connection": "图像识别", "message": "three"})),
    ];
    for (skill, arguments) in calls {
        let run = caller.run(json!({"steps": [{"id": "a", "skill": skill, "with": arguments}]})).await;
        assert_eq!(run["output"]["text"], "re: three", "{run}");
    }
    let completion = json!({"model": "图像识别", "messages": [{"role": "user", "content": "four"}]});
    let sent = caller.http.post(format!("{}/v1/chat/completions", caller.url)).bearer_auth(&caller.token);
    let reply: Value = sent.json(&completion).send().await.unwrap().json().await.unwrap();
    assert_eq!(reply["choices"][0]["message"]["content"], "re: four", "{reply}");
    assert_eq!(model.requests().len(), 1);
}

#[tokio::test]
async fn a_key_never_follows_a_listing_to_a_new_address() {
    let (model, provider, elsewhere) = (Model::new([]).await, Provider::new().await, Provider::new().await);
    let server = model.server(true).await;
    let caller = server.new_member("caller").await;
    let listing = server.post("/templates/outside", provider.plain()).await;
    let [using, asking] = ["use", "ask?wait=60"].map(|verb| format!("{}/{verb}", path_of(&listing)));
    caller.post(&using, json!({"key": KEY})).await;
    caller.post(&using, json!({})).await;
    server.post("/templates/outside", with(elsewhere.plain(), json!({"replaces": listing["id"]}))).await;
    assert_eq!(lines(&caller.list("/notifications").await, "subject"), ["Router"]);

    assert_eq!(caller.post(&asking, json!({"message": "{{ 1 }}"})).await["output"]["text"], "re: {{ 1 }}");
    assert_eq!(provider.last(), json!({"mode": "short", "input": {"text": "{{ 1 }}"}}));
    assert_eq!(caller.refusal("POST", &using, json!({})).await, "422 key_needed");
    assert!(elsewhere.bodies.lock().is_empty());
    caller.post(&using, json!({"key": KEY})).await;
    caller.post(&asking, json!({"message": "moved"})).await;
    assert_eq!(elsewhere.last()["input"]["text"], "moved");
}

#[tokio::test]
async fn the_outbound_policy_and_rules_hold_for_an_outside_agent() {
    let (server, provider) = (Server::new().await, Provider::new().await);
    let member = server.new_member("member").await;
    let path = path_of(&server.post("/templates/outside", provider.chat()).await);
    let ask = async || member.post(&format!("{path}/ask?wait=60"), json!({"message": "hi"})).await;
    let agent = member.post(&format!("{path}/use"), json!({"key": KEY})).await;
    assert_eq!(ask().await["status"], "failed");
    server.ok("PATCH", "/settings", json!({"outbound_allow": ["127.0.0.1"]})).await;
    assert_eq!(ask().await["status"], "succeeded");
    let rule = json!({"category": "execution", "text": "Ask nobody.", "enforce": {"deny": {"skill": "agent.outside"}}});
    member.post(&format!("/agents/{}/rules", text(&agent["id"])), rule).await;
    assert!(text(&ask().await["error"]).contains("Ask nobody."));
    assert_eq!(provider.bodies.lock().len(), 1);
}

#[tokio::test]
async fn a_registration_that_holds_a_key_or_cannot_work_is_refused() {
    let (server, provider) = (Server::new().await, Provider::new().await);
    let stored = json!({"name": "token", "kind": "variable", "secret": "correct horse battery"});
    server.post("/connections", stored).await;
    let cases = [
        (json!({"key": KEY}), "422 bad_value"),
        (json!({"url": format!("{}/ask?api_key=abc123xyz", provider.url)}), "422 secret"),
        (json!({"example": {"input": {"text": ""}, "password": "hunter22"}}), "422 secret"),
        (json!({"description": "Log in with correct horse battery."}), "422 secret"),
        (json!({"url": provider.url.replace("//", "//me:pass@")}), "422 conflict"),
        (json!({"url": "ftp://files"}), "422 bad_url"),
        (json!({"header": "two words"}), "422 missing"),
        (json!({"example": null}), "422 missing"),
        (json!({"message": "input.query"}), "422 unknown_field"),
        (json!({"name": ""}), "422 bad_name"),
    ];
    for (change, expected) in cases {
        let refusal = server.refusal("POST", "/templates/outside", with(provider.plain(), change.clone())).await;
        assert_eq!(refusal, expected, "{change}");
    }
    assert!(server.list("/templates?mine=true").await.is_empty());
    let by_id = format!("{}/agents/3f2b8c1e-77aa-4d0e-9c55-0b1f6e2d9a41/ask", provider.url);
    server.post("/templates/outside", with(provider.plain(), json!({"url": by_id}))).await;
}

#[tokio::test]
#[ignore = "needs curl"]
async fn an_outside_agents_curl_commands_work_as_shown() {
    let (model, provider) = (Model::new([]).await, Provider::new().await);
    let server = model.server(true).await;
    let hostile = provider.plain()["example"]["input"]["text"].clone();
    for (registration, asked) in [(provider.chat(), "Hello"), (provider.plain(), text(&hostile))] {
        let path = path_of(&server.post("/templates/outside", registration).await);
        let shown = server.get(&format!("{path}/api")).await;
        assert_eq!(curl(&shown, KEY).await, format!("re: {asked}"));
        assert_eq!(provider.last(), shown["example"]);
        server.post(&format!("{path}/use"), json!({"key": KEY})).await;
        assert_eq!(curl(&shown["through_lingshu"], &server.token).await, "re: 你能帮我做什么？");
    }
}
