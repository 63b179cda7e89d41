use lingshu_app::ReleaseSubject;
use lingshu_core::Sensitivity;

use super::*;

async fn secret_team(server: &Server) -> Team {
    let team = server.team("ops").await;
    let raise = json!({"level": "secret"});
    for member in [&team.admin, &team.editor, &team.viewer] {
        assert_eq!(team.admin.refusal("PATCH", &team.path(""), raise.clone()).await, "409 not_cleared");
        change_user(server, member, json!({"clearance": "secret"})).await;
    }
    team.admin.ok("PATCH", &team.path(""), raise).await;
    team
}

/// The code of the refusal, if any.
async fn take_out(server: &Server, by: &Client, content: &str, to: Option<Sensitivity>) -> Option<&'static str> {
    let actor = server.app.authenticate(&by.token, by.space.as_deref(), None).await.unwrap();
    let subject = ReleaseSubject { key: "plan".into(), description: "The plan".into(), content: Some(content.into()) };
    server.app.require_release(&actor, subject, to).await.err().map(|error| error.code)
}

async fn pending(reader: &Client) -> Vec<String> {
    reader.list("/releases?pending=true").await.iter().map(|it| format!("/releases/{}", text(&it["id"]))).collect()
}

#[tokio::test]
async fn only_the_cleared_join_or_stay() {
    let server = Server::new().await;
    let (team, guest) = (secret_team(&server).await, server.new_member("guest").await);
    change_user(&server, &guest, json!({"clearance": "confidential"})).await;
    let member = json!({"username": "guest", "role": "viewer"});
    for path in ["/members", "/invitations"] {
        assert_eq!(team.admin.refusal("POST", &team.path(path), member.clone()).await, "409 not_cleared");
    }
    assert_eq!(guest.refusal("POST", "/teams", json!({"name": "x", "level": "secret"})).await, "409 not_cleared");
    assert_eq!(team.admin.post("/teams", json!({"name": "sub", "parent": team.id})).await["level"], "secret");

    change_user(&server, &guest, json!({"clearance": "secret"})).await;
    let invitation = team.admin.post(&team.path("/invitations"), member).await;
    change_user(&server, &guest, json!({"clearance": null})).await;
    let answer = format!("/invitations/{}", text(&invitation["id"]));
    assert_eq!(guest.refusal("POST", &answer, json!({"decision": "accept"})).await, "409 not_cleared");

    let task = team.editor.started_task(hourly("theirs")).await;
    change_user(&server, &team.editor, json!({"clearance": "internal"})).await;
    assert_eq!(team.editor.refusal("GET", "/tasks", NONE).await, "404 not_found");
    assert_eq!(team.roster(&team.admin).await, ["ops-admin admin", "ops-viewer viewer"]);
    assert_eq!(team.admin.get(&format!("/tasks/{task}")).await["orphaned"], true);
}

#[tokio::test]
async fn an_approval_covers_one_persons_one_subject_for_a_day() {
    let server = Server::new().await;
    let team = secret_team(&server).await;
    let (refused, approve) = (Some("needs_release"), json!({"decision": "approve"}));
    assert_eq!(take_out(&server, &team.editor, "v1", Some(Sensitivity::Secret)).await, None);
    for _ in 0..2 {
        assert_eq!(take_out(&server, &team.editor, "v1", Some(Sensitivity::Internal)).await, refused);
    }
    assert_eq!(last_told(&team.admin).await, "release ops `ops-editor` asks for a release to a lower level");
    let [release] = pending(&team.admin).await.try_into().unwrap();
    assert_eq!(lines(&[team.admin.get(&release).await], "content level to can_decide"), ["v1 secret internal true"]);
    assert!(pending(&team.viewer).await.is_empty());
    assert_eq!(team.editor.refusal("POST", &release, approve.clone()).await, "403 forbidden");
    for outsider in [&team.viewer, &server.admin] {
        assert_eq!(outsider.refusal("GET", &release, NONE).await, "404 not_found");
    }

    team.admin.post(&release, approve.clone()).await;
    assert_eq!(team.admin.refusal("POST", &release, json!({"decision": "reject"})).await, "409 decided");
    assert_eq!(take_out(&server, &team.editor, "v1", Some(Sensitivity::Internal)).await, None);
    assert_eq!(
        actions(&team.admin).await.last_chunk().unwrap(),
        &["release.request", "release.approve", "release.use"]
    );
    assert_eq!(take_out(&server, &team.editor, "v2", Some(Sensitivity::Internal)).await, refused);
    assert_eq!(take_out(&server, &team.editor, "v1", None).await, refused);
    assert_eq!(take_out(&server, &team.admin, "v1", Some(Sensitivity::Internal)).await, refused);
    team.admin.post(&pending(&team.editor).await[0], json!({"decision": "reject", "comment": "不行"})).await;
    assert_eq!(last_told(&team.editor).await, "release ops your release was rejected");
    assert_eq!(take_out(&server, &team.editor, "v1", None).await, refused);
    server.skip(DAY);
    assert_eq!(take_out(&server, &team.editor, "v1", Some(Sensitivity::Internal)).await, refused);

    // Lowering the level would release everything.
    let lower = json!({"level": null});
    assert_eq!(team.admin.refusal("PATCH", &team.path(""), lower.clone()).await, "409 needs_release");
    team.admin.post(&pending(&team.admin).await[0], approve).await;
    assert_eq!(team.admin.ok("PATCH", &team.path(""), lower).await["level"], NONE);
}

#[tokio::test]
async fn a_cleared_server_admin_decides_for_a_private_space() {
    let server = Server::new().await;
    let user = server.new_member("user").await;
    let path = format!("/users/{}", user.user_id().await);
    assert_eq!(server.refusal("PATCH", &path, json!({"level": "secret"})).await, "409 not_cleared");
    server.ok("PATCH", &path, json!({"level": "secret", "clearance": "secret"})).await;
    assert_eq!(user.list("/spaces").await[0]["level"], "secret");
    assert_eq!(server.refusal("PATCH", &path, json!({"clearance": "internal"})).await, "409 not_cleared");
    assert_eq!(server.refusal("PATCH", &path, json!({"level": null})).await, "409 not_cleared");

    assert_eq!(take_out(&server, &user, "v1", None).await, Some("needs_release"));
    let ([release], approve) = (pending(&server).await.try_into().unwrap(), json!({"decision": "approve"}));
    assert_eq!(user.refusal("POST", &release, approve.clone()).await, "403 forbidden");
    assert_eq!(lines(&[server.get(&release).await], "content description can_decide"), ["null  false"]);
    assert_eq!(server.refusal("POST", &release, approve.clone()).await, "409 not_cleared");
    change_user(&server, &server, json!({"clearance": "top_secret"})).await;
    assert_eq!(server.post(&release, approve).await["content"], "v1");
    assert_eq!(take_out(&server, &user, "v1", None).await, None);
}
