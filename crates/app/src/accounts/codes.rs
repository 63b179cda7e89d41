//! The second step of a login: a one-time code from an authenticator app, or a recovery code.

use std::net::IpAddr;

use lingshu_core::{Id, Time};
use lingshu_engine::random;
use lingshu_identity::totp::Authenticator;
use lingshu_store::{Access, AuthenticatorRow, Changes};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{digest, users};
use crate::audit::server_entry;
use crate::{Actor, App, Error, Kind, Location, Result};

const RECOVERY_CODES: usize = 10;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewTotp {
    pub username: String,
    pub password: String,
}

/// It is shown only this once, and counts from the first login that brings one of its codes.
#[derive(Serialize, ToSchema)]
pub struct TotpEnrolment {
    /// In Base32.
    pub secret: String,
    /// `otpauth://…`, for a QR code.
    pub uri: String,
    pub recovery_codes: Vec<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BothFactors {
    pub password: String,
    pub code: String,
}

#[derive(Serialize, ToSchema)]
pub struct RecoveryCodes {
    /// Each stands in for a one-time code, once.
    pub recovery_codes: Vec<String>,
}

fn bare(code: &str) -> String {
    code.replace(|c: char| c.is_whitespace() || c == '-', "").to_lowercase()
}

/// The codes, of 80 bits each, and their hashes.
fn recovery_codes() -> (Vec<String>, String) {
    let code = |_| Vec::from_iter(random::<10>().chunks(2).map(hex::encode)).join("-");
    let codes = Vec::from_iter((0..RECOVERY_CODES).map(code));
    let hashes = Vec::from_iter(codes.iter().map(|code| digest(&bare(code)))).join(" ");
    (codes, hashes)
}

fn not_enrolled() -> Error {
    Error::conflict("no_totp", "this account has no one-time codes")
}

impl App {
    /// It takes a password rather than a login, since those who must have codes cannot log in without.
    pub async fn enrol_totp(&self, new: NewTotp, address: Option<IpAddr>) -> Result<TotpEnrolment> {
        let actor = Actor::new(self.check_password(&new.username, &new.password, address).await?.into(), address);
        let (user_id, old) = (actor.user.id, self.store.authenticator(actor.user.id).await?);
        let authenticator = Authenticator::new(random(), &actor.user.username);
        let (secret, (recovery_codes, recovery)) = (authenticator.secret(), recovery_codes());
        let row = AuthenticatorRow {
            user_id,
            secret: Some(self.engine.vault.seal(user_id, &secret)),
            period: None,
            recovery,
        };
        let mut changes = Changes::default();
        match old {
            None => changes.insert(&row),
            Some(old) if old.period.is_none() => changes.revise_authenticator(&old, &row),
            Some(_) => return Err(Error::conflict("has_totp", "this account has one-time codes already")),
        };
        changes.insert(&self.entry_about_self(&actor, "totp.begin"));
        self.store.commit(changes).await?;
        Ok(TotpEnrolment { secret, uri: authenticator.uri().unwrap_or_default(), recovery_codes })
    }

    /// What uses the code up is added to `changes`.
    pub(super) async fn pass_second_step(
        &self,
        actor: &Actor,
        code: Option<&str>,
        changes: &mut Changes,
    ) -> Result<()> {
        let refused = |code, detail| Err(Error::new(Kind::Forbidden, code, detail));
        match (self.store.authenticator(actor.user.id).await?, code.filter(|code| !code.trim().is_empty())) {
            (Some(old), Some(code)) => {
                let spent = self.spend_code(actor, &old, code, changes).await?;
                changes.revise_authenticator(&old, &spent);
                if old.period.is_none() {
                    changes.end_logins(actor.user.id).insert(&self.entry_about_self(actor, "totp.enable"));
                }
                Ok(())
            }
            (Some(AuthenticatorRow { period: Some(_), .. }), None) => {
                refused("code_needed", "enter the code from your authenticator app")
            }
            _ if self.sign_in.settings().policy.requires_totp(&actor.user) => {
                refused("totp_required", "this account must have one-time codes; set them up on the login page")
            }
            _ => Ok(()),
        }
    }

