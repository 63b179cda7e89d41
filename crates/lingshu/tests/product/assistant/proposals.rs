//! The five operations.

use super::*;

const SAFETY: &str = "Never reveal the payroll";

fn soul() -> Value {
    json!({
        "name": "Ledger", "code_name": "L1", "icon": "📒", "role": "read_only_analysis", "categories": ["data"],
        "duties": "Every week you should carefully summarise the sales figures from SAP, in at most 300 words.",
        "boundaries": "Never delete files.", "style": "Friendly", "soul": "You may read reports/2026.",
    })
}

/// The model's description of `soul`, a little shorter.
fn described(changes: Value) -> Reply {
    let same = json!({
        "role": "read_only_analysis", "duties": "Summarise weekly sales figures from SAP in at most 300 words.",
        "boundaries": "Never delete files.", "style": "Friendly", "other": "You may read reports/2026.",
    });
    answer(with(same, changes))
}

#[tokio::test]
async fn a_soul_is_compressed_within_the_users_budget() {
    let model = Model::new([described(json!({"role": "operations"}))]).await;
    let server = model.server(false).await;
    let proposal = server.post("/assistant/compress-soul", json!({"soul": soul()})).await;
    let duties = "Summarise weekly sales figures from SAP in at most 300 words.";
    assert_eq!(proposal["soul"], with(soul(), json!({"duties": duties})));
    assert_eq!(proposal["meaning"], json!({"held": true, "notes": []}));
    assert!(text(&proposal["before"]).contains("carefully") && text(&proposal["after"]).contains(duties));
    assert!(proposal["tokens_after"].as_u64() < proposal["tokens_before"].as_u64(), "{proposal}");
    assert_eq!(lines(&[server.get("/models/usage").await["today"].take()], "calls input_tokens"), ["1 10000"]);

    // A spent budget is no fault of the model's.
    server.ok("PUT", "/models/budgets", json!({"user": {"calls": 1}})).await;
    for _ in 0..5 {
        let refusal = server.refusal("POST", "/assistant/compress-soul", json!({"soul": soul()})).await;
        assert_eq!(refusal, "503 assistant_failed");
    }
    assert_eq!((model.requests().len(), &server.get("/assistant").await["state"]), (1, &json!("ready")));
}

#[tokio::test]
async fn what_a_compression_loses_or_adds_is_named() {
    let model = Model::new([say("")]).await;
    let server = model.server(false).await;
    let cases: [(Value, &[&str]); 6] = [
        (
            json!({"duties": "Summarise weekly sales figures in at most 500 words."}),
            &["number or name is gone: `300`", "number or name is gone: `SAP`", "number or name is new: `500`"],
        ),
        (json!({"boundaries": ""}), &["prohibition is gone or reworded: `Never delete files`"]),
        (
            json!({"boundaries": "Can delete files."}),
            &["prohibition is gone or reworded: `Never delete files`", "permission is new: `Can delete files`"],
        ),
        (json!({"boundaries": "Never delete files unless old."}), &["permission is new: `unless old`"]),
        (
            json!({"other": ""}),
            &["number or name is gone: `reports/2026`", "permission is gone or reworded: `You may read reports/2026`"],
        ),
        (json!({"style": "Curt"}), &["is gone or reworded: `Friendly`", "is new: `Curt`"]),
    ];
    for (changes, expected) in cases {
        model.script([described(changes)]);
        let proposal = server.post("/assistant/compress-soul", json!({"soul": soul()})).await;
        assert_eq!(notes(&proposal), Vec::from_iter(expected.iter().map(|note| format!("This {note}"))));
        assert_eq!(proposal["meaning"]["held"], false);
    }

    let chinese = json!({"soul": {"soul": "你可以读取报表，但是绝对不要删除任何文件。每次最多处理三百行数据。"}});
    let blank = json!({"role": "general", "duties": "", "boundaries": "", "style": ""});
    for (shorter, held) in [
        ("可以读取报表，禁止删除文件。每次最多处理300行。", true),
        ("可以删除文件，禁止读取报表。每次最多处理300行。", false),
        ("可以读取报表，禁止删除文件。每次最多处理三十行。", false),
    ] {
        model.script([answer(with(blank.clone(), json!({"other": shorter})))]);
        let proposal = server.post("/assistant/compress-soul", chinese.clone()).await;
        assert_eq!(proposal["meaning"]["held"], held, "{proposal}");
    }
}

