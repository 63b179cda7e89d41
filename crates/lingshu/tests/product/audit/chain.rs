//! Someone who has the database, but not the data folder.

use std::time::Duration;

use lingshu_core::{Id, Time};
use lingshu_store::testing::execute;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{DAY, auditor, export, make_task, verify};
use crate::support::*;

/// With ten entries, all chained.
async fn logged() -> Server {
    let server = Server::new().await;
    for number in server.list("/audit?server=true").await.len() + server.list("/audit").await.len()..10 {
        make_task(&server, &format!("任务 {number}")).await;
    }
    server.app.close_audit().await;
    server
}

async fn tamper(server: &Server, sql: &str) {
    let file = format!("sqlite:{}", server.config.location.data.join("lingshu.db").display());
    execute(server.config.location.database.as_ref().unwrap_or(&file), sql).await;
}

fn command(server: &Server, args: &[&str]) -> tokio::process::Command {
    let mut command = lingshu(&server.config.location.data, args).0;
    command.args(["--data", "."]).envs(server.config.location.database.iter().map(|url| ("LINGSHU_DATABASE", url)));
    command
}

/// What `lingshu audit verify` finds.
async fn verified(server: &Server) -> Value {
    let output = command(server, &["audit", "verify", "--json"]).output().await.unwrap();
    let found: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert_eq!(output.status.success(), found["ok"] == true);
    let first = found["faults"][0]["message"].as_str().unwrap_or_default();
    assert!(String::from_utf8_lossy(&output.stderr).contains(first));
    found
}

fn faults(found: &Value) -> String {
    lines(found["faults"].as_array().unwrap(), "kind seq").join(", ")
}

/// A copy of entry 5 under a new id, with these for its number, hash and signature.
fn copy_with(place: &str) -> String {
    let (columns, id) = ("space_id, user_id, username, action, detail, at", i64::MAX);
    format!(
        "insert into audit (id, {columns}, seq, hash, signature) select {id}, {columns}, {place} from audit where seq = 5"
    )
}

