//! Long-term memory past its size.

use super::*;

async fn condenser(replies: impl IntoIterator<Item = Reply>) -> Model {
    let model = Model::new([say("ok")]).await;
    model.script_background(replies);
    model
}

/// With 1 KB as the size, which the eleventh of these passes.
async fn small(model: &Model) -> (Server, Memory) {
    let server = model.server(false).await;
    server.ok("PUT", "/harness/memory", json!({"condense_at_kb": 1})).await;
    let memory = Memory::new(&server, "helper").await;
    (server, memory)
}

fn fact(number: usize) -> String {
    format!("{:.<100}", format!("Machine m{number} was checked "))
}

impl Memory {
    async fn add_facts(&self, numbers: std::ops::Range<usize>) {
        for number in numbers {
            self.add(&fact(number)).await;
        }
    }

    async fn at_rest(&self) -> Value {
        let look = async || Some(self.client.get(&self.at("")).await).filter(|memory| memory["condensing"] == false);
        eventually("condensing to end", look).await
    }

    async fn condense(&self) -> Value {
        self.client.post(&self.at("/condense"), Value::Null).await;
        self.at_rest().await
    }
}

#[tokio::test]
async fn it_is_condensed_past_its_size_and_the_earlier_version_can_be_restored() {
    let model = condenser([say("Here you are:\n- Eleven were inspected\n2. None leaked\n- none leaked")]).await;
    let (server, memory) = small(&model).await;
    memory.add_facts(0..10).await;
    assert_eq!((&memory.at_rest().await["facts"], model.background_requests().len()), (&json!(10), 0));
    memory.add_facts(10..11).await;
    assert_eq!(lines(&[memory.at_rest().await], "facts earlier bytes failure"), ["2 11 32 null"]);
    assert_eq!(memory.texts("fact").await, ["Eleven were inspected", "None leaked"]);
    assert_eq!(memory.texts("earlier").await, Vec::from_iter((0..11).map(fact)));
    assert_eq!(memory.search("m3 leaked").await, ["None leaked"]);

    memory.edit(&memory.items("fact").await[1], "One leaked").await;
    memory.add("Added since").await;
    server.post(&memory.at("/restore"), Value::Null).await;
    let kept = ["One leaked", "Added since"].map(str::to_owned);
    assert_eq!(memory.texts("fact").await, Vec::from_iter(kept.into_iter().chain((0..11).map(fact))));
    assert_eq!(memory.search("m3 inspected").await, [fact(3)]);
    // The person's choice stands until it has grown again.
    memory.add("One more").await;
    assert_eq!((&memory.at_rest().await["earlier"], model.background_requests().len()), (&json!(0), 1));
}

#[tokio::test]
async fn a_bad_reply_changes_nothing() {
    let model = condenser([say("")]).await;
    let (_server, memory) = small(&model).await;
    memory.add_facts(0..3).await;
    let before = memory.items("fact").await;
    let longer = format!("- {}", "long ".repeat(100));
    for reply in [
        Reply::Status(500),
        say(" "),
        Reply::Broken("- Three were"),
        Reply::Cut("- Three"),
        say("I cannot help."),
        say(&longer),
    ] {
        model.script_background([reply]);
        let after = memory.condense().await;
        assert!(after["failure"].is_string() && after["earlier"] == 0, "{after}");
        assert_eq!(memory.items("fact").await, before);
    }
}

#[tokio::test]
async fn it_stays_bounded_while_the_model_fails_and_recovers_after() {
    let model = condenser([Reply::Status(400)]).await;
    let (server, memory) = small(&model).await;
    memory.add_facts(0..11).await;
    memory.at_rest().await;
    memory.add_facts(11..20).await;
    let one_more = async || server.refusal("POST", &memory.at("/items"), json!({"text": fact(20)})).await;
    assert_eq!(one_more().await, "409 memory_full");
    assert_eq!((&memory.at_rest().await["facts"], model.background_requests().len()), (&json!(20), 1));

    model.script_background([say("- Twenty were checked")]);
    server.skip(3600);
    assert_eq!(one_more().await, "409 memory_full");
    assert_eq!(memory.at_rest().await["failure"], Value::Null);
    assert_eq!(one_more().await, "201 ");
}

#[tokio::test]
async fn pieces_fit_a_small_window_and_what_changes_meanwhile_is_kept() {
    let model =
        condenser([say("- first piece"), say("- second piece"), say("- third piece"), Reply::Stalled("- fo")]).await;
    let server = model.server(false).await;
    let config = json!({"provider": "openai", "url": model.url, "model": "small", "context_size": 2048});
    server.post("/connections", json!({"name": "small", "kind": "model", "config": config})).await;
    let agent = server.agent(json!({"model": {"connection": "small"}})).await;
    let memory = Memory { client: server.admin.clone(), agent };
    let mut added = Vec::new();
    for number in 0..8 {
        added.push(memory.add(&format!("{number}{}", "泵".repeat(200))).await);
    }
    server.post(&memory.at("/condense"), Value::Null).await;
    eventually("the last piece", async || model.background_requests().get(3).cloned()).await;
    assert!(model.background_requests().iter().all(|request| request.to_string().matches('泵').count() == 400));

    memory.edit(&added[0], "edited").await;
    memory.forget(&added[2]).await;
    memory.add("added").await;
    server.skip(301);
    assert!(text(&memory.at_rest().await["failure"]).contains("time limit"));
    let starts = async |kind| Vec::from_iter(memory.texts(kind).await.iter().map(|text| text.replace('泵', "")));
    assert_eq!(starts("fact").await, ["edited", "1", "3", "6", "7", "added", "third piece"]);
    assert_eq!(starts("earlier").await, ["4", "5"]);
}

#[tokio::test]
async fn forgetting_a_condensed_fact_reaches_the_earlier_version() {
    let model = condenser([say("- Pay: 9000\n- Drinks tea")]).await;
    let (server, memory) = small(&model).await;
    let salary = memory.add("My salary is 9000 a month").await;
    memory.add("I like to drink tea").await;
    memory.condense().await;
    // From a page that was read before, it would leave the condensed one behind.
    assert_eq!(server.refusal("DELETE", &memory.of(&salary), Value::Null).await, "404 not_found");
    assert!(memory.export().await.contains("salary"));
    memory.forget(&memory.items("fact").await[0]).await;
    let export = memory.export().await;
    assert!(!export.contains("9000") && export.contains("Drinks tea"), "{export}");
    assert_eq!(server.refusal("POST", &memory.at("/restore"), Value::Null).await, "409 no_earlier_version");
}
