//! An entry's hash, which anyone can work out, and its signature, which takes the server's key.
//! What goes into either must never change, or stored entries would no longer verify.

use hmac::{Hmac, KeyInit, Mac};
use lingshu_engine::Vault;
use lingshu_store::{AuditRow, SYSTEM_SPACE};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// What `lingshu admin` records. It needs no key, so it signs nothing.
const BY_TOOL: [&str; 2] = ["user.password", "totp.reset"];

/// A place in the chain. The one before the first entry is 0, with an empty hash.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Link {
    pub seq: i64,
    pub hash: String,
}

impl Link {
    pub fn of(entry: &AuditRow) -> Link {
        Link { seq: entry.seq.unwrap_or_default(), hash: entry.hash.clone().unwrap_or_default() }
    }

    /// The place that `entry` has if it comes next.
    pub fn then(&self, entry: &AuditRow) -> Link {
        let seq = self.seq.saturating_add(1);
        Link { seq, hash: hex::encode(Sha256::digest(format!("{}\n{seq}\n{}", self.hash, content(entry)))) }
    }
}

fn content(entry: &AuditRow) -> String {
    let AuditRow { id, at, space_id, user_id, username, key_id, key_name, address, .. } = entry;
    let AuditRow { action, target_id, run_id, is_private, detail, .. } = entry;
    let space = Some(space_id).filter(|space| **space != SYSTEM_SPACE);
    let fields =
        (id, at.0, space, user_id, username, key_id, key_name, address, action, target_id, run_id, is_private, detail);
    serde_json::to_string(&fields).expect("texts and numbers can be written as JSON")
}

#[derive(Clone)]
pub(super) struct Key(Hmac<Sha256>);

impl Key {
    pub fn of(vault: &Vault) -> Key {
        Key(Hmac::new_from_slice(&vault.audit_key).expect("HMAC takes a key of any length"))
    }

    /// Tells keys apart, and gives none away.
    pub fn fingerprint(&self) -> String {
        self.tag(&[])
    }

    /// It covers the entry's place too, once it has one.
    pub fn sign(&self, entry: &AuditRow) -> String {
        let place = entry.seq.map(|seq| seq.to_string()).unwrap_or_default();
        self.tag(&[entry.hash.as_deref().unwrap_or_default(), &place, &content(entry)])
    }

    pub fn has_signed(&self, entry: &AuditRow) -> bool {
        entry.signature.as_ref().is_some_and(|signature| *signature == self.sign(entry))
    }

    /// For an entry that is yet to be chained.
    pub fn vouches_for(&self, entry: &AuditRow) -> bool {
        let is_by_nobody = entry.user_id.is_none() && entry.username.is_empty() && entry.space_id == SYSTEM_SPACE;
        let is_by_tool = BY_TOOL.contains(&entry.action.as_str());
        self.has_signed(entry) || (is_by_nobody && is_by_tool && entry.signature.is_none())
    }

    fn tag(&self, parts: &[&str]) -> String {
        let mac = parts.iter().fold(self.0.clone(), |mac, part| mac.chain_update(part).chain_update("\n"));
        hex::encode(&mac.finalize().into_bytes()[..16])
    }
}
