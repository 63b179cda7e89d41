//! Accounts whose people are known to an LDAP directory or an OpenID Connect provider.

mod directory;
mod groups;
mod matching;
mod provider;

use std::net::IpAddr;

pub use directory::*;
pub use groups::*;
use lingshu_core::{Id, Problem};
use lingshu_store::UserRow;
pub use provider::*;
use serde::{Deserialize, Serialize};
use tokio::sync::SemaphorePermit;
use utoipa::ToSchema;

use super::{SignInSettings, digest};
use crate::error::refuse_any;
use crate::{Actor, App, Error, Kind, Result};

/// Sealed secrets are bound to this in place of a row.
const SEALED_FOR: Id = Id(-1);

/// Who checks a user's password.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Serialize,
    Deserialize,
    ToSchema,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Via {
    Local,
    Ldap,
    Oidc,
}

impl Via {
    /// An outside account has this word in place of a password's hash.
    pub(crate) fn of(user: &UserRow) -> Via {
        user.password_hash.parse().unwrap_or(Via::Local)
    }
}

/// A directory or a provider.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SignInSource<C> {
    pub config: C,
    #[serde(default)]
    pub groups: RoleGroups,
    /// The service account's password, or the client's secret. It is never returned. Left out, it stays, as long
    /// as it would go to the same server; "" removes it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<String>,
    /// Only in answers.
    #[serde(default)]
    pub has_secret: bool,
}

/// The settings of one kind of source.
pub trait SourceConfig: Clone + Serialize + Send + Sync {
    const VIA: Via;

    fn slot(settings: &mut SignInSettings) -> &mut Option<SignInSource<Self>>;

    fn faults(&self) -> Vec<Problem>;

    /// Where the secret goes, and how.
    fn recipient(&self) -> String;

    /// The settings that decide who is who, and in which groups.
    fn decisive(&self) -> Vec<&str>;
}

impl<C: SourceConfig> SignInSource<C> {
    pub(super) fn take_secret(&mut self) -> Option<Via> {
        self.secret.take().map(|_| C::VIA)
    }

    fn fingerprint(&self) -> String {
        digest(&self.config.decisive().join("\0"))
    }
}

impl App {
    pub async fn set_source<C: SourceConfig>(&self, actor: &Actor, source: SignInSource<C>) -> Result<SignInSettings> {
        let mut shown = serde_json::json!({"via": C::VIA, "config": source.config, "groups": source.groups});
        shown["config"].as_object_mut().map(|config| config.shift_remove("ca"));
        let change = |settings: &mut SignInSettings| {
            let completed = self.completed(source, settings)?;
            *C::slot(settings) = Some(completed);
            Ok(())
        };
        self.change_sign_in(actor, "sign_in.source", &shown.to_string(), change).await
    }

    /// Its accounts stay, for when it is set up again.
    pub async fn remove_source<C: SourceConfig>(&self, actor: &Actor) -> Result<()> {
        let change = |settings: &mut SignInSettings| {
            *C::slot(settings) = None;
            Ok(())
        };
        self.change_sign_in(actor, "sign_in.remove", C::VIA.into(), change).await.map(drop)
    }

    /// Checked, and with its secret sealed or taken from the saved source.
    fn completed<C: SourceConfig>(&self, new: SignInSource<C>, saved: &mut SignInSettings) -> Result<SignInSource<C>> {
        refuse_any([new.config.faults(), new.groups.problems()].concat())?;
        let secret = match (new.secret.as_deref(), C::slot(saved).as_ref().filter(|old| old.secret.is_some())) {
            (Some(""), _) | (None, None) => None,
            (Some(secret), _) => Some(self.engine.vault.seal(SEALED_FOR, secret)),
            (None, Some(old)) if old.config.recipient() == new.config.recipient() => old.secret.clone(),
            (None, Some(_)) => {
                let message = "the saved secret is not sent to another server, or in another way";
                return Err(Error::bad_field("secret", "secret_needed", message, "Type it again."));
            }
        };
        Ok(SignInSource { has_secret: secret.is_some(), secret, ..new })
    }

    /// A source that an admin wants to try before saving it.
    async fn on_trial<C: SourceConfig>(&self, actor: &Actor, source: SignInSource<C>) -> Result<SignInSource<C>> {
        actor.require_admin()?;
        let source = self.completed(source, &mut SignInSettings::clone(&self.sign_in.settings()))?;
        self.store.commit(self.audited_for_server(actor, "sign_in.test", None, &source.config.recipient())).await?;
        Ok(source)
    }

    fn secret_of<C>(&self, source: &SignInSource<C>) -> Option<String> {
        self.engine.vault.unseal(SEALED_FOR, source.secret.as_ref()?)
    }

    fn wait_for_source(&self) -> Result<SemaphorePermit<'_>> {
        self.sign_in.waiting.try_acquire().map_err(|_| unavailable())
    }

    /// Anyone may try to log in, so the cause goes only to the audit.
    async fn heard<T>(&self, answer: lingshu_identity::Result<T>, address: Option<IpAddr>) -> Result<T> {
        match answer {
            Ok(answer) => Ok(answer),
            Err(cause) => {
                self.audit_attempt("login.unavailable", None, &cause.to_string(), address).await?;
                Err(unavailable())
            }
        }
    }
}

fn unavailable() -> Error {
    let detail = "the organisation's login service is down or set up wrongly. Try again later, or tell an admin, who \
                  will find the cause in the audit. Local accounts can still log in";
    Error::new(Kind::Unavailable, "source_unavailable", detail)
}

fn failed_trial(cause: lingshu_identity::Error) -> Error {
    Error::new(Kind::Invalid, "test_failed", cause.to_string())
}
