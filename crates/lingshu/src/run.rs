//! `lingshu run`: the same engine, on a store that lasts for one run.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use futures_util::StreamExt;
use lingshu_app::{Actor, ApiImport, App, Config, Event, Kind, Location, Paging, RunRequest};
use lingshu_core::{Field, Id, NotificationKind, Status};
use serde_json::{Map, Value, json};

use crate::files::{Source, api_source, parse_input};
use crate::{BadInput, approving, options, output, serve};

#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
    /// The run's input, as a JSON object
    #[arg(long, value_name = "JSON", value_parser = parse_input)]
    input: Option<Map<String, Value>>,
    /// A YAML list of connections, each with name, kind, config and secret
    #[arg(long, value_name = "FILE")]
    connections: Option<PathBuf>,
    /// A YAML list of agents, each with name, soul and skills
    #[arg(long, value_name = "FILE")]
    agents: Option<PathBuf>,
    /// Import an OpenAPI document, from a file or an address, for the connection called NAME
    #[arg(long = "api", value_name = "NAME=SOURCE")]
    apis: Vec<String>,
    /// Add a skill pack. Each variable that it names is filled from the connection of that name
    #[arg(long = "pack", value_name = "DIR")]
    packs: Vec<PathBuf>,
    /// Print the whole run, instead of its output
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args) -> Result<()> {
    let folder = tempfile::Builder::new().prefix("lingshu-run-").tempdir()?;
    let mut config = Config::new(Location { data: folder.path().into(), ..Location::default() });
    config.files = Some(std::env::current_dir()?);
    config.is_for_one_run = true;
    config.environment = options::environment()?;
    // The current folder may well hold a server's data, or the file of secrets.
    config.forbidden.extend(options::platform_folders().map(|folders| folders.data_dir().into()));
    config
        .forbidden
        .extend(["LINGSHU_DATA", "LINGSHU_KEY_FILE"].into_iter().filter_map(options::variable).map(PathBuf::from));
    config.forbidden.extend(args.connections.as_deref().map(std::path::absolute).transpose()?);
    let app = App::open(config).await?;
    let outcome = Local { actor: app.local_admin().await?, app: app.clone() }.run(args).await;
    app.engine.stop(Duration::ZERO).await;
    outcome
}

struct Local {
    app: Arc<App>,
    actor: Actor,
}

impl Local {
    async fn run(&self, args: Args) -> Result<()> {
        let Local { app, actor } = self;
        if let Some(path) = &args.connections {
            self.add_connections(&Source::read(path)?).await?;
        }
        if let Some(path) = &args.agents {
            self.add_agents(&Source::read(path)?).await?;
        }
        for api in &args.apis {
            self.add_api(api).await?;
        }
        for path in &args.packs {
            self.add_pack(path).await.map_err(|error| BadInput(format!("{}: {error}", path.display())))?;
        }
        let task = self.add_task(&args.file, &[]).await?;
        let run = match app.start_run(actor, task, RunRequest { input: args.input }, None).await {
            Err(error) if error.kind == Kind::Invalid => {
                return Err(BadInput(Vec::from_iter(error.problems.iter().map(ToString::to_string)).join("\n")).into());
            }
            started => started?.id,
        };
        tokio::select! {
            followed = self.follow(run) => followed?,
            never = self.ask_approvals() => never?,
            _ = serve::stop_signal() => drop(app.cancel_run(actor, run).await),
        }
        self.show_messages().await?;
        tokio::select! {
            delivered = self.await_alerts(task) => delivered?,
            _ = serve::stop_signal() => {}
        }
        let ended = if args.json { app.run(actor, run).await } else { app.run_alone(actor, run).await };
        output::outcome(&json!(ended?), args.json)
    }

    async fn add_connections(&self, source: &Source) -> Result<()> {
        for (place, entry) in source.connections()? {
            let unreadable = |error: serde_json::Error| source.refusal(&place, &[], &format!("{place}: {error}"));
            let added = self
                .app
                .create_connection(&self.actor, serde_json::from_value(entry.clone()).map_err(unreadable)?)
                .await;
            added.map_err(|error| source.refusal(&place, &error.problems, &error.detail))?;
        }
        Ok(())
    }

    /// One that has the default agent's name takes its place.
    async fn add_agents(&self, source: &Source) -> Result<()> {
        let Local { app, actor } = self;
        let default = app.agents(actor, Default::default(), Paging::default()).await?.items.pop();
        for (place, entry) in source.entries("name, soul and skills")? {
            let added = match default.as_ref().filter(|default| entry["name"] == default.document.name) {
                Some(default) => app.replace_agent(actor, default.id, entry.clone(), Default::default()).await,
                None => app.create_agent(actor, entry.clone()).await,
            };
            added.map_err(|error| source.refusal(&place, &error.problems, &error.detail))?;
        }
        Ok(())
    }

