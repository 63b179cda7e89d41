use lingshu_core::TeamRole;

use super::*;

#[tokio::test]
async fn members_share_a_space_that_no_one_else_can_enter() {
    let server = Server::new().await;
    let team = server.team("ops").await;
    let task = team.editor.task(simple("shared")).await;
    assert_eq!(team.viewer.get(&format!("/tasks/{task}")).await["name"], "shared");
    assert!(team.editor.at_home().list("/tasks").await.is_empty());
    assert_eq!(team.roster(&team.viewer).await, ["ops-admin admin", "ops-editor editor", "ops-viewer viewer"]);
    assert_eq!(lines(&team.viewer.list("/members").await, "name"), ["ops-viewer", "ops-admin", "ops-editor"]);
    let spaces = team.viewer.at_home().list("/spaces").await;
    assert_eq!(lines(&spaces, "name kind role"), ["ops-viewer private admin", "ops team viewer"]);

    // Not even the server's admin, who sees only that the team exists and whom to ask.
    for path in [team.path(""), team.path("/members"), team.path("/messages"), team.path("/events")] {
        assert_eq!(server.refusal("GET", &path, NONE).await, "404 not_found");
    }
    assert!(server.list("/teams").await.is_empty());
    let [listed] = server.list("/teams?all=true").await.try_into().unwrap();
    assert_eq!((&listed["role"], &listed["admins"][0]["username"]), (&NONE, &json!("ops-admin")));
    assert_eq!(team.admin.at_home().refusal("GET", "/teams?all=true", NONE).await, "403 forbidden");
    // A private space is no team.
    let own = format!("/teams/{}/members", text(&spaces[0]["id"]));
    let admin = json!({"username": "admin", "role": "admin"});
    assert_eq!(team.viewer.at_home().refusal("POST", &own, admin.clone()).await, "404 not_found");
    assert_eq!(team.editor.refusal("POST", &team.path("/members"), admin).await, "403 forbidden");
    let promote = json!({"role": "admin"});
    assert_eq!(team.editor.refusal("PATCH", &team.path_of(&team.editor).await, promote).await, "403 forbidden");
    assert_eq!(team.editor.refusal("DELETE", &team.path_of(&team.viewer).await, NONE).await, "403 forbidden");
    for (username, refusal) in [("nobody", "422 unknown_user"), ("OPS-viewer", "409 already_member")] {
        let member = json!({"username": username, "role": "editor"});
        assert_eq!(team.admin.refusal("POST", &team.path("/members"), member).await, refusal);
    }
    assert_eq!(server.refusal("POST", "/teams", json!({"name": " "})).await, "422 bad_name");
    assert_eq!(actions(&team.admin).await, ["team.create", "member.add", "member.add", "task.create"]);
}

#[tokio::test]
async fn an_invitation_gives_nothing_until_it_is_accepted() {
    let server = Server::new().await;
    let (team, guest) = (server.team("ops").await, server.new_member("guest").await);
    let found = team.admin.list("/people?q=GUE").await;
    assert_eq!(found, [json!({"id": guest.user_id().await, "username": "guest", "name": "guest"})]);
    let invite = async |by: &Client, role: &str| {
        let made = by.post(&team.path("/invitations"), json!({"username": "guest", "role": role})).await;
        format!("/invitations/{}", text(&made["id"]))
    };
    let (accept, decline) = (json!({"decision": "accept"}), json!({"decision": "decline"}));

    let replaced = invite(&team.admin, "admin").await;
    let declined = invite(&team.admin, "viewer").await;
    assert_eq!(last_told(&guest).await, "invitation ops `ops-admin` invites you to this team");
    assert_eq!(lines(&guest.list("/invitations").await, "team_name role"), ["ops viewer"]);
    assert_eq!(guest.refusal("GET", &team.path(""), NONE).await, "404 not_found");
    assert_eq!(server.refusal("POST", &declined, accept.clone()).await, "404 not_found");
    assert_eq!(guest.refusal("POST", &replaced, accept.clone()).await, "404 not_found");
    guest.post(&declined, decline).await;
    assert_eq!(guest.refusal("POST", &declined, accept.clone()).await, "404 not_found");

    let withdrawn = invite(&team.admin, "viewer").await;
    team.admin.ok("DELETE", &team.path(&withdrawn), NONE).await;
    assert_eq!(guest.refusal("POST", &withdrawn, accept.clone()).await, "404 not_found");
    let expired = invite(&team.admin, "viewer").await;
    server.skip(15 * DAY);
    assert_eq!(guest.refusal("POST", &expired, accept.clone()).await, "404 not_found");

    let editor = team.path_of(&team.editor).await;
    team.admin.ok("PATCH", &editor, json!({"role": "admin"})).await;
    let left_behind = invite(&team.editor, "admin").await;
    team.admin.ok("DELETE", &editor, NONE).await;
    assert_eq!(guest.refusal("POST", &left_behind, accept.clone()).await, "409 stale_invitation");

    guest.post(&invite(&team.admin, "editor").await, accept).await;
    assert_eq!(guest.get(&team.path("")).await["role"], "editor");
    assert!(team.admin.list(&team.path("/invitations")).await.is_empty());
}

