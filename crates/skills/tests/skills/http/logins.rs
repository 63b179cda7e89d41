//! OAuth2, and private certificate authorities.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use lingshu_core::Id;
use lingshu_gate::Call;
use lingshu_gate::FailureKind::{NotApplied, Permanent};
use lingshu_skills::{Verdict, check_connection, test_connection};
use serde_json::{Value, json};

use super::HTTP;
use crate::mock::{Mock, Reply, redirect, reply};
use crate::space::Space;

fn token(text: &str, seconds: u32) -> Reply {
    reply(200, "", json!({"access_token": text, "token_type": "Bearer", "expires_in": seconds}).to_string())
}

fn client_of(api: &Mock, login: &Mock, client_auth: Option<&str>) -> Space {
    let config = json!({
        "base_url": api.url, "auth": "oauth2", "token_url": login.url, "client_id": "app", "scope": "a b",
        "client_auth": client_auth,
    });
    Space::new().connect("erp", "http", config, Some("s3cret+word"))
}

fn get() -> Value {
    json!({"connection": "erp", "url": "/"})
}

#[tokio::test]
async fn a_token_is_shared_until_it_expires_or_is_refused() {
    let login = Mock::start([
        token("token-one", 0),
        token("token-two", 3600),
        token("token-three", 3600),
        token("token-four", 3600),
    ])
    .await;
    let statuses = [200, 200, 200, 200, 401, 200, 401, 401];
    let api = Mock::start(statuses.map(|status| reply(status, "", "token-two token-four"))).await;
    let space = client_of(&api, &login, None);
    space.output(HTTP, get()).await;
    for output in futures_util::future::join_all((0..3).map(|_| space.output(HTTP, get()))).await {
        assert_eq!(output["body"], "[secret] token-four");
    }
    space.output(HTTP, json!({"connection": "erp", "url": "/", "method": "POST", "body": [1]})).await;
    assert_eq!(api.body(5), json!([1]));
    assert!(!space.fails(HTTP, get(), Permanent, "401").await.message.contains("token-four"));

    let sent = api.requests();
    let used = sent.iter().map(|sent| sent.split_once("Bearer token-").unwrap().1.lines().next().unwrap());
    assert_eq!(Vec::from_iter(used), ["one", "two", "two", "two", "two", "three", "three", "four"]);
    let asked = &login.requests()[0];
    // app:s3cret%2Bword
    assert!(asked.starts_with("POST / ") && asked.contains("authorization: Basic YXBwOnMzY3JldCUyQndvcmQ=\r\n"));
    assert!(asked.ends_with("\r\n\r\ngrant_type=client_credentials&scope=a+b"));
}

