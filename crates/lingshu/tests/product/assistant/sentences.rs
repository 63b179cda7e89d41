//! Sentences that code reads with no model.

use super::*;

/// Those that were read wrongly, and those that were left to the model though they have a rule.
async fn misread(table: &str) -> (Vec<String>, Vec<String>) {
    let server = Server::new().await;
    let (mut wrong, mut left, mut expected) = (Vec::new(), Vec::new(), "");
    for line in table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(rule) = line.strip_prefix("= ") {
            expected = rule;
            continue;
        }
        let answer = server.post("/assistant/rule", json!({"sentence": line})).await;
        assert_eq!((text(&answer["by"]), text(&answer["rule"]["text"])), ("code", line));
        assert_eq!(answer["meaning"]["held"], answer["rule"].get("enforce").is_some(), "{answer}");
        match outline(&answer) {
            read if read == expected => {}
            read if read == "advice" => left.push(line.to_owned()),
            read => wrong.push(format!("{line}: {read}")),
        }
    }
    (wrong, left)
}

#[tokio::test]
async fn common_sentences_are_read_and_no_other_is_guessed_at() {
    assert_eq!(misread(include_str!("sentences.txt")).await, Default::default());
}

/// The grammar was not fitted to these, so they tell how it does on new sentences.
#[tokio::test]
async fn no_unseen_sentence_is_read_wrongly() {
    let (wrong, left) = misread(include_str!("unseen_sentences.txt")).await;
    println!("{} were left to the model: {left:#?}", left.len());
    assert_eq!(wrong, [""; 0]);
}

#[tokio::test]
async fn the_rule_can_be_saved_as_it_is_and_no_model_is_asked() {
    let model = Model::new([Reply::Status(500)]).await;
    let server = model.server(false).await;
    let (agent, sentence) = (server.agent(json!({})).await, "当处理时间超过60秒时自动终止任务");
    let answer = server.post("/assistant/rule", json!({"sentence": sentence, "agent": agent})).await;
    let enforce = json!({"cap": {"time": "60s", "on_timeout": "stop"}});
    assert_eq!(answer["rule"], json!({"category": "execution", "text": sentence, "enforce": enforce, "enabled": true}));
    assert!(server.list(&format!("/agents/{agent}/rules")).await.is_empty() && model.requests().is_empty());
    assert_eq!(server.post(&format!("/agents/{agent}/rules"), answer["rule"].clone()).await["enforced"], true);
}

#[tokio::test]
async fn with_no_model_any_other_sentence_is_advice_and_says_so() {
    let server = Server::new().await;
    assert_eq!(server.get("/assistant").await["state"], "no_model");
    let answer = server.post("/assistant/rule", json!({"sentence": " Be polite "})).await;
    assert_eq!(answer["rule"], json!({"category": "execution", "text": "Be polite", "enabled": true}));
    assert!(notes(&answer)[0].ends_with("so it is advice only."), "{answer}");
    for sentence in [" ".to_owned(), "长".repeat(2001)] {
        assert_eq!(server.refusal("POST", "/assistant/rule", json!({"sentence": sentence})).await, "422 bad_length");
    }
    let soul = json!({"soul": {"soul": "Be brief."}});
    assert_eq!(server.refusal("POST", "/assistant/compress-soul", soul).await, "503 no_model");
}
