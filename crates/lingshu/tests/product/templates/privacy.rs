use base64::prelude::*;
use lingshu_core::Schema;

use super::*;

const MARKER: &str = "zebra-lantern-quartz";

#[tokio::test]
async fn no_credential_token_or_sample_travels_and_the_importer_binds_their_own() {
    let (server, theirs, mine) = (open_server().await, Mock::new().await, Mock::new().await);
    let (author, importer) = (server.new_member("author").await, server.new_member("importer").await);
    let credential = connect(&author, "erp", &theirs.url, "the-authors-secret").await;
    let document = json!({"name": "orders", "steps": [
        step("get", "http.request", json!({"connection": credential, "url": "/ok/orders?access_token=pasted"})),
        set("sample", json!([{"customer": "Northwind", "total": 7}])),
    ]});
    let task = saved(&author, document).await;
    assert_eq!(run(&author, &task, json!({})).await["status"], "succeeded");
    let preview = author.post(&format!("{task}/publish/preview"), json!({"category": "tests"})).await;
    let flagged = ["task.steps[1].with.value sample sample_1", "task.steps[0].with.connection connection http_1"];
    assert_eq!(
        rows(&preview["removed"], "field why slot"),
        [&flagged[..], &["task.steps[0].with.url token token_1"]].concat()
    );
    let template = publish(&author, &task, json!({"digest": preview["digest"]})).await;
    let file = file_of(&importer, &template).await;
    for private in [&credential, "erp", "the-authors-secret", "pasted", "Northwind", host(&theirs)] {
        assert!(!file.contains(private), "{private} in {file}");
    }

    // Though the importer has a connection of the very same name.
    connect(&importer, "erp", &mine.url, "the-importers-secret").await;
    let made = importer.post(&format!("/templates/{template}/import"), json!({})).await;
    assert_eq!((&made["state"], &made["confined"]), (&json!("stopped"), &json!(true)));
    let task = format!("/tasks/{}", text(&made["id"]));
    for action in ["start", "runs"] {
        let (status, refusal) = importer.call("POST", &format!("{task}/{action}"), json!({})).await;
        assert!(status == 422 && text(&refusal["detail"]).contains("`http_1`, `sample_1`, `token_1`"), "{refusal}");
    }
    let bind =
        async |bindings: Value| importer.call("PUT", &format!("{task}/bindings"), json!({"bindings": bindings})).await;
    for wrong in [json!({"http_1": credential}), json!({"http_2": "erp"}), json!({"token_1": ["a"]})] {
        assert_eq!(bind(wrong).await.0, 422);
    }
    let origin = bind(json!({"http_1": "erp", "token_1": "mine"})).await.1;
    assert_eq!(
        rows(&origin["slots"], "name bound open"),
        ["http_1 erp false", "sample_1 null true", "token_1 mine false"]
    );
    assert_eq!(bind(json!({"sample_1": [{"total": 1}]})).await.1["edited"], false);
    assert_eq!(run(&importer, &task, json!({})).await["output"], json!([{"total": 1}]));
    assert_eq!(
        (theirs.hits().len(), mine.hits()[0].headers["authorization"].to_str().unwrap()),
        (1, "Bearer the-importers-secret")
    );
}

/// Each way to put `marker` in one place of a value that `schema` describes, over what `base` has there.
fn plantings(schema: &Value, base: &Value, marker: &str) -> Vec<Value> {
    let kinds = schema["type"].to_string();
    let allows = |kind| schema.get("type").is_none() || kinds.contains(kind);
    let mut all = Vec::from_iter((allows("string") && schema.get("enum").is_none()).then(|| json!(marker)));
    let put =
        |key: &str, value: Value| with(if base.is_object() { base.clone() } else { json!({}) }, json!({key: value}));
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        all.extend(plantings(property, &base[key], marker).into_iter().map(|value| put(key, value)));
    }
    let more = &schema["additionalProperties"];
    if more.is_object() {
        all.extend(plantings(more, &json!({}), marker).into_iter().map(|value| put("any", value)));
        all.push(put(marker, if more["type"] == "object" { json!({}) } else { json!("x") }));
    } else if allows("object") && schema.get("properties").is_none() {
        all.extend([put(marker, json!(1)), put("any", json!([{"deep": marker}]))]);
    }
    if kinds.contains("array") {
        all.extend(plantings(&schema["items"], &base[0], marker).into_iter().map(|item| json!([item])));
    }
    all
}

/// The least that a schema asks for.
fn least(schema: &Value) -> Value {
    let kind = schema["type"].as_str().or(schema["type"][0].as_str()).unwrap_or("string");
    let required = schema["required"].as_array().into_iter().flatten().map(text);
    match kind {
        _ if schema["enum"].is_array() => schema["enum"][0].clone(),
        _ if schema["format"] == "period" => json!("1m"),
        "object" => required.map(|key| (key.to_owned(), least(&schema["properties"][key]))).collect(),
        "array" => json!([least(&schema["items"])]),
        "integer" | "number" => json!(1),
        "boolean" => json!(true),
        _ => json!("x"),
    }
}

