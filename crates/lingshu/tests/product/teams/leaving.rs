use super::*;

#[tokio::test]
async fn no_road_takes_a_teams_last_admin() {
    let server = Server::new().await;
    let team = server.team("ops").await;
    let (member, id) = (team.path_of(&team.admin).await, team.admin.user_id().await);
    change_user(&server, &team.admin, json!({"clearance": "internal"})).await;
    change_user(&server, &team.editor, json!({"clearance": "internal"})).await;
    team.viewer.ok("DELETE", &team.path_of(&team.viewer).await, NONE).await;
    team.admin.ok("PATCH", &team.path(""), json!({"level": "internal"})).await;
    // An admin who is disabled does not count.
    team.admin.ok("PATCH", &team.path_of(&team.editor).await, json!({"role": "admin"})).await;
    change_user(&server, &team.editor, json!({"disabled": true})).await;

    assert_eq!(team.admin.refusal("DELETE", &member, NONE).await, "409 last_admin");
    assert_eq!(team.admin.refusal("PATCH", &member, json!({"role": "editor"})).await, "409 last_admin");
    let user = format!("/users/{id}");
    for change in [json!({"disabled": true}), json!({"role": "auditor"}), json!({"clearance": null})] {
        assert_eq!(server.refusal("PATCH", &user, change).await, "409 last_admin");
    }
    let heir = team.viewer.user_id().await;
    let disable = json!({"disabled": true, "successor": heir});
    assert_eq!(server.refusal("PATCH", &user, disable.clone()).await, "409 not_cleared");
    assert_eq!(server.refusal("PATCH", &user, json!({"disabled": true, "successor": id})).await, "422 bad_successor");

    let task = team.admin.started_task(hourly("theirs")).await;
    change_user(&server, &team.viewer, json!({"clearance": "secret"})).await;
    server.ok("PATCH", &user, disable).await;
    assert_eq!(team.roster(&team.viewer).await[2], "ops-viewer admin");
    let task = team.viewer.get(&format!("/tasks/{task}")).await;
    assert_eq!(lines(&[task], "state runs_as"), [format!("started {heir}")]);
}

#[tokio::test]
async fn two_admins_cannot_both_go_at_once() {
    let server = Server::new().await;
    let (one, other) = (server.new_member("one").await, server.new_member("other").await);
    let ids = [one.user_id().await, other.user_id().await];
    for round in 0..12 {
        let members = format!("/teams/{}/members", one.new_team("pair").await);
        one.post(&members, json!({"username": "other", "role": "admin"})).await;
        let paths = ids.each_ref().map(|id| format!("{members}/{id}"));
        let (method, body) = if round % 2 == 0 { ("DELETE", NONE) } else { ("PATCH", json!({"role": "viewer"})) };
        let own = usize::from(round % 4 < 2);
        let (first, second) = tokio::join!(
            one.call(method, &paths[own], body.clone()),
            other.call(method, &paths[1 - own], body.clone())
        );
        assert_eq!([first.0, second.0].iter().filter(|status| **status < 300).count(), 1, "{first:?} {second:?}");
    }
    assert!(server.list("/teams?all=true").await.iter().all(|team| team["admins"].as_array().unwrap().len() == 1));
}

