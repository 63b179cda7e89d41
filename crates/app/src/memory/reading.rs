//! Listing, searching and exporting.

use lingshu_core::Id;
use lingshu_store::{MemoryFilter, MemoryRow};

use super::{Memory, MemoryHit, MemoryHits, MemoryItem, MemoryKind, MemoryQuery, MemorySettings, WhichMemoryItems};
use crate::{Actor, App, List, Paging, Result};

const MOST_HITS: usize = 50;

/// A text that is a list has its own items, and any other is one item.
fn as_list(text: &str) -> String {
    let after_bullet = |line| ["- ", "* ", "+ "].iter().find_map(|bullet| str::strip_prefix(line, bullet));
    let is_list = after_bullet(text).is_some();
    let lines = text.lines().enumerate().map(|(number, line)| match after_bullet(line).filter(|_| is_list) {
        Some(item) => format!("- {item}\n"),
        None if number == 0 => format!("- {line}\n"),
        None => format!("  {line}\n"),
    });
    lines.collect()
}

impl App {
    pub async fn memory(&self, actor: &Actor, agent: Id) -> Result<Memory> {
        let owner = self.memory_owner(actor, agent).await?;
        let settings = self.engine.section::<MemorySettings>(actor.space).await?;
        // Before the rest is read, so that an end which is shown has its outcome.
        let condensing = self.memory.condensing.lock().contains(&owner);
        let (condense_at_bytes, most_bytes) = (settings.condense_at(), settings.most_bytes());
        let empty = Memory { condense_at_bytes, most_bytes, condensing, ..Memory::default() };
        let Some(row) = self.memory_row(owner).await? else { return Ok(empty) };
        let count = |kind: MemoryKind| self.store.count_memory_items(&row, kind.filter());
        Ok(Memory {
            profile: count(MemoryKind::Profile).await?,
            facts: count(MemoryKind::Fact).await?,
            notes: count(MemoryKind::Note).await?,
            earlier: count(MemoryKind::Earlier).await?,
            bytes: row.bytes,
            tried_at: row.tried_at,
            failure: row.failure.clone(),
            ..empty
        })
    }

    /// The latest first.
    pub async fn memory_items(
        &self,
        actor: &Actor,
        agent: Id,
        which: WhichMemoryItems,
        paging: Paging,
    ) -> Result<List<MemoryItem>> {
        let (owner, page) = (self.memory_owner(actor, agent).await?, paging.page()?);
        let Some(row) = self.memory_row(owner).await? else { return Ok(List::new(Vec::new(), None)) };
        let page = self.store.memory_items(&row, which.kind.unwrap_or(MemoryKind::Fact).filter(), page).await?;
        Ok(List::new(page.items.into_iter().map(MemoryItem::of).collect::<Result<_>>()?, page.next))
    }

    pub async fn search_memory(&self, actor: &Actor, agent: Id, query: MemoryQuery) -> Result<MemoryHits> {
        match self.memory_row(self.memory_owner(actor, agent).await?).await? {
            Some(row) => self.hits_in(&row, &query.query, query.limit).await,
            None => Ok(MemoryHits::default()),
        }
    }

    /// One for each item.
    pub(super) async fn hits_in(&self, row: &MemoryRow, query: &str, limit: Option<usize>) -> Result<MemoryHits> {
        let found = self.find(row.space_id, &[row.id], query, limit.map(|limit| limit.clamp(1, MOST_HITS))).await?;
        let mut hits = MemoryHits { items: Vec::new(), keyword_only: found.keyword_only };
        if found.hits.is_empty() {
            return Ok(hits);
        }
        let ids = Some(Vec::from_iter(found.hits.iter().map(|hit| hit.source)));
        let mut items = self.items_in(row, MemoryFilter { ids, ..MemoryFilter::default() }).await?;
        for hit in found.hits {
            if let Some(index) = items.iter().position(|item| item.id == hit.source) {
                let item = MemoryItem::of(items.swap_remove(index))?;
                hits.items.push(MemoryHit { item, passage: hit.text, score: hit.score });
            }
        }
        Ok(hits)
    }

    /// A file's name, and its Markdown.
    pub async fn export_memory(&self, actor: &Actor, agent: Id) -> Result<(String, String)> {
        let name = self.agent_row(actor, Some(&agent.to_string())).await?.name.clone();
        let mut items = match self.memory_row(self.memory_owner(actor, agent).await?).await? {
            Some(row) => self.items_in(&row, MemoryFilter::default()).await?,
            None => Vec::new(),
        };
        items.sort_by(|a, b| a.day.cmp(&b.day));
        let mut page = format!("# {name} · {}\n", actor.user.shown_name());
        let parts = [
            (MemoryKind::Profile, "Profile · 用户画像"),
            (MemoryKind::Fact, "Long-term memory · 长期记忆"),
            (MemoryKind::Note, "Daily notes · 每日记录"),
            (MemoryKind::Earlier, "Before it was condensed · 整理前的版本"),
        ];
        for (kind, heading) in parts {
            let mut day = None;
            for item in items.iter().filter(|item| kind.has(item)) {
                if day.is_none() {
                    page += &format!("\n## {heading}\n");
                }
                if day.replace(&item.day) != Some(&item.day) {
                    page += &format!("\n### {}\n\n", item.day);
                }
                page += &as_list(&item.text);
            }
        }
        let key = format!("memory:{agent}:{}", crate::accounts::digest(&page));
        self.require_release_of_download(actor, key, format!("Download the memory of the agent `{name}`")).await?;
        Ok((format!("{}-memory.md", name.replace(['/', '\\'], "_")), page))
    }
}