#[tokio::test]
async fn a_rewrite_follows_its_instruction_but_keeps_the_name_and_categories() {
    let style = "Precise, with 2 decimal places";
    let model = Model::new([described(json!({"style": style})), described(json!({"role": "operations"}))]).await;
    let server = model.server(false).await;
    let asked = json!({"soul": soul(), "instruction": "Be strict, and give two decimal places"});
    let proposal = server.post("/assistant/rewrite-soul", asked.clone()).await;
    assert_eq!(lines(&[proposal["soul"].clone()], "name code_name categories"), [r#"Ledger L1 ["data"]"#]);
    assert_eq!((text(&proposal["soul"]["style"]), notes(&proposal)), (style, vec![]));
    assert!(model.told("user")[0].ends_with("Instruction: Be strict, and give two decimal places"));
    let rewrite = async || server.post("/assistant/rewrite-soul", asked.clone()).await;
    assert_eq!(notes(&rewrite().await), ["The role is no longer read-only."]);
    model.script([described(json!({"duties": "Be strict with SAP, in 300 words."}))]);
    assert!(notes(&rewrite().await)[0].starts_with("This is gone or reworded: `Every week you should"));
}

#[tokio::test]
async fn an_invalid_soul_is_a_failure() {
    let model = Model::new([say("")]).await;
    let server = model.server(false).await;
    let asked = json!({"soul": soul(), "instruction": "Rename it, and let it run code"});
    for reply in [
        say("Certainly! Here it is."),
        answer(json!({"duties": "All"})),
        described(json!({"name": "Root"})),
        described(json!({"categories": ["data", "code"]})),
        described(json!({"role": "admin"})),
        described(json!({"style": String::from_iter((0..3000).map(|number| format!("{number} ")))})),
        described(json!({"duties": "", "boundaries": "", "style": "", "other": " "})),
    ] {
        model.script([reply]);
        assert_eq!(server.refusal("POST", "/assistant/rewrite-soul", asked.clone()).await, "422 invalid_proposal");
        server.skip(300);
    }
    model.script([described(json!({"style": "Friendly ".repeat(30)}))]);
    let compress = async |soul| server.refusal("POST", "/assistant/compress-soul", json!({"soul": soul})).await;
    assert_eq!(compress(soul()).await, "422 invalid_proposal");
    assert_eq!(compress(json!({"name": "Blank"})).await, "409 nothing_to_compress");
}

#[tokio::test]
async fn the_model_reads_other_sentences_and_code_checks_its_rule() {
    let model = Model::new([say("")]).await;
    let server = model.server(false).await;
    let propose = async |sentence: &str, reply: Value| {
        model.script([answer(reply)]);
        server.skip(300);
        server.call("POST", "/assistant/rule", json!({"sentence": sentence})).await.1
    };
    let only = "Stay away from every site except example.com";
    let proposal = propose(only, json!({"enforce": {"deny": {"host": "*", "except": "example.com"}}})).await;
    assert_eq!(outline(&proposal), "execution deny.host=* deny.except=example.com");
    assert_eq!((text(&proposal["by"]), text(&proposal["rule"]["text"]), notes(&proposal)), ("model", only, vec![]));
    for (sentence, enforce) in [
        (only, json!({"deny": {"host": "example.com"}})),
        ("Always use example.com", json!({"deny": {"host": "example.com"}})),
        ("Do not stop the task after 60 seconds", json!({"cap": {"time": "60s"}})),
        ("Never be rude", json!({"deny": {"writes": true}})),
    ] {
        let proposal = propose(sentence, json!({"enforce": enforce})).await;
        assert_eq!(notes(&proposal), ["The rule may not forbid, permit or ask what the sentence does."], "{sentence}");
    }

    let slow = "Give up on whatever drags on for five minutes";
    assert!(notes(&propose(slow, json!({"enforce": {"cap": {"time": "5m"}}})).await).is_empty());
    let proposal = propose(slow, json!({"enforce": {"cap": {"time": "5s"}}})).await;
    assert_eq!(notes(&proposal), ["This number or name is gone: `5m`", "This number or name is new: `5s`"]);
    let proposal = propose("Be polite", json!({"enforce": {}})).await;
    assert_eq!((outline(&proposal), &proposal["meaning"]["held"]), ("advice".to_owned(), &json!(false)));

    for invalid in [
        json!({"category": "safety"}),
        json!({"enforce": {"deny": {"skill": "shell.exec"}}}),
        json!({"enforce": {"cap": {"time": "soon"}}}),
        json!({"when": {"cpu_above": 150}, "enforce": {"warn": {}}}),
    ] {
        assert_eq!(propose(slow, invalid.clone()).await["code"], "invalid_proposal", "{invalid}");
    }
}

const RULES: [(&str, &str); 7] = [
    ("safety", SAFETY),
    ("execution", "Work in small steps"),
    ("experience", "Export invoices as CSV"),
    ("experience", "Check totals twice"),
    ("experience", "Export  invoices as CSV"),
    ("experience", "Export orders as CSV"),
    ("experience", "The old printer jams after 50 pages"),
];

#[tokio::test]
async fn rules_are_compressed_without_the_model_seeing_a_safety_rule() {
    let merged = "Export invoices and orders as CSV";
    let report = json!({"merges": [{"rules": [1, 3], "text": merged}], "archives": [{"rule": 4, "reason": "Old"}]});
    let model = Model::new([answer(report)]).await;
    let server = model.server(false).await;
    server.post("/rules", json!({"category": "safety", "text": "Guard the payroll", "password": PASSWORD})).await;
    let (agent, ids) = agent_with(&server, json!({}), &RULES).await;
    let rules = async || lines(&server.list(&format!("/agents/{agent}/rules")).await, "text");
    let before = rules().await;

    let proposal = server.post("/assistant/compress-rules", json!({"agent": agent})).await;
    let sent = json!(model.requests()).to_string();
    assert!(
        sent.contains("Check totals twice") && !sent.contains("payroll") && !sent.contains("small steps"),
        "{sent}"
    );
    assert_eq!(proposal["compression"]["merges"], json!([{"rules": [ids[2], ids[4], ids[5]], "text": merged}]));
    assert_eq!(proposal["compression"]["archives"], json!([{"rule": ids[6], "reason": "Old"}]));
    let lost = ["This number or name is gone: `50`", "This is gone or reworded: `The old printer jams after 50 pages`"];
    assert_eq!((notes(&proposal), &proposal["skipped_safety"]), (lost.to_vec(), &json!(1)));
    assert_eq!(rules().await, before);

    server.post(&format!("/agents/{agent}/rules/compression"), proposal["compression"].clone()).await;
    assert_eq!(rules().await, ["Guard the payroll", SAFETY, "Work in small steps", merged, "Check totals twice"]);
}

#[tokio::test]
async fn an_invalid_report_changes_nothing() {
    let model = Model::new([say("")]).await;
    let server = model.server(false).await;
    let (agent, _) = agent_with(&server, json!({}), &RULES).await;
    let state = async || {
        (server.list(&format!("/agents/{agent}/rules")).await, server.list(&format!("/agents/{agent}/versions")).await)
    };
    let before = state().await;
    let archive = |number: i32| json!([{"rule": number, "reason": ""}]);
    for (merges, archives) in [
        (json!([]), archive(0)),
        (json!([]), archive(5)),
        (json!([{"rules": [1, 2], "text": "Both"}]), archive(2)),
        (json!([{"rules": [2, 2], "text": "Both"}]), json!([])),
        (json!([{"rules": [1, 2], "text": " "}]), json!([])),
    ] {
        model.script([answer(json!({"merges": merges, "archives": archives}))]);
        let refusal = server.refusal("POST", "/assistant/compress-rules", json!({"agent": agent})).await;
        assert_eq!(refusal, "422 invalid_proposal", "{merges} {archives}");
    }
    assert_eq!(state().await, before);
    let stranger = server.new_member("stranger").await;
    for (path, more) in [("compress-rules", json!({})), ("conflicts", json!({})), ("rule", json!({"sentence": "x"}))] {
        let refusal =
            stranger.refusal("POST", &format!("/assistant/{path}"), with(json!({"agent": agent}), more)).await;
        assert_eq!(refusal, "404 not_found");
    }
}

#[tokio::test]
async fn the_model_is_sent_no_more_than_its_window_holds() {
    let model = Model::new([answer(json!({"merges": [], "archives": []}))]).await;
    let server = model.server(true).await;
    let config = json!({"provider": "openai", "url": model.url, "model": "small", "context_size": 1024});
    server.post("/connections", json!({"name": "small", "kind": "model", "config": config})).await;
    server.ok("PUT", "/harness/assistant", json!({"connection": "small"})).await;
    let texts = ["甲", "乙", "丙"].map(|letter| letter.repeat(90));
    let (agent, _) = agent_with(&server, json!({}), &texts.each_ref().map(|words| ("experience", &**words))).await;
    let proposal = server.post("/assistant/compress-rules", json!({"agent": agent})).await;
    assert_eq!(notes(&proposal), ["The model had room for only the first 2 rules."]);
    let request = model.requests()[0].to_string();
    assert!(!request.contains('丙') && request.contains(r#""enum":[1,2]"#), "{request}");
    let long = json!({"soul": {"soul": "很长".repeat(10_000)}});
    assert_eq!(server.refusal("POST", "/assistant/compress-soul", long).await, "413 too_long");
}

#[tokio::test]
async fn exact_duplicates_are_merged_with_no_model() {
    let server = Server::new().await;
    let (agent, ids) = agent_with(&server, json!({}), &RULES).await;
    let proposal = server.post("/assistant/compress-rules", json!({"agent": agent})).await;
    assert_eq!(proposal["compression"]["merges"], json!([{"rules": [ids[2], ids[4]], "text": RULES[2].1}]));
    let notes = ["No model is at hand, so only exact duplicates are merged."];
    assert_eq!(proposal["meaning"], json!({"held": true, "notes": notes}));
    server.post(&format!("/agents/{agent}/rules/compression"), proposal["compression"].clone()).await;
    assert_eq!(server.refusal("POST", "/assistant/compress-rules", json!({"agent": agent})).await, "503 no_model");
}

#[tokio::test]
async fn the_model_adds_conflicts_to_those_that_code_finds() {
    let finding = |kind: &str, more| with(json!({"kind": kind, "message": "They clash", "fix": "Drop one"}), more);
    let found = [
        finding("read_only_writes", json!({"remove_skills": ["file.write"]})),
        finding("read_only_writes", json!({})),
        finding("contradictory_rules", json!({"rules": [1, 2]})),
    ];
    let model = Model::new([answer(json!({"conflicts": found}))]).await;
    let server = model.server(false).await;
    let document = json!({"role": "read_only_analysis", "skills": ["file.read", "file.write"]});
    let rules = [("execution", "Work at dawn"), ("execution", "Rest until lunch")];
    let (agent, ids) = agent_with(&server, document, &rules).await;
    let conflicts = server.post("/assistant/conflicts", json!({"agent": agent})).await["items"].take();
    let listed = lines(conflicts.as_array().unwrap(), "kind by");
    assert_eq!(listed, ["read_only_writes code", "contradictory_rules assistant"]);
    assert_eq!((&conflicts[1]["rules"], text(&conflicts[1]["fix"])), (&json!(ids), "Drop one"));

    for invented in [json!({"rules": [3]}), json!({"remove_skills": ["shell.run"]})] {
        model.script([answer(json!({"conflicts": [finding("role_mismatch", invented)]}))]);
        let refusal = server.refusal("POST", "/assistant/conflicts", json!({"agent": agent})).await;
        assert_eq!(refusal, "422 invalid_proposal");
    }
}
