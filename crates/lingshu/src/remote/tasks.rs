use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use lingshu_core::{Field, Id, Problem};
use reqwest::Method;
use serde_json::{Map, Value, json};

use super::{Session, blame};
use crate::files::{Source, parse_input};
use crate::output::{self, text};

const COLUMNS: &[(&str, &str)] = &[
    ("ID", "/id"),
    ("NAME", "/name"),
    ("STATE", "/state"),
    ("VERSION", "/version"),
    ("SCHEDULE", "/schedules/0/description"),
    ("NEXT", "/schedules/0/next/0"),
];

/// A task is named by its name or its id.
#[derive(clap::Subcommand)]
pub enum Command {
    List {
        /// A part of the name, description or category
        search: Option<String>,
        #[arg(long)]
        category: Option<String>,
    },
    /// Print a task's document and state, as JSON
    Show {
        task: String,
    },
    /// Save a task file as a new task
    Create {
        file: PathBuf,
        /// Switch its triggers on as well
        #[arg(long)]
        start: bool,
    },
    /// Save a task file as a task's next version
    Update {
        task: String,
        file: PathBuf,
    },
    /// Switch a task's triggers on
    Start {
        task: String,
    },
    /// Switch a task's triggers off
    Stop {
        task: String,
    },
    Copy {
        task: String,
    },
    /// Remove a task with its history
    Delete {
        task: String,
    },
    /// Run a task now, and follow the run
    Run {
        task: String,
        /// The run's input, as a JSON object
        #[arg(long, value_name = "JSON", value_parser = parse_input)]
        input: Option<Map<String, Value>>,
        /// Print the run's id as soon as it is accepted
        #[arg(long)]
        detach: bool,
    },
    /// List the slots that have come due, and what became of each
    Slots {
        task: String,
        #[arg(long, default_value_t = 20)]
        limit: usize,
    },
    /// List what a task remembers for its next run
    State {
        task: String,
    },
    /// Make a task forget what it remembers
    Reset {
        task: String,
    },
    Versions {
        task: String,
    },
    /// Save an earlier version as the newest
    Restore {
        task: String,
        version: u32,
    },
}

impl Session {
    pub(super) async fn tasks(&self, command: Command) -> Result<()> {
        let path = async |task: &str, rest: &str| anyhow::Ok(format!("/tasks/{}{rest}", self.task_id(task).await?));
        let act = async |task: &str, action: &str| self.client.post(&path(task, action).await?, &json!({})).await;
        let task = match command {
            Command::List { search, category } => {
                let filter = [("q", search.as_deref()), ("category", category.as_deref())];
                return self.table(&self.client.list("/tasks", &filter, usize::MAX).await?, COLUMNS);
            }
            Command::Show { task } => return output::json(&self.client.get(&path(&task, "").await?).await?),
            Command::Create { file, start } => {
                let mut task = self.save(Method::POST, "/tasks", &file).await?;
                if start {
                    let webhook = task["webhook"].take();
                    task = act(&text(&task["id"]), "/start").await?;
                    task["webhook"] = webhook;
                }
                task
            }
            Command::Update { task, file } => self.save(Method::PUT, &path(&task, "").await?, &file).await?,
            Command::Start { task } => act(&task, "/start").await?,
            Command::Stop { task } => act(&task, "/stop").await?,
            Command::Copy { task } => act(&task, "/copy").await?,
            Command::Restore { task, version } => act(&task, &format!("/versions/{version}/restore")).await?,
            Command::Delete { task } => {
                return self.client.call(Method::DELETE, &path(&task, "").await?, None).await.map(drop);
            }
            Command::Run { task, input, detach } => {
                let run = self.client.post(&path(&task, "/runs").await?, &json!({"input": input})).await?;
                return self.attend(&run, 0, detach).await;
            }
            Command::State { task } => {
                let values = self.client.list(&path(&task, "/state").await?, &[], usize::MAX).await?;
                return self.table(&values, &[("NAME", "/name"), ("VALUE", "/value"), ("SET BY RUN", "/run")]);
            }
            Command::Reset { task } => {
                return self.client.call(Method::DELETE, &path(&task, "/state").await?, None).await.map(drop);
            }
            Command::Slots { task, limit } => {
                let slots = self.client.list(&path(&task, "/slots").await?, &[], limit).await?;
                let columns = [
                    ("DUE", "/due_at"),
                    ("OUTCOME", "/outcome"),
                    ("RUN", "/run"),
                    ("REASON", "/reason"),
                    ("", "/detail"),
                ];
                return self.table(&slots, &columns);
            }
            Command::Versions { task } => {
                let versions = self.client.list(&path(&task, "/versions").await?, &[], usize::MAX).await?;
                return self.table(
                    &versions,
                    &[("VERSION", "/version"), ("SAVED", "/created_at"), ("NAME", "/document/name")],
                );
            }
        };
        if self.json {
            return output::json(&task);
        }
        if let Some(secret) = task["webhook"]["secret"].as_str() {
            eprintln!(
                "Webhook: {}{}, with the secret {secret} (shown only now)",
                self.client.server,
                text(&task["webhook"]["path"])
            );
        }
        let notes =
            task["schedules"].as_array().into_iter().flatten().filter_map(|schedule| schedule["notes"].as_array());
        notes.flatten().for_each(|note| eprintln!("{}", text(note)));
        output::table(&[task], COLUMNS)
    }

    async fn save(&self, method: Method, path: &str, file: &Path) -> Result<Value> {
        let (source, root) = (Source::read(file)?, Field::default());
        let task =
            self.client.call(method, path, Some(&source.value)).await.map_err(|error| blame(error, &source, &root))?;
        for key in ["problems", "warnings"] {
            let found: Vec<Problem> = serde_json::from_value(task[key].clone())?;
            source.describe(&root, &found).lines().for_each(|line| eprintln!("{line}"));
        }
        Ok(task)
    }

    pub(super) async fn task_id(&self, name: &str) -> Result<String> {
        if name.parse::<Id>().is_ok() {
            return Ok(name.to_owned());
        }
        let found = self.client.list("/tasks", &[("name", Some(name))], 10).await?;
        match Vec::from_iter(found.iter().map(|task| text(&task["id"]))).as_slice() {
            [only] => Ok(only.clone()),
            [] => bail!("there is no task `{name}`; `lingshu tasks list` shows them"),
            several => bail!("several tasks are called `{name}`; name one by its id: {}", several.join(", ")),
        }
    }
}
