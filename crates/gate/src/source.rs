//! Triggers that watch the outside. A source finds what has happened; the engine gives it a post from
//! which to start runs and a durable memory, and starts it again whenever it fails.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use lingshu_core::{Field, Id, Problem, Time};
use parking_lot::Mutex;
use serde_json::Value;

use crate::{Call, Failure};

#[async_trait]
pub trait Source: Send + Sync {
    /// What is wrong with a trigger's settings, beyond their types.
    fn check(&self, settings: &Value, field: &Field) -> Option<Problem>;

    /// Goes on until something fails. It may be dropped at any await.
    async fn watch(&self, settings: &Value, post: &dyn Post) -> Result<(), Failure>;

    /// Tidies up on the other side once the trigger is switched off.
    async fn leave(&self, _settings: &Value, _post: &dyn Post) {}

    /// The key and value of a sighting that keeps a file which the task itself wrote from starting it.
    fn claim(&self, _settings: &Value, _written: &Written) -> Option<(String, String)> {
        None
    }
}

#[async_trait]
pub trait Post: Send + Sync {
    /// Names this spell of watching, which lasts from starting the task to stopping it, through restarts.
    fn id(&self) -> Id;

    /// When that spell began, by the system's clock.
    fn since(&self) -> Time;

    fn now(&self) -> Time;

    async fn sleep(&self, duration: Duration);

    /// With the rights that the task has at this moment.
    async fn call(&self) -> Result<Arc<Call>, Failure>;

    /// They last for as long as the task has this trigger.
    async fn sightings(&self) -> Result<HashMap<String, String>, Failure>;

    /// Starts a run for each event, and sets or removes sightings, in one commit.
    async fn record(&self, events: Vec<Value>, sightings: Vec<(String, Option<String>)>) -> Result<(), Failure>;

    /// Ends any trouble that the trigger was in.
    async fn is_working(&self);
}

/// A file that a step has made or changed.
#[derive(Clone, Debug)]
pub struct Written {
    /// Its id and name; none for the space's own files.
    pub connection: Option<(Id, String)>,
    pub path: String,
    pub version: String,
}

/// Gathers what a run's steps write, until the engine takes it.
pub type Writings = Arc<Mutex<Vec<Written>>>;
