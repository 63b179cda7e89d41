use std::time::Duration;

use super::*;

const MEMORY: &str = "/files/memory.md";
const WRITTEN: &str = r#"# Rules / 规则

## Safety / 安全

- Keep data in.
  enforce: {deny: {host: "*", except: ["erp.example.com", "10.0.0.0/8"]}}

## Resource / 资源

- 最多运行五分钟
  enforce: {cap: {time: "5m"}}

## Environment / 环境

## 文风

category: {description: "How to write", deletable: true, compressible: false, can_disable: true, priority: 50}

- Answer in two parts:
  - the figure

  - its source
  when: {weekdays: [1, 2]}
  enabled: false

## Execution / 执行

## Experience / 经验

- Mondays are slow.
"#;

async fn furnished(server: &Server) -> Agent {
    let agent = Agent::new(server, "a").await;
    assert_eq!(agent.ok("PUT", MEMORY, json!({"text": WRITTEN, "password": PASSWORD})).await["text"], WRITTEN);
    agent
}

#[tokio::test]
async fn an_edited_file_changes_only_what_was_edited() {
    let server = Server::new().await;
    let agent = furnished(&server).await;
    let before = agent.list("/rules").await;
    assert_eq!(before[2]["text"], "Answer in two parts:\n- the figure\n\n- its source");
    server.skip(60);
    assert_eq!(agent.ok("PUT", MEMORY, json!({"text": WRITTEN.replace('\n', "\r\n")})).await["version"], 2);

    let edited = WRITTEN.replace("五分钟", "十分钟").replace("5m", "10m").replace("- Mondays", "- New.\n- Mondays");
    assert_eq!(agent.refusal("PUT", MEMORY, json!({"text": edited, "version": 1})).await, "409 conflict");
    assert_eq!(agent.ok("PUT", MEMORY, json!({"text": edited, "version": 2})).await["text"], edited);
    let after = agent.list("/rules").await;
    assert_eq!([&after[0], &after[2], &after[4]], [&before[0], &before[2], &before[3]]);
    assert!(after[1]["id"] == before[1]["id"] && after[1]["updated_at"] != before[1]["updated_at"]);
}

#[tokio::test]
async fn any_text_comes_back_from_the_file_as_it_was() {
    let server = Server::new().await;
    let (agent, copy) = (Agent::new(&server, "a").await, Agent::new(&server, "b").await);
    let odd = "\"q\" \\ # {x}: \u{85}\u{2028}\u{7f}\u{feff}\t“😀”";
    agent.ok("POST", "/rule-categories", with(custom("# 1. <!-- x", 5), json!({"description": odd}))).await;
    let lines = [
        "enforce: {deny: {}}",
        "when: it rains",
        "\\when: x",
        "\\\\server\\share",
        "- enabled: false",
        "## Safety",
        "安全",
        "- nested",
        "1. first",
        "<!-- note",
        "---",
        "-",
        "Json: {\"a\": 1}",
        "[ ] to do",
        "a\n\n\n    deep\n\ttab",
        "x\n  when: later",
        "x\n\u{3000}缩进",
        "\u{feff}mark",
        odd,
    ];
    for line in lines {
        agent.add("experience", line).await;
        agent.add("# 1. <!-- x", &format!("Before\n{line}\nafter")).await;
    }
    let argument = json!({"name": odd, "contains": ["no", "010", "drop table"], "above": 1e21});
    let enforce = json!({"ask": {"argument": argument}, "cap": {"time": 90, "tokens": i64::MAX}});
    let dragged = agent.ok("POST", "/rules", json!({"category": "resource", "text": "x", "enforce": enforce})).await;
    agent.ok("POST", &format!("{}/move", at(&dragged)), json!({"before": agent.list("/rules").await[25]["id"]})).await;

    let (file, version) = (json!({"text": agent.memory().await}), agent.version().await);
    assert_eq!(agent.ok("PUT", MEMORY, file.clone()).await["version"], version);
    copy.ok("PUT", MEMORY, file).await;
    let keys = "category text enforce when enabled";
    assert_eq!(super::lines(&copy.list("/rules").await, keys), super::lines(&agent.list("/rules").await, keys));
    assert_eq!(copy.list("/rule-categories").await, agent.list("/rule-categories").await);
}