#[tokio::test]
async fn a_marker_in_any_field_of_a_task_an_agent_or_a_rule_is_in_no_template_file_or_reply() {
    let server = open_server().await;
    let reader = server.new_member("reader").await;
    connect(&server, "vault", "https://vault.example.com", MARKER).await;
    let base = json!({
        "name": "t", "steps": [set("a", json!(1))], "on_failure": [set("b", json!(1))],
        "alerts": {"channels": [{"connection": "c"}]},
    });
    let mut tasks = plantings(Schema::of::<lingshu_task::Document>().json(), &base, MARKER);
    for trigger in [json!({"mqtt": {"connection": "c", "topic": "t"}}), json!({"file": {"folder": "in"}})] {
        let schema = Schema::of::<lingshu_task::Document>();
        let triggers = plantings(&schema.json()["properties"]["triggers"], &json!([trigger]), MARKER);
        tasks.extend(triggers.into_iter().map(|triggers| with(base.clone(), json!({"triggers": triggers}))));
    }
    for entry in server.app.engine.registry.entries() {
        let mut base = least(entry.schema.json());
        if entry.spec.name == "task.run" {
            base["task"] = json!(server.task(json!({"name": MARKER, "steps": [set("a", json!(1))]})).await);
        }
        let steps = plantings(entry.schema.json(), &base, MARKER).into_iter().map(|it| step("a", entry.spec.name, it));
        tasks.extend(steps.map(|step| json!({"name": "t", "steps": [step]})));
    }
    let (mut sources, mut refused) = (Vec::new(), 0);
    for task in tasks {
        match server.call("POST", "/tasks", task).await {
            (201, task) => sources.push(format!("/tasks/{}", text(&task["id"]))),
            _ => refused += 1,
        }
    }
    let agents = plantings(Schema::of::<lingshu_gate::Agent>().json(), &json!({}), MARKER);
    for (number, agent) in agents.into_iter().chain([json!({"skills": [format!("api.{MARKER}.{MARKER}")]})]).enumerate()
    {
        match server.call("POST", "/agents", with(json!({"name": format!("a{number}")}), agent)).await {
            (201, agent) => sources.push(format!("/agents/{}", text(&agent["id"]))),
            _ => refused += 1,
        }
    }
    let ruled = server.agent(json!({})).await;
    let rule = json!({"category": "execution", "text": "t", "enforce": {"deny": {"skill": "http.*"}}});
    for marker in [MARKER.to_owned(), format!("{MARKER}:443"), format!("api.{MARKER}.*")] {
        for rule in plantings(Schema::of::<lingshu_gate::RuleTerms>().json(), &rule, &marker) {
            server.call("POST", &format!("/agents/{ruled}/rules"), rule).await;
        }
    }
    assert!(server.list(&format!("/agents/{ruled}/rules")).await.len() > 40);
    sources.extend([format!("/agents/{ruled}"), saved(&server, with(base, json!({"agent": ruled}))).await]);
    assert!(sources.len() > 300 && refused * 2 < sources.len(), "{} planted, {refused} refused", sources.len());

    let own = json!({
        "with_agent": true, "category": MARKER, "tags": [MARKER], "contributor": MARKER, "note": MARKER,
        "about": {"secret_1": MARKER},
    });
    for source in &sources {
        let preview = server.post(&format!("{source}/publish/preview"), own.clone()).await;
        let template = publish(&server, source, own.clone()).await;
        let shown = reader.get(&format!("/templates/{template}")).await;
        let all = format!("{preview} {shown} {}", file_of(&reader, &template).await);
        assert!(!all.contains(MARKER), "{all}");
    }
    for path in ["/templates", "/templates/history"] {
        assert!(!json!(reader.list(path).await).to_string().contains(MARKER));
    }
    assert_eq!(reader.list(&format!("/templates?q={MARKER}")).await.len(), 0);
    for agent in sources.iter().filter(|source| source.starts_with("/agents")) {
        for file in ["soul.md", "memory.md"] {
            assert!(!server.get(&format!("{agent}/files/{file}")).await.to_string().contains(MARKER));
        }
    }
}

/// What a step's arguments become, with `█` for each slot.
async fn cleaned(server: &Server, skill: &str, arguments: Value) -> Value {
    let task = saved(server, json!({"name": "t", "steps": [step("a", skill, arguments)]})).await;
    let preview = server.post(&format!("{task}/publish/preview"), json!({})).await;
    let mut with = preview["template"]["task"]["steps"][0]["with"].to_string();
    for slot in preview["template"]["slots"].as_array().unwrap() {
        with = with.replace(&format!("<slot:{}>", text(&slot["name"])), "█");
    }
    serde_json::from_str(&with).unwrap()
}