    async fn add_api(&self, written: &str) -> Result<()> {
        let (name, source) = written
            .split_once('=')
            .ok_or_else(|| BadInput("write --api as NAME=SOURCE, such as erp=openapi.yaml".to_owned()))?;
        let import = ApiImport { connection: Some(name.to_owned()), ..serde_json::from_value(api_source(source)?)? };
        self.app.import_api(&self.actor, import).await.map_err(|error| BadInput(format!("{source}: {error}")))?;
        Ok(())
    }

    async fn add_pack(&self, path: &Path) -> lingshu_app::Result<()> {
        let Local { app, actor } = self;
        let pack = app.open_pack(actor, path.into()).await?.pack;
        let names = app.connections(actor, Paging { limit: Some(u64::MAX), cursor: None }).await?.items;
        let names =
            names.into_iter().map(|connection| connection.name).filter(|name| pack.variables.contains_key(name));
        app.bind_pack(actor, pack.id, names.map(|name| (name.clone(), name)).collect()).await.map(drop)
    }

    /// With no server, a sub-task is named by its file, from the folder of the file that names it.
    async fn add_task(&self, path: &Path, callers: &[PathBuf]) -> Result<Id> {
        let source = Source::read(path)?;
        let (mut document, real_path) = (source.value.clone(), path.canonicalize()?);
        if callers.contains(&real_path) {
            return Err(BadInput(format!("{}: this task runs itself, through its sub-tasks", path.display())).into());
        }
        let callers = [callers, &[real_path]].concat();
        for (field, pointer) in lingshu_app::task_references(&document) {
            let Some(name) = document.pointer_mut(&pointer) else { continue };
            let file = path.with_file_name(name.as_str().unwrap_or_default());
            if field.0.starts_with("triggers") {
                // Triggers are not started here, so any id will do.
                *name = json!(self.app.create_task(&self.actor, json!({"name": "-", "draft": true})).await?.id);
            } else if file.is_file() {
                *name = json!(Box::pin(self.add_task(&file, &callers)).await?);
            }
        }
        let mut saved = self.app.create_task(&self.actor, document).await;
        for problem in saved.as_mut().err().into_iter().flat_map(|error| &mut error.problems) {
            if problem.code == "unknown_task" {
                problem.remedy = "With no server, name the sub-task's file.".to_owned();
            }
        }
        let task = saved.map_err(|error| source.refusal(&Field::default(), &error.problems, &error.detail))?;
        // On a server these can be mended before the task runs.
        let mut faults = task.warnings.unwrap_or_default();
        faults.retain(|warning| matches!(warning.code.as_str(), "unknown_agent" | "not_permitted"));
        if faults.is_empty() {
            return Ok(task.id);
        }
        faults.iter_mut().for_each(|fault| fault.remedy = "With no server, set that up in a file for --agents.".into());
        Err(source.refusal(&Field::default(), &faults, "").into())
    }

    async fn follow(&self, run: Id) -> Result<()> {
        let mut events = std::pin::pin!(self.app.clone().events(self.actor.clone(), run, 0).await?);
        while let Some(event) = events.next().await {
            match event?.1 {
                Event::Log(line) => output::progress("log", &json!(line)),
                Event::Step(step) => output::progress("step", &json!(step)),
                Event::Run(_) | Event::Delta(_) => {}
            }
        }
        Ok(())
    }

    /// The inbox ends with the run, so the terminal stands in for it.
    async fn show_messages(&self) -> Result<()> {
        let (mut paging, mut messages) = (Paging::default(), Vec::new());
        loop {
            let page = self.app.notifications(&self.actor, Default::default(), paging.clone()).await?;
            messages.extend(page.items.into_iter().filter(|told| told.kind == NotificationKind::Message));
            paging.cursor = page.next;
            if paging.cursor.is_none() {
                break;
            }
        }
        for told in messages.into_iter().rev() {
            eprintln!("{}: {}", output::text(&json!(told.subject)), output::text(&json!(told.message)));
        }
        Ok(())
    }

    /// Each gets one attempt, since nothing is left running to make another.
    async fn await_alerts(&self, task: Id) -> Result<()> {
        loop {
            let deliveries = self.app.deliveries_for(self.actor.space, task).await?;
            if !deliveries.iter().any(|one| matches!(one.status, Status::Queued | Status::Running)) {
                for one in deliveries.iter().filter(|one| one.status != Status::Succeeded) {
                    eprintln!("the alert did not reach {}: {}", one.channel, output::text(&json!(one.error)));
                }
                return Ok(());
            }
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    }

    /// Of the run and its sub-tasks. With nobody at a terminal, the answer is no.
    async fn ask_approvals(&self) -> Result<()> {
        loop {
            tokio::time::sleep(Duration::from_millis(200)).await;
            for approval in self.app.approvals(&self.actor, Default::default(), Default::default()).await?.items {
                let read = || std::io::stdin().lines().next().and_then(Result::ok);
                let answer = async { tokio::task::spawn_blocking(read).await.ok().flatten() };
                let decision = approving::ask(&approval.message, answer).await;
                // It may have expired meanwhile, which the run reports.
                let _ = self.app.decide(&self.actor, approval.id, serde_json::from_value(decision)?).await;
            }
        }
    }
}
