use lingshu_template::Template;

use super::*;

const IMPORT: &str = "/templates/file/import";

fn report(value: &str) -> Value {
    json!({"name": "日报", "steps": [set("a", json!({"text": value, "share": 1.0}))]})
}

#[tokio::test]
async fn a_file_reads_the_same_however_it_was_saved_and_a_bad_one_imports_nothing() {
    let (here, there) = (Server::new().await, Server::new().await);
    let file = file_of(&here, &publish(&here, &saved(&here, report("第一行\n第二行")).await, json!({})).await).await;
    let check = async |bytes: Vec<u8>| send_file(&there, "/templates/file/check", bytes).await;
    let (expected, json) = (check(file.clone().into()).await, serde_json::from_str::<Value>(&file).unwrap());
    assert_eq!((expected.0, &expected.1["template"]["name"]), (200, &json!("日报")));
    let wide = format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [format!("\u{feff}{file}"), file.replace('\n', "\r\n"), file.replace("  ", "\t"), json.to_string()];
    for variant in texts.map(String::into_bytes).into_iter().chain([wide]) {
        assert_eq!(check(variant).await, expected);
    }
    assert_eq!(check(file.replace("1.0", "1").into()).await.0, 200);

    let written = |change: Value| {
        let task = with(json["task"].clone(), change);
        Template { task: Some(task), ..Template::from_file(&file).unwrap() }.to_file().into_bytes()
    };
    let own = step("a", "sql.query", json!({"connection": "ops", "sql": "select 1"}));
    let bad = [
        (file.as_bytes()[..file.len() - 20].to_vec(), "damaged_template", "cut short"),
        (file.replace("第二行", "第三行").into(), "damaged_template", "checksum"),
        (file.replacen(':', "", 1).into(), "damaged_template", "line 2"),
        (file.replace("\"format\": 1", "\"format\": 2").into(), "newer_template", "format 2"),
        (Vec::new(), "not_a_template", "no template"),
        (report("a").to_string().into(), "not_a_template", "no template"),
        (written(json!({"steps": [own]})), "invalid", "`ops` would name something"),
        (written(json!({"steps": [step("a", "no.such", json!({}))]})), "invalid", "no skill `no.such`"),
        (written(json!({"steps": [set("a", json!("<slot:x>"))]})), "invalid", "no slot `x`"),
        (vec![b' '; (8 << 20) + 1], "too_large", "8 MiB"),
    ];
    for (bytes, code, reason) in bad {
        for path in [IMPORT, "/templates/file"] {
            let refusal = send_file(&there, path, bytes.clone()).await.1;
            assert!(refusal["code"] == code && text(&refusal["detail"]).contains(reason), "{refusal}");
        }
    }
    assert_eq!((there.list("/tasks").await.len(), there.list("/templates?mine=true").await.len()), (0, 0));
}

#[tokio::test]
async fn a_later_file_is_the_update_on_another_network() {
    let (here, there) = (Server::new().await, Server::new().await);
    let member = there.new_member("member").await;
    let source = saved(&here, report("one")).await;
    let template = publish(&here, &source, json!({})).await;
    let first = file_of(&here, &template).await;
    let mut document = report("two");
    document["steps"].as_array_mut().unwrap().push(step(
        "keep",
        "file.write",
        json!({"path": "out.txt", "content": "a"}),
    ));
    here.ok("PUT", &source, document).await;
    publish(&here, &source, json!({"replaces": template})).await;
    let second = file_of(&here, &template).await;

    let (status, task) = send_file(&there, IMPORT, &*first).await;
    assert_eq!((status, &task["state"]), (201, &json!("stopped")));
    let updates = send_file(&there, "/templates/file/check", &*second).await.1["updates"].take();
    assert_eq!(
        (&updates["id"], rows(&updates["new_rights"], "text")),
        (&task["id"], vec!["Change out.txt".to_owned()])
    );
    assert_eq!(send_file(&there, IMPORT, &*second).await.1["code"], "needs_consent");
    let (status, updated) = send_file(&there, &format!("{IMPORT}?consent=true"), &*second).await;
    assert_eq!(
        (status, &updated["id"], &updated["steps"][0]["with"]["value"]["text"]),
        (200, &task["id"], &json!("two"))
    );

    let listing = send_file(&there, "/templates/file", &*first).await.1["id"].take();
    let imported = import(&member, text(&listing), json!({})).await;
    assert_eq!(send_file(&there, "/templates/file", &*second).await.1["id"], listing);
    assert_eq!(member.get(&format!("{imported}/origin")).await["update"]["version"], 2);
    assert_eq!(send_file(&there, "/templates/file", &*first).await.1["code"], "already_listed");
    // Nobody else's file takes the listing over.
    assert_ne!(send_file(&member, "/templates/file", &*second).await.1["id"], listing);
}

#[tokio::test]
async fn the_command_line_publishes_exports_checks_imports_and_binds() {
    let process = Process::new().await;
    let client = Client::logged_in(&process.url, "admin").await;
    client
        .task(json!({"name": "ping", "steps": [step("a", "http.request", json!({"url": "http://10.0.0.9/up"}))]}))
        .await;
    assert_eq!(process.command(&["login"]).output(PASSWORD).await.code, 0);
    let templates = async |args: &[&str]| process.command(&[&["templates"], args].concat()).output("").await;
    let published = templates(&["publish", "ping", "--category", "ops", "--json"]).await;
    assert_eq!(published.stderr, "taken out of task.steps[0].with.url: address\n");
    let id = serde_json::from_str::<Value>(&published.stdout).unwrap()[0]["id"].take();
    assert!(templates(&["list", "ping"]).await.stdout.contains(text(&id)));
    assert_eq!(templates(&["export", text(&id), "ping.json"]).await.code, 0);
    assert_eq!(templates(&["export", text(&id), "ping.json"]).await.code, 1);
    assert!(templates(&["check", "ping.json"]).await.stdout.contains("It will:\n  - Reach <slot:address_1>\n"));
    assert!(templates(&["import", "ping.json", "--name", "mine"]).await.stdout.contains("address_1  value  true"));
    assert!(templates(&["bind", "mine", "address_1=example.com"]).await.stdout.contains("false  example.com"));
    std::fs::write(process.home.path().join("cut.json"), "{\"format\": 1,").unwrap();
    let refused = templates(&["check", "cut.json"]).await;
    assert!(refused.code == 2 && refused.stderr.contains("cut short"), "{}", refused.stderr);
}
