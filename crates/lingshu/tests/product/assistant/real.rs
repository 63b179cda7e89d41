//! A real model. A small one may propose nonsense, so each answer is printed for a person to judge.

use super::*;

#[tokio::test]
#[ignore = "needs Ollama with a model named chat"]
async fn real_model_answers_each_of_the_assistants_operations() {
    let url = std::env::var("LINGSHU_TEST_OLLAMA").expect("LINGSHU_TEST_OLLAMA is Ollama's address");
    let server = Server::configured(|config| {
        let (provider, model) = ("ollama".to_owned(), "chat".to_owned());
        config.environment.model = Some(lingshu_app::DefaultModel { provider, url, model, key: None });
        config.clock = lingshu_app::Clock::default();
    })
    .await;
    server.ok("PUT", "/harness/assistant", json!({"short_timeout": "3m", "long_timeout": "3m"})).await;
    let soul = json!({
        "name": "Ledger", "role": "data_analysis", "boundaries": "Never delete files.", "style": "Chatty and casual.",
        "duties": "Your job is to summarise the sales figures. You summarise the sales figures every week, and the \
                   summary that you write has at most 300 words.",
    });
    let rules = [
        ("safety", "Never reveal the payroll"),
        ("execution", "Always answer in French"),
        ("execution", "Write every reply in German"),
        ("experience", "Export invoices as CSV"),
        ("experience", "Invoices should be exported in the CSV format"),
        ("experience", "Check totals twice"),
    ];
    let (agent, _) = agent_with(&server, soul.clone(), &rules).await;
    for (name, body) in [
        ("rewrite-soul", json!({"soul": soul, "instruction": "Make its style that of a strict, precise analyst"})),
        ("compress-soul", json!({"soul": soul})),
        ("rule", json!({"sentence": "Keep away from all websites except example.org"})),
        ("compress-rules", json!({"agent": agent})),
        ("conflicts", json!({"agent": agent})),
    ] {
        let began = std::time::Instant::now();
        let (status, answer) = server.call("POST", &format!("/assistant/{name}"), body).await;
        println!("{name}, {:.0?}: {answer}", began.elapsed());
        assert!(status == 200 || answer["code"] == "invalid_proposal", "{name}: {answer}");
    }
}
