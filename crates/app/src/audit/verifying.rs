//! Holds every entry against its signature, the one before it and the mark. It changes nothing.

use std::path::Path;

use lingshu_core::{Id, Time};
use lingshu_engine::Vault;
use lingshu_store::{Access, AuditRow, Page, Store};
use serde::Serialize;
use utoipa::ToSchema;

use super::chain::{Key, Link};
use super::mark::{FILE, Mark};
use super::reading::require_overseer;
use crate::{Actor, App, Error, Location, Result};

const AT_ONCE: u64 = 5000;
const MOST_FAULTS: usize = 100;

#[derive(Debug, Default, Serialize, ToSchema)]
pub struct AuditVerification {
    pub ok: bool,
    /// How many chained entries were checked.
    pub entries: u64,
    /// Those that are too new to have been chained.
    pub unchained: u64,
    /// How many have been removed for their age.
    pub pruned: i64,
    /// The number and hash of the last entry. Kept elsewhere, they vouch for all before it.
    pub last_seq: i64,
    pub last_hash: String,
    /// The first 100, in the order of the chain.
    pub faults: Vec<AuditFault>,
    /// What could not be checked, and why.
    pub notes: Vec<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct AuditFault {
    pub kind: AuditFaultKind,
    /// The entry's number or, of missing ones, the first. Null for one that is not chained.
    #[schema(required)]
    pub seq: Option<i64>,
    #[schema(required)]
    pub id: Option<Id>,
    /// As the entry now gives it.
    #[schema(required)]
    pub at: Option<Time>,
    pub message: String,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum AuditFaultKind {
    Changed,
    Inserted,
    Missing,
    /// The end of the log is missing.
    Cut,
}

struct Check<'a> {
    mark: &'a Mark,
    /// None unless it is the one that signed.
    key: Option<&'a Key>,
    /// The last entry that was in order.
    last: Link,
    /// The last number that is accounted for, if only by a bad entry.
    seen: i64,
    found: AuditVerification,
}

impl Check<'_> {
    fn chained(&mut self, entry: &AuditRow) {
        let (link, start) = (Link::of(entry), &self.mark.start);
        if self.mark.is_pruning && link.seq <= start.seq {
            return;
        }
        self.found.entries += 1;
        let key = self.key.filter(|_| link.seq > self.mark.signed_after);
        // A mark that was made anew does not know the hash before the first entry.
        let follows = self.last.seq.checked_add(1) == Some(link.seq) && (link.seq == 1 || !self.last.hash.is_empty());
        let is_changed = key.is_some_and(|key| !key.has_signed(entry))
            || (follows && self.last.then(entry) != link)
            || (link.seq == self.mark.head.seq && link != self.mark.head);
        if link.seq <= self.last.seq || entry.signature.is_none() {
            self.bad(AuditFaultKind::Inserted, entry);
        } else if is_changed {
            self.bad(AuditFaultKind::Changed, entry);
        } else {
            self.lacks(AuditFaultKind::Missing, link.seq - 1);
            (self.seen, self.last) = (link.seq, link);
            return;
        }
        self.seen += i64::from(link.seq == self.seen + 1);
    }

    fn unchained(&mut self, entry: &AuditRow) {
        self.found.unchained += 1;
        if self.key.is_some_and(|key| !self.mark.is_adopting && !key.vouches_for(entry)) {
            self.bad(AuditFaultKind::Inserted, entry);
        }
    }

    fn bad(&mut self, kind: AuditFaultKind, AuditRow { id, seq, at, .. }: &AuditRow) {
        let message = match (kind, seq) {
            (AuditFaultKind::Changed, Some(seq)) => format!("entry {seq} (id {id}) has been changed, moved or forged"),
            (_, Some(seq)) => format!("entry {seq} (id {id}) was not written by this server"),
            (_, None) => format!("the entry with id {id} is not as this server wrote it"),
        };
        self.found.faults.push(AuditFault { kind, seq: *seq, id: Some(*id), at: Some(*at), message });
    }

