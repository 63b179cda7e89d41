//! `/progress`: shows the conversation's note, replaces it, or closes it.

use anyhow::{Result, bail};
use reqwest::Method;
use serde_json::json;

use super::Chat;
use crate::BadInput;
use crate::output::text;

impl Chat<'_> {
    pub(super) async fn progress(&self, words: &str) -> Result<()> {
        let Some(id) = &self.conversation else { bail!(BadInput("the conversation has not begun".to_owned())) };
        let (client, path) = (&self.session.client, format!("/conversations/{id}/progress"));
        let mut note = client.get(&path).await?;
        let change = match words {
            "" => None,
            "done" => Some(json!({"text": note["text"], "open": false, "revision": note["revision"]})),
            _ => Some(json!({"text": words})),
        };
        if let Some(change) = change {
            note = client.call(Method::PUT, &path, Some(&change)).await?;
        }
        match text(&note["text"]).as_str() {
            "" => {
                eprintln!("There is no progress note. Write one with /progress TEXT, and close it with /progress done.")
            }
            written => eprintln!("[{}] {written}", text(&note["state"])),
        }
        Ok(())
    }
}
