use super::*;
use crate::support::oidc::Oidc;

async fn with_people(people: Value, groups: Value) -> (Server, Oidc) {
    let (server, oidc) = (Server::new().await, Oidc::start(people).await);
    server.ok("PUT", "/sign-in/oidc", with(oidc.source(), json!({"groups": groups}))).await;
    (server, oidc)
}

async fn depart(server: &Client, afresh: bool) -> Value {
    stranger(server).post("/auth/oidc", json!({"afresh": afresh})).await
}

async fn answer(oidc: &Oidc, departure: &Value, who: &str) -> Value {
    let back = oidc.visit(text(&departure["url"]), who).await;
    json!({"ticket": departure["ticket"], "state": back["state"], "code": back["code"]})
}

async fn finish(server: &Client, answer: Value) -> Result<Client, String> {
    browser_login(server, "/oidc-session", answer).await
}

async fn sign_on(server: &Client, oidc: &Oidc, who: &str) -> Result<Client, String> {
    finish(server, answer(oidc, &depart(server, false).await, who).await).await
}

async fn cause(server: &Client) -> String {
    audited(server, "login.unavailable", "detail").await.pop().unwrap()
}

#[tokio::test]
#[ignore = "needs oidc-provider"]
async fn people_log_in_whichever_key_signs_and_wherever_their_groups_are_told() {
    let li = |name, groups| json!({"s1": {"preferred_username": name, "name": "李工", "groups": groups}, "s2": {}});
    let (server, oidc) = with_people(li("Admin", json!(["staff"])), json!({"allowed": ["staff"]})).await;
    team_taking(&server, "plant", json!([{"via": "oidc", "name": "leads", "role": "editor"}])).await;
    let first = sign_on(&server, &oidc, "s1").await.unwrap();
    let me = first.get("/auth/me").await;
    assert_eq!(lines(std::slice::from_ref(&me), "username name role"), ["admin@oidc 李工 member"]);
    assert_eq!(attempt(&server, "admin@oidc", json!({"password": "oidc"})).await, "401 bad_login");
    assert_eq!(sign_on(&server, &oidc, "s2").await.err().unwrap(), "not_admitted");

    let setups = [
        (json!({"inIdToken": true}), json!(["staff", "leads"]), vec!["plant editor"]),
        (json!({"key": "ec", "auth": "client_secret_post"}), json!("staff"), vec![]),
    ];
    for (setup, groups, teams) in setups {
        oidc.put("setup", setup).await;
        oidc.put("people", li("renamed", groups)).await;
        assert_eq!(sign_on(&server, &oidc, "s1").await.unwrap().get("/auth/me").await, me);
        assert_eq!(teams_of(&first).await, teams);
    }

    let key = Client::new(&server.url, text(&first.post("/api-keys", json!({"name": "k"})).await["key"]));
    server.skip(30 * DAY);
    assert!(!works(&key).await);
    let mut nested = with(oidc.source(), json!({"groups": {"admins": ["operators"]}}));
    nested["config"]["groups_claim"] = json!("realm_access.roles");
    server.ok("PUT", "/sign-in/oidc", nested).await;
    oidc.put("people", json!({"s1": {"realm_access": {"roles": ["operators"]}}})).await;
    sign_on(&server, &oidc, "s1").await.unwrap();
    assert_eq!(key.get("/auth/me").await["role"], "admin");
}

#[tokio::test]
#[ignore = "needs oidc-provider"]
async fn an_answer_counts_once_in_the_browser_that_asked_and_only_if_it_is_signed() {
    let (server, oidc) = with_people(json!({"s1": {"email": "li@corp"}}), json!({})).await;
    let (mine, theirs) = (depart(&server, false).await, depart(&server, false).await);
    let (right, other) = (answer(&oidc, &mine, "s1").await, answer(&oidc, &theirs, "s1").await);
    let refused = async |change| finish(&server, with(right.clone(), change)).await.err().unwrap();
    assert_eq!(refused(json!({"ticket": theirs["ticket"]})).await, "bad_ticket");
    assert_eq!(refused(json!({"ticket": "made:up"})).await, "bad_ticket");
    assert_eq!(refused(json!({"code": other["code"]})).await, "source_unavailable");
    assert!(cause(&server).await.contains("invalid_grant"));
    assert_eq!(stranger(&server).refusal("POST", "/oidc-session", right.clone()).await, "403 csrf");
    assert_eq!(finish(&server, right.clone()).await.unwrap().get("/auth/me").await["username"], "li@corp");
    refused(json!({})).await;

    let mut altered = depart(&server, false).await;
    altered["url"] = text(&altered["url"]).replace("nonce=", "nonce=x").into();
    assert!(finish(&server, answer(&oidc, &altered, "s1").await).await.is_err());
    assert!(cause(&server).await.contains("nonce"));
    oidc.put("setup", json!({"forged": true})).await;
    assert!(sign_on(&server, &oidc, "s1").await.is_err());
    assert!(cause(&server).await.contains("Signature"));

    let late = answer(&oidc, &depart(&server, false).await, "s1").await;
    server.skip(15 * 60);
    assert_eq!(finish(&server, late).await.err().unwrap(), "bad_ticket");
}

#[tokio::test]
#[ignore = "needs oidc-provider"]
async fn a_fresh_login_at_the_provider_stands_in_for_the_password() {
    let (server, oidc) = with_people(json!({"s1": {"groups": ["it"]}}), json!({"admins": ["it"]})).await;
    let usual = sign_on(&server, &oidc, "s1").await.unwrap();
    let mut weakened = depart(&server, true).await;
    weakened["url"] = text(&weakened["url"]).replace("&max_age=0&prompt=login", "").into();
    assert!(finish(&server, answer(&oidc, &weakened, "s1").await).await.is_err());
    let fresh = finish(&server, answer(&oidc, &depart(&server, true).await, "s1").await).await.unwrap();
    assert_eq!(add_safety_rule(&usual, json!("oidc")).await, "403 password_needed");
    assert_eq!(add_safety_rule(&fresh, Value::Null).await, "201");
    server.skip(300);
    assert_eq!(add_safety_rule(&fresh, Value::Null).await, "403 password_needed");

    set_policy(&server, json!({"idle_minutes": 10, "totp": "everyone"})).await;
    assert!(text(&depart(&server, false).await["url"]).ends_with("&max_age=600"));
    sign_on(&server, &oidc, "s1").await.unwrap();
}

#[tokio::test]
#[ignore = "needs oidc-provider"]
async fn the_test_says_what_is_wrong_and_an_outage_spares_local_accounts() {
    let (server, mut oidc) = with_people(json!({}), json!({})).await;
    let test = async |source| server.call("POST", "/sign-in/oidc/test", source).await;
    assert_eq!(test(oidc.source()).await.0, 204);
    let mut elsewhere = oidc.source();
    elsewhere["config"]["issuer"] = format!("{}/realm", oidc.issuer).into();
    let cases = [
        (with(oidc.source(), json!({"secret": "wrong"})), "the client's id or secret"),
        (elsewhere, "/realm/.well-known"),
    ];
    for (source, cause) in cases {
        let answer = test(source).await.1;
        assert!(text(&answer["detail"]).contains(cause), "{answer}");
    }
    oidc.child.kill().await.unwrap();
    assert_eq!(stranger(&server).refusal("POST", "/auth/oidc", json!({})).await, "503 source_unavailable");
    assert_eq!(attempt(&server, "admin", json!({})).await, "200");
}
