//! Lingshu's use cases. The API and the command line are thin layers over these.
//!
//! A use case that changes something must be run to its end, not dropped half-way: after its commit
//! it tells the engine.

mod accounts;
mod agents;
mod apis;
mod assistant;
mod audit;
mod backend;
mod calendars;
mod conflicts;
mod connections;
mod context;
mod conversations;
mod directory;
mod error;
mod experience;
mod files;
mod guard;
mod harness;
mod hosts;
mod inbox;
mod knowledge;
mod list;
mod management;
mod mcp;
mod memory;
mod models;
mod monitoring;
mod outward;
mod packs;
mod plaza;
mod progress;
mod releases;
mod rules;
mod runs;
mod schedules;
pub mod search;
mod settings;
mod skills;
pub mod souls;
mod tasks;
mod teams;
mod templates;
mod versions;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use accounts::*;
pub use agents::*;
pub use apis::*;
pub use assistant::*;
pub use audit::*;
pub use calendars::*;
pub use conflicts::*;
pub use connections::*;
pub use context::*;
pub use conversations::*;
pub use directory::*;
pub use error::{Error, Kind, Result};
pub use experience::*;
pub use files::*;
pub use guard::*;
pub use harness::Tab;
pub use hosts::*;
pub use inbox::*;
pub use knowledge::*;
use lingshu_engine::{Calendars, Engine, Folders, Options, Vault};
pub use lingshu_engine::{Clock, LogLine};
pub use lingshu_skills::{decode, protect_numbers, serve_if_child};
pub use lingshu_store::Health;
use lingshu_store::{Access, Store};
pub use list::{List, Paging};
pub use mcp::*;
pub use memory::*;
pub use models::*;
pub use monitoring::*;
pub use outward::*;
pub use packs::*;
pub use plaza::*;
pub use progress::*;
pub use releases::*;
pub use rules::*;
pub use runs::*;
pub use schedules::*;
pub use search::SearchSettings;
pub use settings::*;
pub use skills::*;
pub use souls::{AgentCard, SoulParts};
pub use tasks::*;
pub use teams::*;
pub use templates::*;
pub use versions::*;

const HEALTH_PATIENCE: std::time::Duration = std::time::Duration::from_secs(2);

/// Where a server keeps what it stores.
#[derive(Clone, Default)]
pub struct Location {
    pub data: PathBuf,
    /// SQLite in `data`, unless named.
    pub database: Option<String>,
    /// `secret.key` in `data`, unless named.
    pub key_file: Option<PathBuf>,
}

impl Location {
    fn key_file(&self) -> PathBuf {
        self.key_file.clone().unwrap_or_else(|| self.data.join("secret.key"))
    }

    async fn open(&self, access: Access) -> Result<Store> {
        create_private_folder(&self.data)?;
        Ok(Store::open(&self.data, self.database.as_deref(), access).await?)
    }
}

fn create_private_folder(path: &Path) -> Result<()> {
    let mut folder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    let cannot = |error| Error::internal(format!("the data folder {} cannot be made: {error}", path.display()));
    folder.recursive(true).create(path).map_err(cannot)
}

#[derive(Clone)]
pub struct Config {
    pub location: Location,
    /// The folder that paths are confined to; each space's own under `data`, unless named.
    pub files: Option<PathBuf>,
    /// Further places that no path may reach.
    pub forbidden: Vec<PathBuf>,
    /// Nothing outlasts one run, so there are no skills that manage tasks or settings.
    pub is_for_one_run: bool,
    pub workers: usize,
    pub clock: Clock,
    pub environment: Environment,
}

impl Config {
    pub const DEFAULT_WORKERS: usize = 256;

    pub fn new(location: Location) -> Config {
        let (clock, environment) = Default::default();
        let workers = Config::DEFAULT_WORKERS;
        Config { location, files: None, forbidden: Vec::new(), is_for_one_run: false, workers, clock, environment }
    }
}

pub struct App {
    pub engine: Engine,
    store: Store,
    data: PathBuf,
    restarting: tokio::sync::Mutex<()>,
    accounts: accounts::State,
    audit: audit::State,
    sign_in: accounts::SignIn,
    breakers: assistant::Breakers,
    context: context::State,
    experience: experience::State,
    knowledge: knowledge::State,
    mcp: mcp::State,
    plaza: plaza::State,
    search: search::State,
    memory: memory::State,
    settings: settings::State,
    directory: directory::State,
    agent_locks: tasks::Locks,
    task_locks: tasks::Locks,
    conversation_locks: tasks::Locks,
    pack_locks: tasks::Locks,
    following_locks: tasks::Locks,
    section_locks: tasks::Locks,
    terminals: hosts::Terminals,
    teams: teams::State,
}

