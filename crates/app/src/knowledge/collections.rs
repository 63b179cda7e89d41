use std::sync::Arc;

use lingshu_core::Id;
use lingshu_store::{Changes, CollectionRow, Page};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{Collection, corpus};
use crate::error::check_name;
use crate::{Actor, AgentDocument, App, Error, List, Paging, Result};

const MOST_COLLECTIONS: usize = 200;
const LONGEST_DESCRIPTION: usize = 500;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewCollection {
    pub name: String,
    /// What it holds. Agents are told this.
    #[serde(default)]
    pub description: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CollectionChange {
    pub name: Option<String>,
    pub description: Option<String>,
}

fn check(CollectionRow { name, description, .. }: &CollectionRow) -> Result<()> {
    check_name("name", name)?;
    if description.chars().count() > LONGEST_DESCRIPTION {
        let message = format!("a collection's description has at most {LONGEST_DESCRIPTION} characters");
        return Err(Error::bad_field("description", "out_of_range", message, "Shorten it."));
    }
    Ok(())
}

impl App {
    /// The oldest first.
    pub async fn collections(&self, actor: &Actor, paging: Paging) -> Result<List<Collection>> {
        let (page, mut rows) = (paging.page()?, self.knowledge.collections(actor.space));
        rows.retain(|row| page.after.is_none_or(|after| row.id.0 > after));
        let mut items = Vec::new();
        for row in rows.iter().take(page.limit as usize) {
            items.push(self.show_collection(row).await?);
        }
        let next = items.last().filter(|_| rows.len() > items.len()).map(|last| last.id.0);
        Ok(List::new(items, next))
    }

    pub async fn collection(&self, actor: &Actor, id: Id) -> Result<Collection> {
        self.show_collection(&*self.knowledge.collection(actor.space, id)?).await
    }

    pub async fn create_collection(self: &Arc<App>, actor: &Actor, new: NewCollection) -> Result<Collection> {
        let alone = self.knowledge.admission.write().await;
        if self.knowledge.collections(actor.space).len() >= MOST_COLLECTIONS {
            return Err(Error::conflict("too_many", format!("a space has at most {MOST_COLLECTIONS} collections")));
        }
        let (id, name, created_at) = (Id::generate(), new.name.trim().to_owned(), self.engine.now());
        let row = CollectionRow { id, space_id: actor.space, name, description: new.description, created_at };
        let mut changes = self.audited(actor, "collection.create", id, &row.name);
        changes.insert(&row);
        self.commit_collection(row, changes).await?;
        self.start_workers(actor.space);
        drop(alone);
        self.collection(actor, id).await
    }

    pub async fn change_collection(&self, actor: &Actor, id: Id, change: CollectionChange) -> Result<Collection> {
        let alone = self.knowledge.admission.write().await;
        let old = self.knowledge.collection(actor.space, id)?;
        let mut row = CollectionRow::clone(&old);
        row.name = change.name.map_or(row.name, |name| name.trim().to_owned());
        row.description = change.description.unwrap_or(row.description);
        let mut changes = self.audited(actor, "collection.update", id, &row.name);
        changes.update(&row);
        if row.name != old.name {
            self.rename_in_agents(&old, &row.name, &mut changes).await?;
        }
        self.commit_collection(row, changes).await?;
        drop(alone);
        self.collection(actor, id).await
    }

    async fn rename_in_agents(&self, old: &CollectionRow, name: &str, changes: &mut Changes) -> Result<()> {
        for row in self.store.agents(old.space_id, Page::ALL).await?.items {
            let mut agent: AgentDocument = serde_json::from_str(&row.document)?;
            let Some(names) = agent.collections.as_mut().filter(|names| names.contains(&old.name)) else { continue };
            names.retain(|known| known != name);
            names.iter_mut().filter(|known| **known == old.name).for_each(|known| name.clone_into(known));
            changes.amend_agent(&row, serde_json::to_string(&agent)?);
        }
        Ok(())
    }

    async fn commit_collection(&self, row: CollectionRow, changes: Changes) -> Result<()> {
        check(&row)?;
        self.store.commit(changes).await.map_err(|error| Error::from(error).name_taken("collection", &row.name))?;
        self.knowledge.note(Arc::new(row));
        Ok(())
    }

    /// Cuts its documents' text again, by today's settings, and has it embedded anew. They can be searched meanwhile.
    pub async fn rebuild_collection(&self, actor: &Actor, id: Id) -> Result<Collection> {
        let (row, _alone) = self.hold_collection(actor.space, id).await?;
        let mut changes = self.audited(actor, "collection.rebuild", id, &row.name);
        changes.reopen_documents(&row, None);
        self.store.commit(changes).await?;
        self.knowledge.workers.wake(actor.space);
        self.rebuild(corpus(&row)).await?;
        self.show_collection(&row).await
    }

    /// No task may name it.
    pub async fn delete_collection(&self, actor: &Actor, id: Id) -> Result<()> {
        let (row, _alone) = self.hold_collection(actor.space, id).await?;
        self.refuse_if_tasks_use(&row).await?;
        let admission = self.knowledge.admission.write().await;
        self.knowledge.forget(&row);
        drop(admission);
        let mut changes = self.audited(actor, "collection.delete", id, &row.name);
        changes.delete(&*row);
        self.remove_documents(&row, None, changes).await.inspect_err(|_| {
            self.knowledge.note(row.clone());
            self.knowledge.workers.wake(actor.space);
        })
    }
}
