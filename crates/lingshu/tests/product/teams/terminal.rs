use super::*;

#[tokio::test]
async fn the_command_line_makes_a_team_and_works_in_it() {
    let process = Process::new().await;
    let admin = Client::logged_in(&process.url, "admin").await;
    admin.new_member("wang").await;
    let run = async |args: &[&str]| {
        let mut command = process.command(args);
        command.0.env("LINGSHU_TOKEN", &admin.token);
        command.output("").await
    };
    let rows = async |args: &[&str], keys: &str| {
        let output = run(&[args, &["--json"]].concat()).await;
        assert_eq!(output.code, 0, "{}", output.stderr);
        lines(&serde_json::from_str::<Vec<Value>>(&output.stdout).unwrap(), keys)
    };
    let [id] = rows(&["teams", "create", "运维"], "id").await.try_into().unwrap();
    assert_eq!(rows(&["teams", "create", "夜班", "--parent", "运维"], "parent").await, [id.as_str()]);
    assert_eq!(rows(&["teams", "list"], "name role").await, ["运维 admin", "夜班 admin"]);
    rows(&["teams", "add", "运维", "wang"], "role").await;
    rows(&["teams", "add", "运维", "wang", "--role", "viewer"], "role").await;
    assert_eq!(rows(&["teams", "members", "运维"], "username role").await, ["admin admin", "wang viewer"]);
    assert_eq!(run(&["teams", "remove", "运维", "wang"]).await.code, 0);
    assert!(run(&["teams", "remove", "运维", "admin"]).await.stderr.contains("last admin"));

    admin.within(&id).task(simple("shared")).await;
    assert_eq!(rows(&["tasks", "list", "--team", "运维"], "name").await, ["shared"]);
    assert!(rows(&["tasks", "list"], "name").await.is_empty());
    assert!(run(&["tasks", "list", "--team", "none"]).await.stderr.contains("you are in no team called `none`"));
}