impl App {
    pub async fn open(config: Config) -> Result<Arc<App>> {
        let store = config.location.open(Access::Server).await?;
        let opened = App::assemble(config, store.clone()).await;
        if opened.is_err() {
            store.close().await;
        }
        opened
    }

    async fn assemble(config: Config, store: Store) -> Result<Arc<App>> {
        let Config { location, files, mut forbidden, is_for_one_run, workers, clock, environment } = config;
        let vault = Vault::open(&store, &location.key_file()).await?;
        let audit = audit::State::open(&store, &vault, &location.data, clock.now()).await?;
        let settings = settings::State::load(&store, environment).await?;
        let sign_in = accounts::SignIn::load(&store, clock.now()).await?;
        let knowledge = knowledge::State::load(&store).await?;
        teams::uses_noted_since(&store, clock.now()).await?;
        forbidden.push(location.key_file());
        forbidden.extend(files.as_ref().map(|_| location.data.clone()));
        // `/proc` shows the server's environment and memory.
        let mut own_data = vec![location.data.clone(), location.data.join("lingshu.db"), "/proc".into()];
        own_data.extend(location.database.as_deref().and_then(Store::file_of));
        own_data.extend(std::env::current_exe());
        let folders = Folders {
            per_space: files.is_none(),
            root: files.unwrap_or_else(|| location.data.join("files")),
            forbidden,
            data: location.data.clone(),
            own_data,
        };
        let (mut registry, backend) = (lingshu_skills::registry(), backend::Backend::default());
        if !is_for_one_run {
            management::register(&mut registry, &backend);
        }
        agents::register(&mut registry, &backend);
        progress::register(&mut registry, &backend);
        guard::register(&mut registry, &backend);
        knowledge::register(&mut registry, &backend);
        packs::register(&mut registry, &backend);
        memory::register(&mut registry, &backend);
        let mcp = mcp::State::new(&mut registry, &backend);
        let engine = Engine::start(Options {
            calendars: Calendars::load(&store).await?,
            policy: settings.policy()?,
            registry,
            store: store.clone(),
            vault,
            clock,
            folders,
            workers,
        })
        .await?;
        let app = Arc::new(App {
            engine,
            store,
            settings,
            audit,
            sign_in,
            knowledge,
            mcp,
            search: search::State::new(&backend),
            data: location.data,
            memory: Default::default(),
            plaza: Default::default(),
            restarting: Default::default(),
            accounts: Default::default(),
            breakers: Default::default(),
            context: Default::default(),
            experience: Default::default(),
            agent_locks: Default::default(),
            task_locks: Default::default(),
            conversation_locks: Default::default(),
            pack_locks: Default::default(),
            following_locks: Default::default(),
            section_locks: Default::default(),
            directory: Default::default(),
            terminals: Default::default(),
            teams: Default::default(),
        });
        backend.set(&app);
        app.engine.spawn(app.clone().keep_incidents());
        app.start_auditing();
        app.engine.spawn(app.clone().end_idle_logins());
        app.engine.spawn(app.clone().review_directory());
        app.start_indexing();
        app.engine.spawn(app.clone().watch_calendars());
        app.engine.spawn(app.clone().mend_memories());
        app.engine.spawn(app.clone().mend_agent_files());
        app.engine.spawn(app.clone().note_task_turns());
        app.engine.spawn(app.clone().tend_mcp_servers());
        app.engine.spawn(app.clone().resume_embedding());
        Ok(app)
    }

    pub fn health(&self) -> tokio::sync::watch::Receiver<Health> {
        self.store.health()
    }

    /// Whether the database can be read, and is taking writes.
    pub async fn check_health(&self) -> Result<()> {
        let read = tokio::time::timeout(HEALTH_PATIENCE, self.store.setting("")).await;
        read.unwrap_or_else(|_| Err(lingshu_store::Error::Unavailable("it does not answer".to_owned())))?;
        match &*self.health().borrow() {
            Health::Well => Ok(()),
            Health::Stalled(cause) => Err(lingshu_store::Error::Unavailable(cause.clone()).into()),
            Health::Deposed => Err(lingshu_store::Error::Closed.into()),
        }
    }
}