#[tokio::test]
async fn trouble_with_the_token_sends_nothing_else() {
    let api = Mock::start([]).await;
    let replies = [
        reply(401, "", "bad s3cret+word"),
        reply(502, "", ""),
        redirect(307, &api.url),
        reply(200, "", r#"{"token": "xyz"}"#),
    ];
    let login = Mock::start(replies).await;
    let (space, post) =
        (client_of(&api, &login, Some("form")), json!({"connection": "erp", "url": "/", "method": "POST"}));
    for (kind, saying) in [
        (Permanent, "bad [secret]"),
        (NotApplied, "could not get a token"),
        (Permanent, "307"),
        (Permanent, "`access_token`"),
    ] {
        space.fails(HTTP, post.clone(), kind, saying).await;
    }
    assert!(login.requests()[0].ends_with("&client_id=app&client_secret=s3cret%2Bword"));
    space.as_member(&format!("127.0.0.1:{}", api.port)).fails(HTTP, post, Permanent, "outbound policy").await;
    assert_eq!((login.requests().len(), api.requests().len()), (4, 0));
}

#[tokio::test]
async fn testing_a_connection_asks_for_a_new_token() {
    let login = Mock::start([token("token-one", 3600), reply(401, "", "bad s3cret+word")]).await;
    let space = client_of(&*Mock::start([reply(404, "", "")]).await, &login, None);
    let call = Call::new(Arc::new(space), Id(1), 0, Box::new(|_, _| {}));
    let connection = call.connection("erp", "http").await.ok().unwrap();
    assert_eq!(test_connection(&connection, &call).await.verdict, Verdict::Connected);
    let refused = test_connection(&connection, &call).await;
    assert!(refused.verdict == Verdict::BadCredentials && refused.message.ends_with("bad [secret]"));
}

#[test]
fn a_wrong_setting_is_refused_when_it_is_saved() {
    let cases = [
        (json!({"auth": "oauth2", "client_id": "app"}), "config.token_url"),
        (json!({"auth": "oauth2", "token_url": "http://login"}), "config.client_id"),
        (json!({"ca": "hello"}), "config.ca"),
        (json!({"ca": "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----"}), "config.ca"),
    ];
    for (mut config, field) in cases {
        config["base_url"] = "https://erp".into();
        assert_eq!(check_connection("http", &mut config, &mut None)[0].field.0, field);
    }
}

fn issue(folder: &Path, name: &str, more: &str) -> String {
    let line = format!(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN={name} -keyout {name}.key -out {name}.pem {more}"
    );
    let made = Command::new("openssl").args(line.split_whitespace()).current_dir(folder).output().unwrap();
    assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
    std::fs::read_to_string(folder.join(format!("{name}.pem"))).unwrap()
}

#[tokio::test]
#[ignore = "needs nginx and openssl"]
async fn nginx_with_a_private_authority_is_trusted_only_by_its_connection() {
    let folder = tempfile::tempdir().unwrap();
    let (ours, theirs) = (issue(folder.path(), "ours", ""), issue(folder.path(), "theirs", ""));
    let signed = "-CA ours.pem -CAkey ours.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    issue(folder.path(), "site", signed);
    // The port stays ours while nginx shares it.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.set_reuseport(true).and_then(|()| socket.bind("127.0.0.1:0".parse().unwrap())).unwrap();
    let address = socket.local_addr().unwrap();
    let temporary = String::from_iter(
        ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path {kind};")),
    );
    let settings = format!(
        "daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {temporary}
         server {{ listen {address} ssl reuseport; ssl_certificate site.pem; ssl_certificate_key site.key; return 200 hello; }} }}"
    );
    std::fs::write(folder.path().join("nginx.conf"), settings).unwrap();
    let mut nginx = tokio::process::Command::new("nginx");
    nginx
        .args(["-e", "error.log", "-c", "nginx.conf", "-p"])
        .arg(folder.path())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let mut nginx = nginx.kill_on_drop(true).spawn().unwrap();
    while tokio::net::TcpStream::connect(address).await.is_err() {
        assert_eq!(nginx.try_wait().unwrap(), None, "{:?}", std::fs::read_to_string(folder.path().join("error.log")));
        tokio::time::sleep(Duration::from_millis(20)).await;
    }

    let url = format!("https://{address}");
    let space = Space::new()
        .connect("erp", "http", json!({"base_url": url, "ca": format!("{theirs}{ours}").replace('\n', "\r\n  ")}), None)
        .connect("other", "http", json!({"base_url": url, "ca": theirs}), None)
        .connect("misnamed", "http", json!({"base_url": url.replace("127.0.0.1", "localhost"), "ca": ours}), None);
    assert_eq!(space.output(HTTP, get()).await["body"], "hello");
    for (connection, saying) in
        [(None, "not trusted"), (Some("other"), "not trusted"), (Some("misnamed"), "not valid for name")]
    {
        let url = if connection.is_some() { "/" } else { &url };
        space.fails(HTTP, json!({"connection": connection, "url": url}), NotApplied, saying).await;
    }
    space.as_member("").fails(HTTP, get(), Permanent, "outbound policy").await;
    let mut with_key =
        json!({"base_url": url, "ca": ours + &std::fs::read_to_string(folder.path().join("ours.key")).unwrap()});
    assert_eq!(check_connection("http", &mut with_key, &mut None)[0].message, "this holds a private key");
}
