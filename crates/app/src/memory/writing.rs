//! The one way in which a memory changes: under its lock, rows first and then the corpus. The first commit marks the
//! memory as stale, so that a corpus which a crash left behind is made again.

use std::sync::Arc;

use lingshu_core::Id;
use lingshu_gate::Secrets;
use lingshu_skills::llm::ModelConfig;
use lingshu_store::{Changes, MemoryFilter, MemoryItemRow, MemoryRow, Page};
use tokio::sync::MutexGuard;

use super::{MemoryKind, Owner, corpus};
use crate::accounts::digest;
use crate::{App, Error, Result};

pub(super) struct Writing<'a> {
    app: &'a App,
    pub row: MemoryRow,
    /// An item that changes is in both.
    pub removed: Vec<MemoryItemRow>,
    pub added: Vec<MemoryItemRow>,
    _alone: MutexGuard<'a, ()>,
}

/// Case, spacing and a closing full stop make no new fact.
pub(super) fn digest_of(text: &str) -> String {
    digest(one_line(text).to_lowercase().trim_end_matches(['.', '。', '!', '！']))
}

/// So that an item cannot pass for several, or for a heading of ours.
pub(super) fn one_line(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

pub(super) fn fact_bytes(items: &[MemoryItemRow]) -> i64 {
    items.iter().filter(|item| MemoryKind::Fact.has(item)).map(|item| item.text.len() as i64).sum()
}

impl Writing<'_> {
    /// Not yet added.
    pub fn item(&self, kind: MemoryKind, text: String, origin: &str, day: String) -> MemoryItemRow {
        MemoryItemRow {
            id: Id::generate(),
            space_id: self.row.space_id,
            memory_id: self.row.id,
            kind: kind.word().to_owned(),
            digest: digest_of(&text),
            text,
            day,
            origin: origin.to_owned(),
            source_id: None,
            piece_id: None,
            revision: 1,
        }
    }

    /// As they were before this change, the oldest first.
    pub async fn items(&self, filter: MemoryFilter<'_>) -> Result<Vec<MemoryItemRow>> {
        self.app.items_in(&self.row, filter).await
    }

    pub async fn alike(&self, kind: MemoryKind, digest: &str) -> Result<Vec<MemoryItemRow>> {
        self.items(MemoryFilter { digest: Some(digest), ..kind.filter() }).await
    }

    /// The size that the facts will have.
    pub fn bytes(&self) -> i64 {
        self.row.bytes - fact_bytes(&self.removed) + fact_bytes(&self.added)
    }

    pub async fn commit(self, mut changes: Changes) -> Result<MemoryRow> {
        let (app, bytes) = (self.app, self.bytes());
        let row = MemoryRow { bytes, settled_bytes: self.row.settled_bytes.min(bytes), ..self.row.clone() };
        changes.put(&MemoryRow { is_stale: true, ..row.clone() }).delete_memory_items(&self.removed);
        self.added.iter().for_each(|item| _ = changes.insert(item));
        app.store.commit(changes).await?;
        app.renew_glance(Owner::of(&row)).await?;

        if row.is_stale {
            app.store_corpus_anew(&row).await?;
        } else {
            let gone = self.removed.iter().filter(|item| !MemoryKind::Earlier.has(item));
            app.unindex(corpus(&row), &Vec::from_iter(gone.map(|item| item.id))).await?;
            app.index_items(&row, &self.added).await?;
        }
        let (row, mut changes) = (MemoryRow { is_stale: false, ..row }, Changes::default());
        changes.put(&row);
        app.store.commit(changes).await?;
        Ok(row)
    }
}

impl App {
    pub(super) async fn write_memory(&self, owner: Owner) -> Result<Writing<'_>> {
        let alone = self.memory.locks.of(owner.agent).await;
        // It may have been deleted while this waited.
        self.store.agent(owner.space, &owner.agent.to_string()).await?.ok_or_else(|| Error::not_found("agent"))?;
        let row = self.memory_row(owner).await?.unwrap_or_else(|| MemoryRow {
            id: Id::generate(),
            space_id: owner.space,
            agent_id: owner.agent,
            user_id: owner.user,
            bytes: 0,
            settled_bytes: 0,
            is_stale: false,
            tried_at: None,
            failure: None,
        });
        Ok(Writing { app: self, row, removed: Vec::new(), added: Vec::new(), _alone: alone })
    }

    async fn index_items(&self, row: &MemoryRow, items: &[MemoryItemRow]) -> Result<()> {
        let mut sources = Vec::new();
        for item in items {
            match MemoryKind::of(item)? {
                MemoryKind::Earlier => {}
                MemoryKind::Note => sources.push((item.id, self.cut(row.space_id, item.text.clone()).await?)),
                MemoryKind::Profile | MemoryKind::Fact => sources.push((item.id, vec![item.text.clone()])),
            }
        }
        self.index_all(corpus(row), sources).await
    }

    async fn store_corpus_anew(&self, row: &MemoryRow) -> Result<()> {
        self.drop_corpus(corpus(row)).await?;
        self.index_items(row, &self.items_in(row, MemoryFilter::default()).await?).await
    }

    pub(crate) async fn mend_memories(self: Arc<App>) {
        let mend = async {
            for row in self.store.stale_memories().await? {
                self.write_memory(Owner::of(&row)).await?.commit(Changes::default()).await?;
            }
            Ok::<_, Error>(())
        };
        if let Err(error) = mend.await {
            tracing::warn!("a memory could not be indexed: {error}");
        }
    }

    /// Commits `changes`, which delete the agent, together with all that it remembers of anyone.
    pub(crate) async fn commit_without_memories(&self, space: Id, agent: Id, changes: Changes) -> Result<()> {
        let _alone = self.memory.locks.of(agent).await;
        self.erase_memories(self.store.memories(space, agent).await?, changes).await
    }

    /// Under the lock. The corpora go first, since the rows are all that would lead back to them.
    pub(super) async fn erase_memories(&self, rows: Vec<MemoryRow>, mut changes: Changes) -> Result<()> {
        for row in &rows {
            let mut marking = Changes::default();
            marking.put(&MemoryRow { is_stale: true, ..row.clone() });
            self.store.commit(marking).await?;
            self.drop_corpus(corpus(row)).await?;
            changes.delete_whole_memory(row);
        }
        self.store.commit(changes).await?;
        for row in &rows {
            self.memory.glances.remove(&Owner::of(row));
            self.expire_recalls(row.space_id);
        }
        Ok(())
    }

    /// A person may have typed one, or a file may have held it.
    pub(super) async fn without_secrets(&self, space: Id, mut text: String) -> Result<String> {
        let mut secrets = Secrets::default();
        for row in self.store.connections(space, Page::ALL).await?.items {
            let Ok(connection) = self.engine.unsealed(&row) else { continue };
            if !ModelConfig::model(&connection, None).is_ok_and(|model| model.has_placeholder_key()) {
                connection.secret.iter().for_each(|secret| secrets.add(secret));
            }
        }
        secrets.redact_text(&mut text);
        Ok(text)
    }

    pub(super) fn today_in(&self, zone: &str) -> Result<String> {
        let zone = lingshu_schedule::zone(zone).map_err(|error| Error::internal(error.message))?;
        Ok(self.engine.now().timestamp().to_zoned_datetime(zone).date().to_string())
    }
}
