//! `/remember WORDS`: a correction of the agent's last answer.

use anyhow::{Result, bail};
use serde_json::json;

use super::Chat;
use crate::BadInput;
use crate::output::text;

impl Chat<'_> {
    pub(super) async fn remember(&self, words: &str) -> Result<()> {
        if words.trim().is_empty() {
            bail!(BadInput("say what the agent should do next time: /remember WORDS".to_owned()));
        }
        let client = &self.session.client;
        let turns = match &self.conversation {
            Some(id) => client.list(&format!("/conversations/{id}/messages"), &[], 1).await?,
            None => Vec::new(),
        };
        let Some(turn) = turns.first() else { bail!(BadInput("there is no answer to correct yet".to_owned())) };
        client.post(&format!("/runs/{}/corrections", text(&turn["id"])), &json!({"text": words})).await?;
        eprintln!("Remembered for similar requests. The Experience page can make it a standing note.");
        Ok(())
    }
}