#[tokio::test]
async fn a_parents_admin_oversees_sub_teams_whose_resources_are_their_own() {
    let server = Server::new().await;
    let (top, lead) = (server.team("top").await, server.new_member("lead").await);
    let (head, under) = (top.admin.at_home(), |parent: &str| json!({"name": "sub", "parent": parent}));
    assert_eq!(top.editor.at_home().refusal("POST", "/teams", under(&top.id)).await, "403 forbidden");
    assert_eq!(lead.refusal("POST", "/teams", under(&top.id)).await, "404 not_found");
    let sub = text(&head.post("/teams", under(&top.id)).await["id"]).to_owned();
    head.post(&format!("/teams/{sub}/members"), json!({"username": "lead", "role": "admin"})).await;
    head.ok("DELETE", &format!("/teams/{sub}/members/{}", head.user_id().await), NONE).await;
    lead.within(&sub).run(simple("below")).await;

    assert_eq!(lines(&head.list("/spaces").await[1..], "name role overseen"), ["top admin false", "sub admin true"]);
    assert_eq!(lines(&head.within(&sub).list("/tasks").await, "name"), ["below"]);
    assert!(top.admin.list("/tasks").await.is_empty());
    let figures = head.get(&top.path("")).await["sub_teams"][0].clone();
    assert_eq!([&figures["members"], &figures["tasks"], &figures["usage"]["succeeded"]], [1, 1, 1]);
    assert_eq!(top.editor.get(&top.path("")).await["sub_teams"], json!([]));
    assert_eq!(top.editor.within(&sub).refusal("GET", "/tasks", NONE).await, "404 not_found");
    assert_eq!(lead.within(&top.id).refusal("GET", "/tasks", NONE).await, "404 not_found");
    assert_eq!(head.refusal("DELETE", &top.path("?confirm=top"), NONE).await, "409 has_sub_teams");

    // What an overseer ran below ends when they stop being one.
    let task = head.within(&sub).started_task(hourly("from above")).await;
    head.ok("PATCH", &top.path_of(&top.editor).await, json!({"role": "admin"})).await;
    head.ok("PATCH", &top.path_of(&head).await, json!({"role": "editor"})).await;
    assert_eq!(lead.within(&sub).get(&format!("/tasks/{task}")).await["orphaned"], true);

    let mut deepest = sub;
    for _ in 3..=5 {
        deepest = text(&lead.post("/teams", under(&deepest)).await["id"]).to_owned();
    }
    assert_eq!(lead.refusal("POST", "/teams", under(&deepest)).await, "409 too_deep");
}

#[tokio::test]
async fn a_directory_changes_only_the_memberships_that_it_made() {
    let server = Server::new().await;
    let (one, two) = (server.team("one").await, server.team("two").await);
    let user = two.viewer.at_home();
    let (id, teams) = (user.user_id().await.parse().unwrap(), [&one.id, &two.id].map(|id| id.parse().unwrap()));
    let sync = async |wanted: &[_]| {
        server.app.sync_memberships(id, "ldap", wanted).await.unwrap();
        lines(&user.list("/teams").await, "name role")
    };
    let gone = lingshu_core::Id(7);
    let wanted = [
        (teams[0], TeamRole::Viewer),
        (teams[0], TeamRole::Editor),
        (teams[1], TeamRole::Admin),
        (gone, TeamRole::Admin),
    ];
    assert_eq!(sync(&wanted).await, ["one editor", "two viewer"]);
    assert_eq!(one.admin.list(&one.path("/members")).await[3]["via"], "ldap");
    assert_eq!(sync(&[]).await, ["two viewer"]);

    assert_eq!(sync(&[(teams[0], TeamRole::Admin)]).await, ["one admin", "two viewer"]);
    one.admin.ok("DELETE", &one.path_of(&one.admin).await, NONE).await;
    assert_eq!(sync(&[]).await, ["one admin", "two viewer"], "a last admin stays");
}