/// As the manual says to work it out.
fn hash(previous: &str, entry: &Value) -> String {
    let keys = "id at space user username key key_name address action target run is_private detail";
    let mut fields = Vec::from_iter(keys.split(' ').map(|key| entry[key].clone()));
    fields[1] = time(text(&entry["at"])).0.into();
    let digest = Sha256::digest(format!("{previous}\n{}\n{}", entry["seq"], json!(fields)));
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[tokio::test]
async fn every_kind_of_tampering_is_named_and_a_restart_does_not_cover_it() {
    let swap = "update audit set seq = 11 - seq where seq in (5, 6)";
    for (sql, expected, after_restart) in [
        ("update audit set detail = 'other' where seq = 5", "changed 5", "changed 5"),
        ("update audit set at = at - 1 where seq = 10", "changed 10", "changed 10"),
        ("update audit set address = '10.1.1.1' where seq in (1, 7)", "changed 1, changed 7", "changed 1, changed 7"),
        ("delete from audit where seq = 5", "missing 5", "missing 5"),
        ("delete from audit where seq < 3", "missing 1", "missing 1"),
        (swap, "changed 5, changed 6", "changed 5, changed 6"),
        (&copy_with("seq, hash, signature"), "inserted 5", "inserted 5"),
        (&copy_with("0, hash, signature"), "inserted 0", "inserted 0"),
        (&copy_with("null, null, signature"), "inserted null", "inserted 11"),
        ("delete from audit where seq > 7", "cut 8", "missing 8"),
        ("delete from audit", "cut 1", "missing 1"),
    ] {
        let mut server = logged().await;
        server.app.engine.stop(Duration::ZERO).await;
        tamper(&server, sql).await;
        assert_eq!(faults(&verified(&server).await), expected, "{sql}");
        server.restart(Duration::ZERO).await;
        make_task(&server, "later").await;
        assert_eq!(faults(&verify(&server).await), after_restart, "{sql}");
    }
}

#[tokio::test]
async fn anyone_can_work_out_the_hashes_but_doing_so_hides_no_change() {
    let server = logged().await;
    let exported = export(&auditor(&server).await, "format=jsonl").await;
    let mut entries = Vec::from_iter(exported.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    entries.sort_by_key(|entry| entry["seq"].as_i64());
    let last = entries.iter().fold(String::new(), |previous, entry| {
        assert_eq!(hash(&previous, entry), entry["hash"], "{entry}");
        text(&entry["hash"]).to_owned()
    });
    let found = verified(&server).await;
    assert_eq!((&found["ok"], &found["last_hash"], &found["notes"]), (&json!(true), &json!(last), &json!([])));

    server.app.engine.stop(Duration::ZERO).await;
    entries[6]["detail"] = json!("other");
    tamper(&server, "update audit set detail = 'other' where seq = 7").await;
    let mut previous = text(&entries[5]["hash"]).to_owned();
    for entry in &entries[6..] {
        previous = hash(&previous, entry);
        tamper(&server, &format!("update audit set hash = '{previous}' where seq = {}", entry["seq"])).await;
    }
    assert!(faults(&verified(&server).await).starts_with("changed 7"));
    // Without the key, the mark still tells that something was rewritten.
    std::fs::remove_file(server.config.location.data.join("secret.key")).unwrap();
    assert_eq!(faults(&verified(&server).await), format!("changed {}", entries.len()));
}

#[tokio::test]
async fn late_commits_other_processes_and_a_mark_that_fell_behind_keep_the_chain_whole() {
    let mut server = logged().await;
    let late = lingshu_store::AuditRow::new(Id(0), "logout", None, "a \0 in it", Time::now());
    let mark = server.config.location.data.join("audit.mark");
    let old_mark = std::fs::read(&mark).unwrap();
    make_task(&server, "earlier").await;
    server.app.close_audit().await;
    server.app.engine.store.audit_soon(&late);
    let mut reset = lingshu(&server.config.location.data, &[]);
    reset.0 = command(&server, &["admin", "reset-password"]);
    assert_eq!(reset.output("another long password\n").await.code, 0);
    server.app.close_audit().await;
    assert_eq!(server.list("/audit?server=true&action=logout").await[0]["seq"], 12);

    server.app.engine.stop(Duration::ZERO).await;
    std::fs::write(&mark, old_mark).unwrap();
    server.restart(Duration::ZERO).await;
    make_task(&server, "later").await;
    let found = verify(&server).await;
    assert_eq!((faults(&found).as_str(), &found["entries"], &found["notes"]), ("", &json!(14), &json!([])));
}

#[tokio::test]
async fn a_lost_key_or_mark_leaves_the_log_verifiable_and_says_so() {
    let mut server = logged().await;
    server.app.engine.stop(Duration::ZERO).await;
    std::fs::remove_file(server.config.location.data.join("secret.key")).unwrap();
    assert!(text(&verified(&server).await["notes"][0]).starts_with("the encryption key is missing"));
    lingshu_app::forget_secrets(&server.config.location).await.unwrap();
    server.restart(Duration::ZERO).await;
    let found = verify(&server).await;
    assert!(found["ok"] == true && text(&found["notes"][0]).starts_with("up to entry 10 only hashes"), "{found}");

    server.app.close_audit().await;
    server.app.engine.stop(Duration::ZERO).await;
    std::fs::remove_file(server.config.location.data.join("audit.mark")).unwrap();
    let refused = command(&server, &["audit", "verify"]).output().await.unwrap();
    assert!(!refused.status.success() && String::from_utf8_lossy(&refused.stderr).contains("audit.mark"));
    server.restart(Duration::ZERO).await;
    assert_eq!(verify(&server).await["ok"], true);
    assert_eq!(server.list("/audit?server=true&action=audit.new_mark").await.len(), 1);
    tamper(&server, "update audit set detail = 'other' where seq = 5").await;
    assert_eq!(faults(&verified(&server).await), "changed 5");
}

#[tokio::test]
async fn entries_are_kept_for_ever_or_at_least_180_days_and_what_is_left_verifies() {
    let mut server = logged().await;
    server.restart(Duration::from_secs(100 * DAY)).await;
    make_task(&server, "recent").await;
    server.restart(Duration::from_secs(81 * DAY)).await;
    assert_eq!(lines(&[verify(&server).await], "entries pruned"), ["11 0"]);
    assert_eq!(server.refusal("PUT", "/audit/settings", json!({"keep_days": 179})).await, "422 too_short");
    server.ok("PUT", "/audit/settings", json!({"keep_days": 180})).await;
    assert_eq!(super::entries(&server, "server=true&action=audit.prune", 1).await[0]["detail"], "10");
    assert_eq!(column(&server.list("/audit").await, "detail"), ["recent"]);
    assert_eq!(lines(&[verify(&server).await], "ok entries pruned"), ["true 4 10"]);

    // Neither a false setting nor a false date has the server remove an entry.
    server.app.engine.stop(Duration::ZERO).await;
    tamper(&server, "update audit set at = 0 where seq = 11").await;
    tamper(&server, r#"update settings set value = '{"keep_days": 1}' where name = 'audit'"#).await;
    server.restart(Duration::from_secs(2 * DAY)).await;
    assert_eq!(faults(&verify(&server).await), "changed 11");
    tamper(&server, "delete from audit where seq = 11").await;
    assert_eq!(faults(&verified(&server).await), "missing 11");
}
