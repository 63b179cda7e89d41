//! The real binary, killed with SIGKILL.

use serde_json::json;

use crate::support::model::*;
use crate::support::*;

pub(super) async fn started(model: &Model) -> (Process, Client) {
    let mut process = Process::prepare().await;
    process.environment.extend(model.environment());
    process.start().await;
    let client = Client::logged_in(&process.url, "admin").await;
    (process, client)
}

async fn crash(process: &mut Process, client: &mut Client) {
    process.kill().await;
    process.start().await;
    client.url.clone_from(&process.url);
}

fn post(mock: &Mock, path: &str) -> Reply {
    call("http_request", json!({"url": format!("{}{path}", mock.url), "method": "POST"}))
}

#[tokio::test]
async fn a_turn_goes_on_after_a_crash_in_its_loop_and_another_while_it_awaits_approval() {
    let mock = Mock::new().await;
    let model = Model::new([post(&mock, "/ok/1"), Reply::Stalled("…"), post(&mock, "/ok/2"), say("done")]).await;
    let (mut process, mut client) = started(&model).await;
    let run = client.send(&client.conversation(json!(["http.request"]), "dangerous").await, "go").await;
    client.decide("approve").await;
    model.until_asked(2).await;
    crash(&mut process, &mut client).await;

    let approval = client.approval().await;
    crash(&mut process, &mut client).await;
    assert_eq!((client.approval().await, mock.paths()), (approval, vec!["/ok/1".to_owned()]));
    client.decide("approve").await;
    assert_eq!(client.until(&run, "succeeded").await["output"]["text"], "done");
    assert_eq!((mock.paths(), model.requests().len()), (vec!["/ok/1".to_owned(), "/ok/2".to_owned()], 4));
    assert_eq!(model.requests()[1], model.requests()[2]);
}

#[tokio::test]
async fn a_write_that_a_crash_cut_off_is_left_to_a_person() {
    let mock = Mock::new().await;
    let model = Model::new([post(&mock, "/hang"), say("left it")]).await;
    let (mut process, mut client) = started(&model).await;
    let run = client.send(&client.conversation(json!(["http.request"]), "none").await, "go").await;
    mock.until_hit("/hang", 1).await;
    crash(&mut process, &mut client).await;
    assert_eq!(client.until(&run, "interrupted").await["steps"][1]["uncertain"], true);
    client.resume(&run, Some("skip")).await;
    assert_eq!(client.until(&run, "succeeded").await["degraded"], true);
    assert!(mock.count("/hang") == 1 && model.told("tool")[0].starts_with("A person chose to go on"));
}