    /// The row once the code is used. Guesses are counted by user, from wherever they come.
    async fn spend_code(
        &self,
        actor: &Actor,
        row: &AuthenticatorRow,
        code: &str,
        changes: &mut Changes,
    ) -> Result<AuthenticatorRow> {
        let (code, now, guesses) = (bare(code), self.engine.now(), &self.sign_in.code_guesses);
        let _place = guesses.admit(&actor.user.username, None, now)?;
        let secret = row.secret.as_ref().and_then(|sealed| self.engine.vault.unseal(row.user_id, sealed));
        let authenticator = secret.as_deref().and_then(Authenticator::from_secret);
        let period = authenticator.and_then(|app| app.period_of(&code, now.timestamp().as_second()));
        let hash = digest(&code);
        let spent = if period > row.period {
            AuthenticatorRow { period, ..row.clone() }
        } else if row.period.is_some() && row.recovery.contains(&hash) {
            changes.insert(&self.entry_about_self(actor, "totp.recover"));
            let left = Vec::from_iter(row.recovery.split_whitespace().filter(|other| *other != hash));
            AuthenticatorRow { recovery: left.join(" "), ..row.clone() }
        } else {
            self.audit_attempt("login.bad_code", Some(&actor.user), "", actor.address).await?;
            return Err(Error::new(Kind::Forbidden, "bad_code", "the code is wrong or has been used"));
        };
        guesses.forgive(&actor.user.username, None);
        Ok(spent)
    }

    /// The start of a change to one's own codes, with their row before and after the proof.
    async fn prove_both(
        &self,
        actor: &Actor,
        proof: BothFactors,
        action: &str,
    ) -> Result<(Changes, [AuthenticatorRow; 2])> {
        let old = self.store.authenticator(actor.user.id).await?.filter(|row| row.period.is_some());
        let old = old.ok_or_else(not_enrolled)?;
        if !self.is_own_password(actor, &proof.password).await? {
            return Err(super::login::bad_login());
        }
        let mut changes = self.audited_for_server(actor, action, Some(actor.user.id), &actor.user.username);
        let spent = self.spend_code(actor, &old, &proof.code, &mut changes).await?;
        Ok((changes, [old, spent]))
    }

    /// Whoever must have codes sets up new ones at their next login.
    pub async fn remove_totp(&self, actor: &Actor, proof: BothFactors) -> Result<()> {
        let (mut changes, [old, _]) = self.prove_both(actor, proof, "totp.disable").await?;
        changes.delete(&old);
        Ok(self.store.commit(changes).await?)
    }

    pub async fn renew_recovery_codes(&self, actor: &Actor, proof: BothFactors) -> Result<RecoveryCodes> {
        let (mut changes, [old, spent]) = self.prove_both(actor, proof, "totp.renew").await?;
        let (recovery_codes, recovery) = recovery_codes();
        changes.revise_authenticator(&old, &AuthenticatorRow { recovery, ..spent });
        self.store.commit(changes).await?;
        Ok(RecoveryCodes { recovery_codes })
    }

    /// For a lost phone. It ends the user's logins.
    pub async fn reset_user_totp(&self, actor: &Actor, user: Id) -> Result<()> {
        actor.require_admin()?;
        let user = self.existing_user(user).await?;
        let row = self.store.authenticator(user.id).await?.ok_or_else(not_enrolled)?;
        let mut changes = self.audited_for_server(actor, "totp.reset", Some(user.id), &user.username);
        changes.delete(&row).end_logins(user.id);
        Ok(self.store.commit(changes).await?)
    }
}

/// For the server's own command line, whether or not the server is running.
pub async fn reset_totp(location: &Location, username: &str) -> Result<()> {
    let store = location.open(Access::Tool).await?;
    let user = store.user_named(&users::normal_name(username)?).await?.ok_or(Error::not_found("user"))?;
    let row = store.authenticator(user.id).await?.ok_or_else(not_enrolled)?;
    let mut changes = Changes::default();
    changes.insert(&server_entry("totp.reset", Some(user.id), &user.username, Time::now()));
    changes.delete(&row).end_logins(user.id);
    store.commit(changes).await?;
    store.close().await;
    Ok(())
}
