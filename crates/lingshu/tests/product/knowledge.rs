//! Collections and their documents, and how tasks and agents use them.

mod citing;
mod documents;
mod formats;
mod skills;
mod vectors;

use reqwest::multipart::{Form, Part};
use serde_json::{Value, json};

use crate::support::*;

fn file(name: &str, bytes: impl Into<Vec<u8>>) -> Form {
    Form::new().part("file", Part::bytes(bytes.into()).file_name(name.to_owned()))
}

fn path_of(collection: &str, document: &Value) -> String {
    format!("{collection}/documents/{}", text(&document["id"]))
}

impl Client {
    /// The path of a new one.
    pub async fn collection(&self, name: &str) -> String {
        format!("/knowledge/{}", text(&self.post("/knowledge", json!({"name": name})).await["id"]))
    }

    /// The document, once it is ready or has failed.
    pub async fn add_text(&self, collection: &str, name: &str, text: &str) -> Value {
        let added = self.post(&format!("{collection}/documents"), json!({"name": name, "text": text})).await;
        self.settled(collection, &added).await
    }

    async fn add_form(&self, collection: &str, form: Form) -> Value {
        let response = self.request("POST", &format!("{collection}/documents")).multipart(form).send().await.unwrap();
        assert_eq!(response.status(), 201);
        self.settled(collection, &response.json().await.unwrap()).await
    }

    async fn settled(&self, collection: &str, document: &Value) -> Value {
        let is_settled = |document: &Value| document["status"] == "ready" || document["status"] == "failed";
        eventually("a document", async || Some(self.get(&path_of(collection, document)).await).filter(is_settled)).await
    }

    async fn indexed(&self, collection: &str) -> Value {
        eventually("indexing", async || Some(self.get(collection).await).filter(|it| it["pending"] == 0)).await
    }

    async fn passages_of(&self, collection: &str, document: &Value) -> Vec<String> {
        lines(&self.list(&format!("{}/passages", path_of(collection, document))).await, "text")
    }

    /// The names of the documents whose passages are found.
    async fn found_in(&self, collection: &str, query: &str) -> Vec<String> {
        let found = self.post(&format!("{collection}/search"), json!({"query": query})).await;
        lines(found["items"].as_array().unwrap(), "document")
    }
}
