use serde_json::{Value, json};

use super::skill_md;
use crate::support::model::*;
use crate::support::*;

const SECRET: &str = "sk-a-long-secret";

fn running(with: Value) -> Value {
    json!({"steps": [{"id": "a", "skill": "pack.run", "with": with}]})
}

#[tokio::test]
async fn a_script_is_a_step_that_reads_its_pack_and_writes_only_among_the_users_files() {
    let server = Server::new().await;
    let member = server.new_member("member").await;
    let script = "\u{feff}cat \"$PACK_DIR/words.txt\" > out.txt\r\necho \"$1|$KEY|${#KEY}\"\r\n";
    let pack = member.pack("p", "requires: {env: [KEY]}", json!({"scripts/go.sh": script, "words.txt": "hi"})).await;
    let step = running(json!({"pack": "p", "args": ["$(two) words"]}));
    assert!(text(&member.run(step.clone()).await["error"]).contains("lacks KEY"));

    member.key("key", SECRET).await;
    member.bind(&pack, json!({"KEY": "key"})).await;
    let run = member.run(step).await;
    assert_eq!(run["output"]["stdout"], "$(two) words|[secret]|16\n", "{run}");
    let log = member.get(&format!("/runs/{}/logs", text(&run["id"]))).await;
    assert!(log.to_string().contains("[secret]") && !format!("{run}{log}").contains(SECRET));

    let command = "cat out.txt {baseDir}/words.txt; echo no > $PACK_DIR/words.txt || echo \" $1 $PACK_DIR\"";
    let run = member.run(running(json!({"pack": "p", "command": command, "args": ["refused"]}))).await;
    let folder = text(&run["output"]["stdout"]).strip_prefix("hihi refused ").unwrap().trim();
    assert!(!std::path::Path::new(folder).exists());
}

#[tokio::test]
async fn a_model_runs_a_pack_after_approval_and_never_sees_its_key() {
    let run_it = call("pack_run", json!({"pack": "p", "command": "echo got $KEY"}));
    let model = Model::new([run_it.clone(), say("done")]).await;
    let server = model.server(false).await;
    server.key("key", SECRET).await;
    server.bind(&server.pack("p", "requires: {env: [KEY]}", json!({})).await, json!({"KEY": "key"})).await;
    let run = server.send(&server.conversation(json!(["pack.*", "shell.run"]), "dangerous").await, "go").await;
    server.decide("approve").await;
    server.until(&run, "succeeded").await;
    assert!(model.told("tool")[0].contains("got [secret]") && !json!(model.requests()).to_string().contains(SECRET));

    for (agent, refusal) in [
        (json!({"name": "keyless", "skills": ["*"], "connections": []}), "lacks KEY"),
        (json!({"name": "no shell", "skills": ["pack.*"]}), "only a pack's scripts"),
    ] {
        model.script([run_it.clone(), say("done")]);
        let conversation = json!({"agent": server.agent(agent).await, "approval": "none"});
        server.ask(text(&server.post("/conversations", conversation).await["id"]), "go").await;
        assert!(model.told("tool")[0].contains(refusal));
    }
}

#[tokio::test]
async fn an_agent_with_no_shell_sets_only_the_variables_that_a_pack_names() {
    let tries = ["REGION", "BASH_ENV"].map(|name| ("pack_run", json!({"pack": "p", "env": {name: "north"}})));
    let model = Model::new([calls(&tries), say("done")]).await;
    let server = model.server(false).await;
    server.pack("p", "primaryEnv: REGION", json!({"go.sh": "echo in the $REGION"})).await;
    server.ask(&server.conversation(json!(["pack.run"]), "none").await, "go").await;
    let told = model.told("tool");
    assert!(told[0].contains("in the north") && told[1].ends_with("only a pack's own variables"), "{told:?}");
}

#[tokio::test]
async fn a_task_file_runs_a_pack_with_no_server() {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir(home.path().join("p")).unwrap();
    for (path, content) in [
        ("p/SKILL.md", skill_md("p", "requires: {env: [KEY]}", "")),
        ("p/go.sh", "echo ${#KEY}".to_owned()),
        ("task.yaml", with(json!({"name": "t"}), running(json!({"pack": "p"}))).to_string()),
        ("keys.yaml", json!([{"name": "KEY", "kind": "variable", "secret": SECRET}]).to_string()),
    ] {
        std::fs::write(home.path().join(path), content).unwrap();
    }
    let ended =
        lingshu(home.path(), &["run", "task.yaml", "--pack", "p", "--connections", "keys.yaml"]).output("").await;
    assert!(ended.stdout.contains("\"json\": 16"), "{} {}", ended.stdout, ended.stderr);
}

#[tokio::test]
async fn a_program_counts_only_if_the_sandbox_can_reach_it() {
    let home = tempfile::tempdir().unwrap();
    let (added, pack) = (home.path().join("added"), home.path().join("SKILL.md"));
    std::fs::create_dir_all(added.join("bin")).unwrap();
    std::fs::copy("/bin/sh", added.join("bin/near")).unwrap();
    std::fs::copy("/bin/sh", home.path().join("far")).unwrap();
    std::os::unix::fs::symlink(home.path().join("far"), added.join("bin/linked")).unwrap();
    std::fs::write(pack, skill_md("p", "requires: {bins: [near, far, linked]}", "")).unwrap();
    let mut command = lingshu(home.path(), &["skill", "check", "SKILL.md", "--json"]);
    command.0.env("LINGSHU_SANDBOX_PROGRAMS", added).env("PATH", home.path());
    let checked: Value = serde_json::from_str(&command.output("").await.stdout).unwrap();
    assert_eq!(checked["missing"], json!(["far", "linked"]));
}
