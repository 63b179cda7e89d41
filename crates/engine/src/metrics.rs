use std::time::Duration;

use lingshu_core::{SkipReason, Status};
use prometheus_client::metrics::{counter::Counter, family::Family, gauge::Gauge, histogram};
use prometheus_client::registry::Registry;

use crate::Engine;

type ByWord = Family<[(&'static str, &'static str); 1], Counter>;

/// Totals for the whole server. They name no task or user, since anyone may read them.
pub(crate) struct Metrics {
    registry: Registry,
    runs: ByWord,
    steps: ByWord,
    slots: ByWord,
    step_seconds: histogram::Histogram,
    lateness: histogram::Histogram,
    live_runs: Gauge,
    busy_workers: Gauge,
}

impl Metrics {
    pub fn new() -> Metrics {
        let seconds = || histogram::Histogram::new(histogram::exponential_buckets(0.001, 4.0, 11));
        let (step_seconds, lateness) = (seconds(), seconds());
        let [runs, steps, slots] = std::array::from_fn(|_| ByWord::default());
        let [live_runs, busy_workers] = std::array::from_fn(|_| Gauge::default());
        let mut registry = Registry::with_prefix("lingshu");
        registry.register("runs", "Runs that have ended", runs.clone());
        registry.register("steps", "Steps that have ended", steps.clone());
        registry.register("slots", "Schedule slots that have come due", slots.clone());
        registry.register("step_duration_seconds", "How long steps took", step_seconds.clone());
        registry.register("slot_lateness_seconds", "From a slot's time to its run being recorded", lateness.clone());
        registry.register("live_runs", "Runs that are queued, running or waiting", live_runs.clone());
        registry.register("busy_workers", "Workers in use", busy_workers.clone());
        Metrics { registry, runs, steps, slots, step_seconds, lateness, live_runs, busy_workers }
    }

    pub fn run_ended(&self, status: Status) {
        self.runs.get_or_create(&[("status", status.into())]).inc();
    }

    pub fn step_ended(&self, status: Status, took: Duration) {
        self.steps.get_or_create(&[("status", status.into())]).inc();
        self.step_seconds.observe(took.as_secs_f64());
    }

    pub fn slot_recorded(&self, skipped: Option<SkipReason>, late: Duration) {
        self.slots.get_or_create(&[("outcome", skipped.map_or("ran", Into::into))]).inc();
        if skipped.is_none() {
            self.lateness.observe(late.as_secs_f64());
        }
    }
}

impl Engine {
    /// In the OpenMetrics text format.
    pub fn metrics(&self) -> String {
        self.metrics.live_runs.set(self.live.count() as i64);
        self.metrics.busy_workers.set(self.pool.busy() as i64);
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.metrics.registry).expect("writing to a string");
        text
    }
}
