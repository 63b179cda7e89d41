//! Logins end when they go unused. Use is noted in memory alone, so a restart gives each login a fresh period.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use lingshu_core::{Channel, Id, Time};
use lingshu_store::{Changes, CredentialRow, UserRow};
use parking_lot::Mutex;
use serde::Serialize;
use utoipa::ToSchema;

use super::LOGIN_LASTS;
use crate::{Actor, App, Error, Kind, Result};

const MINUTE: Duration = Duration::from_secs(60);

#[derive(Serialize, ToSchema)]
pub struct IdleTime {
    pub limit_seconds: u64,
    pub left_seconds: u64,
}

/// By login.
pub(super) struct Activity {
    started_at: Time,
    used_at: Mutex<HashMap<Id, Time>>,
    /// For logins at which the provider asked who they are afresh: until when that stands in for a password.
    pub confirmed_until: Mutex<HashMap<Id, Time>>,
    /// So that no logout is recorded twice.
    sweeping: tokio::sync::Mutex<()>,
}

impl Activity {
    pub fn new(started_at: Time) -> Activity {
        Activity {
            started_at,
            used_at: Mutex::default(),
            confirmed_until: Mutex::default(),
            sweeping: Default::default(),
        }
    }
}

impl App {
    pub(super) fn idle_limit(&self) -> Option<Duration> {
        Some(MINUTE * self.sign_in.settings().policy.idle_minutes).filter(|limit| !limit.is_zero())
    }

    fn idle_left(&self, login: &CredentialRow) -> Option<Duration> {
        let (limit, activity) = (self.idle_limit()?, &self.sign_in.activity);
        let used_at = activity.used_at.lock().get(&login.id).copied();
        let used_at = used_at.unwrap_or(login.created_at.max(activity.started_at));
        Some(limit.saturating_sub(self.engine.now().since(used_at)))
    }

    pub(super) fn idle_time(&self, actor: &Actor) -> Option<IdleTime> {
        let left_seconds = self.idle_left(actor.login()?)?.as_secs();
        Some(IdleTime { limit_seconds: self.idle_limit()?.as_secs(), left_seconds })
    }

    /// Pages poll by themselves, so a browser's login is used only when its page says that someone is there.
    pub fn note_request(&self, actor: &Actor) {
        if actor.channel() != Channel::Web {
            self.note_activity(actor);
        }
    }

    pub fn note_activity(&self, actor: &Actor) {
        if let Some(login) = actor.login() {
            self.sign_in.activity.used_at.lock().insert(login.id, self.engine.now());
        }
    }

    /// Refuses a login that has gone unused, and the API key of someone for whom nobody vouches any more.
    pub(super) async fn check_standing(&self, credential: &CredentialRow, user: &UserRow) -> Result<()> {
        let detail = match credential.name {
            None if self.idle_left(credential) == Some(Duration::ZERO) => "the login went unused for too long; log in",
            Some(_) if self.is_lapsed(user).await? => {
                "this key works again once its owner has logged in through their directory or provider"
            }
            _ => return Ok(()),
        };
        Err(Error::new(Kind::Unauthenticated, "unauthenticated", detail))
    }

    /// So that neither a restart nor a longer limit brings an idle login back.
    pub(crate) async fn end_idle_logins(self: Arc<App>) {
        loop {
            let now = self.engine.now();
            self.sign_in.activity.used_at.lock().retain(|_, used_at| *used_at + LOGIN_LASTS > now);
            self.sign_in.activity.confirmed_until.lock().retain(|_, until| *until > now);
            if self.idle_limit().is_some()
                && let Err(error) = self.delete_idle_logins(now).await
            {
                tracing::warn!("idle logins could not be ended: {error}");
            }
            self.engine.clock.sleep_until(Some(now + MINUTE)).await;
        }
    }

    pub(super) async fn delete_idle_logins(&self, now: Time) -> Result<()> {
        let _alone = self.sign_in.activity.sweeping.lock().await;
        let mut changes = Changes::default();
        for login in self.store.live_logins(now).await? {
            if self.idle_left(&login) == Some(Duration::ZERO) {
                let user = self.store.user(login.user_id).await?;
                changes.delete(&login).insert(&self.entry_about("logout.idle", user.as_deref(), ""));
            }
        }
        if !changes.is_empty() {
            self.store.commit(changes).await?;
        }
        Ok(())
    }
}
