//! What this process keeps for each connection: its pool of logins, and what was last seen of the host.
//!
//! A login serves one channel at a time. So any `MaxSessions` is enough, and hanging up on one
//! command disturbs no other.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use lingshu_core::{Id, Time};
use lingshu_net::Outbound;
use parking_lot::Mutex;
use russh::Channel;
use russh::client::Msg;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::link::Link;
use crate::{Activity, Error, Target};

const MOST_SESSIONS: usize = 16;
/// By default sshd begins to turn callers away when ten are logging in.
const MOST_LOGINS_AT_ONCE: usize = 4;
const IDLE_LIMIT: Duration = Duration::from_secs(300);
const TIDY_EVERY: Duration = Duration::from_secs(30);
const REMEMBERED_FOR: Duration = Duration::from_secs(24 * 3600);

pub struct Host {
    pub activity: Activity,
    sessions: Arc<Semaphore>,
    logins: Semaphore,
    pool: Mutex<Pool>,
}

#[derive(Default)]
struct Pool {
    idle: Vec<(Link, Instant)>,
    lent: usize,
    is_being_tidied: bool,
    /// With the revision of the connection that it was made with.
    last_login: Option<(i64, Login)>,
}

#[derive(Clone)]
pub struct Login {
    pub at: Time,
    pub outcome: Result<(), Error>,
}

pub struct State {
    /// Logins that are open now, at work or idle.
    pub open: usize,
    pub busy: usize,
    pub last_login: Option<Login>,
}

/// A login on loan from the pool. Unless it is given back, it is closed.
pub(crate) struct Lease {
    host: Arc<Host>,
    pub link: Option<Link>,
    _session: OwnedSemaphorePermit,
}

impl Host {
    /// Ids are unique across spaces, and the caller has found this one in its own.
    pub fn of(connection: Id) -> Arc<Host> {
        type Hosts = HashMap<Id, (Arc<Host>, Instant)>;
        static HOSTS: LazyLock<Mutex<Hosts>> = LazyLock::new(Mutex::default);
        let mut hosts = HOSTS.lock();
        if !hosts.contains_key(&connection) {
            hosts.retain(|_, (host, used)| Arc::strong_count(host) > 1 || used.elapsed() < REMEMBERED_FOR);
        }
        let (host, used) = hosts.entry(connection).or_insert_with(|| (Host::new(), Instant::now()));
        *used = Instant::now();
        host.clone()
    }

    /// One that nobody else knows of.
    pub fn new() -> Arc<Host> {
        Arc::new(Host {
            activity: Activity::default(),
            sessions: Arc::new(Semaphore::new(MOST_SESSIONS)),
            logins: Semaphore::new(MOST_LOGINS_AT_ONCE),
            pool: Mutex::default(),
        })
    }

    pub fn state(&self, revision: i64) -> State {
        let pool = self.pool.lock();
        let idle = pool.idle.iter().filter(|(link, _)| link.revision == revision && link.is_open()).count();
        let last_login = pool.last_login.clone().filter(|(made_with, _)| *made_with == revision);
        State { open: idle + pool.lent, busy: pool.lent, last_login: last_login.map(|(_, login)| login) }
    }

    /// Logs in afresh, and out again.
    pub async fn test(&self, target: &Target, outbound: &Outbound) -> Result<(), Error> {
        self.log_in(target, outbound).await.map(drop)
    }

    pub(crate) async fn log_in(&self, target: &Target, outbound: &Outbound) -> Result<Link, Error> {
        let _turn = self.logins.acquire().await;
        let opened = async { Link::open(target, &target.addresses(outbound).await?).await }.await;
        let login = Login { at: Time::now(), outcome: opened.as_ref().map(drop).map_err(Error::clone) };
        self.pool.lock().last_login = Some((target.revision, login));
        opened
    }

    /// A new channel. Opening it also proves that an idle login is still good.
    pub(crate) async fn lend(
        self: Arc<Host>,
        target: &Target,
        outbound: &Outbound,
    ) -> Result<(Lease, Channel<Msg>), Error> {
        let session = self.sessions.clone().acquire_owned().await.expect("the semaphore is never closed");
        // A refusal is met again, and noted, when logging in.
        let allowed = target.addresses(outbound).await.unwrap_or_default();
        let idle = self.take_idle(target.revision, &allowed);
        let (link, channel) = if let Some(link) = idle
            && let Ok(channel) = link.channel().await
        {
            (link, channel)
        } else {
            let link = self.log_in(target, outbound).await?;
            let channel = link.channel().await?;
            (link, channel)
        };
        self.pool.lock().lent += 1;
        Ok((Lease { host: self, link: Some(link), _session: session }, channel))
    }

    fn take_idle(&self, revision: i64, allowed: &[IpAddr]) -> Option<Link> {
        let idle = &mut self.pool.lock().idle;
        idle.retain(|(link, _)| link.revision == revision && link.is_open() && allowed.contains(&link.address));
        idle.pop().map(|(link, _)| link)
    }

    async fn tidy(self: Arc<Host>) {
        loop {
            tokio::time::sleep(TIDY_EVERY).await;
            let mut pool = self.pool.lock();
            pool.idle.retain(|(link, since)| link.is_open() && since.elapsed() < IDLE_LIMIT);
            if pool.idle.is_empty() {
                pool.is_being_tidied = false;
                return;
            }
        }
    }
}

impl Lease {
    /// For when nothing runs on it any more.
    pub fn give_back(&mut self) {
        let (Some(link), Ok(runtime)) = (self.link.take(), tokio::runtime::Handle::try_current()) else { return };
        let mut pool = self.host.pool.lock();
        pool.idle.push((link, Instant::now()));
        if !std::mem::replace(&mut pool.is_being_tidied, true) {
            runtime.spawn(self.host.clone().tidy());
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.host.pool.lock().lent -= 1;
    }
}
