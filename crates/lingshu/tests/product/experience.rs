//! Incidents, the suggestions that they lead to, and notes, against a scripted model.

mod incidents;
mod notes;
mod recall;
mod suggestions;

use serde_json::{Value, json};

use crate::support::model::*;
use crate::support::*;

/// A conversation whose agent may use files and HTTP, and asks nobody.
struct Scene {
    model: Model,
    server: Server,
    chat: String,
    agent: String,
}

impl Scene {
    async fn new() -> Scene {
        let model = Model::new([say("ok")]).await;
        let server = model.server(true).await;
        // A summary would take one of the scripted replies.
        server.ok("PUT", "/harness/context", json!({"compact": false})).await;
        let chat = server.conversation(json!(["file.*", "http.request"]), "none").await;
        let agent = text(&server.get(&format!("/conversations/{chat}")).await["agent"]).to_owned();
        Scene { model, server, chat, agent }
    }

    /// The id of a turn in which the model makes that call.
    async fn turn(&self, asked: &str, reply: Reply) -> String {
        self.turn_in(&self.chat, asked, reply).await
    }

    async fn turn_in(&self, chat: &str, asked: &str, reply: Reply) -> String {
        self.model.script([reply, say("ok")]);
        text(&self.server.ask(chat, asked).await["id"]).to_owned()
    }

    /// All of them, once they add up to `count`.
    async fn incidents(&self, count: u64) -> Vec<Value> {
        let look = async || {
            let incidents = self.server.list("/incidents").await;
            (incidents.iter().filter_map(|it| it["count"].as_u64()).sum::<u64>() >= count).then_some(incidents)
        };
        eventually("the incidents", look).await
    }

    async fn correct(&self, run: &str, words: &str) -> Value {
        self.server.post(&format!("/runs/{run}/corrections"), json!({"text": words})).await
    }

    /// The system message of a new turn there.
    async fn standing_prompt(&self, chat: &str) -> String {
        self.turn_in(chat, "ping", say("ok")).await;
        self.model.told("system").remove(0)
    }

    async fn set(&self, settings: Value) {
        self.server.ok("PUT", "/harness/experience", settings).await;
    }
}

fn read(path: &str) -> Reply {
    call("file_read", json!({"path": path}))
}
