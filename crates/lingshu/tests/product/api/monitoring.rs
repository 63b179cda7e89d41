use serde_json::Value;

use crate::support::*;

#[tokio::test]
async fn anyone_logged_in_sees_the_machines_load() {
    let server = Server::new().await;
    let host = server.new_member("member").await.get("/host").await;
    let figure = |pointer| host.pointer(pointer).and_then(Value::as_f64).unwrap_or_else(|| panic!("{pointer}: {host}"));
    assert!(figure("/cpu/cores") >= 1.0 && host["gpus"].is_array());
    assert!(["/cpu/percent", "/process/cpu_percent"].iter().all(|share| (0.0..=100.0).contains(&figure(share))));
    for used in ["/memory/used", "/process/memory"] {
        assert!((1e6..=figure("/memory/total")).contains(&figure(used)), "{host}");
    }
}

#[tokio::test]
async fn admins_read_the_servers_log_which_outlasts_a_restart_and_holds_no_set_up_token() {
    let mut process = Process::prepare().await;
    let with_password = process.environment.clone();
    process.environment.retain(|(name, _)| *name != "LINGSHU_ADMIN_PASSWORD");
    process.start().await;
    let token = process.log.split_once("token=").unwrap().1.split_whitespace().next().unwrap().to_owned();
    process.kill().await;
    process.environment = with_password;
    process.start().await;

    let admin = Client::logged_in(&process.url, "admin").await;
    let find =
        async |query: &str| admin.get(&format!("/server/logs?{query}")).await["items"].as_array().unwrap().clone();
    let starts = find("q=LISTENING&level=info").await;
    assert_eq!(column(&starts, "level"), ["info", "info"]);
    assert!(text(&starts[1]["message"]).starts_with(&format!("listening on {},", process.url)));
    assert_eq!(find("q=listening&limit=1").await, starts[1..]);
    assert!(find("q=listening&level=warn").await.is_empty());
    let whole = admin.request("GET", "/server/logs/download").send().await.unwrap().text().await.unwrap();
    assert!(whole.contains(&process.url) && !whole.contains(&token), "{whole}");
}
