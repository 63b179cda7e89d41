//! What rules' conditions are about. Only what some rule asks for is measured.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use lingshu_core::{Id, Role, Time};
use lingshu_gate::{Rulebook, Surroundings};
use lingshu_net::Outbound;
use parking_lot::Mutex;
use tokio::net::TcpStream;
use tokio::sync::OnceCell;

use crate::{Engine, patiently};

const PROBE_LIMIT: Duration = Duration::from_secs(2);
const PROBE_HOLDS_FOR: Duration = Duration::from_secs(15);

/// Whose reach an address is tried with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Prober {
    space: Id,
    role: Role,
    is_closed: bool,
}

/// A host and port.
type Probed = (Prober, (String, u16));
type Probe = (Time, Arc<OnceCell<bool>>);

#[derive(Default)]
pub(crate) struct Probes(Mutex<HashMap<Probed, Probe>>);

impl Engine {
    pub(crate) async fn prober(&self, space: Id, user: Id) -> lingshu_store::Result<Prober> {
        let role = patiently(|| self.store.user(user)).await?.map_or(Role::Member, |user| user.powers_in(space));
        Ok(Prober { space, role, is_closed: self.is_closed(space).await? })
    }

    /// Without a prober, addresses are tried with an admin's reach.
    pub(crate) async fn surroundings(&self, book: &Rulebook, agent: Id, by: Option<Prober>) -> Surroundings {
        let by = by.unwrap_or(Prober { space: Id::default(), role: Role::Admin, is_closed: false });
        let local = self.policy.read().zone.to_datetime(self.now().timestamp());
        let mut now = Surroundings {
            runs: self.runs_of_agent(agent),
            minute: local.hour() as u32 * 60 + local.minute() as u32,
            weekday: local.weekday().to_monday_one_offset() as u32,
            ..Surroundings::default()
        };
        if book.needs_load {
            let host = self.host().await;
            let memory = host.memory.used.zip(host.memory.total).map(|(used, all)| used as f32 / all as f32 * 100.0);
            (now.cpu, now.memory) = (host.cpu.percent.unwrap_or_default(), memory.unwrap_or_default());
        }
        let probes = book.needs_addresses.iter().map(async |to| self.is_reachable(by, to).await.then(|| to.clone()));
        now.reachable = join_all(Vec::from_iter(probes)).await.into_iter().flatten().collect();
        now
    }

    async fn is_reachable(&self, by: Prober, to: &(String, u16)) -> bool {
        if by.is_closed {
            return false;
        }
        let answer = {
            let (mut probes, now) = (self.probes.0.lock(), self.now());
            probes.retain(|_, (at, _)| now < *at + PROBE_HOLDS_FOR);
            probes.entry((by, to.clone())).or_insert_with(|| (now, Arc::default())).1.clone()
        };
        let grants = self.grants_in(by.space, by.role);
        let probe = tokio::time::timeout(PROBE_LIMIT, connects(grants.outbound(), to));
        *answer.get_or_init(|| async { probe.await.unwrap_or(false) }).await
    }
}

async fn connects(outbound: &Outbound, (host, port): &(String, u16)) -> bool {
    let addresses = outbound.addresses(host, *port).await.unwrap_or_default();
    let sockets = Vec::from_iter(addresses.into_iter().map(|address| std::net::SocketAddr::new(address, *port)));
    TcpStream::connect(&sockets[..]).await.is_ok()
}
