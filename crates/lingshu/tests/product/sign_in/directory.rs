use super::*;
use crate::support::slapd::{Slapd, dn};

async fn with_people(uids: &[&str]) -> (Server, Slapd) {
    let (server, slapd) = (Server::new().await, Slapd::start().await);
    for uid in uids {
        slapd.add_person(uid, "title: 工程师").await;
    }
    server.ok("PUT", "/sign-in/ldap", slapd.source(json!({}))).await;
    (server, slapd)
}

async fn me(server: &Client, username: &str) -> Value {
    log_in(server, username, json!({})).await.get("/auth/me").await
}

/// Lets the server look at the directory until `holds`.
async fn reviewed(server: &Server, holds: impl AsyncFn() -> bool) {
    server.skip(15 * 60);
    eventually("a review of the directory", async || holds().await.then_some(())).await;
}

#[tokio::test]
#[ignore = "needs slapd"]
async fn people_log_in_over_each_kind_of_connection_and_only_with_their_password() {
    let (server, slapd) = with_people(&["li", "lin"]).await;
    let li = me(&server, " LI ").await;
    assert_eq!(lines(std::slice::from_ref(&li), "username name job_title role"), ["li 工号 li 工程师 member"]);
    for change in [json!({"url": slapd.secure}), json!({"start_tls": false, "ca": ""})] {
        server.ok("PUT", "/sign-in/ldap", slapd.source(change)).await;
        assert_eq!(me(&server, "li").await, li);
    }
    let wrong = [
        ("li", ""),
        ("li", "a guess"),
        ("lin*", PASSWORD),
        ("*", PASSWORD),
        ("li)(uid=li", PASSWORD),
        ("li\0", PASSWORD),
    ];
    for (username, password) in wrong {
        assert_eq!(attempt(&server, username, json!({"password": password})).await, "401 bad_login", "{username}");
    }
    assert_eq!(server.list("/users").await.len(), 2);

    // The directory takes each of these for `lin`.
    for spelling in ["ｌin", "lｉn", "liｎ", "ｌｉn", "lin@ldap"] {
        assert_eq!(attempt(&server, spelling, json!({"password": "a guess"})).await, "401 bad_login");
    }
    assert_eq!(attempt(&server, "lin", json!({})).await, "429 throttled");

    let (user, page) =
        (format!("/users/{}", text(&li["id"])), browser_login(&server, "/session", as_user("li")).await.unwrap());
    let change = json!({"current": PASSWORD, "password": "another long one"});
    assert_eq!(page.refusal("POST", "/auth/password", change).await, "409 outside_account");
    assert_eq!(server.refusal("PATCH", &user, json!({"password": PASSWORD})).await, "409 outside_account");
    assert_eq!(server.refusal("POST", &format!("{user}/reset-link"), Value::Null).await, "409 outside_account");
    server.ok("PATCH", &user, json!({"role": "admin"})).await;
    assert_eq!(add_safety_rule(&page, json!("a guess")).await, "403 bad_login");
    assert_eq!(add_safety_rule(&page, json!(PASSWORD)).await, "201");
    set_policy(&server, json!({"totp": "admins"})).await;
    assert_eq!(attempt(&server, "li", json!({})).await, "403 totp_required");
    server.ok("PATCH", &user, json!({"disabled": true})).await;
    assert_eq!(attempt(&server, "li", json!({})).await, "403 not_admitted");
}

#[tokio::test]
#[ignore = "needs slapd"]
async fn an_account_follows_its_entry_and_never_a_name() {
    let (server, slapd) = with_people(&["li", "admin"]).await;
    slapd
        .change(&format!("dn: {}\nchangetype: modify\nreplace: userPassword\nuserPassword: theirs", dn("admin")))
        .await;
    let theirs = json!({"password": "theirs"});
    assert_eq!(attempt(&server, "admin", theirs.clone()).await, "401 bad_login");
    let namesake = log_in(&server, "admin@ldap", theirs).await.get("/auth/me").await;
    assert_eq!(lines(&[namesake], "username role"), ["admin@ldap member"]);

    let li = me(&server, "li").await;
    slapd.change(&format!("dn: {}\nchangetype: modrdn\nnewrdn: uid=lee\ndeleteoldrdn: 1", dn("li"))).await;
    assert_eq!(me(&server, "lee").await["id"], li["id"]);
    slapd.delete_person("lee").await;
    slapd.add_person("li", "").await;
    assert_eq!(me(&server, "li").await["username"], "li@ldap");
}

