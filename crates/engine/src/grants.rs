//! What a run may touch. It is worked out afresh for each step, from its user's rights at that moment.

mod direct;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use jiff::tz::TimeZone;
use lingshu_core::{Id, Role, TeamRole, excerpt};
use lingshu_gate::{
    Attachments, Barrier, Charge, Connection, Failure, Files, Grants, Principal, Processes, TaskVersion,
};
use lingshu_net::{Allowlist, Outbound, Reach};
use lingshu_store::{ConnectionRow, UserRow};
use lingshu_task::Language;

use crate::{Engine, ModelRules, patiently};

/// The server-wide choices that bear on skills.
pub struct Policy {
    public: Outbound,
    private: Outbound,
    nothing: Outbound,
    /// In place of `public`, for the teams that have been granted addresses.
    teams: HashMap<Id, Outbound>,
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
            nothing: Outbound::new(Reach::Nothing, Allowlist::default()),
            teams: HashMap::new(),
            default_model,
            models: ModelRules::default(),
            zone: TimeZone::UTC,
            process_network: false,
            language: Language::default(),
        }
    }

    /// `allowed` is all that the team may reach besides public addresses.
    pub fn grant(&mut self, team: Id, allowed: Allowlist) {
        self.teams.insert(team, Outbound::new(Reach::Public, allowed));
    }

    fn reach(&self, space: Id, is_private: bool) -> &Outbound {
        if is_private { &self.private } else { self.teams.get(&space).unwrap_or(&self.public) }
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

impl Folders {
    pub fn of_space(&self, space: Id) -> PathBuf {
        if self.per_space { self.root.join(space.to_string()) } else { self.root.clone() }
    }

    /// It has a root for each member. It lies beside the team's files, all of which a process can read.
    pub fn of_members(&self, team: Id) -> PathBuf {
        self.root.join(format!("{team}.members"))
    }
}

struct RunGrants {
    engine: Engine,
    policy: Arc<Policy>,
    space: Id,
    /// Whether its user has an admin's powers here.
    is_admin: bool,
    /// The space has a level, so only its connections and the server's model are reached.
    is_closed: bool,
    attachments: Attachments,
    principal: Option<Principal>,
    /// In place of the policy's public and private reach, where rules name hosts.
    screened: Option<Box<[Outbound; 2]>>,
}

impl RunGrants {
    fn reach(&self, is_private: bool) -> &Outbound {
        let plain = self.policy.reach(self.space, is_private);
        self.screened.as_ref().map_or(plain, |screened| &screened[usize::from(is_private)])
    }
}

impl Engine {
    pub async fn grants(&self, mut principal: Principal) -> Result<Arc<dyn Grants>, Failure> {
        let space = principal.space;
        let user = if principal.user == space { None } else { Some(self.runner(space, principal.user).await?) };
        principal.is_shared &= user.as_ref().is_none_or(|user| user.space_id != space);
        let policy = self.policy.read().clone();
        let screen = |is_private| policy.reach(space, is_private).screened(Arc::new(principal.fence.clone()));
        let screened = principal.fence.has_hosts().then(|| Box::new([false, true].map(screen)));
        Ok(Arc::new(RunGrants {
            engine: self.clone(),
            screened,
            policy,
            space,
            is_admin: user.as_ref().is_some_and(|user| user.powers_in(space) == Role::Admin),
            is_closed: self.is_closed(space).await.map_err(Failure::not_applied)?,
            attachments: match user.filter(|_| !principal.is_shared) {
                Some(user) => self.attachments_of(space, &user),
                None => Attachments::Closed,
            },
            principal: Some(principal),
        }))
    }

    /// The user, if they may run things in the space.
    async fn runner(&self, space: Id, user: Id) -> Result<Arc<UserRow>, Failure> {
        let user = patiently(|| self.store.user(user)).await.map_err(Failure::not_applied)?;
        let user = user.filter(|user| !user.disabled);
        let user =
            user.ok_or_else(|| Failure::refused(Barrier::Gate, "the user whose rights this run has is disabled"))?;
        let role = patiently(|| self.store.role_in(space, &user)).await.map_err(Failure::not_applied)?;
        if role < Some(TeamRole::Editor) {
            return Err(Failure::refused(
                Barrier::Gate,
                "the user whose rights this run has may no longer run anything here",
            ));
        }
        Ok(user)
    }

    pub(crate) async fn is_closed(&self, space: Id) -> lingshu_store::Result<bool> {
        Ok(patiently(|| self.store.space(space)).await?.is_some_and(|space| space.level.is_some()))
    }

    fn attachments_of(&self, space: Id, user: &UserRow) -> Attachments {
        if user.space_id == space {
            return Attachments::InRoot;
        }
        Attachments::Apart(self.folders.of_members(space).join(user.id.to_string()))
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
        let folders = &self.engine.folders;
        let files = Files::new(folders.of_space(self.space), folders.forbidden.clone());
        files.with_own_data(folders.own_data.clone()).with_attachments(self.attachments.clone())
    }

    fn outbound(&self) -> &Outbound {
        if self.is_closed { &self.policy.nothing } else { self.reach(self.is_admin()) }
    }

    fn outbound_to_connections(&self) -> &Outbound {
        self.reach(self.is_admin)
    }

    fn principal(&self) -> Option<&Principal> {
        self.principal.as_ref()
    }

    fn is_admin(&self) -> bool {
        self.is_admin && !self.is_closed && self.principal.as_ref().is_none_or(|principal| !principal.confined)
    }

    fn processes(&self) -> Processes {
        Processes {
            network: (self.is_admin() || self.policy.process_network) && self.screened.is_none() && !self.is_closed,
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
            return Ok(Some((own, self.policy.reach(self.space, self.is_admin))));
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
