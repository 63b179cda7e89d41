//! How people may log in: the server's policy, its directory and its provider.

use std::sync::Arc;

use lingshu_core::{Field, Id, Problem, Role, Time};
pub use lingshu_identity::ldap::LdapConfig;
pub use lingshu_identity::oidc::OidcConfig;
use lingshu_store::{Changes, Store, UserRow};
use parking_lot::RwLock;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::idle::Activity;
use super::passwords::{self, PasswordPolicy};
use super::throttle::Throttle;
use super::{SignInSource, Via};
use crate::error::refuse_any;
use crate::{Actor, App, Result};

const STORED_AS: &str = "sign_in";
/// Logins that wait for a directory or a provider, so that one which hangs leaves room for local accounts.
const MOST_WAITING: usize = 128;

#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
pub struct SignInSettings {
    pub policy: SignInPolicy,
    #[schema(required)]
    pub ldap: Option<SignInSource<LdapConfig>>,
    #[schema(required)]
    pub oidc: Option<SignInSource<OidcConfig>>,
}

#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SignInPolicy {
    pub password: PasswordPolicy,
    pub totp: TotpRequirement,
    /// A login ends after so long unused; 0 is never.
    pub idle_minutes: u32,
    /// An outside user's API keys work for so long after their directory or provider last vouched for them.
    pub outside_key_days: u32,
}

impl Default for SignInPolicy {
    fn default() -> SignInPolicy {
        let (password, totp) = Default::default();
        SignInPolicy { password, totp, idle_minutes: 0, outside_key_days: 30 }
    }
}

/// Who must have one-time codes. Auditors count as admins.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TotpRequirement {
    #[default]
    Optional,
    Admins,
    Everyone,
}

impl SignInPolicy {
    fn problems(&self) -> Vec<Problem> {
        let PasswordPolicy { min_length, kinds, history, max_age_days, .. } = self.password;
        let ranges = [
            ("password.min_length", min_length, 8, 128),
            ("password.kinds", kinds, 1, 4),
            ("password.history", history, 0, 24),
            ("password.max_age_days", max_age_days, 0, 3650),
            ("idle_minutes", self.idle_minutes, 0, 720),
            ("outside_key_days", self.outside_key_days, 1, 365),
        ];
        let wrong = ranges.into_iter().filter(|(_, value, least, most)| !(least..=most).contains(&value));
        let problem = |(field, _, least, most)| {
            Field::new(field).problem("bad_value", format!("this must be between {least} and {most}"), "")
        };
        wrong.map(problem).collect()
    }

    /// A provider's users are asked for a second factor by their provider.
    pub(super) fn requires_totp(&self, user: &UserRow) -> bool {
        Via::of(user) != Via::Oidc
            && match self.totp {
                TotpRequirement::Optional => false,
                TotpRequirement::Admins => user.role != Role::Member,
                TotpRequirement::Everyone => true,
            }
    }
}

impl SignInSettings {
    pub(super) async fn read(store: &Store) -> Result<SignInSettings> {
        Ok(store.setting(STORED_AS).await?.map(|json| serde_json::from_str(&json)).transpose()?.unwrap_or_default())
    }

    fn write(&self, changes: &mut Changes) -> Result<()> {
        changes.set_setting(STORED_AS, serde_json::to_string(self)?);
        Ok(())
    }

    /// Gives the sources whose secrets it took.
    fn take_secrets(&mut self) -> Vec<Via> {
        let ldap = self.ldap.as_mut().and_then(SignInSource::take_secret);
        let oidc = self.oidc.as_mut().and_then(SignInSource::take_secret);
        ldap.into_iter().chain(oidc).collect()
    }
}

/// How one user logs in.
#[derive(Serialize, ToSchema)]
pub struct SignInStatus {
    pub via: Via,
    pub has_totp: bool,
    pub requires_totp: bool,
    /// How many are unused.
    pub recovery_codes: usize,
    /// From then, logging in takes a new password.
    #[schema(required)]
    pub password_expires_at: Option<Time>,
    /// Their directory or provider no longer vouches for them, so their API keys do not work.
    pub is_lapsed: bool,
}