    /// A fault unless all up to `last` are accounted for.
    fn lacks(&mut self, kind: AuditFaultKind, last: i64) {
        let first = self.seen.saturating_add(1);
        let message = match kind {
            _ if first > last => return,
            AuditFaultKind::Cut => format!("the log has been cut: it should go on from entry {first} to entry {last}"),
            _ if first == last => format!("entry {first} is missing"),
            _ => format!("entries {first} to {last} are missing"),
        };
        self.found.faults.push(AuditFault { kind, seq: Some(first), id: None, at: None, message });
    }

    fn is_full(&self) -> bool {
        self.found.faults.len() >= MOST_FAULTS
    }

    async fn read_all(&mut self, store: &Store) -> Result<()> {
        let mut after = Some((i64::MIN, Id(i64::MIN)));
        while let Some(from) = after.filter(|_| !self.is_full()) {
            let entries = store.chained_after(from, AT_ONCE).await?;
            entries.iter().for_each(|entry| self.chained(entry));
            after = entries.last().map(|last| (Link::of(last).seq, last.id));
        }
        if !self.is_full() {
            self.lacks(AuditFaultKind::Cut, self.mark.head.seq);
        }
        let mut page = Some(Page::first(AT_ONCE));
        while let Some(next) = page.filter(|_| !self.is_full()) {
            let waiting = store.unchained(next).await?;
            waiting.items.iter().for_each(|entry| self.unchained(entry));
            page = waiting.next.map(|last| Page { after: Some(last), ..next });
        }
        Ok(())
    }

    fn finish(self) -> AuditVerification {
        let Check { mark, key, last, mut found, .. } = self;
        found.faults.truncate(MOST_FAULTS);
        if key.is_none() {
            let why =
                "the encryption key is missing or is not the one that signed the log, so only hashes were checked";
            found.notes.push(why.to_owned());
        } else if mark.signed_after > mark.start.seq {
            found.notes.push(format!(
                "up to entry {} only hashes were checked, since the encryption key or the mark was replaced after it",
                mark.signed_after
            ));
        }
        let (ok, pruned) = (found.faults.is_empty(), mark.start.seq);
        AuditVerification { ok, pruned, last_seq: last.seq, last_hash: last.hash, ..found }
    }
}

async fn read_mark(data: &Path) -> Result<Mark> {
    Mark::read(data).await?.ok_or_else(|| {
        let file = data.join(FILE);
        let detail = format!(
            "the audit log cannot be verified without {}, which is missing or damaged. Name the server's data folder, \
             or start the server to make a new one",
            file.display()
        );
        Error::conflict("no_mark", detail)
    })
}

async fn verify(store: &Store, data: &Path, key: Option<&Key>) -> Result<AuditVerification> {
    loop {
        let mark = read_mark(data).await?;
        let key = key.filter(|key| key.fingerprint() == mark.fingerprint);
        let (last, seen) = (mark.start.clone(), mark.start.seq);
        let mut check = Check { mark: &mark, key, last, seen, found: AuditVerification::default() };
        check.read_all(store).await?;
        // Entries that the server pruned meanwhile would seem to be missing.
        if read_mark(data).await?.start == mark.start {
            return Ok(check.finish());
        }
    }
}

/// For the server's own command line, whether or not the server is running.
pub async fn verify_audit(location: &Location) -> Result<AuditVerification> {
    // First, since opening the wrong folder would make a database in it.
    read_mark(&location.data).await?;
    let key = Vault::read(&location.key_file()).ok().flatten().as_ref().map(Key::of);
    let store = location.open(Access::Tool).await?;
    let found = verify(&store, &location.data, key.as_ref()).await;
    store.close().await;
    found
}

impl App {
    pub async fn verify_audit(&self, actor: &Actor) -> Result<AuditVerification> {
        require_overseer(actor)?;
        let busy = |_| Error::conflict("busy", "the audit log is being verified already");
        let _alone = self.audit.verifying.try_lock().map_err(busy)?;
        self.chain_audit().await?;
        let found = verify(&self.store, &self.data, Some(&self.audit.key)).await?;
        let (action, detail) = match found.faults.first() {
            Some(fault) => ("audit.verify.failed", fault.message.clone()),
            None => ("audit.verify", format!("{} · {}", found.last_seq, found.last_hash)),
        };
        self.store.commit(self.audited_for_server(actor, action, None, &detail)).await?;
        Ok(found)
    }
}
