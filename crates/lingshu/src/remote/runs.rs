use anyhow::Result;
use lingshu_core::Id;
use serde_json::{Value, json};

use super::Session;
use crate::output::{self, text};

const COLUMNS: &[(&str, &str)] = &[
    ("ID", "/id"),
    ("TASK", "/name"),
    ("STATUS", "/status"),
    ("WAITS FOR", "/waiting_for"),
    ("TRIGGER", "/trigger"),
    ("CREATED", "/created_at"),
    ("MS", "/duration_ms"),
];

const STEP_COLUMNS: &[(&str, &str)] = &[
    ("STEP", "/id"),
    ("SKILL", "/skill"),
    ("STATUS", "/status"),
    ("ATTEMPTS", "/attempts"),
    ("MS", "/duration_ms"),
    ("ERROR", "/error"),
];

#[derive(clap::Subcommand)]
pub enum Command {
    /// Newest first
    List {
        /// A task's name or id
        #[arg(long)]
        task: Option<String>,
        #[arg(long)]
        status: Option<String>,
        #[arg(long, default_value_t = 20)]
        limit: usize,
    },
    /// Print a run and its steps; with --json, their inputs and outputs too
    Show {
        run: Id,
    },
    Cancel {
        run: Id,
    },
    /// Go on from the step that failed, and follow the run
    Resume {
        run: Id,
        /// For a write whose outcome is unknown
        #[arg(long, value_parser = ["retry", "skip", "fail"])]
        action: Option<String>,
        /// An uncertain step to go on without, such as send[3], whatever --action says; may be repeated
        #[arg(long, value_name = "STEP")]
        skip: Vec<String>,
        /// Do not follow the run
        #[arg(long)]
        detach: bool,
    },
}

impl Session {
    pub(super) async fn runs(&self, command: Command) -> Result<()> {
        match command {
            Command::List { mut task, status, limit } => {
                if let Some(name) = &mut task {
                    *name = self.task_id(name).await?;
                }
                let filter = [("task", task.as_deref()), ("status", status.as_deref())];
                self.table(&self.client.list("/runs", &filter, limit).await?, COLUMNS)
            }
            Command::Show { run } => self.show(self.client.get(&format!("/runs/{run}")).await?),
            Command::Cancel { run } => self.show(self.client.post(&format!("/runs/{run}/cancel"), &json!({})).await?),
            Command::Resume { run, action, skip, detach } => {
                let before = self.client.get(&format!("/runs/{run}")).await?["seq"].as_i64().unwrap_or(0);
                let steps = Value::from_iter(skip.into_iter().map(|step| (step, "skip")));
                let run = self
                    .client
                    .post(&format!("/runs/{run}/resume"), &json!({"action": action, "steps": steps}))
                    .await?;
                if action.as_deref() == Some("fail") { self.show(run) } else { self.attend(&run, before, detach).await }
            }
        }
    }

    fn show(&self, run: Value) -> Result<()> {
        if self.json {
            return output::json(&run);
        }
        output::table(std::slice::from_ref(&run), COLUMNS)?;
        if !run["error"].is_null() {
            println!("{}", text(&run["error"]));
        }
        println!();
        output::table(run["steps"].as_array().map_or(&[], Vec::as_slice), STEP_COLUMNS)
    }

    /// Follows a run from that event to its end, unless told to leave it.
    pub(super) async fn attend(&self, run: &Value, after: i64, detach: bool) -> Result<()> {
        let id = text(&run["id"]);
        match (detach, self.json) {
            (true, true) => output::json(run),
            (true, false) => {
                println!("{id}");
                Ok(())
            }
            (false, _) => {
                eprintln!("run {id}");
                let show = |event: &str, data: &Value| {
                    output::progress(event, data);
                    Ok(())
                };
                self.client.follow(&id, after, show).await?;
                output::outcome(&self.client.get(&format!("/runs/{id}")).await?, self.json)
            }
        }
    }
}
