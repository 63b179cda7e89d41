use anyhow::Result;
use lingshu_core::Id;
use serde_json::{Value, json};

use super::Session;

const COLUMNS: &[(&str, &str)] = &[
    ("ID", "/id"),
    ("TASK", "/subject"),
    ("KIND", "/kind"),
    ("STATUS", "/status"),
    ("COUNT", "/count"),
    ("LAST", "/last_at"),
    ("MESSAGE", "/message"),
];

const DELIVERY_COLUMNS: &[(&str, &str)] =
    &[("RUN", "/run"), ("CHANNEL", "/channel"), ("KIND", "/kind"), ("STATUS", "/status"), ("ERROR", "/error")];

#[derive(clap::Subcommand)]
pub enum Command {
    /// The open ones, newest first
    List {
        /// The closed ones instead
        #[arg(long)]
        closed: bool,
        /// A task's name or id
        #[arg(long)]
        task: Option<String>,
        #[arg(long, default_value_t = 100)]
        limit: usize,
    },
    /// Say that an alert has been seen; it stays open
    Ack { id: Id },
    /// Send an alert again to the channels that did not get it, or may not have
    Resend { id: Id },
    /// Close an alert; the next failure raises a new one
    Close { id: Id, note: Option<String> },
}

impl Session {
    pub(super) async fn alerts(&self, command: Command) -> Result<()> {
        let rows = match command {
            Command::List { closed, mut task, limit } => {
                if let Some(name) = &mut task {
                    *name = self.task_id(name).await?;
                }
                let filter = [("state", Some(if closed { "closed" } else { "open" })), ("task", task.as_deref())];
                self.client.list("/alerts", &filter, limit).await?
            }
            Command::Ack { id } => vec![self.client.post(&format!("/alerts/{id}/acknowledge"), &json!({})).await?],
            Command::Resend { id } => {
                let deliveries =
                    async || anyhow::Ok(self.client.get(&format!("/alerts/{id}")).await?["deliveries"].take());
                let is_missed = |one: &&Value| {
                    !one["ended_at"].is_null() && !matches!(one["status"].as_str(), Some("succeeded" | "skipped"))
                };
                for missed in deliveries().await?.as_array().into_iter().flatten().filter(is_missed) {
                    let run = missed["run"].as_str().unwrap_or_default();
                    self.client.post(&format!("/runs/{run}/resume"), &json!({"action": "retry"})).await?;
                }
                return self.table(deliveries().await?.as_array().map_or(&[], Vec::as_slice), DELIVERY_COLUMNS);
            }
            Command::Close { id, note } => {
                vec![self.client.post(&format!("/alerts/{id}/close"), &json!({"note": note})).await?]
            }
        };
        self.table(&rows, COLUMNS)
    }
}