#[tokio::test]
#[ignore = "needs slapd"]
async fn entries_shaped_as_in_active_directory_are_known_by_their_binary_id() {
    let (server, slapd) = with_people(&[]).await;
    let entry = "sAMAccountName: Wang Wei\nmail: wang@corp\nobjectGUID:: /wAqKFyAgYKDhIWGh4iJig==";
    slapd.add_person("w", entry).await;
    slapd.add_group("IT Admins", "groups", &["w"]).await;
    let filter = "(&(|(sAMAccountName={username})(mail={username}))(!(description=disabled)))";
    let config = json!({"user_filter": filter, "id_attribute": "objectGUID", "username_attribute": "samaccountname"});
    let groups = json!({"groups": {"admins": ["CN=IT Admins, OU=Groups, DC=corp"]}});
    server.ok("PUT", "/sign-in/ldap", with(slapd.source(config), groups)).await;
    let wang = me(&server, "wang wei").await;
    assert_eq!(lines(std::slice::from_ref(&wang), "username role"), ["wang_wei admin"]);
    assert_eq!(me(&server, "wang@corp").await, wang);

    let key = Client::logged_in(&server.url, "wang_wei").await;
    slapd.change(&format!("dn: {}\nchangetype: modify\nadd: description\ndescription: disabled", dn("w"))).await;
    reviewed(&server, async || !works(&key).await).await;
}

#[tokio::test]
#[ignore = "needs slapd"]
async fn groups_decide_who_logs_in_and_their_roles_and_teams() {
    for config in [json!({}), json!({"group_filter": "(member={dn})"})] {
        let (server, slapd) = with_people(&["li", "zhao", "guest"]).await;
        slapd.add_group("staff", "groups", &["li"]).await;
        slapd.add_group("leads", "groups", &["li"]).await;
        slapd.add_group("audit", "groups", &["zhao"]).await;
        slapd.add_group("staff", "guests", &["guest"]).await;
        let groups = json!({"groups": {"allowed": ["Staff"], "admins": ["leads"], "auditors": ["audit"]}});
        server.ok("PUT", "/sign-in/ldap", with(slapd.source(config), groups)).await;
        let ann = server.new_member("ann").await;
        let taking = |name, role| json!({"via": "ldap", "name": name, "role": role});
        let plant = team_taking(&ann, "plant", json!([taking("staff", "viewer"), taking("leads", "editor")])).await;

        assert_eq!(attempt(&server, "guest", json!({})).await, "403 not_admitted");
        assert_eq!(me(&server, "zhao").await["role"], "auditor");
        let li = Client::logged_in(&server.url, "li").await;
        assert_eq!(li.get("/auth/me").await["role"], "admin");
        assert_eq!(teams_of(&li).await, ["plant editor"]);
        assert_eq!(li.refusal("PUT", &plant, json!({"groups": [taking("leads", "admin")]})).await, "403 forbidden");

        slapd.leave_group("leads", "li").await;
        assert_eq!(me(&server, "li").await["role"], "member");
        team_taking(&ann, "yard", json!([taking("staff", "editor")])).await;
        assert_eq!(teams_of(&li).await, ["plant viewer", "yard editor"]);
        ann.ok("PUT", &plant, json!({"groups": []})).await;
        assert_eq!(teams_of(&li).await, ["yard editor"]);

        slapd.leave_group("staff", "li").await;
        assert_eq!(attempt(&server, "li", json!({})).await, "403 not_admitted");
        assert!(!works(&li).await);
    }
}

