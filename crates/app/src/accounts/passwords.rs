//! Local passwords. Every one that is set passes the policy here.

use std::time::Duration;

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use lingshu_core::{Field, Problem, Time};
use lingshu_store::{Changes, PasswordRow, Store, UserRow};
use serde::{Deserialize, Serialize};
use tokio::sync::Semaphore;
use utoipa::ToSchema;

use super::{SignInSettings, Via};
use crate::error::refuse_any;
use crate::{Error, Result};

const MOST_CHARACTERS: usize = 256;
pub(super) const DAY: Duration = Duration::from_secs(24 * 3600);

/// Each hash takes 19 MiB and a core, so a flood of logins must queue.
static HASHERS: Semaphore = Semaphore::const_new(2);

#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PasswordPolicy {
    pub min_length: u32,
    /// How many of these it must have: capitals, small letters, digits, and anything else.
    pub kinds: u32,
    pub without_username: bool,
    /// So many of a user's latest passwords, with the current one, cannot be chosen again.
    pub history: u32,
    /// 0 is for ever.
    pub max_age_days: u32,
}

impl Default for PasswordPolicy {
    fn default() -> PasswordPolicy {
        PasswordPolicy { min_length: 8, kinds: 1, without_username: false, history: 0, max_age_days: 0 }
    }
}

fn problem(message: &str, remedy: impl Into<String>) -> Problem {
    Field::new("password").problem("bad_password", message, remedy)
}

impl PasswordPolicy {
    fn check(self, username: &str, password: &str) -> Result<()> {
        let mut problems = Vec::new();
        if !(self.min_length as usize..=MOST_CHARACTERS).contains(&password.chars().count()) {
            let remedy = format!("Use {} to {} characters.", self.min_length, MOST_CHARACTERS);
            problems.push(problem("the password is too short or too long", remedy));
        }
        let kind = |c: char| [c.is_uppercase(), c.is_lowercase(), c.is_ascii_digit()].iter().position(|is| *is);
        let kinds = password.chars().fold(0_u32, |seen, c| seen | (1 << kind(c).unwrap_or(3))).count_ones();
        if kinds.max(1) < self.kinds {
            let remedy = format!("Use at least {} of these: capitals, small letters, digits, symbols.", self.kinds);
            problems.push(problem("the password has too few kinds of characters", remedy));
        }
        if self.without_username && password.to_lowercase().contains(&username.trim().to_lowercase()) {
            problems.push(problem("the password contains the user name", ""));
        }
        refuse_any(problems)
    }
}

async fn queued<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let _permit = HASHERS.acquire().await.map_err(Error::internal)?;
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)
}

/// The hash of a new user's password.
pub(super) async fn hash(store: &Store, username: &str, password: String) -> Result<String> {
    SignInSettings::read(store).await?.policy.password.check(username, &password)?;
    let hashed = queued(move || Argon2::default().hash_password(password.as_bytes()).map(|hash| hash.to_string()));
    hashed.await?.map_err(Error::internal)
}

/// Gives `user`, whom the caller saves, a new password. It ends their logins and any link that would set one.
pub(super) async fn replace(
    store: &Store,
    user: &mut UserRow,
    password: String,
    now: Time,
    changes: &mut Changes,
) -> Result<()> {
    let row = replaced(store, user, password, now).await?;
    changes.end_logins(user.id).put(&row);
    Ok(())
}

pub(super) async fn replaced(store: &Store, user: &mut UserRow, password: String, now: Time) -> Result<PasswordRow> {
    let (old, policy) = (record(store, user).await?, SignInSettings::read(store).await?.policy.password);
    let new_hash = hash(store, &user.username, password.clone()).await?;
    let was_due = due(&old, policy).is_some_and(|due| due <= now);
    let latest = [user.password_hash.as_str()].into_iter().chain(old.earlier.split_whitespace());
    let latest = Vec::from_iter(latest.take(policy.history.max(was_due.into()) as usize).map(str::to_owned));
    for used in &latest {
        if verify(password.clone(), Some(used.clone())).await? {
            return Err(Error::invalid(vec![problem("this password has been used lately", "Choose a new one.")]));
        }
    }
    user.password_hash = new_hash;
    let earlier = latest[..latest.len().min(policy.history.saturating_sub(1) as usize)].join(" ");
    Ok(PasswordRow { user_id: user.id, changed_at: now, must_change: false, earlier, link: None, link_until: None })
}

/// A refusal for those whose password is kept elsewhere.
pub(super) async fn record(store: &Store, user: &UserRow) -> Result<PasswordRow> {
    if Via::of(user) != Via::Local {
        let detail = "this account's password is kept by its directory or provider; change it there";
        return Err(Error::conflict("outside_account", detail));
    }
    Ok(store.password(user.id).await?.unwrap_or(PasswordRow {
        user_id: user.id,
        changed_at: user.created_at,
        must_change: false,
        earlier: String::new(),
        link: None,
        link_until: None,
    }))
}

fn due(row: &PasswordRow, policy: PasswordPolicy) -> Option<Time> {
    match policy.max_age_days {
        _ if row.must_change => Some(row.changed_at),
        0 => None,
        days => Some(row.changed_at + DAY * days),
    }
}

pub(super) async fn expiry(store: &Store, user: &UserRow, policy: PasswordPolicy) -> Result<Option<Time>> {
    match Via::of(user) {
        Via::Local => Ok(due(&record(store, user).await?, policy)),
        Via::Ldap | Via::Oidc => Ok(None),
    }
}

/// Takes as long when there is no such user, so that timing does not tell who exists.
pub(super) async fn verify(password: String, hash: Option<String>) -> Result<bool> {
    queued(move || match hash {
        Some(hash) => Argon2::default().verify_password(password.as_bytes(), hash.as_str()).is_ok(),
        None => {
            let _ = std::hint::black_box(Argon2::default().hash_password(password.as_bytes()));
            false
        }
    })
    .await
}