#[tokio::test]
async fn what_is_private_is_known_by_its_looks_and_honest_text_stays() {
    let server = open_server().await;
    let secret = "p@ss/word 口令";
    connect(&server, "erp-prod", "https://erp.acme.cn/api", secret).await;
    let encoded = [
        format!("a ⟦{}⟧ b", BASE64_STANDARD.encode(format!("user:{secret}"))),
        format!("⟦{}⟧", BASE64_URL_SAFE_NO_PAD.encode(secret)),
        format!("⟦{}⟧", String::from_iter(secret.bytes().map(|byte| format!("{byte:02X}")))),
        format!("?x=⟦{}⟧", String::from_iter(secret.bytes().map(|byte| format!("%{byte:02x}")))),
        format!("use ⟦{secret}⟧."),
    ];
    let cases = include_str!("texts.txt").lines().filter(|line| !line.starts_with('#') && !line.is_empty());
    let mut wrong = Vec::new();
    for case in cases.map(str::to_owned).chain(encoded) {
        let expected = String::from_iter(
            case.split('⟦').map(|part| part.split_once('⟧').map_or(part.to_owned(), |it| format!("█{}", it.1))),
        );
        let written = case.replace(['⟦', '⟧'], "");
        let got = cleaned(&server, "llm.generate", json!({"prompt": written})).await["prompt"].take();
        wrong.extend((got != expected).then(|| format!("{case}\n{got}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));

    let request = |[bearer, key, pin]: [Value; 3]| {
        json!({
            "url": "https://api.example.com/v1", "headers": {"Authorization": bearer, "X-Api-Key": key, "Accept": "text/csv"},
            "body": {"password": pin, "max_tokens": 100, "token": "{{ input.token }}", "page_size": "20"},
        })
    };
    let written = request([json!("Bearer abc"), json!("k"), json!(8642)]);
    assert_eq!(cleaned(&server, "http.request", written).await, request([json!("Bearer █"), json!("█"), json!("█")]));
    let command = |token: &str| json!({"command": ["tool", "--token", token, "--name", "daily"]});
    assert_eq!(cleaned(&server, "shell.run", command("letmein")).await, command("█"));
    let code = json!({"code": "const token = input.token; return rows.filter((row) => row.internal && !row.private)"});
    assert_eq!(cleaned(&server, "js.run", code.clone()).await, code);
    let sql = "select * from erp_prod.users u where u.password = :password and u.local = 1";
    assert_eq!(cleaned(&server, "sql.query", json!({"connection": "db", "sql": sql})).await["sql"], sql);
}

#[tokio::test]
async fn the_author_marks_more_keeps_samples_and_shares_only_what_was_previewed() {
    let server = open_server().await;
    let document = json!({
        "name": "Report for Harbour Unit", "triggers": [{"schedule": "每天早上8点"}],
        "inputs": {"unit": {"default": "A7"}, "source": {"default": "in.csv"}, "limit": {"type": "integer", "default": 85}},
        "steps": [step("tell", "notify.send", json!({"connection": "mail", "to": ["duty"], "message": "Harbour Unit is ready"}))],
    });
    let task = saved(&server, document.clone()).await;
    let choices =
        json!({"remove": ["Harbour Unit"], "keep": ["task.inputs.source.default"], "about": {"value_1": "Your unit"}});
    let preview = server.post(&format!("{task}/publish/preview"), choices.clone()).await;
    let template = &preview["template"];
    assert_eq!(
        (&template["name"], &preview["suggested_tags"]),
        (&json!("Report for ***"), &json!(["scheduled", "notification"]))
    );
    let defaults = ["unit", "source", "limit"].map(|name| &template["task"]["inputs"][name]["default"]);
    assert_eq!(json!(defaults), json!(["<slot:sample_1>", "in.csv", 85]));
    let sent = json!({"connection": "<slot:connection_1>", "to": ["<slot:recipient_1>"], "message": "<slot:value_1> is ready"});
    assert_eq!((&template["task"]["steps"][0]["with"], &template["slots"][3]["about"]), (&sent, &json!("Your unit")));

    server.ok("PUT", &task, with(document, json!({"description": "每日设备巡检"}))).await;
    let stale = with(choices, json!({"digest": preview["digest"]}));
    assert_eq!(server.refusal("POST", &format!("{task}/publish"), stale).await, "409 stale_digest");
    assert_eq!(
        server.post(&format!("{task}/publish"), json!({})).await["tags"],
        json!(["设备", "巡检", "定时", "通知"])
    );

    // What was marked once stays out of later versions.
    publish(&server, &task, json!({"remove": ["Harbour Unit"]})).await;
    for (later, name) in [(json!({}), "Report for ***"), (json!({"forget_removed": true}), "Report for Harbour Unit")] {
        assert_eq!(server.post(&format!("{task}/publish/preview"), later).await["template"]["name"], name);
    }
}
