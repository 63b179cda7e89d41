//! Connections' secrets, under AES-256-GCM. The key is a file; the database keeps only its fingerprint.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use aes_gcm::aead::{Aead, KeyInit, Payload};
use aes_gcm::{Aes256Gcm, Nonce};
use base64::prelude::{BASE64_STANDARD, Engine};
use lingshu_core::Id;
use lingshu_store::{Changes, Store};
use sha2::{Digest, Sha256};

const FINGERPRINT_SETTING: &str = "key_fingerprint";
const NONCE_BYTES: usize = 12;
const WAY_OUT: &str = "Put the right key there, or name it with --key-file. If it is lost for good, \
    `lingshu admin forget-secrets` makes a new one and lists the secrets to enter again";

#[derive(Debug, thiserror::Error)]
pub enum KeyError {
    #[error("the encryption key {0} is missing, and this database was set up with one. {WAY_OUT}")]
    Missing(PathBuf),
    #[error("the encryption key {0} is not the one that this database was set up with. {WAY_OUT}")]
    Wrong(PathBuf),
    #[error("the encryption key {0} cannot be read or written: {1}")]
    Io(PathBuf, io::Error),
    #[error(transparent)]
    Store(#[from] lingshu_store::Error),
}

pub struct Vault {
    cipher: Aes256Gcm,
    fingerprint: String,
    /// Derived from the key, for signing audit entries.
    pub audit_key: [u8; 32],
}

impl Vault {
    /// Makes a key only for a database that has never had one.
    pub async fn open(store: &Store, path: &Path) -> Result<Vault, KeyError> {
        let Some(expected) = store.setting(FINGERPRINT_SETTING).await? else {
            return Vault::adopt(store, path, Changes::default()).await;
        };
        match Vault::read(path)? {
            Some(vault) if vault.fingerprint == expected => Ok(vault),
            Some(_) => Err(KeyError::Wrong(path.into())),
            None => Err(KeyError::Missing(path.into())),
        }
    }

    /// Ties the database to the key at `path`, made if there is none, in one commit with `changes`.
    pub async fn adopt(store: &Store, path: &Path, mut changes: Changes) -> Result<Vault, KeyError> {
        if !path.exists() {
            create(path).map_err(|error| KeyError::Io(path.into(), error))?;
        }
        let vault = Vault::read(path)?.ok_or(KeyError::Missing(path.into()))?;
        changes.set_setting(FINGERPRINT_SETTING, vault.fingerprint.clone());
        store.commit(changes).await?;
        Ok(vault)
    }

    pub fn read(path: &Path) -> Result<Option<Vault>, KeyError> {
        let text = match fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|error| KeyError::Io(path.into(), error))?,
        };
        let key = hex::decode(text.trim_ascii()).unwrap_or_default();
        let cipher = Aes256Gcm::new_from_slice(&key).map_err(|_| KeyError::Wrong(path.into()))?;
        let audit_key = Sha256::digest([&key[..], b"audit"].concat()).into();
        Ok(Some(Vault { cipher, audit_key, fingerprint: hex::encode(&Sha256::digest(&key)[..8]) }))
    }

    /// Bound to its row, so that a sealed secret cannot be moved to another connection.
    pub fn seal(&self, row: Id, secret: &str) -> String {
        let nonce: [u8; NONCE_BYTES] = random();
        let payload = Payload { msg: secret.as_bytes(), aad: &row.0.to_be_bytes() };
        let sealed = self.cipher.encrypt(&nonce.into(), payload).expect("a secret is far below the cipher's limit");
        format!("{}:{}", self.fingerprint, BASE64_STANDARD.encode([&nonce[..], &sealed].concat()))
    }

    pub fn unseal(&self, row: Id, sealed: &str) -> Option<String> {
        let bytes = BASE64_STANDARD.decode(sealed.split_once(':')?.1).ok()?;
        let (nonce, msg) = bytes.split_first_chunk::<NONCE_BYTES>()?;
        let plain = self.cipher.decrypt(&Nonce::from(*nonce), Payload { msg, aad: &row.0.to_be_bytes() }).ok()?;
        String::from_utf8(plain).ok()
    }
}

pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}

/// The file appears whole or not at all, readable by its owner alone.
fn create(path: &Path) -> io::Result<()> {
    let folder = std::path::absolute(path)?.with_file_name("");
    let mut file = tempfile::NamedTempFile::new_in(&folder)?;
    writeln!(file, "{}", hex::encode(random::<32>()))?;
    file.as_file().sync_all()?;
    file.persist_noclobber(path)?;
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}
