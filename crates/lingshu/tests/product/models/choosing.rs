use std::time::Duration;

use serde_json::{Value, json};

use super::{connect, generate};
use crate::support::model::*;
use crate::support::*;

async fn answering(client: &Client) -> Value {
    client.run(json!({"steps": [generate(json!({}))]})).await["output"]["model"].take()
}

#[tokio::test]
async fn a_spaces_default_comes_before_an_admins_and_that_before_the_environments() {
    let model = Model::new([say("ok")]).await;
    let mut server = model.server(true).await;
    let mut member = server.new_member("member").await;
    let shared = connect(&server, "shared", "openai", &model.url, json!({})).await;
    let own = connect(&member, "own", "openai", &model.url, json!({})).await;
    let refused = async |choice: Value| member.refusal("PUT", "/models/default", choice).await;
    assert_eq!(refused(json!({"connection": shared})).await, "404 not_found");
    assert_eq!(refused(json!({"connection": own, "shared": true})).await, "403 forbidden");
    assert_eq!(answering(&member).await, "scripted");

    server.ok("PUT", "/models/default", json!({"connection": shared, "shared": true})).await;
    assert_eq!(answering(&member).await, "shared");
    let chosen = member.ok("PUT", "/models/default", json!({"connection": own})).await;
    assert_eq!(chosen["shared"], json!({"connection": null, "provider": "openai", "model": "shared"}));
    server.restart(Duration::ZERO).await;
    member.url.clone_from(&server.url);
    assert_eq!([answering(&member).await, answering(&server).await], ["own", "shared"]);

    member.ok("DELETE", &format!("/connections/{own}"), Value::Null).await;
    assert_eq!(answering(&member).await, "shared");
    server.ok("PUT", "/models/default", json!({"connection": null, "shared": true})).await;
    assert_eq!(answering(&member).await, "scripted");
}

#[tokio::test]
async fn a_shared_model_is_within_everyones_reach_only_while_its_owner_is_an_admin() {
    let (model, server) = (Model::new([say("ok")]).await, Server::new().await);
    let user = server.post("/users", json!({"username": "owner", "password": PASSWORD, "role": "admin"})).await;
    let (owner, member) = (Client::logged_in(&server.url, "owner").await, server.new_member("member").await);
    let local = connect(&owner, "local", "openai", &model.url, json!({})).await;
    owner.ok("PUT", "/models/default", json!({"connection": local, "shared": true})).await;
    assert_eq!(answering(&member).await, "local");
    server.ok("PATCH", &format!("/users/{}", text(&user["id"])), json!({"role": "member"})).await;
    assert_eq!(member.get("/models/default").await, json!({"own": null, "shared": null}));
    assert_eq!(answering(&member).await, Value::Null);
}
