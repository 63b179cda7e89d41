//! Commands that act on a running server, through its API.

mod agents;
mod alerts;
mod apis;
mod chat;
mod client;
mod runs;
mod tasks;
mod teams;
mod templates;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use client::{Client, Refusal, Saved};
use lingshu_core::{Field, Id};
use reqwest::Method;
use serde_json::{Value, json};

use crate::files::Source;
use crate::{BadInput, options, output};

#[derive(clap::Args)]
pub struct Target {
    /// [default: the one logged in to, or http://127.0.0.1:8520]
    #[arg(long, env = "LINGSHU_SERVER", value_name = "URL", global = true)]
    server: Option<String>,
    /// Act in this team, by name or id [default: your private space]
    #[arg(long, env = "LINGSHU_TEAM", value_name = "TEAM", global = true)]
    team: Option<String>,
    /// Print the server's JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Group<C: clap::Subcommand> {
    #[command(subcommand)]
    command: C,
    #[command(flatten)]
    target: Target,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Log in to a server, with a password typed or piped in
    Login {
        #[arg(default_value = "admin")]
        username: String,
        #[command(flatten)]
        target: Target,
    },
    /// End the saved login
    Logout(Target),
    /// Talk with one of a server's agents
    Chat(chat::Args),
    /// List agents, their rules and versions; export, import and roll back
    #[command(alias = "agent")]
    Agents(Group<agents::Command>),
    /// Save, start, stop and run a server's tasks
    #[command(alias = "task")]
    Tasks(Group<tasks::Command>),
    /// List, publish, export, import and check templates
    #[command(alias = "template")]
    Templates(Group<templates::Command>),
    /// List, show, cancel and resume a server's runs
    Runs(Group<runs::Command>),
    /// Print a run's log
    Logs {
        run: Id,
        /// Go on printing until the run has ended
        #[arg(short, long)]
        follow: bool,
        #[command(flatten)]
        target: Target,
    },
    /// List, approve and reject what runs are waiting for
    Approvals(Group<Approvals>),
    /// List, acknowledge and close alerts
    Alerts(Group<alerts::Command>),
    /// List, add and delete a server's connections
    Connections(Group<Connections>),
    /// Import OpenAPI documents as skills, list them and remove them
    Apis(Group<apis::Command>),
    /// List and make teams, and manage their members
    #[command(alias = "team")]
    Teams(Group<teams::Command>),
}

#[derive(clap::Subcommand)]
pub enum Approvals {
    List,
    Approve { id: Id, comment: Option<String> },
    Reject { id: Id, comment: Option<String> },
}

#[derive(clap::Subcommand)]
pub enum Connections {
    List,
    /// Add those in a YAML list, each with name, kind, config and secret
    Add {
        file: PathBuf,
    },
    Delete {
        name: String,
    },
}

struct Session {
    client: Client,
    json: bool,
}

/// In the team that the target names, if any.
async fn session(target: Target) -> Result<Session> {
    let mut session = Session::new(&target)?;
    if let Some(team) = target.team.filter(|team| !team.is_empty()) {
        session.client.space = Some(session.team_id(&team).await?);
    }
    Ok(session)
}

pub async fn act(command: Command) -> Result<()> {
    let outcome = match command {
        Command::Login { username, target } => Session::new(&target)?.log_in(username).await,
        Command::Logout(target) => Session::new(&target)?.log_out().await,
        Command::Chat(chat::Args { options, target }) => session(target).await?.chat(options).await,
        Command::Agents(Group { command, target }) => session(target).await?.agents(command).await,
        Command::Tasks(Group { command, target }) => session(target).await?.tasks(command).await,
        Command::Templates(Group { command, target }) => session(target).await?.templates(command).await,
        Command::Runs(Group { command, target }) => session(target).await?.runs(command).await,
        Command::Logs { run, follow, target } => session(target).await?.logs(run, follow).await,
        Command::Approvals(Group { command, target }) => session(target).await?.approvals(command).await,
        Command::Alerts(Group { command, target }) => session(target).await?.alerts(command).await,
        Command::Connections(Group { command, target }) => session(target).await?.connections(command).await,
        Command::Apis(Group { command, target }) => session(target).await?.apis(command).await,
        Command::Teams(Group { command, target }) => Session::new(&target)?.teams(command).await,
    };
    outcome.map_err(|error| match error.downcast_ref::<Refusal>() {
        Some(refusal) if refusal.code == "invalid" || refusal.code.ends_with("_template") => {
            BadInput(refusal.to_string()).into()
        }
        _ => error,
    })
}

