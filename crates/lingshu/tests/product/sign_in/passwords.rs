use super::*;

const STRONG: &str = "Long enough 1";

fn password(password: &str) -> Value {
    json!({"password": password})
}

#[tokio::test]
async fn the_policy_holds_wherever_a_password_is_set() {
    let process = Process::new().await;
    let admin = Client::logged_in(&process.url, "admin").await;
    let ann = admin.new_member("ann").await;
    set_policy(&admin, json!({"password": {"min_length": 12, "kinds": 3, "without_username": true}})).await;
    let user = path_of(&ann).await;
    let link = admin.post(&format!("{user}/reset-link"), Value::Null).await;
    let places = [
        (&admin, "POST", "/users".to_owned(), json!({"username": "Anna"})),
        (&admin, "PATCH", user.clone(), json!({})),
        (&admin, "POST", format!("{user}/temporary-password"), json!({})),
        (&ann, "POST", "/auth/password".to_owned(), json!({"current": PASSWORD})),
        (&stranger(&admin), "POST", "/auth/reset".to_owned(), json!({"token": link["token"]})),
    ];
    for weak in ["Short 1", "only small letters", "This is ANNA's 1"] {
        for (client, method, path, body) in &places {
            assert_eq!(client.refusal(method, path, with(body.clone(), password(weak))).await, "422 bad_password");
        }
        let reset = process.command(&["admin", "reset-password", "ann"]).output(weak).await;
        assert!(reset.code != 0 && reset.stderr.contains("the password"), "{}", reset.stderr);
    }
    assert_eq!(attempt(&admin, "ann", json!({})).await, "200");
    admin.post("/users", json!({"username": "bo", "password": STRONG})).await;
    assert_eq!(attempt(&admin, "bo", password(STRONG)).await, "200");
}

#[tokio::test]
async fn recent_passwords_cannot_come_back() {
    let server = Server::new().await;
    set_policy(&server, json!({"password": {"history": 3}})).await;
    let (mut current, mut outcomes) = (PASSWORD, Vec::new());
    for next in [PASSWORD, "the second", "the third", PASSWORD, "the fourth", "the second", PASSWORD] {
        let (status, _) = server.call("POST", "/auth/password", json!({"current": current, "password": next})).await;
        current = if status == 204 { next } else { current };
        outcomes.push(status);
    }
    assert_eq!(outcomes, [422, 204, 204, 422, 204, 422, 204]);
}

#[tokio::test]
async fn an_old_or_temporary_password_must_be_replaced_at_login() {
    let server = Server::new().await;
    let ann = server.new_member("ann").await;
    set_policy(&server, json!({"password": {"max_age_days": 90}})).await;
    server.skip(90 * DAY - 1);
    let earlier = log_in(&server, "ann", json!({})).await;
    server.skip(1);
    assert_eq!(attempt(&server, "ann", json!({})).await, "403 password_expired");
    assert_eq!(attempt(&server, "ann", json!({"new_password": PASSWORD})).await, "422 bad_password");
    assert_eq!(attempt(&server, "ann", json!({"password": "a guess", "new_password": STRONG})).await, "401 bad_login");
    let later = log_in(&server, "ann", json!({"new_password": STRONG})).await;
    assert_eq!([works(&earlier).await, works(&later).await, works(&ann).await], [false, true, true]);
    assert_eq!(attempt(&server, "ann", password(STRONG)).await, "200");

    server.post(&format!("{}/temporary-password", path_of(&ann).await), password(PASSWORD)).await;
    assert!(!works(&later).await);
    assert_eq!(attempt(&server, "ann", json!({})).await, "403 password_expired");
    log_in(&server, "ann", json!({"new_password": STRONG})).await;
    assert_eq!(
        audited(&server, "user.", "username action").await[2..],
        ["ann user.password", "admin user.temporary_password", "ann user.password"]
    );
}

#[tokio::test]
async fn a_link_sets_a_password_once_and_within_a_day() {
    let server = Server::new().await;
    let ann = server.new_member("ann").await;
    let path = format!("{}/reset-link", path_of(&ann).await);
    assert_eq!(ann.refusal("POST", &path, Value::Null).await, "403 forbidden");
    let make = async || json!({"token": server.post(&path, Value::Null).await["token"], "password": STRONG});
    let follow = async |link: &Value| stranger(&server).refusal("POST", "/auth/reset", link.clone()).await;
    let late = make().await;
    server.skip(DAY);
    assert_eq!(follow(&late).await, "403 bad_link");
    let (replaced, link, login) = (make().await, make().await, log_in(&server, "ann", json!({})).await);
    assert_eq!(
        [follow(&replaced).await, follow(&link).await, follow(&link).await],
        ["403 bad_link", "200 ", "403 bad_link"]
    );
    assert!(!works(&login).await);
    assert_eq!(attempt(&server, "ann", password(STRONG)).await, "200");

    let overtaken = make().await;
    ann.post("/auth/password", json!({"current": STRONG, "password": PASSWORD})).await;
    assert_eq!(follow(&overtaken).await, "403 bad_link");
}
