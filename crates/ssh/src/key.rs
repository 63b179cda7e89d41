use russh::keys::ssh_key::{Fingerprint, Kdf};
use russh::keys::{self, PrivateKey, decode_secret_key};

use crate::Error;

/// A key names its own cost of unlocking, which could be hours. `ssh-keygen` chooses 16 or 24.
const MOST_ROUNDS: u32 = 1000;

/// Such as `ssh-keygen -l` prints: `SHA256:` and 43 characters.
pub fn is_fingerprint(text: &str) -> bool {
    text.parse().is_ok_and(Fingerprint::is_sha256)
}

/// Slow by design. Locked PuTTY and PKCS#8 keys are not tried, since their cost cannot be seen beforehand.
pub fn unlock(text: &str, passphrase: Option<&str>) -> Result<PrivateKey, Error> {
    let is_cheap = || match PrivateKey::from_openssh(text) {
        Ok(key) => matches!(key.kdf(), Kdf::Bcrypt { rounds: ..=MOST_ROUNDS, .. }),
        Err(_) => !text.contains("BEGIN OPENSSH"),
    };
    match decode_secret_key(text, None) {
        Err(keys::Error::KeyIsEncrypted) if is_cheap() => {
            decode_secret_key(text, passphrase).map_err(|_| Error::BadPassphrase)
        }
        plain => plain.map_err(|_| Error::BadKey),
    }
}
