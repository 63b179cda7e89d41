use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use tokio::sync::Semaphore;

use crate::{Error, Result};

const LENGTHS: std::ops::RangeInclusive<usize> = 8..=256;

/// Each hash takes 19 MiB and a core, so a flood of logins must queue.
static HASHERS: Semaphore = Semaphore::const_new(2);

async fn queued<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let _permit = HASHERS.acquire().await.map_err(Error::internal)?;
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)
}

pub(super) async fn hash(password: String) -> Result<String> {
    if !LENGTHS.contains(&password.chars().count()) {
        let remedy = format!("Use {} to {} characters.", LENGTHS.start(), LENGTHS.end());
        return Err(Error::bad_field("password", "bad_password", "the password is too short or too long", remedy));
    }
    let hashed = queued(move || Argon2::default().hash_password(password.as_bytes()).map(|hash| hash.to_string()));
    hashed.await?.map_err(Error::internal)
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