/// Places the server's objections to a file on that file's lines.
fn blame(error: anyhow::Error, source: &Source, root: &Field) -> anyhow::Error {
    match error.downcast_ref::<Refusal>() {
        Some(refusal) if !refusal.problems.is_empty() => {
            source.refusal(root, &refusal.problems, &refusal.detail).into()
        }
        _ => error,
    }
}

impl Session {
    fn new(target: &Target) -> Result<Session> {
        Ok(Session { client: Client::new(target.server.clone())?, json: target.json })
    }

    fn table(&self, rows: &[Value], columns: &[(&str, &str)]) -> Result<()> {
        if self.json { output::json(&rows) } else { output::table(rows, columns) }
    }

    async fn log_in(&self, username: String) -> Result<()> {
        let mut login = json!({"username": username, "password": options::ask_password("Password: ")?});
        let token = loop {
            let error = match self.client.post("/auth/login", &login).await {
                Ok(mut session) => break serde_json::from_value(session["token"].take())?,
                Err(error) => error,
            };
            let (field, prompt) = match error.downcast_ref::<Refusal>().map(|refusal| refusal.code.as_str()) {
                Some("code_needed") => ("code", "One-time code: "),
                Some("password_expired") => ("new_password", "The password must be changed. New password: "),
                _ => return Err(error),
            };
            login[field] = options::ask_password(prompt).context(error)?.into();
        };
        Saved { server: self.client.server.clone(), token }.write()?;
        println!("Logged in to {} as {username}, for 12 hours.", self.client.server);
        Ok(())
    }

    async fn log_out(&self) -> Result<()> {
        let ended = self.client.call(Method::POST, "/auth/logout", None).await;
        std::fs::remove_file(Saved::path()?).context("there is no saved login")?;
        ended.map(drop)
    }

    async fn logs(&self, run: Id, follow: bool) -> Result<()> {
        let print = |line: &Value| {
            let text = if self.json { line.to_string() } else { output::log_line(line) };
            Ok(writeln!(std::io::stdout(), "{text}")?)
        };
        if follow {
            return self
                .client
                .follow(&run.to_string(), 0, |event, data| if event == "log" { print(data) } else { Ok(()) })
                .await;
        }
        self.client.list(&format!("/runs/{run}/logs"), &[], usize::MAX).await?.iter().try_for_each(print)
    }

    async fn approvals(&self, command: Approvals) -> Result<()> {
        let decide = async |id: Id, decision: &str, comment: Option<String>| {
            let body = json!({"decision": decision, "comment": comment});
            anyhow::Ok(vec![self.client.post(&format!("/approvals/{id}"), &body).await?])
        };
        let rows = match command {
            Approvals::List => self.client.list("/approvals", &[], usize::MAX).await?,
            Approvals::Approve { id, comment } => decide(id, "approve", comment).await?,
            Approvals::Reject { id, comment } => decide(id, "reject", comment).await?,
        };
        let columns = [
            ("ID", "/id"),
            ("TASK", "/name"),
            ("STATUS", "/status"),
            ("EXPIRES", "/expires_at"),
            ("MESSAGE", "/message"),
        ];
        self.table(&rows, &columns)
    }

    async fn connections(&self, command: Connections) -> Result<()> {
        let all = async || self.client.list("/connections", &[], usize::MAX).await;
        let rows = match command {
            Connections::List => all().await?,
            Connections::Add { file } => {
                let (source, mut added) = (Source::read(&file)?, Vec::new());
                for (place, entry) in source.connections()? {
                    added.push(
                        self.client.post("/connections", entry).await.map_err(|error| blame(error, &source, &place))?,
                    );
                }
                added
            }
            Connections::Delete { name } => {
                let found = all().await?.into_iter().find(|row| row["name"] == name || row["id"] == name);
                let id = output::text(&found.with_context(|| format!("there is no connection `{name}`"))?["id"]);
                return self.client.call(Method::DELETE, &format!("/connections/{id}"), None).await.map(drop);
            }
        };
        self.table(
            &rows,
            &[("ID", "/id"), ("NAME", "/name"), ("KIND", "/kind"), ("SECRET", "/has_secret"), ("CONFIG", "/config")],
        )
    }
}