#[tokio::test]
async fn a_removed_members_work_stops_until_it_is_handed_over() {
    let server = Server::new().await;
    let (team, heir) = (server.team("ops").await, server.new_member("heir").await);
    team.add("heir", "editor").await;
    let (task, stopped) = (team.editor.started_task(hourly("theirs")).await, team.editor.task(simple("off")).await);
    let private = team.editor.at_home().started_task(hourly("private")).await;
    let sleeper = team.admin.task(json!({"steps": [sleep("a", "9h")]})).await;
    let (theirs, admins) =
        (team.editor.submit(&sleeper, json!({})).await, team.admin.submit(&sleeper, json!({})).await);
    let events = team.editor.request("GET", &team.path("/events")).send().await.unwrap();

    team.admin.ok("DELETE", &team.path_of(&team.editor).await, NONE).await;
    assert_eq!(team.editor.refusal("GET", "/tasks", NONE).await, "404 not_found");
    let reading = tokio::spawn(events.text());
    eventually("the stream to end", async || reading.is_finished().then_some(())).await;
    assert_eq!(
        team.admin.until(&theirs, "cancelled").await["error"],
        "`ops-editor` may no longer run anything in this team"
    );
    team.admin.until(&admins, "waiting").await;
    let state =
        async |task: &str| lines(&[team.admin.get(&format!("/tasks/{task}")).await], "state orphaned").remove(0);
    assert_eq!(state(&task).await, "stopped true");
    assert!(last_told(&team.admin).await.starts_with("team ops tasks that ran as `ops-editor` have stopped"));
    server.pass(3600).await;
    assert!(team.admin.runs(&task).await.is_empty());
    assert_eq!(lines(&team.editor.at_home().runs(&private).await, "status"), ["succeeded"]);

    let from = team.editor.user_id().await;
    let to_viewer = json!({"from": from, "to": team.viewer.user_id().await});
    assert_eq!(team.admin.refusal("POST", &team.path("/handover"), to_viewer).await, "422 bad_successor");
    let handover = json!({"from": from, "to": heir.user_id().await});
    assert_eq!(heir.refusal("POST", &team.path("/handover"), handover.clone()).await, "403 forbidden");
    assert_eq!(team.admin.post(&team.path("/handover"), handover).await["tasks"], 2);
    assert_eq!([state(&task).await, state(&stopped).await], ["started false", "stopped false"]);
    server.pass(3600).await;
    assert_eq!(lines(&team.admin.runs(&task).await, "status"), ["succeeded"]);

    // With a successor nothing stops, but an editor cannot borrow an admin's rights that way.
    let leave = format!("{}?successor={}", team.path_of(&heir).await, team.admin.user_id().await);
    assert_eq!(heir.refusal("DELETE", &leave, NONE).await, "403 forbidden");
    team.admin.ok("DELETE", &leave, NONE).await;
    assert_eq!(state(&task).await, "started false");
    assert_eq!(lines(&team.admin.list(&team.path("/members")).await, "tasks"), ["3", "0"]);
}

#[tokio::test]
async fn a_disabled_users_private_space_is_handed_over_whole() {
    let server = Server::new().await;
    let (team, heir) = (server.team("ops").await, server.new_member("heir").await);
    let user = team.editor.at_home();
    user.request("PUT", "/files/content?path=in.txt").body("kept").send().await.unwrap();
    let read = json!({"steps": [{"id": "a", "skill": "file.read", "with": {"path": "in.txt"}}]});
    let task = user.started_task(with(hourly("reads"), read)).await;
    let chat = text(&user.post("/conversations", json!({})).await["id"]).to_owned();
    let shared = team.editor.started_task(hourly("shared")).await;
    server.pass(3600).await;

    let (path, to) = (format!("/users/{}", user.user_id().await), json!({"to": heir.user_id().await}));
    let hand_over = format!("{path}/handover");
    assert_eq!(server.refusal("POST", &hand_over, to.clone()).await, "409 not_disabled");
    server.ok("PATCH", &path, json!({"disabled": true})).await;
    assert_eq!(heir.refusal("POST", &hand_over, to.clone()).await, "403 forbidden");
    let handed = server.post(&hand_over, to.clone()).await;
    assert_eq!((&handed["tasks"], &handed["left_in"]), (&json!(1), &json!(["ops"])));
    let inherited = heir.within(text(&handed["team"]));
    server.pass(3600).await;
    assert_eq!(lines(&inherited.runs(&task).await, "status"), ["succeeded", "succeeded"]);
    assert_eq!(inherited.refusal("GET", &format!("/conversations/{chat}"), NONE).await, "404 not_found");

    team.add("heir", "editor").await;
    assert_eq!(server.post(&hand_over, to).await, json!({"tasks": 1, "team": null, "left_in": []}));
    assert_eq!(team.admin.get(&format!("/tasks/{shared}")).await["state"], "started");
    server.ok("PATCH", &path, json!({"disabled": false})).await;
    assert!(user.list("/tasks").await.is_empty());
    assert_eq!(user.within(text(&handed["team"])).refusal("GET", "/tasks", NONE).await, "404 not_found");
}
