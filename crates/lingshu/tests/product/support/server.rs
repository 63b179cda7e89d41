//! A server inside the test's process, on a clock that the test moves.

use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use lingshu_app::{App, Clock, Config, Location};
use lingshu_core::{Status, Time, WaitingFor};
use lingshu_store::RunRow;
use serde_json::json;
use tempfile::TempDir;
use tokio::net::TcpListener;

use super::{Client, PASSWORD, eventually, test_database};

pub struct Server {
    pub app: Arc<App>,
    pub config: Config,
    pub admin: Client,
    _folder: TempDir,
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.admin
    }
}

/// A test that starts many servers would otherwise use up a database server's connections.
impl Drop for Server {
    fn drop(&mut self) {
        let engine = self.app.engine.clone();
        tokio::spawn(async move { engine.stop(Duration::ZERO).await });
    }
}

pub fn time(text: &str) -> Time {
    serde_json::from_value(json!(text)).unwrap()
}

async fn open(config: &Config) -> (Arc<App>, String) {
    let (app, listener) = (App::open(config.clone()).await.unwrap(), TcpListener::bind("127.0.0.1:0").await.unwrap());
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(lingshu_server::serve(app.clone(), axum::Router::new(), listener));
    (app, url)
}

impl Server {
    pub async fn new() -> Server {
        Server::at("2027-01-04T10:00:00+08:00").await
    }

    pub async fn at(start: &str) -> Server {
        Server::configured(|config| config.clock = Clock::manual(time(start))).await
    }

    /// On the system's clock, unless `adjust` says otherwise.
    pub async fn configured(adjust: impl FnOnce(&mut Config)) -> Server {
        let folder = tempfile::tempdir().unwrap();
        let mut config =
            Config::new(Location { data: folder.path().into(), database: test_database().await, key_file: None });
        adjust(&mut config);
        let (app, url) = open(&config).await;
        app.bootstrap(Some(PASSWORD.to_owned())).await.unwrap();
        Server { app, config, admin: Client::logged_in(&url, "admin").await, _folder: folder }
    }

    /// Stops dead, as a crash does, and starts again after `downtime`.
    pub async fn restart(&mut self, downtime: Duration) {
        self.app.engine.stop(Duration::ZERO).await;
        self.config.clock.set(self.now() + downtime);
        (self.app, self.admin.url) = open(&self.config).await;
    }

    pub fn now(&self) -> Time {
        self.config.clock.now()
    }

    pub fn skip(&self, seconds: u64) {
        self.config.clock.set(self.now() + Duration::from_secs(seconds));
    }

    /// Moves the clock from each slot, deadline or timer to the next, letting the engine finish with each.
    pub async fn pass(&self, seconds: u64) {
        let end = self.now() + Duration::from_secs(seconds);
        while let Some(next) = self.settle().await.filter(|next| *next <= end) {
            self.config.clock.set(next);
        }
        self.config.clock.set(end);
    }

    /// Waits until nothing more can happen at this instant, in any space, and tells when something next will.
    pub async fn settle(&self) -> Option<Time> {
        let engine = &self.app.engine;
        let look = async || {
            let slot = engine.next_slot().into_iter().chain(engine.next_deadline());
            let (live, signals) = engine.store.unfinished().await.unwrap();
            let is_held = |run: &RunRow| {
                run.waiting_for == Some(WaitingFor::PreviousRun)
                    && live.iter().any(|ahead| ahead.task_id == run.task_id && ahead.id < run.id)
            };
            let is_quiet = signals.is_empty() && live.iter().all(|run| run.status == Status::Waiting || is_held(run));
            // A run's end is on disk a moment before the scheduler knows of it.
            let is_known = engine.metrics().contains(&format!("\nlingshu_live_runs {}\n", live.len()));
            let is_settled = is_quiet && is_known && engine.store.unfinished().await.unwrap().0 == live;
            let next = live.iter().filter_map(|run| run.wake_at).chain(slot).min();
            (is_settled && next.is_none_or(|next| next > self.now())).then_some(next)
        };
        eventually("the engine to settle", look).await
    }
}
