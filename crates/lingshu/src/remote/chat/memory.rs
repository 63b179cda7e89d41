//! `/memory`: what the agent remembers of the user.

use anyhow::{Result, bail};
use lingshu_core::Id;
use reqwest::Method;
use serde_json::json;

use super::Chat;
use crate::BadInput;
use crate::output::{self, text};

const HELP: &str = "/memory lists the latest, /memory WORDS searches, and /memory add TEXT or forget ID changes it.";
const LISTED_OF_A_KIND: usize = 10;

impl Chat<'_> {
    pub(super) async fn memory(&self, words: &str) -> Result<()> {
        let (client, path) = (&self.session.client, format!("/agents/{}/memory", text(&self.agent["id"])));
        let items = match words.split_once(char::is_whitespace).unwrap_or((words, "")) {
            ("", _) => {
                eprintln!("{HELP}");
                let (path, mut items) = (format!("{path}/items"), Vec::new());
                for kind in ["profile", "fact", "note"] {
                    items.extend(client.list(&path, &[("kind", Some(kind))], LISTED_OF_A_KIND).await?);
                }
                items
            }
            ("add", fact) => vec![client.post(&format!("{path}/items"), &json!({"text": fact})).await?],
            ("forget", "") => bail!(BadInput(HELP.to_owned())),
            ("forget", id) => {
                let id = id.trim();
                let wrong = |_| BadInput(format!("`{id}` is not an id. /memory lists the items with their ids."));
                let id = id.parse::<Id>().map_err(wrong)?;
                client.call(Method::DELETE, &format!("{path}/items/{id}"), None).await?;
                eprintln!("Forgotten.");
                return Ok(());
            }
            _ => {
                let found = client.post(&format!("{path}/search"), &json!({"query": words})).await?;
                if found["keyword_only"].is_string() {
                    eprintln!("By keyword only: {}", text(&found["keyword_only"]));
                }
                found["items"].as_array().cloned().unwrap_or_default()
            }
        };
        if self.session.json {
            return output::json(&items);
        }
        output::table(&items, &[("ID", "/id"), ("KIND", "/kind"), ("DAY", "/day"), ("TEXT", "/text")])
    }
}
