use super::*;

#[tokio::test]
async fn the_command_line_exports_imports_and_rolls_back() {
    let mut server = Process::new().await;
    let client = Client::logged_in(&server.url, "admin").await;
    server.environment.push(("LINGSHU_TOKEN", client.token.clone()));
    let agent = Agent::new(&client, "分析员").await;
    let run = async |args: &[&str], input| server.command(&[&["agents"], args].concat()).output(input).await;

    assert_eq!(run(&["export", "分析员", "out"], "").await.code, 0);
    let memory = server.home.path().join("out/memory.md");
    assert_eq!(std::fs::read_to_string(&memory).unwrap(), agent.memory().await);
    std::fs::write(&memory, encoding_rs::GBK.encode("安全规则：\n不得把数据发送到外部\n经验规则：\n先核对单位\n").0)
        .unwrap();
    assert!(run(&["export", "分析员", "out"], "").await.stderr.contains("--force"));
    let imported = run(&["import", "分析员", "out/soul.md", "out/memory.md"], PASSWORD).await;
    assert_eq!(imported.code, 0, "{}", imported.stderr);
    assert!(run(&["rules", "分析员", "--search", "单位"], "").await.stdout.contains("先核对单位"));

    assert!(run(&["rollback", "分析员", "1"], "").await.stderr.contains("kept the safety rule: 不得把数据发送到外部"));
    assert_eq!(agent.texts().await, ["不得把数据发送到外部"]);
    assert_eq!(run(&["versions", "分析员"], "").await.stdout.lines().count(), 4);
    std::fs::write(&memory, "stray").unwrap();
    assert_eq!(run(&["import", "分析员", "out/memory.md"], "").await.code, 2);
}
