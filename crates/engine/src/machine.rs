//! The machine's load. It is measured only when someone asks.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;
use sysinfo::{Gpus, MINIMUM_CPU_UPDATE_INTERVAL, Process, ProcessRefreshKind, ProcessesToUpdate, System};
use utoipa::ToSchema;

use crate::Engine;

const FRESH_FOR: Duration = Duration::from_secs(1);
/// CPU use is the difference between two samples. Over a longer time than this, it would not be the present use.
const LONGEST_SPAN: Duration = Duration::from_secs(10);

/// Memory is in bytes, and what cannot be measured here is null.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct Host {
    pub cpu: HostCpu,
    pub memory: HostMemory,
    pub process: HostProcess,
    pub gpus: Vec<Gpu>,
}

#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct HostCpu {
    #[schema(required)]
    pub percent: Option<f32>,
    #[schema(required)]
    pub cores: Option<usize>,
}

/// The container's, if it has a limit of its own.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct HostMemory {
    #[schema(required)]
    pub used: Option<u64>,
    #[schema(required)]
    pub total: Option<u64>,
}

/// Lingshu's own share.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct HostProcess {
    /// Of the whole machine.
    #[schema(required)]
    pub cpu_percent: Option<f32>,
    #[schema(required)]
    pub memory: Option<u64>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Gpu {
    pub name: String,
    #[schema(required)]
    pub percent: Option<f32>,
    #[schema(required)]
    pub memory_used: Option<u64>,
    #[schema(required)]
    pub memory_total: Option<u64>,
}

pub(crate) type SharedMeter = Arc<tokio::sync::Mutex<Option<Meter>>>;

pub(crate) struct Meter {
    system: System,
    last: Option<(Sample, Host)>,
}

#[derive(Clone, Copy)]
struct Sample {
    at: Instant,
    /// How long this process has had a core, in all.
    busy: Option<Duration>,
}

impl Engine {
    pub async fn host(&self) -> Host {
        let mut meter = self.meter.clone().lock_owned().await;
        let measure = move || {
            *meter = meter.take().or_else(|| Some(Meter { system: System::new().ok()?, last: None }));
            meter.as_mut().map(Meter::measure).unwrap_or_default()
        };
        tokio::task::spawn_blocking(measure).await.unwrap_or_default()
    }
}

impl Meter {
    fn measure(&mut self) -> Host {
        if let Some((_, host)) = self.last.as_ref().filter(|(sample, _)| sample.at.elapsed() < FRESH_FOR) {
            return host.clone();
        }
        let gpus = gpus();
        let recent = self.last.take().map(|(sample, _)| sample).filter(|sample| sample.at.elapsed() < LONGEST_SPAN);
        let before = recent.unwrap_or_else(|| {
            let first = self.sample();
            std::thread::sleep(MINIMUM_CPU_UPDATE_INTERVAL);
            first
        });
        let now = self.sample();
        let cores = Some(self.system.cpus().len()).filter(|cores| *cores > 0);
        let busy = now.busy.zip(before.busy).map(|(now, before)| now.saturating_sub(before));
        let share = |(busy, cores): (Duration, usize)| busy.div_duration_f32(now.at - before.at) / cores as f32;
        let host = Host {
            cpu: HostCpu { percent: cores.map(|_| self.system.global_cpu_usage()), cores },
            memory: self.memory(),
            process: HostProcess {
                cpu_percent: busy.zip(cores).map(|both| share(both).min(1.0) * 100.0),
                memory: self.process().map(Process::memory),
            },
            gpus,
        };
        self.last = Some((now, host.clone()));
        host
    }

    fn sample(&mut self) -> Sample {
        self.system.refresh_cpu_usage();
        self.system.refresh_memory();
        if let Ok(pid) = sysinfo::get_current_pid() {
            let figures = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
            self.system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, figures);
        }
        let busy = self.process().map(|process| Duration::from_millis(process.accumulated_cpu_time()));
        Sample { at: Instant::now(), busy }
    }

    fn process(&self) -> Option<&Process> {
        self.system.process(sysinfo::get_current_pid().ok()?)
    }

    fn memory(&self) -> HostMemory {
        let machine = Some(self.system.total_memory()).filter(|total| *total > 0);
        match self.process().and_then(Process::cgroup_limits).filter(|group| Some(group.total_memory) < machine) {
            // Without the file cache, which the system gives back on demand.
            Some(group) => HostMemory { used: Some(group.rss), total: Some(group.total_memory) },
            None => HostMemory { used: machine.map(|_| self.system.used_memory()), total: machine },
        }
    }
}

fn gpus() -> Vec<Gpu> {
    let describe = |gpu: &sysinfo::Gpu| Gpu {
        name: gpu.model().or(gpu.vendor()).map_or_else(|| gpu.pci().to_string(), str::to_owned),
        percent: gpu.usage(),
        memory_used: gpu.used_memory(),
        memory_total: gpu.total_memory(),
    };
    Gpus::new_with_refreshed_list().iter().flatten().map(describe).collect()
}
