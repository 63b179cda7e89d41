//! The scheduler and the executor. Both decide, commit, and only then act, so memory is only a cache:
//! everything here can be rebuilt from the store. The engine knows no concrete skill.

mod alerts;
mod audit;
mod clock;
mod ended_turns;
mod execution;
mod figures;
mod foresight;
mod governance;
mod grants;
mod incidents;
mod live;
mod machine;
mod metrics;
mod models;
mod outputs;
mod plans;
mod pool;
mod rulebooks;
mod scheduler;
mod seats;
mod sections;
mod signal;
mod skills;
mod spending;
mod surroundings;
mod trials;
mod vault;
mod watches;

use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

pub use audit::Trail;
pub use clock::Clock;
pub use execution::{LogLine, NewRun, Snapshot, Submitted};
pub use governance::{Governance, NewTurn, relay_of};
pub use grants::{Folders, Policy};
pub use incidents::Incident;
use lingshu_core::{Id, Time};
use lingshu_gate::Registry;
use lingshu_store::{Changes, Store};
pub use live::{MOST_LIVE_RUNS, Watch};
pub use machine::Host;
pub use models::{ModelRules, SharedModel};
use parking_lot::RwLock;
pub use rulebooks::RulesOf;
pub use scheduler::Calendars;
pub use sections::Section;
pub use signal::{Decisions, Signal};
pub use spending::{Budgets, DailyLimits, day_number};
use tokio_util::sync::CancellationToken;
pub use trials::{NewTrial, TrialDefinition};
pub use vault::{KeyError, Vault, random};
pub use watches::{TriggerWatch, WatchStatus};

pub struct Options {
    pub store: Store,
    pub registry: Registry,
    pub vault: Vault,
    pub clock: Clock,
    pub folders: Folders,
    pub policy: Policy,
    pub calendars: Calendars,
    /// How many runs may be calling skills at once.
    pub workers: usize,
}

#[derive(Clone)]
pub struct Engine(Arc<Shared>);

pub struct Shared {
    pub store: Store,
    pub registry: Registry,
    pub vault: Vault,
    pub clock: Clock,
    pub folders: Folders,
    policy: RwLock<Arc<Policy>>,
    sections: sections::Sections,
    rulebooks: rulebooks::Rulebooks,
    seats: seats::Seats,
    probes: surroundings::Probes,
    meter: machine::SharedMeter,
    plans: plans::Plans,
    compiled: skills::Compiled,
    pool: pool::Pool,
    live: live::Live,
    ledger: spending::Ledger,
    scheduler: scheduler::Scheduler,
    alerts: alerts::Alerts,
    reports: incidents::Reports,
    recent: audit::Recent,
    ended_turns: ended_turns::EndedTurns,
    watches: watches::Watches,
    metrics: metrics::Metrics,
    halted: CancellationToken,
}

impl Deref for Engine {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl Engine {
    /// Takes up every run that was live, and then starts firing schedules.
    pub async fn start(options: Options) -> lingshu_store::Result<Engine> {
        let Options { store, registry, vault, clock, folders, policy, calendars, workers } = options;
        let engine = Engine(Arc::new(Shared {
            scheduler: scheduler::Scheduler::new(calendars, clock.now()),
            policy: RwLock::new(Arc::new(policy)),
            sections: sections::Sections::default(),
            rulebooks: rulebooks::Rulebooks::default(),
            seats: seats::Seats::default(),
            probes: surroundings::Probes::default(),
            meter: machine::SharedMeter::default(),
            plans: plans::Plans::default(),
            compiled: skills::Compiled::default(),
            pool: pool::Pool::new(workers),
            live: live::Live::default(),
            ledger: spending::Ledger::default(),
            alerts: alerts::Alerts::default(),
            reports: incidents::Reports::default(),
            watches: watches::Watches::default(),
            recent: Default::default(),
            ended_turns: Default::default(),
            metrics: metrics::Metrics::new(),
            halted: CancellationToken::new(),
            store,
            registry,
            vault,
            clock,
            folders,
        }));
        engine.store.count_history(engine.now()).await?;
        engine.load_standings().await?;
        // Before any run goes on or catches up, so that the causes are those of the time.
        engine.check_deadlines().await?;
        // A recovered run may end at once, and must then find the tasks that follow it.
        engine.load_timetable().await?;
        engine.recover().await?;
        engine.load_watches().await?;
        engine.spawn(engine.clone().keep_time());
        engine.spawn(engine.clone().sweep_trials());
        engine.spawn(engine.clone().watch_deadlines());
        engine.spawn(engine.clone().fold_tallies());
        engine.spawn(engine.clone().keep_ledger());
        Ok(engine)
    }

    /// Starts no more calls, and gives those under way up to `grace` to finish and be recorded.
    pub async fn stop(&self, grace: Duration) {
        let _ = tokio::time::timeout(grace, self.pool.drain()).await;
        self.halted.cancel();
        let _ = tokio::time::timeout(Duration::from_secs(5), self.store.close()).await;
    }

    /// Runs `work` until it ends or the engine stops.
    pub fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.halted.clone().run_until_cancelled_owned(work));
    }

    pub fn now(&self) -> Time {
        self.clock.now()
    }

    pub fn set_policy(&self, policy: Policy) {
        *self.policy.write() = Arc::new(policy);
    }

    /// Commits `signal` together with `changes`, and has the run act on it.
    pub async fn signal(&self, space: Id, run: Id, signal: &Signal, mut changes: Changes) -> lingshu_store::Result<()> {
        changes.insert(&signal.row(space, run));
        self.store.commit(changes).await?;
        self.alert(space, run);
        Ok(())
    }
}

/// Waits out an unavailable database, as the writer does, so that an outage pauses runs and fails none.
async fn patiently<T, F>(read: impl Fn() -> F) -> lingshu_store::Result<T>
where
    F: Future<Output = lingshu_store::Result<T>>,
{
    loop {
        match read().await {
            Err(lingshu_store::Error::Unavailable(_)) => tokio::time::sleep(Duration::from_secs(1)).await,
            outcome => return outcome,
        }
    }
}
