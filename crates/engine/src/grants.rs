//! What a run may touch. It is worked out afresh for each step, from its user's rights at that moment.

mod direct;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use jiff::tz::TimeZone;
use lingshu_core::{Id, Role, TeamRole, excerpt};
use lingshu_gate::{Barrier, Charge, Connection, Failure, Files, Grants, Principal, Processes, TaskVersion};
use lingshu_net::{Allowlist, Outbound, Reach};
use lingshu_store::ConnectionRow;
use lingshu_task::Language;

use crate::{Engine, ModelRules, patiently};

/// The server-wide choices that bear on skills.
pub struct Policy {
    public: Outbound,
    private: Outbound,
    /// From the server's environment.
    pub(crate) default_model: Option<Arc<Connection>>,
    pub models: ModelRules,
    /// In which daily budgets begin anew.
    pub zone: TimeZone,
    /// Whether members' processes have the network, as admins' always do.
    pub process_network: bool,
    /// Of alerts to channels that name none.
    pub language: Language,
}

impl Policy {
    pub fn new(allowed: Allowlist, default_model: Option<Arc<Connection>>) -> Policy {
        let public = Outbound::new(Reach::Public, allowed.clone());
        Policy {
            public,
            private: Outbound::new(Reach::Private, allowed),
            default_model,
            models: ModelRules::default(),
            zone: TimeZone::UTC,
            process_network: false,
            language: Language::default(),
        }
    }
}

pub struct Folders {
    pub root: PathBuf,
    /// Whether each space has a folder of its own under `root`, as it does on a server.
    pub per_space: bool,
    /// Lingshu's own files.
    pub forbidden: Vec<PathBuf>,
    /// The data folder, in which `root` may lie.
    pub data: PathBuf,
    /// What a granted folder may not reach besides.
    pub own_data: Vec<PathBuf>,
}

struct RunGrants {
    engine: Engine,
    policy: Arc<Policy>,
    space: Id,
    /// Whether its user is one.
    is_admin: bool,
    principal: Option<Principal>,
    /// In place of the policy's public and private reach, where rules name hosts.
    screened: Option<Box<[Outbound; 2]>>,
}

impl RunGrants {
    fn reach(&self, is_private: bool) -> &Outbound {
        let plain = if is_private { &self.policy.private } else { &self.policy.public };
        self.screened.as_ref().map_or(plain, |screened| &screened[usize::from(is_private)])
    }
}

impl Engine {
    pub async fn grants(&self, principal: Principal) -> Result<Arc<dyn Grants>, Failure> {
        let user = patiently(|| self.store.user(principal.user)).await.map_err(Failure::not_applied)?;
        let user = user.filter(|user| !user.disabled);
        let user = user.ok_or_else(|| Failure::permanent("the user whose rights this run has is disabled"))?;
        let role = patiently(|| self.store.role_in(principal.space, &user)).await.map_err(Failure::not_applied)?;
        if role < Some(TeamRole::Editor) {
            return Err(Failure::permanent("the user whose rights this run has may no longer run anything here"));
        }
        let policy = self.policy.read().clone();
        let screen = |outbound: &Outbound| outbound.screened(Arc::new(principal.fence.clone()));
        Ok(Arc::new(RunGrants {
            engine: self.clone(),
            screened: principal.fence.has_hosts().then(|| Box::new([&policy.public, &policy.private].map(screen))),
            policy,
            space: principal.space,
            is_admin: user.powers_in(principal.space) == Role::Admin,
            principal: Some(principal),
        }))
    }

    pub fn unsealed(&self, row: &ConnectionRow) -> Result<Arc<Connection>, Failure> {
        self.store.note_use(row.space_id, row.id, self.now());
        let unreadable = || Failure::permanent(format!("the secret of `{}` cannot be read; enter it again", row.name));
        let secret = row.secret.as_ref().map(|sealed| self.vault.unseal(row.id, sealed).ok_or_else(unreadable));
        Ok(Arc::new(Connection {
            id: row.id,
            revision: row.revision,
            name: row.name.clone(),
            kind: row.kind.clone(),
            config: serde_json::from_str(&row.config).map_err(Failure::permanent)?,
            secret: secret.transpose()?,
        }))
    }