#[tokio::test]
#[ignore = "needs slapd"]
async fn a_server_admin_cannot_enter_a_team_by_setting_the_directory_up_anew() {
    let ((server, slapd), own) = (with_people(&["li"]).await, Slapd::start().await);
    slapd.add_group("staff", "groups", &["li"]).await;
    own.add_person("puppet", "").await;
    own.add_group("staff", "groups", &["puppet"]).await;
    let groups = json!([{"via": "ldap", "name": "staff", "role": "editor"}]);
    let ann = server.new_member("ann").await;
    let path = team_taking(&ann, "plant", groups.clone()).await;
    assert!(server.refusal("PUT", &path, json!({"groups": groups})).await.starts_with("404"));

    server.ok("PUT", "/sign-in/ldap", own.source(json!({}))).await;
    let puppet = log_in(&server, "puppet", json!({})).await;
    assert_eq!(ann.get(&path).await["needs_agreement"], true);
    server.ok("PUT", "/sign-in/ldap", slapd.source(json!({}))).await;
    ann.ok("PUT", &path, json!({"groups": groups})).await;
    assert!(teams_of(&puppet).await.is_empty());

    // An honest change throws nobody out.
    log_in(&server, "li", json!({})).await;
    server.ok("PUT", "/sign-in/ldap", slapd.source(json!({"url": slapd.secure}))).await;
    assert_eq!(teams_of(&log_in(&server, "li", json!({})).await).await, ["plant editor"]);
}

#[tokio::test]
#[ignore = "needs slapd"]
async fn those_who_leave_lose_access_and_an_outage_stops_only_the_directorys_logins() {
    let (server, mut slapd) = with_people(&["li", "zhao"]).await;
    let (li, zhao) = (Client::logged_in(&server.url, "li").await, Client::logged_in(&server.url, "zhao").await);
    let login = log_in(&server, "zhao", json!({})).await;
    slapd.delete_person("zhao").await;
    reviewed(&server, async || !works(&zhao).await).await;
    assert_eq!([works(&login).await, works(&li).await], [false, true]);
    assert_eq!(audited(&server, "user.lapse", "username").await, ["zhao"]);
    server.skip(40 * DAY);
    reviewed(&server, async || works(&li).await).await;

    slapd.child.kill().await.unwrap();
    for _ in 0..6 {
        assert_eq!(attempt(&server, "li", json!({})).await, "503 source_unavailable");
    }
    assert!(audited(&server, "login.unavailable", "detail").await[0].starts_with("could not connect to ldap://"));
    assert_eq!(attempt(&server, "admin", json!({})).await, "200");
    server.skip(29 * DAY);
    assert!(works(&li).await);
    server.skip(DAY);
    assert!(!works(&li).await);
}

#[tokio::test]
#[ignore = "needs slapd"]
async fn the_test_says_what_is_wrong() {
    let (server, slapd) = with_people(&["li", "lin"]).await;
    slapd.add_group("staff", "groups", &["li"]).await;
    let test =
        async |source| server.call("POST", "/sign-in/ldap/test", json!({"source": source, "username": "li"})).await.1;
    let found = test(slapd.source(json!({}))).await["person"].take();
    assert_eq!((&found["dn"], &found["groups"]), (&json!(dn("li")), &json!(["cn=staff,ou=groups,dc=corp", "staff"])));
    let cases = [
        (json!({"ca": ""}), "an issuer that is not trusted"),
        (json!({"url": slapd.secure.replace("127.0.0.1", "localhost")}), "not valid for name"),
        (json!({"bind_dn": "cn=other,dc=corp"}), "refused the service account's name or password"),
        (json!({"bind_dn": ""}), "the service account cannot see it"),
        (json!({"group_base": "ou=teams,dc=corp"}), "has no `ou=teams,dc=corp`"),
        (json!({"user_filter": "(cn={username})"}), "finds nobody called `li`"),
        (json!({"user_filter": "(|(uid={username})(sn=s))"}), "too many entries match"),
        (json!({"id_attribute": "objectGUID"}), "has no `objectGUID`"),
    ];
    for (change, cause) in cases {
        let answer = test(slapd.source(change)).await;
        assert!(text(&answer["detail"]).contains(cause), "{answer}");
    }
}
