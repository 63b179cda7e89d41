//! Real servers, each with a model named `chat` that can call tools.

use serde_json::json;

use super::{chat_with, connect};
use crate::support::*;

async fn completes_a_tool_loop(provider: &str, url: &str) -> Server {
    let server = Server::new().await;
    let id = connect(&server, "chat", provider, url, json!({"context_size": 4096})).await;
    server.ok("PUT", "/models/default", json!({"connection": id, "shared": true})).await;
    server.request("PUT", "/files/content?path=code.txt").body("The code is 7421.").send().await.unwrap();
    let model = json!({"temperature": 0, "thinking": false, "max_tokens": 100});
    let chat = chat_with(&server, json!({"skills": ["file.read"], "rounds": 4, "model": model})).await;
    let turn = server.send(&chat, "Read the file code.txt and tell me the code.").await;
    // It may take minutes on a busy machine.
    let events = server.request("GET", &format!("/runs/{turn}/events")).send().await.unwrap();
    events.text().await.unwrap();
    let run = server.until(&turn, "succeeded").await;
    assert!(steps(&run).contains(&"call_1_1 succeeded 1".to_owned()), "{run}");
    assert!(text(&run["output"]["text"]).contains("7421"), "{run}");

    let today = server.get("/models/usage").await["today"].take();
    assert!(today["estimated_calls"] == 0 && today["output_tokens"].as_u64() > Some(0), "{today}");
    let engine = server.get("/models/engine").await;
    let models = lines(engine["models"].as_array().unwrap(), "loaded name");
    assert!(models.iter().any(|model| model.starts_with("true chat")), "{engine}");
    server
}

#[tokio::test]
#[ignore = "needs Ollama with a model named chat"]
async fn real_model_on_ollama_completes_a_tool_loop_and_is_unloaded() {
    let url = std::env::var("LINGSHU_TEST_OLLAMA").expect("LINGSHU_TEST_OLLAMA is Ollama's address");
    let server = completes_a_tool_loop("ollama", &url).await;
    server.post("/models/engine/unload", json!({"model": "chat"})).await;
    let is_unloaded = async || {
        let models = lines(server.get("/models/engine").await["models"].as_array().unwrap(), "loaded name");
        models.contains(&"false chat:latest".to_owned()).then_some(())
    };
    eventually("the model to be unloaded", is_unloaded).await;
}

#[tokio::test]
#[ignore = "needs llama.cpp with a model named chat"]
async fn real_model_on_llama_cpp_completes_a_tool_loop() {
    let url = std::env::var("LINGSHU_TEST_LLAMA").expect("LINGSHU_TEST_LLAMA is llama.cpp's address");
    completes_a_tool_loop("llamacpp", &format!("{url}/v1")).await;
}