    pub(crate) async fn grants_of(&self, space: Id, user: Id, timezone: &str) -> Result<Arc<dyn Grants>, Failure> {
        self.grants(Principal { space, user, timezone: timezone.to_owned(), ..Principal::default() }).await
    }
}

#[async_trait]
impl Grants for RunGrants {
    async fn connection(&self, name: &str) -> Result<Arc<Connection>, Failure> {
        let Engine(shared) = &self.engine;
        let row = patiently(|| shared.store.connection(self.space, name)).await.map_err(Failure::not_applied)?;
        let row =
            row.ok_or_else(|| Failure::permanent(format!("there is no connection `{}`; add it first", excerpt(name))))?;
        if self.principal.as_ref().is_some_and(|principal| !principal.may_use(&row.name)) {
            return Err(Failure::refused(
                Barrier::Gate,
                format!("the agent may not use the connection `{}`", row.name),
            ));
        }
        let connection = self.engine.unsealed(&row)?;
        if let Some(by) = &self.principal {
            by.fence.check_connection(&connection).await?;
        }
        Ok(connection)
    }

    fn files(&self) -> Files {
        let Folders { root, per_space, forbidden, own_data, .. } = &self.engine.folders;
        Files::new(if *per_space { root.join(self.space.to_string()) } else { root.clone() }, forbidden.clone())
            .with_own_data(own_data.clone())
    }

    fn outbound(&self) -> &Outbound {
        self.reach(self.is_admin())
    }

    fn outbound_to_connections(&self) -> &Outbound {
        self.reach(self.is_admin)
    }

    fn principal(&self) -> Option<&Principal> {
        self.principal.as_ref()
    }

    fn is_admin(&self) -> bool {
        self.is_admin && self.principal.as_ref().is_none_or(|principal| !principal.confined)
    }

    fn processes(&self) -> Processes {
        Processes {
            network: (self.is_admin() || self.policy.process_network) && self.screened.is_none(),
            memory_mb: self.principal.as_ref().and_then(|by| by.rules.caps(|_| true).memory_mb),
            timezone: self.principal.as_ref().map(|principal| principal.timezone.clone()),
            hidden: vec![self.engine.folders.data.clone()],
        }
    }

    async fn default_model(&self) -> Result<Option<(Arc<Connection>, &Outbound)>, Failure> {
        if let Some(own) = self.engine.own_model(self.space).await? {
            // No argument names it, so no rule could have asked about it.
            if let Some(by) = &self.principal {
                by.fence.only_denials().check_connection(&own).await?;
            }
            return Ok(Some((own, if self.is_admin { &self.policy.private } else { &self.policy.public })));
        }
        Ok(self.engine.shared_model().await?.map(|shared| (shared, &self.policy.private)))
    }

    async fn charge(&self, connection: &str, model: &str, tokens: u64) -> Result<Option<Box<dyn Charge>>, Failure> {
        let Some(by) = &self.principal else { return Ok(None) };
        self.engine.charge(by, &self.policy, [connection, model], tokens).await.map(Some)
    }

    async fn task(&self, name: &str) -> Result<Option<TaskVersion>, Failure> {
        let store = &self.engine.store;
        let found = patiently(|| store.tasks_known_as(self.space, name)).await.map_err(Failure::not_applied)?;
        let [task] = &found[..] else { return Ok(None) };
        Ok(Some(TaskVersion { id: task.id, name: task.name.clone(), version: task.version }))
    }

    async fn sleep(&self, duration: Duration) {
        self.engine.clock.sleep_until(Some(self.engine.now() + duration)).await;
    }
}
