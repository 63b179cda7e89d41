use futures_util::future::join_all;
use lingshu_core::Time;
use totp_rs::Totp;

use super::*;

async fn enrol(server: &Client, username: &str) -> Value {
    stranger(server).post("/auth/totp", as_user(username)).await
}

/// As an app makes it that has read the QR code.
fn code(enrolment: &Value, at: Time) -> Value {
    let app = Totp::from_url(text(&enrolment["uri"])).unwrap();
    json!({"code": app.generate(at.timestamp().as_second() as u64).to_string()})
}

fn recovery(codes: &Value, index: usize) -> Value {
    json!({"code": codes["recovery_codes"][index]})
}

#[tokio::test]
async fn codes_count_once_confirmed_and_each_works_once() {
    let server = Server::new().await;
    let ann = server.new_member("ann").await;
    let enrolment = enrol(&server, "ann").await;
    let before = log_in(&server, "ann", json!({})).await;
    assert_eq!(attempt(&server, "ann", recovery(&enrolment, 0)).await, "403 bad_code");
    let first = code(&enrolment, server.now());
    let confirmed = log_in(&server, "ann", first.clone()).await;
    assert_eq!([works(&before).await, works(&confirmed).await, works(&ann).await], [false, true, true]);
    assert_eq!(attempt(&server, "ann", json!({})).await, "403 code_needed");
    assert_eq!(attempt(&server, "ann", first).await, "403 bad_code");
    assert_eq!(stranger(&server).refusal("POST", "/auth/totp", as_user("ann")).await, "409 has_totp");

    server.skip(30);
    assert_eq!(
        attempt(&server, "ann", with(code(&enrolment, server.now()), json!({"password": "x"}))).await,
        "401 bad_login"
    );
    for once in [code(&enrolment, server.now()), recovery(&enrolment, 0)] {
        let together = join_all([0; 3].map(|_| attempt(&server, "ann", once.clone()))).await;
        assert_eq!(together.iter().filter(|outcome| *outcome == "200").count(), 1, "{together:?}");
    }
    assert_eq!(ann.get("/auth/sign-in").await["recovery_codes"], 9);

    let proof = |code| with(json!({"password": PASSWORD}), code);
    let renewed = ann.post("/auth/totp/recovery-codes", proof(recovery(&enrolment, 1))).await;
    assert_eq!(ann.refusal("POST", "/auth/totp/remove", proof(recovery(&enrolment, 2))).await, "403 bad_code");
    ann.post("/auth/totp/remove", proof(recovery(&renewed, 0))).await;
    assert_eq!(attempt(&server, "ann", json!({})).await, "200");
    let mut actions = audited(&server, "totp.", "action").await;
    actions.retain(|action| action != "totp.recover");
    assert_eq!(actions, ["totp.begin", "totp.enable", "totp.renew", "totp.disable"]);
}

#[tokio::test]
async fn knowing_the_password_buys_no_more_guesses() {
    let server = Server::new().await;
    let enrolment = enrol(&server, "admin").await;
    log_in(&server, "admin", code(&enrolment, server.now())).await;
    server.skip(30);
    for _ in 0..5 {
        assert_eq!(attempt(&server, "admin", json!({"code": "00000"})).await, "403 bad_code");
        assert_eq!(attempt(&server, "admin", json!({})).await, "403 code_needed");
    }
    assert_eq!(attempt(&server, "admin", code(&enrolment, server.now())).await, "429 throttled");
    assert_eq!(audited(&server, "login.bad_code", "username").await, ["admin"; 5]);
    server.skip(300);
    assert_eq!(attempt(&server, "admin", code(&enrolment, server.now())).await, "200");
}

#[tokio::test]
async fn those_who_must_have_codes_set_them_up_before_they_log_in() {
    let server = Server::new().await;
    let ann = server.new_member("ann").await;
    set_policy(&server, json!({"totp": "admins"})).await;
    let both = async || [attempt(&server, "admin", json!({})).await, attempt(&server, "ann", json!({})).await];
    assert_eq!(both().await, ["403 totp_required", "200"]);
    set_policy(&server, json!({"totp": "everyone"})).await;
    let enrolment = enrol(&server, "ann").await;
    assert_eq!(both().await, ["403 totp_required"; 2]);
    let login = log_in(&server, "ann", code(&enrolment, server.now())).await;

    // A temporary password is no way round the code, which is not used up while the password is being chosen.
    let user = path_of(&ann).await;
    server.post(&format!("{user}/temporary-password"), json!({"password": PASSWORD})).await;
    let new = json!({"new_password": "another long one"});
    assert_eq!(attempt(&server, "ann", new.clone()).await, "403 code_needed");
    assert_eq!(attempt(&server, "ann", recovery(&enrolment, 0)).await, "403 password_expired");
    assert!(!works(&login).await);
    let login = log_in(&server, "ann", with(new, recovery(&enrolment, 0))).await;

    assert_eq!(login.refusal("DELETE", &format!("{user}/totp"), Value::Null).await, "403 forbidden");
    server.ok("DELETE", &format!("{user}/totp"), Value::Null).await;
    assert!(!works(&login).await);
    assert_eq!(attempt(&server, "ann", json!({"password": "another long one"})).await, "403 totp_required");
}

#[tokio::test]
async fn the_command_line_asks_for_a_code_and_mends_a_lost_phone_or_key() {
    let mut process = Process::new().await;
    let mut admin = Client::logged_in(&process.url, "admin").await;
    let enrolment = enrol(&admin, "admin").await;
    log_in(&admin, "admin", code(&enrolment, Time::now())).await;
    let typed = format!("{PASSWORD}\n{}\n", text(&enrolment["recovery_codes"][0]));
    let without = process.command(&["login"]).output(PASSWORD).await;
    assert!(without.stderr.contains("enter the code"), "{}", without.stderr);
    assert_eq!(process.command(&["login"]).output(&typed).await.code, 0);

    let config = json!({"url": "ldap://127.0.0.1:1", "user_base": "dc=corp"});
    admin.ok("PUT", "/sign-in/ldap", json!({"config": config, "secret": "marker"})).await;
    process.kill().await;
    std::fs::remove_file(process.home.path().join("data/secret.key")).unwrap();
    let lost = process.command(&["admin", "forget-secrets"]).output("").await.stdout;
    assert!(lost.contains("ldap (of sign-in)") && lost.contains("authenticator (of admin)"), "{lost}");
    process.start().await;
    admin.url.clone_from(&process.url);
    assert_eq!(admin.get("/sign-in").await["ldap"]["has_secret"], false);
    assert_eq!(attempt(&admin, "admin", json!({})).await, "403 code_needed");
    assert_eq!(attempt(&admin, "admin", recovery(&enrolment, 1)).await, "200");

    assert_eq!(process.command(&["admin", "reset-totp"]).output("").await.code, 0);
    assert_eq!(attempt(&admin, "admin", json!({})).await, "200");
}
