use anyhow::Result;
use lingshu_core::Id;
use serde_json::json;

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
            Command::Close { id, note } => {
                vec![self.client.post(&format!("/alerts/{id}/close"), &json!({"note": note})).await?]
            }
        };
        self.table(&rows, COLUMNS)
    }
}