pub(crate) struct SignIn {
    /// Its secrets are sealed.
    settings: RwLock<Arc<SignInSettings>>,
    pub(super) activity: Activity,
    pub(super) code_guesses: Throttle,
    pub(super) waiting: tokio::sync::Semaphore,
    /// Taken while an outside identity is matched with an account and with teams.
    pub(super) matching: tokio::sync::Mutex<()>,
}

impl SignIn {
    pub async fn load(store: &Store, now: Time) -> Result<SignIn> {
        Ok(SignIn {
            settings: RwLock::new(Arc::new(SignInSettings::read(store).await?)),
            activity: Activity::new(now),
            code_guesses: Throttle::default(),
            waiting: tokio::sync::Semaphore::new(MOST_WAITING),
            matching: Default::default(),
        })
    }

    pub(super) fn settings(&self) -> Arc<SignInSettings> {
        self.settings.read().clone()
    }

    /// Drops what a lost key had sealed, and gives each secret's owner and name. Recovery codes still work.
    pub async fn forget_secrets(store: &Store, changes: &mut Changes) -> Result<Vec<(String, String)>> {
        let mut settings = SignInSettings::read(store).await?;
        let taken = settings.take_secrets().into_iter();
        let mut forgotten = Vec::from_iter(taken.map(|via| ("sign-in".to_owned(), via.to_string())));
        settings.ldap.iter_mut().for_each(|source| source.has_secret = false);
        settings.oidc.iter_mut().for_each(|source| source.has_secret = false);
        settings.write(changes)?;
        for mut row in store.authenticators().await? {
            let owner = store.user(row.user_id).await?.filter(|_| row.period.is_some());
            forgotten.extend(owner.map(|user| (user.username.clone(), "authenticator".to_owned())));
            row.secret = None;
            changes.update(&row);
        }
        Ok(forgotten)
    }
}

impl App {
    pub fn sign_in_settings(&self, actor: &Actor) -> Result<SignInSettings> {
        actor.require_admin()?;
        let mut settings = SignInSettings::clone(&self.sign_in.settings());
        settings.take_secrets();
        Ok(settings)
    }

    pub async fn set_sign_in_policy(&self, actor: &Actor, policy: SignInPolicy) -> Result<SignInSettings> {
        // A longer limit must not bring back a login that the present one has ended.
        self.delete_idle_logins(self.engine.now()).await?;
        let detail = serde_json::to_string(&policy)?;
        let change = |settings: &mut SignInSettings| {
            settings.policy = policy;
            refuse_any(settings.policy.problems())
        };
        self.change_sign_in(actor, "sign_in.policy", &detail, change).await
    }

    pub(super) async fn change_sign_in(
        &self,
        actor: &Actor,
        action: &str,
        detail: &str,
        change: impl FnOnce(&mut SignInSettings) -> Result<()>,
    ) -> Result<SignInSettings> {
        actor.require_admin()?;
        let _alone = self.settings.changing.lock().await;
        let mut settings = SignInSettings::clone(&self.sign_in.settings());
        change(&mut settings)?;
        let mut changes = self.audited_for_server(actor, action, None, detail);
        settings.write(&mut changes)?;
        self.store.commit(changes).await?;
        *self.sign_in.settings.write() = Arc::new(settings);
        self.sign_in_settings(actor)
    }

    /// One's own, or anyone's for an admin.
    pub async fn sign_in_status(&self, actor: &Actor, user: Id) -> Result<SignInStatus> {
        if user != actor.user.id {
            actor.require_admin()?;
        }
        let (user, settings) = (self.existing_user(user).await?, self.sign_in.settings());
        let authenticator = self.store.authenticator(user.id).await?.filter(|row| row.period.is_some());
        Ok(SignInStatus {
            via: Via::of(&user),
            has_totp: authenticator.is_some(),
            requires_totp: settings.policy.requires_totp(&user),
            recovery_codes: authenticator.map_or(0, |row| row.recovery.split_whitespace().count()),
            password_expires_at: passwords::expiry(&self.store, &user, settings.policy.password).await?,
            is_lapsed: self.is_lapsed(&user).await?,
        })
    }

    pub(super) async fn existing_user(&self, id: Id) -> Result<UserRow> {
        Ok(UserRow::clone(&*self.user_row(id).await?))
    }
}