#[tokio::test]
async fn a_plain_list_under_headings_is_read_in_either_language() {
    let server = Server::new().await;
    for (number, file) in [
        "## Execution rules\n* 1.5 s is enough\n* Retry once\n\n## Experience\n+ 先核对单位\n",
        "\u{feff}# 我的规则\r\n\r\n### 任务执行规则\r\n1. 1.5 s is enough\r\n2) Retry once\r\n### 经验规则\r\n1、先核对单位",
        "执行规则：\n1.5 s is enough\nRetry once\n\n经验：\n先核对单位\n",
        "**Execution:**\n  - 1.5 s is enough\n  - Retry once\n<!-- a\n- note -->\n---\n二、经验 (Experience)\n•先核对单位\n-\n",
        "EXECUTION\n=====\n\t1.5 s is enough\n\tRetry once\n#经验\n-先核对单位",
    ]
    .into_iter()
    .enumerate()
    {
        let agent = Agent::new(&server, &format!("agent {number}")).await;
        agent.ok("PUT", MEMORY, json!({"text": file})).await;
        let read = lines(&agent.list("/rules").await, "category text");
        assert_eq!(read, ["execution 1.5 s is enough", "execution Retry once", "experience 先核对单位"], "{file}");
    }
    let agent = Agent::new(&server, "a").await;
    for settings in ["enforce: {deny: {skill: http.*}}", "  - enforce:\n      deny:\n        skill: http.*"] {
        agent.ok("PUT", MEMORY, json!({"text": format!("## Execution\n- No web\n{settings}\n- Next")})).await;
        let read = lines(&agent.list("/rules").await, "text enforce");
        assert_eq!(read, [r#"No web {"deny":{"skill":"http.*"}}"#, "Next null"]);
    }
}

#[tokio::test]
async fn a_file_that_cannot_be_read_is_refused_at_its_line() {
    let server = Server::new().await;
    let agent = Agent::new(&server, "a").await;
    for (file, said) in [
        ("", "rules must stand under the heading of a category"),
        ("# Title\n- Lost", "line 2: rules must stand under"),
        ("## Experience\n- a\n## Saftey\n- b", "line 3: there is no category `Saftey`. Did you mean `safety`?"),
        (
            "## Execution\n\n- a\n  enfroce: {deny: {skill: x}}",
            "line 3: `enfroce` is not a key here. Did you mean `enforce`?",
        ),
        ("## Execution\n- a\n- b\n  enforce：{deny: {skill: x}}", "line 4: there is a full-width colon"),
        ("## Execution\n- a\n  enforce: {cap: {time: soon}}", "line 2: \"soon\" is not a length of time"),
        ("## Execution\nenforce: {cap: {time: 5m}}", "line 1: a setting under this heading belongs to no rule"),
        ("## Execution\n- a\n  enforce: {deny: {skill: “http.*”}}", "line 2: this setting has the mark `“`"),
        ("安全规则：\n不得外传\n其他：\n随意", "line 3: there is no category `其他`"),
        ("## Execution\n<!-- open\n- a", "line 2: this comment is never closed"),
    ] {
        let (status, refusal) = agent.call("PUT", MEMORY, json!({"text": file})).await;
        assert!(status == 422 && text(&refusal["detail"]).contains(said), "{file}: {refusal}");
    }
    assert_eq!(agent.version().await, 1);
}

#[tokio::test]
async fn an_import_that_would_weaken_a_safety_rule_is_refused_by_name() {
    let server = Server::new().await;
    let agent = furnished(&server).await;
    let rule = &WRITTEN[WRITTEN.find("- Keep").unwrap()..WRITTEN.find("\n## Resource").unwrap()];
    for weaker in [
        WRITTEN.replace(rule, ""),
        WRITTEN.replace(rule, "") + rule,
        WRITTEN.replace(rule, "- Keep data in.\n"),
        WRITTEN.replace(rule, &format!("{rule}  enabled: false\n")),
        WRITTEN.replace(rule, &format!("{rule}  when: {{weekdays: [7]}}\n")),
        WRITTEN.replace("data in.", "data in, mostly."),
        WRITTEN.replace("10.0.0.0/8", "0.0.0.0/0"),
    ] {
        let (status, refusal) = agent.call("PUT", MEMORY, json!({"text": weaker, "password": PASSWORD})).await;
        assert!(status == 403 && text(&refusal["detail"]).contains("safety rule `Keep data in.`"), "{refusal}");
    }
    assert_eq!(audited(&server, "/audit", "rule.refused").await.len(), 7);
    let stronger = WRITTEN.replace(rule, &format!("- No mail.\n{rule}"));
    assert_eq!(agent.refusal("PUT", MEMORY, json!({"text": stronger})).await, "403 password_needed");
    assert_eq!(agent.memory().await, WRITTEN);
}

#[tokio::test]
async fn the_soul_is_imported_and_leaves_the_settings_alone() {
    let server = Server::new().await;
    let agent = Agent::new(&server, "a").await;
    agent.ok("PUT", "", json!({"name": "a", "duties": "Sum the figures.", "skills": ["file.read"]})).await;
    let soul = text(&agent.get("/files/soul.md").await["text"]).to_owned();
    assert_eq!(agent.ok("PUT", "/files/soul.md", json!({"text": soul})).await["version"], 2);
    agent.ok("PUT", "/files/soul.md", json!({"text": soul.replace("Sum", "Check")})).await;
    assert_eq!(lines(&[agent.get("").await], "name duties skills"), [r#"a Check the figures. ["file.read"]"#]);
    assert_eq!(agent.refusal("GET", "/files/secret.key", Value::Null).await, "404 not_found");
}

#[tokio::test]
async fn the_copies_on_disk_follow_the_database_and_no_task_can_write_them() {
    let mut server = Server::new().await;
    let (agent, gone) = (furnished(&server).await, Agent::new(&server, "gone").await);
    let space = text(&server.list("/users").await[0]["space"]).to_owned();
    let folder = server.config.location.data.join("agents").join(&space);
    let [soul, memory] = ["soul.md", "memory.md"].map(|name| folder.join(&agent.id).join(name));
    let read = |path| std::fs::read_to_string(path).unwrap_or_default();
    let own_soul = text(&agent.get("/files/soul.md").await["text"]).to_owned();
    assert_eq!([read(&soul), read(&memory)], [own_soul.as_str(), WRITTEN]);
    assert!(folder.join(text(&server.list("/agents").await[0]["id"])).join("soul.md").exists());

    for path in [memory.display().to_string(), format!("../../agents/{space}/{}/memory.md", agent.id)] {
        let write = json!({"id": "a", "skill": "file.write", "with": {"path": path, "content": "x"}});
        assert_eq!(server.run(json!({"steps": [write]})).await["status"], "failed");
    }
    gone.ok("DELETE", "", Value::Null).await;
    let left = folder.join(&gone.id);
    assert!(!left.exists());

    std::fs::create_dir(&left).unwrap();
    std::fs::remove_file(&soul).unwrap();
    std::fs::write(&memory, "## Experience\n").unwrap();
    server.restart(Duration::ZERO).await;
    let is_mended = async || (read(&soul) == own_soul && read(&memory) == WRITTEN && !left.exists()).then_some(());
    eventually("the files to be mended", is_mended).await;
    assert_eq!(agent.seen_by(&server).memory().await, WRITTEN);
}
